import { openProject } from '../project/project';
import { githubComment, githubIssue } from '../schema/compiled/github';
import type { Delegation } from '../schema/delegation';
import type { StoredTask } from '../schema/tasks';
import { StudioError } from '../studio-error';
import { oneLine } from '../text/format';
import { isDelegated } from './delegated';
import type { Destination } from './destination';
import { findPost, findUnconfirmed } from './find-post';
import type { GitHub, Posted } from './github';
import { planDelegation, refusal, type DelegationPlan } from './plan';
import { asPosted, record, taskNow, whileDelegating } from './record';

export interface Delegated {
  task: StoredTask;
  /** `false` where the post was there already. */
  isNew: boolean;
}

const changed = ({ task }: DelegationPlan) =>
  refusal(
    `${oneLine(task.id)} or its project changed after the text was shown.`,
    'Nothing was posted. Delegate it anew.',
  );

/** The user may have taken long to answer, and the project may be frozen or the approval revoked by now. */
async function asShown(shown: DelegationPlan): Promise<DelegationPlan> {
  const { board, catalog, project, request } = shown;
  const plan = await planDelegation(board, catalog, await openProject(board.files, project.location), request);
  if (plan.obstacles[0]) throw plan.obstacles[0];
  if (plan.body !== shown.body || plan.title !== shown.title) throw changed(shown);
  return plan;
}

async function intentOf(
  { board, job, target, request, attempt, writes }: DelegationPlan,
  repository: string,
): Promise<Delegation> {
  const { match } = job.approvals;
  return {
    status: 'unconfirmed',
    target,
    repository,
    number: request.pullRequest,
    attempt,
    delegatedAt: new Date().toISOString(),
    scope: writes ? { source: job.scope.source, globs: job.scope.globs } : undefined,
    approval: match && { id: match.id, uid: (await board.approvals()).uidOf(match) },
  };
}

function send(
  github: GitHub,
  { title, body }: DelegationPlan,
  { repository, number }: Delegation,
): Promise<Posted<{ html_url: string; number?: number }>> {
  return number
    ? github.post(`/repos/${repository}/issues/${number}/comments`, { body }, githubComment)
    : github.post(`/repos/${repository}/issues`, { title, body }, githubIssue);
}

/**
 * Posts the text that the user agreed to, at most once. GitHub has no idempotency keys, so the intent is stored before
 * the request, and the post carries a marker by which it is looked for first.
 */
export function delegate(shown: DelegationPlan, { repository }: Destination, github: GitHub): Promise<Delegated> {
  const { board, uid } = shown;
  const link = { id: shown.task.id, uid };
  return whileDelegating(board, link, async () => {
    const now = await taskNow(board, link);
    if (isDelegated(now) && now.cloud.url) return { task: now, isNew: false };
    const plan = await asShown(shown);
    const before = plan.task;
    const claim = (fields: Partial<StoredTask>) =>
      record(board, link, (task) => {
        if (JSON.stringify(task) !== JSON.stringify(before)) throw changed(plan);
        return fields;
      });
    const pending = before.cloud?.status === 'unconfirmed' ? before.cloud : undefined;
    const arrived = pending && (await findUnconfirmed(github, uid, pending));
    if (arrived) return { task: await claim(asPosted({ ...pending, ...arrived }, true)), isNew: false };
    const planned = await intentOf(plan, repository);
    // By a teammate, or from here before git took the record away.
    const earlier = await findPost(github, uid, planned, before.createdAt);
    if (earlier) return { task: await claim(asPosted({ ...planned, ...earlier }, true)), isNew: false };

    const intent = { ...planned, delegatedAt: new Date().toISOString() };
    await claim({ status: 'running', host: undefined, cloud: intent });
    const outcome = await send(github, plan, intent);
    if ('made' in outcome) {
      const cloud = { ...intent, url: outcome.made.html_url, number: intent.number ?? outcome.made.number };
      return { task: await record(board, link, (task) => asPosted(cloud, isDelegated(task))), isNew: true };
    }
    const { failure, mayHaveArrived } = outcome;
    if (mayHaveArrived)
      throw new StudioError(
        failure.code,
        `${failure.message} The post may have arrived all the same.`,
        'Delegate it again, or check its status. Both look for the post first, so nothing is posted twice.',
      );
    await record(board, link, (task) => ({
      cloud: pending ? { ...pending, status: 'unsent' } : before.cloud,
      ...(isDelegated(task) && { status: isDelegated(before) ? 'ready' : before.status }),
    }));
    throw failure;
  });
}
