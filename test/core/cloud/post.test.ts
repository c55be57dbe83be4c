import assert from 'node:assert/strict';
import { cancelTask, checkDestination, delegate, retryTask } from '../../../core';
import { studioFile } from '../../support/core';
import { writeFiles } from '../../support/folders';
import { gameOnGitHub, gitIn, TOKEN } from '../../support/github';
import { boardAt } from '../../support/runs';
import { age, planIn, setTask, taskIn, withGitHub } from './rig';

describe('delegating a task', () => {
  const rig = withGitHub();
  const destinationOf = async (root, request) => checkDestination(await planIn(root, request), rig.client());

  it('comments on a pull request, and tells which branch that is', async () => {
    const [root, pull] = [gameOnGitHub(), rig.github.addPull({ head: { ref: 'wings' } })];
    assert.match((await destinationOf(root, { pullRequest: 1 })).warnings[0], /branch is wings, and you are on main/);
    await rig.delegate(root, { pullRequest: 1 });
    assert.match(pull.timeline[0].body, /^@codex Please .* this pull request's branch/);
    assert.equal(taskIn(root).cloud.url, pull.timeline[0].html_url);
  });

  it('says that a repository is public or has moved, and posts where it is now', async () => {
    Object.assign(rig.github.repository, { private: false, full_name: 'hive/moth' });
    const root = gameOnGitHub();
    assert.match((await destinationOf(root)).warnings.join(), /hive\/moth is public.*has moved to hive\/moth/);
    assert.equal((await rig.delegate(root)).task.cloud.url, 'https://github.com/hive/moth/issues/1');
  });

  it('refuses a place that cannot take it, and a text that holds the token', async () => {
    const root = gameOnGitHub();
    rig.github.addPull({ state: 'closed' });
    rig.github.addIssue();
    await assert.rejects(rig.delegate(root, { pullRequest: 1 }), /#1 .* is closed/);
    await assert.rejects(rig.delegate(root, { pullRequest: 2 }), /does not find lantern-works\/moth#2/);
    await assert.rejects(rig.delegate(gameOnGitHub({ notes: [TOKEN] })), /a key, a token/);
    rig.github.repository.has_issues = false;
    await assert.rejects(rig.delegate(root), /Issues are turned off/);
    rig.github.repository.archived = true;
    await assert.rejects(rig.delegate(root), /archived/);
    assert.deepEqual([rig.github.posts(), taskIn(root).cloud], [[], undefined]);
  });

  it('obeys the write policy and the board, before any request', async () => {
    for (const [task, state, reason] of [
      [{}, { status: 'frozen' }, /frozen/],
      [{}, { studioMode: 'strict-studio' }, /matching approval/],
      [{ worktree: 'task-001-k3f9' }, {}, /in a worktree/],
      [{ status: 'done' }, {}, /is done/],
      [{ status: 'running', host: 'laptop' }, {}, /running on laptop/],
      [{ dependencies: ['task-009'] }, {}, /waits for task-009/],
    ])
      await assert.rejects(rig.delegate(gameOnGitHub(task, state)), reason);
    assert.deepEqual(rig.github.requests, []);
    assert.ok((await rig.delegate(gameOnGitHub({ role: 'producer' }, { status: 'frozen' }))).isNew);
  });

  it('posts nothing if the task or the policy changed after the text was shown', async () => {
    for (const [change, reason] of [
      [(root) => setTask(root, { description: 'More' }), /changed after the text was shown/],
      [(root) => writeFiles(root, studioFile({ status: 'frozen' })), /frozen/],
    ]) {
      const root = gameOnGitHub();
      const plan = await planIn(root);
      const destination = await checkDestination(plan, rig.client());
      change(root);
      await assert.rejects(delegate(plan, destination, rig.client()), reason);
    }
    assert.deepEqual(rig.github.posts(), []);
  });

  it('leaves the task as it was when GitHub says no, and may be tried again at once', async () => {
    const root = gameOnGitHub({ status: 'blocked', lastRunId: 'earlier' });
    for (const answer of [
      [403, {}],
      [422, {}],
      [307, {}, { location: '/repositories/42/issues' }],
    ]) {
      rig.onPost(() => answer);
      await assert.rejects(rig.delegate(root), { code: 'github_failed' });
      assert.deepEqual(
        [taskIn(root).status, taskIn(root).lastRunId, taskIn(root).cloud],
        ['blocked', 'earlier', undefined],
      );
    }
    rig.github.meddle = undefined;
    await rig.delegate(root);
    assert.deepEqual([rig.github.issues.length, taskIn(root).lastRunId], [1, undefined]);
  });

  it('leaves no doubt behind when the network was down', async () => {
    const [root, { fetch }] = [gameOnGitHub(), globalThis];
    const cause = Object.assign(new Error('getaddrinfo ENOTFOUND'), { code: 'ENOTFOUND' });
    globalThis.fetch = (url, init) =>
      init.method === 'POST' ? Promise.reject(new TypeError('fetch failed', { cause })) : fetch(url, init);
    await assert
      .rejects(rig.delegate(root), { message: 'GitHub could not be reached: getaddrinfo ENOTFOUND.' })
      .finally(() => (globalThis.fetch = fetch));
    assert.deepEqual([taskIn(root).status, taskIn(root).cloud], ['ready', undefined]);
  });

  it('keeps a cancel that came while GitHub was answering', async () => {
    const root = gameOnGitHub();
    rig.onPost(async (serve) => (await cancelTask(boardAt(root), 'task-001'), serve()));
    const { task } = await rig.delegate(root);
    assert.deepEqual([task.status, task.cloud.status], ['cancelled', 'posted']);
  });

  describe('never posts twice', () => {
    for (const [name, lose] of Object.entries({
      'the connection broke': () => 'drop',
      'a gateway gave up': () => [502, {}],
      'the answer was cut short': () => [201, '{"html_u'],
      'the answer never came': () => new Promise(() => {}),
    }))
      for (const pullRequest of [undefined, 1])
        it(`${pullRequest ? 'a comment' : 'an issue'}, when ${name}`, async () => {
          const [root, pull] = [gameOnGitHub(), rig.github.addPull()];
          rig.onPost((serve) => (serve(), lose()));
          await assert.rejects(
            rig.delegate(root, { pullRequest }, rig.client(name.includes('never') ? { timeoutMs: 1500 } : {})),
            /may have arrived/,
          );
          assert.equal(taskIn(root).cloud.status, 'unconfirmed');
          const { isNew, task } = await rig.delegate(root, { pullRequest });
          assert.deepEqual([isNew, task.cloud.status, rig.github.posts().length], [false, 'posted', 1]);
          assert.equal(task.cloud.url, pull.timeline[0]?.html_url ?? 'https://github.com/lantern-works/moth/issues/2');
        });

    it('when the lost post is closed and pages back, and the retry names another place', async () => {
      const root = gameOnGitHub();
      rig.onPost((serve) => (serve(), 'drop'));
      await assert.rejects(rig.delegate(root));
      const [ours] = rig.github.issues;
      ours.state = 'closed';
      for (let count = 0; count < 350; count++) rig.github.addIssue({ body: ours.body.replace(/^/gm, '> ') });
      const pull = rig.github.addPull({ body: ours.body });
      age(root);
      const { task } = await rig.delegate(root, { pullRequest: pull.number });
      assert.deepEqual([task.cloud.target, task.cloud.number, rig.github.posts().length], ['issue', 1, 1]);
    });

    it('while the lost post may still be on its way', async () => {
      const root = gameOnGitHub();
      rig.onPost(() => 'drop');
      await assert.rejects(rig.delegate(root));
      rig.github.meddle = undefined;
      await retryTask(boardAt(root), 'task-001');
      await assert.rejects(rig.delegate(root), /may still be on its way/);
      age(root);
      assert.ok((await rig.delegate(root)).isNew);
      assert.equal(rig.github.issues.length, 1);
    });

    it('when git took the record away', async () => {
      const root = gameOnGitHub();
      await rig.delegate(root);
      gitIn(root, 'checkout', '-q', '.codex');
      assert.deepEqual([(await rig.delegate(root)).isNew, taskIn(root).cloud.number], [false, 1]);
    });

    it('unless it is asked to', async () => {
      const root = gameOnGitHub();
      await rig.delegate(root);
      await retryTask(boardAt(root), 'task-001');
      await assert.rejects(rig.delegate(root), { message: /was delegated before/, lacks: 'post-again' });
      const { cloud } = (await rig.delegate(root, { again: true })).task;
      assert.deepEqual([cloud.number, cloud.attempt], [2, 2]);
    });
  });
});
