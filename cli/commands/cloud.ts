import {
  checkDestination,
  cloudRows,
  connectionFor,
  currentTasks,
  delegate,
  delegationRows,
  GitHub,
  isDelegated,
  oneLine,
  planDelegation,
  print,
  standingOfTask,
  StudioError,
  syncDelegation,
  type Board,
  type DelegationPlan,
  type StoredTask,
} from '../../core';
import { agrees, mayAsk } from '../asking';
import { boardOf } from '../board';
import { usageError, type Command, type Report } from '../command';
import { nextStepOf } from '../lacking';
import { wholeNumber } from '../flag-values';
import type { Flags } from '../options';
import { table } from '../table';
import { workplaceOf } from '../workplace';

const connect = ({ machine }: Board) => new GitHub(connectionFor(machine));

const pullRequestOf = (flags: Flags) =>
  wholeNumber('pull-request', flags['pull-request']?.replace(/^#/, ''), 1, 2 ** 31 - 1);

const shown = (plan: DelegationPlan, repository?: string) =>
  `${table(delegationRows(plan, repository))}\n\n${plan.body}\n`;

function preview(plan: DelegationPlan, last: string[]): Report {
  const { task, remotes, target, request, title, body, warnings, job, obstacles } = plan;
  const refusals = obstacles.map((error) => `${error.message} ${nextStepOf(error)}`);
  return {
    text: shown(plan),
    json: {
      id: task.id,
      posted: false,
      ...remotes[0],
      target,
      pullRequest: request.pullRequest,
      title,
      body,
      writePolicy: job.decision.policy,
      warnings,
      refusals,
    },
    notes: [...warnings, ...refusals, ...last],
  };
}

function delegated({ id, cloud }: StoredTask, isNew: boolean, warnings: string[] = []): Report {
  return {
    text: `${oneLine(id)} ${isNew ? 'is delegated' : 'was delegated already, so nothing was posted'}: ${cloud?.url}`,
    json: { id, posted: isNew, cloud, warnings },
    notes: ['"task sync" looks for its pull request.'],
  };
}

export const taskDelegate: Command = {
  name: 'task delegate',
  usage: '<id>',
  summary: 'Hand a task to Codex Cloud, in a GitHub issue or a comment.',
  words: [1, 1],
  options: ['pull-request', 'remote', 'again', 'dry-run', 'yes', 'non-interactive'],
  async run(invocation) {
    const {
      flags,
      words: [id = ''],
    } = invocation;
    const request = { id, pullRequest: pullRequestOf(flags), remote: flags.remote, again: flags.again };
    const { board, catalog, project } = await workplaceOf(invocation);
    const task = (await (flags['dry-run'] ? board.tasks() : currentTasks(board))).get(id);
    if (isDelegated(task) && task.cloud.url && !flags['dry-run']) return delegated(task, false);
    const plan = await planDelegation(board, catalog, project, request);
    if (flags['dry-run'])
      return preview(plan, ['GitHub was not asked, so whether the repository is public is not known.']);
    if (plan.obstacles[0]) throw plan.obstacles[0];
    if (!flags.yes && !mayAsk(flags))
      return { ...preview(plan, ['Nothing was posted. To post this text, pass --yes.']), failed: true };
    const github = connect(board);
    const destination = await checkDestination(plan, github);
    const { repository, isPublic, warnings } = destination;
    if (!flags.json)
      await print('stderr', `${shown(plan, repository)}\n${warnings.map((each) => `${each}\n`).join('')}`);
    if (!flags.yes && !(await agrees(`Post this to the ${isPublic ? 'PUBLIC' : 'private'} repository ${repository}?`)))
      return { text: 'Nothing was posted.', json: {}, failed: true };
    const outcome = await delegate(plan, destination, github);
    return delegated(outcome.task, outcome.isNew, warnings);
  },
};

export const taskSync: Command = {
  name: 'task sync',
  usage: '[ids…]',
  summary: 'Ask GitHub how delegated tasks stand, and find their pull requests.',
  words: [0, Infinity],
  options: ['pull-request'],
  async run(invocation) {
    const { flags, words } = invocation;
    const chosen = pullRequestOf(flags);
    if (chosen && words.length !== 1) throw usageError('--pull-request links one task, so name one.', 'task sync');
    const board = await boardOf(invocation);
    const ids = words.length > 0 ? words : (await board.tasks()).records.filter(isDelegated).map(({ id }) => id);
    const [texts, json]: [string[], object[]] = [[], []];
    for (const id of new Set(ids)) {
      try {
        const { task, remarks } = await syncDelegation(board, id, () => connect(board), chosen);
        const rows = cloudRows(task.cloud);
        const standing = standingOfTask(await board.tasks(), task);
        texts.push([`${oneLine(id)}: ${standing}`, table(rows, '  '), ...remarks].join('\n'));
        json.push({ id, status: task.status, cloud: task.cloud, remarks });
      } catch (error) {
        if (!(error instanceof StudioError) || ids.length === 1) throw error;
        const { code, message, nextStep } = error;
        texts.push(`${oneLine(id)}: ${message}\n${nextStep}`);
        json.push({ id, error: { code, message, nextStep } });
        // One deleted issue must not hide the other tasks, but GitHub bans those who go on past a rate limit.
        if (code === 'github_sign_in' || code === 'github_unavailable') break;
      }
    }
    return {
      text: texts.join('\n\n') || 'No task is in Codex Cloud.',
      json,
      failed: json.some((each) => 'error' in each),
    };
  },
};
