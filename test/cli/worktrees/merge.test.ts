import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { copyOfGame, tempFolder, writeFiles } from '../../support/folders';
import { commitAll, committed, git } from '../../support/git';
import { patch, say, shell } from '../../support/scripted-model';
import {
  board,
  DASH,
  DASHES,
  describeRuns,
  has,
  node,
  promptOf,
  read,
  RUN,
  studio,
  task,
  taskIn,
} from '../runs/stories';

const IN_WORKTREE = `${RUN} --worktree`;
const FOLLOW_UP = 'task follow-up task-001 faster --approved-by-user';
const FASTER = [shell(`echo '# fast' >> ${DASH}`), say('Faster.')];

describeRuns('task merge', (rig) => {
  it('names the errors that a game in a subfolder would gain, and needs a flag to merge them', async () => {
    const top = tempFolder();
    const root = path.join(top, 'game');
    fs.cpSync(studio({}, null, { 'scripts/old.gd': '' }), root, { recursive: true });
    committed(top);
    const run = await rig.run(root, IN_WORKTREE, patch({ [DASH]: 'const A = preload("old.gd")' }), say('Done.'));
    git(root, 'mv', 'scripts/old.gd', 'scripts/new.gd');
    commitAll(root);
    const approve = `task merge task-001 --commit ${run.worktree.commit}`;
    const shown = await rig.cli(root, 'task merge task-001');
    assert.match(shown.stdout, /Game check +1 new error once merged\n +scripts\/dash\.gd:1:/);
    assert.ok(shown.stderr.includes(`${approve} --allow-game-errors`));
    await rig.refused(root, approve, /the game would have 1 new error/);
    await rig.ok(root, `${approve} --allow-game-errors`);
    assert.ok(has(root, DASH));
  });

  it('takes a feature from a new task, through its tests and a review of the diff, to the main branch', async () => {
    const root = committed(copyOfGame('sample'));
    const check = node(`fs.writeSync(1, 'dash: ok'); fs.writeFileSync('${DASH}.uid', 'uid://a')`);
    await rig.ok(root, [
      'task',
      'create',
      'Add a dash',
      '--role',
      'gameplay-programmer',
      '--priority',
      '5',
      '--criterion',
      'A dash has a cooldown',
      '--verify-command',
      check.command,
      ...check.args.map((arg) => `--verify-arg=${arg}`),
    ]);
    assert.match((await rig.ok(root, `${IN_WORKTREE} --dry-run`)).stdout, /Worktree +a new one/);
    assert.ok(!has(root, '.codex/worktrees'));
    const run = await rig.run(root, IN_WORKTREE, shell('ls scripts'), ...DASHES);
    assert.match(promptOf(rig.model.requests[0]), /A dash has a cooldown/);
    assert.match(read(root, `${run.folder}/events.jsonl`), /command_execution[^]*file_change/);
    assert.deepEqual(
      [read(root, `${run.folder}/summary.md`), taskIn(root).result.changedFiles],
      ['Added a dash.', [DASH]],
    );
    assert.match(read(root, `${run.folder}/verification.log`), /^dash: ok$/m);
    assert.match((await rig.ok(root, 'task list')).stdout, /done, awaits merge/);
    assert.match((await rig.ok(root, 'worktree list')).stdout, /task-001 +awaits merge/);

    const unapproved = await rig.cli(root, 'task merge task-001');
    assert.match(unapproved.stdout, new RegExp(`^\\+extends Node$[^]*Commit +${run.worktree.commit}`, 'm'));
    assert.deepEqual([unapproved.status, has(root, DASH)], [1, false]);
    await rig.ok(root, `task merge task-001 --commit ${run.worktree.commit} --approved-by lead`);
    assert.deepEqual(
      [read(root, DASH), has(root, `${DASH}.uid`), taskIn(root).merged.by],
      ['extends Node\n', true, 'lead'],
    );
    assert.deepEqual((await rig.ok(root, 'worktree list --json')).json(), []);
  });

  it('gives the very command that commits what is left in a worktree', async () => {
    const root = committed(studio());
    const { worktree } = await rig.run(root, IN_WORKTREE, ...DASHES);
    writeFiles(path.join(root, '.codex/worktrees', worktree.name), { 'scripts/left.gd': 'extends Node\n' });
    const { stderr } = await rig.cli(root, 'task merge task-001');
    const [, command] = /"(.*)" commits it/.exec(stderr);
    assert.equal(command, 'worktree commit task-001');
    assert.match((await rig.ok(root, command)).stdout, /Committed 1 file/);
  });

  it('refuses a task that changed after the review, and follows a merged one up in a new worktree', async () => {
    const root = committed(studio());
    const first = await rig.run(root, IN_WORKTREE, ...DASHES);
    const reviewed = (await rig.ok(root, 'task merge task-001 --dry-run --json')).json().commit;
    const second = await rig.run(root, FOLLOW_UP, ...FASTER);
    await rig.refused(root, `task merge task-001 --commit ${reviewed}`, /is now at another commit/);
    await rig.refused(root, 'worktree remove task-001', /not merged/);
    assert.ok(!has(root, DASH));
    await rig.ok(root, `task merge task-001 --commit ${second.worktree.commit}`);
    await rig.refused(root, 'task follow-up task-001 more', /refused/);

    const third = await rig.run(root, FOLLOW_UP, ...FASTER);
    assert.deepEqual([third.status, third.threadId], ['done', first.threadId], third.shown);
    assert.notEqual(third.worktree.name, first.worktree.name);
    assert.equal(read(root, DASH), 'extends Node\n# fast\n');
    assert.equal(git(root, 'show', `${third.worktree.commit}:${DASH}`), 'extends Node\n# fast\n# fast');
  });

  it('names the files of a conflict, and leaves the checkout alone', async () => {
    const root = committed(studio());
    const run = await rig.run(root, IN_WORKTREE, ...DASHES);
    const head = commitAll(writeFiles(root, { [DASH]: 'mine\n' }));
    await rig.refused(
      root,
      `task merge task-001 --commit ${run.worktree.commit}`,
      /conflicts with main in scripts\/dash\.gd/,
    );
    assert.deepEqual(
      [git(root, 'rev-parse', 'HEAD'), git(root, 'status', '--porcelain'), read(root, DASH)],
      [head, '', 'mine\n'],
    );
  });

  for (const below of ['', 'a game'])
    it(`has a sandbox that opens the worktree alone, for a studio ${below ? 'below' : 'at'} the top`, async () => {
      // Codex may always write in the usual temporary folder.
      const top = fs.realpathSync(fs.mkdtempSync('/var/tmp/studio-test-'));
      try {
        const root = copyOfGame('sample', board(task()), path.join(top, below));
        committed(top);
        const { worktree } = await rig.run(root, IN_WORKTREE, ...DASHES);
        const own = `${root}/.codex/worktrees/${worktree.name}`;
        const tree = path.join(own, below);
        const places = [
          `${tree}/scripts`,
          `${tree}/.codex`,
          `${root}/scripts`,
          `${root}/.codex`,
          `${root}/.codex/worktrees`,
          `${top}/.git`,
          `${top}/.git/worktrees/${worktree.name}`,
        ];
        const link = read(own, '.git');
        const tries = shell(
          `${places.map((place) => `echo x > '${place}/try.gd';`).join(' ')} echo x >> '${own}/.git'; true`,
        );
        await rig.run(
          root,
          FOLLOW_UP,
          tries,
          ...places.map((place) => patch({ [`${place}/patch.gd`]: 'x' })),
          say('Tried.'),
        );
        for (const name of ['try.gd', 'patch.gd'])
          assert.deepEqual(
            places.filter((place) => has(place, name)),
            [`${tree}/scripts`],
          );
        assert.equal(read(own, '.git'), link);
      } finally {
        fs.rmSync(top, { recursive: true, force: true });
      }
    });
});
