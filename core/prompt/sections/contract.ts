import { explainRefusal } from '../../approvals/write-policy';
import type { Catalog } from '../../catalog/catalog';
import { DEFAULT_STATE } from '../../project/studio-state';
import { listSome, oneLine } from '../../text/format';
import { bullets } from '../../text/markdown';
import { inheritedBy } from '../../verification/applies';
import type { ContextItem } from '../context/context';
import type { Assignment, Job } from '../job';

/** A prompt is the same text in the editor and on the command line, so it names the way in each. */
const WAYS_ON = {
  'needs-confirmation': ': choose "Allow edits" in the editor, or pass --approved-by-user',
  'needs-approval': ': choose "Approve" in the editor, or use "approval grant"',
  frozen: '',
};

const MAX_NAMED = 16;
const MAX_GLOBS = 200;

export function describeItem({ kind, source, detail }: ContextItem): string {
  const name = kind === 'template' ? `${source} template` : oneLine(source, 160);
  return detail ? `${name} (${detail})` : name;
}

export function describeScope(catalog: Catalog, { scope }: Pick<Assignment, 'scope'>): string {
  const { areas, also = [], globs } = scope;
  const named = listSome(
    (areas ? also : globs).map((each) => oneLine(each, 400)),
    MAX_GLOBS,
  );
  return [...catalog.titlesOf('areas', areas ?? []), named].filter(Boolean).join('; ');
}

export function editsLine(catalog: Catalog, assignment: Assignment): string {
  const { writes, policy } = assignment.decision;
  if (!writes) return 'File edits: not allowed.';
  const rule =
    policy === 'advisory-write' ? '' : ' A change elsewhere blocks the run: if one is needed, say so instead.';
  return `File edits: allowed, to ${describeScope(catalog, assignment)}.${rule}`;
}

export function contractSection(
  catalog: Catalog,
  job: Job,
  items: readonly ContextItem[],
  instructions?: string,
): string {
  const { project, state, phase, decision } = job;
  const named = (some: readonly ContextItem[]) => listSome(some.map(describeItem), MAX_NAMED) || 'none';
  return bullets([
    project && `Project root: ${oneLine(project.location.root, 500)}`,
    `Project stage: ${state.mode}${state === DEFAULT_STATE ? ' (assumed)' : ''}. Studio mode: ${state.studioMode}. Phase: ${phase}.`,
    `Write policy: ${decision.policy}. Sandbox: ${decision.sandbox}.`,
    editsLine(catalog, job),
    `Selected context: ${named(items.filter(({ status }) => status === 'selected'))}.`,
    instructions && `${instructions} in the root applies; read it if it is not loaded.`,
    `Omitted: ${named(items.filter(({ status }) => status !== 'selected'))}.`,
    items.some(({ status }) => status === 'rejected') &&
      'Do not open what was omitted as secret or outside the project.',
    phase === 'implement' &&
      !job.request.verification &&
      !inheritedBy(job, job.request) &&
      'Verification command: none is set.',
    `Blockers: ${decision.refusal ? explainRefusal(decision.refusal) + WAYS_ON[decision.refusal] : 'none'}.`,
  ]);
}
