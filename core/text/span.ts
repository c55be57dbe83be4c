import type { Span } from '../diagnostics/diagnostic';

export const endOf = ({ offset, length }: Span): number => offset + length;

export const textAt = (text: string, span: Span): string => text.slice(span.offset, endOf(span));

export const lineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

/** The line that holds `offset`, without its line end. */
export function lineAt(text: string, offset: number): Span {
  const [start, end] = [lineStart(text, offset), text.indexOf('\n', offset)];
  return { offset: start, length: (end === -1 ? text.length : end) - start };
}

/** V8 keeps a whole text alive for as long as any longer slice of it. */
export const detached = (slice: string): string => ` ${slice}`.slice(1);
