import { studioFilesOf, type Subject } from '../checks/check';
import type { Slot } from '../custom/slots';
import type { Source, Span } from '../diagnostics/diagnostic';
import type { JsonFile } from '../diagnostics/json-file';
import type { Mention } from '../schema/shape';
import { cursorAt } from './cursor';

export interface Location {
  source: Source;
  span: Span;
}

export const jsonFilesOf = (subject: Subject): JsonFile<unknown>[] => [...studioFilesOf(subject), ...subject.plans];

export function jsonFileAt(subject: Subject, path: string): JsonFile<unknown> | undefined {
  return jsonFilesOf(subject).find(({ file }) => file === path);
}

/** The custom entries whose own file this is. */
export function slotsWithFile({ custom }: Subject, path: string): Slot[] {
  return custom.slots.filter(({ entry }) => entry.file.toLowerCase() === path.toLowerCase());
}

/** Where these mentions are, without their quotes. */
export function locationsOf(source: JsonFile<unknown>, mentions: readonly Pick<Mention, 'path'>[]): Location[] {
  return source.locate(mentions.map(({ path }) => path)).map(({ value: { offset, length } }) => ({
    source,
    span: { offset: offset + 1, length: Math.max(0, length - 2) },
  }));
}

export function mentionAt(subject: Subject, path: string, offset: number): (Mention & Location) | undefined {
  const source = jsonFileAt(subject, path);
  // One further in, so that a cursor on the opening quote counts.
  const cursor =
    source &&
    cursorAt(
      source.text,
      source.text[offset] === '"' && /[\s:[,]/.test(source.text[offset - 1] ?? '') ? offset + 1 : offset,
    );
  if (!source || cursor?.on !== 'value' || cursor.span.length === 0) return undefined;
  const wanted = cursor.path.join('/');
  const mention = source.mentions.find((each) => each.name === cursor.text && each.path.join('/') === wanted);
  return mention && { ...mention, source, span: { offset: cursor.span.offset + 1, length: cursor.span.length - 2 } };
}
