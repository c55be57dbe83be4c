import {
  hasPlan,
  isRuns,
  isStray,
  mayBeTheSandbox,
  oneLine,
  outcomeOfRun,
  plural,
  type RunFolder,
} from '../../../core';
import { command, notify, type Actions } from '../../messages';
import type { Desk } from '..';

/** Where the Tasks view is in sight, it already shows the news and the button. */
export function offerRun({ studio }: Desk, project: string, task: string, news: string): void {
  if (!studio.board.views.get('tasks')?.visible)
    notify('info', news, { Run: command('gameStudio.runTask', { project, task }) });
}

/** Says how a run ended, and offers what is likeliest to be wanted next. */
export function announce(project: string, { record }: RunFolder): void {
  const { id, title, status, blockers, deliverablePath, review } = record;
  const on = (name: string) => command(`gameStudio.${name}`, { project, run: id });
  const changed = record.changes.filter(isRuns);
  const count = changed.length > 0 ? ` ${plural(changed.length, 'file')} changed.` : '';
  const lead = `"${oneLine(title, 60)}" is ${outcomeOfRun(record)}.`;
  const changes = changed.length > 0 && { 'Show changes': on('showChanges') };
  const [blocker] = blockers;
  const { verification } = record;
  // A plain failure is seldom the sandbox's, so that has only the row under the run.
  if (status !== 'cancelled' && verification && verification.outcome !== 'failed' && mayBeTheSandbox(verification))
    notify('warning', `${verification.detail}. Codex's sandbox may be the cause.`, {
      'Try outside the sandbox…': command('gameStudio.verifyGame', project, id),
    });
  if (hasPlan(record) && status !== 'cancelled')
    return notify(
      blocker ? 'warning' : 'info',
      blocker
        ? `The plan for "${oneLine(title, 60)}" has a fault. ${oneLine(blocker.message.replace(/^\S+:\d+:\d+: /, ''), 300)}`
        : `The plan for "${oneLine(title, 60)}" has ${plural(record.planning?.items ?? 0, 'task')}.`,
      { 'Review plan': on('reviewPlan'), 'Ask for changes': on('followUp') },
    );
  if (status === 'done' && record.policy === 'read-only' && record.summary)
    return notify('info', lead, {
      'Show answer': on('showRun'),
      [deliverablePath ? `Save as ${deliverablePath}` : 'Save answer…']: on('saveAnswer'),
    });
  if (status === 'done' || !blocker) {
    const findings = review?.findings.length ? ` The review has ${plural(review.findings.length, 'finding')}.` : '';
    const merge = status === 'done' &&
      record.worktree && { 'Review and merge': command('gameStudio.mergeTask', { project, task: record.task?.id }) };
    if (changes || record.kind === 'tracked')
      notify('info', lead + count + findings, { ...(merge || changes), ...(changes && { Undo: on('undoRun') }) });
    return;
  }
  const otherWay: Actions =
    blocker.kind === 'scope' && changed.some(isStray)
      ? { 'Revert those files': on('revertOutOfScope') }
      : { ...(record.threadId && { 'Follow up': on('followUp') }) };
  const remedy: Actions =
    blocker.kind === 'codex'
      ? { 'Run doctor': command('gameStudio.doctor', project) }
      : { ...otherWay, Accept: on('accept') };
  const advice = blocker.kind === 'codex' ? ` ${blocker.nextStep}` : '';
  notify(
    status === 'failed' ? 'error' : 'warning',
    `${status === 'failed' ? '' : `${lead} `}${oneLine(blocker.message, 400)}${advice}`,
    {
      ...(blocker.kind === 'verification'
        ? { 'Show output': on('showVerification') }
        : changes || { 'Show report': on('showRun') }),
      ...remedy,
    },
  );
}
