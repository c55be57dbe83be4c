// A board may hold tens of megabytes, and new memory of that size costs more than the work. So nothing here copies a whole.
import { withUnixLineEnds } from '../text/format';
import { decode, markOn } from './decode';

const [LF, CR] = [10, 13];
const STRIDE = 1 << 15;

/** How a file's bytes hold its text. */
interface Form {
  /** Where the text starts, after any byte-order mark. */
  start: number;
  width: 1 | 2;
  unitAt(this: void, at: number): number | undefined;
  encode(this: void, text: string): Buffer;
}

function formOf(bytes: Buffer): Form {
  const mark = markOn(bytes);
  if (mark === undefined || mark === 'utf-8')
    return { start: mark ? 3 : 0, width: 1, unitAt: (at) => bytes[at], encode: (text) => Buffer.from(text) };
  const isSwapped = mark === 'utf-16be';
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return {
    start: 2,
    width: 2,
    unitAt: (at) => (at + 2 <= bytes.length ? view.getUint16(at, !isSwapped) : undefined),
    encode: (text) => (isSwapped ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, 'utf16le')),
  };
}

export function readsAs(bytes: Buffer, text: string): boolean {
  if (markOn(bytes)) return decode(bytes) === text;
  let at = 0;
  for (let from = 0, to; from < bytes.length; from = to) {
    to = bytes.indexOf(LF, from + STRIDE) + 1 || bytes.length;
    const lines = withUnixLineEnds(bytes.toString('utf8', from, to));
    if (lines !== text.slice(at, (at += lines.length))) return false;
  }
  return at === text.length;
}

/** How many letters two texts share at one end, up to `most`. `cut` takes a stretch, counted from that end. */
function shared(one: string, other: string, most: number, cut: (text: string, from: number, to: number) => string) {
  let length = 0;
  for (let step = STRIDE; step > 0; step >>= 1)
    while (length + step <= most && cut(one, length, length + step) === cut(other, length, length + step))
      length += step;
  return length;
}

const startsLine = (text: string, at: number) => at === 0 || text[at - 1] === '\n';
const endsLine = (text: string, at: number) => at === text.length || text[at] === '\n';

/** The lengths of what is the same at each end. Both stop at the edge of a line, where bytes and letters can be matched. */
function sameAround(before: string, after: string): { head: number; tail: number } {
  const shorter = Math.min(before.length, after.length);
  let head = shared(before, after, shorter, (text, from, to) => text.slice(from, to));
  if (!endsLine(before, head) || !endsLine(after, head)) head = before.slice(0, head).lastIndexOf('\n') + 1;
  let tail = shared(before, after, shorter - head, (text, from, to) =>
    text.slice(text.length - to, text.length - from),
  );
  if (!startsLine(before, before.length - tail) || !startsLine(after, after.length - tail)) {
    const lineEnd = before.indexOf('\n', before.length - tail);
    tail = lineEnd === -1 ? 0 : before.length - lineEnd;
  }
  return { head, tail };
}

/** Gives the place in the bytes of each edge of a line in the text, asked for from the last to the first. */
function placesBackwards({ start, width, unitAt }: Form, text: string, end: number): (edge: number) => number {
  let [at, place] = [text.length, end];
  return (edge) => {
    while (at > edge) {
      if (text[at - 1] === '\n') {
        place -= width;
        if (unitAt(place) === LF && place > start && unitAt(place - width) === CR) place -= width;
        at--;
      } else {
        for (let unit; place > start && (unit = unitAt(place - width)) !== LF && unit !== CR;) place -= width;
        at = text.lastIndexOf('\n', at - 1) + 1;
      }
    }
    return place;
  };
}

function firstLineEnd({ start, width, unitAt }: Form): string {
  let at = start;
  for (let unit; (unit = unitAt(at)) !== undefined && unit !== LF && unit !== CR;) at += width;
  if (unitAt(at) !== CR) return '\n';
  return unitAt(at + width) === LF ? '\r\n' : '\r';
}

/**
 * The pieces of `bytes` changed so that they decode to `after`. The byte-order mark, the encoding, and every line before
 * and after the change stay as they were. `undefined` where a line that must be rewritten has bytes that would not survive.
 */
export function keepingBytes(bytes: Buffer, after: string, before = decode(bytes)): Buffer[] | undefined {
  const form = formOf(bytes);
  const { head, tail } = sameAround(before, after);
  if (bytes.length % form.width > 0 || before.slice(head, before.length - tail).includes('\ufffd')) return undefined;
  const placeOf = placesBackwards(form, before, bytes.length);
  const [to, from] = [placeOf(before.length - tail), placeOf(head)];
  const changed = after.slice(head, after.length - tail).replaceAll('\n', firstLineEnd(form));
  return [bytes.subarray(0, from), form.encode(changed), bytes.subarray(to)];
}
