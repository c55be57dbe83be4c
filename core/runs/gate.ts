import { explainRefusal } from '../approvals/write-policy';
import type { Board } from '../board/board';
import type { Ledger } from '../board/ledger';
import type { Catalog } from '../catalog/catalog';
import type { Project } from '../project/project';
import type { Assignment } from '../prompt/job';
import { renderPrompt, type RenderedPrompt } from '../prompt/render';
import type { Claim } from '../schema/claims';
import type { StoredTask } from '../schema/tasks';
import { WHOLE_TREE } from '../scope/locks';
import { locksIn } from '../scope/tree-locks';
import { StudioError } from '../studio-error';
import { standingOfTask } from '../tasks/describe-task';
import { waitingFor } from '../tasks/readiness';
import { capitalize, listSome, oneLine } from '../text/format';
import { inheritedBy } from '../verification/applies';
import { consentTo, lacksConsent, type Consent } from '../verification/consent';
import { verifierOf, type Verifier } from '../verification/verifier';
import type { WorktreePlan } from '../worktrees/plan';
import { siteOf } from '../worktrees/site';
import { claimsOn, isLive, overlapping } from './claims';
import { modelFor, ownLanguage, type RunRequest } from './request';

export interface Obstacle {
  kind:
    | 'needs-confirmation'
    | 'needs-approval'
    | 'frozen'
    | 'damaged'
    | 'status'
    | 'dependencies'
    | 'consent'
    | 'busy'
    | 'worktree';
  error: StudioError;
}

/** All that a run would do, found without any side effect. This is the dry run. */
export interface RunPlan {
  board: Board;
  catalog: Catalog;
  project: Project;
  request: RunRequest;
  prompt: RenderedPrompt;
  /** Its own command, or the project's verification. */
  verifier?: Verifier;
  consent?: Consent;
  /** Until a new one is made, `board`, `project` and `prompt` are the main checkout's. */
  worktree?: WorktreePlan;
  /** What keeps it from starting, the user's own decisions last. */
  obstacles: Obstacle[];
}

/** For work that needs a tree to itself, such as a merge. Runs lock only their scopes. */
export const TREE_LOCK = 'writer';

const obstacle = (kind: Obstacle['kind'], message: string, nextStep: string): Obstacle => ({
  kind,
  error: new StudioError('run_refused', message, nextStep),
});

export function busy({ label, locks = [], turn }: Pick<Claim, 'label'> & Partial<Claim>): Obstacle {
  const where = locks.length > 0 && locks[0] !== WHOLE_TREE ? `, in ${oneLine(listSome(locks, 3))}` : '';
  const doing = turn?.mode === 'verify' && turn.hasBegun ? 'verifying this project' : `changing this project${where}`;
  return obstacle(
    'busy',
    `${capitalize(oneLine(label, 100))} is ${doing}.`,
    'Wait for it to end, or cancel it. Two at once in the same files could not be told apart, or undone apart.',
  );
}

export function taskObstacles(tasks: Ledger<StoredTask>, task: StoredTask, followsUp = false): Obstacle[] {
  const id = oneLine(task.id, 40);
  if (task.status === 'running')
    return [obstacle('status', `${id} is ${standingOfTask(tasks, task)}.`, 'Wait for it, or cancel it.')];
  if (task.status !== 'ready' && task.status !== 'blocked' && !(followsUp && task.status === 'done'))
    return [
      obstacle(
        'status',
        `${id} is ${task.status}.`,
        `${task.status === 'done' ? 'Follow it up, or retry' : 'Retry'} it to make it ready again.`,
      ),
    ];
  const waiting = waitingFor(tasks, task).map((each) => oneLine(each, 40));
  const unmerged = waiting.filter((each) => tasks.linked({ id: each })?.status === 'done');
  return waiting.length > 0
    ? [
        obstacle(
          'dependencies',
          `${id} waits for ${listSome(waiting, 5)}.`,
          unmerged.length > 0
            ? `Merge ${listSome(unmerged, 5)} first: until then, that work is only in a worktree.`
            : 'Finish those first, or remove the dependency.',
        ),
      ]
    : [];
}

export function policyObstacles({ approvals, decision }: Assignment): Obstacle[] {
  // It may hold an approval that is narrower than the scope that would apply without it.
  if (approvals.trouble && (decision.writes || decision.refusal))
    return [{ kind: 'damaged', error: approvals.trouble }];
  const { refusal } = decision;
  if (!refusal) return [];
  const message = `The run is refused: ${explainRefusal(refusal)}.`;
  if (refusal === 'frozen') return [obstacle(refusal, message, 'Nothing was started.')];
  const nextStep = refusal === 'needs-approval' ? 'Approve it first.' : 'Allow edits, or approve it.';
  return [{ kind: refusal, error: new StudioError('run_refused', message, nextStep).lacking(refusal) }];
}

/** Whether anything of ours may write in the project during the run. */
export const writesAtAll = ({ prompt, request }: Pick<RunPlan, 'prompt' | 'request'>): boolean =>
  prompt.decision.writes || request.prompt.verification !== undefined;

export const locksFor = ({ board, prompt }: Pick<RunPlan, 'board' | 'prompt'>): string[] =>
  prompt.decision.writes ? locksIn(board.treeFolder())(prompt.scope) : [];

async function rivalOf(plan: Pick<RunPlan, 'board' | 'prompt'>): Promise<Obstacle[]> {
  const { board } = plan;
  const [sole, claims] = await Promise.all([board.holderOf(board.ofTree(TREE_LOCK)), claimsOn(board)]);
  if (sole && !sole.isGone) return [busy(sole)];
  for (const claim of claims.length > 0 ? overlapping(claims, locksFor(plan)) : [])
    if (await isLive(board, claim)) return [busy(claim)];
  return [];
}

export async function planRun(
  givenBoard: Board,
  catalog: Catalog,
  givenProject: Project,
  request: RunRequest,
  tasks?: Ledger<StoredTask>,
): Promise<RunPlan> {
  const { task, verification, followsUp } = request.prompt;
  const { board, project, trouble } = await siteOf(givenBoard, givenProject, request);
  const asked = { skipVerification: request.skipVerification, ...request.prompt, language: ownLanguage(request) };
  const prompt = await renderPrompt(catalog, project, asked);
  // Only these fields of a task's, so that it cannot pass for a preset.
  const own = verification && {
    command: verification.command,
    args: verification.args,
    timeoutSeconds: verification.timeoutSeconds,
  };
  const chosen = own ?? inheritedBy(prompt, asked);
  const verifier = chosen && (await verifierOf(catalog, project, board.machine, chosen));
  const consent = verifier && consentTo(board, verifier.commands, request);
  const isApart = task && !trouble && (board.worktree ?? (request.worktree && prompt.phase === 'implement'));
  const worktree = isApart ? await catalog.extras().planWorktree(board, project, task, tasks) : undefined;
  const obstacles = [
    ...(task ? taskObstacles(tasks ?? (await board.tasks()), task, followsUp) : []),
    ...(trouble ? [trouble] : (worktree?.troubles ?? [])).map((error) => ({ kind: 'worktree', error }) as const),
    ...(writesAtAll({ prompt, request }) && !worktree?.isNew ? await rivalOf({ board, prompt }) : []),
    ...policyObstacles(prompt),
    ...(verifier && !consent ? [{ kind: 'consent', error: lacksConsent(verifier.commands) } as const] : []),
  ];
  return {
    board,
    catalog,
    project,
    request: { ...request, model: modelFor(request) },
    prompt,
    obstacles,
    worktree,
    verifier,
    consent,
  };
}
