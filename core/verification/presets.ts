// A bundle of its own, which `Catalog.presets` loads: the engines' recipes, and the readers of their reports.
import { verificationById } from '../engines/verifications';
import type { Game } from '../project/game';
import type { Project } from '../project/project';
import type { PresetId } from '../schema/vocabulary';
import type { Machine } from '../system/machine';
import { fenced, paragraphs } from '../text/markdown';
import { joinPath } from '../text/paths';
import { findEditor, findTool, type Found } from './find-editor';
import { PROJECT, type EngineVerification, type Preset, type Recipe, type Subject } from './preset';
import type { Verifier } from './verifier';

export interface Offer extends Verifier {
  preset: NonNullable<Verifier['preset']>;
  /** The game has what it needs, whether or not this machine does. */
  suits: boolean;
  /** The most telling one that suits it. */
  isSuggested?: boolean;
}

const of = (game: Game) => verificationById[game.engine.id];

export const errorsOf = (game: Game): EngineVerification['errors'] => of(game).errors;

export const editorFor = ({ folder, home }: Project, machine: Machine, game: Game): Promise<Found> =>
  findEditor(of(game).editors, { files: folder.files, machine, game }, (home?.folder ?? folder).realRoot);

async function recipeFor(
  { folder }: Project,
  game: Game,
  preset: Preset,
  host: Pick<Subject, 'platform' | 'editor'>,
): Promise<Recipe> {
  const { path = '' } = game;
  return preset.recipe({ game, folder: folder.within(path), path: joinPath(PROJECT, path), ...host });
}

async function offerOf(project: Project, machine: Machine, game: Game, preset: Preset, found: Found): Promise<Offer> {
  const { id, title } = preset;
  const objection = preset.objection?.(game);
  const refused = (trouble: string) => ({ preset: { id, title }, commands: [], trouble, suits: !objection });
  if (objection) return refused(objection);
  const recipe = await recipeFor(project, game, preset, { platform: machine.platform, editor: found.install?.path });
  const { files, realRoot } = (project.home ?? project).folder;
  const commands = [];
  for (const { program, args } of recipe.steps) {
    if (program === 'dotnet') {
      const command = await findTool({ files, machine, game }, program, realRoot);
      if (!command) return refused('dotnet was not found. Install the .NET SDK, and put it on PATH');
      commands.push({ command, args });
    } else if (!found.install) return refused(found.trouble);
    else commands.push({ command: program === 'editor' ? found.install.path : program(found.install.path), args });
  }
  return { preset: { id, title, recipe }, commands, suits: true };
}

/** The engine's presets, those that suit the game first. */
export async function offersFor(project: Project, machine: Machine): Promise<Offer[]> {
  const { game } = project;
  if (game?.path === undefined) return [];
  const editor = await editorFor(project, machine, game);
  const offers = await Promise.all(of(game).presets.map((preset) => offerOf(project, machine, game, preset, editor)));
  const best = offers.find(({ suits }, index) => suits && of(game).presets[index]?.isLikely?.(game) !== false);
  const rank = (offer: Offer) => Number(offer.suits) + Number(offer === best);
  return offers.toSorted((a, b) => rank(b) - rank(a)).map((offer) => ({ ...offer, isSuggested: offer === best }));
}

function presetFor({ game }: Project, id: PresetId): Preset | undefined {
  return game?.path === undefined ? undefined : of(game).presets.find((preset) => preset.id === id);
}

/** Why a preset is not for this game, on any machine. */
export function objectionTo(project: Project, id: PresetId): string | undefined {
  const { game } = project;
  if (game?.path === undefined) return 'no game was found';
  const preset = presetFor(project, id);
  return preset ? preset.objection?.(game) || undefined : `it is not a preset for ${game.engine.title}`;
}

export async function resolvePreset(project: Project, machine: Machine, id: PresetId): Promise<Verifier> {
  const [{ game }, preset] = [project, presetFor(project, id)];
  if (game && preset) return offerOf(project, machine, game, preset, await editorFor(project, machine, game));
  return { preset: { id, title: id }, commands: [], trouble: objectionTo(project, id) };
}

const LEGEND = `${PROJECT} is the project root, and %REPORTS…% a temporary folder:`;

/** From the project's files alone. It has no `commands` where only we can run it. */
async function outlineOf(project: Project, id: PresetId): Promise<{ title: string; commands?: string } | undefined> {
  const [{ game }, preset] = [project, presetFor(project, id)];
  if (!game || !preset || preset.objection?.(game)) return undefined;
  const { title } = preset;
  const { steps, scripts } = await recipeFor(project, game, preset, { platform: '' });
  const judged = steps.filter(({ reader }) => reader);
  if (scripts || judged.some(({ program }) => typeof program === 'function')) return { title };
  const [editor] = of(game).editors.names;
  const lines = judged.map(({ program, args }) => JSON.stringify([program === 'editor' ? editor : program, ...args]));
  return { title, commands: lines.join('\n') };
}

/** For a prompt. */
export async function describePreset(project: Project, id: PresetId): Promise<string> {
  const { title, commands } = (await outlineOf(project, id)) ?? {};
  const lead = title && `This project is verified with: ${title}. A tracked run does that after you report.`;
  if (!commands) return lead ?? '';
  return paragraphs(
    `${lead} You may try it first; if the engine does not start for you, say so and go on. ${LEGEND}`,
    fenced(commands, 'json'),
  );
}

/** For work that is done elsewhere, where nothing of ours runs it. */
export async function presetInBrief(project: Project, id: PresetId): Promise<string> {
  const { title, commands } = (await outlineOf(project, id)) ?? {};
  return paragraphs(title, commands && `${LEGEND}\n${commands}`);
}
