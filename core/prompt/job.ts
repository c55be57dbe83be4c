import { judgeApprovals, workOf, type Judgement, type Work } from '../approvals/authorise';
import { decideWrite, type WriteDecision } from '../approvals/write-policy';
import type { Catalog } from '../catalog/catalog';
import type { Circumstances } from '../catalog/conditions';
import type { Entry, Role, Workflow } from '../catalog/entries';
import { traitsOf } from '../engines/engine';
import type { Project } from '../project/project';
import { DEFAULT_STATE, type StudioState } from '../project/studio-state';
import type { WorkflowInput } from '../schema/catalog-entries';
import type { Phase, ProjectTrait } from '../schema/vocabulary';
import { scopeOf, type Scope } from '../scope/scope';
import { Query } from '../text/terms';
import { versionNumbers } from '../text/version';
import { screenProblems, type Problems } from './context/problems';
import { resolveInputs, type ResolvedInputs } from './inputs';
import type { PromptRequest } from './request';
import { assertWithinLimit, DEFAULT_BUDGET, PROMPT_LIMIT } from './size';

/** Who does the work that a request names, and what they may do. */
export interface Assignment {
  role: Role;
  workflow?: Workflow;
  phase: Phase;
  state: StudioState;
  decision: WriteDecision;
  work: Work;
  approvals: Judgement;
  scope: Scope;
}

/** A request with everything in it looked up and checked. */
export interface Job extends Assignment {
  request: PromptRequest;
  project?: Project;
  inputs: ResolvedInputs;
  problems: Problems;
  query: Query;
  circumstances: Circumstances;
  budget: number;
}

/** A custom entry that has errors gives them here, before anything is asked or built on it. */
async function usable<T extends Entry>(catalog: Catalog, entry: T): Promise<T> {
  if (entry.origin === 'custom') await catalog.body(entry);
  return entry;
}

export async function assign(
  catalog: Catalog,
  project: Project | undefined,
  request: PromptRequest,
): Promise<Assignment> {
  const workflow = request.kind === 'workflow' ? await usable(catalog, catalog.workflow(request.id)) : undefined;
  const role = await usable(
    catalog,
    catalog.role(workflow ? (request.role ?? workflow.role) : request.id, project?.game?.engine.id),
  );
  for (const id of workflow?.templates ?? []) await usable(catalog, catalog.template(id));
  const phase = request.phase ?? workflow?.phase ?? role.phase;
  const state = project?.state ?? DEFAULT_STATE;
  const frozen = state.status === 'frozen';
  const work = workOf(role, workflow, state, request);
  const approvals = await judgeApprovals(
    phase === 'implement' ? (project?.home ?? project)?.folder : undefined,
    work,
    request,
  );
  const { confirmed, task } = request;
  const decision = decideWrite({ phase, studioMode: state.studioMode, frozen, approved: !!approvals.match, confirmed });
  return {
    role,
    workflow,
    phase,
    state,
    decision,
    work,
    approvals,
    scope: scopeOf(approvals.match, task, role, project?.game, request.alsoEdits),
  };
}

/** A role takes one input, as if it were a workflow. */
export function inputsOf({ workflow, role }: Assignment): WorkflowInput[] {
  return workflow?.inputs ?? [{ name: 'objective', label: `What should the ${role.title} do?`, type: 'text' }];
}

/** Whether a prompt rendered for `before` may still be run as it reads. */
export function sameTerms(before: Assignment, now: Assignment): boolean {
  const terms = ({ decision, scope }: Assignment) =>
    JSON.stringify([decision.policy, decision.mayWiden, decision.writes && scope.globs]);
  return terms(before) === terms(now);
}

function circumstancesOf(
  { role, state, decision }: Assignment,
  project: Project | undefined,
  asked: string,
): Circumstances {
  const game = project?.game;
  const engine = game?.engine.id ?? role.engine;
  const general: Record<ProjectTrait, unknown> = {
    game: game?.path !== undefined,
    // A 3D game may have a 2D minigame, and then the user says so.
    '2d': game?.dimension === '2d' && !/3d\b/i.test(asked),
    '3d': game?.dimension === '3d' && !/2d\b/i.test(asked),
    tests: game?.tests?.inUse,
    git: project?.inGit,
    write: decision.writes,
  };
  return {
    traits: new Set([...traitsOf(general), state.mode, ...(engine ? [engine] : []), ...(game?.traits ?? [])]),
    version: versionNumbers(game?.version),
  };
}

export async function prepareJob(catalog: Catalog, project: Project | undefined, request: PromptRequest): Promise<Job> {
  const typed = [request.objective ?? '', request.task?.description ?? '', ...Object.values(request.inputs ?? {})];
  assertWithinLimit(typed.reduce((sum, text) => sum + text.length, 0));
  const assignment = await assign(catalog, project, request);
  const inputs = await resolveInputs(inputsOf(assignment), request, project?.folder);
  const problems = await screenProblems(project?.folder, request.attachments ?? []);
  // Defaults are left out: they are our words, and would select the same context for everyone.
  const asked = [
    ...inputs.given.values(),
    ...(request.task?.description ? [request.task.description] : []),
    ...problems.taken.map(({ message }) => message),
  ].join('\n');
  return {
    ...assignment,
    request,
    project,
    inputs,
    problems,
    query: new Query(asked),
    circumstances: circumstancesOf(assignment, project, asked),
    budget: Math.min(request.budget ?? DEFAULT_BUDGET, PROMPT_LIMIT),
  };
}
