import type { Board } from '../board/board';
import { openGit } from '../board/open-git';
import { present } from '../collections';
import { settleApproval } from '../runs/settle';
import type { Delegation } from '../schema/delegation';
import type { StoredTask } from '../schema/tasks';
import { wrongState } from '../studio-error';
import { inert, listSome, oneLine } from '../text/format';
import { folderInRepository, hasCommit } from './checkout';
import { followsCloud, isDelegated } from './delegated';
import { findUnconfirmed } from './find-post';
import type { GitHub } from './github';
import { mergedCommit, progressOf, stateOf, type Progress } from './progress';
import { asPosted, AWAY, record, taskNow, whileDelegating, type Link } from './record';
import { straysIn } from './strays';

export interface Synced {
  task: StoredTask;
  /** What Codex said, and what the user can do next. */
  remarks: string[];
}

const isOpenHere = ({ status, worktree }: StoredTask) => (status === 'ready' || status === 'blocked') && !worktree;

function statusOf({ pull, issue, reply }: Progress): Delegation['status'] {
  const state = pull && stateOf(pull);
  if (state) return state === 'draft' ? 'open' : state;
  if (issue.state !== 'open') return 'closed';
  return reply ? 'answered' : 'posted';
}

function adviceOn(
  task: StoredTask,
  { status, target, scope }: Delegation,
  { mentions, pull }: Progress,
): string | false {
  if (!followsCloud(task))
    return (
      isOpenHere(task) &&
      pull !== undefined &&
      `The task was taken back. To follow #${pull.number} again, link that pull request.`
    );
  if (status === 'merged')
    return 'This checkout does not have the merge yet. Pull and check again, or accept the task.';
  if (status === 'closed') return 'Nothing was merged. Accept the task as it is, or make it ready again.';
  if (!scope && status !== 'posted') return 'It changes no file, so accept the task once you have its answer.';
  if (status === 'open') return 'Review the pull request. The task is done once it is merged and pulled.';
  if (mentions.length > 0)
    return `No pull request says that it closes the issue. If one of these holds the work, link it: ${listSome(
      mentions.map((number) => `#${number}`),
      5,
    )}.`;
  return status === 'answered'
    ? "No pull request names the issue yet. You may have to create it from the page that Codex's reply links to."
    : `Codex has not replied. Check that the repository has a Codex Cloud environment${target === 'issue' ? ', and mention @codex in a comment on the issue' : ''}.`;
}

async function confirmPost(board: Board, link: Link, github: GitHub, cloud: Delegation): Promise<StoredTask> {
  const found = await findUnconfirmed(github, link.uid, cloud);
  return record(board, link, (task) =>
    found
      ? asPosted({ ...cloud, ...found }, isDelegated(task))
      : { cloud: { ...cloud, status: 'unsent' }, ...(isDelegated(task) && { status: 'ready' }) },
  );
}

async function follow(board: Board, link: Link, github: GitHub, before: Delegation, chosen?: number): Promise<Synced> {
  const progress = await progressOf(github, before, chosen);
  const { repository, issue, reply, pull } = progress;
  const opened = await openGit(board);
  const git = 'cause' in opened ? undefined : opened;
  // A pull request that was only commented on holds other work too.
  const strays =
    git && pull && before.scope && pull.number !== issue.number
      ? await straysIn(github, repository, pull.number, before.scope, await folderInRepository(git))
      : [];
  const cloud: Delegation = {
    ...before,
    status: statusOf(progress),
    repository,
    number: issue.number,
    url: before.target === 'issue' ? issue.html_url : before.url,
    syncedAt: new Date().toISOString(),
    replyUrl: reply?.url,
    pullRequest: pull && {
      number: pull.number,
      url: pull.html_url,
      state: stateOf(pull),
      outOfScope: strays.length > 0 ? strays : undefined,
    },
  };
  // Until the work is here, a task that depends on it must not start.
  const commit = pull && cloud.status === 'merged' && (await mergedCommit(github, repository, pull.number));
  const isHere = git && commit && (await hasCommit(git, commit));
  const meanwhile = cloud.status === 'closed' ? 'blocked' : 'running';
  const earned = isHere ? 'done' : meanwhile;
  // Naming the pull request says that the work is there, even if the task had been taken back.
  const follows = (now: StoredTask) => followsCloud(now) || (chosen && isOpenHere(now));
  const task = await record(board, link, (now) => ({ cloud, ...(follows(now) && { ...AWAY, status: earned }) }));
  if (isHere && cloud.approval) await settleApproval(board, cloud.approval, task);
  const advice =
    pull && 'cause' in opened
      ? `It cannot be compared with your checkout: ${opened.cause}. ${opened.remedy}`
      : adviceOn(task, cloud, progress);
  const remarks = [reply && `Codex: ${oneLine(inert(reply.text), 240)}`, advice];
  return { task, remarks: present(remarks) };
}

/** Asks GitHub how a delegated task stands, and records it. Posts nothing. `chosen` links a pull request by hand. */
export async function syncDelegation(
  board: Board,
  id: string,
  connect: () => Promise<GitHub> | GitHub,
  chosen?: number,
): Promise<Synced> {
  const tasks = await board.tasks();
  const named = tasks.get(id);
  if (!named.cloud) throw wrongState(`${oneLine(id)} has not been delegated.`, 'Delegate it first.');
  const [link, github] = [{ id, uid: tasks.uidOf(named) }, await connect()];
  return whileDelegating(board, link, async () => {
    const now = await taskNow(board, link);
    const task =
      now.cloud && !(now.cloud.url && now.cloud.number) ? await confirmPost(board, link, github, now.cloud) : now;
    return task.cloud?.url && task.cloud.number
      ? follow(board, link, github, task.cloud, chosen)
      : { task, remarks: ['The post never arrived. The task can be delegated again.'] };
  });
}
