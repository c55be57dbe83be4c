// Each is a command that writes. `prepare` may give its arguments. `finish` is what a user would do after it has failed,
// where that is not to repeat it, and `check` is what must hold besides the files being as after a clean run.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { board, DASH, read, task, taskIn } from '../cli/runs/stories';
import { HOOK, plannedRun } from '../core/plans/plans';
import { copyOfGame, filesUnder, writeFiles } from '../support/folders';
import { commitAll, committed, git } from '../support/git';
import { patch, say } from '../support/scripted-model';

const PROMPT = '.codex/prompts/producer.md';
const GRANT = 'approval grant --role gameplay-programmer --task task-001 --scope scripts/** --scope notes/**';
const NOTES = { 'notes/old.md': 'Mine, and in no commit.\n', 'notes/plan.md': 'Also mine.\n' };
const EDITS = [patch({ [DASH]: 'extends Node', 'notes/plan.md': 'Rewritten.', 'notes/old.md': null }), say('Done.')];

const game =
  (files = {}, ...commands) =>
  async ({ root, ok }) => {
    copyOfGame('sample', files, root);
    for (const command of commands) await (typeof command === 'string' ? ok(command) : command(root));
  };
const withTask = (...commands) => game({ ...board(task()), ...NOTES }, ...commands);
const editPrompt = (root) => fs.appendFileSync(path.join(root, PROMPT), '\nAsk about the budget.\n');

function backedUp(text) {
  return ({ root }) => {
    const copies = filesUnder(path.join(root, '.codex/backups')).map((file) => fs.readFileSync(file, 'utf8'));
    assert.ok(
      copies.some((copy) => copy.includes(text)),
      'no backup has the text that was replaced',
    );
  };
}

/** Whatever the run had done is on its record and can be undone. Then the task can be run again. */
async function runAgain({ root, ok, args }) {
  const [run] = (await ok('runs list --json')).json();
  assert.notEqual(taskIn(root).status, 'running');
  if (run?.worktree?.trouble && run.status === 'done') {
    assert.match((await ok('runs show latest')).stdout, /not committed\. (git \S+ failed|Cannot write)/);
    await ok('worktree commit task-001');
  }
  if (run?.status === 'done') return;
  if (run) await ok(`runs undo ${run.id}`);
  for (const [file, text] of Object.entries(NOTES)) assert.equal(read(root, file), text);
  assert.ok(!fs.existsSync(path.join(root, DASH)), 'undo left a new file');
  await ok(args);
}

const branchesIn = (root) => git(root, 'branch', '--format=%(refname:short)').split('\n');

async function inWorktree(stage) {
  await withTask(GRANT, committed)(stage);
  return (await stage.ok('task run task-001 --worktree --json')).json().worktree.commit;
}

function divergent(root) {
  const add = (title) => writeFiles(root, board(task(), task({ id: 'task-002', title })));
  git(committed(root), 'checkout', '-q', '-b', 'other');
  commitAll(add('Theirs'));
  git(root, 'checkout', '-q', 'main');
  commitAll(add('Ours'));
  assert.throws(() => git(root, 'merge', 'other'));
}

export const SCENARIOS = {
  init: { prepare: game({ 'AGENTS.md': '# Ours\r\n' }), args: 'init --name Ferry' },
  scaffold: { prepare() {}, args: 'init --name Ferry --engine unity' },
  generate: {
    prepare: game({}, 'init', editPrompt, (root) => fs.rmSync(path.join(root, '.codex/prompts/writer.md'))),
    args: `generate --replace ${PROMPT}`,
    check: backedUp('Ask about the budget.'),
  },
  keep: {
    prepare: game({}, 'init', editPrompt),
    args: `generate --keep ${PROMPT}`,
    async check({ ok }) {
      assert.match((await ok('roles show custom-producer')).stdout, /Ask about the budget/);
      await ok('validate');
    },
  },
  export: { prepare: game({}, 'init'), args: 'export skills bugfix review' },
  unexport: {
    prepare: game({}, 'init', 'export agents producer'),
    args: 'unexport agents producer',
    async finish({ root, ok, args }) {
      // A file that could not be read is named and left, for generating to remove.
      await ok(read(root, '.codex/studio.json').includes('"exports"') ? args : 'generate');
    },
  },
  set: { prepare: game({}, 'init'), args: 'set --language Polish' },
  'roles new': {
    prepare: game({}, 'init'),
    args: 'roles new custom-boss --from producer',
    check: ({ ok }) => ok('roles show custom-boss'),
  },
  'first task': { prepare: game(), args: 'task create Dash --role producer' },
  'task edit': { prepare: withTask(), args: 'task edit task-001 --title Roll --verify-command make' },
  'approval grant': { prepare: withTask(), args: GRANT },
  'approval revoke': { prepare: withTask(GRANT), args: 'approval revoke --approval-id approval-001' },
  'sprint start': { prepare: withTask('sprint create Week --add task-001'), args: 'sprint start' },
  'plan apply': { prepare: game(plannedRun(HOOK)), args: 'plan apply latest --approved-by-user' },
  'sprint create': { prepare: game(plannedRun(HOOK)), args: 'sprint create --plan latest --approved-by-user' },
  'resolve-conflict': { prepare: withTask(divergent), args: 'task resolve-conflict', check: backedUp('<<<<<<<') },
  run: { prepare: withTask(GRANT), steps: EDITS, args: 'task run task-001', finish: runAgain },
  undo: { prepare: withTask(GRANT, 'task run task-001'), steps: EDITS, args: 'runs undo latest' },
  redo: { prepare: withTask(GRANT, 'task run task-001', 'runs undo latest'), steps: EDITS, args: 'runs redo latest' },
  accept: {
    prepare: (stage) => withTask(GRANT, () => stage.cli('task run task-001'))(stage),
    steps: [say('Nothing to do.')],
    args: 'task accept task-001',
  },
  'worktree run': {
    prepare: withTask(GRANT, committed),
    steps: EDITS,
    args: 'task run task-001 --worktree',
    finish: runAgain,
    check({ root }) {
      const [branch, ...others] = branchesIn(root).filter((name) => name !== 'main');
      assert.deepEqual([git(root, 'show', `${branch}:${DASH}`), others], ['extends Node', []]);
    },
    ignores: /"worktree": ".*"/,
  },
  merge: {
    prepare: async (stage) => `task merge task-001 --commit ${await inWorktree(stage)}`,
    steps: EDITS,
    async finish({ root, ok, args }) {
      await ok(taskIn(root).merged ? 'worktree clean' : args);
    },
    check({ root }) {
      assert.deepEqual(branchesIn(root), ['main']);
      assert.equal(git(root, 'rev-list', '--merges', '--count', 'HEAD'), '1');
      assert.deepEqual(fs.readdirSync(path.join(root, '.codex/worktrees')), ['.gitignore']);
    },
  },
};
