import type { Ledger, StoreKind } from '../board/ledger';
import type { JsonFormat } from '../diagnostics/json-file';
import { TASKS_FILE } from '../project/studio-files';
import { taskStore, taskStoreShape } from '../schema/compiled/tasks';
import type { StoredTask, TaskStore } from '../schema/tasks';

export const TASKS_FORMAT: JsonFormat<TaskStore> = {
  file: TASKS_FILE,
  check: 'codex.project.tasks',
  limitMiB: 64,
  version: 2,
  isValid: taskStore,
  shape: taskStoreShape,
};

export const EMPTY_TASKS: TaskStore = { schemaVersion: 2, tasks: [] };

export const TASKS: StoreKind<StoredTask> = {
  noun: 'task',
  format: TASKS_FORMAT,
  key: 'tasks',
  empty: EMPTY_TASKS,
  essence: ({ title, role, createdAt = '' }) => [title, role, createdAt],
  defaults(task) {
    const now = new Date().toISOString();
    const { files = [], writeFiles = [], priority = 0, notes = [], createdAt = now, updatedAt = now } = task;
    return { files, writeFiles, dependencies: linksOf(task), priority, notes, createdAt, updatedAt };
  },
};

export type Link = Exclude<NonNullable<StoredTask['dependencies']>[number], string>;

export function linksOf({ dependencies = [] }: Partial<StoredTask>): Link[] {
  return dependencies.map((each) => (typeof each === 'string' ? { taskId: each, requiredStatus: 'done' } : each));
}

/** Follows a task's dependency, or a sprint's member. */
export const taskAt = (
  tasks: Ledger<StoredTask>,
  { taskId, uid }: Pick<Link, 'taskId' | 'uid'>,
): StoredTask | undefined => tasks.linked({ id: taskId, uid });

/** Those that are on the board. */
export const dependenciesOf = (tasks: Ledger<StoredTask>, task: StoredTask): StoredTask[] =>
  linksOf(task).flatMap((link) => taskAt(tasks, link) ?? []);

/** As they are numbered now. One that has gone keeps the ID that it had. */
export const dependencyIds = (tasks: Ledger<StoredTask>, task: StoredTask): string[] =>
  linksOf(task).map((link) => taskAt(tasks, link)?.id ?? link.taskId);

/** The workflow whose method it follows. A pipeline's step has its own, or none. */
export const methodOf = ({ step, workflowId }: Partial<StoredTask>): string | undefined =>
  step ? step.workflow : workflowId;

/** A step names its method outright, whoever does it. Any other task follows its workflow only with that workflow's role. */
export const followsMethod = ({ step, role }: Partial<StoredTask>, workflow: { role: string }): boolean =>
  step !== undefined || role === workflow.role;

/** The board is shared and edited by hand, and a run's ID becomes the name of a lock. */
export const lastRunOf = ({ lastRunId }: Partial<StoredTask> = {}): string | undefined =>
  lastRunId && /^[\w-]+$/.test(lastRunId) ? lastRunId : undefined;
