// A model wrote the plan and anyone may have edited it, so it is checked each time that it is read.
import type { Role } from '../catalog/entries';
import type { Catalog } from '../catalog/catalog';
import { referenceProblem } from '../custom/check-references';
import { findCycles } from '../cycles';
import type { JsonFile } from '../diagnostics/json-file';
import type { Folder } from '../project/folder';
import type { Game } from '../project/game';
import type { PlanItem, TaskPlan } from '../schema/plans';
import { isBroad } from '../scope/breadth';
import { matcherOf } from '../scope/matcher';
import { areaGlobs, asLiteralGlob } from '../scope/scope';
import { StudioError } from '../studio-error';
import { pathFault } from '../tasks/task-paths';
import { oneLine } from '../text/format';
import { offer } from '../text/nearest';
import { tidyPath } from '../text/paths';

type File = JsonFile<TaskPlan>;
type Item = Partial<PlanItem>;

export interface Setting {
  catalog: Catalog;
  project: { folder: Folder; game?: Pick<Game, 'engine' | 'path'> };
}

const isOrdinary = matcherOf({ source: 'files', globs: ['.'] }, true);

/** The role, or why it cannot be given work in this project. */
async function usableRole({ catalog, project }: Setting, name: string): Promise<Role | string> {
  try {
    const role = catalog.role(name, project.game?.engine.id);
    const problem = await catalog.problemOf(role);
    return problem ? `${name} cannot be used: ${oneLine(problem)}` : role;
  } catch (error) {
    if (!(error instanceof StudioError)) throw error;
    return `${error.message} ${error.nextStep}`;
  }
}

async function checkRole(file: File, setting: Setting, { role: name }: Item, at: number): Promise<Role | undefined> {
  if (name === undefined) return undefined;
  const path = ['tasks', at, 'role'];
  const unknown = referenceProblem(file, setting.catalog, { kind: 'role', name, path, defines: false });
  const role = unknown?.message ?? (await usableRole(setting, name));
  if (typeof role !== 'string') return role;
  file.report({ rule: 'unknown_role', path, message: role, fixes: unknown?.fixes });
  return undefined;
}

async function faultOf({ project }: Setting, name: string, isWritten: boolean, role?: Role) {
  const path = tidyPath(name.trim());
  const fault = [
    pathFault(name.trim(), isWritten),
    /^~(\/|$)/.test(path) && 'it is outside the project',
    path.includes(':') && 'a path from the project root has no ":"',
    isWritten && /\{[^}]*,[^}]*\}/.test(path) && 'it is a glob, and only an approval takes those',
  ].find(Boolean);
  if (fault) return fault;
  const target = await project.folder.target(path);
  if (target.status === 'rejected') return target.reason;
  const isRolesOwn = () => role && matcherOf({ source: 'areas', globs: areaGlobs(role, project.game) }, true)(path);
  // Windows opens "AGENTS.md." as AGENTS.md.
  const opened = path.replace(/[. ]+(?=\/|$)/g, '');
  return isWritten && !isOrdinary(opened) && !isRolesOwn()
    ? "it steers Codex, git, CI or the editor, and is outside this role's areas"
    : undefined;
}

async function checkPaths(file: File, setting: Setting, item: Item, at: number, role?: Role): Promise<void> {
  const writable: string[] = [];
  for (const key of ['files', 'writeFiles'] as const)
    for (const [index, name] of (item[key] ?? []).entries()) {
      const fault = await faultOf(setting, name, key === 'writeFiles', role);
      const message = `A plan cannot name "${oneLine(name, 120)}": ${fault}.`;
      if (fault) file.report({ rule: 'unsafe_path', path: ['tasks', at, key, index], message });
      else if (key === 'writeFiles') writable.push(asLiteralGlob(tidyPath(name.trim())));
    }
  if (writable.length === 0) return;
  const path = ['tasks', at, 'writeFiles'];
  const phase = item.phase ?? role?.phase ?? 'implement';
  if (phase !== 'implement') {
    const message = `A task in the ${phase} phase only reads, so these will not be written. To write them, set "phase" to "implement".`;
    file.report({ rule: 'read_only', severity: 'warning', path, mark: 'key', message });
  } else if (await isBroad(setting.project.folder, writable, true)) {
    const message =
      "These cover all that the project holds. Name what the task needs, or nothing for its role's areas.";
    file.report({ rule: 'broad', path, mark: 'key', message });
  }
}

function checkLinks(file: File, items: readonly Item[]): void {
  const ids = items.map(({ id = '' }) => id);
  ids.forEach((id, at) => {
    if (id && ids.indexOf(id) < at)
      file.report({ rule: 'duplicate', path: ['tasks', at, 'id'], message: `An earlier item has the ID "${id}".` });
  });
  const edges = items.map(({ dependsOn = [] }, at) =>
    dependsOn.map((id, index) => {
      if (ids.includes(id)) return ids.indexOf(id);
      const message = `This plan has no item "${id}".${offer(file.suggest('item', id, () => ids))}`;
      file.report({ rule: 'unknown_task', path: ['tasks', at, 'dependsOn', index], message });
      return undefined;
    }),
  );
  for (const { node, edge, members, length } of findCycles(edges)) {
    const chain = [node, ...members].map((at) => ids[at]).join(' → ') + (length > members.length ? ' → …' : '.');
    const message = `${length === 1 ? 'An item cannot wait for itself' : 'These items wait for each other'}: ${chain}`;
    file.report({ rule: 'cycle', path: ['tasks', node, 'dependsOn', edge], message });
  }
}

/** Those fields of each item that fit the schema. A list that is too long has no items. */
export function itemsIn(file: File): Item[] {
  const isListWrong = file.problems.some(({ rule, path }) => rule === 'schema' && path.join() === 'tasks');
  return isListWrong ? [] : file.records('tasks');
}

/** Adds to the file's problems all that its schema cannot say. */
export async function checkPlan(file: File, setting: Setting): Promise<File> {
  const items = itemsIn(file);
  for (const [at, item] of items.entries())
    await checkPaths(file, setting, item, at, await checkRole(file, setting, item, at));
  checkLinks(file, items);
  return file;
}
