import { APPROVALS_FORMAT } from '../approvals/approval-store';
import type { Catalog } from '../catalog/catalog';
import { codeOf, type CheckId } from '../diagnostics/codes';
import { place, START, type Diagnostic } from '../diagnostics/diagnostic';
import { JsonFile } from '../diagnostics/json-file';
import { readManifest } from '../generated/manifest';
import type { Folder } from '../project/folder';
import { STUDIO_FILE } from '../project/studio-files';
import { SPRINTS_FORMAT } from '../sprints/sprint-store';
import { openStudio } from '../studio/open-studio';
import { TASKS_FORMAT } from '../tasks/task-store';
import { oneLine } from '../text/format';
import { agentsCheck } from './agents';
import { approvalsCheck } from './approvals';
import { SKIPPED, type Check, type Subject } from './check';
import { customizationCheck } from './customization';
import { generatedCheck } from './generated';
import { manifestCheck } from './manifest';
import { documentsCheck, engineFileCheck, forbiddenCheck, timelineCheck } from './project';
import { sprintsCheck } from './sprints';
import { rosterChecks, stateCheck } from './state';
import { tasksCheck } from './tasks';

const CHECKS = [
  stateCheck,
  ...rosterChecks,
  customizationCheck,
  approvalsCheck,
  tasksCheck,
  sprintsCheck,
  manifestCheck,
  generatedCheck,
  agentsCheck,
  engineFileCheck,
  documentsCheck,
  timelineCheck,
  forbiddenCheck,
];

export interface CheckResult<Id extends string = CheckId> {
  id: Id;
  status: 'pass' | 'skip' | 'problems';
  /** What holds, or why it was skipped. */
  message: string;
  diagnostics: Diagnostic[];
}

export interface Validation {
  /** `undefined` if even reading the studio failed. */
  subject?: Subject;
  results: CheckResult[];
  diagnostics: Diagnostic[];
}

/** A fault of ours must not pass for a clean file. */
function crashed({ id, file }: Pick<Check, 'id' | 'file'>, error: unknown): CheckResult {
  const message = `This check failed to run, so there may be problems that are not shown: ${oneLine(String(error))}`;
  const source = { file: file.endsWith('.json') ? file : STUDIO_FILE, text: '' };
  return {
    id,
    status: 'problems',
    message,
    diagnostics: place(source, [{ code: codeOf(id, 'crashed'), severity: 'error', span: START, message }]),
  };
}

async function resultOf(check: Check, subject: Subject): Promise<CheckResult> {
  const { id, needs } = check;
  const skip = (message: string): CheckResult => ({ id, status: 'skip', message, diagnostics: [] });
  if (needs && !subject.file.exists && !check.appliesAnyway?.(subject)) return skip('the studio is not set up');
  try {
    const outcome = needs === 'valid-state' && subject.file.hasErrors ? SKIPPED : await check.run(subject);
    if (outcome === SKIPPED) return skip(`it depends on ${STUDIO_FILE}, which has errors`);
    return { id, status: outcome.length > 0 ? 'problems' : 'pass', message: check.passed, diagnostics: outcome };
  } catch (error) {
    return crashed(check, error);
  }
}

async function readSubject(builtIn: Catalog, root: Folder): Promise<Subject> {
  const [studio, manifest, tasks, approvals, sprints] = await Promise.all([
    openStudio(builtIn, root),
    readManifest(root),
    JsonFile.read(root, TASKS_FORMAT),
    JsonFile.read(root, APPROVALS_FORMAT),
    JsonFile.read(root, SPRINTS_FORMAT),
  ]);
  return { ...studio, ...manifest, tasks, approvals, sprints, plans: [] };
}

/** Every check of a studio's files. It writes nothing, and never rejects. */
export async function validateStudio(
  builtIn: Catalog,
  root: Folder,
  checks: readonly Check[] = CHECKS,
): Promise<Validation> {
  const { subject, results } = await readSubject(builtIn, root).then(
    async (read) => ({ subject: read, results: await Promise.all(checks.map((check) => resultOf(check, read))) }),
    (error: unknown) => ({ subject: undefined, results: checks.map((check) => crashed(check, error)) }),
  );
  return { subject, results, diagnostics: results.flatMap(({ diagnostics }) => diagnostics) };
}
