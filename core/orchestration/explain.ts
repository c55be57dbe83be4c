import { findCycles } from '../cycles';
import type { Verification } from '../schema/tasks';
import { waitingFor } from '../tasks/readiness';
import { listSome, oneLine } from '../text/format';
import { commandText } from '../verification/consent';
import type { OrchestrationPlan } from './plan';
import type { Missing, Step } from './steps';

export const MISSING: Record<Missing, string> = {
  approval: 'an approval',
  confirmation: 'an approval or your word',
  consent: 'consent to its verification command',
};

const NOT_MERGED = 'in a worktree, until you merge it';

/** Gives why a step does not start, where there is more to it than that its turn has not come. */
export function reasonsHeld(
  { tasks, steps, needs }: OrchestrationPlan,
  isDone: (id: string) => boolean,
): (step: Step) => string | undefined {
  const selected = new Map(steps.map((step) => [step.task.id, step]));
  const cycles = findCycles(needs.map((needed) => needed.filter((job) => job >= 0)));
  const closing = new Set(cycles.map(({ node }) => steps[node]));
  function remarkOn(id: string): string | undefined {
    if (selected.has(id)) return isDone(id) ? NOT_MERGED : undefined;
    const { status = 'not on the board' } = tasks.linked({ id }) ?? {};
    if (status === 'ready') return 'not selected';
    return status === 'done' ? NOT_MERGED : status;
  }
  const described = (id: string) => oneLine(id, 40) + (remarkOn(id) ? ` (${remarkOn(id)})` : '');
  return (step) => {
    const { task, hindrance, missing } = step;
    if (hindrance) return hindrance;
    const waiting = waitingFor(tasks, task).filter((id) => !isDone(id) || selected.get(id)?.inWorktree);
    if (waiting.length > 0)
      return `it waits for ${listSome(waiting.map(described), 3)}${closing.has(step) ? ', in a cycle' : ''}`;
    return missing.length > 0 ? `it needs ${missing.map((each) => MISSING[each]).join(', and ')}` : undefined;
  };
}

/** What the user could give so that more of the plan runs. */
export function missingIn({ waves }: OrchestrationPlan): { unapproved: Step[]; commands: Verification[] } {
  const steps: Step[] = [];
  for (const wave of waves) for (const step of wave) if (step.missing.length > 0) steps.push(step);
  const commands = steps.filter(({ missing }) => missing.includes('consent')).flatMap((step) => step.commands ?? []);
  return {
    unapproved: steps.filter(({ missing }) => missing[0] !== 'consent'),
    commands: [...new Map(commands.map((command) => [commandText(command), command])).values()],
  };
}

/** A task and what it may change, for the question whether it may. */
export function describeStep({ task, scope }: Step): string {
  const where = !scope || scope.areas ? `the areas of ${task.role}` : listSome(scope.globs, 4);
  return `${oneLine(`${task.id}: ${task.title}`, 70)} (${oneLine(where, 200)})`;
}

/** A dry run, as data. */
export function explainOrchestration(plan: OrchestrationPlan, mostWaves = Infinity) {
  const { waves, held, maxConcurrency, locksOf } = plan;
  const placed = new Set(held.length > 0 ? waves.flat().map(({ task }) => task.id) : []);
  const reasonFor = held.length > 0 ? reasonsHeld(plan, (id) => placed.has(id)) : undefined;
  const { unapproved, commands } = missingIn(plan);
  return {
    maxConcurrency,
    waves: waves.slice(0, mostWaves).map((wave) =>
      wave.map((step) => {
        const { task, policy, approvalId, inWorktree, missing } = step;
        const { id, title, role } = task;
        return { id, title, role, policy, approvalId, inWorktree, locks: locksOf(step), missing };
      }),
    ),
    held: held.map((step) => ({ id: step.task.id, title: step.task.title, reason: reasonFor?.(step) ?? '' })),
    missingApprovals: unapproved.map(({ task }) => task.id),
    missingConsents: commands.map(commandText),
  };
}
