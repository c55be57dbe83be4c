import {
  catalogOf,
  describeItem,
  describeSize,
  locateProject,
  openProject,
  remarksOn,
  renderPrompt,
  StudioError,
  type Catalog,
  type Project,
  type PromptRequest,
  type RenderedPrompt,
} from '../core';
import type { Invocation, Report } from './command';
import { artifactsOf, budgetOf, languageFlag } from './flag-values';
import { accessNotes } from './lacking';
import type { Place } from './project';

export async function openPlace({ catalog, files, folder }: Place): Promise<{ project: Project; catalog: Catalog }> {
  const project = await openProject(files, await locateProject(files, folder));
  return { project, catalog: await catalogOf(catalog, project.folder) };
}

/** A script would not notice a note, and would go on with a prompt that lacks what it asked for. */
export function assertAttached({ omitted }: RenderedPrompt): void {
  const refused = omitted.filter(({ kind, status }) => kind === 'attachment' && status !== 'omitted');
  if (refused.length === 0) return;
  const message = refused.map((item) => `Cannot attach ${describeItem(item)}.`).join('\n');
  throw new StudioError('attachment_refused', message, 'Give an ordinary file, by its path from the project root.');
}

export async function render(invocation: Invocation, request: PromptRequest): Promise<RenderedPrompt> {
  const { flags } = invocation;
  const asked = {
    ...request,
    attachments: artifactsOf(flags),
    confirmed: flags['approved-by-user'],
    budget: budgetOf(flags),
    language: languageFlag(flags),
  };
  const { project, catalog } = await openPlace(invocation);
  const prompt = await renderPrompt(catalog, project, asked);
  assertAttached(prompt);
  return prompt;
}

export function promptJson(prompt: RenderedPrompt): object {
  const { workflow, role, phase, state, decision, size, selected, omitted, notices, deliverablePath, text } = prompt;
  return {
    id: (workflow ?? role).id,
    role: role.id,
    phase,
    projectStage: state.mode,
    studioMode: state.studioMode,
    language: prompt.language,
    writePolicy: decision.policy,
    sandbox: decision.sandbox,
    refusal: decision.refusal,
    ...size,
    selected,
    omitted,
    notices,
    deliverablePath,
    prompt: text,
  };
}

export function promptReport(prompt: RenderedPrompt): Report {
  return {
    text: prompt.text,
    json: promptJson(prompt),
    notes: [describeSize(prompt.size), ...remarksOn(prompt), ...accessNotes(prompt)],
  };
}
