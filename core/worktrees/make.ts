import type { Board } from '../board/board';
import { uidOf } from '../board/ledger';
import { writing } from '../changes/apply';
import { WORKTREES_FOLDER } from '../project/studio-files';
import type { StoredTask } from '../schema/tasks';
import type { WorktreeRecord } from '../schema/worktrees';
import { makeFolder } from '../system/tree';
import { TASKS } from '../tasks/task-store';
import { deliveredBefore } from './dependencies';
import { dropFolder, WORKTREES_LOCK } from './folders';
import { commitAt, must, openCheckout, startOf, type Checkout } from './git';
import { branchOf, nameFor } from './places';
import { dropRecord, saveRecord, topFolder, worktreeOf, worktreeRecords } from './records';

async function dropHalfMade(checkout: Checkout, { name, base }: WorktreeRecord): Promise<void> {
  await dropFolder(checkout, name);
  const ref = `refs/heads/${branchOf(name)}`;
  await checkout.git.run(['update-ref', '-d', ref, base]);
  if ((await commitAt(checkout.git, ref)) !== base) await dropRecord(checkout.board, name);
}

/** A branch from the current commit, checked out for the task. If that fails, nothing of it is left. */
export async function makeWorktree(board: Board, task: StoredTask, signal: AbortSignal): Promise<WorktreeRecord> {
  const checkout = await openCheckout(board);
  const { git, prefix } = checkout;
  return board.whileLocked(WORKTREES_LOCK, signal, async () => {
    const made = worktreeOf(board, task);
    if (made) return made;
    const base = await startOf(git);
    const after = deliveredBefore(await board.tasks(), task).flatMap(({ lastRunId }) => lastRunId ?? []);
    await board.makeOwnFolder(WORKTREES_FOLDER);
    for (const record of worktreeRecords(board)) if (record.stage === 'making') await dropHalfMade(checkout, record);
    const name = nameFor(task.id);
    const link = { id: task.id, uid: uidOf(TASKS, task) };
    const createdAt = new Date().toISOString();
    const record: WorktreeRecord = {
      schemaVersion: 1,
      name,
      prefix,
      task: link,
      base,
      after,
      createdAt,
      stage: 'making',
    };
    await saveRecord(board, record);
    try {
      await must(git, ['worktree', 'add', '-b', branchOf(name), topFolder(board, name), base], { signal });
      await writing(WORKTREES_FOLDER, () => makeFolder(board.in(record).tree));
    } catch (error) {
      await dropHalfMade(checkout, record);
      throw error;
    }
    await saveRecord(board, { ...record, stage: 'open' });
    return { ...record, stage: 'open' };
  });
}
