import {
  findCodex,
  inert,
  launchTasks,
  oneLine,
  planRun,
  plural,
  preflightText,
  prepareLaunch,
  present,
  thisMachine,
  type PreparedLaunch,
  type TaskLaunch,
  type Workplace,
} from '../../core';
import { usageError, type Command, type Invocation, type Report } from '../command';
import { artifactsOf, budgetOf, inputsOf } from '../flag-values';
import { launch } from '../launch';
import type { OptionName } from '../options';
import { ORCHESTRATION_FLAGS } from '../orchestration';
import { confirmPreflight } from '../preflight';
import { runOptionsOf } from '../run-flags';
import { table } from '../table';
import { workplaceOf } from '../workplace';
import { runSprint } from './sprint-run';

const FOR_ALL = ['dry-run', 'approved-by-user', 'non-interactive', 'model'] as const;
const FOR_TASKS = ['role', 'input', 'include-artifact', 'review'] as const;
const FOR_A_RUN = ['role', 'input', 'include-artifact', 'effort', 'budget', 'language'] as const;
const OWN_FLAGS: Record<PreparedLaunch['kind'], readonly OptionName[]> = {
  conversation: FOR_A_RUN,
  goal: FOR_A_RUN,
  task: FOR_TASKS,
  pipeline: FOR_TASKS,
  sprint: ORCHESTRATION_FLAGS.filter((name) => name !== 'approval-scope'),
};
const SOME_KINDS = [...new Set(Object.values(OWN_FLAGS).flat())].filter(
  (name) => !FOR_ALL.some((each) => each === name),
);

/** A flag that did nothing would be a promise not kept. */
function assertFlagsApply({ flags }: Invocation, { kind, workflow }: PreparedLaunch, name: string): void {
  const stray = SOME_KINDS.find((each) => flags[each] !== undefined && !OWN_FLAGS[kind].includes(each));
  if (stray) throw usageError(`${oneLine(workflow.id, 100)} launches as a ${kind}, which takes no --${stray}.`, name);
}

async function create(invocation: Invocation, place: Workplace, prepared: TaskLaunch): Promise<Report> {
  const { workflow, kind, preflight, items } = prepared;
  const question = `Create ${plural(items.length, 'task')}${preflight.approvals > 0 ? ', and approve as shown' : ''}?`;
  const approves = await confirmPreflight(invocation.flags, preflight, question);
  const { tasks, approvals } = await launchTasks(place, prepared, approves);
  const group = tasks[0]?.groupId;
  const unapproved = !approves && preflight.approvals > 0;
  const isStrict = preflight.studioMode === 'strict-studio';
  const run = group ? `task orchestrate --group ${group}` : `task run ${tasks[0]?.id}`;
  return {
    text: inert(table(tasks.map(({ id, role, title }) => [id, role, title]))),
    json: { id: workflow.id, kind, group, tasks, approvals, preflight },
    notes: present([
      approvals.length > 0 && `Approved the scope of ${plural(approvals.length, 'task')}.`,
      unapproved &&
        `Nothing was approved, since --approved-by-user was not given.${isStrict ? ' Use "approval grant" for each task that edits.' : ''}`,
      `To start Codex: opengamestudio ${run}${unapproved && !isStrict ? ' --approved-by-user' : ''}`,
    ]),
  };
}

async function launchWorkflow(invocation: Invocation, name: string, asSteps: boolean): Promise<Report> {
  const { flags } = invocation;
  const [id = '', ...words] = invocation.words;
  const options = runOptionsOf(flags);
  const request = {
    id,
    role: flags.role,
    objective: words.join(' '),
    inputs: inputsOf(flags.input),
    attachments: artifactsOf(flags),
    asSteps,
    reviewed: flags.review,
  };
  const place = await workplaceOf(invocation);
  const prepared = await prepareLaunch(place, request, { ...options, budget: budgetOf(flags) });
  assertFlagsApply(invocation, prepared, name);
  const { workflow, kind, preflight } = prepared;
  if (flags['dry-run'])
    return {
      text: preflightText(preflight),
      json: { id: workflow.id, kind, dryRun: true, preflight },
      notes: ['Dry run: nothing was created or started.'],
    };
  if ('items' in prepared) return create(invocation, place, prepared);
  if (prepared.kind === 'sprint') return runSprint(invocation);
  // With no Codex, nothing should be asked.
  await findCodex(invocation.files, thisMachine());
  await confirmPreflight(flags, preflight, 'Start Codex?');
  const { board, catalog, project } = place;
  return launch(invocation, await planRun(board, catalog, project, { ...options, prompt: prepared.prompt }));
}

export const workflowLaunch: Command = {
  name: 'workflow launch',
  usage: '<id> [objective…]',
  summary: 'Launch a workflow as its kind: a read-only run, a task, a pipeline, a plan or a sprint.',
  words: [1, Infinity],
  options: [...FOR_ALL, ...SOME_KINDS],
  run: (invocation) => launchWorkflow(invocation, 'workflow launch', false),
};

export const workflowCreateTasks: Command = {
  name: 'workflow create-tasks',
  usage: '<id> [objective…]',
  summary: "Turn a workflow's steps into tasks. Starts nothing.",
  words: [1, Infinity],
  options: [...FOR_ALL, ...FOR_TASKS],
  run: (invocation) => launchWorkflow(invocation, 'workflow create-tasks', true),
};
