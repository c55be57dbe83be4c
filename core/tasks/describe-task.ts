import type { Ledger } from '../board/ledger';
import { cloudRows, followsCloud, standingInCloud } from '../cloud/delegated';
import type { StoredTask } from '../schema/tasks';
import { listSome, oneLine } from '../text/format';
import { rowsOf } from '../text/rows';
import { commandText } from '../verification/consent';
import { awaitsMerge, waitingFor } from './readiness';
import { dependencyIds } from './task-store';

/** Its status, with what qualifies it. */
export function standingOfTask(tasks: Ledger<StoredTask>, task: StoredTask): string {
  const { status, result, host } = task;
  if (task.cloud && followsCloud(task))
    return `${status === 'running' ? 'in Codex Cloud' : status}, ${standingInCloud(task.cloud)}`;
  if (status === 'running') return host ? `running on ${oneLine(host, 60)}` : status;
  const waiting = status === 'ready' ? waitingFor(tasks, task) : [];
  if (waiting.length > 0) return `waits for ${oneLine(listSome(waiting, 3))}`;
  if (awaitsMerge(task)) return 'done, awaits merge';
  if (status !== 'done' || !result) return status;
  if (result.acceptedBy) return 'done, accepted';
  return result.verification !== 'passed' && result.changedFiles?.length ? 'done, unverified' : status;
}

/** As labels and values. */
export function taskRows(tasks: Ledger<StoredTask>, task: StoredTask): [string, string][] {
  const { result, verification, runPolicy, merged } = task;
  return rowsOf(
    [
      ['Status', standingOfTask(tasks, task)],
      ['Role', task.role],
      ['Phase', task.phase],
      [
        'Workflow',
        task.workflowId && task.step && task.step.id !== task.workflowId
          ? `${task.workflowId}, step ${task.step.id}`
          : task.workflowId,
      ],
      ['Inputs', Object.entries(task.inputs ?? {}).map(([name, value]) => `${name}: ${value}`)],
      ['Model', task.model],
      ['Group', task.groupId],
      ['Priority', Boolean(task.priority) && String(task.priority)],
      ['Description', task.description?.split('\n')],
      ['Done when', task.acceptanceCriteria],
      ['Reads', task.files],
      ['May write', task.writeFiles],
      ['Depends on', dependencyIds(tasks, task).join(', ')],
      ['Verification', verification && commandText(verification)],
      ['Review', runPolicy?.review && 'after each run'],
      ['Fix passes', Boolean(runPolicy?.maxFixPasses) && `at most ${runPolicy?.maxFixPasses}`],
      ['Notes', task.notes],
      [
        'Comments',
        task.comments?.map(({ at, via, text }) => `${at.slice(0, 10)}, through ${via.toUpperCase()}: ${text}`),
      ],
      ['Last run', result?.runId ? `${result.runId} (${result.undone ? 'undone' : result.status})` : task.lastRunId],
      ['Report', result?.summary],
      ['Changed', result?.changedFiles?.join(', ')],
      ['Blockers', result?.blockers],
      ['Accepted by', result?.acceptedBy],
      ...cloudRows(task.cloud),
      ['Worktree', task.worktree],
      [
        'Merged',
        merged && `${merged.commit.slice(0, 12)} into ${merged.into}, approved by ${merged.by} at ${merged.at}`,
      ],
    ],
    4000,
  );
}
