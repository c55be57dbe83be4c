// The merge itself is made in git's object store, so a conflict touches no checkout, index or stash.
import { fields } from '../system/repository';
import { apart } from './apart';
import { failure, must, type Checkout } from './git';

/** With no `tree`, there is a conflict, though git may be unable to lay it to any one file. */
export interface Combined {
  tree?: string;
  conflicts: string[];
}

const USAGE_ERROR = 129;

/** For git before 2.38. */
export async function combineApart(checkout: Checkout, head: string, commit: string): Promise<Combined> {
  const bases = (await must(checkout.git, ['merge-base', '--all', head, commit])).split('\n');
  return apart(checkout, head, async (git, call) => {
    const merged = await git.run(['merge-recursive', ...bases, '--', head, commit], call);
    if (merged.code === 0) return { tree: await must(git, ['write-tree'], call), conflicts: [] };
    if (merged.code !== 1) throw failure('merge-recursive', merged);
    const rows = fields(await must(git, ['ls-files', '--unmerged', '-z'], call));
    return { conflicts: [...new Set(rows.map((row) => row.slice(row.indexOf('\t') + 1)))] };
  });
}

export async function combine(checkout: Checkout, head: string, commit: string): Promise<Combined> {
  const merged = await checkout.git.run([
    'merge-tree',
    '--write-tree',
    '--name-only',
    '--no-messages',
    '-z',
    head,
    commit,
  ]);
  if (merged.code === USAGE_ERROR) return combineApart(checkout, head, commit);
  const [tree, ...conflicts] = fields(merged.stdout);
  if (!tree || (merged.code !== 0 && merged.code !== 1)) throw failure('merge-tree', merged);
  return merged.code === 0 ? { tree, conflicts: [] } : { conflicts };
}
