import {
  explainPlan,
  planRows,
  planRun,
  type Board,
  type Catalog,
  type Ledger,
  type RunPlan,
  type RunRequest,
  type StoredTask,
} from '../core';
import type { Invocation, Report } from './command';
import { budgetOf } from './flag-values';
import { accessNotes, nextStepOf } from './lacking';
import { assertAttached, promptJson, promptReport } from './prompt';
import { runOptionsOf } from './run-flags';
import { table } from './table';
import { workplaceOf } from './workplace';

/** The small bundle that serves dry runs has none. */
export type Launcher = (invocation: Invocation, plan: RunPlan) => Promise<Report>;

export type Ask = (catalog: Catalog, board: Board) => Promise<RunRequest & { tasks?: Ledger<StoredTask> }>;

export const startsNothing = ({ flags }: Invocation): boolean =>
  flags['dry-run'] === true || flags['print-prompt'] === true;

/** Prepares a run with the flags that all runs share, and then prints it, explains it or launches it. */
export async function prepare(invocation: Invocation, ask: Ask, launch: Launcher): Promise<Report> {
  const { flags } = invocation;
  const [options, budget] = [runOptionsOf(flags), budgetOf(flags)];
  const { board, catalog, project } = await workplaceOf(invocation);
  const { tasks, ...asked } = await ask(catalog, board);
  const confirmed = asked.prompt.confirmed ?? flags['approved-by-user'];
  const request = {
    ...asked,
    ...options,
    prompt: { ...asked.prompt, confirmed, budget, approvalScope: flags['approval-scope'] },
  };
  const plan = await planRun(board, catalog, project, request, tasks);
  if (flags['include-artifact']) assertAttached(plan.prompt);
  if (flags['print-prompt']) return promptReport(plan.prompt);
  if (!flags['dry-run']) return launch(invocation, plan);
  const facts = explainPlan(plan, nextStepOf);
  return {
    text: table(planRows(plan, facts)),
    json: { ...promptJson(plan.prompt), ...facts },
    notes: [...plan.prompt.notices, ...accessNotes(plan.prompt)],
  };
}
