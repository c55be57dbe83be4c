// Edits that leave a file's comments and layout alone. jsonc-parser's own format the lines that they touch.
import { createScanner } from 'jsonc-parser';
import type { Edit, Source, Span } from './diagnostic';
import { isRecord, parseJson, valueAt, type JsonPath } from './json';
import { locate, locateOne, type Place } from './json-spans';
import { endOf, lineStart } from '../text/span';

const SHORT_LIST = 80;

const insertion = (source: Source, offset: number, text: string): Edit => ({
  source,
  span: { offset, length: 0 },
  text,
});
const indentAt = (text: string, offset: number) =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
const unitOf = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';

export function layOut(value: unknown, unit = '  ', indent = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = indent + unit;
  const isList = Array.isArray(value);
  const items = isList
    ? value.map((item) => layOut(item, unit, inner))
    : Object.entries(value).flatMap(([key, item]) =>
        item === undefined ? [] : `${JSON.stringify(key)}: ${layOut(item, unit, inner)}`,
      );
  const [open, close] = isList ? '[]' : '{}';
  const flat = items.join(', ');
  if (flat === '' || (isList && flat.length <= SHORT_LIST && !flat.includes('\n'))) return `${open}${flat}${close}`;
  return `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** The first token at or after `offset` that is no comment. */
export function tokenFrom(text: string, offset: number): Span {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return { offset: scanner.getTokenOffset(), length: scanner.getTokenLength() };
}

function commaAfter(text: string, value: Span): Span | undefined {
  const token = tokenFrom(text, endOf(value));
  return text[token.offset] === ',' ? token : undefined;
}

/** In the text's order, which is not the object's where a key is a number. */
function childrenOf(text: string, path: JsonPath, steps: readonly (string | number)[]): Place[] {
  return locate(
    text,
    steps.map((step) => [...path, step]),
  ).sort((a, b) => a.value.offset - b.value.offset);
}

function append(source: Source, path: JsonPath, container: object, write: (indent: string) => string[]): Edit[] {
  const { text } = source;
  const whole = locateOne(source, path);
  const [last] = childrenOf(
    text,
    path,
    Array.isArray(container) ? Object.keys(container).slice(-1) : Object.keys(container),
  ).slice(-1);
  const closer = endOf(whole.value) - 1;
  const outer = indentAt(text, whole.value.offset);
  const lastStart = (last?.key ?? last?.value)?.offset ?? 0;
  const ownLine = lineStart(text, lastStart) > whole.value.offset;
  const indent = ownLine ? indentAt(text, lastStart) : outer + unitOf(text);
  const items = write(indent);
  // After any comment on the last item's line, and before the space in front of the bracket.
  const at = text.slice(0, closer).trimEnd().length;
  const closesLine = text.slice(at, closer).includes('\n');
  const trailing = last && commaAfter(text, last.value) ? ',' : '';
  const inline = !closesLine && (last ? !ownLine : Array.isArray(container)) && !items.join().includes('\n');
  const added = inline
    ? `${last ? ' ' : ''}${items.join(', ')}${trailing}`
    : `\n${indent}${items.join(`,\n${indent}`)}${trailing}${closesLine ? '' : `\n${outer}`}`;
  if (!last || trailing) return [insertion(source, at, added)];
  if (endOf(last.value) === at) return [insertion(source, at, `,${added}`)];
  return [insertion(source, endOf(last.value), ','), insertion(source, at, added)];
}

/** Sets fields of the object at `path`, adding those that it lacks. */
export function setFields(source: Source, path: JsonPath, fields: Record<string, unknown>): Edit[] {
  const object = valueAt(parseJson(source.text).value, path);
  if (!isRecord(object)) return [];
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  const absent = entries.filter(([key]) => !Object.hasOwn(object, key));
  const write = (indent: string) =>
    absent.map(([key, value]) => `${JSON.stringify(key)}: ${layOut(value, unitOf(source.text), indent)}`);
  return [
    ...entries
      .filter(([key, value]) => Object.hasOwn(object, key) && JSON.stringify(object[key]) !== JSON.stringify(value))
      .map(([key, value]) => replaceValue(source, [...path, key], value)),
    ...(absent.length > 0 ? append(source, path, object, write) : []),
  ];
}

/** Adds items to the list `key` of the object at `path`, and the list itself if need be. */
export function addItems(source: Source, path: JsonPath, key: string, items: readonly unknown[]): Edit[] {
  const list = valueAt(parseJson(source.text).value, [...path, key]);
  // Whatever stands where the list should be becomes its first item, and is not lost.
  if (!Array.isArray(list))
    return setFields(source, path, { [key]: [...(list === undefined || list === null ? [] : [list]), ...items] });
  const write = (indent: string) => items.map((item) => layOut(item, unitOf(source.text), indent));
  return items.length > 0 ? append(source, [...path, key], list, write) : [];
}

export function replaceValue(source: Source, path: JsonPath, value: unknown): Edit {
  const span = locateOne(source, path).value;
  return { source, span, text: layOut(value, unitOf(source.text), indentAt(source.text, span.offset)) };
}

export function renameKey(source: Source, path: JsonPath, key: string): Edit {
  const place = locateOne(source, path);
  return { source, span: place.key ?? place.value, text: JSON.stringify(key) };
}

/** Removes an item or a field with its comma, and its line where nothing else is on it. */
export function removeValue(source: Source, path: JsonPath): Edit[] {
  const { text } = source;
  const parent = path.slice(0, -1);
  const step = path.at(-1);
  const own = locateOne(source, path);
  const siblings =
    typeof step === 'number'
      ? [step - 1].filter((index) => index >= 0)
      : Object.keys(valueAt(parseJson(text).value, parent) ?? {});
  const previous = childrenOf(text, parent, siblings).findLast(({ value }) => value.offset < own.value.offset);
  const ownComma = commaAfter(text, own.value);
  const comma = ownComma ?? (previous && commaAfter(text, previous.value));
  let [from, to] = [(own.key ?? own.value).offset, endOf(own.value)];
  const joined = comma?.offset === to;
  if (joined) to += /^, */.exec(text.slice(to, to + 80))?.[0].length ?? 0;
  const alone = text.slice(lineStart(text, from), from).trim() === '' && text[to] === '\n';
  if (alone) [from, to] = [lineStart(text, from), to + 1];
  else if (!ownComma && text[from - 1] === ' ') from--;
  const spans = [{ offset: from, length: to - from }, ...(comma && !joined ? [comma] : [])];
  return spans.map((span) => ({ source, span, text: '' }));
}
