// Going on from a run that has ended: asking it again, following it up, or reviewing it.

import type { Catalog } from '../catalog/catalog';
import { planningRequest } from '../plans/planning-request';
import type { PromptRequest } from '../prompt/request';
import type { Blocker, RunRecord } from '../schema/runs';
import type { StoredTask } from '../schema/tasks';
import { wrongState, wrongUsage } from '../studio-error';
import { oneLine } from '../text/format';
import { assertTree } from '../worktrees/records';
import { isUndone } from './describe';
import { finish } from './finish';
import { withRun } from './locks';
import { promptForTask, type RunRequest } from './request';
import { reviewRun, type Reviewer } from './review';
import { RunFolder, runIds } from './run-folder';
import { Session, type Host } from './session';

async function taskOf({ board, record }: RunFolder): Promise<StoredTask | undefined> {
  return record.task && (await board.tasks()).linked(record.task);
}

/** What a run was asked, for asking it again. A task is taken as it is now. */
export async function requestBehind(catalog: Catalog, run: RunFolder): Promise<PromptRequest> {
  const { workflow, role, inputs, files, command, policy, planning, language, scope, task: link } = run.record;
  const task = await taskOf(run);
  if (task) return { ...promptForTask(catalog, task), language };
  if (link) throw wrongState(`${oneLine(link.id)} is no longer on the board.`, 'Switch to the branch that has it.');
  const attachments = files.map((path) => ({ kind: 'file', path }) as const);
  // Only a refusal of edits carries over. Leave to edit is asked for anew.
  const request: PromptRequest = {
    kind: workflow ? 'workflow' : 'role',
    id: workflow ?? role,
    role,
    inputs,
    attachments,
    alsoEdits: scope.also,
    verification: command,
    language,
    confirmed: policy === 'read-only' ? false : undefined,
  };
  return planning ? planningRequest(catalog, planning.engine, request) : request;
}

/** The last run that went on in this one's thread. */
async function followUpOf({ board, record }: RunFolder): Promise<string | undefined> {
  for (const id of (await runIds(board)).filter((each) => each > record.id))
    if ((await RunFolder.find(board, id))?.record.threadId === record.threadId) return id;
  return undefined;
}

export async function followUpRequest(catalog: Catalog, run: RunFolder, feedback: string): Promise<RunRequest> {
  const { id, threadId, activity, model, effort } = run.record;
  if (!feedback.trim()) throw wrongUsage('A follow-up needs some text.', 'Say what Codex should do next.');
  if (activity) throw wrongState(`Run ${id} is still going.`, 'Wait for it to end, or cancel it.');
  if (!threadId) throw wrongState(`Run ${id} has no Codex thread to go on with.`, 'Run it again instead.');
  const prompt = await requestBehind(catalog, run);
  if (prompt.task && prompt.task.lastRunId !== id)
    throw wrongState(`${prompt.task.id} has a later run.`, 'Follow up that one.');
  const later = await followUpOf(run);
  if (later) throw wrongState(`Run ${later} has gone on with this thread.`, 'Follow up that one.');
  // A thread that is resumed forgets both.
  return {
    prompt: { ...prompt, followsUp: true },
    followUp: { runId: id, feedback },
    // After a merge too, which gives it a new one.
    worktree: run.record.worktree !== undefined,
    model,
    effort: effort ?? 'codex',
  };
}

/** Reviews a run that has ended. The verdict replaces an earlier one, and leaves its other blockers. */
export function reviewAgain(
  given: RunFolder,
  host: Host,
  reviewer: Omit<Reviewer, 'task'>,
): Promise<{ run: RunFolder; blockers: Blocker[] }> {
  return withRun(given, async (run) => {
    const { id, status, pruned, blockers: earlier } = run.record;
    if (pruned || isUndone(run.record))
      throw wrongState(
        `The changes of run ${id} are ${pruned ? 'no longer kept' : 'undone'}.`,
        'There is nothing to review.',
      );
    await assertTree(run.board);
    const session = new Session(run, host);
    let [blockers, ending]: [Blocker[], Partial<RunRecord>] = [[], {}];
    try {
      blockers = await reviewRun(session, { ...reviewer, task: await taskOf(run) });
      // A review that gave no verdict changes none.
      if (
        !blockers.some(({ kind }) => kind === 'bad-review') &&
        (status === 'blocked' || (status === 'done' && blockers.length > 0))
      ) {
        const all = [
          ...(status === 'done' ? [] : earlier.filter(({ kind }) => kind !== 'review' && kind !== 'bad-review')),
          ...blockers,
        ];
        ending = { status: all.length > 0 ? 'blocked' : 'done', blockers: all, accepted: undefined };
      }
    } finally {
      await session.close();
      await finish(run, ending);
      host.onUpdate?.(run);
    }
    return { run, blockers };
  });
}
