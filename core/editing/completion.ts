import { headingsIn } from '../catalog/entry-rules';
import { isFillable } from '../catalog/step-rules';
import type { Subject } from '../checks/check';
import type { Slot } from '../custom/slots';
import type { Source, Span } from '../diagnostics/diagnostic';
import { valueAt } from '../diagnostics/json';
import { tokenFrom } from '../diagnostics/json-edits';
import { objection } from '../project/safe-path';
import { shapeAt, type Shape } from '../schema/shape';
import { LANGUAGES } from '../schema/vocabulary';
import { toSlashes } from '../text/paths';
import { endOf } from '../text/span';
import { cursorAt, type Cursor } from './cursor';
import { jsonFileAt, slotsWithFile } from './documents';
import { namesOfKind, type Named } from './names';
import { inProse } from './prose-completion';
import { snippetFor } from './snippets';

export const MAX_COMPLETIONS = 2000;

export interface Completion {
  label: string;
  kind: 'key' | 'value' | 'word' | 'name' | 'file' | 'folder' | 'snippet';
  detail?: string;
  description?: string;
  /** What it replaces. */
  span: Span;
  text: string;
  isSnippet?: boolean;
  /** What the replaced text is matched against. */
  filter: string;
  /** The user will want to choose again straight after. */
  continues?: boolean;
  commaAt?: number;
}

type Offer = Omit<Completion, 'span' | 'filter'>;

const escaped = (text: string) => text.replace(/[$}\\]/g, '\\$&');
const offerName = ({ name, title, description }: Named): Offer => ({
  label: name,
  kind: 'name',
  detail: title,
  description,
  text: JSON.stringify(name),
});

function keyOffers(
  subject: Subject,
  shape: Shape,
  present: unknown,
  { text: typed }: Cursor,
  hasValue: boolean,
): Offer[] {
  const required = new Set(shape.required);
  const absent = Object.entries(shape.properties ?? {}).filter(
    ([key]) => key === typed || valueAt(present, [key]) === undefined,
  );
  return absent
    .sort(([a], [b]) => Number(required.has(b)) - Number(required.has(a)))
    .map(([key, field]) => ({
      label: key,
      kind: 'key',
      detail: required.has(key) ? 'required' : undefined,
      description: field.description,
      text: hasValue ? `"${key}"` : `"${key}": ${snippetOf(subject, field)}`,
      isSnippet: !hasValue,
      continues: !hasValue && Boolean(field.refers ?? field.items?.refers),
    }));
}

function snippetOf(subject: Subject, shape: Shape): string {
  return snippetFor(shape, ({ refers }) => namesOfKind(subject, refers).map(({ name }) => name));
}

async function pathOffers({ root, game }: Subject, typed: string): Promise<Offer[]> {
  const folder = toSlashes(typed).slice(0, toSlashes(typed).lastIndexOf('/') + 1);
  const noise = ['node_modules', ...(game?.engine.caches ?? [])];
  return (await root.list(folder))
    .filter(({ name }) => !noise.includes(name) && !/\.(meta|import|uid)$/.test(name) && !objection(folder + name))
    .map(({ name, kind }) =>
      kind === 'file'
        ? { label: name, kind, text: JSON.stringify(folder + name) }
        : {
            label: `${name}/`,
            kind,
            text: `${escaped(JSON.stringify(`${folder}${name}/`).slice(0, -1))}$0"`,
            isSnippet: true,
            continues: true,
          },
    );
}

/** Text that is free, but usually one of a few. */
async function usualValues(
  { catalog, custom }: Subject,
  { path }: Cursor,
  value: unknown,
  slot: Slot | undefined,
): Promise<Named[]> {
  if (path[0] === 'language') return LANGUAGES.map((name) => ({ name }));
  const key = path[2];
  if (key === 'group' || key === 'category')
    return catalog.all(key === 'group' ? 'groups' : 'categories').map(({ id, title }) => ({ name: id, title }));
  if (path.at(-2) === 'dependsOn') {
    const steps = valueAt(value, path.slice(0, -3));
    const others = Array.isArray(steps) ? steps.filter((_, index) => index !== path.at(-3)) : [];
    return others.map((step) => valueAt(step, ['id'])).flatMap((name) => (typeof name === 'string' ? { name } : []));
  }
  const body = key === 'requiredSections' && slot ? (await custom.inspect(slot)).body : undefined;
  return headingsIn(body?.text ?? '').map(({ line }) => ({ name: line }));
}

function fixedValues(shape: Shape): readonly unknown[] {
  if (shape.enum) return shape.enum;
  if (shape.const !== undefined) return [shape.const];
  return shape.type === 'boolean' ? [true, false] : [];
}

async function valueOffers(
  subject: Subject,
  shape: Shape,
  cursor: Cursor,
  value: unknown,
  slot: Slot | undefined,
): Promise<Offer[]> {
  const fixed = fixedValues(shape);
  if (fixed.length > 0)
    return fixed.map((each) => ({ label: String(each), kind: 'value', text: JSON.stringify(each) }));
  if (shape.refers === 'file' || shape.refers === 'path') return pathOffers(subject, cursor.typed);
  if (shape.type === 'object' || shape.items) {
    const noun = typeof cursor.path.at(-1) === 'number' ? String(cursor.path.at(-2)).replace(/s$/, '') : undefined;
    const brackets = shape.items ? '[ ]' : '{ }';
    const label = noun ? `New ${noun}` : brackets;
    return [
      { label, kind: 'snippet', description: shape.description, text: snippetOf(subject, shape), isSnippet: true },
    ];
  }
  const siblings = valueAt(value, cursor.path.slice(0, -1));
  const listed = new Set<unknown>(Array.isArray(siblings) ? siblings : []);
  const names = shape.refers ? namesOfKind(subject, shape.refers) : await usualValues(subject, cursor, value, slot);
  return names
    .filter(
      ({ name, isCustom }) =>
        name === cursor.text || !(listed.has(name) || (isCustom && cursor.path.at(-1) === 'basedOn')),
    )
    .map(offerName);
}

/** Whether a value follows, and not the next field's key. */
function startsValue(text: string, offset: number): boolean {
  const token = tokenFrom(text, offset);
  return (
    token.length > 0 && !',]}'.includes(text[token.offset] ?? '') && text[tokenFrom(text, endOf(token)).offset] !== ':'
  );
}

export async function completionsAt(subject: Subject, source: Source, offset: number): Promise<Completion[]> {
  const file = jsonFileAt(subject, source.file);
  if (!file) return inProse(source, offset, slotsWithFile(subject, source.file));
  const { text } = file;
  const cursor = cursorAt(text, offset);
  const shape = cursor && shapeAt(file.format.shape(), cursor.path);
  if (!cursor || !shape || (cursor.path.length === 0 && cursor.on === 'value' && file.value !== undefined)) return [];
  const { path, span, commaDueAt } = cursor;
  const slot =
    file === subject.custom.config
      ? subject.custom.slots.find((each) => each.path[0] === path[0] && each.path[1] === path[1])
      : undefined;
  if (slot?.kind === 'workflow' && isFillable(path.slice(2))) return inProse(file, offset, [slot]);

  const next = text[tokenFrom(text, endOf(span)).offset];
  const isEmpty = span.length === 0;
  // Beside a key's colon, or in front of a field's value, there is no room for another.
  const isField = cursor.on === 'value' && typeof path.at(-1) === 'string';
  if (isEmpty && (next === ':' || (isField && startsValue(text, offset)))) return [];
  const all =
    cursor.on === 'key'
      ? keyOffers(subject, shape, valueAt(file.value, path), cursor, next === ':')
      : await valueOffers(subject, shape, cursor, file.value, slot);
  const stem = toSlashes(cursor.typed).split('/').at(-1)?.toLowerCase() ?? '';
  const offers = all.length > MAX_COMPLETIONS ? all.filter(({ label }) => label.toLowerCase().includes(stem)) : all;
  const comma = next !== undefined && !',:]}'.includes(next) ? ',' : '';
  const typedQuote = text[span.offset] === '"' && span.length > 0;
  const folder = /^"(.*[\\/])/.exec(text.slice(span.offset, Math.max(offset, span.offset)))?.[1] ?? '';
  return offers.slice(0, MAX_COMPLETIONS).map((offer) => {
    const matched = offer.kind === 'file' || offer.kind === 'folder' ? folder + offer.label : offer.label;
    // An edit of its own may not touch the main one.
    const adjoins = commaDueAt === span.offset;
    return {
      ...offer,
      span,
      text: (adjoins ? ', ' : '') + offer.text + comma,
      filter: typedQuote ? `"${matched}"` : matched,
      commaAt: adjoins ? undefined : commaDueAt,
    };
  });
}
