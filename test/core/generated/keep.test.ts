import assert from 'node:assert/strict';
import fs from 'node:fs';
import { planKeep } from '../../../core';
import { render } from '../../support/core';
import { writeFiles } from '../../support/folders';
import {
  BUGFIX,
  carriedOut,
  edit,
  editJson,
  findings,
  jsonOf,
  sampleStudio,
  STUDIO,
  studioAt,
  textOf,
  WRITER,
} from '../../support/set-up';

const CONFIG = '.codex/studio/config.json';
const keep = async (folder, file) => carriedOut(planKeep(await studioAt(folder), file));
const under = (heading, line) => (text) => text.replace(`## ${heading}\n\n`, `$&${line}\n\n`);
const timesIn = (text, part) => text.split(part).length - 1;

async function promptAfter(folder, file, spoil) {
  const { id } = await keep(edit(folder, file, spoil), file);
  return (await render(folder, { kind: file === WRITER ? 'role' : 'workflow', id, objective: 'Row' })).text;
}

describe('keeping an edit as a custom entry', () => {
  for (const [file, list, basedOn, heading] of [
    [BUGFIX, 'workflows', 'bugfix', 'Method'],
    [WRITER, 'roles', 'writer', 'Role Instructions'],
  ]) {
    it(`moves an edit of ${file} into prompts, and generates the file again`, async () => {
      const folder = await sampleStudio();
      const generated = textOf(folder, file);
      const ownLine = generated.split(`## ${heading}\n\n`)[1].slice(0, 40);
      const spoil = (text) => `${under(heading, 'Ask Inès first.')(text)}\n## House rules\n\nNo puns.\n`;
      const prompt = await promptAfter(folder, file, spoil);
      assert.deepEqual(
        ['Ask Inès first.', 'No puns.', ownLine, 'sha256'].map((part) => timesIn(prompt, part)),
        [1, 1, 1, 0],
      );
      const [entry] = jsonOf(folder, CONFIG)[list];
      assert.deepEqual([entry.id, entry.basedOn], [`custom-${basedOn}`, basedOn]);
      assert.deepEqual([textOf(folder, file), await findings(folder)], [generated, []]);
    });
  }

  for (const written of [1, 2])
    it(`makes no second copy when it is repeated after ${written} of its 3 writes`, async () => {
      const folder = edit(await sampleStudio(), WRITER, under('Review Checklist', '- No puns'));
      const plan = await planKeep(await studioAt(folder), WRITER);
      await carriedOut({ ...plan, changes: plan.changes.slice(0, written) });
      await keep(folder, WRITER);
      assert.deepEqual(fs.readdirSync(`${folder}/.codex/studio/roles`), ['custom-writer.md']);
      assert.deepEqual([jsonOf(folder, CONFIG).roles.length, await findings(folder)], [1, []]);
      const other = await keep(edit(folder, WRITER, under('Review Checklist', '- No rhymes')), WRITER);
      assert.equal(other.id, 'custom-writer-2');
    });

  it('takes a file with damaged markers or none, backs it up, and never reuses an ID', async () => {
    const folder = await sampleStudio();
    edit(folder, CONFIG, (text) => `// Ours.\n${text}`);
    const texts = [`${textOf(folder, WRITER).replace(/.*\n/, '')}First.\n`, 'Second.\n'];
    const ids = new Set();
    for (const text of texts) {
      const { id, backup } = await keep(writeFiles(folder, { [WRITER]: text }), WRITER);
      const { text: prompt } = await render(folder, { kind: 'role', id, objective: 'Row' });
      assert.deepEqual(prompt.match(/First\.|Second\.|sha256/g), [text.trim().split('\n').at(-1)]);
      assert.equal(textOf(folder, `${backup}/${WRITER}`), text);
      ids.add(id);
    }
    assert.deepEqual([ids.size, await findings(folder)], [2, []]);
    assert.match(textOf(folder, CONFIG), /^\/\/ Ours\.\n/);
  });

  it("puts an edited checklist in place of the original's", async () => {
    const folder = await sampleStudio();
    const [, dropped] = /## Review Checklist\n\n- (.*)/.exec(textOf(folder, WRITER)) ?? [];
    const prompt = await promptAfter(folder, WRITER, (text) => text.replace(`- ${dropped}`, '- it rhymes'));
    assert.deepEqual([timesIn(prompt, 'it rhymes'), timesIn(prompt, dropped)], [1, 0]);
  });

  it('does not take outdated facts about the game for part of the edit', async () => {
    const folder = editJson(await sampleStudio(), STUDIO, { name: 'Renamed' });
    const prompt = await promptAfter(folder, WRITER, under('Role Instructions', 'Rhyme.'));
    assert.deepEqual([timesIn(prompt, 'Rhyme.'), timesIn(prompt, 'Ledge Hopper, made with')], [1, 0]);
  });

  it('refuses what is no edited role prompt or workflow file', async () => {
    const reference = 'docs/engine-reference/godot/VERSION.md';
    const folder = await sampleStudio({ [reference]: 'Mine.\n' });
    for (const file of [BUGFIX, reference, 'AGENTS.md', 'README.md'])
      await assert.rejects(keep(folder, file), { code: 'usage' });
  });

  it('leaves the edit where it is when config.json is broken or newer', async () => {
    const folder = await sampleStudio({ [WRITER]: 'Mine.\n' });
    for (const config of ['{ "roles": [', '{ "schemaVersion": 2 }', '{ "schemaVersion": 1, "roles": {} }']) {
      await assert.rejects(keep(writeFiles(folder, { [CONFIG]: config }), WRITER), { code: 'invalid_file' });
      assert.deepEqual([textOf(folder, WRITER), textOf(folder, CONFIG)], ['Mine.\n', config]);
    }
  });
});
