import vscode = require('vscode');
import { assign, inputsOf, namedInputs, remarksOn, type Project } from '../../core';
import { currentSelections, withoutRepeats, type Attached } from '../attachments';
import { copyToClipboard } from '../clipboard';
import type { Draft, Rendering } from '../draft';
import { notify } from '../messages';
import { askEdits, editsAreTheUsersChoice } from '../questions/ask-edits';
import { askInputs } from '../questions/ask-inputs';
import { pickOfKind, rememberChoice } from '../questions/pick-entry';
import { chooseGame } from '../questions/pick-game';
import type { Studio } from '../studio';
import type { CommandArguments } from './arguments';

type Kind = Draft['kind'];

export function attachedBy({ files }: Studio, args: CommandArguments, project: Project | undefined): Attached[] {
  const toUri = (path: string) =>
    vscode.Uri.file(files.path.resolve(project?.location.root ?? '', path.replaceAll('\\', '/')));
  return [
    ...(args.selection ? currentSelections() : []),
    ...(args.problems ? [{ kind: 'problems' } as const] : []),
    ...(args.files ?? []).map((path) => ({ kind: 'file', uri: toUri(path) }) as const),
  ];
}

/** Asks for whatever `args` leaves open. `undefined` if the user cancels. */
async function compose(
  studio: Studio,
  kind: Kind,
  args: CommandArguments,
  given: Attached[],
): Promise<Rendering | undefined> {
  const pointedAt = given.find((each) => 'uri' in each)?.uri.fsPath;
  const chosen = await chooseGame(studio, args.project, pointedAt);
  if (!chosen) return undefined;
  const project = await studio.open(chosen.location);
  const catalog = await studio.catalog(project?.location.root);
  const attached = withoutRepeats([...given, ...attachedBy(studio, args, project)]);
  const name =
    args.id ?? (await pickOfKind(studio, catalog, kind, `Render ${kind} prompt`, project?.game?.engine.id))?.id;
  if (name === undefined) return undefined;

  const assignment = await assign(catalog, project, { kind, id: name, role: args.role });
  const { id, title } = assignment.workflow ?? assignment.role;
  rememberChoice(studio.context.globalState, kind, id);
  const inputs = inputsOf(assignment);
  const texts = Object.fromEntries(Object.entries(args.inputs ?? {}).map(([key, value]) => [key, String(value)]));
  const values = namedInputs(inputs, { objective: args.objective, inputs: texts });

  const start: Draft = {
    role: args.role,
    kind,
    id,
    ...chosen,
    inputs: values,
    attached,
    confirmed: args.allowEdits,
    alsoEdits: args.alsoEdits,
  };
  let draft = await askInputs({ title, inputs }, start, args.objective !== undefined || args.inputs !== undefined);
  if (draft && draft.confirmed === undefined && (await editsAreTheUsersChoice(catalog, project, draft)))
    draft = await askEdits(title, draft);
  // The game may have changed while a question was open.
  return draft && (draft === start && args.id ? studio.render(draft, project, catalog) : studio.render(draft));
}

/** Resolves to the prompt's text, for whoever calls the command from code. */
export async function renderPromptCommand(
  studio: Studio,
  kind: Kind,
  args: CommandArguments,
  given: Attached[] = [],
): Promise<string | undefined> {
  const rendering = await compose(studio, kind, args, given);
  if (!rendering) return undefined;
  const { prompt } = rendering;
  const { action = 'preview' } = args;
  if (action === 'preview') await studio.previews.show(rendering);
  if (action === 'preview' || action === 'return') return prompt.text;
  if (action === 'track') await studio.board.desk.startTracked(rendering);
  else await (action === 'copy' ? copyToClipboard(prompt) : studio.board.desk.startInteractive(rendering));
  // With no preview, this is the only place to learn what the prompt lacks.
  const remarks = remarksOn(prompt);
  if (remarks.length > 0) notify('info', remarks.join(' '), { 'Show prompt': () => studio.previews.show(rendering) });
  return prompt.text;
}
