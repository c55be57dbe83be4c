import { format } from 'jsonc-parser';
import type { EntryKind } from '../catalog/entries';
import type { Subject } from '../checks/check';
import { START, type Edit, type Source, type Span } from '../diagnostics/diagnostic';
import { valueAt } from '../diagnostics/json';
import { oneLine } from '../text/format';
import { jsonFileAt, locationsOf, slotsWithFile } from './documents';

const MAX_SYMBOLS = 5000;

export interface Outlined {
  name: string;
  detail: string;
  kind: string;
  /** The whole record, and its ID. */
  span: Span;
  nameSpan: Span;
}

/** The entries, tasks or approvals that a file defines. */
export function outlineOfFile(subject: Subject, source: Source): Outlined[] {
  const file = jsonFileAt(subject, source.file);
  if (!file) return [];
  const defined = file.mentions.filter(({ defines, path }) => defines && path.length === 3).slice(0, MAX_SYMBOLS);
  const places = file.locate(defined.flatMap(({ path }) => [path.slice(0, 2), path]));
  return defined.map(({ name, kind, path }, index) => {
    const title = ['title', 'displayName', 'name', 'objective', 'description']
      .map((key) => valueAt(file.value, [...path.slice(0, 2), key]))
      .find(Boolean);
    const [span = START, nameSpan = START] = [places[2 * index]?.value, places[2 * index + 1]?.value];
    return {
      name: oneLine(name) || '?',
      detail: typeof title === 'string' ? oneLine(title, 80) : '',
      kind,
      span,
      nameSpan,
    };
  });
}

/** Where a custom entry can be rendered from: above its ID, and at the top of its own file. A template is rendered in its first workflow. */
export function renderablesIn(
  subject: Subject,
  source: Source,
): { span: Span; of: EntryKind; kind: 'role' | 'workflow'; id: string }[] {
  const { config, slots } = subject.custom;
  const inConfig = source.file === config.file;
  const own = (inConfig ? slots : slotsWithFile(subject, source.file)).filter(
    ({ kind, entry }) => subject.catalog.find(`${kind}s`, entry.id) === entry,
  );
  const spans = inConfig
    ? locationsOf(
        config,
        own.map(({ path }) => ({ path: [...path, 'id'] })),
      )
    : [];
  return own.flatMap(({ kind, entry }, index) => {
    const id = 'requiredSections' in entry ? entry.workflows[0] : entry.id;
    return id === undefined
      ? []
      : { span: spans[index]?.span ?? START, of: kind, kind: kind === 'role' ? kind : 'workflow', id };
  });
}

export function formatting(
  subject: Subject,
  source: Source,
  options: { tabSize: number; insertSpaces: boolean },
): Edit[] {
  if (jsonFileAt(subject, source.file)?.value === undefined) return [];
  const { text } = source;
  // Keeping the lines as they are, the formatter would also pad `[]` and `["a"]` with spaces.
  const pads = ({ offset, length, content }: ReturnType<typeof format>[number]) =>
    content === ' ' &&
    length === 0 &&
    (text[offset - 1] === '[' || text[offset] === ']' || text.substr(offset - 1, 2) === '{}');
  return format(text, undefined, { ...options, eol: '\n', keepLines: true })
    .filter((edit) => !pads(edit))
    .map(({ offset, length, content }) => ({ source, span: { offset, length }, text: content }));
}
