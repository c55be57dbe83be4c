import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { studioFile } from '../../support/core';
import { copyOfGame, linkOrSkip, snapshot, tempFolder, writeFiles } from '../../support/folders';
import { withServers } from '../../support/mcp';
import { CLI, inCheckout } from '../../support/paths';
import { runRecord } from '../../support/run-record';
import { boardAt, readJson, startCli } from '../../support/runs';
import { ENCODINGS, sampleStudio } from '../../support/set-up';
import { board, studio, task, taskIn } from '../runs/stories';

const ROLE = 'gameplay-programmer';
const RUN_ID = '20270104-101500-000aa';
const RUN = `.codex/runs/${RUN_ID}`;
const KEY = `-----BEGIN PRIVATE KEY-----\n${'LEAK'.repeat(16)}`;
const ids = ({ items }) => items.map(({ id }) => id);

const workingRun = (fields = {}) =>
  runRecord(RUN_ID, {
    title: 'Add a dash',
    task: { id: 'task-001', uid: 'u' },
    status: 'running',
    activity: 'working',
    startedAt: '2027-01-04T10:15:00.000Z',
    policy: 'override-write',
    scope: { source: 'areas', globs: ['**/*.gd'] },
    usage: { input: 1, cached: 0, output: 1 },
    ...fields,
  });

function committed(game) {
  const git = (...args) => execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@t', ...args], { cwd: game });
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'Game');
  return git;
}

describe('the MCP server', function () {
  this.timeout(60_000);
  const connect = withServers();

  for (const [era, mode] of Object.entries({ '2025': 'legacy', '2026': { pin: '2026-07-28' } }))
    it(`offers a ${era} client its instructions and just these tools, each of which codex exec may call`, async () => {
      const { client, call } = await connect(studio(), { options: { versionNegotiation: { mode } } });
      const { tools } = await client.listTools();
      const named = (readOnly) =>
        tools.filter(({ annotations }) => annotations.readOnlyHint === readOnly).map(({ name }) => name);
      assert.deepEqual(named(false), ['create_task', 'update_task', 'comment_on_task']);
      assert.equal(
        named(true).join(' '),
        'list_tasks get_task list_runs get_run list_approvals list_catalog render_prompt validate check_game',
      );
      const docs = fs.readFileSync(inCheckout('docs', 'mcp.md'), 'utf8');
      for (const { name, annotations, inputSchema } of tools) {
        assert.ok(
          annotations.openWorldHint === false && (annotations.readOnlyHint || annotations.destructiveHint === false),
        );
        assert.equal(inputSchema.additionalProperties, false);
        assert.ok(docs.includes(`\`${name}\``), name);
      }
      assert.match(client.getInstructions(), /list_tasks/);
      assert.equal((await call('list_tasks')).total, 1);
    });

  it('ends with its input, having put nothing else on stdout, wherever the flag stands', () => {
    const game = studio();
    for (const args of [
      ['mcp', '--project', game],
      ['--project', game, 'mcp'],
    ]) {
      const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { input: '', encoding: 'utf8' });
      assert.deepEqual([status, stdout, stderr], [0, '', '']);
    }
  });

  it('is in no other bundle', () => {
    const holders = fs
      .readdirSync(inCheckout('dist'))
      .filter(
        (file) => file.endsWith('.js') && fs.readFileSync(inCheckout('dist', file), 'utf8').includes('tools/call'),
      );
    assert.deepEqual(holders, ['cli-mcp.js']);
  });

  it('filters, and says why a task is blocked or waits', async () => {
    const result = { runId: RUN_ID, status: 'blocked', blockers: ['The tests failed.'] };
    const { call } = await connect(
      copyOfGame(
        'sample',
        board(
          task({ status: 'blocked', priority: 2, result }),
          task({ id: 'task-002', title: 'Écrire le Boss', role: 'writer', dependencies: ['task-001'], groupId: 'act' }),
          task({ id: 'task-003', title: 'Tune', description: 'the boss fight', status: 'blocked', priority: 5 }),
        ),
      ),
    );
    const { items } = await call('list_tasks');
    assert.deepEqual(ids({ items }), ['task-003', 'task-001', 'task-002']);
    assert.deepEqual([items[1].blockers, items[2].waitsFor], [['The tests failed.'], ['task-001']]);
    for (const [filter, expected] of [
      [{ status: ['blocked'], minPriority: 3 }, ['task-003']],
      [{ role: 'writer' }, ['task-002']],
      [{ group: 'act' }, ['task-002']],
      [{ waiting: false }, ['task-003', 'task-001']],
      [{ search: 'BOSS' }, ['task-003', 'task-002']],
      [{ search: 'boss écrire' }, ['task-002']],
      [{ offset: 9 }, []],
    ])
      assert.deepEqual(ids(await call('list_tasks', filter)), expected);
  });

  it('pages through 10,000 tasks, and bounds what it gives of a huge one', async () => {
    const many = Array.from({ length: 10_000 }, (_, n) =>
      task({ id: `t${n}`, title: n < 99 ? '跳'.repeat(2000) : 'Jump' }),
    );
    Object.assign(many[0], { description: 'Long. '.repeat(50_000), notes: Array(5000).fill('A note') });
    const { call } = await connect(copyOfGame('sample', board(...many)));
    const seen = [];
    for (let offset = 0; offset !== undefined;) {
      const page = await call('list_tasks', { offset, limit: 200 });
      seen.push(...ids(page));
      offset = page.nextOffset;
    }
    assert.deepEqual(seen, ids({ items: many }));
    assert.match((await call('get_task', { id: 't0' })).description, /^Long\. .*more characters\]$/);
    const [, offset] = /offset (\d+)\.\]$/.exec(await call('render_prompt', { task: 't0' }));
    assert.match(await call('render_prompt', { task: 't0', offset: Number(offset) }), /Long\. /);
  });

  it("creates, updates and comments, and sees the user's changes at once", async () => {
    const game = copyOfGame('sample', studioFile({ studioMode: 'strict-studio' }));
    const { call } = await connect(game);
    const { id, role } = await call('create_task', { title: 'Add a dash', writeFiles: ['scripts\\dash.gd'] });
    assert.equal(role, 'gameplay-programmer');
    const approval = async () => (await call('get_task', { id })).approval;
    const dryRun = async () => (await startCli(game, `task run ${id} --dry-run`)).stdout;
    assert.equal(await approval(), 'needed');
    await startCli(game, `approval grant --task ${id} --scope scripts/dash.gd`);
    await call('comment_on_task', { id, text: 'Mind the walls.' });
    assert.equal(await approval(), 'granted');
    assert.match(await dryRun(), /approved-write/);
    assert.match(
      (await startCli(game, `task show ${id}`)).stdout,
      /through MCP: Created this task.\n.*through MCP: Mind the walls/,
    );
    assert.doesNotMatch(await call('render_prompt', { task: id }), /Mind the walls/);

    assert.deepEqual(await call('update_task', { id, files: ['README.md'] }), {
      id,
      changed: ['files'],
      approvalsVoidedFor: [id],
    });
    assert.equal(await approval(), 'needed');
    assert.match((await startCli(game, `task run ${id}`)).stderr, /The run is refused: strict-studio/);
    assert.match(await dryRun(), /after a change through MCP/);
    const [record] = (await call('list_approvals', { task: id })).items;
    assert.deepEqual([record.id, record.authorises], ['approval-001', false]);
    assert.equal(
      (await startCli(game, 'validate --json')).json().diagnostics.filter(({ file }) => /tasks|approvals/.test(file))
        .length,
      0,
    );
  });

  it('sees a custom role that was added while it ran', async () => {
    const game = await sampleStudio();
    const { call, refusal } = await connect(game);
    const proposal = { title: 'Design a boss', role: 'custom-boss' };
    assert.match((await refusal('create_task', proposal)).nextStep, /list_catalog/);
    assert.equal((await startCli(game, 'roles new custom-boss --from writer')).status, 0);
    const roles = ids(await call('list_catalog', { kind: 'roles' }));
    assert.ok(
      roles.includes('custom-boss') && roles.includes('godot-specialist') && !roles.includes('unity-specialist'),
    );
    assert.equal((await call('create_task', proposal)).id, 'task-001');
  });

  it('drops a call that is cancelled while it waits its turn', async () => {
    const game = studio();
    const { client, call } = await connect(game);
    const lock = await boardAt(game).tryLock('board', 'a test');
    const first = call('create_task', { title: 'Kept', role: ROLE });
    const second = { name: 'create_task', arguments: { title: 'Taken back', role: ROLE } };
    await assert.rejects(client.callTool(second, { timeout: 200 }));
    // Its answer shows that the server has read the cancellation before it.
    await client.listTools();
    lock.release();
    await first;
    assert.deepEqual(ids(await call('list_tasks')), ['task-001', 'task-002']);
  });

  it('loses nothing when two servers write at once', async () => {
    const game = studio();
    const servers = [await connect(game), await connect(game)];
    const creations = Array.from({ length: 20 }, (_, n) =>
      servers[n % 2].call('create_task', { title: `T${n}`, role: ROLE }),
    );
    assert.equal(new Set(ids({ items: await Promise.all(creations) })).size, 20);
    assert.equal(readJson(game, '.codex/tasks.json').tasks.length, 21);
  });

  it('refuses what is for the user, and bad input, with a next step and no write', async () => {
    const game = studio();
    const { refusal } = await connect(game);
    const before = snapshot(game);
    const [id, proposal] = ['task-001', { title: 'Fly', role: ROLE }];
    const forbidden = {
      status: 'done',
      verification: { command: 'sh' },
      runPolicy: {},
      note: 'x',
      groupId: 'g',
      revision: '',
    };
    const settled = { role: 'writer', phase: 'implement', dependsOn: [], writeFiles: ['AGENTS.md'] };
    const each = (name, base, fields) =>
      Object.entries(fields).map(([key, value]) => [name, { ...base, [key]: value }, /for the user to do/]);
    for (const [name, given, expected] of [
      ...each('create_task', proposal, forbidden),
      ...each('update_task', { id }, { ...forbidden, ...settled }),
      ...each('render_prompt', { task: id }, { confirmed: true }),
      ['create_task', { role: ROLE }, /title/],
      ['create_task', { ...proposal, role: 'unity-specialist' }, /godot-specialist/],
      ['create_task', { ...proposal, writeFiles: ['.codex/approvals.json'] }, /no run may change/],
      ['create_task', { ...proposal, dependsOn: ['task-009'] }, /list_tasks/],
      ['update_task', { id, files: ['..\\outside'] }, /cannot name/],
      ['update_task', { id, description: 'x'.repeat(20_001) }, /20000/],
      ['comment_on_task', { id, text: ' ' }, /needs some text/],
      ['list_tasks', { limit: 1000 }, /200/],
      ['get_run', { id: '../../project.godot' }, /list_runs/],
      ['render_prompt', { role: ROLE, task: id }, /one workflow, one role or one task/],
      ['render_prompt', { workflow: 'bugfx' }, /bugfix/],
    ]) {
      const { code, message, nextStep } = await refusal(name, given);
      assert.ok(code && nextStep);
      assert.match(`${message} ${nextStep}`, expected);
    }
    assert.deepEqual(snapshot(game), before);
  });

  it('writes nothing to read, even where a run was abandoned', async () => {
    const running = task({ status: 'running', host: os.hostname(), lastRunId: RUN_ID });
    const game = await sampleStudio({
      ...board(running),
      [`${RUN}/run.json`]: workingRun(),
      [`${RUN}/summary.md`]: 'Half done.',
    });
    const { call } = await connect(game);
    const before = snapshot(game);
    assert.equal((await call('get_task', { id: 'task-001' })).lastRun, RUN_ID);
    assert.deepEqual(ids(await call('list_runs', { task: 'task-001' })), [RUN_ID]);
    const { outcome, report } = await call('get_run', { id: RUN_ID });
    assert.deepEqual([outcome, report], ['interrupted', 'Half done.']);
    assert.equal((await call('list_tasks')).total + (await call('list_approvals')).total, 1);
    assert.equal((await call('validate')).valid, true);
    assert.ok(ids(await call('list_catalog', { kind: 'workflows' })).includes('bugfix'));
    const { stdout } = await startCli(game, ['bugfix', 'coins vanish']);
    assert.equal(await call('render_prompt', { workflow: 'bugfix', objective: 'coins vanish' }), stdout);
    assert.deepEqual(snapshot(game), before);
  });

  it('gives no secret, and nothing from outside the project', async function () {
    const outside = tempFolder({ 'notes.md': 'LEAK', 'run.json': workingRun({ title: 'LEAK' }) });
    const other = RUN_ID.replace('aa', 'bb');
    const game = studio({ description: `${'Sign it. '.repeat(9000)}${KEY}` }, null, {
      '.env': 'LEAK',
      'signing.txt': KEY,
      [`${RUN}/cancel`]: '',
      [`.codex/runs/${other}/run.json`]: workingRun({ id: other }),
      [`.codex/runs/${other}/summary.md`]: KEY,
      [`.codex/runs/${other}/verification.log`]: 'LEAK',
    });
    linkOrSkip(this, path.join(outside, 'notes.md'), path.join(game, 'notes.md'));
    linkOrSkip(this, path.join(outside, 'run.json'), path.join(game, RUN, 'run.json'));
    const { call, refusal } = await connect(game);
    const answers = [
      await call('get_task', { id: 'task-001' }),
      await call('render_prompt', { task: 'task-001', offset: 70_000 }),
      await call('list_runs'),
      await call('get_run', { id: other }),
      await refusal('get_run', { id: RUN_ID }),
    ];
    for (const file of ['.env', 'signing.txt', 'notes.md', path.join(outside, 'notes.md')])
      answers.push(await refusal('render_prompt', { role: ROLE, objective: 'Sign it', files: [file] }));
    assert.doesNotMatch(JSON.stringify(answers), /LEAK/);
    assert.match(answers[0].description, /withheld/);
  });

  it("renders the git diff without its secrets, and without touching git's index", async () => {
    const game = studio({}, null, { '.env': 'KEY=old' });
    committed(game);
    writeFiles(game, { '.env': 'KEY=LEAK', 'signing.txt': KEY, 'scripts/coin.gd': 'extends Shiny' });
    const before = snapshot(game);
    const prompt = await (await connect(game)).call('render_prompt', { workflow: 'review' });
    assert.match(prompt, /\+extends Shiny/);
    assert.doesNotMatch(prompt, /LEAK/);
    assert.deepEqual(snapshot(game), before);
  });

  it('checks the game as it is at each call', async () => {
    const game = copyOfGame('sample');
    const { call } = await connect(game);
    assert.deepEqual((await call('check_game')).items, []);
    writeFiles(game, { 'scripts/a.gd': '\n<<<<<<< HEAD\n=======\n>>>>>>> other\n' });
    const { valid, items } = await call('check_game');
    assert.deepEqual([valid, items.map(({ file, line }) => `${file}:${line}`)], [false, ['scripts/a.gd:2']]);
  });

  it('reports a damaged board with its position, and works again once it is mended', async () => {
    const game = copyOfGame('sample', { '.codex/tasks.json': '{\n  "schemaVersion": 2,\n  "tasks": [ }' });
    const { call, refusal } = await connect(game);
    assert.match((await refusal('create_task', { title: 'Fly', role: ROLE })).message, /tasks\.json:3:/);
    const { valid, items } = await call('validate');
    assert.ok(!valid && items.some(({ file, line }) => file === '.codex/tasks.json' && line === 3));
    const mended = `{\n  // mine\n  "schemaVersion": 2,\n  "tasks": [${JSON.stringify(task({ mine: 1 }))},],\n}\n`;
    for (const encode of Object.values(ENCODINGS)) {
      writeFiles(game, { '.codex/tasks.json': encode(mended) });
      await call('comment_on_task', { id: 'task-001', text: '跳 "$&"' });
      assert.equal((await call('get_task', { id: 'task-001' })).comments[0].text, '跳 "$&"');
    }
  });

  it('gives no board to a folder that is no game', async () => {
    const folder = tempFolder({ 'index.html': '' });
    const { refusal } = await connect(folder);
    assert.equal((await refusal('create_task', { title: 'Fly', role: ROLE })).code, 'project_not_found');
    assert.deepEqual(fs.readdirSync(folder), ['index.html']);
  });

  it("uses the main checkout's board from a worktree, whose own copy it leaves alone", async () => {
    const game = studio({}, { studioMode: 'guided-studio' });
    const git = committed(game);
    git('worktree', 'add', '-q', '.codex/worktrees/task-001');
    const tree = path.join(game, '.codex', 'worktrees', 'task-001');
    const before = snapshot(tree);
    const { call } = await connect(path.join(tree, 'scripts'));
    await call('create_task', { title: 'Fly', role: ROLE });
    assert.equal(taskIn(game, 1).title, 'Fly');
    assert.deepEqual(snapshot(tree), before);
  });
});
