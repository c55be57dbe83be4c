import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { promptOf } from '../cli/runs/stories';
import { copyOfGame, writeFiles } from '../support/folders';
import { CODEX_FOLDER } from '../support/paths';
import { startCli } from '../support/runs';
import { patch, say } from '../support/scripted-model';
import { until } from '../support/until';
import { withEditor } from '../support/with-editor';

const conflict = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> other\n`;

describe('checking the game in the installed .vsix, by mouse and keyboard', function () {
  this.timeout(600_000);
  const editor = withEditor({ settings: { 'gameStudio.codex.path': path.join(CODEX_FOLDER, 'codex') } });

  it('fills Problems, follows the disk and a buffer, has Codex fix one, repeats nobody, and stops', async () => {
    const game = copyOfGame('sample', { 'scripts/dash.gd': `extends Node\n${conflict('var a = 1', 'var a = 2')}` });
    const bench = await editor.open(game);
    const { keyboard } = bench.page;
    const ours = bench.page.locator('.markers-panel .monaco-list-row', { hasText: 'A merge left this conflict' });
    await bench.command('Game Studio: Check game');
    await bench.notification('Found 1 error and 0 warnings in the game').waitFor();
    await ours.waitFor();

    await bench.openFile('scripts/dash.gd');
    await bench.select('=======');
    await keyboard.press('Delete');
    await bench.problemsAre(0);
    await keyboard.press('Control+z');
    await bench.problemsAre(1);

    editor.model.play(patch({ 'scripts/dash.gd': 'extends Node\nvar a = 2' }), say('Kept the newer value.'));
    await bench.select('<<<<<<< HEAD');
    await bench.quickFix('Fix with Codex');
    await bench.pick('Allow edits');
    await bench.notification('1 file changed').waitFor({ timeout: 90_000 });
    assert.match(promptOf(editor.model.requests[0]), /scripts\/dash\.gd:2: A merge left this conflict/);
    await bench.problemsAre(0);

    // An asset's import settings are in none of a programmer's areas.
    writeFiles(game, { 'moth.png.import': conflict('a=1', 'a=2') });
    await bench.problemsAre(1);
    editor.model.play(patch({ 'moth.png.import': 'a=2' }), say('Kept the newer value.'));
    await bench.command('View: Focus Problems');
    await ours.dblclick();
    await bench.page.locator('.monaco-editor.focused[data-uri$="moth.png.import"]').waitFor();
    await bench.quickFix('Fix with Codex');
    await bench.pick('Allow edits');
    await bench.problemsAre(0);
    const newest = async () => (await startCli(game, 'runs list --json')).json()[0];
    await until('the run', async () => (await newest()).status !== 'running');
    assert.equal((await newest()).status, 'done');

    // VS Code's own JSON support stands in for an engine's: it reports a file only while that is open.
    writeFiles(game, { 'data/levels.json': conflict('[1]', '[2]') });
    await bench.problemsAre(1);
    await bench.command('View: Focus Problems');
    await ours.waitFor();
    await bench.openFile('data/levels.json');
    await ours.waitFor({ state: 'hidden' });
    await bench.command('View: Close All Editors');
    await ours.waitFor();

    await bench.page.getByRole('button', { name: 'Game check: 1 error' }).click();
    await bench.pick('Stop checking');
    await bench.problemsAre(0);
    fs.rmSync(path.join(game, 'data'), { recursive: true });
    await bench.command('Game Studio: Check game');
    await bench.notification('Found no problems in the game').waitFor();
  });
});
