import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { mergeTask, planMerge, planRun, promptForTask, runInteractive } from '../../../core';
import { open } from '../../support/core';
import { snapshot, tempFolder } from '../../support/folders';
import { committed, git } from '../../support/git';
import { boardAt } from '../../support/runs';
import { catalogFor, edit } from '../checkpoints/rig';

export const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\nseven\n';

export const task = (number, fields = {}) => ({
  id: `task-00${number}`,
  title: `Step ${number}`,
  role: 'gameplay-programmer',
  status: 'ready',
  ...fields,
});

/** A committed game, in a mode that asks for no approval. */
export const game = (files = {}, tasks = [task(1), task(2)]) =>
  committed(
    tempFolder({
      'project.godot': 'config_version=5\n',
      'a.gd': LINES,
      'b.gd': 'b\n',
      '.gitignore': '*.log\n.godot/\n',
      '.codex/tasks.json': { schemaVersion: 2, tasks },
      ...files,
    }),
  );

export async function planOf(root, id = 'task-001', options = {}) {
  const [board, catalog] = [boardAt(root), await catalogFor(root)];
  const prompt = { ...promptForTask(catalog, (await board.tasks()).get(id)), confirmed: true };
  return planRun(board, catalog, await open(root), { worktree: true, ...options, prompt });
}

/** A whole run, in which the edits, or a function of the run, stand for Codex. */
export async function work(root, edits, id = 'task-001', options = {}) {
  const host = { signal: new AbortController().signal, show() {} };
  return runInteractive(await planOf(root, id, options), host, async ({ session: { run } }) => {
    await (typeof edits === 'function' ? edits(run) : edit(run.board.tree, edits));
  });
}

export const taskOf = async (root, id = 'task-001') => (await boardAt(root).tasks()).get(id);

export const mergePlan = async (root, id = 'task-001') => planMerge(boardAt(root), await catalogFor(root), id);

export async function merge(root, id = 'task-001', approval = {}) {
  const commit = approval.commit ?? (await mergePlan(root, id)).commit;
  return mergeTask(boardAt(root), await catalogFor(root), id, { ...approval, commit });
}

/** The checkout's files and the board, the index byte for byte, and every ref and stash. */
export function stateOf(root) {
  const isOurs = (file) =>
    /^(\.git|\.codex[\\/](locks|runs|checkpoints|worktrees))([\\/]|$)/.test(path.relative(root, file));
  return {
    files: Object.entries(snapshot(root).contents).filter(([file]) => !isOurs(file)),
    index: fs.readFileSync(path.join(root, '.git/index'), 'base64'),
    refs: [git(root, 'show-ref', '--head'), git(root, 'stash', 'list')],
  };
}

export async function assertRefused(root, reason, attempt = () => merge(root)) {
  const before = stateOf(root);
  await assert.rejects(attempt(), (error) => (assert.match(`${error.message} ${error.nextStep}`, reason), true));
  assert.deepEqual(stateOf(root), before);
}
