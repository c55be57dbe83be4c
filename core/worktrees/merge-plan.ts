import type { Board } from '../board/board';
import type { Catalog } from '../catalog/catalog';
import { present } from '../collections';
import { readStudioState } from '../project/studio-state';
import { currentTasks } from '../runs/recover';
import type { RunProblem } from '../schema/runs';
import type { StoredTask } from '../schema/tasks';
import { foldingOn } from '../scope/matcher';
import type { StudioError } from '../studio-error';
import { inside } from '../system/files';
import { statsOf } from '../system/tree';
import { listNames, oneLine } from '../text/format';
import { foldersAbove } from '../text/paths';
import { changesBetween, type MergeChange } from './changes';
import { checkMerge } from './check-merge';
import { combine } from './combine';
import {
  assertAtRest,
  branchIn,
  commitAt,
  holds,
  must,
  onItsBranch,
  openCheckout,
  refused,
  startOf,
  type Checkout,
} from './git';
import { branchOf, isState } from './places';
import { isIntact, nameOfWorktree, topFolder } from './records';
import { leftoversIn, statusOf } from './status';

/** All that a merge would do. It changes no branch, index or file of the user's. */
export interface MergePlan {
  checkout: Checkout;
  task: StoredTask;
  name: string;
  branch: string;
  /** What an approval is bound to. */
  commit: string;
  into: string;
  head: string;
  /** The result, unless there is a conflict. */
  tree?: string;
  /** `into` has the commit already. */
  isMerged: boolean;
  /** What `into` gains, newest first. */
  commits: string[];
  /** `changes` are between these two: `head` and the result, or with a conflict, the branch's start and its end. */
  sides: [string, string];
  changes: MergeChange[];
  /** What the game would gain, which only the user's word lets through. */
  gameErrors: RunProblem[];
  /** The worktree has work that is not committed. */
  hasLeftovers: boolean;
  obstacles: StudioError[];
}

/** A worktree whose folder has gone leaves its branch to be merged. */
async function uncommittedIn(checkout: Checkout, name: string): Promise<string[]> {
  if (!(await isIntact(checkout.board, name))) return [];
  await onItsBranch(checkout, name);
  return (await leftoversIn(checkout, name)).uncommitted.map(({ path }) => path);
}

/** The user's uncommitted files that the merge would write over, ignored ones too. */
async function inTheWay(
  { board: { files, machine }, git }: Checkout,
  changes: readonly MergeChange[],
): Promise<string[]> {
  const fold = foldingOn(machine.platform);
  const status = await statusOf(git, '--untracked-files=no');
  const touched = new Set(changes.map(({ path }) => path));
  const leaving = new Set(changes.flatMap(({ path, after }) => (after ? [] : fold(path))));
  const needed = new Set(changes.flatMap(({ path, before }) => (before ? [] : [...foldersAbove(path), path])));
  const isLeaving = (path: string) => [...foldersAbove(path), path].some((each) => leaving.has(fold(each)));
  return [
    ...new Set([
      ...status.filter(({ path, state }) => touched.has(path) || /U|AA|DD/.test(state)).map(({ path }) => path),
      ...[...needed].filter((path) => !isLeaving(path) && statsOf(inside(files, git.cwd, path))),
    ]),
  ];
}

export async function planMerge(board: Board, catalog: Catalog, id: string): Promise<MergePlan> {
  const task = (await currentTasks(board)).get(id);
  const shown = oneLine(task.id, 40);
  const name = nameOfWorktree(board, task);
  const checkout = await openCheckout(board);
  const { git, prefix } = checkout;
  const branch = branchOf(name);
  const commit = await commitAt(git, `refs/heads/${branch}`);
  if (!commit)
    throw refused(
      `The branch ${branch} is not in this repository.`,
      'Merge it on a machine that has it, or remove its worktree to start again.',
    );
  await assertAtRest(checkout, git, 'your checkout');
  const [head, into] = [await startOf(git), await branchIn(git)];
  if (!into) throw refused('Your checkout is not on a branch.', 'Switch to the branch that is to take the work.');

  const { tree, conflicts } = await combine(checkout, head, commit);
  const sides: MergePlan['sides'] = tree ? [head, tree] : [await must(git, ['merge-base', head, commit]), commit];
  const changes = await changesBetween(git, ...sides);
  const state = changes.map(({ path }) => path).filter((path) => isState(prefix, path));
  const dirty = tree ? await inTheWay(checkout, changes) : [];
  const left = await uncommittedIn(checkout, name);
  const obstacles = present([
    task.status !== 'done' &&
      refused(
        `${shown} is ${task.status}, and only work that is done is merged.`,
        { running: 'Wait for it.', blocked: 'Follow it up, or accept it as it is.' }[task.status as string] ??
          'Run it first.',
      ),
    (await readStudioState(board.folder())).status === 'frozen' &&
      refused('The project is frozen.', 'Unfreeze it first.'),
    left.length > 0 &&
      refused(
        `The worktree has uncommitted work: ${listNames(left)}.`,
        `Commit it, or discard it in ${topFolder(board, name)}. Then review again.`,
      ).lacking('commit', { project: board.root, task: task.id }),
    // Or a merge could bring an approval, a policy or a command with it.
    state.length > 0 &&
      refused(
        `The branch changes the studio's own files: ${listNames(state)}.`,
        `Those are kept in your checkout alone. Take that change back on ${branch}.`,
      ),
    !tree &&
      refused(
        `${branch} conflicts with ${oneLine(into)}${conflicts.length > 0 ? ` in ${listNames(conflicts, 20)}` : ''}.`,
        `Your checkout is as it was. Merge ${oneLine(into)} with git in ${topFolder(board, name)}, resolve and commit there, and review again.`,
      ),
    dirty.length > 0 &&
      refused(
        `The merge would touch your uncommitted work in ${listNames(dirty, 20)}.`,
        'Commit it, stash it or move it, and merge again. Nothing was changed.',
      ),
  ]);
  const log = await must(git, [
    'log',
    '--format=%h %s',
    '--no-show-signature',
    '--no-color',
    `${head}..${commit}`,
    '--',
  ]);
  const commits = log
    .split('\n')
    .filter(Boolean)
    .map((line) => oneLine(line));
  const isMerged = await holds(git, head, commit);
  return {
    checkout,
    task,
    name,
    branch,
    commit,
    into,
    head,
    tree,
    isMerged,
    commits,
    sides,
    changes,
    gameErrors: tree ? await checkMerge(checkout, catalog, tree, changes) : [],
    hasLeftovers: left.length > 0,
    obstacles,
  };
}
