import type { Catalog } from '../catalog/catalog';
import type { Workflow } from '../catalog/entries';
import type { ModelChoice } from '../codex/flags';
import { inputProblem } from '../prompt/inputs';
import type { PromptRequest } from '../prompt/request';
import type { StoredTask } from '../schema/tasks';
import type { Phase } from '../schema/vocabulary';
import { followsMethod, methodOf } from '../tasks/task-store';
import type { ConsentOptions } from '../verification/consent';

export const DEFAULT_FIX_PASSES = 2;
export const MAX_FIX_PASSES = 10;

export interface RunOptions extends ModelChoice, ConsentOptions {
  /** The user's setting, which a task's own model overrides. `model` is chosen for this run, and overrides both. */
  usualModel?: string;
  /** The user's choice now, which overrides the prompt's: that of the run that it follows. */
  language?: string;
  review?: boolean;
  fix?: boolean;
  maxFixPasses?: number;
  fullAccess?: boolean;
  /** Give the task a branch and a worktree. One that has them keeps them, whatever this says. */
  worktree?: boolean;
  /** Go without the project's verification. A task's own command still runs. */
  skipVerification?: boolean;
  timeoutSeconds?: number;
  /** The user's setting, which a verification's own limit overrides. */
  usualTimeoutSeconds?: number;
}

export interface RunRequest extends RunOptions {
  prompt: PromptRequest;
  /** The run whose thread this goes on with, and what the user says to it. */
  followUp?: { runId: string; feedback: string };
}

/** Those that the workflow still takes, since it may have been edited after the task was made. */
function inputsOfTask({ inputs }: Workflow, task: StoredTask): Record<string, string> | undefined {
  if (!task.inputs) return undefined;
  const given = new Map(Object.entries(task.inputs));
  const taken = inputs
    .slice(1)
    .filter((input) => given.has(input.name) && !inputProblem(input, given.get(input.name) ?? ''));
  return Object.fromEntries(taken.map(({ name }) => [name, given.get(name) ?? '']));
}

/** A task is done by its workflow's method where it follows that, and has all that the workflow needs. */
export function promptForTask(catalog: Catalog, task: StoredTask): PromptRequest {
  const name = methodOf(task);
  const workflow = name ? catalog.findWorkflow(name) : undefined;
  const isOwn = workflow !== undefined && followsMethod(task, workflow);
  const inputs = workflow && inputsOfTask(workflow, task);
  const fits =
    isOwn &&
    workflow.inputs[0]?.type === 'text' &&
    workflow.inputs
      .slice(1)
      .every((input) => (inputs && Object.hasOwn(inputs, input.name)) || !inputProblem(input, ''));
  // One that was launched with no objective is named after its workflow, whose default then applies.
  const isUnnamed = fits && task.title === workflow.title && workflow.inputs[0]?.default !== undefined;
  // An approval binds only the title, so nothing that has left it may be used.
  const subject = task.step?.subject;
  const objective = fits && subject && task.title.includes(subject) ? subject : task.title;
  return {
    kind: fits ? 'workflow' : 'role',
    id: fits ? workflow.id : task.role,
    role: task.role,
    objective: isUnnamed ? undefined : objective,
    inputs: fits ? inputs : undefined,
    phase: task.phase ?? (isOwn ? workflow.phase : undefined),
    task,
    attachments: task.files?.map((path) => ({ kind: 'file', path })),
    verification: task.verification,
  };
}

export function phaseOfTask(catalog: Catalog, task: StoredTask): Phase | undefined {
  return promptForTask(catalog, task).phase ?? catalog.find('roles', task.role)?.phase;
}

export const ownLanguage = ({ language, prompt }: RunRequest): string | undefined =>
  language?.trim() || prompt.language;

export const modelFor = ({ model, usualModel, prompt }: RunRequest): string | undefined =>
  model ?? prompt.task?.model ?? usualModel;

export function fixPassesFor({ fix, maxFixPasses, prompt }: RunRequest): number {
  const stated = maxFixPasses ?? (fix === false ? 0 : prompt.task?.runPolicy?.maxFixPasses);
  return Math.min(fix && maxFixPasses === undefined ? stated || DEFAULT_FIX_PASSES : (stated ?? 0), MAX_FIX_PASSES);
}

export const wantsReview = ({ review, prompt }: RunRequest): boolean =>
  review ?? prompt.task?.runPolicy?.review ?? false;
