import { withUnixLineEnds } from '../text/format';

/**
 * Splits text that comes in pieces into lines, at `\n`, `\r\n` or a lone `\r`. Unlike `readline`, it holds little of
 * a line that never ends: past `limit`, what it has is given as a line.
 */
export function lineSplitter(limit: number, onLines: (lines: string[]) => void) {
  let [held, endedInReturn] = ['', false];
  function flush(): void {
    if (held) onLines([held]);
    held = '';
  }
  function write(piece: string): void {
    const parts = withUnixLineEnds(endedInReturn ? piece.replace(/^\n/, '') : piece).split('\n');
    if (piece) endedInReturn = piece.endsWith('\r');
    parts[0] = held + parts[0];
    held = parts.pop() ?? '';
    if (parts.length > 0) onLines(parts);
    if (held.length > limit) flush();
  }
  return { write, flush };
}
