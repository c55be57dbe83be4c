import assert from 'node:assert/strict';
import fc from 'fast-check';
import { lineSplitter } from '../../../core/system/lines';

function linesOf(pieces, limit) {
  const lines = [];
  const { write, flush } = lineSplitter(limit, (some) => lines.push(...some));
  for (const piece of pieces) write(piece);
  flush();
  return lines;
}

describe('splitting output into lines', () => {
  it('gives the same lines wherever the pieces break', () => {
    fc.assert(
      fc.property(fc.array(fc.string({ unit: fc.constantFrom('a', '\r', '\n') })), (pieces) => {
        const lines = pieces.join('').split(/\r\n?|\n/);
        assert.deepEqual(linesOf(pieces, Infinity), lines.at(-1) ? lines : lines.slice(0, -1));
      }),
    );
  });

  it('does not hold on to a line that never ends', () => {
    assert.deepEqual(linesOf(Array(5).fill('ab'), 3), ['abab', 'abab', 'ab']);
  });
});
