import assert from 'node:assert/strict';
import { gameOnGitHub, gitIn, startGitHub } from '../support/github';
import { withEditor } from '../support/with-editor';

describe('Codex Cloud in the installed .vsix', function () {
  this.timeout(300_000);
  const env = {};
  let github;
  before(async () => Object.assign(env, (github = await startGitHub()).env));
  after(() => github.close());
  const editor = withEditor({ env });

  it('shows the text, posts it once confirmed, and follows it to done', async () => {
    github.repository.private = false;
    const game = gameOnGitHub();
    const bench = await editor.open(game);
    const text = bench.page.locator('.view-line', { hasText: /@codex\sPlease/ });
    await bench.showViews('Tasks');
    await bench.contextMenu(bench.row('Tasks', /Add a dash/), 'Delegate to Codex Cloud');
    await bench.rows.filter({ hasText: 'PUBLIC' }).waitFor();
    await text.waitFor();
    await bench.pick('Comment on a pull request instead');
    await bench.answer("The pull request's number", '7');
    await bench
      .notification('does not find lantern-works/moth#7')
      .getByRole('button', { name: 'Name a pull request' })
      .click();
    await bench.answer("The pull request's number", '');
    await bench.rows.filter({ hasText: 'Create the issue' }).waitFor();
    await bench.input.press('Escape');
    await text.waitFor({ state: 'detached' });
    assert.deepEqual(github.posts(), []);

    await bench.command('Delegate to Codex Cloud');
    await bench.pick('Add a dash');
    await bench.pick('Create the issue in lantern-works/moth');
    const row = bench.row('Tasks', /Add a dash.*in Codex Cloud, posted/);
    await row.click();
    await bench.page.locator('.view-line', { hasText: 'lantern-works/moth/issues/1' }).waitFor();
    assert.equal(github.posts().length, 1);

    github.merge(github.addPull({ body: 'Closes #1' }, github.issues[0]), gitIn(game, 'rev-parse', 'HEAD'));
    await bench.inline(row, 'Check Codex Cloud status');
    await bench.notification('task-001 is done: pull request #2 merged').waitFor();
  });

  it('can be cancelled while GitHub is slow, with nothing posted and no error', async () => {
    const posted = github.posts().length;
    github.meddle = () => new Promise(() => {});
    try {
      const bench = await editor.open(gameOnGitHub());
      await bench.showViews('Tasks');
      await bench.contextMenu(bench.row('Tasks', /Add a dash/), 'Delegate to Codex Cloud');
      await bench.notification('Asking GitHub').getByRole('button', { name: 'Cancel' }).click();
      await bench.page.waitForTimeout(1500);
      assert.deepEqual(await bench.notification('').allInnerTexts(), []);
      assert.ok(!(await bench.input.isVisible()));
      assert.equal(github.posts().length, posted);
    } finally {
      github.meddle = undefined;
    }
  });

  it('offers the approval that a strict studio lacks', async () => {
    const bench = await editor.open(gameOnGitHub({}, { studioMode: 'strict-studio' }));
    await bench.showViews('Tasks');
    await bench.contextMenu(bench.row('Tasks', /Add a dash/), 'Delegate to Codex Cloud');
    await bench.notification('Nothing was posted').getByRole('button', { name: 'Approve task' }).click();
    await bench.pick('scripts/player.gd');
    await bench.row('Tasks', /Add a dash.*approved/).waitFor();
  });
});
