import type { Board } from '../board/board';
import { findGit } from '../board/find-git';
import { describeProblem } from '../runs/describe';
import { listSome, oneLine, plural } from '../text/format';
import { rowsOf } from '../text/rows';
import { patchBetweenTrees } from './changes';
import type { MergePlan } from './merge-plan';

export const mergePatch = ({ checkout, sides }: MergePlan): Promise<string> =>
  patchBetweenTrees(checkout.git, ...sides);

/** What whoever approves a merge should know, as labels and values. */
export function mergeRows(
  { task, branch, into, commit, commits, changes, isMerged, tree, gameErrors }: MergePlan,
  most = 20,
): [string, string][] {
  const some = (values: string[]) => listSome(values, most, '\n').split('\n');
  const { verification = 'none', review = 'none', acceptedBy } = task.result ?? {};
  return rowsOf(
    [
      ['Task', oneLine(`${task.id}: ${task.title}`)],
      ['Merge', `${branch} into ${oneLine(into)}${isMerged ? ', which has it already' : ''}`],
      ['Commit', commit],
      [plural(commits.length, 'commit'), some(commits)],
      ['Changes', changes.length > 0 ? some(changes.map(({ verb, path }) => `${verb} ${oneLine(path, 400)}`)) : 'none'],
      [
        'Game check',
        tree && (gameErrors.length > 0 ? `${plural(gameErrors.length, 'new error')} once merged` : 'no new errors'),
      ],
      ['', gameErrors.length > 0 && some(gameErrors.map(describeProblem))],
      ['Its last run', oneLine(`verification ${verification}, review ${review.replace('_', ' ')}`)],
      ['Accepted by', acceptedBy && `${oneLine(acceptedBy)}, though it was blocked`],
    ],
    500,
  );
}

/** One side of a change, by git's name for it. */
export async function contentInGit(board: Board, name: string): Promise<Buffer> {
  const git = /^[\da-f]+$/.test(name) ? await findGit(board) : undefined;
  return Buffer.concat((await git?.blob(name).toArray()) ?? []);
}
