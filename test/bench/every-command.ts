import assert from 'node:assert/strict';
import path from 'node:path';
import { COMMANDS } from '../../cli/commands';
import { finding, verdict } from '../cli/runs/stories';
import { GOAL, HOOK } from '../core/plans/plans';
import { writeFiles } from '../support/folders';
import { commitAll, committed, git } from '../support/git';
import { REPOSITORY, startGitHub } from '../support/github';
import { CODEX_FOLDER, inCheckout } from '../support/paths';
import { startCli } from '../support/runs';
import { hang, patch, say, startScriptedModel } from '../support/scripted-model';
import { peakMeter } from './memory';
import { SIZES, studioOfSize } from './sizes';
import { bySize, options, timed } from './timing';

const ROLE = 'gameplay-programmer';
const MAY = '--approved-by-user';
const writes = (file, line) => [patch({ [`scripts/${file}.gd`]: `extends Node\n# ${line}` }), say('Done.')];

const ALONE = `status, resume, generate, refresh-context, validate, check, doctor, freeze, unfreeze, set --mode prototype,
  workflow list, workflow list --search jump, workflow vertical-slice, workflow render sprint-status, roles list,
  roles show ${ROLE}, templates list, templates show gdd, export skills bugfix, export agents ${ROLE},
  export list, unexport skills --all, unexport agents --all, mcp register, mcp unregister, task list, task show task-5,
  task forget-commands, run ${ROLE} jump --dry-run, task orchestrate --dry-run, verification list,
  verification set --verify-command true, verify, verification clear`;

/** One day's work, which can be done again on the same project. `run` times a command, and gives its JSON. */
async function day(run, root, n) {
  for (const command of ALONE.split(/,\s+/)) await run(command);
  for (const [kind, from] of Object.entries({ roles: ROLE, workflow: 'bugfix', templates: 'gdd' }))
    await run(`${kind} new custom-${kind}-new-${n} --from ${from}`);
  await run(['workflow', 'import', inCheckout('test/fixtures/boss-pipeline.yaml'), `custom-boss-${n}`]);
  await run('workflow create-tasks vertical-slice a first level');

  const create = async (name) => (await run(`task create Dash --role ${ROLE} --write-file scripts/${name}.gd`)).id;
  const id = await create(`dash${n}`);
  for (const command of [`task edit ${id} --priority 9`, `task cancel ${id}`, `task retry ${id}`]) await run(command);
  const approval = await run(`approval grant --task ${id} --scope scripts/dash${n}.gd`);
  for (const command of ['approval list', `task run ${id} --dry-run`, `approval revoke --approval-id ${approval.id}`])
    await run(command);
  await run(`task run ${id} ${MAY}`, ...writes(`dash${n}`, 'First'));
  await run(`task review ${id}`, verdict(finding()));
  await run('runs make-task latest 1');
  await run(`task accept ${id}`);
  await run(`task follow-up ${id} faster ${MAY}`, ...writes(`dash${n}`, 'Second'));
  await run(`runs follow-up latest slower ${MAY}`, ...writes(`dash${n}`, 'Third'));
  await run('runs review latest', verdict(finding()));
  for (const verb of ['accept', 'show', 'diff', 'undo', 'redo']) await run(`runs ${verb} latest`);
  for (const command of ['runs list', 'runs usage']) await run(command);
  await run('run producer what next', say('Ship it.'));
  await run(`runs save latest docs/next-${n}.md`);

  await run(`workflow launch ${GOAL} add a hook`, say(JSON.stringify(HOOK)));
  await run('plan show latest');
  const { groupId } = await run(`plan apply latest ${MAY}`);
  const sprint = await run(`sprint create Hook ${n} --group ${groupId}`);
  for (const command of [`start ${sprint.id}`, 'edit --goal Swing', 'show', 'list', 'run --dry-run', 'close'])
    await run(`sprint ${command}`);

  const [merged, dropped] = [await create(`merged${n}`), await create(`dropped${n}`)];
  const { worktree } = await run(`task run ${merged} --worktree ${MAY}`, ...writes(`merged${n}`, 'Apart'));
  writeFiles(path.join(root, '.codex/worktrees', worktree.name), { [`scripts/merged${n}.gd`]: '# By hand\n' });
  await run(`worktree commit ${merged}`);
  await run('worktree list');
  await run(`task merge ${merged} --commit ${(await run(`task merge ${merged} --dry-run`)).commit}`);
  await run(`task run ${dropped} --worktree ${MAY}`, say('Nothing to do.'));
  await run(`worktree remove ${dropped}`);
  await run('worktree clean');

  const delegated = await create(`delegated${n}`);
  await run(`task delegate ${delegated} --dry-run`);
  git(root, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
  await run(`task delegate ${delegated} --yes`);
  await run('task sync');
}

/** Two branches that each add a task, and git's conflict between them. */
async function conflict(run, root, n) {
  commitAll(root);
  git(root, 'checkout', '-q', '-b', `other-${n}`);
  await run(`task create Theirs --role ${ROLE}`);
  commitAll(root);
  git(root, 'checkout', '-q', 'main');
  await run(`task create Ours --role ${ROLE}`);
  commitAll(root);
  assert.throws(() => git(root, 'merge', `other-${n}`));
  await run('task resolve-conflict');
  commitAll(root);
}

function nameOf(args) {
  const [first, second] = args;
  const name = COMMANDS.some((command) => command.name === `${first} ${second}`) ? `${first} ${second}` : first;
  return [name, ...args.filter((each) => ['--dry-run', '--search', '--worktree'].includes(each))].join(' ');
}

async function samplesAt(size) {
  const root = committed(studioOfSize(size));
  git(root, 'remote', 'add', 'origin', `https://github.com/${REPOSITORY}.git`);
  git(root, 'config', 'user.name', 'Test');
  git(root, 'config', 'user.email', 'test@example.com');
  const [model, meter, samples] = [await startScriptedModel(), peakMeter(), {}];
  const github = await startGitHub();
  const env = {
    ...model.env,
    ...github.env,
    ...meter.env,
    CODEX_BIN: path.join(CODEX_FOLDER, 'codex'),
    NODE_EXTRA_CA_CERTS: undefined,
  };
  async function run(command, ...steps) {
    const args = Array.isArray(command) ? command : command.split(' ');
    model.play(...steps);
    let result;
    const time = await timed(async () => (result = await startCli(root, [...args, '--json'], env)));
    const answer = JSON.parse(result.stdout || '{"error":true}');
    if (answer.error) throw new Error(`${args.join(' ')}: ${result.stderr}`);
    (samples[nameOf(args) + (steps.length > 0 ? ', with Codex' : '')] ??= []).push({ time, peak: meter.read() });
    return answer;
  }
  try {
    for (let round = 0; round < Number(options.rounds); round++) {
      await day(run, root, round);
      await conflict(run, root, round);
      const asked = new Promise((resolve) => model.play(() => (resolve(), hang())));
      const waiting = startCli(root, 'run producer wait', { ...env, NODE_OPTIONS: undefined });
      await asked;
      await run('runs cancel latest');
      await waiting;
    }
  } finally {
    await github.close();
    model.close();
  }
  return samples;
}

export async function everyCommand() {
  const all = [];
  for (const size of SIZES) all.push(await samplesAt(size));
  bySize('Command', all);
  const timedNames = Object.keys(all[0]).map((name) => name.replace(/( --|, ).*/, ''));
  const rest = COMMANDS.filter(({ name }) => !timedNames.includes(name));
  console.log(`Not in this table: ${rest.map(({ name }) => name).join(', ')}.`);
}
