import assert from 'node:assert/strict';
import { tempFolder, writeFiles } from '../support/folders';
import { CONFIG, quickFix, setUpGame, sharedServer, shows } from './studios';

const PLAN = '.codex/runs/20270104-120000-ab12c/plan.json';
const planWith = (hook = {}) =>
  JSON.stringify(
    {
      schemaVersion: 1,
      tasks: [
        { id: 'hook', title: 'Fire a hook', role: 'gameplay-programmer', ...hook },
        { id: 'rope', title: 'Draw the rope', role: 'technical-artist', dependsOn: ['hook'] },
        { id: 'try', title: 'Try the hook', role: 'qa-playtester', dependsOn: [] },
      ],
    },
    null,
    2,
  );

describe('language server: a plan', () => {
  const enter = sharedServer();

  it('is checked as it is typed, in a game with no set-up', async () => {
    const root = writeFiles(tempFolder(), { 'project.godot': 'config_version=5\n', [PLAN]: planWith() });
    const client = enter(root, PLAN);
    await shows(client);
    client.change(PLAN, planWith({ role: 'unity-specialist', writeFiles: ['../hook.gd'], dependsOn: ['rope', 'x'] }));
    await shows(
      client,
      `${PLAN} unknown_role "unity-specialist"`,
      `${PLAN} unsafe_path "../hook.gd"`,
      `${PLAN} unknown_task "x"`,
      `${PLAN} cycle "hook"`,
    );
  });

  it('has problems only while it is open', async () => {
    const client = enter(setUpGame({ [PLAN]: planWith({ role: 'wizard' }) }), CONFIG);
    await shows(client);
    client.open(PLAN);
    await shows(client, `${PLAN} unknown_role "wizard"`);
    client.close(PLAN);
    await shows(client);
  });

  it('mends a misspelt role', async () => {
    const client = enter(setUpGame({ [PLAN]: planWith({ role: 'gameplay-programer' }) }), PLAN);
    await quickFix(client, PLAN, 'gameplay-programer', /gameplay-programmer/);
    assert.equal(client.textOf(PLAN), planWith());
    await shows(client);
  });

  it('offers the other items as dependencies', async () => {
    const client = enter(setUpGame({ [PLAN]: planWith() }), PLAN);
    const items = await client.askAt('completion', PLAN, '"dependsOn": [|]');
    assert.deepEqual(
      items.map(({ label }) => label),
      ['hook', 'rope'],
    );
  });

  it('follows the renaming of a custom role', async () => {
    const client = enter(setUpGame({ [PLAN]: planWith({ role: 'custom-lore' }) }), PLAN, CONFIG);
    client.applyEdit(await client.askAt('rename', PLAN, 'custom-|lore', { newName: 'custom-canon' }));
    assert.equal(client.textOf(PLAN), planWith({ role: 'custom-canon' }));
    assert.match(client.textOf(CONFIG), /"id": "custom-canon"/);
  });
});
