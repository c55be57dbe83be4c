import {
  assertAvailable,
  assign,
  kindOf,
  launchTasks,
  namedInputs,
  oneLine,
  plural,
  prepareLaunch,
  type LaunchRequest,
  type PreparedLaunch,
  type TaskLaunch,
  type Workplace,
} from '../../../core';
import { toAttachments } from '../../attachments';
import { parseArguments, type CommandArguments } from '../../commands/arguments';
import { attachedBy } from '../../commands/render-prompt';
import type { Draft } from '../../draft';
import { command, notify } from '../../messages';
import { askInputs } from '../../questions/ask-inputs';
import { pickOfKind, rememberChoice } from '../../questions/pick-entry';
import type { Desk } from '..';
import { confirmPreflight } from '../questions/confirm-preflight';
import { chooseBoard } from '../questions/pick-subject';
import { codexFor } from '../running/preflight';
import { launch } from '../running/tracked';
import { usualOptions, workplaceAt } from '../workplace';
import { runSprint } from './sprints';

const UNAPPROVED = 'Create without approving';
const REASSIGN = 'Give it to another role…';

async function pickWorkflow({ studio }: Desk, { catalog, project }: Workplace): Promise<string | undefined> {
  const unmet = await catalog.extras().availabilityOf(project, catalog.all('workflows'));
  return (await pickOfKind(studio, catalog, 'workflow', 'Launch workflow', undefined, { unmet }))?.id;
}

/** Whatever would refuse the launch is said before the user types anything. */
async function askRequest(desk: Desk, root: string, args: CommandArguments): Promise<LaunchRequest | undefined> {
  const place = await workplaceAt(desk, root);
  const { catalog, project } = place;
  const name = args.id ?? (await pickWorkflow(desk, place));
  if (name === undefined) return undefined;
  await assign(catalog, project, { kind: 'workflow', id: name, role: args.role });
  const workflow = catalog.workflow(name);
  const { id, title, inputs } = workflow;
  const attached = attachedBy(desk.studio, args, project);
  await assertAvailable(place, workflow, attached.length > 0);
  const kind = kindOf(workflow);
  if (kind !== 'task' && kind !== 'pipeline' && !(await codexFor(desk.studio, root))) return undefined;
  rememberChoice(desk.studio.context.globalState, 'workflow', id);
  if (kind === 'sprint') return { id };
  const texts = Object.fromEntries(Object.entries(args.inputs ?? {}).map(([key, value]) => [key, String(value)]));
  const values = namedInputs(inputs, { objective: args.objective, inputs: texts });
  const start: Draft = { kind: 'workflow', id, location: project.location, inputs: values, attached };
  const isTyped = args.objective !== undefined || args.inputs !== undefined;
  const draft = await askInputs({ title, inputs, action: 'Continue' }, start, isTyped);
  return (
    draft && { id, role: args.role, inputs: draft.inputs, attachments: await toAttachments(draft.attached, project) }
  );
}

function choicesFor(prepared: PreparedLaunch): string[] {
  if ('prompt' in prepared) return [prepared.kind === 'goal' ? 'Start planning' : 'Start Codex'];
  const { approvals, items } = prepared.preflight;
  const tasks = plural(items.length, 'task');
  return approvals > 0 ? [`Approve and create ${tasks}`, UNAPPROVED] : [`Create ${tasks}`];
}

async function create(project: string, place: Workplace, prepared: TaskLaunch, approves: boolean): Promise<unknown> {
  const made = await launchTasks(place, prepared, approves);
  const ids = made.tasks.map(({ id }) => id);
  const named = ids.length === 1 ? ids[0] : `${plural(ids.length, 'task')}, ${ids[0]} to ${ids.at(-1)}`;
  notify(
    'info',
    `${made.approvals.length > 0 ? 'Created and approved' : 'Created'} ${named}.`,
    ids.length === 1
      ? { Run: command('gameStudio.runTask', { project, task: ids[0] }) }
      : { 'Run them': command('gameStudio.runReadyTasks', { project, ids }) },
  );
  return made;
}

async function carryOut(desk: Desk, root: string, request: LaunchRequest): Promise<unknown> {
  // The project may have changed while a question was open.
  const place = await workplaceAt(desk, root);
  const prepared = await prepareLaunch(place, request, usualOptions(root));
  if (prepared.kind === 'sprint') return runSprint(desk, { project: root });
  const { workflow, preflight } = prepared;
  const split = prepared.kind === 'task' && workflow.steps && `Split it into ${plural(workflow.steps.length, 'step')}…`;
  const choice = await confirmPreflight(
    `Launch: ${oneLine(workflow.title, 80)}`,
    preflight,
    ...choicesFor(prepared),
    ...(split ? [split] : []),
    ...(prepared.kind === 'pipeline' ? [] : [REASSIGN]),
  );
  if (!choice) return undefined;
  if (choice === split) return carryOut(desk, root, { ...request, asSteps: true });
  if (choice === REASSIGN) {
    const role = await pickOfKind(desk.studio, place.catalog, 'role', 'Who does it?', place.project.game?.engine.id);
    return carryOut(desk, root, { ...request, role: role?.id ?? request.role });
  }
  if ('prompt' in prepared) return launch(desk, root, async () => ({ prompt: prepared.prompt }));
  return create(root, place, prepared, choice !== UNAPPROVED);
}

/** A key binding may give what it gives to "Render workflow prompt". */
export async function launchWorkflow(desk: Desk, given: unknown): Promise<unknown> {
  const args = parseArguments(given, 'workflow');
  const chosen = await chooseBoard(desk, args.project);
  const request = chosen && (await askRequest(desk, chosen.root, args));
  return chosen && request && carryOut(desk, chosen.root, request);
}
