import vscode = require('vscode');
import {
  applyProposal,
  assertDroppable,
  createSprint,
  hasPlan,
  openPlan,
  planFileOf,
  plural,
  proposeTasks,
  sprintFromPlan,
  SPRINTS,
  tasksOfPlan,
} from '../../../core';
import { command, notify } from '../../messages';
import { fileIn } from '../../tabs';
import { unsavedUnder } from '../../unsaved';
import type { Desk } from '..';
import { showPage } from '../pages';
import { confirmPreflight } from '../questions/confirm-preflight';
import { pickPlanItems } from '../questions/pick-plan-items';
import { chooseRun } from '../questions/pick-subject';
import { usualOptions, workplaceAt } from '../workplace';
import { offerToStart } from './sprints';

/** The button above a plan's file gives that file, which is four levels below its project. */
function runBehind(given: unknown): unknown {
  if (!(given instanceof vscode.Uri)) return given;
  return { project: vscode.Uri.joinPath(given, '../../../..').fsPath, run: given.path.split('/').at(-2) };
}

export async function editPlan(desk: Desk, given: unknown): Promise<void> {
  const chosen = await chooseRun(desk, given, 'edit the plan of', hasPlan);
  if (!chosen) return;
  const { root, run } = chosen;
  await vscode.window.showTextDocument(fileIn(root, planFileOf(run.record.id)), { preview: false });
  notify('info', 'When you have edited the plan, review it again. That saves it.', {
    'Review plan': command('gameStudio.reviewPlan', { project: root, run: run.record.id }),
  });
}

/** From the checklist to tasks and approvals. Resolves to what was applied. */
export async function reviewPlan(desk: Desk, given: unknown): Promise<unknown> {
  const chosen = await chooseRun(desk, runBehind(given), 'review the plan of', hasPlan);
  if (!chosen) return undefined;
  const { root, board, run } = chosen;
  const subject = { project: root, run: run.record.id };
  const edited = (await unsavedUnder(desk.studio.files, root)).get(planFileOf(run.record.id));
  if (edited && !(await edited.save())) return undefined;
  const plan = await openPlan(await workplaceAt(desk, root), run);
  assertDroppable(plan);
  await showPage(root, 'plan', run.record.id);
  const drop = await pickPlanItems(plan, tasksOfPlan(plan, await board.tasks()));
  if (drop === 'edit') return editPlan(desk, subject);
  if (drop === 'followUp') return vscode.commands.executeCommand('gameStudio.followUp', subject);
  if (!drop) return undefined;

  const place = await workplaceAt(desk, root);
  const proposal = await proposeTasks(place, plan, drop, usualOptions(root));
  const [fresh, owed] = [proposal.graph.filter(({ isNew }) => isNew).length, proposal.preflight.approvals];
  const deed =
    fresh > 0 ? `Create ${owed > 0 ? 'and approve ' : ''}${plural(fresh, 'task')}` : `Approve ${plural(owed, 'task')}`;
  const [asSprint, unapproved] = [`${deed}, as a sprint`, 'Create them, and approve nothing yet'];
  const choices = [deed, asSprint, ...(fresh > 0 && owed > 0 ? [unapproved] : [])];
  const choice = fresh + owed > 0 ? await confirmPreflight('Apply the plan', proposal.preflight, ...choices) : deed;
  if (!choice) return undefined;
  // A damaged store refuses the sprint, and then the plan should not have been applied for it.
  if (choice === asSprint) await board.read(SPRINTS);
  const applied = await applyProposal(place, proposal, choice !== unapproved);

  const ids = applied.graph.map(({ task }) => task.id);
  const count = applied.graph.filter(({ isNew }) => isNew).length;
  const deeds = [count > 0 ? `Created ${plural(count, 'task')}.` : 'Its tasks are on the board already.'];
  if (applied.approvals.length > 0) deeds.push(`Approved ${plural(applied.approvals.length, 'scope')}.`);
  const makeSprint = async () => offerToStart(root, await createSprint(board, { ...sprintFromPlan(plan), add: ids }));
  if (choice === asSprint) await makeSprint();
  else
    notify('info', deeds.join(' '), {
      'Run them': command('gameStudio.runReadyTasks', { project: root, ids }),
      'Make a sprint': command('gameStudio.createSprint', subject),
    });
  return applied;
}
