// gate → locks → checkpoint → Codex → diff against scope → game checks → verification → review → done | blocked, with fix passes.
import { modelFlags, sandboxFlags } from '../codex/flags';
import { followUpLead } from '../plans/planning-request';
import { planFlags, takePlan } from '../plans/reply';
import { editsLine } from '../prompt/sections/contract';
import { languageLine } from '../prompt/sections/language';
import { verdictLine } from '../prompt/sections/report';
import { assertWithinLimit } from '../prompt/size';
import type { Blocker, RunRecord } from '../schema/runs';
import { StudioError } from '../studio-error';
import { explained } from '../system-failure';
import { fenced, paragraphs } from '../text/markdown';
import { enterWorktree } from '../worktrees/enter';
import { blockersSection, isFixable } from './blockers-section';
import { checkGame } from './check-game';
import { finish, pruneRuns } from './finish';
import type { RunPlan } from './gate';
import { judgeAnswer, judgeChanges, judgeStrays } from './judge';
import { INTERRUPTED } from './recover';
import { fixPassesFor, wantsReview } from './request';
import { reviewRun } from './review';
import { RUN_FILES, RunFolder } from './run-folder';
import type { Host } from './session';
import { checkAgain, startRun, type Started } from './start';
import { observe, takeTurn, type Verdict } from './step';
import { judgeStepVerdict } from './step-verdict';
import { baselineStep, verificationStep } from './verification-step';

const MAX_SUMMARY = 4000;
const MAX_SHOWN = 50_000;

/** The game's checks run no code of its own, so a change out of scope does not keep them from running. */
async function judgeWork({ plan, session }: Started): Promise<Blocker[]> {
  return [...(await judgeChanges(session.run)), ...(await checkGame(session, plan.catalog))];
}

async function onePass(started: Started, text: string): Promise<Verdict> {
  const { plan, session, containment } = started;
  const { run, signal } = session;
  const { prompt, request } = plan;
  const { task } = request.prompt;
  const { reply: said, failure } = await session.turn(
    [...sandboxFlags(containment), ...modelFlags(request, prompt.role), ...(await planFlags(run, plan))],
    text,
  );
  const proposed = run.record.planning && !failure ? await takePlan(run, plan, said) : undefined;
  if (proposed?.report) session.host.show({ tone: 'message', text: proposed.report.slice(0, MAX_SHOWN) });
  const reply = proposed?.report ?? said;
  if (reply !== undefined) await run.write(RUN_FILES.summary, reply);
  await run.save({
    summary: reply?.slice(0, MAX_SUMMARY) ?? run.record.summary,
    verification: undefined,
    review: undefined,
  });
  await observe(started);
  if (failure) return { blockers: [{ kind: 'codex', ...failure }, ...(await judgeStrays(run))] };
  const blockers = [
    ...(proposed?.blockers ?? []),
    ...(await judgeWork(started)),
    ...judgeAnswer(run, reply),
    ...judgeStepVerdict(task, reply),
  ];
  if (blockers.length > 0 || signal.aborted) return { blockers };

  const verified = await verificationStep(started);
  if (verified.blockers.length > 0 || signal.aborted) return verified;
  return { blockers: wantsReview(request) ? await reviewRun(session, { ...request, ...plan, task }) : [] };
}

function fixPrompt({ catalog, prompt }: RunPlan, record: RunRecord, { evidence }: Verdict): string {
  const { role } = prompt;
  return paragraphs(
    catalog.find('passes', 'fix')?.text,
    blockersSection(record),
    evidence,
    editsLine(catalog, prompt),
    role.origin === 'custom' && `# Role: ${role.title} (${role.id})\n\n${prompt.craft}`,
    languageLine(prompt.language),
  );
}

function followUpPrompt({ catalog, prompt, request }: RunPlan, followed: RunRecord): string {
  const text = paragraphs(
    followUpLead(catalog, followed),
    fenced(request.followUp?.feedback ?? ''),
    followed.status === 'blocked' && blockersSection(followed),
    editsLine(catalog, prompt),
    verdictLine(request.prompt),
    languageLine(prompt.language),
  );
  return `${text}\n`;
}

async function passes(started: Started, first: string): Promise<Blocker[]> {
  const { plan, session } = started;
  const most = plan.prompt.decision.writes ? fixPassesFor(plan.request) : 0;
  await baselineStep(started);
  if (session.signal.aborted) return [];
  await session.begin('working', `Codex, as ${plan.prompt.role.title}`);
  let verdict = await onePass(started, first);
  for (let pass = 1; pass <= most && !session.signal.aborted; pass++) {
    const { blockers } = verdict;
    if (blockers.length === 0 || !blockers.every(isFixable)) break;
    await session.run.save({ blockers });
    await takeTurn(started, 'write');
    await checkAgain(plan);
    const text = fixPrompt(plan, session.run.record, verdict);
    await session.run.write(`fix-${pass}.md`, text);
    await session.run.save({ fixPasses: pass });
    await session.begin('fixing', `Fix pass ${pass} of at most ${most}`);
    // With no thread to go on with, Codex needs the work itself again.
    verdict = await onePass(started, session.run.record.threadId ? text : paragraphs(first, text));
  }
  return verdict.blockers;
}

function endingOf(blockers: Blocker[], { aborted, reason }: AbortSignal): Partial<RunRecord> {
  const strays = blockers.filter(({ kind }) => kind === 'scope');
  if (aborted && reason === 'interrupted') return { status: 'interrupted', blockers: [INTERRUPTED, ...strays] };
  if (aborted) return { status: 'cancelled', blockers: strays };
  if (blockers.length === 0) return { status: 'done', blockers };
  return { status: blockers.some(({ kind }) => kind === 'codex') ? 'failed' : 'blocked', blockers };
}

/** Whatever goes wrong in `work`, the run's changes are accounted for and its locks are freed. */
export async function conclude(started: Started, work: () => Promise<Blocker[]>): Promise<RunFolder> {
  const { run, signal, host } = started.session;
  try {
    const blockers = await work().catch(async (thrown: unknown): Promise<Blocker[]> => {
      const error = explained(thrown);
      if (!(error instanceof StudioError)) throw error;
      const { message, nextStep } = error;
      await observe(started);
      const stopped = { kind: 'stopped', message: `The run could not go on. ${message}`, nextStep } as const;
      return [stopped, ...(await judgeStrays(run)), ...run.record.blockers];
    });
    await started.session.close();
    await finish(run, endingOf(blockers, signal));
  } catch (error) {
    // Its checkpoint stays, for whoever next finds it abandoned.
    await started.abandon();
    throw error;
  }
  await started.release();
  await pruneRuns(run.board);
  host.onUpdate?.(run);
  return run;
}

export async function runTracked(given: RunPlan, host: Host): Promise<RunFolder> {
  const plan = await enterWorktree(given, host);
  const { board, prompt, request } = plan;
  const followed = request.followUp && (await RunFolder.named(board, request.followUp.runId)).record;
  const text = followed ? followUpPrompt(plan, followed) : prompt.text;
  assertWithinLimit(text.length);
  const started = await startRun(plan, host, 'tracked', text, followed);
  return conclude(started, () => passes(started, text));
}

/** For a Codex that the front end starts in a terminal. `talk` resolves when it has exited. */
export async function runInteractive(
  given: RunPlan,
  host: Host,
  talk: (started: Started) => Promise<void>,
): Promise<RunFolder> {
  const plan = await enterWorktree(given, host);
  const started = await startRun(plan, host, 'interactive', plan.prompt.text);
  return conclude(started, async () => {
    await started.session.begin('in a terminal');
    await talk(started);
    await observe(started);
    return judgeWork(started);
  });
}
