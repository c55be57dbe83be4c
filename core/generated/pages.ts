import { conditionsFor, TRAITS } from '../catalog/conditions';
import type { Reference, Role, Workflow } from '../catalog/entries';
import { roleContract } from '../catalog/role-page';
import { CONFIG_FILE, STUDIO_FILE, TASKS_FILE } from '../project/studio-files';
import { ENGINE_IDS, type EngineId } from '../schema/vocabulary';
import { bullets, paragraphs } from '../text/markdown';
import { versionNumbers } from '../text/version';

/** What pages say of the game. Little else, or they would go stale with every change to it. */
export interface GameSource {
  name: string;
  engine?: EngineId;
  version?: string;
  /** Such as `Godot 4.6`. */
  engineLabel?: string;
  path?: string;
  intent: string[];
}

type EngineOf = Pick<GameSource, 'engine' | 'version'>;

/** Part of each page's source hash. Raise it when the same entries give other pages, so that stored ones go stale. */
export const LAYOUT = 1;

/** The heading under which a page has its entry's own text. */
export const OWN_SECTION = { role: 'Role Instructions', workflow: 'Method' };

const UNDECIDED = new Set(TRAITS.filter((trait) => !['game', 'write', ...ENGINE_IDS].includes(trait)));

/** An entry's text as it holds for one game, in work that writes or only reads. */
export type Prose = (text: string, writes?: boolean) => string;

export function proseFor({ engine, version }: EngineOf): Prose {
  const shared = { undecided: UNDECIDED, version: versionNumbers(version) };
  const reading = conditionsFor({ ...shared, traits: new Set(['game', engine ?? '']) });
  const writing = conditionsFor({ ...shared, traits: new Set(['game', engine ?? '', 'write']) });
  return (text, writes) => (writes ? writing : reading)(text);
}

const section = (heading: string, body: string) => body && `## ${heading}\n\n${body}`;
export const gameLine = ({ name, engineLabel, path }: GameSource) =>
  `${name}${engineLabel ? `, made with ${engineLabel}` : ''}.${path ? ` Its project folder is ${path}/.` : ''}`;

/** Whether a line of a page's Project section is ours, from whenever it was generated. */
export const isFactOfGame = (line: string): boolean =>
  /, made with |^- (Concept|Genre|Platform|Audience|Competitors|Monetisation|Timeline): /.test(line);

export function rolePromptPage(
  role: Role,
  craft: string,
  game: GameSource,
  rules: string[],
  references: string[],
): string {
  return paragraphs(
    `# ${role.title} (${role.id})`,
    `${role.description} Phase: ${role.phase}. Context strategy: ${role.contextStrategy}.`,
    section('Project', paragraphs(gameLine(game), bullets(game.intent))),
    section(OWN_SECTION.role, craft),
    section('Contract', roleContract({ ...role, expectedOutputs: [], reviewChecklist: [] })),
    section('Working Rules', bullets(rules)),
    section('Engine References', bullets(references)),
    section('Expected Outputs', bullets(role.expectedOutputs)),
    section('Review Checklist', bullets(role.reviewChecklist)),
    section(
      'Handoff',
      'End with the result, the files and checks behind it, what you assumed, and which role should go next.',
    ),
  );
}

export function workflowPage(workflow: Workflow, method: string, owner: Role): string {
  const { id, title, description, objective, inputs, role, phase, deliverable, templates = [] } = workflow;
  const inputLines = inputs.map(({ name, label, default: assumed }) => {
    return `\`${name}\`: ${label}${assumed === undefined ? '' : ` (default: ${assumed})`}`;
  });
  return paragraphs(
    `# ${title} (${id})`,
    section('Purpose', paragraphs(description, objective)),
    section('Inputs', bullets(inputLines)),
    section('Role', `${owner.title} (${role}), in the ${phase} phase.`),
    section(OWN_SECTION.workflow, method),
    section(
      'Outputs',
      bullets([
        deliverable.description,
        deliverable.path && `kept as ${deliverable.path}`,
        templates.length > 0 && `in the form of: ${templates.join(', ')}`,
      ]),
    ),
    section('Validation', bullets(owner.reviewChecklist)),
  );
}

export function referencePage({ title, review, sources }: Reference, text: string, prose: Prose): string {
  const notes = prose(text.replace(/^<!-- keywords:.*\n/gm, '')).replace(/^## .*\n+(?=## |(?![^]))/gm, '');
  const lead = `${review} A label in brackets says when a piece applies.`;
  return paragraphs(`# ${title}`, lead, notes, section('Sources', bullets(sources)));
}

/** Codex loads this into every conversation, so it only points at things. */
export function agentsPage(game: GameSource, references: string | undefined): string {
  return paragraphs(
    '## Game studio',
    gameLine(game),
    bullets([
      `${STUDIO_FILE} gives the concept, the stage and the studio mode. While its "status" is "frozen", change no file.`,
      references && `Before you rely on your memory of the engine's API, read the matching notes in ${references}/.`,
      `Roles are in .codex/prompts/, workflows in .codex/workflows/, and the team's own in ${CONFIG_FILE}. Open one only when it is named, and not if the prompt already holds it.`,
      `The board is ${TASKS_FILE}. Leave everything under .codex/ as it is.`,
    ]),
  );
}
