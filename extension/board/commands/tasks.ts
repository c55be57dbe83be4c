import vscode = require('vscode');
import {
  acceptRun,
  acceptTask,
  awaitsUser,
  cancelRun,
  cancelTask,
  DEFAULT_FIX_PASSES,
  isDelegated,
  isPlanning,
  promptForTask,
  requestBehind,
  retryTask,
  stillInCloud,
  type RunOptions,
  type StoredTask,
} from '../../../core';
import { confirm, notify } from '../../messages';
import type { Desk } from '..';
import { showPage } from '../pages';
import { chooseRun, chooseTask, subjectOf, type Chosen } from '../questions/pick-subject';
import { launch, type Asked } from '../running/tracked';

export const isOpen = ({ status }: StoredTask): boolean => status === 'ready' || status === 'blocked';

export const askedBy =
  ({ board, task }: Chosen & { task: StoredTask }, options: RunOptions = {}, confirmed?: boolean): Asked =>
  async (catalog) => ({
    ...options,
    prompt: { ...promptForTask(catalog, (await board.tasks()).get(task.id)), confirmed },
  });

export async function showTask(desk: Desk, given: unknown): Promise<void> {
  const chosen = await chooseTask(desk, given, 'see', () => true);
  if (chosen) await showPage(chosen.root, 'task', chosen.task.id);
}

const flag = (value: unknown) => (typeof value === 'boolean' ? value : undefined);

export async function runTask(desk: Desk, given: unknown): Promise<unknown> {
  const chosen = await chooseTask(desk, given, 'run', isOpen);
  const { review, fix, allowEdits } = subjectOf(given, 'task');
  const passes = fix ? DEFAULT_FIX_PASSES : 0;
  const maxFixPasses = fix === undefined ? undefined : passes;
  return (
    chosen &&
    launch(desk, chosen.root, askedBy(chosen, { review: flag(review), maxFixPasses }, allowEdits === true || undefined))
  );
}

export async function runTaskWith(desk: Desk, given: unknown): Promise<unknown> {
  const chosen = await chooseTask(desk, given, 'run', isOpen);
  const items = [
    {
      id: 'review',
      label: 'Review',
      detail: 'A second, read-only Codex judges the diff against the acceptance criteria.',
      picked: true,
    },
    {
      id: 'fix',
      label: 'Fix passes',
      detail: `Codex may repair a failed verification or review, ${DEFAULT_FIX_PASSES} times at most.`,
      picked: true,
    },
    { id: 'full', label: 'Full access', detail: 'Codex gets no sandbox, for this run.' },
  ];
  const picked =
    chosen && (await vscode.window.showQuickPick(items, { title: 'Run with', canPickMany: true }))?.map(({ id }) => id);
  if (!picked) return undefined;
  const fullAccess = picked.includes('full');
  if (
    fullAccess &&
    !(await confirm(
      'Give Codex full access?',
      'It can then change or send any file that you can. Only changes inside the project are seen, or can be undone.',
      'Give full access',
    ))
  )
    return undefined;
  return launch(
    desk,
    chosen.root,
    askedBy(chosen, {
      review: picked.includes('review'),
      maxFixPasses: picked.includes('fix') ? DEFAULT_FIX_PASSES : 0,
      fullAccess,
    }),
  );
}

function takenBack(task: StoredTask): StoredTask {
  for (const sentence of stillInCloud(task)) notify('info', sentence);
  return task;
}

export async function cancelTaskCommand(desk: Desk, given: unknown): Promise<unknown> {
  const chosen = await chooseTask(desk, given, 'cancel', (task) => isOpen(task) || task.status === 'running');
  return chosen && takenBack(await cancelTask(chosen.board, chosen.task.id));
}

export async function retryTaskCommand(desk: Desk, given: unknown): Promise<unknown> {
  const chosen = await chooseTask(desk, given, 'make ready again', ({ status }) => status !== 'ready');
  return chosen && takenBack(await retryTask(chosen.board, chosen.task.id));
}

export async function cancelRunCommand(desk: Desk, given: unknown): Promise<void> {
  const chosen = await chooseRun(desk, given, 'stop', ({ activity }) => activity);
  if (chosen) await cancelRun(chosen.run);
}

/** From the start, in a new thread. What was attached to a prompt is not kept, so one with no task is shown first. */
export async function runAgain(desk: Desk, given: unknown): Promise<unknown> {
  const chosen = await chooseRun(desk, given, 'start again', ({ activity }) => !activity);
  if (!chosen) return undefined;
  const { root, board, run } = chosen;
  const prompt = await requestBehind(await desk.studio.catalog(root), run);
  if (isPlanning(prompt)) return launch(desk, root, async () => ({ prompt }));
  const { task, kind, id, inputs } = prompt;
  if (task)
    return launch(desk, root, askedBy({ root, board, task: isOpen(task) ? task : await retryTask(board, task.id) }));
  return vscode.commands.executeCommand(`gameStudio.render${kind === 'role' ? 'Role' : 'Workflow'}Prompt`, {
    project: root,
    id,
    inputs,
    ...(kind === 'workflow' && { role: prompt.role }),
    files: run.record.files,
    alsoEdits: prompt.alsoEdits,
  });
}

export async function accept(desk: Desk, given: unknown): Promise<void> {
  if (subjectOf(given, 'run').task !== undefined) {
    const chosen = await chooseTask(desk, given, 'accept', (task) => task.status === 'blocked' || isDelegated(task));
    if (chosen) await acceptTask(chosen.board, chosen.task.id);
    return;
  }
  const chosen = await chooseRun(desk, given, 'accept', awaitsUser);
  if (chosen) await acceptRun(chosen.run);
}
