import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import {
  acceptTask,
  cleanWorktrees,
  disk,
  listWorktrees,
  locateProject,
  noteUserEdits,
  removeWorktree,
  revertRun,
  studioRoot,
} from '../../../core';
import { worktreeRecord } from '../../../core/schema/compiled/worktrees';
import { isState, LONGEST_NAME, nameFor, tooLongForWindows } from '../../../core/worktrees/places';
import { copyOfGame, tempFolder } from '../../support/folders';
import { commitAll, committed, git } from '../../support/git';
import { boardAt } from '../../support/runs';
import { edit, read } from '../checkpoints/rig';
import { assertRefused, game, merge, mergePlan, planOf, task, taskOf, work } from './rig';

const BOARD = { '.codex/tasks.json': { schemaVersion: 2, tasks: [task(1)] } };
const filesIn = ({ board, record }) => git(board.root, 'diff', '--name-only', 'HEAD', record.worktree.commit);
const obstaclesOf = async (...args) =>
  (await planOf(...args)).obstacles.map(({ error }) => `${error.message} ${error.nextStep}`).join('\n');
const nameOf = (run) => run.record.worktree.name;

describe('worktrees', function () {
  this.timeout(30_000);

  it('have a name that is short and safe, whatever the ID', () => {
    const record = {
      schemaVersion: 1,
      prefix: '',
      task: { id: '', uid: '' },
      base: 'a'.repeat(40),
      after: [],
      createdAt: new Date().toISOString(),
      stage: 'open',
    };
    const isFit = (name) => name.length <= LONGEST_NAME && worktreeRecord({ ...record, name });
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (id) => isFit(nameFor(id))),
      { seed: 1 },
    );
    assert.deepEqual(
      ['a b/c/', '../', 'a/.. /', '/', 'a\\..\\/'].map((prefix) => worktreeRecord({ ...record, name: 'a', prefix })),
      [true, false, false, false, false],
    );
    assert.deepEqual(
      ['g/.codex/a', 'G/.CODEX./a', 'g/CODEX~1/a', 'g/.codex', '.codex/a', 'g/.codexes'].map((each) =>
        isState('g/', each),
      ),
      [true, true, true, true, false, false],
    );
  });

  it('know which paths Windows may refuse there', () => {
    const room = 259 - 'C:\\Game\\.codex\\worktrees\\'.length - LONGEST_NAME - 1;
    assert.deepEqual(tooLongForWindows('C:\\Game', ['a'.repeat(room), 'b'.repeat(room + 1)]), ['b'.repeat(room + 1)]);
  });

  it('are made several at once, beside a run in the checkout, and are seen by neither git nor that run', async () => {
    const root = game(
      {},
      [1, 2, 3, 4].map((number) => task(number)),
    );
    let runs;
    const own = await work(
      root,
      async () => {
        runs = await Promise.all([1, 2, 3].map((number) => work(root, { 'a.gd': `${number}` }, `task-00${number}`)));
        edit(root, { 'b.gd': 'in place' });
      },
      'task-004',
      { worktree: false },
    );
    assert.deepEqual(
      runs.map(({ board }) => read(board.tree, 'a.gd')),
      ['1', '2', '3'],
    );
    assert.deepEqual(
      own.record.changes.map((change) => change.path),
      ['b.gd'],
    );
    assert.equal(git(root, 'status', '--porcelain', '-uall'), ' M .codex/tasks.json\n M b.gd');
  });

  it("give the prompt their own game's facts", async () => {
    const root = game();
    await work(root, {
      'project.godot': 'config_version=5\n[application]\nconfig/features=PackedStringArray("4.3")\n',
    });
    assert.match((await planOf(root)).prompt.text, /Godot 4\.3/);
    assert.doesNotMatch((await planOf(root, 'task-002')).prompt.text, /Godot 4\.3/);
  });

  it('warn first of uncommitted work, LFS, submodules and import time, having written nothing', async () => {
    const files = {
      ...BOARD,
      '.gitmodules': '',
      'Assets/.gitattributes': '*.none filter=lfs\n',
      'ProjectSettings/ProjectVersion.txt': 'm_EditorVersion: 6000.0.1f1\n',
    };
    const root = edit(committed(tempFolder(files)), { 'Assets/New.cs': '', '.codex/notes': '' });
    const { warnings } = (await planOf(root, 'task-001', {})).worktree;
    assert.match(warnings.join('\n'), /^.*in 1 file: Assets\/New\.cs\.\n.*LFS.*\nSubmodules.*\n.*Unity imports.*$/);
    assert.ok(!fs.existsSync(path.join(root, '.codex/worktrees')));
    assert.deepEqual((await planOf(game())).worktree.warnings, []);
  });

  it('need a repository, a commit and a committed game, and work that only reads gets none', async () => {
    const root = copyOfGame('sample', BOARD);
    assert.match(await obstaclesOf(root), /not in a repository/);
    git(root, 'init', '-q');
    assert.match(await obstaclesOf(root), /there is none yet/);
    git(root, 'commit', '-qm', 'Empty', '--allow-empty');
    await assert.rejects(work(root, {}), /does not have project\.godot/);
    assert.equal((await planOf(game({}, [task(1, { phase: 'review' })]))).worktree, undefined);
  });

  it('leave nothing behind when git cannot make one', async () => {
    const root = game({ '.gitattributes': 'b.gd filter=broken\n' });
    for (const setting of ['clean cat', 'smudge false', 'required true'])
      git(root, 'config', ...`filter.broken.${setting}`.split(' '));
    await assertRefused(root, /git worktree failed/, () => work(root, {}));
    assert.deepEqual(fs.readdirSync(path.join(root, '.codex/worktrees')), ['.gitignore']);
  });

  it("commit only the run's own changes, and leave what the user staged there staged", async () => {
    const root = game({ swap: 'file' });
    const run = await work(root, async ({ board }) => {
      edit(board.tree, { 'a.gd': 'run', '*.gd': 'star', ':colon.gd': '', 'run.log': '', 'b.gd': 'user', swap: null });
      edit(board.tree, { 'swap/in.gd': '' });
      git(board.tree, 'add', 'b.gd');
      await noteUserEdits(boardAt(root), [path.join(board.tree, 'b.gd'), path.join(root, 'a.gd')], true);
    });
    assert.equal(filesIn(run), '*.gd\n:colon.gd\na.gd\nswap\nswap/in.gd');
    assert.equal(git(run.board.tree, 'status', '--porcelain'), 'M  b.gd');
    assert.equal(run.record.changes.find((change) => change.path === 'a.gd').by, 'unknown');
  });

  it("commit with no identity, and run no hook and no filter script of the run's making", async () => {
    const marks = tempFolder();
    const script = (name) => `#!/bin/sh\ntouch '${marks}/${name}'\ncat\n`;
    const root = game({ 'tools/tidy.sh': script('own'), '.gitattributes': '*.gd filter=tidy\n' });
    for (const [key, value] of [
      ['user.name', ''],
      ['user.email', ''],
      ['commit.gpgSign', 'true'],
      ['core.hooksPath', 'hooks'],
      ['core.fsmonitor', 'hooks/pre-commit'],
      ['filter.tidy.clean', 'sh tools/tidy.sh'],
      ['hook.lint.command', 'hooks/pre-commit'],
      ['hook.lint.event', 'reference-transaction'],
    ])
      git(root, 'config', key, value);
    const run = await work(root, ({ board: { tree } }) => {
      edit(tree, { 'a.gd': 'run', 'tools/tidy.sh': script('filter') });
      fs.mkdirSync(`${tree}/hooks`);
      for (const name of ['pre-commit', 'post-commit', 'post-merge', 'post-index-change', 'reference-transaction'])
        fs.writeFileSync(`${tree}/hooks/${name}`, script(name).replace('cat', ''), { mode: 0o755 });
    });
    assert.equal(git(root, 'log', '-1', '--format=%an', run.record.worktree.commit), 'Open Game Studio');
    await assert.rejects(removeWorktree(boardAt(root), nameOf(run)), /not merged/);
    await acceptTask(boardAt(root), 'task-001');
    await mergePlan(root);
    assert.deepEqual(fs.readdirSync(marks), ['own']);
    // Once merged, the script is the user's own. The hooks still do not run.
    await merge(root);
    assert.deepEqual(
      fs.readdirSync(marks).filter((name) => name !== 'filter'),
      ['own'],
    );
  });

  it('are refused in a copy of the project, whose links lead to the original', async () => {
    const root = game();
    await work(root, { 'a.gd': 'x' });
    const copy = tempFolder();
    fs.cpSync(root, copy, { recursive: true });
    assert.match(await obstaclesOf(copy), /not linked to this repository/);
    await assertRefused(copy, /not linked/);
  });

  it('stand for the main checkout when a command starts in one, and are found again when the board forgets them', async () => {
    const root = game();
    const run = await work(root, { 'new/a.gd': 'x' });
    for (const folder of [run.board.tree, path.join(run.board.tree, 'new')])
      assert.deepEqual(
        [(await studioRoot(disk(), folder)).realRoot, (await locateProject(disk(), folder)).game.folder],
        [root, root],
      );
    git(root, 'checkout', '.codex');
    assert.equal((await planOf(root, 'task-001', { worktree: false })).board.tree, run.board.tree);
  });

  describe('and dependencies', () => {
    const chain = () =>
      game({}, [task(1), task(2, { dependencies: ['task-001'] }), task(3, { dependencies: ['task-002'] })]);

    it('hold a dependant until the merge, and then give it the work', async () => {
      const root = chain();
      await work(root, { 'a.gd': 'first' });
      for (const worktree of [true, false])
        assert.match(await obstaclesOf(root, 'task-002', { worktree }), /waits for task-001\. Merge task-001 first/);
      await merge(root);
      edit(root, { 'a.gd': 'the user goes on' });
      assert.equal(read((await work(root, { 'b.gd': 'x' }, 'task-002')).board.tree, 'a.gd'), 'first');
    });

    it('refuse a worktree that would lack uncommitted work, at any remove', async () => {
      const root = chain();
      await work(root, { 'a.gd': 'first' }, 'task-001', { worktree: false });
      await work(root, { 'b.gd': 'second' }, 'task-002', { worktree: false });
      git(root, 'commit', '-qm', 'Second', 'b.gd');
      assert.match(await obstaclesOf(root, 'task-003'), /lack the work of task-001.*a\.gd\. Commit that/);
      process.env.GIT_COMMITTER_DATE = new Date(Date.now() + 5000).toISOString();
      try {
        commitAll(root);
      } finally {
        delete process.env.GIT_COMMITTER_DATE;
      }
      assert.equal(await obstaclesOf(edit(root, { 'a.gd': 'the user goes on' }), 'task-003'), '');
    });

    it('refuse a worktree that was made before a dependency delivered', async () => {
      const root = game();
      const late = await work(root, {}, 'task-002');
      await work(root, { 'a.gd': 'first' });
      await merge(root);
      const board = boardAt(root);
      await board.edit((await board.tasks()).kind, (tasks) =>
        tasks.update(tasks.get('task-002'), { status: 'ready', dependencies: ['task-001'] }),
      );
      assert.match(
        await obstaclesOf(root, 'task-002'),
        /lack the work of task-001.*Merge your branch into the worktree/,
      );
      git(late.board.tree, 'merge', '-q', 'main');
      assert.equal(await obstaclesOf(root, 'task-002'), '');
    });
  });

  describe('removal', () => {
    it('is refused for commits that are not merged, and allowed once they are undone', async () => {
      const root = game();
      const run = await work(root, { 'a.gd': 'x', 'new/b.gd': '' });
      await assertRefused(root, /commits that are not merged/, () => removeWorktree(boardAt(root), nameOf(run)));
      await revertRun(run, 'undo');
      await removeWorktree(boardAt(root), nameOf(run));
      const { status, worktree } = await taskOf(root);
      assert.deepEqual([status, worktree, fs.existsSync(run.board.tree)], ['ready', undefined, false]);
    });

    it('keeps ignored files through a merge and a clean-up, but not caches', async () => {
      const root = game({ '.gitignore': '*.log\n.godot/\nLibrary/\n' });
      const { tree } = (
        await work(root, {
          'a.gd': 'x',
          'notes.log': 'mine',
          'Library/book.txt': '',
          '.godot/cache': '',
          'node_modules/a': '',
        })
      ).board;
      await acceptTask(boardAt(root), 'task-001');
      assert.match((await merge(root)).kept, /in no commit: Library\/, notes\.log\./);
      assert.deepEqual(
        (await listWorktrees(boardAt(root))).map(({ standing }) => standing),
        ['merged'],
      );
      assert.deepEqual([(await cleanWorktrees(boardAt(root))).kept.length, read(tree, 'notes.log')], [1, 'mine']);
      for (const name of ['notes.log', 'Library']) fs.rmSync(path.join(tree, name), { recursive: true });
      assert.equal((await cleanWorktrees(boardAt(root))).removed.length, 1);
      assert.deepEqual([git(root, 'branch'), (await taskOf(root)).status], ['* main', 'done']);
    });

    for (const [what, prepare, reason] of [
      ['an untracked file', (tree) => edit(tree, { 'c.gd': '' }), /c\.gd/],
      [
        'an edit that git does not watch',
        (tree) => git(edit(tree, { 'b.gd': 'x' }), 'update-index', '--assume-unchanged', 'b.gd'),
        /b\.gd/,
      ],
      [
        'a commit on no branch',
        (tree) => (git(tree, 'checkout', '-q', '--detach'), commitAll(edit(tree, { 'c.gd': '' }))),
        /not merged/,
      ],
      ['a lock', (tree) => git(tree, 'worktree', 'lock', '.'), /locked/],
      ['a folder that git no longer knows', (tree) => fs.rmSync(`${tree}/.git`), /damaged/],
    ])
      it(`is refused for ${what}`, async () => {
        const root = game();
        const run = await work(root, {});
        prepare(run.board.tree);
        await assertRefused(root, reason, () => removeWorktree(boardAt(root), nameOf(run)));
        assert.ok(fs.existsSync(path.join(run.board.tree, 'a.gd')));
      });

    it('of a folder that the user deleted keeps the branch, and makes the task ready so that nothing builds on it', async () => {
      const root = game();
      const run = await work(root, { 'a.gd': 'x' });
      fs.rmSync(run.board.tree, { recursive: true });
      assert.deepEqual((await cleanWorktrees(boardAt(root))).removed, []);
      const { keptBranch } = await removeWorktree(boardAt(root), nameOf(run));
      assert.deepEqual([git(root, 'show', `${keptBranch}:a.gd`), (await taskOf(root)).status], ['x', 'ready']);
    });
  });
});
