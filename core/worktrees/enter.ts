import { sameTerms } from '../prompt/job';
import { planRun, type RunPlan } from '../runs/gate';
import { cancelledEarly } from '../runs/queue';
import type { Host } from '../runs/session';
import { checkAgain } from '../runs/start';
import { StudioError } from '../studio-error';
import { makeWorktree } from './make';
import { branchOf } from './places';

/** Makes the worktree that a plan calls for, once it has passed the gate, and gives the plan for working there. */
export async function enterWorktree(plan: RunPlan, { show, signal }: Host): Promise<RunPlan> {
  const { board, catalog, project, request, obstacles, worktree } = plan;
  const { task } = request.prompt;
  if (!worktree?.isNew || !task) return plan;
  if (obstacles[0]) throw obstacles[0].error;
  await checkAgain(plan);
  for (const text of worktree.warnings) show({ tone: 'warning', text });
  show({ tone: 'quiet', text: 'Making a worktree' });
  const { name } = await makeWorktree(board, task, signal).catch((error: unknown) => {
    throw signal.aborted ? cancelledEarly() : error;
  });
  const there = await planRun(board, catalog, project, request);
  show({ tone: 'quiet', text: `Working on ${branchOf(name)}, in ${there.board.tree}` });
  if (!sameTerms(plan.prompt, there.prompt))
    throw new StudioError(
      'run_refused',
      'In the worktree, the scope or the policy is not the one that the run was prepared with.',
      'Check its scope and its approval, and start it again.',
    );
  if (there.obstacles[0]) throw there.obstacles[0].error;
  return there;
}
