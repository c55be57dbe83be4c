import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { commitLeftovers, mergePatch, revertRun } from '../../../core';
import { lockTree } from '../../../core/runs/locks';
import { combineApart } from '../../../core/worktrees/combine';
import { studioFile } from '../../support/core';
import { commitAll, git } from '../../support/git';
import { boardAt } from '../../support/runs';
import { skipIf } from '../../support/skip';
import { edit, read } from '../checkpoints/rig';
import { assertRefused, game, LINES, merge, mergePlan, planOf, stateOf, task, taskOf, work } from './rig';

const FIRST = { 'a.gd': LINES.replace('one', 'ONE') };
const commitFiles = (root, edits) => (
  edit(root, edits),
  git(root, 'add', '-f', ...Object.keys(edits)),
  git(root, 'commit', '-qm', 'Mine')
);
const mayFail = (root, ...args) => assert.throws(() => git(root, ...args));

describe('the merge gate', function () {
  this.timeout(30_000);

  it("merges beside the user's commits, staged and unstaged work and stash, records it, and tidies up", async () => {
    const root = game({ 'c.gd': 'c\n', 'old.gd': 'old\n' });
    git(edit(root, { 'b.gd': 'stashed\n' }), 'stash');
    const run = await work(root, { ...FIRST, 'old.gd': null, 'new dir/敵 [1].gd': 'new\n' });
    commitFiles(root, { 'a.gd': LINES.replace('seven', 'SEVEN') });
    git(edit(root, { 'b.gd': 'staged\n', 'c.gd': 'unstaged\n' }), 'add', 'b.gd');
    for (const setting of ['merge.autoStash true', 'merge.ff false', 'branch.main.mergeOptions --squash'])
      git(root, 'config', ...setting.split(' '));

    const { commit, mergeCommit, kept } = await merge(root);
    assert.deepEqual([commit, kept], [run.record.worktree.commit, undefined]);
    assert.equal(read(root, 'a.gd'), LINES.replace('one', 'ONE').replace('seven', 'SEVEN'));
    assert.equal(read(root, 'new dir/敵 [1].gd'), 'new\n');
    assert.equal(git(root, 'status', '--porcelain'), ' M .codex/tasks.json\nM  b.gd\n M c.gd');
    assert.equal(git(root, 'rev-parse', 'HEAD', 'HEAD^2'), `${mergeCommit}\n${commit}`);
    assert.match(git(root, 'log', '-1', '--format=%B'), new RegExp(`Reviewed-commit: ${commit}\nApproved-by: .`));
    const { worktree, merged } = await taskOf(root);
    assert.deepEqual([worktree, merged.commit, merged.into], [undefined, commit, 'main']);
    assert.deepEqual(fs.readdirSync(path.join(root, '.codex/worktrees')), ['.gitignore']);
    assert.deepEqual(
      ['branch', 'tag', 'stash list', 'worktree list'].map(
        (args) =>
          git(root, ...args.split(' '))
            .split('\n')
            .filter(Boolean).length,
      ),
      [1, 0, 1, 1],
    );
    assert.equal((await boardAt(root).approvals()).records.length, 0);
    await assertRefused(root, /has been merged into main/);
    await assertRefused(root, /revert its commit/, () => revertRun(run, 'undo'));
  });

  it('checks the game that two sound branches make together, and merges its errors only if they are accepted', async () => {
    const root = game({ 'old.gd': 'const X = preload("res://never.gd")\n' });
    await work(root, { 'b.gd': null, 'moved/b.gd': 'b\n', 'old.gd': '\nconst X = preload("res://never.gd")\n' });
    const second = await work(root, { 'c.gd': '\nconst B = preload("res://b.gd")\n' }, 'task-002');
    assert.deepEqual([second.record.status, (await mergePlan(root, 'task-002')).gameErrors], ['done', []]);
    await merge(root);
    await assertRefused(root, /would have 1 new error\. c\.gd:2:\d+: .*res:\/\/b\.gd/, () => merge(root, 'task-002'));
    commitFiles(root, { 'moved/b.gd': 'class_name B\n' });
    commitAll(edit(second.board.tree, { 'd.gd': 'class_name B\n' }));
    await assertRefused(root, /would have \d new errors/, () => merge(root, 'task-002', { gameErrors: 1 }));
    await merge(root, 'task-002', { gameErrors: Infinity });
    assert.deepEqual(fs.readdirSync(path.join(root, '.codex/worktrees')), ['.gitignore']);
  });

  it('takes a file in LFS as there and sound, and merges its content', async function () {
    skipIf(this, spawnSync('git', ['lfs', 'version']).status !== 0, 'Git LFS is not installed');
    const root = game();
    git(root, 'lfs', 'install', '--local');
    git(root, 'lfs', 'track', '*.tres');
    commitAll(root);
    const level = '[gd_resource type="Resource" format=3]\n\n[resource]\n';
    await work(root, { 'level.tres': level, 'c.gd': 'const LEVEL = preload("res://level.tres")\n' });
    assert.deepEqual((await mergePlan(root)).gameErrors, []);
    await merge(root);
    assert.match(git(root, 'show', 'HEAD:level.tres'), /^version https:\/\/git-lfs/);
    assert.equal(read(root, 'level.tres'), level);
  });

  it('is void after a new commit or a switch of branch, and takes no name for a hash', async () => {
    const root = game();
    const { board, record } = await work(root, FIRST);
    const approve = (approval) => () => merge(root, 'task-001', approval);
    for (const commit of ['HEAD', '', `gamestudio/${record.worktree.name}`, record.worktree.commit.slice(0, 7)])
      await assertRefused(root, /is not a commit's hash/, approve({ commit }));
    const later = commitAll(edit(board.tree, { 'b.gd': 'more\n' }));
    await assertRefused(root, /is now at another commit/, approve({ commit: record.worktree.commit }));
    git(root, 'checkout', '-qb', 'other');
    await assertRefused(root, /into main, and you are now on other/, approve({ commit: later, into: 'main' }));
    await approve({ commit: later.slice(0, 12).toUpperCase() })();
    assert.equal(read(root, 'b.gd'), 'more\n');
  });

  for (const [what, prepare, reason] of [
    [
      'a conflict',
      (root) => commitFiles(root, { 'a.gd': 'mine\n' }),
      /conflicts with main in a\.gd\. Your checkout is as it was/,
    ],
    ['an unstaged edit of its file', (root) => edit(root, { 'a.gd': `${LINES}eight\n` }), /uncommitted work in a\.gd/],
    [
      'a staged edit of its file',
      (root) => git(edit(root, { 'a.gd': 'x' }), 'add', 'a.gd'),
      /uncommitted work in a\.gd/,
    ],
    ['a staged move of its file', (root) => git(root, 'mv', 'a.gd', 'z.gd'), /uncommitted work in a\.gd/],
    ['an untracked file in its way', (root) => edit(root, { 'new/c.gd': 'mine' }), /uncommitted work in new\/c\.gd/],
    ['a file where it needs a folder', (root) => edit(root, { new: 'mine' }), /uncommitted work in new\./],
    [
      'an ignored file in its way',
      (root) => edit(root, { '.gitignore': 'new/\n', 'new/c.gd': 'mine' }),
      /uncommitted work in new\/c\.gd/,
    ],
    [
      'an edit that git was told not to watch',
      (root) => (git(root, 'update-index', '--assume-unchanged', 'a.gd'), edit(root, { 'a.gd': 'mine' })),
      /could not update.*a\.gd/,
    ],
    ['a detached HEAD', (root) => git(root, 'checkout', '-q', '--detach'), /not on a branch/],
    [
      'a frozen project',
      (root) =>
        edit(root, { '.codex/studio.json': JSON.stringify(studioFile({ status: 'frozen' })['.codex/studio.json']) }),
      /frozen/,
    ],
    [
      'an edit in the worktree',
      (_, tree) => edit(tree, { 'b.gd': 'x', 'd.gd': 'x' }),
      /worktree has uncommitted work: b\.gd, d\.gd/,
    ],
    [
      'a worktree that left its branch',
      (_, tree) => git(tree, 'checkout', '-q', '--detach'),
      /no longer on its branch/,
    ],
    [
      'an approval on the branch',
      (_, tree) => commitFiles(tree, { '.codex/approvals.json': '{}' }),
      /studio's own files: \.codex\/approvals\.json/,
    ],
    ...['merge', 'rebase', 'cherry-pick'].map((verb) => [
      `a ${verb} in progress`,
      (root) => {
        git(root, 'checkout', '-qb', 'side');
        commitAll(edit(root, { 'b.gd': 'side\n' }));
        git(root, 'checkout', '-qB', 'main', 'HEAD^');
        git(root, 'checkout', 'side', '--', '.codex');
        commitAll(edit(root, { 'b.gd': 'main\n' }));
        mayFail(root, verb, 'side');
      },
      new RegExp(`A ${verb} is in progress in your checkout`),
    ]),
  ])
    it(`refuses ${what}, and leaves files, index and refs as they were`, async () => {
      const root = game();
      const run = await work(root, { ...FIRST, 'new/c.gd': 'c\n' });
      prepare(root, run.board.tree);
      await assertRefused(root, reason);
    });

  it('refuses work that is blocked, and waits for no run', async () => {
    const root = game({}, [task(1, { writeFiles: ['a.gd'] }), task(2)]);
    await work(root, { 'b.gd': 'stray' });
    await assertRefused(root, /task-001 is blocked/);
    const run = await work(root, FIRST, 'task-002');
    for (const board of [run.board, boardAt(root)]) {
      const lock = await lockTree(board, 'run 9');
      await assertRefused(root, /Run 9 is changing/, () => merge(root, 'task-002'));
      lock.release();
    }
  });

  it('merges once a conflict has been resolved in the worktree, or what was left there is committed', async () => {
    const root = game();
    const { tree } = (await work(root, FIRST)).board;
    commitAll(edit(root, { 'a.gd': 'mine\n' }));
    mayFail(tree, 'merge', 'main');
    await assertRefused(root, /A merge is in progress in the worktree/);
    await assert.rejects(commitLeftovers(boardAt(root), 'task-001'), /in progress/);
    commitAll(edit(tree, { 'a.gd': 'both\n' }));
    edit(tree, { 'b.gd': null, 'd.gd': 'd', '.godot/cache': '' });
    assert.deepEqual((await commitLeftovers(boardAt(root), 'task-001')).files, ['b.gd', 'd.gd']);
    await merge(root);
    assert.equal(git(root, 'ls-files', '*.gd'), 'a.gd\nd.gd');
    assert.equal(read(root, 'a.gd'), 'both\n');
  });

  it('only records a merge that the user made, and merges a branch whose folder has gone', async () => {
    const root = game();
    const [first, second] = [await work(root, FIRST), await work(root, { 'b.gd': 'B' }, 'task-002')];
    git(root, 'merge', '-q', first.record.worktree.commit);
    assert.equal((await merge(root)).mergeCommit, undefined);
    fs.rmSync(second.board.tree, { recursive: true });
    assert.match((await planOf(root, 'task-002')).obstacles.at(-1).error.message, /missing or damaged/);
    await merge(root, 'task-002');
    assert.deepEqual([read(root, 'b.gd'), git(root, 'branch')], ['B', '* main']);
  });

  it('puts back what git had written when it could not write the rest', async () => {
    const root = game({ '.gitattributes': '*.tres filter=held\n' });
    await work(root, { ...FIRST, 'b.gd': null, 'c/new.gd': 'new', 'z.tres': 'z' });
    // It fails only in the user's checkout, and not where an older git tries the merge out.
    for (const [key, value] of [
      ['clean', 'cat'],
      ['smudge', 'test -n "$GIT_INDEX_FILE" && cat'],
      ['required', 'true'],
    ])
      git(root, 'config', `filter.held.${key}`, value);
    const { files, refs } = stateOf(root);
    await assert.rejects(merge(root), { message: /could not update/, nextStep: /^It is as it was/ });
    assert.deepEqual([stateOf(root).files, stateOf(root).refs], [files, refs]);
    assert.equal(git(root, 'status', '--porcelain'), ' M .codex/tasks.json');
  });

  it('gets the same result from the commands that older versions of git have', async () => {
    const root = game();
    await work(root, { ...FIRST, 'b.gd': null, 'moved.gd': 'b\n' });
    for (const [mine, conflicts] of [
      [LINES.replace('seven', '7'), []],
      ['mine\n', ['a.gd']],
    ]) {
      commitFiles(root, { 'a.gd': mine });
      const before = stateOf(root);
      const { checkout, head, commit, tree } = await mergePlan(root);
      assert.deepEqual(await combineApart(checkout, head, commit), tree ? { tree, conflicts } : { conflicts });
      assert.deepEqual([tree === undefined, stateOf(root)], [conflicts.length > 0, before]);
    }
  });

  it('shows no secret in the diff, and spells out what a terminal would obey', async () => {
    const root = game();
    await work(root, {
      'a.gd': 'x\u001b[2K\u202ey\r\n',
      'my keys/release.key': 'hunter2',
      'presets.cfg': 'keystore/release_password="hunter2"',
    });
    const patch = await mergePatch(await mergePlan(root));
    assert.match(patch, /^\+x<U\+001B>\[2K<U\+202E>y$/m);
    assert.deepEqual([patch.includes('hunter2'), patch.match(/may hold a secret/g).length], [false, 2]);
  });
});
