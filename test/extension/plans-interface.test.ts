import assert from 'node:assert/strict';
import path from 'node:path';
import { GOAL, HOOK, item, plannedRun, planOf, playTeam } from '../core/plans/plans';
import { studioFile } from '../support/core';
import { copyOfGame } from '../support/folders';
import { CODEX_FOLDER } from '../support/paths';
import { readJson } from '../support/runs';
import { say } from '../support/scripted-model';
import { withEditor } from '../support/with-editor';

describe('plans and sprints in the installed .vsix, by mouse and keyboard', function () {
  this.timeout(600_000);
  const editor = withEditor({
    settings: { 'gameStudio.codex.path': path.join(CODEX_FOLDER, 'codex'), 'gameStudio.run.maxConcurrency': 2 },
  });

  it('takes a goal through an edited plan and a sprint to done', async () => {
    const game = copyOfGame('sample', studioFile({ studioMode: 'strict-studio' }));
    const bench = await editor.open(game);
    const click = (text, name) => bench.notification(text).getByRole('button', { name }).click();
    await bench.showViews('Tasks', 'Runs');
    const plan = planOf(...HOOK.tasks, item('shop'), item('spell', { role: 'wizard' }));
    editor.model.play(say(JSON.stringify(plan)));
    await bench.command('Launch workflow');
    await bench.answer('Search for a workflow', GOAL);
    await bench.answer('What should be restructured', 'add a grappling hook');
    await bench.pick('Start planning');

    await click('has a fault. Unknown role "wizard"', 'Review plan');
    await bench.rows.filter({ hasText: 'Unknown role "wizard"' }).waitFor();
    await bench.page.locator('.quick-input-widget').getByRole('button', { name: 'Edit the plan' }).click();
    await bench.page.locator('.tab.active', { hasText: 'plan.json' }).waitFor();
    await bench.command('View: Focus Problems');
    await bench.page.locator('.markers-panel .monaco-list-row', { hasText: 'Unknown role "wizard"' }).dblclick();
    await bench.page.locator('.monaco-editor.focused[data-uri$="plan.json"]').waitFor();
    await bench.select('The rope works');
    await bench.page.keyboard.insertText('The rope sags');
    await bench.page.locator('.editor-actions').getByRole('button', { name: 'Review plan' }).click();
    await bench.pick('Build the shop');
    await bench.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await bench.rows.filter({ hasText: 'as a sprint' }).waitFor();
    await bench.pick('Create and approve 3 tasks, as a sprint');
    await bench.row('Runs', /plan applied/).waitFor();

    await click('has 3 tasks', 'Start sprint');
    const prompts = playTeam(editor.model);
    await bench.inline(bench.row('Tasks', /active sprint · 0 of 3 done/), 'Run sprint');
    await bench.pick('Run 3 tasks');
    await bench.row('Tasks', /active sprint · 3 of 3 done/).waitFor({ timeout: 120_000 });
    assert.match(prompts.rope, /The rope sags/);
    assert.equal(readJson(game, '.codex/tasks.json').tasks.length, 3);
    await bench.command('Close sprint');
    await bench.notification('with nothing unfinished').waitFor();
  });

  it('plans again, and carries what a sprint leaves unfinished over to the next', async () => {
    const game = copyOfGame('sample', plannedRun(HOOK));
    const bench = await editor.open(game);
    const click = (text, name) => bench.notification(text).getByRole('button', { name }).click();
    const ok = () => bench.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await bench.showViews('Tasks', 'Runs');
    editor.model.play(say(JSON.stringify(planOf(item('zip'), item('line')))));
    await bench.contextMenu(bench.row('Runs', /plan to review/), /again/);
    await click('has 2 tasks', 'Review plan');
    await bench.asked('Untick what you do not want');
    await ok();
    await bench.pick('Create and approve 2 tasks');
    await click('Created 2 tasks. Approved 2 scopes.', 'Make a sprint');
    await bench.asked('Which tasks go in the sprint?');
    await ok();
    await bench.answer('What is it called?', 'First');
    await bench.answer('What should it achieve?', '');
    await bench.inline(bench.row('Tasks', /First, planned sprint/), 'Start sprint');

    await bench.contextMenu(bench.row('Tasks', /First, active sprint/), 'Edit sprint');
    await bench.pick('Build the zip');
    await ok();
    await bench.answer('What is it called?', 'First');
    await bench.answer('What should it achieve?', 'A line');
    await bench.row('Tasks', /0 of 1 done/).waitFor();
    await bench.command('Show sprint');
    await bench.page.locator('.view-line', { hasText: /Goal.*A\sline/ }).waitFor();
    await bench.inline(bench.row('Tasks', /First, active sprint/), 'Close sprint');
    await bench.dialog('task-002: Build the line (ready)', 'Close sprint');
    await click('with 1 task unfinished', 'Carry over to a new sprint');
    await bench.asked('Which tasks go in the sprint?');
    await ok();
    await bench.answer('What is it called?', 'Second');
    await bench.answer('What should it achieve?', '');
    await bench.row('Tasks', /Second, planned sprint · 0 of 1 done/).waitFor();
  });
});
