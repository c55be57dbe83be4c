import {
  assertApproved,
  cleanWorktrees,
  commitLeftovers,
  findWorktree,
  listWorktrees,
  mergePatch,
  mergeRows,
  mergeTask,
  obstaclesTo,
  oneLine,
  planMerge,
  plural,
  print,
  removeWorktree,
  type Board,
  type MergeApproval,
} from '../../core';
import { agrees, mayAsk } from '../asking';
import { boardOf } from '../board';
import { bare, byId, type Command, type Invocation, type Report } from '../command';
import { nextStepOf } from '../lacking';
import { table } from '../table';

const allowedBy = ({ flags }: Invocation) => ({ gameErrors: flags['allow-game-errors'] ? Infinity : 0 });

async function merge(
  board: Board,
  id: string,
  { catalog, flags }: Invocation,
  approval: MergeApproval,
): Promise<Report> {
  const merged = await mergeTask(board, catalog, id, { ...approval, by: flags['approved-by'] });
  const { commit, into, kept } = merged;
  return {
    text: `Merged ${oneLine(id)} (${commit.slice(0, 12)}) into ${oneLine(into)}. Nothing was pushed.`,
    json: merged,
    notes: kept ? [kept] : [],
  };
}

/** The diff comes first, so that the commit and the question end up side by side. */
async function review(board: Board, id: string, invocation: Invocation): Promise<Report> {
  const { catalog, flags } = invocation;
  const plan = await planMerge(board, catalog, id);
  if (flags.commit !== undefined) assertApproved(plan, { commit: flags.commit });
  const { branch, commit, into, commits, changes, obstacles, gameErrors } = plan;
  const patch = await mergePatch(plan);
  const text = `${patch && `${patch}\n\n`}${table(mergeRows(plan))}`;
  if (obstacles.length === 0 && mayAsk(flags) && !flags['dry-run']) {
    await print('stderr', `${text}\n\n`);
    const despite =
      gameErrors.length > 0 ? `, though the game would have ${plural(gameErrors.length, 'new error')}` : '';
    return (await agrees(`Merge ${commit.slice(0, 12)} into ${oneLine(into)}${despite}?`))
      ? merge(board, id, invocation, { commit, into, gameErrors: gameErrors.length })
      : { text: 'Nothing was merged.', json: {}, failed: true };
  }
  const reasons = obstaclesTo(plan, allowedBy(invocation)).map((error) => ({
    message: error.message,
    nextStep: nextStepOf(error),
  }));
  const approve = `task merge ${oneLine(id)} --commit ${commit}${gameErrors.length > 0 ? ' --allow-game-errors' : ''}`;
  return {
    text,
    json: {
      id,
      branch,
      commit,
      into,
      commits,
      changes,
      gameErrors,
      patch,
      eligible: reasons.length === 0,
      obstacles: reasons,
    },
    notes: [
      ...reasons.flatMap(Object.values),
      ...(obstacles.length > 0 ? [] : [`Nothing was merged. To approve this commit: ${approve}`]),
    ],
    failed: !flags['dry-run'],
  };
}

export const taskMerge: Command = {
  name: 'task merge',
  usage: '<id>',
  summary: "Review a worktree task's diff, and merge the commit that you approve.",
  words: [1, 1],
  options: ['commit', 'allow-game-errors', 'approved-by', 'dry-run'],
  async run(invocation) {
    const { commit, 'dry-run': isDry } = invocation.flags;
    const [board, id = ''] = [await boardOf(invocation), invocation.words[0]];
    return commit === undefined || isDry
      ? review(board, id, invocation)
      : merge(board, id, invocation, { commit, ...allowedBy(invocation) });
  },
};

export const worktreeList: Command = {
  ...bare,
  name: 'worktree list',
  summary: "List the tasks' worktrees.",
  async run(invocation) {
    const all = await listWorktrees(await boardOf(invocation));
    const rows = all.map(({ id, task, standing, folder = '' }) => [id, oneLine(task?.id ?? ''), standing, folder]);
    return {
      text: table(rows) || 'No worktrees. "task run --worktree" makes one.',
      json: all.map((each) => ({ ...each, task: each.task?.id })),
    };
  },
};

export const worktreeCommit: Command = {
  ...byId,
  name: 'worktree commit',
  summary: "Commit what you or a verification left in a task's worktree.",
  async run(invocation) {
    const result = await commitLeftovers(await boardOf(invocation), invocation.words[0] ?? '');
    const { commit, files } = result;
    return {
      text: commit
        ? `Committed ${plural(files.length, 'file')} as ${commit.slice(0, 12)}.`
        : 'There is nothing to commit.',
      json: result,
    };
  },
};

export const worktreeRemove: Command = {
  ...byId,
  name: 'worktree remove',
  summary: "Remove a task's worktree, unless it holds unmerged work.",
  async run(invocation) {
    const board = await boardOf(invocation);
    const { id } = await findWorktree(board, invocation.words[0] ?? '');
    const { keptBranch } = await removeWorktree(board, id);
    return {
      text: `Removed ${id}.${keptBranch ? ` Its commits stay on ${keptBranch}.` : ''}`,
      json: { id, keptBranch },
    };
  },
};

export const worktreeClean: Command = {
  ...bare,
  name: 'worktree clean',
  summary: 'Remove the worktrees that are finished with and hold no unmerged work.',
  async run(invocation) {
    const result = await cleanWorktrees(await boardOf(invocation));
    return {
      text: [`Removed ${plural(result.removed.length, 'worktree')}.`, ...result.kept.map(({ reason }) => reason)].join(
        '\n',
      ),
      json: result,
    };
  },
};
