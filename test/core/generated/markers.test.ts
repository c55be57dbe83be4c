import assert from 'node:assert/strict';
import fc from 'fast-check';
import { rendition, stamped, stateOf } from '../../../core/generated/markers';
import { copyOfGame, tempFolder } from '../../support/folders';
import {
  ENCODINGS,
  findings,
  generate,
  sampleStudio,
  setUp,
  sha256,
  stampedElsewhere,
  treeOf,
} from '../../support/set-up';

const LABEL = 'surface=workflow id=row';
const BODY = '# Row\n\nPull.\n';
const current = rendition(LABEL, { oars: 2 }, () => BODY);
const fresh = stamped(current);
const withoutLine = (index) => fresh.split('\n').toSpliced(index, 1).join('\n');

describe('the markers of a generated file', () => {
  it('name the file and hash its body, in every file of a studio', async () => {
    const pages = Object.entries(treeOf(await sampleStudio())).filter(([file]) =>
      /^\.codex\/(prompts|workflows)\/|^docs\/engine-reference\//.test(file),
    );
    assert.ok(pages.length > 60);
    for (const [file, bytes] of pages) {
      const [first, second, third, ...body] = bytes.toString().split('\n');
      const [, folder, id] = /^\.codex\/(\w+)\/(.*)\.md$/.exec(file) ?? [];
      const label = { prompts: `role-prompt role=${id}`, workflows: `workflow id=${id}` }[folder] ?? '.+';
      assert.match(first, new RegExp(`^<!-- generated-by: codex-game-studio surface=${label} schema=1\\.0 -->$`));
      assert.match(second, /^<!-- source-input-sha256: [0-9a-f]{64} -->$/);
      assert.equal(third, `<!-- rendered-body-sha256: ${sha256(`${body.join('\n').trimEnd()}\n`)} -->`, file);
    }
  });

  it('hash the source as JSON with sorted keys', () => {
    const source = { z: [1, { b: null, a: '星"' }], gone: undefined, a: { 10: true, 9: [[{ y: 1, x: 2 }]] } };
    const sorted = '{"a":{"10":true,"9":[[{"x":2,"y":1}]]},"z":[1,{"a":"星\\"","b":null}]}';
    assert.equal(rendition(LABEL, source, () => '').sourceHash, sha256(sorted));
  });

  it('tell the five states apart', () => {
    const texts = {
      fresh: [fresh, fresh.trimEnd(), `${fresh} \t\n\n`, fresh.replace('codex-game-studio', 'open-gamestudio')],
      stale: [
        stamped(rendition(LABEL, { oars: 3 }, current.body)),
        stamped({ ...current, label: 'surface=workflow id=sail' }),
        stampedElsewhere(LABEL, '# Old\n', 'open-gamestudio'),
      ],
      edited: [`${fresh}More.\n`, fresh.replace('Pull', 'Push'), fresh.replace('# Row', '\n# Row'), withoutLine(5)],
      malformed: [
        ...[0, 1, 2].map(withoutLine),
        fresh.replace(/[0-9a-f] -->/, ' -->'),
        fresh.replace('schema=1.0', 'schema=2.0'),
        `My note.\n${fresh}`,
        `<<<<<<< HEAD\n${fresh}=======\n${fresh}>>>>>>> theirs\n`,
      ],
      legacy: [BODY, `reviewer: nobody\n\n${BODY}`, `<!-- generated-by: a wiki -->\n${BODY}`],
    };
    for (const [state, samples] of Object.entries(texts))
      for (const text of samples) assert.equal(stateOf(text, current), state, text);
  });

  it('never let an insertion pass for generated text', () => {
    fc.assert(
      fc.property(fc.nat(fresh.length), fc.stringMatching(/^[!-~]{1,5}$/), (at, typed) => {
        // The rest of the first line is a name, and no place for anyone's work.
        fc.pre(at > fresh.indexOf(' schema='));
        assert.match(stateOf(fresh.slice(0, at) + typed + fresh.slice(at), current), /edited|malformed/);
      }),
    );
  });

  for (const [name, encode] of Object.entries(ENCODINGS).slice(1, 4)) {
    it(`hold in a clone saved as ${name}`, async () => {
      const files = Object.entries(treeOf(await sampleStudio()));
      const clone = tempFolder(Object.fromEntries(files.map(([file, bytes]) => [file, encode(bytes.toString())])));
      assert.deepEqual(await findings(clone), []);
      assert.deepEqual((await generate(clone)).changes, []);
    });
  }

  it('depend on nothing of the folder or the day', async () => {
    const elsewhere = copyOfGame('sample');
    await setUp(elsewhere);
    assert.deepEqual(treeOf(elsewhere), treeOf(await sampleStudio()));
  });
});
