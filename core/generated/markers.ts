import { isRecord } from '../diagnostics/json';
import { PRODUCT } from '../schema/vocabulary';
import { sha256 } from '../system/hash';

/** How a kind of file holds a comment. */
interface Syntax {
  /** What must come before the markers. */
  lead: string;
  open: string;
  close: string;
  markers: RegExp;
  anyMarker: RegExp;
}

function syntaxWith(lead: string, open: string, close: string): Syntax {
  const tool = '(?:codex-game-studio|open-gamestudio)';
  const lines = [
    `generated-by: ${tool} (surface=.*) schema=1\\.0`,
    'source-input-sha256: ([0-9a-f]{64})',
    'rendered-body-sha256: ([0-9a-f]{64})',
  ];
  const starts = `generated-by:[ \\t]*${tool}|source-input-sha256|rendered-body-sha256`;
  return {
    lead,
    open,
    close,
    markers: new RegExp(`^${lead}${lines.map((line) => `${open} ${line}${close}`).join('\\n')}(?:\\n|$)`),
    anyMarker: new RegExp(`^[ \\t]*${open}[ \\t]*(?:${starts}).*\\n?`, 'gm'),
  };
}

const MARKDOWN = syntaxWith('', '<!--', ' -->');
// A skill must start with its front matter, so its markers are YAML comments in it.
const FRONT_MATTER = syntaxWith('---\n', '#', '');
const TOML = syntaxWith('', '#', '');
const SYNTAXES = [MARKDOWN, FRONT_MATTER, TOML];

function syntaxOf(label = ''): Syntax {
  if (label.startsWith('surface=skill ')) return FRONT_MATTER;
  return label.startsWith('surface=agent ') ? TOML : MARKDOWN;
}

export type GeneratedState = 'fresh' | 'stale' | 'edited' | 'malformed' | 'legacy';

/** A generated text as the current release would write it. */
export interface Rendition {
  /** What the first marker line says of it, such as `surface=workflow id=bugfix`. */
  label: string;
  /** Of all that the text is made from, so a file can be judged without rendering it. */
  sourceHash: string;
  /** Ends in one line break. */
  body(this: void): string;
}

interface Stamp {
  label: string;
  sourceHash: string;
  body: string;
  isEdited: boolean;
  bodyStart: number;
}

export function sortedJson(value: unknown): string {
  if (typeof value !== 'object') return JSON.stringify(value);
  if (Array.isArray(value) && value.some((item) => typeof item === 'object'))
    return `[${value.map(sortedJson).join()}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const keys = Object.keys(value)
    .filter((key) => value[key] !== undefined)
    .sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${sortedJson(value[key])}`).join()}}`;
}

const tidied = (body: string) => `${body.trimEnd()}\n`;

export function rendition(label: string, source: unknown, render: () => string): Rendition {
  return { label, sourceHash: sha256(sortedJson(source)), body: () => tidied(render()) };
}

export function stamped({ label, sourceHash, body: render }: Rendition): string {
  const body = render();
  const { lead, open, close } = syntaxOf(label);
  const lines = [
    `generated-by: ${PRODUCT} ${label} schema=1.0`,
    `source-input-sha256: ${sourceHash}`,
    `rendered-body-sha256: ${sha256(body)}`,
  ];
  return `${lead}${lines.map((line) => `${open} ${line}${close}\n`).join('')}${body}`;
}

function markersOf(text: string): RegExpExecArray | undefined {
  for (const syntax of SYNTAXES) {
    const found = syntax.markers.exec(text);
    if (found && syntaxOf(found[1]) === syntax) return found;
  }
  return undefined;
}

/** `undefined` unless all three marker lines are whole. */
export function readStamp(text: string): Stamp | undefined {
  const [markers, label = '', sourceHash = '', bodyHash] = markersOf(text) ?? [];
  if (markers === undefined) return undefined;
  const body = tidied(text.slice(markers.length));
  return { label, sourceHash, body, isEdited: sha256(body) !== bodyHash, bodyStart: markers.length };
}

export const withoutMarkers = (text: string): string => text.replace(MARKDOWN.anyMarker, '');

export function stateOf(text: string, current: Rendition | undefined): GeneratedState {
  const stamp = readStamp(text);
  const { anyMarker } = syntaxOf(current?.label);
  // An empty file holds nobody's work.
  if (text.trim() === '') return 'stale';
  if (!stamp) return text.search(anyMarker) === -1 ? 'legacy' : 'malformed';
  if (stamp.isEdited) return 'edited';
  return stamp.label === current?.label && stamp.sourceHash === current.sourceHash ? 'fresh' : 'stale';
}
