import type { Author, FileChange, RunProblem, RunRecord } from '../schema/runs';
import type { ReviewFinding } from '../schema/review';
import type { Scope } from '../scope/scope';
import { duration, listSome, oneLine, plural } from '../text/format';
import { rowsOf } from '../text/rows';
import { describeFailure } from '../verification/describe';
import { isRuns } from './changes';
import { tokensOf } from './spending';
import { describeUsage } from './transcript';

const MAX_NAMED = 3;

const AUTHORS: Record<Author, string> = {
  codex: '',
  user: 'yours',
  both: "yours and the run's",
  shared: 'written by another run at the same time',
  verification: 'written during verification',
  later: 'changed after the interruption',
  unknown: 'not reported by Codex',
};

export function verbFor({ before, after }: { before?: unknown; after?: unknown }): 'added' | 'changed' | 'deleted' {
  if (!before) return 'added';
  return after ? 'changed' : 'deleted';
}

export const isStray = (change: FileChange): boolean => isRuns(change) && !change.inScope;

export const straysFirst = (changes: readonly FileChange[]): FileChange[] =>
  changes.toSorted((a, b) => Number(isStray(b)) - Number(isStray(a)));

export function isUndone({ changes }: RunRecord): boolean {
  return changes.some(({ undone }) => undone) && changes.filter(isRuns).every(({ undone }) => undone);
}

/** Whether it waits for the user's decision. */
export const awaitsUser = (record: RunRecord): boolean =>
  ['blocked', 'failed', 'interrupted'].includes(record.status) && !isUndone(record);

/** Whether it has ended with a plan that the user can look at. */
export const hasPlan = ({ planning, activity }: RunRecord): boolean => !activity && planning?.items !== undefined;

function planLine(record: RunRecord): string | false {
  const { items = 0, appliedAt } = record.planning ?? {};
  return hasPlan(record) && `${plural(items, 'task')} proposed, ${appliedAt ? 'applied' : 'not applied yet'}`;
}

export function remarksOnChange(record: RunRecord, change: FileChange): string {
  // An interactive Codex reports nothing, so its silence says nothing.
  const author = record.kind === 'interactive' && change.by === 'unknown' ? '' : AUTHORS[change.by];
  return [change.undone && 'reverted', isStray(change) && 'out of scope', author].filter(Boolean).join(', ');
}

export function outcomeOfRun(record: RunRecord): string {
  const { status, activity, accepted, verification, policy } = record;
  if (activity) return activity;
  const isUnverified = status === 'done' && policy !== 'read-only' && verification?.outcome !== 'passed';
  return [status, accepted && 'accepted', isUnverified && 'unverified', isUndone(record) && 'undone']
    .filter(Boolean)
    .join(', ');
}

export function describeFinding({ severity, title, file, line }: ReviewFinding): string {
  return oneLine(`${severity}: ${title}${file ? ` (${file}${line ? `:${line}` : ''})` : ''}`, 400);
}

export const describeProblem = ({ file, line, column, message }: RunProblem): string =>
  oneLine(`${file}:${line}:${column}: ${message}`, 600);

export const describeErrors = (errors: readonly RunProblem[]): string =>
  `${plural(errors.length, 'new error')}. ${errors.slice(0, MAX_NAMED).map(describeProblem).join(' ')}`;

export function describeGameCheck({ errors, warnings }: NonNullable<RunRecord['gameCheck']>): string {
  const counts = [errors > 0 && plural(errors, 'new error'), warnings > 0 && plural(warnings, 'new warning')];
  return counts.filter(Boolean).join(', ') || 'no new problems';
}

function scopeInBrief({ source, globs, areas, also = [] }: Scope): string {
  if (!areas) return source === 'areas' ? "the role's areas" : listSome(globs, 8);
  return `the role's areas: ${areas.join(', ')}${also.length > 0 ? `; and ${listSome(also, 8)}` : ''}`;
}

/** The evidence, as labels and values. */
export function runRows(record: RunRecord, maxChanges = Infinity): [string, string][] {
  const { id, task, title, changes, verification, review, usage, startedAt, endedAt, accepted, worktree } = record;

  const files = straysFirst(changes)
    .slice(0, maxChanges)
    .map((change) => {
      const remarks = remarksOnChange(record, change);
      return `${verbFor(change)} ${oneLine(change.path, 400)}${remarks && ` (${remarks})`}`;
    });
  return rowsOf([
    ['Run', id],
    ['Work', oneLine(`${task ? `${task.id}: ` : ''}${title} (${record.role})`, 300)],
    ['Status', outcomeOfRun(record)],
    ['Plan', planLine(record)],
    [
      'Worktree',
      worktree && `${worktree.name}${worktree.commit ? `, committed as ${worktree.commit.slice(0, 12)}` : ''}`,
    ],
    ['', worktree?.trouble && oneLine(`Its changes were not committed. ${worktree.trouble}`, 1000)],
    ['Accepted', accepted && oneLine(`by ${accepted.by} at ${accepted.at}`)],
    ['Policy', oneLine([record.policy, record.approval?.id, `sandbox ${record.sandbox}`].filter(Boolean).join(', '))],
    ['Scope', record.policy !== 'read-only' && oneLine(scopeInBrief(record.scope), 1000)],
    ['Changes', files.length > 0 ? files : ['none']],
    ['', changes.length > files.length && `and ${plural(changes.length - files.length, 'more file')}`],
    [
      'Game check',
      record.gameCheck
        ? [describeGameCheck(record.gameCheck), ...record.gameCheck.problems.slice(0, maxChanges).map(describeProblem)]
        : [],
    ],
    [
      'Verification',
      verification
        ? oneLine(verification.detail, 1000)
        : record.policy !== 'read-only' && ((record.command ?? record.inherits) ? 'not reached' : 'none is set'),
    ],
    ['', verification?.failures?.slice(0, maxChanges).map(describeFailure) ?? []],
    [
      'Review',
      review
        ? [
            oneLine(`${review.verdict.replace('_', ' ')}: ${review.summary}`, 600),
            ...review.findings.map((each, index) => `${index + 1}. ${describeFinding(each)}`),
          ]
        : [],
    ],
    ['Fix passes', record.fixPasses > 0 && String(record.fixPasses)],
    ['Time', endedAt && duration(Date.parse(endedAt) - Date.parse(startedAt))],
    ['Usage', tokensOf(usage) > 0 && describeUsage(usage)],
    ['Blockers', record.blockers.map(({ message }) => oneLine(message, 2000))],
    ['Next', awaitsUser(record) && oneLine(record.blockers[0]?.nextStep ?? '', 1000)],
  ]);
}
