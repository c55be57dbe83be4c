import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { copyOfGame } from '../support/folders';
import { readJson, startCli } from '../support/runs';
import { findings, sampleStudio } from '../support/set-up';

const [TASKS, APPROVALS] = ['.codex/tasks.json', '.codex/approvals.json'];

async function ok(root, args) {
  const ended = await startCli(root, args);
  assert.equal(ended.status, 0, ended.stderr);
  return ended;
}

describe('task commands', () => {
  it("create takes a workflow's role, or else the usual one, and says which", async () => {
    const root = copyOfGame('sample');
    assert.match((await ok(root, 'task create Jump')).stderr, /role is gameplay-programmer/);
    assert.match((await ok(root, 'task create Demo --workflow ship-check')).stderr, /role is release-manager/);
    assert.deepEqual(
      readJson(root, TASKS).tasks.map(({ role }) => role),
      ['gameplay-programmer', 'release-manager'],
    );
  });

  it('create, show, edit, list, cancel and retry, and all that they write is valid', async () => {
    const root = await sampleStudio();
    assert.equal((await ok(root, 'task create Fix the jump --workflow bugfix')).stdout, 'task-001\n');
    const flags =
      '--role writer --phase implement --description Barks --criterion Short --criterion Kind --file README.md --write-file text\\barks.csv --depends-on task-001 --group g --priority -2 --verify-command godot --verify-arg --headless --review';
    const {
      uid: _uid,
      createdAt: _made,
      updatedAt: _changed,
      ...made
    } = (await ok(root, `task create Bark ${flags} --json`)).json();
    assert.deepEqual(made, {
      id: 'task-002',
      title: 'Bark',
      role: 'writer',
      status: 'ready',
      phase: 'implement',
      description: 'Barks',
      acceptanceCriteria: ['Short', 'Kind'],
      files: ['README.md'],
      writeFiles: ['text/barks.csv'],
      dependencies: [{ taskId: 'task-001', requiredStatus: 'done', uid: readJson(root, TASKS).tasks[0].uid }],
      groupId: 'g',
      priority: -2,
      notes: [],
      verification: { command: 'godot', args: ['--headless'] },
      runPolicy: { review: true },
    });
    assert.match((await ok(root, 'task show task-002')).stdout, /waits for task-001[^]*godot --headless/);
    await ok(root, 'approval grant --task task-002 --scope text/**');
    const edited = (
      await ok(root, ['task', 'edit', 'task-002', '--depends-on', '', '--priority', '', '--note', 'Soon', '--json'])
    ).json();
    assert.deepEqual([edited.dependencies, edited.priority, edited.notes, edited.groupId], [[], 0, ['Soon'], 'g']);
    await ok(root, 'task cancel task-001');
    assert.match(
      (await ok(root, 'task list')).stdout,
      /^task-001 +cancelled .*Fix the jump\ntask-002 +ready +writer +Bark\n$/,
    );
    assert.equal((await ok(root, 'task retry task-001')).stdout, 'task-001 is ready.\n');
    assert.deepEqual(await findings(root), []);
  });

  it("set, check and clear the inputs of a task's workflow", async () => {
    const root = await sampleStudio();
    await ok(root, 'task create Stutter --workflow perf-profile --input fps=30');
    assert.deepEqual((await ok(root, 'task edit task-001 --input fps=144 --json')).json().inputs, { fps: '144' });
    assert.match((await ok(root, 'task run task-001 --print-prompt')).stdout, /144/);
    const { status, stderr } = await startCli(
      root,
      'task edit task-001 --input fps=fast --input fp=1 --input problem=x',
    );
    assert.match(stderr, /"fps" must be a number.*\nThere is no input "fp".*fps.*\n"problem" is the task's title/);
    assert.equal(status, 2);
    assert.equal((await ok(root, 'task edit task-001 --input fps= --json')).json().inputs, undefined);
  });

  it('exit with 2 for wrong usage', async () => {
    const root = await sampleStudio();
    for (const args of ['create --role writer', 'create Jump --role writer --priority high', 'edit task-001'])
      assert.equal((await startCli(root, `task ${args}`)).status, 2, args);
  });

  it('point from a conflict to its remedy, which works without git', async () => {
    const side = (title) => JSON.stringify({ id: 'task-001', title, role: 'writer', status: 'ready' });
    const text = `{"schemaVersion": 2, "tasks": [\n<<<<<<< HEAD\n${side('a')}\n=======\n${side('b')}\n>>>>>>> other\n]}\n`;
    const root = await sampleStudio({ [TASKS]: text });
    const refused = await startCli(root, 'task create c --role writer');
    assert.equal(refused.status, 1);
    assert.match(refused.stderr, /tasks\.json:2:1[^]*resolve-conflict/);
    assert.match((await ok(root, 'task resolve-conflict')).stdout, /task-001 is now task-002/);
    assert.deepEqual(await findings(root), []);
  });

  for (const hasStores of [true, false])
    it(`lose nothing among fifty simultaneous writers, ${hasStores ? 'beside earlier records' : 'with no store yet'}`, async () => {
      const root = copyOfGame('earlier-studio');
      if (!hasStores) for (const file of [TASKS, APPROVALS]) fs.rmSync(path.join(root, file));
      const commands = Array.from({ length: 50 }, (_, index) =>
        index % 3
          ? `task create w${index} --role writer`
          : `approval grant --role writer --objective w${index} --scope a/**`,
      );
      const printed = await Promise.all(commands.map(async (args) => (await ok(root, `${args} --json`)).json().id));
      const stored = [...readJson(root, TASKS).tasks, ...readJson(root, APPROVALS).records];
      const byId = new Map(stored.map(({ id, title, objective }) => [id, title ?? objective]));
      assert.equal(stored.length, hasStores ? 54 : 50);
      assert.deepEqual(
        printed.map((id) => byId.get(id)),
        commands.map((_, index) => `w${index}`),
      );
      assert.deepEqual(fs.readdirSync(path.join(root, '.codex', 'locks')), ['.gitignore']);
    }).timeout(180_000);
});
