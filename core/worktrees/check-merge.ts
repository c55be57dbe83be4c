import type { Catalog } from '../catalog/catalog';
import { isError } from '../diagnostics/diagnostic';
import type { Laid } from '../game-checks/tree';
import { asRunProblem } from '../runs/check-game';
import type { RunProblem } from '../schema/runs';
import { inside } from '../system/files';
import { exists } from '../system/own-files';
import { isLink, statsOf } from '../system/tree';
import { apart } from './apart';
import type { MergeChange } from './changes';
import { asInput, must, type Checkout } from './git';

/** Git writes a submodule as an empty folder. */
function contentAt(at: string) {
  const stats = statsOf(at);
  if (!stats) return exists(at) ? 'folder' : 'unknown';
  return isLink(stats.mode) ? 'unknown' : { at };
}

/** The errors that the user's game would gain. Each side may be sound alone, as when one moves a file that the other names. */
export async function checkMerge(
  checkout: Checkout,
  catalog: Catalog,
  tree: string,
  all: readonly MergeChange[],
): Promise<RunProblem[]> {
  const { board, prefix } = checkout;
  const changes = all.filter(({ path }) => path.startsWith(prefix));
  if (changes.length === 0) return [];
  return apart(checkout, tree, async (git, call) => {
    const input = asInput(changes.flatMap(({ path, after }) => (after ? path : [])));
    await must(git, ['checkout-index', '--force', '-z', '--stdin'], { ...call, input });
    const now: Laid = new Map();
    const merged: Laid = new Map(
      changes.map(({ path, after }) => [
        path.slice(prefix.length),
        after ? contentAt(inside(board.files, git.cwd, path)) : 'absent',
      ]),
    );
    const check = await catalog.gameChecks().GameCheck.between(board.root, now, merged);
    return (await check.introducedSince(now, merged)).filter(isError).map(asRunProblem);
  });
}
