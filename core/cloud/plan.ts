import type { Board } from '../board/board';
import { openGit } from '../board/open-git';
import type { Catalog } from '../catalog/catalog';
import { present } from '../collections';
import type { Project } from '../project/project';
import { prepareJob, type Job } from '../prompt/job';
import { policyObstacles, taskObstacles } from '../runs/gate';
import { promptForTask } from '../runs/request';
import type { Delegation } from '../schema/delegation';
import type { StoredTask } from '../schema/tasks';
import { StudioError } from '../studio-error';
import type { Git } from '../system/git';
import { dependenciesOf } from '../tasks/task-store';
import { formatCount, listSome, oneLine } from '../text/format';
import { rowsOf } from '../text/rows';
import { folderInRepository, unpushedWork } from './checkout';
import { isDelegated } from './delegated';
import { holdsCredential, withoutMachinePaths } from './privacy';
import { remotesOf, type GitHubRemote } from './remote';
import { fullName } from './remote-url';
import { markerFor, MAX_BODY, postFor, type Post } from './text';

export interface DelegationRequest {
  id: string;
  /** To comment on, in place of a new issue. */
  pullRequest?: number;
  remote?: string;
  /** Post anew, though an earlier post exists. */
  again?: boolean;
}

/** All that delegating would do, found with no side effect and no network. This is the dry run. */
export interface DelegationPlan extends Post {
  board: Board;
  catalog: Catalog;
  project: Project;
  git: Git;
  request: DelegationRequest;
  task: StoredTask;
  uid: string;
  job: Job;
  /** The one to post to, and then the others. */
  remotes: [GitHubRemote, ...GitHubRemote[]];
  target: Delegation['target'];
  attempt: number;
  writes: boolean;
  /** What the user should know before they agree. */
  warnings: string[];
  obstacles: StudioError[];
}

export const refusal = (message: string, nextStep: string): StudioError =>
  new StudioError('delegation_refused', message, nextStep);

export const secretRefusal = (): StudioError =>
  refusal(
    'The text would hold what looks like a key, a token or a password.',
    "Take it out of the task's title, description, criteria, notes or verification command, or the project's.",
  );

function assertFits(length: number): void {
  if (length > MAX_BODY)
    throw refusal(
      `The text has at least ${formatCount(length)} characters, and GitHub takes ${formatCount(MAX_BODY)}.`,
      'Move the long parts to a file in the repository, and name it in the task.',
    );
}

async function chosenFirst(git: Git, name: string | undefined): Promise<DelegationPlan['remotes']> {
  const all = await remotesOf(git);
  const chosen = all.find(({ remote }) => name === undefined || remote === name);
  if (chosen) return [chosen, ...all.filter((each) => fullName(each) !== fullName(chosen))];
  const names = all.map(({ remote }) => oneLine(remote));
  throw all.length > 0
    ? refusal(`No remote named "${oneLine(name ?? '')}" is on github.com.`, `Use one that is: ${listSome(names, 10)}.`)
    : refusal('No git remote of this project is on github.com.', 'Push the project to GitHub first.');
}

/** A run's refusals, in words that suit a delegation. */
function policyRefusals(job: Job, subject: StudioError['subject']): StudioError[] {
  return policyObstacles(job).map(({ kind, error }) => {
    if (kind === 'damaged') return error;
    return refusal(error.message.replace('The run', 'Delegating'), 'Nothing was posted.').lacking(error.lacks, subject);
  });
}

function warningsOf({ task, target, writes, remotes: [, ...others] }: Omit<DelegationPlan, 'warnings' | 'obstacles'>) {
  const names = others.map((each) => `${oneLine(each.remote)} (${fullName(each)})`);
  return present([
    task.cloud?.url &&
      !isDelegated(task) &&
      `It was delegated before, and Codex may still be at work there: ${task.cloud.url}`,
    others.length > 0 && `Other remotes on GitHub: ${listSome(names, 5)}.`,
    writes && 'In the cloud the scope is only an instruction, and nothing is verified here. Review the pull request.',
    target === 'issue' && 'If Codex does not react to the issue, mention @codex in a comment on it.',
  ]);
}

export async function planDelegation(
  board: Board,
  catalog: Catalog,
  project: Project,
  request: DelegationRequest,
): Promise<DelegationPlan> {
  const tasks = await board.tasks();
  const task = tasks.get(request.id);
  assertFits(
    [task.title, task.description, task.acceptanceCriteria, task.files, task.verification?.args].join('').length,
  );
  const git = await openGit(board);
  if ('cause' in git) throw refusal(`Codex Cloud works on a GitHub repository, and ${git.cause}.`, git.remedy);
  const remotes = await chosenFirst(git, request.remote);
  // Nothing is posted until the user has agreed to the text, which states the scope. That is their word for edits.
  const job = await prepareJob(catalog, project, { ...promptForTask(catalog, task), confirmed: true });
  const { cloud } = task;
  const hasEarlier = cloud?.url !== undefined && !isDelegated(task);
  const [uid, attempt] = [tasks.uidOf(task), (cloud?.attempt ?? 1) + Number(hasEarlier)];
  const target: Delegation['target'] = request.pullRequest === undefined ? 'issue' : 'pull-request';
  const writes = job.phase === 'implement';
  const scrub = (text: string) => withoutMachinePaths(text, [board.root, project.location.root], board.machine.home);
  const earlier = dependenciesOf(tasks, task);
  const subject = { task, earlier, target, writes, marker: markerFor(uid, attempt), scrub };
  const post = await postFor(catalog, job, subject, await folderInRepository(git));
  // Not obstacles, since a dry run would print them.
  assertFits(post.body.length);
  // Some secrets are known by how their line starts.
  if (holdsCredential(post.body.replace(/^- /gm, ''))) throw secretRefusal();
  const plan = { board, catalog, project, git, request, task, uid, job, remotes, target, attempt, writes, ...post };
  const isSending = isDelegated(task) && cloud?.url === undefined;
  const obstacles = [
    ...taskObstacles(tasks, isSending ? { ...task, status: 'ready' } : task).map(({ error }) =>
      isDelegated(task) && !isSending
        ? refusal(`${oneLine(task.id)} is in Codex Cloud already: ${cloud?.url}`, 'Check its status.')
        : error,
    ),
    ...(task.worktree
      ? [
          refusal(
            `${oneLine(task.id)} has work in a worktree, which Codex Cloud cannot see.`,
            'Merge that, or remove the worktree.',
          ),
        ]
      : []),
    ...policyRefusals(job, { project: board.root, task: task.id }),
    ...(hasEarlier && !request.again
      ? [
          refusal(`${oneLine(task.id)} was delegated before: ${cloud.url}`, 'It can be posted a second time.').lacking(
            'post-again',
          ),
        ]
      : []),
  ];
  return { ...plan, obstacles, warnings: [...(await unpushedWork(git, remotes[0].remote)), ...warningsOf(plan)] };
}

/** Where it goes, as labels and values. */
export function delegationRows(
  { request: { pullRequest }, remotes: [remote], job, title }: DelegationPlan,
  repository = fullName(remote),
): [string, string][] {
  const { policy, refusal: refused } = job.decision;
  return rowsOf(
    [
      ['Repository', `github.com/${repository} (remote ${oneLine(remote.remote)})`],
      ['Posted as', pullRequest ? `a comment on pull request #${pullRequest}` : 'a new issue'],
      ['Write policy', refused ? 'refused' : [policy, job.approvals.match?.id].filter(Boolean).join(', ')],
      ['Title', title],
    ],
    400,
  );
}
