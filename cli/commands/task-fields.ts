import { createTask, editTask, PHASES, type TaskFields } from '../../core';
import { boardOf, staffFor } from '../board';
import { usageError, type Command } from '../command';
import { choice, inputsOf, wholeNumber } from '../flag-values';
import type { Flags } from '../options';
import { fixPassesOf, verificationOf, VERIFY_FLAGS } from '../run-flags';

const OPTIONS = [
  'role',
  'phase',
  'description',
  'criterion',
  'file',
  'write-file',
  'depends-on',
  'workflow',
  'input',
  'group',
  'priority',
  'model',
  'note',
  ...VERIFY_FLAGS,
  'review',
  'max-fix-passes',
] as const;

function fieldsOf(flags: Flags, name: string): TaskFields {
  const verification = verificationOf(flags);
  if (!verification && (flags['verify-timeout'] ?? flags['verify-outside-sandbox']))
    throw usageError('Give --verify-command too.', name);
  const [review, maxFixPasses] = [flags['no-review'] ? false : flags.review, fixPassesOf(flags)];
  const runPolicy = { ...(review !== undefined && { review }), ...(maxFixPasses !== undefined && { maxFixPasses }) };
  return {
    title: flags.title,
    role: flags.role,
    phase: choice('phase', flags.phase, PHASES),
    description: flags.description,
    acceptanceCriteria: flags.criterion,
    files: flags.file,
    writeFiles: flags['write-file'],
    dependsOn: flags['depends-on'],
    workflowId: flags.workflow,
    inputs: flags.input && inputsOf(flags.input),
    groupId: flags.group,
    priority: wholeNumber('priority', flags.priority === '' ? '0' : flags.priority, -1_000_000, 1_000_000),
    model: flags.model,
    note: flags.note,
    verification,
    outsideSandbox: verification && flags['verify-outside-sandbox'] === true,
    runPolicy: Object.keys(runPolicy).length > 0 ? runPolicy : undefined,
  };
}

export const taskCreate: Command = {
  name: 'task create',
  usage: '<title…>',
  summary: 'Add a task to the board, and print its ID.',
  words: [1, Infinity],
  options: OPTIONS,
  async run(invocation) {
    const fields = { ...fieldsOf(invocation.flags, 'task create'), title: invocation.words.join(' ') };
    const board = await boardOf(invocation);
    const task = await createTask(board, await staffFor(invocation, board, fields.role, fields.workflowId), fields);
    const notes = fields.role ? [] : [`Its role is ${task.role}. For another: task edit ${task.id} --role <id>`];
    return { text: task.id, json: task, notes };
  },
};

export const taskEdit: Command = {
  name: 'task edit',
  usage: '<id>',
  summary: 'Change a task. A flag replaces its field, and an empty value clears it.',
  words: [1, 1],
  options: ['title', ...OPTIONS, 'no-review'],
  async run(invocation) {
    const fields = fieldsOf(invocation.flags, 'task edit');
    if (Object.values(fields).every((value) => value === undefined))
      throw usageError('Give a field to change.', 'task edit');
    const board = await boardOf(invocation);
    const task = await editTask(
      board,
      await staffFor(invocation, board, fields.role, fields.workflowId),
      invocation.words[0] ?? '',
      fields,
    );
    return { text: `Changed ${task.id}.`, json: task };
  },
};
