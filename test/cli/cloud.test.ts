import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { copyOfGame, snapshot } from '../support/folders';
import { DASH, gameOnGitHub, gitIn, startGitHub, TOKEN } from '../support/github';
import { inCheckout } from '../support/paths';
import { readJson, startCli } from '../support/runs';

describe('task delegate and task sync', () => {
  let github;
  beforeEach(async () => (github = await startGitHub()));
  afterEach(() => github.close());
  const cli = (root, args, env = {}) => startCli(root, args, { ...github.env, ...env });
  const POST = 'task delegate task-001 --yes';

  it('only shows the text in a dry run, and in a script without --yes', async () => {
    const root = gameOnGitHub();
    const before = snapshot(root);
    const dry = await cli(root, 'task delegate task-001 --dry-run', { GH_TOKEN: '' });
    assert.equal(dry.status, 0);
    assert.match(dry.stdout, /github\.com\/lantern-works\/moth \(remote origin\)[^]*\n@codex Please/);
    const unasked = await cli(root, 'task delegate task-001');
    assert.deepEqual([unasked.status, unasked.stdout], [1, dry.stdout]);
    assert.match(unasked.stderr, /pass --yes/);
    assert.match((await cli(root, POST, { GH_TOKEN: '' })).stderr, /no GitHub token/);
    assert.deepEqual([snapshot(root), github.requests], [before, []]);
  });

  it('takes an approved task through an issue and a merge to done', async () => {
    const root = gameOnGitHub({}, { studioMode: 'strict-studio' });
    github.repository.private = false;
    assert.match((await cli(root, POST)).stderr, /Delegating is refused: strict-studio/);
    await cli(root, 'approval grant --task task-001 --scope scripts/**');
    const { title, body } = (await cli(root, 'task delegate task-001 --dry-run --json')).json();
    assert.ok(body.includes('\nscripts/**\n'));
    const posted = await cli(root, POST);
    assert.equal(posted.stdout, 'task-001 is delegated: https://github.com/lantern-works/moth/issues/1\n');
    assert.match(posted.stderr, /is public: anyone can read/);
    assert.match((await cli(root, POST)).stdout, /delegated already/);
    assert.deepEqual(
      github.posts().map((request) => request.body),
      [{ title, body }],
    );
    assert.match((await cli(root, 'task list')).stdout, /in Codex Cloud, posted/);
    assert.match((await cli(root, 'task run task-001')).stderr, /task-001 is (running|in Codex Cloud)/);
    assert.deepEqual(
      (await cli(root, 'validate --json')).json().diagnostics.filter(({ file }) => file.endsWith('tasks.json')),
      [],
    );

    github.merge(github.addPull({ body: 'Closes #1' }, github.issues[0]), gitIn(root, 'rev-parse', 'HEAD'));
    assert.match((await cli(root, 'task sync')).stdout, /^task-001: done\n[^]*pull\/2/);
    assert.equal(readJson(root, '.codex/approvals.json').records[0].stage, 'implemented');
    const stored = Object.values(snapshot(path.join(root, '.codex')).contents).map((each) => atob(each));
    for (const secret of [TOKEN, 'hunter2']) assert.ok(![...stored, posted.stderr].join().includes(secret));
  });

  it('posts once when processes race', async () => {
    const root = gameOnGitHub();
    const ends = await Promise.all([1, 2, 3, 4].map(() => cli(root, `${POST} --json`)));
    assert.deepEqual(ends.map((end) => end.json().posted).sort(), [false, false, false, true]);
    assert.equal(github.posts().length, 1);
  });

  it('posts once when the process is killed after posting', async () => {
    const root = gameOnGitHub();
    const first = cli(root, POST);
    github.meddle = ({ method }, serve) =>
      method === 'POST' ? (serve(), first.child.kill('SIGKILL'), first.then(() => 'drop')) : undefined;
    await first;
    assert.match((await cli(root, 'task list')).stdout, /post not confirmed/);
    assert.match((await cli(root, POST)).stdout, /delegated already.*issues\/1/);
    assert.equal(github.posts().length, 1);
    assert.match((await cli(root, 'task cancel task-001')).stderr, /may still be at work/);
  });

  it('checks the other tasks past a deleted issue, and none past a rate limit', async () => {
    const tasks = [DASH, { ...DASH, id: 'task-002', uid: 'glide' }];
    const root = gameOnGitHub({}, {}, { '.codex/tasks.json': { schemaVersion: 2, tasks } });
    for (const { id } of tasks) await cli(root, `task delegate ${id} --yes`);
    for (const [status, seen] of [
      [410, ['github_failed', 'running']],
      [429, ['github_unavailable']],
    ]) {
      github.meddle = (request) => (request.path.endsWith('/issues/1') ? [status, {}] : undefined);
      const end = await cli(root, 'task sync --json');
      assert.deepEqual([end.status, end.json().map((each) => each.error?.code ?? each.status)], [1, seen]);
    }
  });

  it('says what is missing', async () => {
    const loose = copyOfGame('sample', { '.codex/tasks.json': { schemaVersion: 2, tasks: [DASH] } });
    assert.match((await cli(loose, POST)).stderr, /not in a repository/);
    assert.match((await cli(loose, 'task sync task-001')).stderr, /has not been delegated/);
    assert.equal((await cli(loose, `${POST} --pull-request one`)).status, 2);
  });

  it("keeps GitHub's client out of the bundles that start quickly", () => {
    const bundles = fs.readdirSync(inCheckout('dist')).filter((name) => name.endsWith('.js'));
    const holders = bundles.filter((name) => fs.readFileSync(inCheckout('dist', name), 'utf8').includes('octokit'));
    assert.deepEqual(
      holders.filter((name) => name !== 'extension-board.js'),
      ['cli-all.js'],
    );
  });
});
