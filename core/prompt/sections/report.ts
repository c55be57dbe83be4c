import type { Catalog } from '../../catalog/catalog';
import { fillPlaceholders } from '../../catalog/placeholders';
import type { ProjectVerification } from '../../schema/studio-state';
import { fenced } from '../../text/markdown';
import { slugOf } from '../../text/terms';
import { inheritedBy } from '../../verification/applies';
import type { Job } from '../job';
import type { PromptRequest } from '../request';

/** Where the workflow's document belongs, from the project root. */
export function deliverablePath({ workflow, inputs }: Job): string | undefined {
  if (!workflow?.deliverable.path) return undefined;
  const typed = inputs.given.get(workflow.inputs[0]?.name ?? '') ?? '';
  const topic = slugOf(typed);
  const path = topic ? workflow.deliverable.path : workflow.deliverable.path.replace('-{{topic}}', '');
  return fillPlaceholders(path, new Map([['topic', topic || workflow.id]]));
}

export async function verificationSection(catalog: Catalog, job: Job): Promise<string> {
  const { request, project } = job;
  const verification: ProjectVerification | undefined = request.verification ?? inheritedBy(job, request);
  if (!verification) return '';
  if (!request.verification && verification.preset)
    return project ? catalog.presets().describePreset(project, verification.preset) : '';
  // JSON keeps each argument whole, whichever shell the reader has.
  const argv = JSON.stringify([verification.command, ...(verification.args ?? [])]);
  return `Before you report, run this program with these arguments from the project root:\n\n${fenced(argv, 'json')}`;
}

export const verdictLine = ({ task }: PromptRequest): string | undefined =>
  task?.step?.judges
    ? 'End with one line, in English: `Verdict: changes required` if you found a fault that must be mended before the work is accepted, else `Verdict: pass`. What only playing can settle is no such fault.'
    : undefined;

export function reportSection(job: Job): string {
  const { writes } = job.decision;
  const path = deliverablePath(job);
  return [
    job.workflow ? `Deliver ${job.workflow.deliverable.description}.` : 'Give the result first.',
    path && (writes ? `Write it to ${path}.` : `The user will keep it as ${path}.`),
    writes ? 'Then list the files you changed, the checks you ran,' : 'Then list',
    'what you assumed, and what is still open. No other role is present, so name any hand-off there and do not wait for it.',
    verdictLine(job.request),
  ]
    .filter(Boolean)
    .join(' ');
}
