import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import toml from 'smol-toml';
import yaml from 'yaml';
import { listExports, planExport, planSettings, withUnixLineEnds } from '../../../core';
import { splitFrontMatter } from '../../../core/catalog/front-matter';
import { agentText, skillText } from '../../../core/generated/exports/formats';
import { exportFile, exportName } from '../../../core/generated/exports/places';
import { readStamp, rendition, stamped } from '../../../core/generated/markers';
import { copyOfGame, writeFiles } from '../../support/folders';
import {
  builtIn,
  carriedOut,
  changedSince,
  crlf,
  edit,
  editJson,
  exists,
  findings,
  generate,
  jsonOf,
  sampleStudio,
  setUp,
  STUDIO,
  studioAt,
  textOf,
  treeOf,
} from '../../support/set-up';

const CONFIG = '.codex/studio/config.json';
const skill = (id) => ({ kind: 'skills', id });
const agent = (id) => ({ kind: 'agents', id });
const BOTH = [skill('bugfix'), agent('writer')];

const change = async (folder, asked) => carriedOut(planExport(await studioAt(folder), asked));
const exported = async (add = BOTH, files = {}) => (await change(await sampleStudio(files), { add })).folder.realRoot;
const stateOf = async (folder) => (await listExports(await studioAt(folder)))[0].state;

describe('an export that was saved in another encoding', () => {
  const marked = (encoding) => (text) => Buffer.from(`\ufeff${text}`, encoding);
  for (const [name, wanted, resave, state] of [
    ['a skill with a byte-order mark', skill('bugfix'), marked('utf8'), 'stale'],
    ['an agent in UTF-16', agent('writer'), marked('utf16le'), 'stale'],
    ['an agent with a byte-order mark', agent('writer'), marked('utf8'), 'fresh'],
  ])
    it(`is ${state} as ${name}`, async () => {
      const folder = await exported([wanted]);
      const file = path.join(folder, exportFile(wanted));
      const text = fs.readFileSync(file, 'utf8');
      fs.writeFileSync(file, resave(text));
      assert.equal(await stateOf(folder), state);
      await generate(folder);
      assert.deepEqual(fs.readFileSync(file), state === 'stale' ? Buffer.from(text) : resave(text));
    });
});

const CUSTOM = {
  [CONFIG]: {
    schemaVersion: 1,
    roles: [
      {
        id: 'custom-lore',
        displayName: 'Lore: "keeper"',
        promptFile: 'lore.md',
        contextStrategy: 'minimal',
        expectedOutputs: ['a ruling'],
        reviewChecklist: ['it is canon'],
      },
    ],
    workflows: [
      {
        id: 'custom-canon',
        role: 'custom-lore',
        phase: 'review',
        objective: 'Judge {{focus}}.',
        file: 'canon.md',
        aliases: ['canon'],
        inputs: [{ name: 'focus', label: 'What?', type: 'text', required: true }],
        templateIds: ['custom-ruling'],
      },
    ],
    templates: [
      {
        id: 'custom-ruling',
        category: 'design',
        path: 'ruling.md',
        description: 'A ruling',
        roles: ['custom-lore'],
        workflows: ['custom-canon'],
      },
    ],
  },
  'lore.md': 'Keep C:\\lore """ straight.\n',
  'canon.md': 'Weigh {{focus}}.\n\n- [if unity] Open the prefab.\n- [if godot] Open the scene.\n',
  'ruling.md': '# Ruling\n\nCanon or not.\n',
};

describe('exports', () => {
  it('are written only on request, and taking them back leaves the project as it was', async () => {
    const folder = edit(await sampleStudio(), STUDIO, (text) => crlf(`// Ours.\n${text}`));
    const before = treeOf(folder);
    assert.deepEqual([exists(folder, '.agents'), exists(folder, '.codex/agents')], [false, false]);
    await change(folder, { add: [...BOTH, ...BOTH] });
    assert.deepEqual([await findings(folder), (await change(folder, { add: BOTH })).changes], [[], []]);
    await change(folder, { remove: [skill('gamedev-bugfix'), agent('writer')] });
    assert.deepEqual([treeOf(folder), exists(folder, '.agents')], [before, false]);
  });

  for (const game of ['sample', 'unity', 'unreal'])
    it(`of the whole catalog parse, and hold no placeholder, condition or machine path: ${game}`, async () => {
      const folder = copyOfGame(game);
      const { studio } = await setUp(folder);
      const catalog = await builtIn();
      const roles = catalog.rolesFor(studio.game.engine.id).map(({ id }) => id);
      const workflows = catalog.all('workflows').filter(({ role }) => roles.includes(role));
      const add = [...workflows.map(({ id }) => skill(id)), ...roles.map(agent)];
      await change(folder, { add });
      for (const each of add) {
        const text = textOf(folder, exportFile(each));
        const fields = each.kind === 'skills' ? yaml.parse(text.split('---\n')[1]) : toml.parse(text);
        assert.equal(fields.name, `gamedev-${each.id}`);
        assert.doesNotMatch(text, /\{\{\s*[\w-]+\s*\}\}|\[if |# undefined/, each.id);
        assert.ok(!text.includes(path.basename(folder)), each.id);
        for (const [, notes] of text.matchAll(/^- (docs\/engine-reference\/\S+): /gim))
          assert.ok(exists(folder, notes), notes);
      }
      assert.deepEqual(await findings(folder, ['error']), []);
    });

  it("of a custom workflow carry its role, its template and this engine's advice, and follow its files", async () => {
    const folder = await exported([skill('canon'), agent('custom-lore')], CUSTOM);
    const [skillFile, agentFile] = [skill('custom-canon'), agent('custom-lore')].map(exportFile);
    assert.match(
      textOf(folder, skillFile),
      /Judge FOCUS\.[^]*Weigh FOCUS\.\n\n- Open the scene\.[^]*C:\\lore[^]*# Ruling/,
    );
    assert.match(toml.parse(textOf(folder, agentFile)).developer_instructions, /Keep C:\\lore """ straight\./);
    writeFiles(folder, { 'ruling.md': '# Verdict\n\nYes.\n' });
    assert.deepEqual(await findings(folder), [`codex.generated.stale ${skillFile}`]);
    await generate(folder);
    assert.match(textOf(folder, skillFile), /# Verdict/);
  });

  it('stay while their entry is broken or gone, and can still be taken back', async () => {
    const file = exportFile(skill('custom-canon'));
    for (const damage of [{ 'lore.md': '' }, { [CONFIG]: '{ "roles": [' }, { [CONFIG]: { schemaVersion: 1 } }]) {
      const folder = writeFiles(await exported([skill('canon')], CUSTOM), damage);
      await generate(folder);
      assert.ok(exists(folder, file) && (await findings(folder)).includes(`codex.generated.unreadable ${file}`));
      await change(folder, { remove: [skill('custom-canon')] });
      assert.equal(exists(folder, file), false);
    }
  });

  it("refuse what is unknown, another engine's or not exported", async () => {
    const folder = await sampleStudio();
    await assert.rejects(change(folder, { add: [skill('bugfx')] }), { code: 'unknown_workflow' });
    await assert.rejects(change(folder, { add: [agent('unity-specialist')] }), { code: 'role_unavailable' });
    await assert.rejects(change(folder, { remove: [skill('bugfix')] }), { code: 'usage' });
  });

  for (const wanted of BOTH) {
    const file = exportFile(wanted);

    it(`${file} has each state of a generated file`, async () => {
      const folder = await exported([wanted]);
      const text = textOf(folder, file);
      for (const [state, content] of [
        ['fresh', crlf(text)],
        ['stale', text.replace(/(?<=source-input-sha256: )\w+/, '0'.repeat(64))],
        ['edited', text.replace('description', 'model: x\ndescription')],
        ['malformed', text.replace(/.*\n/, '')],
        ['malformed', `\n${text}`],
        ['legacy', text.replace(/^# (generated-by|source-input|rendered-body).*\n/gm, '')],
      ]) {
        writeFiles(folder, { [file]: content });
        assert.deepEqual(await findings(folder), state === 'fresh' ? [] : [`codex.generated.${state} ${file}`]);
        await generate(folder, { replaceLegacy: true });
        await change(folder, { add: [wanted] });
        assert.equal(textOf(folder, file), state === 'stale' ? text : content);
      }
      fs.rmSync(path.join(folder, file));
      assert.equal(await stateOf(folder), 'missing');
      await generate(folder);
      await carriedOut(planSettings(await studioAt(folder), { language: 'Polish' }));
      assert.equal(await stateOf(folder), 'stale');
      await generate(folder);
      assert.match(textOf(folder, file), /in this language: \\?"Polish/);
    });

    it(`${file} keeps a hand edit when it is taken back, until that is given up`, async () => {
      const folder = edit(await exported([wanted]), file, (text) => `${text}# Mine.\n`);
      const mine = textOf(folder, file);
      assert.equal((await change(folder, { remove: [wanted] })).leftAlone[0].file, file);
      await generate(folder);
      assert.deepEqual(await findings(folder), [`codex.generated.obsolete ${file}`]);
      const { backup } = await generate(folder, { replace: [file] });
      assert.deepEqual([exists(folder, file), textOf(folder, `${backup}/${file}`)], [false, mine]);
    });

    it(`${file} is refused where the user has their own, and their copies are left in peace`, async () => {
      const generated = textOf(await exported([wanted]), file);
      const folder = await sampleStudio({ [file]: 'Mine.\n', [file.replace(wanted.id, 'mine')]: generated });
      const before = treeOf(folder);
      assert.deepEqual((await change(folder, { add: [wanted] })).refused, [wanted]);
      await generate(folder, { replaceLegacy: true });
      assert.deepEqual([changedSince(before, folder), await findings(folder)], [[], []]);
    });
  }

  it('follow a list that was edited by hand', async () => {
    const folder = editJson(await exported(), STUDIO, { exports: { agents: ['producer'], later: 1 } });
    await generate(folder);
    assert.deepEqual(
      [...BOTH, agent('producer')].map((each) => exists(folder, exportFile(each))),
      [false, false, true],
    );
    await change(folder, { remove: [agent('producer')] });
    assert.deepEqual(jsonOf(folder, STUDIO).exports, { agents: [], later: 1 });
  });

  it('have distinct names that Codex takes and that lead nowhere else, whatever the ID', () => {
    const id = fc.oneof(fc.string({ maxLength: 100, size: 'max' }), fc.constantFrom('../x', 'a/b', 'A', 'a'));
    fc.assert(
      fc.property(id, fc.string({ minLength: 1 }), (one, more) => {
        assert.match(exportName(one), /^gamedev-[a-z0-9-]{0,56}$/);
        assert.notEqual(exportName(one), exportName(one + more));
      }),
    );
  });

  it('give any text back unchanged through YAML and TOML, with either line end', () => {
    const part = fc.constantFrom(...'"""|\'\'\'|"|\\|\\n|\n|---|#|: | |\t|\u007f|\u001b|\u2028|🐉|a|$&'.split('|'));
    const tricky = fc.array(part, { maxLength: 30 }).map((parts) => `a${parts.join('')}z`);
    fc.assert(
      fc.property(tricky, fc.boolean(), (text, isWindows) => {
        const fields = { name: 'gamedev-a', description: text, instructions: text };
        const [asSkill, asAgent] = [
          stamped(rendition('surface=skill id=a', {}, () => skillText(fields))),
          stamped(rendition('surface=agent id=a', {}, () => agentText(fields, 'low'))),
        ];
        const parsed = toml.parse(isWindows ? crlf(asAgent) : asAgent);
        assert.equal(withUnixLineEnds(parsed.developer_instructions), `${text}\n`);
        assert.deepEqual(yaml.parse(asSkill.split(/^---$/m)[1]), {
          name: 'gamedev-a',
          description: parsed.description,
        });
        assert.equal(splitFrontMatter(asSkill).body.trim(), text);
        assert.deepEqual([readStamp(asSkill).isEdited, readStamp(asAgent).isEdited], [false, false]);
      }),
    );
  });
});
