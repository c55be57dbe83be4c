import { EMPTY_APPROVALS } from '../approvals/approval-store';
import type { Catalog } from '../catalog/catalog';
import { targetOf } from '../changes/apply';
import { asPlanned } from '../changes/as-planned';
import { asJsonFile, changesOf, combined, type Plan } from '../changes/plan';
import { EMPTY_CONFIG } from '../custom/config-format';
import { setFields } from '../diagnostics/json-edits';
import { planGenerate } from '../generated/generate';
import type { Folder } from '../project/folder';
import { engineLabel } from '../project/game';
import { usualPlaces } from '../project/studio-game';
import {
  APPROVALS_FILE,
  CONFIG_FILE,
  MANIFEST_FILE,
  SIDECAR_FILE,
  STUDIO_FILE,
  TASKS_FILE,
} from '../project/studio-files';
import { EMPTY_TASKS } from '../tasks/task-store';
import { oneLine } from '../text/format';
import { joinPath } from '../text/paths';
import { decideState, type SetUpAnswers } from './answers';
import { openStudio, type OpenStudio } from './open-studio';
import { expectedRosters } from './rosters';
import { starterDocuments, starterText } from './starters';

export interface SetUpPlan extends Plan {
  /** The studio as it will be. */
  studio: OpenStudio;
  /** There is a `studio.json` already, which answers cannot change. */
  wasSetUp: boolean;
  /** The engine's own project is among the changes. */
  scaffolds: boolean;
  headline: string;
  /** What else the user should know, as sentences. */
  remarks: string[];
}

/** The files that are not there yet. Where something else is in the way of one, it is left out and named. */
async function whereAbsent(root: Folder, files: Record<string, string>): Promise<Omit<Plan, 'folder'>> {
  const plan: Omit<Plan, 'folder'> = { changes: [], leftAlone: [] };
  for (const [file, after] of Object.entries(files)) {
    if ((await root.check(file)).status !== 'missing') continue;
    const target = await root.target(file);
    if (target.status === 'safe') plan.changes.push({ file, after });
    else plan.leftAlone.push({ file, state: 'unreadable', reason: target.reason });
  }
  return plan;
}

async function scaffold(
  { root, file }: OpenStudio,
  { engine, state }: ReturnType<typeof decideState>,
): Promise<Omit<Plan, 'folder'>> {
  // A studio from elsewhere may have a folder that is waiting for the game.
  const usual = await Promise.all((file.exists ? usualPlaces(state).slice(0, 1) : []).map((path) => root.check(path)));
  const folder = usual.find((each) => each.status === 'safe')?.path ?? '';
  const files = engine.scaffold({ name: oneLine(state.name), version: state.engineVersion || engine.defaultVersion });
  return whereAbsent(
    root,
    Object.fromEntries(Object.entries(files).map(([path, text]) => [joinPath(folder, path), text])),
  );
}

/** Adopts the game in `root`, or starts one. It only adds what is absent and generates, so it can be repeated from wherever it stopped. */
export async function planSetUp(builtIn: Catalog, root: Folder, answers: SetUpAnswers): Promise<SetUpPlan> {
  const before = await openStudio(builtIn, root);
  before.file.assertUsable(root);
  const { engine, state } = decideState(before, answers);
  const scaffolds = before.game?.path === undefined;
  const game = scaffolds ? await scaffold(before, { engine, state }) : undefined;
  await targetOf(root, STUDIO_FILE);
  // studio.json goes first: it tells a repeated run what this one had decided.
  const first = [
    ...(before.file.exists
      ? changesOf(setFields(before.file, [], state))
      : [
          {
            file: STUDIO_FILE,
            after: asJsonFile({ ...state, ...expectedRosters({ catalog: builtIn, game: { engine }, state }) }),
          },
        ]),
    ...(game?.changes ?? []),
  ];

  const planned = await asPlanned(root, first);
  const studio = await openStudio(builtIn, planned);
  const documents = await starterDocuments(studio);
  const starters = documents
    .filter(({ found }) => !found)
    .map(async ({ starter, path }) => [path, await starterText(studio, starter)]);
  const second = await whereAbsent(planned, {
    [CONFIG_FILE]: asJsonFile(EMPTY_CONFIG),
    [APPROVALS_FILE]: asJsonFile(EMPTY_APPROVALS),
    [TASKS_FILE]: asJsonFile(EMPTY_TASKS),
    ...Object.fromEntries(await Promise.all(starters)),
  });
  const generated = await planGenerate(
    { ...studio, root: await asPlanned(planned, second.changes) },
    { keepFreshManifest: true },
  );
  // A manifest that needs a backup may be someone else's file, and the two go together.
  const isTaken = generated.changes.some(({ backUp }) => backUp);
  const held = generated.changes.filter(({ file }) => isTaken && (file === MANIFEST_FILE || file === SIDECAR_FILE));
  const reason = 'the manifest may have been edited; refreshing the context replaces it, with a backup';
  return {
    folder: root,
    changes: combined(
      first,
      second.changes,
      generated.changes.filter((change) => !held.includes(change)),
    ),
    leftAlone: [
      ...(game?.leftAlone ?? []),
      ...second.leftAlone,
      ...generated.leftAlone,
      ...held.map(({ file }) => ({ file, state: 'unreadable', reason })),
    ],
    studio,
    wasSetUp: before.file.exists,
    scaffolds,
    headline: `${oneLine(state.name)}: ${scaffolds ? 'a new' : 'an existing'} ${studio.game ? engineLabel(studio.game) : engine.title} game in ${root.realRoot}`,
    remarks: [
      ...documents.flatMap(({ starter, found, path }) =>
        found && found !== path ? `${oneLine(found)} is used as the ${starter.title}.` : [],
      ),
      ...documents.flatMap(({ unreadable, path }) =>
        unreadable ? `Prompts cannot read ${oneLine(unreadable)}: paste its text into ${path}.` : [],
      ),
      ...(studio.game?.notices ?? []),
    ],
  };
}
