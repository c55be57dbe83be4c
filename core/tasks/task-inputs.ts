import type { Catalog } from '../catalog/catalog';
import { inputProblem } from '../prompt/inputs';
import { objection } from '../project/safe-path';
import type { StoredTask } from '../schema/tasks';
import { StudioError, wrongUsage } from '../studio-error';
import { oneLine } from '../text/format';
import { didYouMean } from '../text/nearest';
import { followsMethod, methodOf } from './task-store';

/** A task's inputs with these set, checked against the workflow whose method it follows. An empty value clears one. */
export function withInputs(
  catalog: Catalog,
  task: Partial<StoredTask>,
  given: Record<string, string>,
): StoredTask['inputs'] {
  const name = methodOf(task);
  const workflow = name ? catalog.workflow(name) : undefined;
  if (!workflow || !followsMethod(task, workflow))
    throw wrongUsage(
      "This task follows no workflow's method, so it takes no inputs.",
      "Give it a workflow and that workflow's role, or say it in the description.",
    );
  const [first, ...declared] = workflow.inputs;
  const names = declared.map((input) => input.name);
  const problems = Object.entries(given).flatMap(([key, value]) => {
    if (key === first?.name) return `"${key}" is the task's title.`;
    const input = declared.find((each) => each.name === key);
    if (!input && value.trim() === '' && task.inputs?.[key] !== undefined) return [];
    if (!input) return `There is no input "${oneLine(key)}".${didYouMean(key, names)}`;
    const refusal = input.type === 'path' ? objection(value.trim()) : undefined;
    const problem = inputProblem(input, value) ?? (refusal && `must be a path in the project, but ${refusal.reason}`);
    return problem ? `"${key}" ${problem}.` : [];
  });
  if (problems.length > 0)
    throw new StudioError(
      'template_inputs_invalid',
      problems.join('\n'),
      `Besides the title, its inputs are: ${names.join(', ') || 'none'}.`,
    );
  const kept = Object.entries({ ...task.inputs, ...given }).flatMap(([key, value]) =>
    value.trim() ? [[key, value.trim()]] : [],
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
