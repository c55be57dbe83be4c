import * as z from 'zod';
import {
  amendTask,
  catalogOf,
  commentOnTask,
  findTasks,
  PHASES,
  proposeTask,
  TASK_STATUSES,
  taskDetails,
} from '../../core';
import { staffFor } from '../board';
import { id, paging, paths, tool } from './tool';

const title = z.string().max(2000).describe('What is to be done, in a line.');
const details = {
  description: z.string().max(20_000).optional(),
  acceptanceCriteria: z.array(z.string().max(1000)).max(50).optional().describe('What must be true when it is done.'),
  files: paths.optional().describe('Files to read first, from the project root.'),
  priority: z.int().min(-1_000_000).max(1_000_000).optional().describe('A higher number goes first. 0 is usual.'),
};

export const TASK_TOOLS = [
  tool({
    name: 'list_tasks',
    title: 'List tasks',
    effect: 'reads',
    description: 'Lists tasks, highest priority first, each with what it waits for and why it is blocked.',
    input: {
      status: z
        .array(z.enum(TASK_STATUSES))
        .optional()
        .describe('Any of these. "blocked" means that its last run did not pass.'),
      role: id.optional(),
      group: id.optional(),
      minPriority: z.number().optional(),
      waiting: z.boolean().optional().describe('Whether it waits for another task.'),
      search: z.string().max(200).optional().describe('Words in its ID, title or description.'),
      ...paging,
    },
    run: ({ board }, filter) => findTasks(board, filter),
  }),
  tool({
    name: 'get_task',
    title: 'Read a task',
    effect: 'reads',
    description:
      'Reads a task with its latest result, and its notes and comments, newest first. Its "approval" is granted, ' +
      'needed (it cannot run without one), possible (it has none, and can run on the word of the user) or none (it only reads).',
    input: { id },
    run: async ({ board, catalog, root }, given) => taskDetails(board, await catalogOf(catalog, root), given.id),
  }),
  tool({
    name: 'create_task',
    title: 'Create a task',
    effect: 'adds',
    description: 'Adds a task for the user to approve and run. Search first, so as not to add a duplicate.',
    input: {
      title,
      role: id.optional().describe('Who does it. list_catalog has them all. By default, the one that builds features.'),
      phase: z.enum(PHASES).optional().describe('Only "implement" edits files. By default, the role\'s.'),
      ...details,
      writeFiles: paths
        .optional()
        .describe("The files or folders that it may change; no globs. By default, the role's areas."),
      dependsOn: z.array(id).max(100).optional().describe('The IDs of tasks that must be done first.'),
    },
    async run(served, proposal) {
      const task = await proposeTask(served.board, await staffFor(served, served.board, proposal.role), proposal);
      return { id: task.id, status: task.status, role: task.role };
    },
  }),
  tool({
    name: 'update_task',
    title: 'Update a task',
    effect: 'sets',
    description:
      'Replaces fields of a ready or blocked task, and keeps their old values in its comments. A change to anything ' +
      'but priority voids the approvals of the task and of those that depend on it, so prefer a comment on an approved task.',
    input: { id, title: title.optional(), ...details },
    async run({ board, catalog }, { id: taskId, ...amendment }) {
      const { task, changed, revised } = await amendTask(board, { catalog }, taskId, amendment);
      return { id: task.id, changed, approvalsVoidedFor: revised };
    },
  }),
  tool({
    name: 'comment_on_task',
    title: 'Comment on a task',
    effect: 'adds',
    description:
      "Leaves a comment for the user on any task. It is marked as an agent's, reaches no prompt, and voids no approval.",
    input: { id, text: z.string().max(4000) },
    async run({ board }, given) {
      const task = await commentOnTask(board, given.id, given.text);
      return { id: task.id, comments: task.comments?.length };
    },
  }),
];
