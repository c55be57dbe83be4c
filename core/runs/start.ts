import { findGit } from '../board/find-git';
import { Checkpoint } from '../checkpoints/checkpoints';
import { isKept } from '../checkpoints/snapshot';
import { READ_ONLY, type Containment } from '../codex/flags';
import { readStudioState } from '../project/studio-state';
import { RUNS_FOLDER } from '../project/studio-files';
import { assign, sameTerms } from '../prompt/job';
import type { Claim, Mode } from '../schema/claims';
import type { RunRecord } from '../schema/runs';
import { enclosingFolders } from '../scope/confinement';
import { WHOLE_TREE } from '../scope/locks';
import { ignoresCase, matcherOf } from '../scope/matcher';
import { StudioError } from '../studio-error';
import { inside } from '../system/files';
import { remove } from '../system/own-files';
import { TASKS } from '../tasks/task-store';
import { listNames, oneLine, plural } from '../text/format';
import { assertTree } from '../worktrees/records';
import { aheadForTurn, dropClaim, nextTurn, setTurn } from './claims';
import { locksFor, policyObstacles, taskObstacles, writesAtAll, type RunPlan } from './gate';
import { lockRun } from './locks';
import { recordFor } from './new-record';
import { placeholdersIn } from './placeholders';
import { awaitPlace, cancelledEarly, claimScope } from './queue';
import { recoverRuns } from './recover';
import { newRunId, RUN_FILES, RunFolder } from './run-folder';
import { Session, type Host } from './session';
import { beginTurn, endTurn } from './turns';

/** A run that has passed the gate, holds its locks and has its checkpoint. */
export interface Started {
  plan: RunPlan;
  session: Session;
  containment: Containment;
  checkpoint?: Checkpoint;
  release(this: void): Promise<void>;
  /** Leaves the run as if this process had died. */
  abandon(this: void): Promise<void>;
}

const changedMeanwhile = (what: string) =>
  new StudioError('run_refused', `${what} changed after the run was prepared.`, 'Start it again.');

/** Throws unless the studio, as it is on disk now, still allows just what the plan says. */
export async function checkAgain({ board, catalog, project, request, prompt }: RunPlan): Promise<void> {
  const folder = board.folder();
  const now = await assign(
    catalog,
    { ...project, home: { ...project, folder }, state: await readStudioState(folder) },
    request.prompt,
  );
  // Work that was planned as read-only may go on as that.
  const [obstacle] = prompt.decision.writes ? policyObstacles(now) : [];
  if (obstacle) throw obstacle.error;
  if (!sameTerms(prompt, now)) throw changedMeanwhile("The studio's policy");
}

/** Resolves when nobody who asked earlier, and cannot work beside it, is left. */
export async function awaitTurn(session: Session, mode: Mode): Promise<void> {
  const { board, record } = session.run;
  await setTurn(board, record.id, (all) => nextTurn(all, mode));
  await awaitPlace(
    board,
    session.signal,
    (claims) => aheadForTurn(claims, record.id),
    ({ label, turn }) => {
      const text = `Waiting for ${label} to ${turn?.mode === 'verify' ? 'be verified' : 'stop writing'}`;
      session.host.show({ tone: 'quiet', text });
      return session.begin('waiting');
    },
  );
}

/** The user can widen an interactive Codex from inside, and it reports nothing, so one that may be widened takes the whole tree. */
function claimFor(plan: RunPlan, { id, kind, title }: RunRecord): Claim {
  const { writes, mayWiden } = plan.prompt.decision;
  return {
    id,
    label: oneLine(`run ${id} (${title})`, 100),
    worktree: plan.board.worktree?.name,
    locks: kind === 'interactive' && writes && mayWiden ? [WHOLE_TREE] : locksFor(plan),
    turn: kind === 'interactive' && !writes ? { mode: 'watch', ticket: 0 } : undefined,
  };
}

async function takeCheckpoint(
  { prompt }: RunPlan,
  { run, host, signal }: Session,
  checkpoint: Checkpoint,
): Promise<void> {
  host.show({ tone: 'quiet', text: 'Taking a checkpoint' });
  await beginTurn(run, checkpoint, signal);
  const unkept = (checkpoint.pinned?.rows ?? []).filter((row) => !isKept(row)).map(([path]) => path);
  if (unkept.length === 0) return;
  const names = listNames(unkept, 10);
  host.show({
    tone: 'warning',
    text: `${plural(unkept.length, 'file')} could not be restored by undo, being locked or past the limits of 20 MiB each and 1 GiB in all: ${names}`,
  });
  const atRisk = prompt.decision.writes
    ? unkept.filter(matcherOf(prompt.scope, ignoresCase(run.board.machine.platform)))
    : [];
  if (atRisk.length > 0 && (await host.acceptsRisk?.(atRisk)) === false)
    throw new StudioError(
      'run_refused',
      'The run was not started.',
      'Commit those files, or leave them out of the scope.',
    );
}

async function claimTask({ board, request }: RunPlan, { id, task: link }: RunRecord): Promise<void> {
  const { task, followsUp } = request.prompt;
  if (!task || !link) return;
  await board.edit(TASKS, (tasks) => {
    const found = tasks.linked(link);
    const [obstacle] = found ? taskObstacles(tasks, found, followsUp) : [];
    if (obstacle) throw obstacle.error;
    if (!found || JSON.stringify(found) !== JSON.stringify(task)) throw changedMeanwhile(task.id);
    tasks.update(found, {
      status: 'running',
      host: board.machine.host(),
      lastRunId: id,
      worktree: board.worktree?.name,
      updatedAt: new Date().toISOString(),
    });
  });
}

/** Gate, locks, checkpoint. If any of it fails, no trace of the run is left. */
export async function startRun(
  plan: RunPlan,
  host: Host,
  kind: RunRecord['kind'],
  text: string,
  followed?: RunRecord,
): Promise<Started> {
  const { board, prompt } = plan;
  // An interactive Codex that may not edit still starts, read-only. Nothing is verified after one.
  const obstacle = plan.obstacles.find(
    (each) =>
      // Who holds what may have changed since, and is settled below.
      each.kind !== 'busy' &&
      (kind === 'tracked' || each.kind === 'worktree' || (prompt.decision.writes && each.kind !== 'consent')),
  );
  if (obstacle) throw obstacle.error;
  await checkAgain(plan);
  await recoverRuns(board);

  const record = recordFor(plan, newRunId(), kind, followed);
  // A run that only reads may be beside one that writes, whose sandbox stands on its placeholders.
  const mayWrite = writesAtAll(plan) || kind === 'interactive';
  const lock = await lockRun(board, record.id);
  let [session, checkpoint]: [Session?, Checkpoint?] = [];
  async function release(): Promise<void> {
    try {
      await session?.close();
      await checkpoint?.close();
      if (mayWrite) await dropClaim(board, record.id);
    } finally {
      lock.release();
    }
  }
  try {
    if (mayWrite) await claimScope(board, claimFor(plan, record), host);
    await assertTree(board);
    const path = inside(board.files, await board.makeOwnFolder(RUNS_FOLDER), record.id);
    const run = new RunFolder(board, path, { ...record, startedAt: new Date().toISOString() });
    session = new Session(run, host);
    const folders = record.sandbox === 'confined' ? await enclosingFolders(board.treeFolder(), prompt.scope) : ['.'];
    await run.write(RUN_FILES.prompt, text);
    await run.save({
      placeholders: mayWrite ? await placeholdersIn(board, [...new Set(['.', ...folders])]) : undefined,
    });
    host.onUpdate?.(run);
    if (mayWrite) {
      checkpoint = await Checkpoint.open(board, record.id, await findGit(board));
      if (prompt.decision.writes) await awaitTurn(session, 'write');
      await takeCheckpoint(plan, session, checkpoint);
      // A first checkpoint, a wait or a question can take minutes.
      await checkAgain(plan);
    }
    session.signal.throwIfAborted();
    await claimTask(plan, record);
    const { close } = session;
    return {
      plan,
      session,
      checkpoint,
      release,
      abandon: () => close().then(lock.abandon),
      containment: prompt.decision.writes ? { sandbox: record.sandbox, folders } : READ_ONLY,
    };
  } catch (error) {
    try {
      if (session && checkpoint) await endTurn(session.run, checkpoint, { looks: false });
      if (session) await remove(session.run.path);
    } finally {
      await release();
    }
    throw (session ?? host).signal.aborted ? cancelledEarly() : error;
  }
}
