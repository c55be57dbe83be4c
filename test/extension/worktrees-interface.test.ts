import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { crew, direct } from '../cli/runs/crew';
import { board, DASH, has, task, taskIn } from '../cli/runs/stories';
import { copyOfGame, writeFiles } from '../support/folders';
import { commitAll, committed } from '../support/git';
import { CODEX_FOLDER } from '../support/paths';
import { patch, say, shell } from '../support/scripted-model';
import { withEditor } from '../support/with-editor';

describe('worktrees in the installed .vsix, by mouse and keyboard', function () {
  this.timeout(600_000);
  const editor = withEditor({ settings: { 'gameStudio.codex.path': path.join(CODEX_FOLDER, 'codex') } });

  it('runs a task in a worktree, refuses a commit that was not reviewed, and merges one that was', async () => {
    const game = writeFiles(committed(copyOfGame('sample', board(task()))), { 'ideas.md': 'Mine' });
    const bench = await editor.open(game);
    const click = (text, name) => bench.notification(text).getByRole('button', { name, exact: true }).click();
    const diffShows = (text) => bench.page.locator('.multiDiffEditor .view-line', { hasText: text }).first().waitFor();
    await bench.showViews('Tasks', 'Runs');
    editor.model.play(
      patch({ [DASH]: '# cooldown' }),
      shell("echo '# dashes' >> scripts/player.gd"),
      say('Added a dash.'),
    );
    await bench.contextMenu(bench.row('Tasks', /Add a dash/), 'Run task in a worktree');
    await bench.dialog('Let Codex edit files?', 'Allow edits');
    await bench.dialog('uncommitted work in 1 file: ideas.md', 'Make the worktree');
    await click('2 files changed', 'Review and merge');
    await bench.row('Tasks', /Awaiting your merge/).waitFor();
    await bench.page.locator('.activitybar [aria-label*="1 unmerged task"]').first().waitFor();
    await diffShows(/cooldown/);
    await bench.notification('into main?').waitFor();

    const tree = path.join(game, '.codex/worktrees', taskIn(game).worktree);
    commitAll(writeFiles(tree, { [DASH]: '# unseen\nconst A = preload("res://gone.gd")\n' }));
    await click('into main?', 'Merge');
    await bench.notification('is now at another commit').waitFor();
    assert.ok(!has(game, DASH));

    await bench.inline(bench.row('Tasks', /Add a dash/), 'Review and merge a task');
    await diffShows(/unseen/);
    await bench.notification('would then have 1 new error').waitFor();
    writeFiles(tree, { 'scripts/left.gd': '# left over' });
    await click('into main?', 'Merge anyway');
    await click('has uncommitted work: scripts/left.gd', 'Commit what is left');
    await click('Committed 1 file', 'Review and merge');
    await click('changes 3 files', 'Merge anyway');
    await bench.notification('Merged task-001 into main').waitFor();
    await bench.row('Tasks', /^Done/).waitFor();
    assert.deepEqual([has(game, DASH), fs.existsSync(tree)], [true, false]);
  });

  it('runs a sprint in worktrees from its pre-flight, and then the ready tasks in worktrees', async () => {
    const sprint = { id: 'sprint-001', name: 'One', status: 'active', tasks: [{ taskId: 'a' }] };
    const sprints = { '.codex/sprints.json': { schemaVersion: 1, sprints: [sprint] } };
    const game = committed(crew({ a: {}, b: {} }, { studioMode: 'fast-prototype' }, sprints));
    const bench = await editor.open(game);
    direct(editor.model, { a: [patch({ 'scripts/a.gd': '# a' })], b: [patch({ 'scripts/b.gd': '# b' })] });
    await bench.showViews('Tasks', 'Runs');
    await bench.row('Tasks', /One/).waitFor();
    await bench.command('Run sprint');
    await bench.pick('Use worktrees');
    await bench.asked('Each task that edits gets a worktree');
    await bench.pick('Run 1 task');
    await bench.notification('a waits for you').getByRole('button', { name: 'Review and merge' }).waitFor();
    await bench.command('Run ready tasks in worktrees');
    await bench.notification('b waits for you').waitFor();
    assert.deepEqual([has(game, 'scripts/a.gd'), has(game, 'scripts/b.gd')], [false, false]);
  });
});
