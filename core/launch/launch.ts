import { approveTasks, staffOf, type Workplace } from '../approvals/grant-tasks';
import { kindOf, type Workflow } from '../catalog/entries';
import { planningRequest } from '../plans/planning-request';
import { resolveInputs } from '../prompt/inputs';
import { assign } from '../prompt/job';
import type { PromptRequest } from '../prompt/request';
import { assertWithinLimit } from '../prompt/size';
import { promptForTask } from '../runs/request';
import type { Approval } from '../schema/approvals';
import type { StoredTask } from '../schema/tasks';
import { prepareSprintRun, type SprintRun } from '../sprints/run-sprint';
import { StudioError, wrongUsage } from '../studio-error';
import { createTaskGraph, previewTaskGraph, type GraphItem, type GraphOptions } from '../tasks/graph';
import { oneLine } from '../text/format';
import { assertAttachable } from './attached';
import { unavailable } from './availability';
import { preflightOfRun, preflightOfTasks, type Preflight, type PreflightOptions } from './preflight';
import { singleTask, stepTasks, type Asked } from './workflow-tasks';

export interface LaunchRequest extends Pick<PromptRequest, 'id' | 'role' | 'objective' | 'inputs' | 'attachments'> {
  /** Its steps as tasks, whatever its kind. */
  asSteps?: boolean;
  /** Stored with its tasks, so that each run of them is reviewed. */
  reviewed?: boolean;
}

interface Prepared {
  workflow: Workflow;
  preflight: Preflight;
}

type RunLaunch = Prepared & { kind: 'conversation' | 'goal'; prompt: PromptRequest };
export type TaskLaunch = Prepared & { kind: 'task' | 'pipeline'; items: GraphItem[]; graph: GraphOptions };
type SprintLaunch = Prepared & SprintRun & { kind: 'sprint' };
export type PreparedLaunch = RunLaunch | TaskLaunch | SprintLaunch;

/** What the user attaches may be the design document, whatever its name. */
export async function assertAvailable(place: Workplace, workflow: Workflow, mayHaveDocument = false): Promise<void> {
  const all = (await unavailable(place, [workflow])).get(workflow.id) ?? [];
  const unmet = all.filter(({ need }) => !(mayHaveDocument && need === 'design-document'));
  if (unmet.length === 0) return;
  throw new StudioError(
    'template_unavailable',
    `${oneLine(workflow.id, 100)} cannot be launched here. ${unmet.map(({ reason }) => reason).join(' ')}`,
    unmet.map(({ nextStep }) => nextStep).join(' '),
  );
}

async function askedOf(place: Workplace, request: LaunchRequest): Promise<Asked> {
  const { catalog, project } = place;
  const { id, objective = '', inputs = {}, attachments = [] } = request;
  assertWithinLimit([objective, ...Object.values(inputs)].reduce((sum, text) => sum + text.length, 0));
  // A custom entry that has errors gives them here.
  const { role } = await assign(catalog, project, { kind: 'workflow', id, role: request.role });
  const workflow = catalog.workflow(id);
  await assertAvailable(place, workflow, attachments.length > 0);
  await assertAttachable(project.folder, attachments);
  return {
    workflow,
    role: role.id,
    attachments,
    reviewed: request.reviewed,
    inputs: await resolveInputs(workflow.inputs, request, project.folder),
  };
}

async function prepareTasks(place: Workplace, asked: Asked, kind: TaskLaunch['kind'], options: PreflightOptions) {
  const { board, catalog, project } = place;
  const { workflow } = asked;
  if (kind === 'pipeline' && !workflow.steps)
    throw wrongUsage(`${oneLine(workflow.id, 100)} has no steps.`, 'Launch it instead.');
  if (
    kind === 'pipeline' &&
    asked.role !== workflow.role &&
    !workflow.steps?.some(({ role }) => role === workflow.role)
  )
    throw wrongUsage(
      `No step of ${oneLine(workflow.id, 100)} has its own role, so none would go to ${oneLine(asked.role, 100)}.`,
      "Launch it as it is, and then change a task's role.",
    );
  const chosen = options.model?.trim();
  const items = (kind === 'task' ? [singleTask(asked)] : stepTasks(catalog, asked)).map((item) => ({
    ...item,
    model: chosen || item.model,
    runPolicy: asked.reviewed ? { review: true } : undefined,
  }));
  const graph = kind === 'task' ? {} : { groupPrefix: workflow.id };
  const tasks = (await previewTaskGraph(board, staffOf(place), items, graph)).map(({ task }) => task);
  // Better now than when the steps before it have been paid for.
  for (const task of tasks) await assign(catalog, project, { ...promptForTask(catalog, task), phase: 'plan' });
  return { workflow, kind, items, graph, preflight: await preflightOfTasks(place, tasks, options) };
}

/** All that a launch would do, checked and with no side effect. This is the dry run. */
export async function prepareLaunch(
  place: Workplace,
  request: LaunchRequest,
  options: PreflightOptions = {},
): Promise<PreparedLaunch> {
  const asked = await askedOf(place, request);
  const { workflow, inputs, attachments } = asked;
  const kind = request.asSteps ? 'pipeline' : kindOf(workflow);
  // Nothing runs yet, so no worktree is in question.
  if (kind === 'task' || kind === 'pipeline') return prepareTasks(place, asked, kind, { ...options, worktree: false });
  if (kind === 'sprint') return { workflow, kind, ...(await prepareSprintRun(place, options, 'template_unavailable')) };
  const conversation: PromptRequest = {
    kind: 'workflow',
    id: workflow.id,
    role: asked.role,
    inputs: Object.fromEntries(inputs.given),
    attachments,
    confirmed: false,
    budget: options.budget,
    language: options.language,
  };
  const engine = place.project.game?.engine.id;
  const prompt = kind === 'goal' ? await planningRequest(place.catalog, engine, conversation) : conversation;
  return { workflow, kind, prompt, preflight: await preflightOfRun(place, prompt, options) };
}

/** Makes a launch's tasks, and grants the approvals that its pre-flight showed if `approves`. */
export async function launchTasks(
  place: Workplace,
  launch: TaskLaunch,
  approves: boolean,
): Promise<{ tasks: StoredTask[]; approvals: Approval[] }> {
  const graph = await createTaskGraph(place.board, staffOf(place), launch.items, launch.graph);
  const tasks = graph.map(({ task }) => task);
  try {
    return { tasks, approvals: approves ? await approveTasks(place, tasks) : [] };
  } catch (error) {
    if (!(error instanceof StudioError)) throw error;
    const made = tasks.map(({ id }) => id).join(', ');
    const message = `Created ${made}, but could not approve anything. ${error.message}`;
    throw new StudioError(error.code, message, error.nextStep, error.diagnostics, error.root);
  }
}
