import type { Catalog } from '../catalog/catalog';
import type { Workflow } from '../catalog/entries';
import { fillPlaceholders, placeholdersIn } from '../catalog/placeholders';
import type { ResolvedInputs } from '../prompt/inputs';
import type { Attachment } from '../prompt/request';
import type { WorkflowStep } from '../schema/catalog-entries';
import type { GraphItem } from '../tasks/graph';
import { oneLine } from '../text/format';
import { labelled, paragraphs } from '../text/markdown';
import { attachedToTask } from './attached';

const MAX_TITLE = 200;
const MAX_DEFAULT = 40;

/** What the user asked of a workflow. */
export interface Asked {
  workflow: Workflow;
  /** Does what the workflow's own role would. */
  role: string;
  inputs: ResolvedInputs;
  attachments: readonly Attachment[];
  reviewed?: boolean;
}

const fitsATitle = (text: string) => oneLine(text, MAX_TITLE) === text;

/** Besides the first, which a task's title gives. */
function furtherInputs({ workflow, inputs }: Asked): Record<string, string> {
  return Object.fromEntries([...inputs.given].filter(([name]) => name !== workflow.inputs[0]?.name));
}

export function singleTask(asked: Asked): GraphItem {
  const { workflow, role, inputs } = asked;
  const { files, quoted } = attachedToTask(asked.attachments);
  const [first] = workflow.inputs;
  const objective = inputs.given.get(first?.name ?? '') ?? workflow.title;
  return {
    key: workflow.id,
    title: oneLine(objective, MAX_TITLE),
    role,
    phase: workflow.phase,
    description: paragraphs(!fitsATitle(objective) && labelled('In full', objective), quoted),
    acceptanceCriteria: workflow.criteria?.map((each) => fillPlaceholders(each, inputs.values)),
    files,
    priority: workflow.priority,
    workflowId: workflow.id,
    extra: {
      inputs: furtherInputs(asked),
      // Only a step keeps a method under another role.
      ...(role !== workflow.role && { step: { id: workflow.id, workflow: workflow.id } }),
    },
  };
}

/** A long default is guidance, and no name for a task. */
function namesFor({ workflow, inputs: { given, values } }: Asked): Map<string, string> {
  const nameOf = (value = '') => (value.length <= MAX_DEFAULT ? value : '');
  return new Map(workflow.inputs.map(({ name }) => [name, given.get(name) ?? nameOf(values.get(name))]));
}

const phaseOf = (catalog: Catalog, { phase, workflow, role }: WorkflowStep) =>
  phase ?? (workflow === undefined ? undefined : catalog.workflow(workflow).phase) ?? catalog.role(role).phase;

/** A review of earlier steps. One that a later step builds on is there to find faults, and finding them is no failure. */
function judges(catalog: Catalog, steps: readonly WorkflowStep[], step: WorkflowStep): boolean {
  if (phaseOf(catalog, step) !== 'review' || !step.dependsOn?.length) return false;
  const onward = new Set([step]);
  for (const { id } of onward) for (const later of steps) if (later.dependsOn?.includes(id)) onward.add(later);
  return ![...onward].some((each) => phaseOf(catalog, each) === 'implement');
}

function stepTask(catalog: Catalog, asked: Asked, step: WorkflowStep): GraphItem {
  const { workflow, inputs } = asked;
  const { files, quoted } = attachedToTask(asked.attachments);
  const fill = (text: string) => fillPlaceholders(text, inputs.values);
  const method = step.workflow === undefined ? undefined : catalog.workflow(step.workflow);
  const isOwn = method?.id === workflow.id;
  const names = namesFor(asked);
  const inTitle = placeholdersIn(step.title);
  const filled = fillPlaceholders(step.title, names);
  const title = inTitle.every((name) => names.get(name)) ? filled : filled.replace(/[\s:,-]+$/, '') || workflow.title;
  // Every step learns all that the user said, whether or not its author thought to place it.
  const placed = new Set([
    ...inTitle.filter((name) => fitsATitle(title) && names.get(name)),
    ...placeholdersIn(step.description ?? ''),
  ]);
  const unplaced = workflow.inputs.flatMap(({ name, label }, index) => {
    const value = (inTitle.includes(name) ? inputs.values : inputs.given).get(name);
    return value && !placed.has(name) && !(isOwn && index > 0) ? labelled(label, value) : [];
  });
  const subject = names.get(workflow.inputs[0]?.name ?? '');
  const further = isOwn ? furtherInputs(asked) : {};
  return {
    key: step.id,
    after: step.dependsOn,
    title: oneLine(title, MAX_TITLE),
    role: step.role === workflow.role ? asked.role : step.role,
    phase: phaseOf(catalog, step),
    description: paragraphs(step.description && fill(step.description), ...unplaced, quoted),
    acceptanceCriteria: step.criteria?.map(fill),
    files: isOwn ? files : [...files, ...(workflow.contextFiles ?? [])],
    priority: workflow.priority,
    model: step.model,
    workflowId: workflow.id,
    extra: {
      step: {
        id: step.id,
        workflow: method?.id,
        subject: method && subject && title.includes(subject) && fitsATitle(title) ? subject : undefined,
        judges: judges(catalog, workflow.steps ?? [], step) || undefined,
      },
      ...(Object.keys(further).length > 0 && { inputs: further }),
    },
  };
}

export const stepTasks = (catalog: Catalog, asked: Asked): GraphItem[] =>
  (asked.workflow.steps ?? []).map((step) => stepTask(catalog, asked, step));
