import vscode = require('vscode');
import {
  awaitsMerge,
  cleanWorktrees,
  commitLeftovers,
  describeErrors,
  findWorktree,
  mergeRows,
  mergeTask,
  oneLine,
  planMerge,
  plural,
  removeWorktree,
  StudioError,
  type MergePlan,
  type StoredTask,
} from '../../../core';
import { command, confirm, notify } from '../../messages';
import { plain } from '../../plain-text';
import { withProgressIfSlow } from '../../progress';
import { fileIn } from '../../tabs';
import { unsavedUnder } from '../../unsaved';
import type { Desk } from '..';
import { chooseBoard, chooseTask, subjectOf, type Chosen } from '../questions/pick-subject';
import { launch } from '../running/tracked';
import { askedBy, isOpen } from './tasks';

const hasWorktree = ({ worktree }: StoredTask) => worktree !== undefined;

/** Git obeys a repository's own configuration, which can name programs. */
function assertTrusted(): void {
  if (!vscode.workspace.isTrusted)
    throw new StudioError(
      'worktree_refused',
      'Git is not started in a workspace that you have not trusted.',
      'Run "Workspaces: Manage Workspace Trust" to change that.',
    );
}

async function chooseOne(desk: Desk, given: unknown, verb: string, suits = hasWorktree) {
  assertTrusted();
  return chooseTask(desk, given, verb, suits);
}

export async function runTaskInWorktree(desk: Desk, given: unknown): Promise<unknown> {
  const chosen = await chooseTask(desk, given, 'run in a worktree', isOpen);
  const confirmed = subjectOf(given, 'task').allowEdits === true || undefined;
  return chosen && launch(desk, chosen.root, askedBy(chosen, { worktree: true }, confirmed));
}

/** Git knows nothing of these. With no `paths`, any file in the folder counts. */
async function assertSaved(desk: Desk, folder: string | undefined, paths?: string[]): Promise<void> {
  const unsaved = folder === undefined ? new Map() : await unsavedUnder(desk.studio.files, folder);
  const path = (paths ?? [...unsaved.keys()]).find((each) => unsaved.has(each));
  if (path !== undefined)
    throw new StudioError(
      'worktree_refused',
      `${oneLine(path)} has unsaved changes${paths ? '' : ' in the worktree'}.`,
      'Save or revert them first.',
    );
}

async function merge(
  desk: Desk,
  { board }: Chosen,
  { task, name, commit, into, changes, checkout, gameErrors }: MergePlan,
): Promise<void> {
  await assertSaved(
    desk,
    checkout.git.cwd,
    changes.map(({ path }) => path),
  );
  await assertSaved(desk, (await findWorktree(board, name)).folder);
  const approval = { commit, into, gameErrors: gameErrors.length };
  const { kept } = await withProgressIfSlow(
    'Merging',
    mergeTask(board, await desk.studio.builtIn(), task.id, approval),
  );
  notify(
    kept ? 'warning' : 'info',
    `Merged ${oneLine(task.id, 40)} into ${oneLine(into)}. ${kept ?? 'Nothing was pushed.'}`,
  );
}

/** Both sides come from git, so what shows is what would be merged, whatever the worktree's files hold by then. */
export async function reviewAndMerge(desk: Desk, given: unknown): Promise<void> {
  const chosen = await chooseOne(desk, given, 'merge', awaitsMerge);
  if (!chosen) return;
  const plan = await withProgressIfSlow(
    'Comparing the branches',
    planMerge(chosen.board, await desk.studio.builtIn(), chosen.task.id),
  );
  const { task, commit, into, changes, checkout, obstacles } = plan;
  const short = commit.slice(0, 12);
  const rows = changes.map(({ path, before, after }) => {
    const file = fileIn(checkout.git.cwd, path);
    return [file, ...[before, after].map((name) => name && desk.copies.inGit(chosen.root, file, name))];
  });
  if (rows.length > 0)
    await vscode.commands.executeCommand('vscode.changes', plain(`Merge ${oneLine(task.id, 40)} at ${short}`), rows);
  const subject = { project: chosen.root, task: task.id };
  const [obstacle] = obstacles;
  const open = { 'Open worktree': command('gameStudio.openWorktree', subject) };
  if (obstacle)
    return notify('error', `${obstacle.message} ${obstacle.nextStep}`, {
      ...open,
      ...(plan.hasLeftovers && { 'Commit what is left': command('gameStudio.commitWorktree', subject) }),
    });
  const checks = mergeRows(plan).filter(([label]) => label === 'Its last run' || label === 'Accepted by');
  const broken = plan.gameErrors.length > 0 ? `The game would then have ${describeErrors(plan.gameErrors)} ` : '';
  const go = () => merge(desk, chosen, plan).finally(desk.watch.refresh);
  // Not modal, so that the diff can be read.
  notify(
    'warning',
    `Merge "${oneLine(task.title, 60)}" at ${short} into ${oneLine(into)}? It changes ${plural(changes.length, 'file')}. ${broken}${checks.map((row) => `${row.join(': ')}.`).join(' ')}`,
    broken ? { ...open, 'Merge anyway': go } : { Merge: go },
  );
}

export async function openWorktree(desk: Desk, given: unknown): Promise<void> {
  const chosen = await chooseTask(desk, given, 'open the worktree of', hasWorktree);
  if (!chosen) return;
  const { id, branch, folder } = await findWorktree(chosen.board, chosen.task.id);
  if (!folder)
    throw new StudioError('wrong_state', `The worktree ${id} is not on this machine.`, `Its commits are on ${branch}.`);
  await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(folder), { forceNewWindow: true });
}

export async function commitWorktree(desk: Desk, given: unknown): Promise<void> {
  const chosen = await chooseOne(desk, given, 'commit the worktree of');
  if (!chosen) return;
  const { root, board, task } = chosen;
  await assertSaved(desk, (await findWorktree(board, task.id)).folder);
  const { commit, files } = await withProgressIfSlow('Committing', commitLeftovers(board, task.id));
  notify('info', commit ? `Committed ${plural(files.length, 'file')}.` : 'There is nothing to commit.', {
    ...(awaitsMerge(task) && { 'Review and merge': command('gameStudio.mergeTask', { project: root, task: task.id }) }),
  });
}

export async function removeWorktreeCommand(desk: Desk, given: unknown): Promise<void> {
  const chosen = await chooseOne(desk, given, 'remove the worktree of');
  if (!chosen) return;
  const { id, folder } = await findWorktree(chosen.board, chosen.task.id);
  const detail =
    "It may be on a teammate's machine. Unless its branch is merged, the task is then ready to be done again.";
  if (!folder && !(await confirm(`Forget the worktree ${id}, which is not here?`, detail, 'Forget it'))) return;
  await assertSaved(desk, folder);
  const { keptBranch } = await withProgressIfSlow('Removing the worktree', removeWorktree(chosen.board, id));
  notify('info', `Removed ${id}.${keptBranch ? ` Its commits stay on ${keptBranch}.` : ''}`);
}

export async function cleanWorktreesCommand(desk: Desk, given: unknown): Promise<void> {
  assertTrusted();
  const chosen = await chooseBoard(desk, subjectOf(given, 'project').project);
  if (!chosen) return;
  const { removed, kept } = await withProgressIfSlow('Cleaning up worktrees', cleanWorktrees(chosen.board));
  const stay = kept[0] ? ` Kept ${plural(kept.length, 'worktree')}. ${kept[0].reason}` : '';
  const lead =
    removed.length > 0 ? `Removed ${plural(removed.length, 'worktree')}.` : 'No worktree was ready to remove.';
  notify(stay ? 'warning' : 'info', lead + stay);
}
