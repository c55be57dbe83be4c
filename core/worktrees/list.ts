import type { Board } from '../board/board';
import { currentTasks } from '../runs/recover';
import type { StoredTask } from '../schema/tasks';
import type { WorktreeRecord } from '../schema/worktrees';
import { StudioError, wrongState } from '../studio-error';
import { awaitsMerge } from '../tasks/readiness';
import { oneLine } from '../text/format';
import { commitPaths } from './commit';
import { clearSpent } from './folders';
import { openCheckout } from './git';
import { whileIdle } from './locks';
import { branchOf } from './places';
import { isIntact, nameOfWorktree, topFolder, worktreeRecords } from './records';
import { removeWorktree } from './remove';
import { leftoversIn } from './status';

export interface Listed {
  /** Its name. */
  id: string;
  branch: string;
  /** Its counterpart of the studio's root; none where the folder is not there. */
  folder?: string;
  task?: StoredTask;
  standing: 'in use' | 'awaits merge' | 'merged' | 'cancelled' | 'no task' | 'missing';
}

function standingOf(record: WorktreeRecord | undefined, task: StoredTask | undefined): Listed['standing'] {
  if (record?.stage === 'merged') return 'merged';
  if (!task) return 'no task';
  if (task.status === 'cancelled' || task.status === 'skipped') return 'cancelled';
  return awaitsMerge(task) ? 'awaits merge' : 'in use';
}

/** Those on this machine, and any that only the board speaks of. It starts no git. */
export async function listWorktrees(board: Board): Promise<Listed[]> {
  const tasks = await currentTasks(board);
  const records = new Map(
    worktreeRecords(board).flatMap((each) => (each.stage === 'making' ? [] : [[each.name, each]])),
  );
  const owners = new Map(tasks.records.flatMap((task) => (task.worktree ? [[task.worktree, task]] : [])));
  const listed: Listed[] = [];
  for (const id of new Set([...records.keys(), ...owners.keys()])) {
    const record = records.get(id);
    const task = owners.get(id) ?? (record && tasks.linked(record.task));
    const place = record ? board.in(record).tree : topFolder(board, id);
    const folder = (await isIntact(board, id)) ? place : undefined;
    listed.push({ id, branch: branchOf(id), folder, task, standing: folder ? standingOf(record, task) : 'missing' });
  }
  return listed;
}

/** By its own name, or its task's ID. */
export async function findWorktree(board: Board, name: string): Promise<Listed> {
  const all = await listWorktrees(board);
  const ofTask = all.filter(({ task }) => task?.id === name);
  const found = all.find(({ id }) => id === name) ?? ofTask.find(({ standing }) => standing !== 'merged') ?? ofTask[0];
  if (found) return found;
  throw wrongState(`There is no worktree for "${oneLine(name, 60)}".`, 'Pick one from the list of worktrees.');
}

/** Removes each that is finished with and holds no work, and says why the others of those stay. */
export async function cleanWorktrees(
  board: Board,
): Promise<{ removed: string[]; kept: { id: string; reason: string }[] }> {
  const [removed, kept] = [[] as string[], [] as { id: string; reason: string }[]];
  for (const { id, standing, task } of await listWorktrees(board)) {
    // A task's worktree that is missing here may be a teammate's.
    if (standing === 'in use' || standing === 'awaits merge' || (standing === 'missing' && task?.worktree === id))
      continue;
    try {
      await removeWorktree(board, id);
      removed.push(id);
    } catch (error) {
      if (!(error instanceof StudioError)) throw error;
      kept.push({ id, reason: `${error.message} ${error.nextStep}` });
    }
  }
  await clearSpent(board);
  return { removed, kept };
}

/** Commits what the user, or a verification, has left in a task's worktree. Gives the files. */
export async function commitLeftovers(board: Board, id: string): Promise<{ commit?: string; files: string[] }> {
  const task = (await currentTasks(board)).get(id);
  const [name, checkout] = [nameOfWorktree(board, task), await openCheckout(board)];
  return whileIdle([board.in({ name, prefix: '' })], task, `a commit in ${name}`, async () => {
    const { uncommitted } = await leftoversIn(checkout, name);
    const files = [...new Set(uncommitted.map(({ path }) => path))];
    const present = new Set(uncommitted.filter(({ state }) => !state.includes('D')).map(({ path }) => path));
    const paths = { present: [...present], gone: files.filter((path) => !present.has(path)) };
    const message = `Add what was left in the worktree\n\nStudio-Task: ${oneLine(task.id, 40)}`;
    return { commit: await commitPaths(checkout, name, paths, message), files };
  });
}
