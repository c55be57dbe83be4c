import { termsOfTasks, type TaskGrant, type TaskTerms, type Workplace } from '../approvals/grant-tasks';
import type { Role } from '../catalog/entries';
import { effortOf } from '../codex/flags';
import { renderPrompt } from '../prompt/render';
import type { PromptRequest } from '../prompt/request';
import { describeScope } from '../prompt/sections/contract';
import { modelFor, phaseOfTask, promptForTask, wantsReview, type RunOptions } from '../runs/request';
import type { StoredTask } from '../schema/tasks';
import type { Phase, StudioMode } from '../schema/vocabulary';
import type { Scope } from '../scope/scope';
import { linksOf } from '../tasks/task-store';
import { paragraphs } from '../text/markdown';
import { inheritedBy } from '../verification/applies';
import { planWorktree } from '../worktrees/plan';
import { estimateFromRuns, type TokenEstimate } from './estimate';
import { gatesOf, type Gates } from './gates';

// Prompts are much of a size, so these stand for the rest.
const MAX_RENDERED = 20;

export interface PreflightItem {
  /** A task's. One that is yet to be made may get another. */
  id?: string;
  title: string;
  role: string;
  phase: Phase;
  /** Each is absent where Codex's own configuration decides. */
  model?: string;
  effort?: string;
  /** Absent for work that only reads. */
  scope?: Scope & { description: string };
  /** `wanted` is one that confirming grants. */
  approval: 'none' | 'granted' | 'wanted';
  waitsFor: string[];
  /** What confirming would approve besides the title, where an agent has had a hand in it. */
  revised?: string;
}

/** What the user sees before they say yes. Plain data, and so also the JSON form. */
export interface Preflight extends Gates {
  studioMode: StudioMode;
  items: PreflightItem[];
  /** How many approvals confirming grants. */
  approvals: number;
  tokens: TokenEstimate;
  notices: string[];
}

export interface PreflightOptions extends RunOptions, Pick<TaskGrant, 'allowBroad'>, Pick<PromptRequest, 'budget'> {}

interface Piece extends Pick<PreflightItem, 'title' | 'phase' | 'approval'> {
  prompt: PromptRequest;
  role: Role;
  scope?: Scope;
}

function wordsOf({ description = '', acceptanceCriteria = [], files = [] }: StoredTask): string {
  const reads = files.length > 0 && `Reads: ${files.join(', ')}`;
  return paragraphs(description, ...acceptanceCriteria.map((each) => `Done when: ${each}`), reads);
}

/** Throws where no worktree could be made for any task, as outside git. */
async function worktreeNotices({ board, project }: Workplace, pieces: readonly Piece[], { worktree }: RunOptions) {
  const first = worktree && pieces.find(({ scope, prompt }) => scope && !prompt.task?.worktree)?.prompt.task;
  const plan = first && (await planWorktree(board, project, first));
  if (!plan) return [];
  const refusal = plan.troubles.find(({ code }) => code === 'worktree_refused');
  if (refusal) throw refusal;
  return ['Each task that edits gets a worktree. What depends on it waits until you merge it.', ...plan.warnings];
}

function itemOf({ catalog }: Workplace, piece: Piece, options: RunOptions): PreflightItem {
  const { prompt, role, scope, title, phase, approval } = piece;
  return {
    id: prompt.task?.id,
    title,
    role: role.id,
    phase,
    model: modelFor({ ...options, prompt })?.trim() || undefined,
    effort: effortOf(options, role),
    scope: scope && { ...scope, description: describeScope(catalog, { scope }) },
    approval,
    waitsFor: linksOf(prompt.task ?? {}).map(({ taskId }) => taskId),
    revised: approval === 'wanted' && prompt.task?.revision !== undefined ? wordsOf(prompt.task) : undefined,
  };
}

async function promptSizes({ catalog, project }: Workplace, pieces: readonly Piece[], budget?: number) {
  const some = pieces.slice(0, MAX_RENDERED);
  let tokens = 0;
  for (const { prompt } of some)
    tokens += (await renderPrompt(catalog, project, { budget, confirmed: true, ...prompt })).size.tokens;
  return { basis: 'prompt-size', tokens: Math.round((tokens * pieces.length) / (some.length || 1)) } as const;
}

async function preflightOf(place: Workplace, pieces: readonly Piece[], options: PreflightOptions): Promise<Preflight> {
  const { state } = place.project;
  const { studioMode, status } = state;
  const work = pieces.map(({ prompt, role, scope, phase }) => ({
    role,
    writes: scope !== undefined,
    hasCriteria: Boolean(prompt.task?.acceptanceCriteria?.length),
    verified: Boolean(
      prompt.verification ?? (scope && !options.skipVerification && inheritedBy({ phase, state, scope }, prompt)),
    ),
    reviewed: wantsReview({ ...options, prompt }),
  }));
  const past = await estimateFromRuns(
    place.board,
    work.map(({ role, writes }) => ({ role: role.id, writes })),
  );
  const isHeld = status === 'frozen' && work.some(({ writes }) => writes);
  return {
    studioMode,
    items: pieces.map((piece) => itemOf(place, piece, options)),
    approvals: pieces.filter(({ approval }) => approval === 'wanted').length,
    ...gatesOf(place.catalog, studioMode, work, options.fullAccess),
    tokens: past ?? (await promptSizes(place, pieces, options.budget)),
    notices: isHeld
      ? ['The project is frozen, so nothing that edits files will run until it is unfrozen.']
      : await worktreeNotices(place, pieces, options),
  };
}

function approvalOf({ approval, wanted }: TaskTerms): PreflightItem['approval'] {
  if (approval) return 'granted';
  return wanted ? 'wanted' : 'none';
}

/** For tasks on the board, or those of `previewTaskGraph`. Writes nothing, and throws what `approveTasks` would. */
export async function preflightOfTasks(
  place: Workplace,
  tasks: readonly StoredTask[],
  options: PreflightOptions = {},
): Promise<Preflight> {
  const { catalog, project } = place;
  const pieces = (await termsOfTasks(place, tasks, options)).map((terms): Piece => {
    const { task, scope } = terms;
    const role = catalog.role(task.role, project.game?.engine.id);
    return {
      prompt: promptForTask(catalog, task),
      title: task.title,
      role,
      phase: phaseOfTask(catalog, task) ?? role.phase,
      scope,
      approval: approvalOf(terms),
    };
  });
  return preflightOf(place, pieces, options);
}

/** For one run that has no task, such as a conversation or a planning run. */
export async function preflightOfRun(
  place: Workplace,
  prompt: PromptRequest,
  options: PreflightOptions = {},
): Promise<Preflight> {
  const rendered = await renderPrompt(place.catalog, place.project, { budget: options.budget, ...prompt });
  const { role, phase, decision, scope, work, approvals, title, notices } = rendered;
  const piece: Piece = {
    prompt,
    title: work.objective || title,
    role,
    phase,
    scope: decision.writes ? scope : undefined,
    approval: decision.writes && approvals.match ? 'granted' : 'none',
  };
  const facts = await preflightOf(place, [piece], options);
  return { ...facts, notices: [...facts.notices, ...notices] };
}
