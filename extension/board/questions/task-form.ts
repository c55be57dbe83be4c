import vscode = require('vscode');
import {
  joinCommand,
  linksOf,
  oneLine,
  PHASES,
  projectFiles,
  splitCommand,
  usualRole,
  type Board,
  type Staff,
  type StoredTask,
  type TaskFields,
} from '../../../core';
import { plain } from '../../plain-text';
import { pickOfKind } from '../../questions/pick-entry';
import type { Studio } from '../../studio';

export interface FormContext extends Staff {
  studio: Studio;
  board: Board;
  /** The task that is being edited. */
  task?: StoredTask;
}

interface Field {
  label: string;
  shows(now: TaskFields): string | undefined;
  ask(now: TaskFields, context: FormContext): Promise<TaskFields | undefined>;
}

// An input box has one line.
const RETURN = ' ⏎ ';

async function askText(
  prompt: string,
  value = '',
  validateInput?: (typed: string) => string | undefined,
): Promise<string | undefined> {
  const typed = await vscode.window.showInputBox({
    prompt,
    value: value.replaceAll('\n', RETURN),
    ignoreFocusOut: true,
    validateInput,
  });
  return typed?.replace(/ ?⏎ ?/g, '\n');
}

const text = (label: string, prompt: string, key: 'title' | 'description' | 'note'): Field => ({
  label,
  shows: (now) => now[key],
  ask: async (now) => maybe(await askText(prompt, now[key]), (typed) => ({ [key]: typed })),
});

const maybe = <T>(answer: T | undefined, toFields: (answer: T) => TaskFields) =>
  answer === undefined ? undefined : toFields(answer);

async function askList(title: string, prompt: string, items: readonly string[]): Promise<string[]> {
  const rows = [
    { label: '$(check) Done', index: -1 },
    { label: '$(add) Add…', index: items.length },
    ...items.map((item, index) => ({ label: plain(oneLine(item)), index })),
  ];
  const index =
    items.length === 0 ? 0 : (await vscode.window.showQuickPick(rows, { title, ignoreFocusOut: true }))?.index;
  if (index === undefined || index < 0) return [...items];
  const typed = await askText(`${prompt} Leave it empty to remove it.`, items[index]);
  const next = typed === undefined ? items : items.toSpliced(index, 1, typed.trim()).filter(Boolean);
  return next.length === 0 ? [] : askList(title, prompt, next);
}

/** A file that does not exist yet is typed. */
async function askFiles(title: string, chosen: readonly string[], board: Board): Promise<string[] | undefined> {
  const picker = Object.assign(vscode.window.createQuickPick<vscode.QuickPickItem & { path: string }>(), {
    title,
    canSelectMany: true,
    ignoreFocusOut: true,
    busy: true,
  });
  const itemFor = (path: string) => ({ label: plain(path), path });
  const items = [
    ...new Set([
      ...chosen,
      ...(await projectFiles(board.folder())).filter((path) => !/\.(meta|uid|import)$/.test(path)),
    ]),
  ].map(itemFor);
  Object.assign(picker, {
    items,
    selectedItems: items.slice(0, new Set(chosen).size),
    busy: false,
    placeholder: 'Tick files, or type the path of a new file or a folder',
  });
  return new Promise<string[] | undefined>((resolve) => {
    picker.onDidAccept(() => {
      const typed = picker.value.trim();
      const paths = picker.selectedItems.map(({ path }) => path);
      // What was typed only to find a file that is now ticked is no path of its own.
      const isPath =
        /[./\\]/.test(typed) &&
        !paths.some((path) => path.toLowerCase().includes(typed.toLowerCase()) && !chosen.includes(path));
      resolve(isPath ? [...paths, typed] : paths);
    });
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}

const files = (label: string, key: 'files' | 'writeFiles'): Field => ({
  label,
  shows: (now) => now[key]?.join(', '),
  ask: async (now, { board }) => maybe(await askFiles(label, now[key] ?? [], board), (paths) => ({ [key]: paths })),
});

async function askDependencies(
  { dependsOn = [] }: TaskFields,
  { board, task }: FormContext,
): Promise<TaskFields | undefined> {
  const others = (await board.tasks()).records.filter(
    ({ id, status }) => id !== task?.id && (status !== 'done' || dependsOn.includes(id)),
  );
  const items = others.map(({ id, title }) => ({
    id,
    label: plain(oneLine(title)),
    description: plain(id),
    picked: dependsOn.includes(id),
  }));
  const picked = await vscode.window.showQuickPick(items, {
    title: 'Tasks that must be done first',
    canPickMany: true,
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
  return picked && { dependsOn: picked.map(({ id }) => id) };
}

const commandOf = ({ verification }: TaskFields) =>
  verification?.command && joinCommand([verification.command, ...(verification.args ?? [])]);

export async function askCommand(now: TaskFields): Promise<TaskFields | undefined> {
  const noShell = (typed: string) =>
    splitCommand(typed).some((word) => /^(&&|\|\|?|[<>;]|>>)$/.test(word))
      ? 'There is no shell. Put several commands in a script.'
      : undefined;
  const typed = await askText(
    'A program and its arguments, run from the project root after Codex.',
    commandOf(now),
    noShell,
  );
  const [command = '', ...args] = splitCommand(typed ?? '');
  if (!command) return maybe(typed, () => ({ verification: { command } }));
  const where = await vscode.window.showQuickPick(
    [
      {
        label: "In Codex's sandbox",
        detail: 'It can write only in the project, and has no network.',
        outsideSandbox: false,
      },
      {
        label: 'Outside the sandbox',
        detail: 'An engine often needs this. It then runs the code that Codex wrote with all of your rights.',
        outsideSandbox: true,
      },
    ],
    { title: 'Where may it run on this machine?', ignoreFocusOut: true },
  );
  return where && { verification: { ...now.verification, command, args }, outsideSandbox: where.outsideSandbox };
}

/** Likeliest first. The usual role comes last, so that Enter is never far wrong. */
function rolesFor({ catalog, engine }: FormContext, title: string): string[] {
  const workflows = catalog.workflowsByCategory().flatMap(({ entries }) => entries);
  const [workflow] = catalog.searchAmong(workflows)(title);
  const roles = catalog.searchAmong(catalog.rolesByGroup(engine).flatMap(({ entries }) => entries))(title);
  const ids = [workflow?.phase === 'implement' && workflow.role, roles[0]?.id, roles[1]?.id, usualRole(catalog)];
  return [...new Set(ids.flatMap((id) => id || []))];
}

export async function askRole(context: FormContext, title = ''): Promise<TaskFields | undefined> {
  const { studio, catalog, engine } = context;
  const hints = { suggested: rolesFor(context, title) };
  return maybe(await pickOfKind(studio, catalog, 'role', 'Who does it?', engine, hints), ({ id }) => ({ role: id }));
}

const wholeNumber = (typed: string) => (/^-?\d{1,6}$/.test(typed.trim()) ? undefined : 'This must be a whole number.');

const FIELDS: Field[] = [
  text('Title', 'What is to be done?', 'title'),
  { label: 'Role', shows: ({ role }) => role, ask: (now, context) => askRole(context, now.title) },
  text('Description', 'What does the title leave unsaid?', 'description'),
  {
    label: 'Acceptance criteria',
    shows: (now) => now.acceptanceCriteria?.join('; '),
    ask: async (now) => ({
      acceptanceCriteria: await askList(
        'Acceptance criteria',
        'What must be true when it is done?',
        now.acceptanceCriteria ?? [],
      ),
    }),
  },
  files('Files to read first', 'files'),
  files('Files that it may change', 'writeFiles'),
  { label: 'Verification', shows: commandOf, ask: askCommand },
  { label: 'Depends on', shows: ({ dependsOn }) => dependsOn?.join(', '), ask: askDependencies },
  {
    label: 'Phase',
    shows: ({ phase }) => phase ?? "the role's",
    async ask() {
      const items = PHASES.map((phase) => ({
        label: phase,
        description: phase === 'implement' ? 'may edit files' : 'read-only',
      }));
      return maybe(await vscode.window.showQuickPick(items, { title: 'Phase', ignoreFocusOut: true }), ({ label }) => ({
        phase: label,
      }));
    },
  },
  {
    label: 'Priority',
    shows: ({ priority }) => String(priority ?? 0),
    ask: async (now) =>
      maybe(await askText('A higher number goes first.', String(now.priority ?? 0), wholeNumber), (typed) => ({
        priority: Number(typed),
      })),
  },
  text('Add a note', 'Codex gets the last five notes.', 'note'),
];

/** Every field on one list, so that Enter finishes. `submit` gets `start` and what the user changed, and gives any objection. */
export async function taskForm(
  context: FormContext,
  start: TaskFields,
  submit: (fields: TaskFields) => Promise<string | undefined>,
): Promise<void> {
  const { task } = context;
  const stored: TaskFields = task ? { ...task, dependsOn: linksOf(task).map(({ taskId }) => taskId) } : {};
  let problem: string | undefined;
  for (let changed = start; ;) {
    const now = { ...stored, ...changed };
    const rows: (vscode.QuickPickItem & { field?: Field })[] = [
      {
        label: `$(check) ${task ? 'Save' : 'Create'} the task`,
        detail: problem && `$(error) ${plain(oneLine(problem, 400))}`,
      },
      { label: 'Change', kind: vscode.QuickPickItemKind.Separator },
      ...FIELDS.map((field) => ({
        field,
        label: `$(edit) ${field.label}`,
        description: plain(oneLine(field.shows(now) ?? '')),
      })),
    ];
    const picked = await vscode.window.showQuickPick(rows, {
      title: plain(oneLine(now.title ?? '', 80)),
      ignoreFocusOut: true,
    });
    if (!picked) return;
    if (picked.field) changed = { ...changed, ...(await picked.field.ask(now, context)) };
    // What was typed stays in the form if it is refused.
    problem = picked.field ? undefined : await submit(changed);
    if (!picked.field && problem === undefined) return;
  }
}
