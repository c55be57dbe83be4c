import assert from 'node:assert/strict';
import fc from 'fast-check';
import { noteUserEdits, planRun, promptForTask, revertRun } from '../../../core';
import { claimsOn } from '../../../core/runs/claims';
import { judgeChanges } from '../../../core/runs/judge';
import { conclude } from '../../../core/runs/lifecycle';
import { lockTree } from '../../../core/runs/locks';
import { awaitTurn, startRun } from '../../../core/runs/start';
import { noteTouches } from '../../../core/runs/touches';
import { beginTurn, endTurn } from '../../../core/runs/turns';
import { board as boardOf, task } from '../../cli/runs/stories';
import { open } from '../../support/core';
import { tempFolder } from '../../support/folders';
import { boardAt } from '../../support/runs';
import { until } from '../../support/until';
import { catalogFor, edit, read, reasonsOf, talked, treeOf } from '../checkpoints/rig';

/** Tasks that each may write the folder of their first letter. The test stands for their Codexes. */
function tree() {
  const tasks = ['a', 'a2', 'b', 'b2', 'c'].map((id) => task({ id, writeFiles: [id[0]] }));
  const root = tempFolder({ 'a/f': 'a', 'b/f': 'b', 'c/f': 'c', ...boardOf(...tasks) });
  const board = boardAt(root);
  async function begin(id, host = {}) {
    const catalog = await catalogFor(root);
    const prompt = { ...promptForTask(catalog, (await board.tasks()).get(id)), confirmed: true };
    const plan = await planRun(board, catalog, await open(root), { prompt });
    const started = await startRun(plan, { signal: new AbortController().signal, show() {}, ...host }, 'tracked', '');
    const { session, checkpoint } = started;
    const { run } = session;
    await session.begin('working');
    const rest = () => endTurn(run, checkpoint);
    return {
      rest,
      turn: (mode) =>
        awaitTurn(session, mode)
          .then(() => beginTurn(run, checkpoint))
          .then(() => session.begin(mode === 'verify' ? 'verifying' : 'fixing')),
      reports: (edits) => (
        edit(root, edits),
        noteTouches(
          run,
          Object.keys(edits).map((path) => ({ by: 'codex', path })),
        )
      ),
      end: () => conclude(started, () => rest().then(() => judgeChanges(run))),
    };
  }
  return { root, board, begin, shell: (edits) => edit(root, edits) };
}

const charged = ({ record }) =>
  record.changes.map(({ path, by, inScope }) => `${path} ${by}${inScope ? '' : ' stray'}`);
const queued = (board, count) =>
  until('the queue', async () => (await claimsOn(board)).filter(({ turn }) => turn).length === count);

describe('runs that are neighbours', function () {
  this.timeout(60_000);

  it("charge a change in a scope to its owner only during that owner's turn", async () => {
    const { root, begin, shell } = tree();
    const a = await begin('a');
    shell({ 'a/f': 'A', 'b/early': '1' });
    const b = await begin('b');
    shell({ 'b/f': 'B', 'b/g': 'G' });
    assert.deepEqual(charged(await b.end()), ['b/f unknown', 'b/g unknown']);
    shell({ 'b/f': 'late' });
    const run = await a.end();
    assert.deepEqual(charged(run), ['a/f unknown', 'b/early unknown stray', 'b/f unknown stray']);
    assert.deepEqual((await revertRun(run, 'undo')).kept, []);
    assert.deepEqual([read(root, 'b/f'), read(root, 'b/g'), treeOf(root)['b/early']], ['B', 'G', undefined]);
  });

  it('do not see what a neighbour made and took away again', async () => {
    const { begin, shell } = tree();
    const b = await begin('b');
    shell({ 'b/tmp/x': '1', 'b/f': 'half' });
    const a = await begin('a');
    shell({ 'b/tmp': null, 'b/f': 'b', 'a/f': 'A' });
    await b.end();
    const run = await a.end();
    assert.deepEqual([charged(run), run.record.foldersRemoved], [['a/f unknown'], []]);
  });

  it("are not blocked by the engine's late sidecars for what another run made", async () => {
    const { begin, shell } = tree();
    const a = await begin('a');
    shell({ 'a/new/g': 'G', 'a/h': 'H' });
    await a.end();
    const b = await begin('b');
    shell({ 'a/new.meta': '', 'a/new/g.meta': '', 'a/f.meta': '' });
    b.reports({ 'a/h.meta': '' });
    assert.deepEqual(charged(await b.end()), ['a/f.meta unknown stray', 'a/h.meta codex stray']);
  });

  it("are not blocked by the user's saves on either side of a neighbour's start", async () => {
    const { root, board, begin, shell } = tree();
    const save = (text) => (shell({ 'b/f': text }), noteUserEdits(board, [`${root}/b/f`], true));
    const a = await begin('a');
    await save('first');
    const b = await begin('b');
    await save('second');
    assert.deepEqual([charged(await a.end()), charged(await b.end())], [['b/f user stray'], ['b/f user']]);
  });

  it('leave a file that both wrote, or that the other reported, out of a whole undo', async () => {
    const { root, begin } = tree();
    const [a, b] = [await begin('a'), await begin('b')];
    b.reports({ 'b/f': 'by b', stray: 'by b' });
    a.reports({ 'a/f': 'A', 'b/f': 'by both' });
    const [first, second] = [await a.end(), await b.end()];
    assert.deepEqual(charged(first), ['a/f codex', 'b/f shared stray', 'stray shared stray']);
    assert.deepEqual(charged(second), ['b/f shared', 'stray codex stray']);
    assert.deepEqual(Object.keys(reasonsOf(await revertRun(first, 'undo'))).sort(), ['b/f', 'stray']);
    await revertRun(second, 'undo', { files: ['b/f', 'stray'] });
    assert.deepEqual([(await revertRun(first, 'undo')).kept, read(root, 'b/f')], [[], 'b']);
  });

  it('let an ended run be undone and redone beside them, but not in their scopes or during a verification', async () => {
    const { root, board, begin, shell } = tree();
    const first = await begin('a');
    shell({ 'a/f': 'A', 'a/new/g': 'G' });
    const done = await first.end();
    const b = await begin('b');
    await revertRun(done, 'undo');
    const c = await begin('c');
    await revertRun(done, 'redo');
    await assert.rejects(lockTree(board, 'a merge'), /is changing this project, in b/);
    const rival = await begin('a2');
    await assert.rejects(revertRun(done, 'undo'), /is changing this project, in a/);
    assert.deepEqual([charged(await rival.end()), charged(await c.end())], [[], []]);
    await b.rest().then(() => b.turn('verify'));
    await assert.rejects(revertRun(done, 'undo'), /is verifying/);
    const run = await b.end();
    assert.deepEqual([charged(run), run.record.foldersMade, read(root, 'a/f')], [[], [], 'A']);
  });

  it('take turns in the order that they asked, so that neither writers nor verifications starve', async () => {
    const { board, begin, shell } = tree();
    const [a, b] = [await begin('a'), await begin('b')];
    const order = [];
    shell({ 'a/f': 'A', 'b/f': 'B' });
    await a.rest();
    const verified = a.turn('verify').then(() => (order.push('a verifies'), shell({ 'b/f.uid': '1' }), a.end()));
    await queued(board, 2);
    const late = begin('c').then((c) => (order.push('c writes'), c.end()));
    await queued(board, 3);
    const waiting = begin('b2', { waitsItsTurn: true }).then((b2) => (order.push('b2 writes'), b2.end()));
    await b.rest();
    await b.turn('verify');
    order.push('b verifies');
    assert.deepEqual(charged(await b.end()), ['b/f unknown', 'b/f.uid verification']);
    await Promise.all([verified, late, waiting]);
    assert.deepEqual([order, await claimsOn(board)], [['a verifies', 'c writes', 'b verifies', 'b2 writes'], []]);
  });

  it('leave no trace of one that is cancelled as it waits, for a scope or for a merge', async () => {
    const { board, begin } = tree();
    for (const hold of [
      () => begin('a').then(({ end }) => end),
      () => lockTree(board, 'a merge').then(({ release }) => release),
    ]) {
      const release = await hold();
      const stop = new AbortController();
      await assert.rejects(begin('a2'), /is changing this project/);
      await assert.rejects(
        begin('a2', { waitsItsTurn: true, signal: stop.signal, show: () => stop.abort() }),
        /cancelled/,
      );
      await Promise.resolve(release());
      assert.deepEqual([await claimsOn(board), (await board.tasks()).get('a2').status], [[], 'ready']);
    }
  });

  it('can be cancelled while a suspended process holds the list of claims', async () => {
    const { board, begin } = tree();
    const { release } = await board.tryLock('claims', 'claims');
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 200);
    await assert.rejects(begin('a', { signal: stop.signal }), { isCancellation: true }).finally(release);
    assert.deepEqual([await claimsOn(board), (await board.tasks()).get('a').status], [[], 'ready']);
  });

  it('give an interactive writer the whole tree, and charge an interactive reader with none of their changes', async () => {
    const { root, begin, shell } = tree();
    const prompt = { kind: 'role', id: 'gameplay-programmer', objective: 'Talk' };
    await talked(root, () => assert.rejects(begin('a'), /\(Talk\) is changing this project\./), {
      prompt: { ...prompt, confirmed: true },
    });
    const reader = await talked(
      root,
      async () => {
        const a = await begin('a');
        shell({ 'a/f': 'A' });
        await a.end();
        shell({ widened: '1' });
      },
      { prompt },
    );
    assert.deepEqual(charged(reader), ['widened unknown stray']);
  });

  it('are undone to the start, however their turns interleave', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.nat(5)), { minLength: 10, maxLength: 24 }),
        async (moves) => {
          const { root, begin, shell } = tree();
          const before = treeOf(root);
          const [going, ended, left] = [new Map(), [], { a: ['a', 'a2'], b: ['b', 'b2'], c: ['c'] }];
          for (const [at, [who, move]] of moves.entries()) {
            const run = going.get(who);
            if (!run) {
              if (left[who].length > 0) going.set(who, await begin(left[who].shift()));
            } else if (move === 0) ended.push(await run.end().finally(() => going.delete(who)));
            else if (move === 1) await run.rest().then(() => run.turn('write'));
            else if (move === 2) run.reports({ [`${who}/f`]: `${at}` });
            else if (move === 3) shell({ [who]: null, [`${who}/`]: '' });
            else shell({ [`${who}/d${move}/g`]: `${at}`, [`${who}/d${move}.meta`]: '' });
          }
          for (const run of going.values()) ended.push(await run.end());
          for (const run of ended.toReversed()) {
            const { changes, foldersMade, foldersRemoved, scope } = run.record;
            const paths = [...changes.map(({ path }) => path), ...foldersMade, ...foldersRemoved];
            assert.deepEqual(
              paths.filter((path) => path[0] !== scope.globs[0]),
              [],
            );
            assert.deepEqual((await revertRun(run, 'undo')).kept, []);
          }
          assert.deepEqual(treeOf(root), before);
        },
      ),
      { seed: 5, numRuns: 10 },
    ));
});
