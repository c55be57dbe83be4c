import vscode = require('vscode');
import { didYouMean, isRecord, StudioError } from '../../core';

const isText = (value: unknown) => typeof value === 'string';
const isFlag = (value: unknown) => typeof value === 'boolean';
const isList = (value: unknown) => Array.isArray(value) && value.every(isText);
const isScalar = (value: unknown) => isText(value) || typeof value === 'number';

const ACTIONS = ['preview', 'copy', 'run', 'track', 'return'] as const;

const FIELDS = {
  id: ['text', isText],
  role: ['text', isText],
  objective: ['text', isText],
  inputs: [
    'an object of names and values',
    (value: unknown) => isRecord(value) && Object.values(value).every(isScalar),
  ],
  allowEdits: ['true or false', isFlag],
  project: ['a path', isText],
  files: ['a list of paths', isList],
  alsoEdits: ['a list of paths', isList],
  selection: ['true or false', isFlag],
  problems: ['true or false', isFlag],
  action: [`one of ${ACTIONS.join(', ')}`, (value: unknown) => ACTIONS.some((action) => action === value)],
} as const;

export interface CommandArguments {
  id?: string;
  role?: string;
  objective?: string;
  inputs?: Record<string, string | number>;
  allowEdits?: boolean;
  project?: string;
  files?: string[];
  alsoEdits?: string[];
  selection?: boolean;
  problems?: boolean;
  action?: (typeof ACTIONS)[number];
}

function refuse(message: string): never {
  throw new StudioError('usage', message, 'Correct the "args" of the key binding.');
}

/**
 * A command's arguments as a key binding gives them: an ID, or an object in which `kind` names the ID.
 * What a menu passes by itself, such as a tree node or a URI, is no argument.
 */
export function parseArguments(given: unknown, kind: 'workflow' | 'role' | 'template' | 'project'): CommandArguments {
  const idField = kind === 'project' ? kind : 'id';
  if (typeof given === 'string') return { [idField]: given };
  if (!isRecord(given) || given instanceof vscode.TreeItem || given instanceof vscode.Uri) return {};
  const fields = new Map(Object.entries(FIELDS));
  const entries = Object.entries(given).map(([written, value]) => {
    const name = written === kind ? idField : written;
    const [expected, isValid] =
      fields.get(name) ?? refuse(`Unknown argument "${written}".${didYouMean(written, [kind, ...fields.keys()])}`);
    return value === undefined || isValid(value)
      ? ([name, value] as const)
      : refuse(`The argument "${written}" must be ${expected}.`);
  });
  return Object.fromEntries(entries);
}
