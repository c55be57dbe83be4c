// A board is thousands of records, and the tolerant parser takes ten times as long to pass one as counting brackets does.
import { addTo } from '../collections';
import { endOfString } from '../text/quoted';
import { textAt } from '../text/span';
import type { Span } from './diagnostic';
import type { JsonPath } from './json';
import { locate, type Place } from './json-spans';

function endOfComment(text: string, open: number): number {
  const close = text[open + 1] === '/' ? '\n' : '*/';
  const end = text.indexOf(close, open + 2);
  return end === -1 ? text.length : end + close.length - 1;
}

/** By top-level key, where each object or list in that key's list is. */
type Lists = Map<unknown, Span[]>;

function recordsIn(text: string): Lists {
  const lists: Lists = new Map();
  let list: Span[] | undefined;
  let [depth, index, start, key] = [0, 0, 0, '""'];
  for (let at = 0; at < text.length; at++) {
    const letter = text[at];
    if (letter === ' ') continue;
    if (letter === '"') {
      const end = endOfString(text, at + 1);
      if (depth === 1) key = text.slice(at, end);
      at = end - 1;
    } else if (letter === '/') at = endOfComment(text, at);
    else if (letter === ',' && depth === 2) index++;
    else if (letter === '{' || letter === '[') {
      if (++depth === 3) start = at;
      if (depth !== 2) continue;
      [list, index] = [letter === '[' ? [] : undefined, 0];
      if (list) lists.set(JSON.parse(key), list);
    } else if ((letter === '}' || letter === ']') && depth-- === 3 && list)
      list[index] = { offset: start, length: at + 1 - start };
  }
  return lists;
}

const isInRecord = ([key, index]: JsonPath) => typeof key === 'string' && typeof index === 'number';

/** As `locate`, for an object with no syntax errors. Where every path leads into a record, only those are parsed. */
export function recordLocator(text: string): (paths: readonly JsonPath[]) => Place[] {
  let lists: Lists | undefined;
  return (paths) =>
    paths.length > 0 && paths.every(isInRecord)
      ? locateAmong((lists ??= recordsIn(text)), text, paths)
      : locate(text, paths);
}

function locateAmong(lists: Lists, text: string, paths: readonly JsonPath[]): Place[] {
  const wanted = new Map<Span, { position: number; rest: JsonPath }[]>();
  for (const [position, [key, index, ...rest]] of paths.entries()) {
    const record = lists.get(key)?.[Number(index)];
    if (!record) return locate(text, paths);
    addTo(wanted, record, { position, rest });
  }
  const places: Place[] = [];
  for (const [record, within] of wanted) {
    const moved = ({ offset, length }: Span) => ({ offset: record.offset + offset, length });
    const found = locate(
      textAt(text, record),
      within.map(({ rest }) => rest),
    );
    for (const [nth, { value, key }] of found.entries())
      places[within[nth]?.position ?? 0] = { value: moved(value), key: key && moved(key) };
  }
  return places;
}
