import type { Board } from '../board/board';
import { writing } from '../changes/apply';
import { CHECKPOINTS_FOLDER, WORKTREES_FOLDER } from '../project/studio-files';
import { inside } from '../system/files';
import { clearLeftOvers, exists, namesIn, remove } from '../system/own-files';
import { renameOver } from '../system/writer';
import type { Checkout } from './git';
import { topOf } from './places';
import { topFolder } from './records';

/** Git reads every worktree's files as it adds or removes one, and fails on those that are half written. */
export const WORKTREES_LOCK = 'worktrees';
const SPENT = '.spent';

/** What is left of removed worktrees, and of a killed merge. What is still in use stays for the next time. */
export async function clearSpent(board: Board): Promise<void> {
  const folder = await board.place(WORKTREES_FOLDER);
  clearLeftOvers(folder);
  for (const spent of namesIn(folder).filter((each) => each.endsWith(SPENT)))
    await remove(inside(board.files, folder, spent)).catch(() => undefined);
}

/** Removes a worktree's folder, asking no questions. Its record goes last, after its branch, so that a repeat finds what is left. */
export async function dropFolder({ board, git }: Checkout, name: string): Promise<void> {
  const top = topFolder(board, name);
  // Windows refuses this while a program has anything in it open, so it goes whole or stays whole.
  if (exists(top)) await writing(topOf(name), () => renameOver(top, top + SPENT));
  await git.run(['worktree', 'unlock', top]);
  await git.run(['worktree', 'remove', '--force', top]);
  await remove(inside(board.files, await board.place(CHECKPOINTS_FOLDER), name));
  await clearSpent(board);
}
