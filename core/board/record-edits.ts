// A store is edited in place, so that its comments, layout and unknown fields stay, and git sees a small change.
import { applyEdits } from '../changes/plan';
import type { Edit, Source } from '../diagnostics/diagnostic';
import { addItems, layOut, removeValue, setFields } from '../diagnostics/json-edits';
import type { JsonFile } from '../diagnostics/json-file';
import { locate } from '../diagnostics/json-spans';
import { endOf, lineStart, textAt } from '../text/span';

// How nearly every board ends. Finding the same place by parsing takes longer than the rest of a command.
const USUAL_END = '\n    }\n  ]\n}\n';

function withFields(text: string, record: object, fields: object): string {
  const edit = (current: string, make: (source: Source) => Edit[]) =>
    applyEdits(current, make({ file: '', text: current }));
  const removed = Object.entries(fields).filter(([key, value]) => value === undefined && key in record);
  return removed.reduce(
    (current, [key]) => edit(current, (source) => removeValue(source, [key])),
    edit(text, (source) => setFields(source, [], { ...fields })),
  );
}

/** `changed` holds fields by the record's index; one that is `undefined` is removed. */
export function withChanged(
  source: JsonFile<unknown>,
  key: string,
  records: readonly object[],
  changed: Map<number, object>,
): string {
  const changes = [...changed];
  const places = source.locate(changes.map(([index]) => [key, index]));
  const edits = changes.flatMap(([index, fields], position): Edit[] => {
    const [span, record] = [places[position]?.value, records[index]];
    if (!span || !record) return [];
    const indent = /^[ \t]*/.exec(source.text.slice(lineStart(source.text, span.offset), span.offset))?.[0] ?? '';
    const written = textAt(source.text, span);
    const alone = written.replaceAll(`\n${indent}`, '\n');
    const indented = (text: string) => text.replace(/\n(?!\n)/g, `\n${indent}`);
    const isRegular = indented(alone) === written;
    const text = isRegular ? indented(withFields(alone, record, fields)) : withFields(written, record, fields);
    return [{ source, span, text }];
  });
  return applyEdits(source.text, edits);
}

export function withAdded(source: Source, key: string, isLastKey: boolean, added: readonly object[]): string {
  const { text } = source;
  if (added.length === 0) return text;
  if (!isLastKey || !text.endsWith(USUAL_END)) return applyEdits(text, addItems(source, [], key, added));
  const end = text.length - '\n  ]\n}\n'.length;
  return (
    text.slice(0, end) + added.map((record) => `,\n    ${layOut(record, '  ', '    ')}`).join('') + text.slice(end)
  );
}

/** `kept` has an answer for each record. One pass, since a whole archive may go at once. */
export function withOnly(source: Source, key: string, kept: readonly boolean[]): string {
  if (!kept.includes(false)) return source.text;
  const spans = locate(
    source.text,
    kept.map((_, index) => [key, index]),
  ).map(({ value }) => value);
  const lastKept = kept.lastIndexOf(true);
  const edits = spans.flatMap((span, index): Edit[] => {
    if (kept[index]) return [];
    const [previous, next] = [spans[index - 1], spans[index + 1]];
    // Each goes with one comma: its own, or at the end of the list the one before it.
    const [offset, end] =
      next && index < lastKept ? [span.offset, next.offset] : [previous ? endOf(previous) : span.offset, endOf(span)];
    // An empty list cannot keep its trailing comma.
    const comma = !next && lastKept < 0 ? (/^\s*,/.exec(source.text.slice(end))?.[0].length ?? 0) : 0;
    return [{ source, span: { offset, length: end + comma - offset }, text: '' }];
  });
  return applyEdits(source.text, edits);
}
