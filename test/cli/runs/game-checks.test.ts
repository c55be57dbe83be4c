import assert from 'node:assert/strict';
import { patch, say, shell } from '../../support/scripted-model';
import { DASH, DASHES, describeRuns, kinds, promptOf, read, RUN, studio, taskIn } from './stories';

const MOVES = [shell('mkdir scripts/actors && mv scripts/player.gd scripts/actors/'), say('Moved the player.')];
const REPAIRS = [shell('sed -i s,scripts/player.gd,scripts/actors/player.gd, scenes/player.tscn'), say('Repaired.')];
const BROKEN = 'extends Node\nconst GONE = preload("res://gone.tscn")\n';
const places = ({ gameCheck }) => gameCheck.problems.map(({ file, line, code }) => `${file}:${line} ${code}`);

describeRuns('game checks in a run', (rig) => {
  it('blocks a run that moves a script from under its scene, until its fix pass repairs that', async () => {
    const root = studio({ verification: { command: 'true' } });
    const run = await rig.run(root, `${RUN} --fix --allow-command`, ...MOVES, ...REPAIRS);
    assert.match(promptOf(rig.model.requests[2]), /scenes\/player\.tscn:3:\d+: .*res:\/\/scripts\/player\.gd/);
    assert.deepEqual([run.status, run.fixPasses, places(run), taskIn(root).status], ['done', 1, [], 'done']);
    assert.equal(read(root, `${run.folder}/verification.log`).match(/\$ true/g).length, 1);
  });

  it('holds the error against a retry and a follow-up, until it is mended', async () => {
    const root = studio();
    const first = await rig.run(root, RUN, ...MOVES);
    assert.deepEqual(
      [first.exit, kinds(first), places(first)],
      [1, ['game'], ['scenes/player.tscn:3 godot.missing_path']],
    );
    assert.match(
      (await rig.ok(root, `runs show ${first.id}`)).stdout,
      /Game check +1 new error[^]*scenes\/player\.tscn:3/,
    );
    await rig.ok(root, 'task retry task-001');
    assert.deepEqual(kinds(await rig.run(root, RUN, ...DASHES)), ['game']);
    const mended = await rig.run(root, 'task follow-up task-001 Mend it --approved-by-user', ...REPAIRS);
    assert.match(promptOf(rig.model.requests.at(-2)), /scenes\/player\.tscn:3/);
    assert.equal(mended.status, 'done');
  });

  for (const [how, command, place] of [
    ['deletes', 'rm project.godot', 'project.godot:1 game.project_file'],
    ['empties', ': > project.godot', 'project.godot:1 game.project_file'],
    ['garbles', 'sed -i 1ia=b project.godot', 'project.godot:1 godot.unreadable_setting'],
  ])
    it(`blocks a run that ${how} the project file, and its retry, until it is undone`, async () => {
      const root = studio();
      const was = read(root, 'project.godot');
      const run = await rig.run(root, RUN, shell(command), say('Tidied.'));
      assert.deepEqual([kinds(run), run.gameCheck && places(run)], [['game'], [place]]);
      assert.deepEqual(kinds(await rig.run(root, RUN, ...DASHES)), ['game']);
      await rig.ok(root, `runs undo ${run.id}`);
      assert.equal(read(root, 'project.godot'), was);
    });

  it('does not hold an accepted error against a later follow-up', async () => {
    const root = studio();
    await rig.run(root, RUN, ...MOVES);
    await rig.ok(root, 'task accept task-001');
    assert.equal((await rig.run(root, 'task follow-up task-001 Dash --approved-by-user', ...DASHES)).status, 'done');
  });

  it('lets pass what was there before, though its line or its file moves', async () => {
    const root = studio({}, null, { 'scripts/a.gd': BROKEN, 'scripts/b.gd': BROKEN });
    const edit = shell("sed -i '1i # A note' scripts/a.gd && mv scripts/b.gd scripts/c.gd");
    const run = await rig.run(root, RUN, edit, say('Tidied.'));
    assert.deepEqual([run.status, run.changes.length, places(run)], ['done', 3, []]);
  });

  it('counts an old fault that is made once more, and names it beside a stray change', async () => {
    const root = studio({ writeFiles: [DASH] }, null, { 'scripts/a.gd': BROKEN });
    const run = await rig.run(root, `${RUN} --fix`, patch({ [DASH]: BROKEN, 'scripts/b.gd': '' }), say('Done.'));
    assert.deepEqual(
      [kinds(run), run.fixPasses, places(run)],
      [['scope', 'game'], 0, [`${DASH}:2 godot.missing_path`]],
    );
  });
});
