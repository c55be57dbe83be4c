import type { CheckId } from '../diagnostics/codes';
import { START, type Diagnostic } from '../diagnostics/diagnostic';
import type { JsonFile, Problem } from '../diagnostics/json-file';
import type { ManifestFiles } from '../generated/manifest';
import type { ApprovalStore } from '../schema/approvals';
import type { TaskPlan } from '../schema/plans';
import type { SprintStore } from '../schema/sprints';
import type { StoredStudioState } from '../schema/studio-state';
import type { TaskStore } from '../schema/tasks';
import type { OpenStudio } from '../studio/open-studio';

/** A studio with all of its JSON files read. */
export interface Subject extends OpenStudio, ManifestFiles {
  tasks: JsonFile<TaskStore>;
  approvals: JsonFile<ApprovalStore>;
  sprints: JsonFile<SprintStore>;
  /** Those that are open in an editor. */
  plans: JsonFile<TaskPlan>[];
}

export function studioFilesOf({
  file,
  custom,
  tasks,
  approvals,
  sprints,
  manifest,
  sidecar,
}: Subject): JsonFile<unknown>[] {
  return [custom.config, file, tasks, approvals, sprints, manifest, sidecar];
}

export const hasStudioFiles = (subject: Subject): boolean => studioFilesOf(subject).some(({ exists }) => exists);

/** What a check gives when errors in `studio.json` keep it from judging. */
export const SKIPPED = 'skipped';
type Outcome = Diagnostic[] | typeof SKIPPED;

export interface Check {
  id: CheckId;
  /** The file that it is about. */
  file: string;
  /** What holds when it finds nothing. */
  passed: string;
  /** What it cannot be judged without. */
  needs?: 'set-up' | 'valid-state';
  /** Whether it applies all the same to a project that has no `studio.json`. */
  appliesAnyway?(this: void, subject: Subject): boolean;
  run(this: void, subject: Subject): Outcome | Promise<Outcome>;
}

/** Something that is missing has no place of its own, so it is shown in `studio.json`: at `key`, or at the top. */
export function onStudio(
  { file }: OpenStudio,
  check: CheckId,
  problem: Omit<Problem, 'path'>,
  key?: keyof StoredStudioState,
): Diagnostic[] {
  const at = key && key in file.fields ? { path: [key] } : { path: [], mark: START };
  return file.diagnostics([{ ...problem, ...at, check }]);
}
