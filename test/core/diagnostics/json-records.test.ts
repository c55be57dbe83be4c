import assert from 'node:assert/strict';
import fc from 'fast-check';
import { recordLocator } from '../../../core/diagnostics/json-records';
import { locate } from '../../../core/diagnostics/json-spans';

const FEW = { maxKeys: 2 };
const word = fc.string({ unit: fc.constantFrom('a', '"', '\\', '{', ']', ',', '/', '*', '星'), maxLength: 4 });
const key = fc.constantFrom('tasks', 'b', '[",');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    word,
    fc.nat(),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), FEW),
  ),
}));
const store = fc.dictionary(
  key,
  fc.oneof(value, fc.array(fc.dictionary(key, value, FEW), { minLength: 3, maxLength: 4 })),
  { maxKeys: 3 },
);
const path = fc
  .tuple(key, fc.nat(2), fc.array(fc.oneof(key, fc.nat(1)), { maxLength: 2 }))
  .map((steps) => steps.flat());
const aside = fc.constantFrom('', ' // a "{,\n', '/* ], " */', '\t');

describe('places in a store of records', () => {
  it('are those that the parser finds, whatever its strings and comments hold', () =>
    fc.assert(
      fc.property(store, fc.array(path, { minLength: 1, maxLength: 2 }), aside, (whole, paths, comment) => {
        const text = JSON.stringify(whole, undefined, 1).replaceAll('\n', `${comment}\n`);
        const plain = (places) => JSON.parse(JSON.stringify(places));
        assert.deepEqual(plain(recordLocator(text)(paths)), plain(locate(text, paths)));
      }),
      { numRuns: 300 },
    ));
});
