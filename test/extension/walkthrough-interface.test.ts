import assert from 'node:assert/strict';
import path from 'node:path';
import { DASH, has, taskIn } from '../cli/runs/stories';
import { copyOfGame } from '../support/folders';
import { CODEX_FOLDER } from '../support/paths';
import { patch, say } from '../support/scripted-model';
import { until } from '../support/until';
import { withEditor } from '../support/with-editor';

describe('the walkthrough in the installed .vsix, by keyboard', function () {
  this.timeout(600_000);
  const editor = withEditor({ settings: { 'gameStudio.codex.path': path.join(CODEX_FOLDER, 'codex') } });

  it('leads from an open game to a prompt, a first task and its diff, with a way on at each step', async () => {
    const game = copyOfGame('sample');
    const bench = await editor.open(game);
    const { page } = bench;
    const step = (title) => page.locator('.getting-started-step', { hasText: title }).first();
    const isDone = (title) => step(title).locator('.codicon.complete').waitFor();
    const hasFocus = (target) => target.evaluate((own) => own.ownerDocument.activeElement === own);
    const inStep = page.locator('.getting-started-step:focus');
    /** Longer than a step waits before it takes the focus for itself. */
    const pause = () => page.waitForTimeout(500);
    async function tabTo(target, keys) {
      for (let presses = 0; !(await hasFocus(target)); presses++) {
        assert.ok(presses < 30, `${keys} never reached ${target}`);
        await page.keyboard.press(keys);
      }
    }
    async function take(title, name) {
      await bench.command('Game Studio: Get started', 'keyboard');
      await inStep.waitFor();
      await pause();
      const isAbove = (await step(title).boundingBox()).y < (await inStep.boundingBox()).y;
      await tabTo(step(title), isAbove ? 'Shift+Tab' : 'Tab');
      await page.keyboard.press('Enter');
      await pause();
      await tabTo(step(title).locator('a').filter({ hasText: name }), 'Tab');
      await page.keyboard.press('Enter');
    }
    async function type(question, text) {
      await bench.asked(question);
      await pause();
      await page.keyboard.type(text);
      await page.keyboard.press('Enter');
    }
    async function enterOn(text) {
      await page.locator('.quick-input-list .monaco-list-row.focused', { hasText: text }).waitFor();
      await pause();
      assert.ok(await hasFocus(bench.input), `the list with "${text}" has lost the focus`);
      await page.keyboard.press('Enter');
    }

    await bench.command('Game Studio: Get started', 'keyboard');
    await bench.webview.getByText('One sentence becomes a brief').waitFor({ timeout: 60_000 });
    assert.equal(await step('Open your game').count(), 0);
    await take('Render a prompt', 'Render workflow prompt');
    await enterOn('Fix a bug');
    await type('What goes wrong?', 'coins count twice');
    await enterOn('Allow edits');
    await bench.lens('Tracked run');
    await isDone('Render a prompt');

    // Out of order, which must not be a dead end.
    await take('Read the diff', 'Show changes');
    await bench.notification('There is no run').getByRole('button', { name: 'Create task' }).waitFor();
    await take('Create a task', 'Create task');
    await type('What is to be done?', 'Add a dash with a short cooldown');
    await enterOn('Gameplay Programmer');
    await enterOn('Create the task');
    await isDone('Create a task');

    await take('Connect Codex', 'Check my set-up');
    await enterOn('Codex');
    await isDone('Connect Codex');

    editor.model.play(patch({ [DASH]: '# cooldown' }), say('Added a dash.'));
    await take('Run it', 'Run task');
    await enterOn('Add a dash');
    await page.getByRole('dialog').getByRole('button', { name: 'Allow edits' }).press('Enter');
    await until('the run', () => taskIn(game).status === 'done', 90_000);
    await take('Read the diff', 'Show changes');
    await enterOn('Add a dash');
    await page.locator('.monaco-diff-editor .view-line', { hasText: /#\scooldown/ }).waitFor();

    await take('Read the diff', 'undo the run');
    await enterOn('Add a dash');
    await until('the undo', () => !has(game, DASH));

    await take('Check the game', 'Check game');
    await bench.notification('Found no problems').waitFor();
  });
});
