import type { Board } from '../board/board';
import { newUid, type Ledger } from '../board/ledger';
import type { Catalog } from '../catalog/catalog';
import type { StoredTask, Verification } from '../schema/tasks';
import type { EngineId } from '../schema/vocabulary';
import { wrongState, wrongUsage } from '../studio-error';
import { oneLine } from '../text/format';
import { labelled, paragraphs } from '../text/markdown';
import { tidyPath } from '../text/paths';
import { allowCommand } from '../verification/consent';
import { withInputs } from './task-inputs';
import { pathFault } from './task-paths';
import { dependenciesOf, TASKS, type Link } from './task-store';

const MAX_TITLE = 2000;

/** What a user says of a task. A field that is absent stays as it is, and one that is empty is cleared. */
export interface TaskFields extends Partial<
  Pick<
    StoredTask,
    | 'title'
    | 'role'
    | 'phase'
    | 'description'
    | 'acceptanceCriteria'
    | 'files'
    | 'writeFiles'
    | 'priority'
    | 'workflowId'
    | 'groupId'
    | 'runPolicy'
    | 'model'
  >
> {
  dependsOn?: string[];
  /** Of its workflow. Those that are not named stay. */
  inputs?: Record<string, string>;
  /** Added to its notes. */
  note?: string;
  /** Typing a command is consent to it. */
  verification?: Verification;
  outsideSandbox?: boolean;
}

export interface Staff {
  catalog: Catalog;
  engine?: EngineId;
}

function pathsOf(written: readonly string[], areWritten: boolean): string[] {
  const paths = written.map((path) => path.trim()).filter(Boolean);
  for (const path of paths) {
    const reason = pathFault(path, areWritten);
    if (reason)
      throw wrongUsage(`A task cannot name ${oneLine(path)}: ${reason}.`, 'Give paths from the project root.');
  }
  return [...new Set(paths.map(tidyPath))];
}

function linksTo(tasks: Ledger<StoredTask>, ids: readonly string[], dependant: StoredTask | undefined): Link[] {
  return [...new Set(ids.filter(Boolean))].map((id) => {
    const target = tasks.get(id);
    const reached = new Set(dependant ? [target] : []);
    for (const task of reached) {
      if (task === dependant)
        throw wrongUsage(
          `${task.id} cannot wait for ${id}, since it would then wait for itself.`,
          'Leave that dependency out.',
        );
      for (const next of dependenciesOf(tasks, task)) reached.add(next);
    }
    return { taskId: id, requiredStatus: 'done', uid: target.uid ?? tasks.update(target, {}).uid };
  });
}

/** Inputs reach a prompt only through their workflow and its role, so without either they move to the description. */
function leftOfWorkflow(was: StoredTask, now: StoredTask): Partial<StoredTask> {
  const isSame = was.workflowId === now.workflowId;
  if (isSame && was.role === now.role) return {};
  const inputs = Object.entries(was.inputs ?? {});
  const step = isSame && was.step ? { ...was.step, workflow: undefined, subject: undefined } : undefined;
  const description = paragraphs(now.description, ...inputs.map(([name, value]) => labelled(name, value)));
  return { step, ...(inputs.length > 0 && { inputs: undefined, description }) };
}

export function storedFields(
  { catalog, engine }: Staff,
  tasks: Ledger<StoredTask>,
  given: TaskFields,
  task?: StoredTask,
): Partial<StoredTask> {
  const { dependsOn, inputs, note, outsideSandbox: _consent, ...fields } = given;
  const stored: Partial<StoredTask> = Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  );
  if (fields.title !== undefined) {
    stored.title = oneLine(fields.title, Infinity);
    if (!stored.title) throw wrongUsage('A task needs a title.', 'Say in a line what is to be done.');
    if (stored.title.length > MAX_TITLE)
      throw wrongUsage(`The title is past the limit of ${MAX_TITLE} characters.`, 'Move the rest to the description.');
  }
  if (fields.role !== undefined) stored.role = catalog.role(fields.role, engine).id;
  if (fields.workflowId !== undefined)
    stored.workflowId = fields.workflowId ? catalog.workflow(fields.workflowId).id : undefined;
  for (const key of ['description', 'groupId', 'model'] as const)
    if (fields[key] !== undefined) stored[key] = fields[key].trim() || undefined;
  if (task) Object.assign(stored, leftOfWorkflow(task, { ...task, ...stored }));
  if (inputs) stored.inputs = withInputs(catalog, { ...task, ...stored }, inputs);
  if (fields.acceptanceCriteria)
    stored.acceptanceCriteria = fields.acceptanceCriteria.map((each) => each.trim()).filter(Boolean);
  if (fields.files) stored.files = pathsOf(fields.files, false);
  if (fields.writeFiles) stored.writeFiles = pathsOf(fields.writeFiles, true);
  if (fields.verification?.command.trim() === '') stored.verification = undefined;
  if (fields.runPolicy) stored.runPolicy = { ...task?.runPolicy, ...fields.runPolicy };
  if (dependsOn) stored.dependencies = linksTo(tasks, dependsOn, task);
  if (note?.trim()) stored.notes = [...(task?.notes ?? []), note.trim()];
  return { ...stored, updatedAt: new Date().toISOString() };
}

async function withConsent(board: Board, fields: TaskFields, task: StoredTask): Promise<StoredTask> {
  // Without it the user is only asked again, so a home folder that cannot be written is no reason to fail.
  if (fields.verification && task.verification)
    await allowCommand(board, task.verification, fields.outsideSandbox).catch(() => undefined);
  return task;
}

/** Who does work for which nobody is named: the role of the catalog's first workflow, which builds a feature. */
export const usualRole = (catalog: Catalog): string =>
  catalog
    .workflowsByCategory()
    .flatMap(({ entries }) => entries)
    .find(({ origin }) => origin === 'built-in')?.role ?? '';

/** A checked task with the next ID, which is yet to be added. */
export function newTask(staff: Staff, tasks: Ledger<StoredTask>, fields: TaskFields & { title: string }): StoredTask {
  const { catalog } = staff;
  const role = fields.role ?? (fields.workflowId ? catalog.workflow(fields.workflowId).role : usualRole(catalog));
  const stored = storedFields(staff, tasks, { ...fields, role });
  const start = { id: tasks.nextId(), uid: newUid(), title: '', role, status: 'ready' as const };
  const blank = { files: [], writeFiles: [], dependencies: [], priority: 0, notes: [], createdAt: stored.updatedAt };
  return { ...start, ...blank, ...stored };
}

export async function createTask(
  board: Board,
  staff: Staff,
  fields: TaskFields & { title: string },
): Promise<StoredTask> {
  const task = await board.edit(TASKS, (tasks) => tasks.add(newTask(staff, tasks, fields)));
  return withConsent(board, fields, task);
}

export async function editTask(board: Board, staff: Staff, id: string, fields: TaskFields): Promise<StoredTask> {
  const task = await board.edit(TASKS, (tasks) => {
    const found = tasks.get(id);
    const { note: _note, priority: _priority, ...rest } = fields;
    if (found.status === 'running' && Object.values(rest).some((value) => value !== undefined))
      throw wrongState(`${id} is running, so only its notes and priority can change.`, 'Wait for it, or cancel it.');
    return tasks.update(found, storedFields(staff, tasks, fields, found));
  });
  return withConsent(board, fields, task);
}
