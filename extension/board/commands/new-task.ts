import vscode = require('vscode');
import {
  createTask,
  editTask,
  fenced,
  holdsSecret,
  isSecretPath,
  oneLine,
  relativeTo,
  StudioError,
  taskFromFinding,
  type StoredTask,
  type TaskFields,
} from '../../../core';
import { currentProblems } from '../../attachments';
import { command } from '../../messages';
import { rememberChoice } from '../../questions/pick-entry';
import { chooseGame } from '../../questions/pick-game';
import type { Desk } from '..';
import { chooseBoard, chooseRun, chooseTask, pickOne, subjectOf, type Chosen } from '../questions/pick-subject';
import { askRole, taskForm, type FormContext } from '../questions/task-form';
import { offerRun } from '../running/announce';
import { beyondFixer, FIX_WORKFLOW } from './fix-with-codex';

const MAX_QUOTED = 4000;

async function contextFor({ studio }: Desk, { root, board }: Chosen): Promise<FormContext> {
  const [catalog, project] = await Promise.all([studio.catalog(root), studio.projectAt(root)]);
  return { studio, board, catalog, engine: project.game?.engine.id };
}

async function throughForm(
  context: FormContext,
  start: TaskFields,
  save: (fields: TaskFields) => Promise<StoredTask>,
): Promise<StoredTask | undefined> {
  let saved: StoredTask | undefined;
  await taskForm(context, start, (fields) =>
    save(fields).then(
      (task) => void (saved = task),
      (error: unknown) => {
        if (!(error instanceof StudioError)) throw error;
        return `${error.message} ${error.nextStep}`;
      },
    ),
  );
  return saved;
}

/** Asks for the title and the role, unless `isComplete`, and offers the rest. Resolves to the task. */
async function newTask(
  desk: Desk,
  chosen: Chosen,
  start: TaskFields,
  isComplete = false,
): Promise<StoredTask | undefined> {
  const context = await contextFor(desk, chosen);
  const create = (fields: TaskFields) => createTask(chosen.board, context, { ...fields, title: fields.title ?? '' });
  if (isComplete) return create(start);
  const title = await vscode.window.showInputBox({
    title: 'Create task',
    prompt: 'What is to be done?',
    placeHolder: 'Add a dash with a short cooldown',
    value: start.title,
    ignoreFocusOut: true,
    validateInput: (typed) => (typed.trim() ? undefined : 'A task needs a title.'),
  });
  const role = title && (start.role ?? (await askRole(context, title))?.role);
  if (!role) return undefined;
  rememberChoice(desk.studio.context.globalState, 'role', role);
  const task = await throughForm(context, { ...start, title, role }, create);
  if (task) offerRun(desk, chosen.root, task.id, `Created ${task.id}.`);
  return task;
}

export async function createTaskCommand(desk: Desk, given: unknown): Promise<unknown> {
  const { project, title, role } = subjectOf(given, 'project');
  const chosen = await chooseBoard(desk, project);
  const start = {
    title: typeof title === 'string' ? title : undefined,
    role: typeof role === 'string' ? role : undefined,
  };
  return chosen && newTask(desk, chosen, start, Boolean(start.title && start.role));
}

export async function editTaskCommand(desk: Desk, given: unknown): Promise<unknown> {
  const chosen = await chooseTask(desk, given, 'edit', () => true);
  if (!chosen) return undefined;
  const context = { ...(await contextFor(desk, chosen)), task: chosen.task };
  return throughForm(context, {}, (fields) => editTask(chosen.board, context, chosen.task.id, fields));
}

/** The board is committed, so no secret may be quoted into it. */
async function aboutLines(
  desk: Desk,
  uri: vscode.Uri,
  line: number,
  quoted: string,
  start: TaskFields,
  isProblem = false,
): Promise<unknown> {
  const { studio } = desk;
  if (isSecretPath(uri.path) || holdsSecret(quoted))
    throw new StudioError(
      'attachment_refused',
      'That may hold a secret, and tasks are kept in git.',
      'Describe it in your own words.',
    );
  const location = (await chooseGame(studio, undefined, uri.scheme === 'file' ? uri.fsPath : undefined))?.location;
  if (!location) return undefined;
  const { root } = location;
  const file = uri.scheme === 'file' ? relativeTo(studio.files, root, uri.fsPath) : undefined;
  const excerpt = fenced(quoted.length > MAX_QUOTED ? `${quoted.slice(0, MAX_QUOTED)}\n…` : quoted);
  const description = `${file ? `In ${file}, at line ${line}` : 'From the editor'}:\n\n${excerpt.replaceAll('\r', '')}`;
  const writeFiles = isProblem && file ? await beyondFixer(studio, location, [uri]) : [];
  return newTask(
    desk,
    { root, board: await desk.boardAt(root) },
    { ...start, description, files: file ? [file] : [], writeFiles },
  );
}

export function createTaskFromSelection(desk: Desk): Promise<unknown> {
  const editor = vscode.window.activeTextEditor;
  if (!editor || editor.selection.isEmpty)
    throw new StudioError('usage', 'Nothing is selected.', 'Select some text in an editor first.');
  const text = editor.document.getText(editor.selection);
  const title = /\b(?:TODO|FIXME)\b[:\s]*(.+)/.exec(text)?.[1];
  return aboutLines(desk, editor.document.uri, editor.selection.start.line + 1, text, {
    title: title && oneLine(title),
  });
}

export async function createTaskFromProblem(desk: Desk, uri: unknown, problem: unknown): Promise<unknown> {
  const offered = () =>
    currentProblems().map((value) => ({
      value,
      label: value.problem.message,
      description: `${vscode.workspace.asRelativePath(value.uri)}:${value.problem.range.start.line + 1}`,
    }));
  const chosen =
    uri instanceof vscode.Uri && isDiagnostic(problem)
      ? { uri, problem }
      : await pickOne('Which problem?', 'Problems has no errors or warnings.', offered(), {
          'Check game': command('gameStudio.checkGame'),
        });
  if (!chosen) return undefined;
  const { message, range } = chosen.problem;
  const found = desk.findings.behind(chosen.problem);
  if (found)
    return newTask(desk, { root: found.root, board: found.run.board }, taskFromFinding(found.run, found.finding));
  return aboutLines(
    desk,
    chosen.uri,
    range.start.line + 1,
    message,
    {
      // The description quotes the rest, which is often advice.
      title: `Fix: ${oneLine(message.split(/\.\s+(?=\p{Lu})/u, 1).join(), 120)}`,
      role: (await desk.studio.builtIn()).workflow(FIX_WORKFLOW).role,
      acceptanceCriteria: ['The problem is no longer reported.'],
    },
    true,
  );
}

const isDiagnostic = (value: unknown): value is vscode.Diagnostic =>
  typeof value === 'object' && value !== null && 'range' in value && 'message' in value;

export async function createTaskFromFinding(desk: Desk, given: unknown): Promise<unknown> {
  const chosen = await chooseRun(desk, given, 'take a finding from', ({ review }) => review?.findings.length);
  const finding = chosen?.run.record.review?.findings[subjectOf(given, 'run').finding ?? 0];
  return chosen && finding && newTask(desk, chosen, taskFromFinding(chosen.run, finding));
}
