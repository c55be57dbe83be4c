import assert from 'node:assert/strict';
import { HOOK } from '../../core/plans/plans';
import { studioFile } from '../../support/core';
import { copyOfGame, snapshot } from '../../support/folders';
import { inCheckout } from '../../support/paths';
import { readJson, startCli } from '../../support/runs';
import { patch, say } from '../../support/scripted-model';
import { board, describeRuns, has, promptOf, read, studio, task } from './stories';

const inMode = (studioMode, files = {}) => copyOfGame('sample', { ...studioFile({ studioMode }), ...files });
const statuses = (root) => readJson(root, '.codex/tasks.json').tasks.map(({ status }) => status);
const SPRINT = {
  ...board(task(), task({ id: 'task-002', title: 'Not in it' })),
  '.codex/sprints.json': {
    schemaVersion: 1,
    sprints: [{ id: 'sprint-001', name: 'One', status: 'active', tasks: [{ taskId: 'task-001' }] }],
  },
};

describe('launching from the command line, with no Codex', () => {
  it('lists what can be launched, and why not', async () => {
    const listed = (await startCli(copyOfGame('sample'), 'workflow list --json')).json();
    const facts = (wanted) => listed.filter(({ id }) => id === wanted).map((each) => [each.kind, each.available])[0];
    assert.deepEqual(['bugfix', 'new-game'].map(facts), [
      ['task', true],
      ['goal', false],
    ]);
    assert.match(listed.find(({ id }) => id === 'unit-tests').unmet[0].reason, /test framework/);
  });

  it('creates nothing for a dry run or a refusal', async () => {
    const root = inMode('strict-studio', SPRINT);
    const before = snapshot(root);
    for (const id of ['bugfix', 'prototype', 'qa-plan', 'refactor', 'execute-sprint']) {
      const { status, stdout } = await startCli(root, `workflow launch ${id} --dry-run --approved-by-user`);
      assert.match(stdout, /\nTokens\n {2}about .* prompt size alone[^]*\nEnforced\n/, id);
      assert.equal(status, 0);
    }
    for (const [args, exit, code] of [
      ['launch new-game', 1, 'template_unavailable'],
      ['launch bugfix --input colour=red', 2, 'template_inputs_invalid'],
      ['launch bugfix --worktree', 2, 'usage'],
      ['launch nothing', 2, 'unknown_workflow'],
      ['launch qa-plan', 1, 'codex_not_found'],
      ['launch execute-sprint --approved-by-user', 1, 'codex_not_found'],
      ['create-tasks qa-plan', 2, 'usage'],
      ['import missing.yaml', 1, 'invalid_file'],
    ]) {
      const { status, json } = await startCli(root, `workflow ${args} --json`);
      assert.deepEqual([status, json().error.code], [exit, code], args);
    }
    assert.deepEqual(snapshot(root), before);
  });

  for (const [mode, flag, approvals, eligible] of [
    ['strict-studio', ' --approved-by-user', 1, true],
    ['strict-studio', '', 0, false],
    ['guided-studio', '', 0, false],
    ['fast-prototype', ' --approved-by-user', 0, true],
  ])
    it(`in ${mode}${flag}, stores ${approvals} approvals`, async () => {
      const root = inMode(mode);
      const made = (await startCli(root, `workflow launch bugfix coins count twice --json${flag}`)).json();
      const plan = (await startCli(root, `task run ${made.tasks[0].id} --dry-run --json`)).json();
      assert.deepEqual([made.approvals.length, plan.eligible], [approvals, eligible]);
    });

  it("finds workflow's subcommands behind a flag, and with none", async () => {
    const root = copyOfGame('sample');
    const { stdout } = await startCli(root, ['--project', root, 'workflow', 'create-tasks', 'bugfix', 'stuck']);
    assert.match(stdout, /^task-001 .*Diagnose: stuck\ntask-002 /);
    assert.equal((await startCli(root, 'workflow new custom-mine')).status, 0);
  });
});

describeRuns('launching with Codex', (rig) => {
  it("an imported pipeline runs under strict-studio, and each step's prompt holds the result before it", async () => {
    const root = inMode('strict-studio');
    await rig.ok(root, ['workflow', 'import', inCheckout('test', 'fixtures', 'boss-pipeline.yaml')]);
    const { group } = (
      await rig.ok(root, 'workflow launch custom-boss-fight the moth --approved-by-user --json')
    ).json();
    assert.equal(rig.model.requests.length, 0);
    // Longer than the board keeps, so that only the run's own report can have supplied its end.
    const outline = `Three phases. ${'It circles the lamp. '.repeat(220)}The tell is a wing flash.`;
    rig.model.play(
      say(outline),
      patch({ 'scripts/moth.gd': 'extends Node' }),
      say('Built the dive.'),
      say('Dodgeable.\nVerdict: pass'),
    );
    await rig.ok(root, `task orchestrate --group ${group}`);
    const [first, second, , third] = rig.model.requests;
    assert.match(promptOf(first), /Outline the phases and tells of the moth\./);
    assert.ok(promptOf(second).includes(`Outline: the moth\n\n${outline}\n\`\`\``));
    assert.match(promptOf(third), /Changed: scripts\/moth\.gd\n\nBuilt the dive\./);
    assert.doesNotMatch(promptOf(third), /wing flash/);
    assert.deepEqual([second.model, first.model === second.model], ['gpt-5.5', false]);
    assert.deepEqual([statuses(root), read(root, 'scripts/moth.gd')], [['done', 'done', 'done'], 'extends Node\n']);
    const { preflight } = (await rig.ok(root, 'workflow launch custom-boss-fight again --dry-run --json')).json();
    assert.deepEqual(preflight.tokens, { basis: 'past-runs', low: 480, high: 480, runs: 3 });
  });

  it('a review step that finds the earlier work wanting is blocked, and one that opens a pipeline is not', async () => {
    const root = inMode('fast-prototype');
    await rig.ok(root, 'workflow create-tasks hotfix crash on Continue');
    const wanting = say('Old saves still crash.\n\nVerdict: changes required');
    rig.model.play(wanting, patch({ 'scripts/save.gd': 'extends Node' }), say('Patched.'), wanting);
    assert.equal((await rig.cli(root, 'task orchestrate')).status, 1);
    assert.deepEqual(statuses(root), ['done', 'done', 'blocked']);
    assert.deepEqual(
      rig.model.requests.map((request) => promptOf(request).includes('`Verdict: pass`')),
      [false, false, false, true],
    );
  });

  it('a review step is blocked until it gives a verdict, which a follow-up asks for too', async () => {
    const root = studio({ role: 'qa-playtester', step: { id: 'retest', judges: true } });
    const silent = await rig.run(root, 'task run task-001', say('Old saves still crash.'));
    assert.deepEqual([silent.status, statuses(root)], ['blocked', ['blocked']]);
    assert.match(silent.blockers[0].message, /no verdict/);
    const asked = await rig.run(root, 'task follow-up task-001 Decide', say('They load.\nVerdict: pass'));
    assert.match(promptOf(rig.model.requests.at(-1)), /`Verdict: pass`/);
    assert.equal(asked.status, 'done');
  });

  it("a workflow goes to another role with its method and that role's areas, as a task, a run or a prompt", async () => {
    const root = inMode('fast-prototype');
    const asArtist = /# Method[^]*# Role: Technical Artist/;
    await rig.ok(root, 'workflow launch bugfix flicker --role technical-artist');
    const run = await rig.run(root, 'task run task-001', patch({ 'a.svg': '<svg/>' }), say('Mended.'));
    assert.deepEqual([run.workflow, run.role, run.changes[0].inScope], ['bugfix', 'technical-artist', true]);
    assert.match(promptOf(rig.model.requests[0]), asArtist);
    assert.match((await rig.ok(root, 'workflow bugfix flicker --role technical-artist')).stdout, asArtist);
    const talk = await rig.run(root, 'workflow launch ship-check --role technical-artist', say('Not yet.'));
    const more = await rig.run(root, `runs follow-up ${talk.id} Why`, say('Shaders.'));
    assert.deepEqual([talk.role, talk.sandbox, more.role], ['technical-artist', 'read-only', 'technical-artist']);
    const rolesOf = async (flags) =>
      (await rig.ok(root, `workflow create-tasks bugfix flicker --json${flags}`))
        .json()
        .tasks.map(({ role }) => role)
        .join();
    const usual = await rolesOf('');
    assert.match(usual, /gameplay-programmer/);
    assert.equal(
      await rolesOf(' --role technical-artist'),
      usual.replaceAll('gameplay-programmer', 'technical-artist'),
    );
    assert.match((await rig.cli(root, 'workflow launch bugfix flicker --role artsit')).stderr, /role "artsit"/);
  });

  it('a read-only run that gives no answer is blocked', async () => {
    const run = await rig.run(studio({ phase: 'plan' }), 'task run task-001', say(' '));
    assert.deepEqual([run.status, run.blockers[0]?.message], ['blocked', 'Codex gave no answer.']);
  });

  it('a conversation is one read-only run with its evidence, even in fast-prototype', async () => {
    const root = inMode('fast-prototype', SPRINT);
    const run = await rig.run(root, 'workflow launch ship-check the demo', patch({ 'x.md': 'x' }), say('Not yet.'));
    assert.deepEqual(
      [run.status, run.sandbox, run.summary, has(root, 'x.md')],
      ['done', 'read-only', 'Not yet.', false],
    );
    assert.match(promptOf(rig.model.requests[0]), /## The active sprint: 1 ready/);
  });

  it('a goal is a planning run, and makes tasks only when its plan is applied', async () => {
    const root = inMode('guided-studio');
    const run = await rig.run(root, 'workflow launch refactor split the player', say(JSON.stringify(HOOK)));
    assert.deepEqual([run.status, run.planning.items, has(root, '.codex/tasks.json')], ['done', 3, false]);
    await rig.ok(root, `plan apply ${run.id}`);
    assert.equal(statuses(root).length, 3);
  });

  it("a sprint runs its own ready tasks, and in strict-studio only on the user's word", async () => {
    const root = inMode('strict-studio', SPRINT);
    assert.equal((await rig.cli(root, 'workflow launch execute-sprint')).status, 1);
    assert.equal(rig.model.requests.length, 0);
    rig.model.play(patch({ 'scripts/dash.gd': 'extends Node' }), say('Done.'));
    await rig.ok(root, 'workflow launch execute-sprint --approved-by-user');
    assert.deepEqual(statuses(root), ['done', 'ready']);
  });
});
