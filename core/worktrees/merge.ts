// The merge gate. An approval here is one commit's, is used at once, and is never kept where a run looks for approvals.
import type { Board } from '../board/board';
import type { Catalog } from '../catalog/catalog';
import { describeErrors } from '../runs/describe';
import { currentTasks } from '../runs/recover';
import type { StoredTask } from '../schema/tasks';
import { StudioError, wrongUsage } from '../studio-error';
import { explained } from '../system-failure';
import { TASKS } from '../tasks/task-store';
import { oneLine } from '../text/format';
import { advance } from './advance';
import { makeCommit, refused } from './git';
import { whileIdle } from './locks';
import { planMerge, type MergePlan } from './merge-plan';
import { nameOfWorktree, saveRecord, worktreeRecords } from './records';
import { discard } from './remove';

const SHORTEST_HASH = 12;

export interface MergeApproval {
  /** The commit that was reviewed: its hash, or the start of that. */
  commit: string;
  /** The branch that it was reviewed against, where that is known. */
  into?: string;
  by?: string;
  /** How many new errors in the game the user accepts. */
  gameErrors?: number;
}

export interface Merged {
  task: StoredTask;
  commit: string;
  into: string;
  /** Ours, unless the user had merged the branch themselves. */
  mergeCommit?: string;
  /** Why the worktree is still there. */
  kept?: string;
}

export function assertApproved({ branch, commit, into }: MergePlan, approval: MergeApproval): void {
  if (!/^[\da-f]+$/i.test(approval.commit) || approval.commit.length < SHORTEST_HASH)
    throw wrongUsage(
      `"${oneLine(approval.commit, 70)}" is not a commit's hash.`,
      `Give at least ${SHORTEST_HASH} digits of the one that you reviewed. A name could move.`,
    );
  const again = 'Nothing was merged. Review it again.';
  if (!commit.startsWith(approval.commit.toLowerCase()))
    throw refused(
      `The approval is for ${approval.commit.slice(0, SHORTEST_HASH)}, and ${branch} is now at another commit.`,
      again,
    );
  if (approval.into !== undefined && approval.into !== into)
    throw refused(
      `The approval is for a merge into ${oneLine(approval.into)}, and you are now on ${oneLine(into)}.`,
      again,
    );
}

/** The plan's own, and then any errors in the game that the user has not accepted. */
export function obstaclesTo(plan: MergePlan, approval: Pick<MergeApproval, 'gameErrors'>): StudioError[] {
  const { obstacles, gameErrors, into } = plan;
  if (gameErrors.length <= (approval.gameErrors ?? 0)) return obstacles;
  const broken = refused(
    `Once merged, the game would have ${describeErrors(gameErrors)}`,
    `Merge ${oneLine(into)} with git in the worktree, mend and commit there, and review again. Or merge it anyway.`,
  ).lacking('allow-errors');
  return [...obstacles, broken];
}

async function carryOut(plan: MergePlan, by: string): Promise<Merged> {
  const { checkout, task, name, commit, into, head, tree = '', isMerged } = plan;
  const { board, git } = checkout;
  const message = `${oneLine(`Merge ${task.id}: ${task.title}`, 72)}\n\nReviewed-commit: ${commit}\nApproved-by: ${by}`;
  const mergeCommit = isMerged ? undefined : await makeCommit(git, tree, [head, commit], message);
  if (mergeCommit) await advance(plan, mergeCommit);
  // If either write fails, merging again finds the commit in place, and only records it.
  const record = worktreeRecords(board).find((each) => each.name === name);
  if (record) await saveRecord(board, { ...record, stage: 'merged' });
  const at = new Date().toISOString();
  const recorded = await board.edit(TASKS, (tasks) =>
    tasks.update(tasks.get(task.id), { worktree: undefined, merged: { commit, into, by, at }, updatedAt: at }),
  );
  const kept = await discard(checkout, name).then(
    () => undefined,
    (thrown: unknown) => {
      const error = explained(thrown);
      if (error instanceof StudioError) return `${error.message} ${error.nextStep}`;
      throw error;
    },
  );
  return { task: recorded, commit, into, mergeCommit, kept };
}

/** Merges just the commit that was approved into the user's branch, and then removes the worktree if it holds nothing else. */
export async function mergeTask(board: Board, catalog: Catalog, id: string, approval: MergeApproval): Promise<Merged> {
  const task = (await currentTasks(board)).get(id);
  const name = nameOfWorktree(board, task);
  return whileIdle([board.in({ name, prefix: '' }), board.in(undefined)], task, `the merge of ${id}`, async () => {
    const plan = await planMerge(board, catalog, id);
    assertApproved(plan, approval);
    const [obstacle] = obstaclesTo(plan, approval);
    if (obstacle) throw obstacle;
    return carryOut(plan, oneLine(approval.by ?? '', 100) || board.machine.user());
  });
}
