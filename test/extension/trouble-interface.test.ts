import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { board, DASH, has, node, task, taskIn } from '../cli/runs/stories';
import { studioFile } from '../support/core';
import { copyOfGame, writeFiles } from '../support/folders';
import { committed } from '../support/git';
import { CODEX_FOLDER } from '../support/paths';
import { boardAt } from '../support/runs';
import { ANSWER, hang, patch, say } from '../support/scripted-model';
import { until } from '../support/until';
import { withEditor } from '../support/with-editor';

const CONFLICT = 'extends Node\n<<<<<<< HEAD\nvar a = 1\n=======\nvar a = 2\n>>>>>>> other';
const PROBLEM = /A merge left this conflict/;
// Fails in the sandbox, which keeps `.codex` from it. Outside, it fails as a compiler would.
const VERIFY = node(
  `fs.writeFileSync('.codex/verified', ''); console.log('${DASH}:2:1: error: No cooldown'); process.exit(1)`,
);
// Never ends in the sandbox, as an engine that waits for the network.
const STALLS = {
  ...node("fs.writeFile('.codex/swum', '', (error) => error && setTimeout(() => {}, 60000))"),
  timeoutSeconds: 2,
};

describe('what goes wrong, in the installed .vsix', function () {
  this.timeout(600_000);
  const editor = withEditor({ settings: { 'gameStudio.codex.path': path.join(CODEX_FOLDER, 'codex') } });
  const gameWith = (titles, state = {}, fields = {}) =>
    copyOfGame('sample', {
      ...board(...titles.map((title, index) => task({ id: `task-00${index + 1}`, title, ...fields[title] }))),
      ...studioFile({ studioMode: 'fast-prototype', ...state }),
    });
  const press = (bench, text, name) =>
    bench.notification(text).getByRole('button', { name, exact: true }).click({ timeout: 90_000 });
  const opens = (bench, file, line) =>
    Promise.all([
      bench.page.locator(`.editor-group-container.active .monaco-editor[data-uri$="${file}"]`).waitFor(),
      bench.statusBar(`Ln ${line},`).waitFor(),
    ]);

  it('runs unverified, offers to leave the sandbox, lists failures under a run, and cancels one', async () => {
    const game = gameWith(
      ['Walk', 'Jump', 'Dash', 'Wait', 'Swim'],
      { verification: VERIFY },
      { Swim: { verification: STALLS } },
    );
    const bench = await editor.open(game);
    const run = async (title, ...steps) => {
      editor.model.play(...steps);
      await bench.command('Notifications: Clear All Notifications');
      await bench.contextMenu(bench.row('Tasks', new RegExp(`^${title}`)), /^Run task$/);
    };
    await bench.showViews('Tasks', 'Runs');
    await run('Walk', patch({ 'scripts/walk.gd': '# walk' }), say('Walks.'));
    await bench.dialog('Allow this verification command?', 'Run unverified');
    await bench.row('Runs', /Walk, done.*unverified/).waitFor({ timeout: 90_000 });

    await run('Swim', patch({ 'scripts/swim.gd': '# swim' }), say('Swims.'));
    await bench.dialog('Allow this verification command?', 'Allow in the sandbox');
    await press(bench, 'sandbox may be the cause', 'Try outside the sandbox…');
    // VS Code shows no more than three toasts within 800 ms.
    await bench.page.waitForTimeout(1000);
    await bench.dialog('setTimeout', 'Allow outside it');
    await bench.notification(/passed/).waitFor();

    await run('Jump', patch({ 'scripts/jump.gd': '# jump' }), say('Jumps.'));
    await bench.dialog('Allow this verification command?', 'Allow in the sandbox');
    await bench.row('Runs', /Verification: failed/).waitFor({ timeout: 90_000 });
    assert.ok(!has(game, '.codex/verified'));
    await bench.row('Runs', 'Try outside the sandbox').click();
    await bench.dialog('Allow this verification command?', 'Allow outside it');
    await bench.page.locator('.markers-panel .monaco-list-row', { hasText: 'No cooldown' }).waitFor();

    await run('Dash', patch({ [DASH]: 'extends Node\n# dash' }), say('Dashes.'));
    await bench.row('Runs', /No cooldown, scripts\/dash\.gd:2/).click({ timeout: 90_000 });
    await opens(bench, DASH, 2);

    const asked = editor.model.requests.length;
    await run('Wait', hang());
    await until('Codex to ask', () => editor.model.requests.length > asked);
    await bench.statusBar('Codex: Wait').click();
    await bench.page.locator('.notification-list-item', { hasText: 'Codex: Wait' }).getByText('Cancel').click();
    await bench.row('Runs', /Wait, cancelled/).waitFor();
    assert.equal(taskIn(game, 3).status, 'ready');
  });

  it('cancels a checkpoint that is slow, before Codex starts', async () => {
    const game = gameWith([]);
    const bench = await editor.open(game);
    await bench.command('Render workflow prompt');
    await bench.pick('Fix a bug');
    await bench.answer('What goes wrong?', 'no roll');
    // A lock that is held stands in for a large game.
    const { release } = await boardAt(game).tryLock('checkpoints', 'a test');
    try {
      await bench.clickLens('Run in Codex', bench.notification('Taking a checkpoint'));
      await press(bench, 'Taking a checkpoint', 'Cancel');
      // Nothing shows when the click has reached the extension, and tidying up needs the same lock.
      await bench.page.waitForTimeout(1000);
    } finally {
      release();
    }
    await bench.notification('cancelled before Codex started').locator('.codicon-info').waitFor();
    assert.deepEqual(fs.readdirSync(path.join(game, '.codex/runs')), ['.gitignore']);
  });

  it('lists the problems that a worktree run and an interactive one bring into the game', async () => {
    const game = committed(gameWith(['Dash', 'Jump'], {}, { Jump: { verification: VERIFY } }));
    const bench = await editor.open(game);
    await bench.showViews('Tasks', 'Runs');
    editor.model.play(patch({ [DASH]: CONFLICT }), say('Dashes.'));
    await bench.contextMenu(bench.row('Tasks', /^Dash/), 'Run task in a worktree');
    await bench.notification('The game has 1 new error').waitFor({ timeout: 90_000 });
    await bench.row('Runs', PROBLEM).click();
    await opens(bench, `${taskIn(game).worktree}/${DASH}`, 2);

    editor.model.play(patch({ 'scripts/jump.gd': '# jump' }), say('Jumps.'));
    await bench.contextMenu(bench.row('Tasks', /^Jump/), 'Run task in a worktree');
    await bench.dialog('Allow this verification command?', 'Allow in the sandbox');
    await bench.row('Runs', 'Try outside the sandbox').click({ timeout: 90_000 });
    await bench.dialog('Allow this verification command?', 'Allow outside it');
    await bench.notification('is in a worktree').getByRole('button', { name: 'Run again' }).waitFor();
    assert.ok(!has(game, '.codex/verified'));

    // The interactive Codex also asks for a title, at a time of its own choosing.
    const edit = (request) =>
      JSON.stringify(request).includes('Write policy') &&
      request.text?.format === undefined &&
      !has(game, 'scripts/roll.gd')
        ? patch({ 'scripts/roll.gd': CONFLICT })
        : say(ANSWER);
    editor.model.play(edit, edit, edit, edit);
    await bench.command('Notifications: Clear All Notifications');
    await bench.command('Render workflow prompt');
    await bench.pick('Fix a bug');
    await bench.answer('What goes wrong?', 'no roll');
    await bench.clickLens('Run in Codex', bench.page.locator('.terminal-wrapper.active', { hasText: 'Trust' }));
    await bench.trustInCodex();
    await bench.terminalShows(new RegExp(ANSWER));
    await bench.terminal.click();
    await bench.page.keyboard.type('/quit', { delay: 50 });
    await bench.page.waitForTimeout(300);
    await bench.page.keyboard.press('Enter');
    await bench.notification(/1 new error.*roll\.gd/).waitFor();
    await bench.row('Runs', /A merge left this conflict.*roll\.gd:2/).click();
    await opens(bench, 'scripts/roll.gd', 2);
  });

  it('shows a view as it opens, outlives its language server, and words an unexpected error', async () => {
    const game = writeFiles(gameWith(['Dash'], { studioMode: 'strict-studio' }), { [DASH]: CONFLICT });
    const bench = await editor.open(game);
    await bench.studioIcon.click();
    await bench.row('Tasks', /^Dash/).waitFor();
    for (const view of ['Approvals', 'Roles'].map((name) => bench.view(name))) {
      await view.locator('.pane-header .title').click();
      // Left to itself, VS Code has the rows at once, and draws them two seconds later.
      await view.locator('.monaco-list-rows[style*="height"]').waitFor({ state: 'attached' });
      await view.getByRole('treeitem').first().waitFor({ timeout: 1200 });
    }

    const serverId = () =>
      execFileSync('ps', ['-Aww', '-o', 'pgid=,pid=,args='], { encoding: 'utf8' })
        .split('\n')
        .map((line) => line.trim().split(/\s+/))
        .filter(
          ([group, , ...args]) => Number(group) === editor.server.pid && args.join(' ').includes('dist/server.js'),
        )
        .map(([, id]) => Number(id))[0];
    await bench.command('Game Studio: Check game');
    await bench.notification('Found 1 error').waitFor();
    const first = serverId();
    process.kill(first, 'SIGKILL');
    await until('a new server', () => ![first, undefined].includes(serverId()));
    writeFiles(game, { 'scripts/roll.gd': CONFLICT });
    const counted = bench.page.getByRole('button', { name: 'Game check: 2 errors' });
    await counted.waitFor();

    // A server that is held still stands in for a large game.
    const second = serverId();
    await bench.notification('Checking the game').waitFor({ state: 'detached' });
    process.kill(second, 'SIGSTOP');
    try {
      await bench.command('Game Studio: Check game');
      await press(bench, 'Checking the game', 'Cancel');
      await bench.notification('Checking the game').waitFor({ state: 'detached' });
      await counted.waitFor({ state: 'detached' });
    } finally {
      process.kill(second, 'SIGCONT');
    }

    // As when an update removes the old version's folder under a window that still runs it.
    const own = fs.readdirSync(editor.server.extensions).find((name) => name.includes('open-gamestudio'));
    const bundle = path.join(editor.server.extensions, own, 'dist/extension-studio.js');
    fs.renameSync(bundle, `${bundle}.away`);
    try {
      await bench.command('Game Studio: Show status');
      const shown = bench.notification('met an unexpected error');
      await shown.waitFor();
      assert.doesNotMatch(await shown.innerText(), /stack|\bat \S+ \(/i);
      assert.match(await bench.copiedBy(shown.getByRole('button', { name: 'Copy details' })), /\n\s+at /);
    } finally {
      fs.renameSync(`${bundle}.away`, bundle);
    }
  });
});
