import fs from 'node:fs';
import path from 'node:path';
import { filesUnder, tempFolder, writeFiles } from '../support/folders';
import { options, OURS, peakOf, race, ratioRow, report, wallTime } from './timing';

// Quotes keep a path with spaces together.
export const REFERENCE = options.reference?.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));

const INIT = 'init --name Bench --engine godot --mode prototype --non-interactive'.split(' ');
const ROLE = 'gameplay-programmer';

/** A project that the reference made, and our copy of it. Gives a command for each. */
export function twinProjects(files = {}) {
  const folder = tempFolder();
  wallTime([...REFERENCE, ...INIT], folder);
  const state = filesUnder(folder).find((file) => file.endsWith('studio.json'));
  const theirs = writeFiles(path.join(state, '..', '..'), files);
  // Each tool validates only the files that it generated itself.
  const ours = tempFolder();
  fs.cpSync(theirs, ours, { recursive: true });
  wallTime([...OURS, 'generate', '--replace-legacy'], ours);
  return (command) => [
    [...OURS, ...command.split(' '), '--project', ours],
    [...REFERENCE, ...command.split(' '), '--project', theirs],
  ];
}

const idOf = (index) => `task-${String(index + 1).padStart(3, '0')}`;

/** Chains of ten, in the fields that both tools write. */
export function boardOf(count, lineEnd = '\n') {
  const now = new Date().toISOString();
  const tasks = Array.from({ length: count }, (_, index) => ({
    id: idOf(index),
    title: `Build part ${index}`,
    role: ROLE,
    status: 'ready',
    files: [],
    writeFiles: [`source/part_${index}.gd`],
    dependencies: index % 10 ? [{ taskId: idOf(index - 1), requiredStatus: 'done' }] : [],
    priority: index % 3,
    notes: [],
    createdAt: now,
    updatedAt: now,
  }));
  return {
    '.codex/tasks.json': `${JSON.stringify({ schemaVersion: 2, tasks }, undefined, 2)}\n`.replaceAll('\n', lineEnd),
  };
}

const HEADINGS = ['Ours', 'Reference', 'Ratio', '', 'Peak MB', ''];

function compared(name, pair, goal = 0.5) {
  const [ours, theirs] = pair.map(peakOf);
  const memory = [`${ours.toFixed(0)} / ${theirs.toFixed(0)}`, ours < theirs ? 'less' : 'MORE'];
  return [...ratioRow(name, ...race(...pair), goal), ...memory];
}

/** Each of its commands that starts no Codex. `market` stands for its aliases, which all render one workflow. */
export function againstReference() {
  const pair = twinProjects();
  const commands = [
    'workflow vertical-slice',
    'market',
    `run ${ROLE} jump --print-prompt`,
    'templates list',
    'templates show gdd',
    'status',
    'resume',
    'refresh-context',
    'freeze',
  ];
  const both = (args) => [OURS, REFERENCE].map((program) => [...program, ...args]);
  const empty = [process.execPath, path.join(tempFolder({ 'a.js': '' }), 'a.js')];
  report([
    ['Command', ...HEADINGS],
    compared('validate', pair('validate'), 0.4),
    compared('init', both(INIT), 0.75),
    compared('new', both(INIT.with(0, 'new')), 0.75),
    ...commands.map((command) => compared(command, pair(command))),
    ...['--help', '--version'].map((flag) => compared(flag, both([flag]))),
    ratioRow('(an empty Node script)', ...race(empty, pair(commands[0])[1])),
  ]);
}

export function boardAgainstReference() {
  const commands = {
    'run --dry-run': `run ${ROLE} jump --dry-run`,
    'task run --dry-run': 'task run task-001 --dry-run',
    'task create': `task create Jump --role ${ROLE}`,
    'approval grant': `approval grant --role ${ROLE} --task task-001 --scope source/player/**`,
    'approval list': 'approval list',
    'approval revoke': 'approval revoke --approval-id approval-001',
  };
  report([
    ['Command and tasks', ...HEADINGS],
    ...[10, 5000, 50_000].flatMap((count) => {
      const pair = twinProjects(boardOf(count));
      return Object.entries(commands).map(([name, command]) => compared(`${name}, ${count}`, pair(command)));
    }),
    ...[5000, 50_000].map((count) =>
      compared(`task create, ${count} with CRLF`, twinProjects(boardOf(count, '\r\n'))(commands['task create'])),
    ),
  ]);
}
