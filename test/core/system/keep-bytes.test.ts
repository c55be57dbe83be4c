import assert from 'node:assert/strict';
import fc from 'fast-check';
import { decode } from '../../../core/system/decode';
import { keepingBytes as piecesFor, readsAs } from '../../../core/system/keep-bytes';
import { ENCODINGS } from '../../support/set-up';

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 12 });
const anyText = textOf('a', 'b', '\n', '\n', ' ', 'é', '星', '🎮', '\u0a0d', '\u2028');
function keepingBytes(bytes, after) {
  const pieces = piecesFor(bytes, after);
  return pieces && Buffer.concat(pieces);
}
const latin1 = (text) => Buffer.from(text, 'latin1');

describe('rewriting a text in its own bytes', () => {
  for (const [name, encode] of Object.entries(ENCODINGS)) {
    it(`gives what the same editor would save, in ${name}`, () => {
      fc.assert(
        fc.property(anyText, anyText, (before, after) => {
          assert.equal(decode(encode(before)), before);
          assert.deepEqual(keepingBytes(encode(`${before}\n`), after), encode(after));
        }),
      );
    });
  }

  it('keeps any bytes at all when text is appended, and reads back as asked', () => {
    const anyBytes = textOf('a', '\n', '\r\n', '\xe9', '\xc3', '\xf0\x9f', '\x81', ' ');
    fc.assert(
      fc.property(anyBytes, anyText, (own, added) => {
        const after = `${decode(latin1(own))}\n${added}`;
        const bytes = keepingBytes(latin1(own), after) ?? Buffer.alloc(0);
        assert.deepEqual([bytes.toString('latin1', 0, own.length), decode(bytes)], [own, after]);
      }),
    );
  });

  it('changes only the lines of an edit, in a file of many strides', () => {
    const lines = Array.from({ length: 9000 }, (_, index) => `line ${index} 星🎮`);
    const place = fc.nat(lines.length);
    fc.assert(
      fc.property(
        place,
        fc.nat(3),
        anyText,
        fc.constantFrom(...Object.values(ENCODINGS)),
        (at, gone, typed, encode) => {
          const [before, after] = [lines, lines.toSpliced(at, gone, typed)].map((each) => each.join('\n'));
          const pieces = piecesFor(encode(before), after);
          assert.ok(Buffer.concat(pieces).equals(encode(after)));
          assert.ok(pieces[1].length < 200);
          assert.deepEqual([readsAs(encode(before), before), readsAs(encode(before), after)], [true, before === after]);
        },
      ),
      { numRuns: 40 },
    );
  });

  it('tells whether any bytes read as a text', () => {
    const anyBytes = textOf('a', '\n', '\r', '\xe9', '\xc3\xa9', '\xf0\x9f', '\xed\xa0\x80', '\xef\xbb\xbf');
    fc.assert(
      fc.property(anyBytes, anyBytes, (one, other) => {
        const [bytes, text] = [latin1(one), decode(latin1(other))];
        assert.deepEqual([readsAs(bytes, decode(bytes)), readsAs(bytes, text)], [true, decode(bytes) === text]);
      }),
    );
  });

  it('keeps foreign letters and mixed line ends around a change', () => {
    const bytes = latin1('café\r\nold\nnaïve\rend');
    assert.deepEqual(keepingBytes(bytes, decode(bytes).replace('old', 'a\nb')), latin1('café\r\na\r\nb\nnaïve\rend'));
    assert.deepEqual(keepingBytes(bytes, decode(bytes)), bytes);
  });

  it('declines where a letter would be lost', () => {
    assert.equal(keepingBytes(latin1('café 1\n'), 'caf\ufffd 2\n'), undefined);
    assert.equal(keepingBytes(Buffer.from([0xff, 0xfe, 0x61, 0, 0x62]), 'a\ufffd\nmore'), undefined);
  });
});
