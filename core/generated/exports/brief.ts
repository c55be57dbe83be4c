import type { Entry, Role, Workflow } from '../../catalog/entries';
import { offeredTo, readsAs } from '../../prompt/context/audience';
import { ownTemplates } from '../../prompt/context/templates';
import { languageOf } from '../../prompt/sections/language';
import type { OpenStudio } from '../../studio/open-studio';
import { StudioError } from '../../studio-error';
import { oneLine } from '../../text/format';
import { splitSections } from '../../text/markdown';
import { proseFor, type GameSource } from '../pages';
import type { Export } from './places';

/** All that an export's text is made from, with conditions resolved for the game's engine and version. */
export interface Brief {
  game: GameSource;
  role: Role;
  workflow?: Workflow;
  writes: boolean;
  method?: string;
  craft: string;
  rules: string[];
  areas: string[];
  /** The openings that go to this role whatever the objective. */
  notes: string[];
  references: { path: string; title: string }[];
  templates: { title: string; format: string; text: string }[];
  language?: string;
}

type Setting = Pick<OpenStudio, 'catalog' | 'game' | 'state'>;

/** Throws where it is unknown, disabled or another engine's. */
export async function entriesBehind(
  { catalog, game }: Setting,
  { kind, id }: Export,
): Promise<{ role: Role; workflow?: Workflow }> {
  const workflow = kind === 'skills' ? catalog.workflow(id) : undefined;
  const assertEnabled = async (entry: Entry) => {
    const problem = await catalog.problemOf(entry);
    if (problem)
      throw new StudioError('invalid_file', `${oneLine(entry.id, 100)} is disabled: ${problem}`, 'Mend it first.');
  };
  if (workflow) await assertEnabled(workflow);
  const role = catalog.role(workflow?.role ?? id, game?.engine.id);
  await assertEnabled(role);
  return { role, workflow };
}

export async function briefFor(
  studio: Setting,
  wanted: Export,
  game: GameSource,
  referencesFolder: string,
): Promise<Brief> {
  const { catalog, state } = studio;
  const { role, workflow } = await entriesBehind(studio, wanted);
  const { phase } = workflow ?? role;
  const writes = phase === 'implement';
  const prose = proseFor(game);
  const textOf = async (entry: Entry) => prose(await catalog.body(entry), writes);
  const fragments = await Promise.all(role.fragments.flatMap((id) => catalog.find('fragments', id) ?? []).map(textOf));
  const gates = catalog.gatesOf(role, writes);

  const reader = { workflow, role: game.engine ? readsAs(catalog, { role, phase }, game.engine) : role };
  const references = game.engine
    ? catalog.builtIn('references', `${game.engine}/`).filter((each) => offeredTo(reader, each))
    : [];
  const notes = references
    .filter(({ standing, plugin }) => standing && !plugin)
    .map(async (each) => prose(splitSections(await catalog.body(each), 2)[0]?.body ?? '', writes));

  const own = ownTemplates(catalog, { role, workflow });
  const disabled = await catalog.disabled(own);
  // As in a prompt, a broken copy gives way to its original.
  const templates = own
    .flatMap((each) => (disabled.has(each) ? (catalog.find('templates', each.basedOn ?? '') ?? []) : each))
    .map(async (each) => ({ title: each.title, format: each.format ?? 'markdown', text: await catalog.body(each) }));
  return {
    game,
    role,
    workflow,
    writes,
    method: workflow && (await textOf(workflow)),
    craft: await textOf(role),
    rules: [...fragments.flatMap((each) => each.split(/\n+/)), ...gates.map(({ title }) => title)],
    areas: catalog.titlesOf('areas', role.areas),
    notes: await Promise.all(notes),
    references: references.map(({ id, title }) => ({ path: `${referencesFolder}/${id}.md`, title })),
    templates: await Promise.all(templates),
    language: languageOf(state.language),
  };
}
