import assert from 'node:assert/strict';
import path from 'node:path';
import { board, describeRuns, studio, task, verdict } from '../cli/runs/stories';
import { item, planOf } from '../core/plans/plans';
import { copyOfGame, tempFolder, writeFiles } from '../support/folders';
import { committed, git } from '../support/git';
import { gameOnGitHub, startGitHub } from '../support/github';
import { godotEnv, godotGame, needsGodot } from '../support/godot';
import { CHECKOUT, CODEX_FOLDER } from '../support/paths';
import { readJson } from '../support/runs';
import { patch, say, toolOutputs } from '../support/scripted-model';
import { sampleStudio } from '../support/set-up';
import { answering, needsTerminal } from '../support/terminal';
import { blocksOf, commandsIn, isCode, PAGES } from './pages';

const commandsOf = (page) => blocksOf(page).flatMap((block) => (isCode(block) ? commandsIn(block.content) : []));
const yes = (shown) => (/(\[y\/N\]|\[N\]o\?) $/i.test(shown) ? 'y\r' : undefined);

const PLAN = planOf(item('hook', { writeFiles: ['scripts/player'] }), item('write-docs'));
let edits = 0;

/** A model that approves, plans or adds a script, whichever it is asked for. */
function obliging(request) {
  const fields = request.text?.format?.schema.properties ?? {};
  if (fields.verdict) return verdict();
  if (fields.tasks) return say(JSON.stringify(PLAN));
  return toolOutputs(request).length > 0
    ? say('Verdict: pass')
    : patch({ [`scripts/player/${edits++}.gd`]: 'extends Node' });
}

/** The game that a page takes its reader to have, where that is not the sample. */
const GAMES = {
  'README.md': () => CHECKOUT,
  'docs/ci.md': () => sampleStudio(),
  'docs/cloud.md': () => gameOnGitHub({ id: 'task-007' }),
  'docs/migrating.md': () => copyOfGame('earlier-studio'),
  'docs/orchestration.md': () => copyOfGame('sample', board(task({ id: 'task-004' }), task({ id: 'task-007' }))),
  'docs/runs.md': () => studio(),
  'docs/verification.md': () => godotGame('gut'),
  'docs/worktrees.md': () => committed(studio()),
};

function addBossReview(root) {
  const [shown] = JSON.parse(blocksOf('docs/custom-entries.md').find(({ info }) => info === 'json').content).workflows;
  const config = readJson(root, '.codex/studio/config.json');
  config.workflows.push(shown);
  return writeFiles(root, { '.codex/studio/config.json': config, [shown.file]: 'Judge it.' });
}

describeRuns("the manual's examples, in a terminal and agreeing to each question", (rig) => {
  needsTerminal();
  needsGodot();
  let github;
  beforeEach(async () => (github = await startGitHub()));
  afterEach(() => github.close());

  async function enter(folder, args) {
    const env = { ...rig.model.env, ...github.env, ...godotEnv(), CODEX_BIN: path.join(CODEX_FOLDER, 'codex') };
    const { status, screen } = await answering(folder, args, yes, env);
    assert.equal(status, 0, `${args.join(' ')}\n${screen}`);
  }

  /** What the page has its reader do first, or a fresh start for a line that is instead of the one before. */
  async function stage(page, root, args) {
    if (args[0] === 'new') return [tempFolder(), args];
    if (args[0] === 'boss') return [addBossReview(root), args];
    if (page === 'docs/orchestration.md') return [GAMES[page](), args];
    if (args.includes('--pull-request')) {
      while (github.issues.length < 12) github.addPull();
      return [GAMES[page](), args];
    }
    if (!args.includes('<hash>')) return [root, args];
    const other = GAMES[page]();
    await enter(other, commandsOf(page)[0]);
    const hash = git(other, 'log', '-1', '--all', '--not', 'main', '--format=%H');
    return [other, args.map((word) => word.replace('<hash>', hash))];
  }

  // The first feature has a test of its own, which also checks what it prints.
  for (const page of PAGES.filter((each) => each !== 'docs/first-feature.md' && commandsOf(each).length > 0))
    it(`run in ${page}`, async () => {
      const root = await (GAMES[page]?.() ?? copyOfGame('sample'));
      rig.model.play(...Array.from({ length: 40 }, () => obliging));
      for (const args of commandsOf(page)) await enter(...(await stage(page, root, args)));
    });
});
