import type { Entry, Fragment, Reference, Role, Workflow } from '../catalog/entries';
import { engineLabel } from '../project/game';
import { AGENTS_FILE, PROMPTS_FOLDER, REFERENCES_FOLDER, WORKFLOWS_FOLDER } from '../project/studio-files';
import { intent } from '../prompt/sections/game';
import type { OpenStudio } from '../studio/open-studio';
import { rolesOf } from '../studio/rosters';
import { sha256 } from '../system/hash';
import { oneLine } from '../text/format';
import { rendition, sortedJson, type Rendition } from './markers';
import { agentsPage, LAYOUT, proseFor, referencePage, rolePromptPage, workflowPage, type GameSource } from './pages';

/** A file that a studio should have, or in AGENTS.md a block. */
export interface Surface extends Rendition {
  file: string;
  /** The built-in entry that it shows. */
  entry?: { kind: 'role' | 'workflow'; id: string };
  /** A skill or an agent, in a folder that the user's own share. */
  isExport?: boolean;
}

export const labelOf = {
  role: (id: string) => `surface=role-prompt role=${id}`,
  workflow: (id: string) => `surface=workflow id=${id}`,
  reference: (id: string) => `surface=engine-reference id=${id}`,
};

export function gameSource({ name, game, state }: OpenStudio): GameSource {
  return {
    name: oneLine(name, 80),
    engine: game?.engine.id,
    version: game?.version,
    engineLabel: game && engineLabel(game),
    path: oneLine(game?.path ?? '', 120),
    intent: intent(state).flatMap(({ label, values }) =>
      values.length > 0 ? `${label}: ${oneLine(values.join(', '), 600)}` : [],
    ),
  };
}

// In a page's source, a catalog entry stands as its digest, which covers its fields and its text.
export async function surfacesOf(studio: OpenStudio): Promise<Surface[]> {
  const { catalog, root } = studio;
  const game = gameSource(studio);
  const { engine, version } = game;
  const referencesFolder = await root.spelled(REFERENCES_FOLDER);
  const references = engine ? catalog.builtIn('references', `${engine}/`) : [];
  const pathOf = ({ id }: Entry) => `${referencesFolder}/${id}.md`;
  const prose = proseFor(game);
  const gameDigest = sha256(sortedJson(game));
  const shared = { layout: LAYOUT, engine, version };

  const rulesOf = async (fragment: Fragment) => {
    const body = await catalog.body(fragment);
    const [writing = [], reading = []] = [true, false].map((writes) => prose(body, writes).split(/\n+/));
    return [fragment.id, { writing, reading, digest: fragment.digest }] as const;
  };
  const fragments = new Map(await Promise.all(catalog.builtIn('fragments').map(rulesOf)));

  const rolePrompt = async (role: Role): Promise<Surface> => {
    const { id } = role;
    const own = role.fragments.map((each) => fragments.get(each));
    const gates = catalog.titlesOf('gates', role.gates);
    const paths = references.filter(({ roles }) => roles.includes(id)).map(pathOf);
    const source = {
      layout: LAYOUT,
      role: role.digest,
      fragments: own.map((each) => each?.digest),
      gates,
      references: paths,
      game: gameDigest,
    };
    const craft = await catalog.body(role);
    function render(): string {
      const writes = role.phase === 'implement';
      const rules = [...own.flatMap((each) => each?.[writes ? 'writing' : 'reading'] ?? []), ...gates];
      return rolePromptPage(role, prose(craft, writes), game, rules, paths);
    }
    return {
      file: `${PROMPTS_FOLDER}/${id}.md`,
      entry: { kind: 'role', id },
      ...rendition(labelOf.role(id), source, render),
    };
  };
  const workflowFile = async (workflow: Workflow): Promise<Surface> => {
    const { id } = workflow;
    const owner = catalog.role(workflow.role);
    const source = { ...shared, workflow: workflow.digest, role: owner.digest };
    const method = await catalog.body(workflow);
    const render = () => workflowPage(workflow, prose(method, workflow.phase === 'implement'), owner);
    return {
      file: `${WORKFLOWS_FOLDER}/${id}.md`,
      entry: { kind: 'workflow', id },
      ...rendition(labelOf.workflow(id), source, render),
    };
  };
  const referenceFile = async (reference: Reference): Promise<Surface> => {
    const source = { ...shared, reference: reference.digest };
    const text = await catalog.body(reference);
    const render = () => referencePage(reference, text, prose);
    return { file: pathOf(reference), ...rendition(labelOf.reference(reference.id), source, render) };
  };
  const block = agentsPage(game, engine && `${referencesFolder}/${engine}`);
  const pages = [
    ...rolesOf(studio).map(rolePrompt),
    ...catalog.builtIn('workflows').map(workflowFile),
    ...references.map(referenceFile),
  ];
  return [{ file: AGENTS_FILE, ...rendition('surface=agents', block, () => block) }, ...(await Promise.all(pages))];
}
