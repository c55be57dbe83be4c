import { writing } from '../changes/apply';
import { WORKTREES_FOLDER } from '../project/studio-files';
import { inside } from '../system/files';
import { remove } from '../system/own-files';
import type { GitCall, Repository } from '../system/repository';
import { temporaryFor } from '../system/temporaries';
import { makeFolder } from '../system/tree';
import { guarded, must, type Checkout } from './git';

/** An empty folder, and an index of its own that holds `tree`, stand in for a checkout while `work` lasts. */
export async function apart<T>(
  { board, git: main }: Checkout,
  tree: string,
  work: (git: Repository, call: GitCall) => Promise<T>,
): Promise<T> {
  const scratch = temporaryFor(inside(board.files, await board.makeOwnFolder(WORKTREES_FOLDER), 'merge'));
  const folder = inside(board.files, scratch, 'tree');
  const env = {
    GIT_DIR: await must(main, ['rev-parse', '--absolute-git-dir']),
    GIT_WORK_TREE: folder,
    GIT_INDEX_FILE: inside(board.files, scratch, 'index'),
    GIT_LFS_SKIP_SMUDGE: '1',
  };
  try {
    await writing(WORKTREES_FOLDER, () => makeFolder(folder));
    const git = (await guarded(main, main)).at(folder);
    await must(git, ['read-tree', tree], { env });
    return await work(git, { env });
  } finally {
    // A later process clears what stays.
    await remove(scratch).catch(() => undefined);
  }
}
