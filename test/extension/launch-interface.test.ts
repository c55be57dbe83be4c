import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { board, DASHES, promptOf, task } from '../cli/runs/stories';
import { studioFile } from '../support/core';
import { copyOfGame, writeFiles } from '../support/folders';
import { CODEX_FOLDER, inCheckout } from '../support/paths';
import { readJson } from '../support/runs';
import { patch, say } from '../support/scripted-model';
import { exists } from '../support/set-up';
import { until } from '../support/until';
import { withEditor } from '../support/with-editor';

describe('launching in the installed .vsix, by mouse and keyboard', function () {
  this.timeout(600_000);
  const editor = withEditor({ settings: { 'gameStudio.codex.path': path.join(CODEX_FOLDER, 'codex') } });

  it('says what is unavailable, splits a bug into steps, approves and runs them, and then a sprint', async () => {
    const game = copyOfGame('sample', studioFile({ studioMode: 'strict-studio' }));
    const bench = await editor.open(game);
    await bench.showViews('Workflows');
    await bench.view('Workflows').getByText('needs a new or empty project').waitFor();
    const lacksSprint = bench.view('Workflows').getByText('needs an active sprint');
    // Only the rows in sight are drawn.
    const scrollTo = async (target, by) => {
      await bench.view('Workflows').hover();
      await until('the row', async () => (await target.isVisible()) || bench.page.mouse.wheel(0, by), 60_000);
    };
    await scrollTo(lacksSprint, 120);
    const sprints = [{ id: 'sprint-001', name: 'One', status: 'active', tasks: [] }];
    writeFiles(game, { '.codex/sprints.json': { schemaVersion: 1, sprints } });
    await lacksSprint.waitFor({ state: 'hidden' });
    await scrollTo(bench.row('Workflows', /Fix a bug/), -120);
    const ask = async () => {
      await bench.inline(bench.row('Workflows', /Fix a bug/), 'Launch workflow');
      await bench.answer('What goes wrong?', 'coins count twice');
      await bench.asked('Approve and create 1 task');
    };
    await ask();
    await bench.page.keyboard.press('Escape');
    assert.equal(exists(game, '.codex/tasks.json'), false);

    await ask();
    await bench.pick('Split it into 3 steps');
    await bench.asked('for the prompt size alone');
    await bench.pick('Approve and create 3 tasks');
    editor.model.play(
      say('The signal fires twice.'),
      patch({ 'scripts/once.gd': 'extends Node' }),
      say('Fixed.'),
      say('Verdict: pass'),
    );
    await bench.notification('Created and approved 3 tasks').getByRole('button', { name: 'Run them' }).click();
    const isDone = () => readJson(game, '.codex/tasks.json').tasks.every(({ status }) => status === 'done');
    await until('the steps', isDone, 120_000);
    assert.match(promptOf(editor.model.requests[1]), /Results of earlier tasks[^]*The signal fires twice\./);

    const tasks = [...readJson(game, '.codex/tasks.json').tasks, task({ id: 'task-004' })];
    sprints[0].tasks.push({ taskId: 'task-004' });
    writeFiles(game, { ...board(...tasks), '.codex/sprints.json': { schemaVersion: 1, sprints } });
    editor.model.play(...DASHES);
    await bench.command('Game Studio: Launch workflow');
    await bench.answer('Search for a workflow', 'execute-sprint');
    await bench.pick('Approve and run 1 task');
    await until('the sprint', isDone, 120_000);
  });

  it('imports a pipeline and launches it, and starts a conversation from the palette', async () => {
    const yaml = fs.readFileSync(inCheckout('test', 'fixtures', 'boss-pipeline.yaml'));
    const game = copyOfGame('sample', { 'boss.yaml': yaml });
    const bench = await editor.open(game);
    await bench.command('Import workflow from YAML');
    await bench.asked('Import workflow');
    await bench.pick('boss.yaml');
    await bench.notification('Imported custom-boss-fight').getByRole('button', { name: 'Launch' }).click();
    await bench.answer('What is to be done?', 'the moth');
    await bench.asked('model gpt-5.5');
    await bench.pick('Create without approving');
    await bench.notification('Created 3 tasks').waitFor();
    assert.equal(exists(game, '.codex/approvals.json'), false);

    editor.model.play(say('The pitch is clear.'));
    await bench.command('Game Studio: Launch workflow');
    await bench.answer('Search for a workflow', 'design-review');
    await bench.page.locator('.quick-input-widget .quick-input-message').waitFor();
    await bench.input.press('Enter');
    await bench.pick('Give it to another role');
    await bench.answer('Search for a role', 'writer');
    await bench.asked('writer · ');
    await bench.pick('Start Codex');
    await bench.notification('is done').getByRole('button', { name: 'Show answer' }).waitFor();
    assert.match(promptOf(editor.model.requests.at(-1)), /# Role: .* \(writer\)/);
  });
});
