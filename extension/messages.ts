import vscode = require('vscode');
import { explained, oneLine, StudioError } from '../core';
import { plain } from './plain-text';
import { fileIn } from './tabs';

export type Actions = Record<string, () => unknown>;

const SHOW = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

/** Returns at once: a notification that nobody answers must not keep a command open. */
export function notify(level: keyof typeof SHOW, message: string, actions: Actions = {}): void {
  const shown = Promise.resolve(SHOW[level](plain(message), ...Object.keys(actions)));
  shown.then((choice) => choice && actions[choice]?.()).catch(reportError);
}

/** For an action that runs a command. */
export const command =
  (id: string, ...args: unknown[]) =>
  () =>
    vscode.commands.executeCommand(id, ...args);

/** A dialog, whose text VS Code shows as it is. `undefined` if the user cancels. */
export async function confirm<Choice extends string>(
  question: string,
  detail: string,
  ...choices: Choice[]
): Promise<Choice | undefined> {
  return vscode.window.showWarningMessage(question, { modal: true, detail }, ...choices);
}

function actionsFor({ code, lacks, subject, diagnostics: [first], root }: StudioError): Actions {
  if (code === 'not_set_up') return { 'Set up studio': command('gameStudio.setUp', root) };
  if (code === 'project_not_found') return { 'Open folder': command('vscode.openFolder') };
  if (code === 'board_conflict') return { 'Resolve board conflict': command('gameStudio.resolveConflict', root) };
  if (lacks === 'needs-approval' || lacks === 'needs-confirmation')
    return { 'Approve task': command('gameStudio.approveTask', subject) };
  if (lacks === 'commit') return { 'Commit what is left': command('gameStudio.commitWorktree', subject) };
  if (!first || !root) return {};
  const position = new vscode.Position(first.line - 1, first.column - 1);
  return {
    'Open file': () =>
      vscode.window.showTextDocument(fileIn(root, first.file), { selection: new vscode.Range(position, position) }),
  };
}

/** A failure that the user can act on gets its next step. Any other is a fault of ours, and its stack is for a report. */
export function reportError(thrown: unknown): void {
  const error = explained(thrown);
  if (error instanceof StudioError)
    return notify(
      error.isCancellation ? 'info' : 'error',
      `${error.message} ${error.nextStep}`.trim(),
      actionsFor(error),
    );
  // The user cancelled, or the window is closing.
  if (error instanceof Error && ['AbortError', 'Canceled'].includes(error.name)) return undefined;
  console.error(error);
  const [message, details] = error instanceof Error ? [error.message, error.stack] : [String(error)];
  // Node and other programs put stacks and dumps after a message's first line.
  return notify('error', `Game Studio met an unexpected error: ${oneLine(message.split('\n')[0] ?? '', 300)}`, {
    'Copy details': () => vscode.env.clipboard.writeText(details ?? message),
  });
}
