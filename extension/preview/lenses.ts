import vscode = require('vscode');
import { describeItem, describeSize, explainRefusal, plural, type RenderedPrompt } from '../../core';

const CLICK_TO = { 'needs-confirmation': ' Click to allow edits.', 'needs-approval': ' Click to approve.', frozen: '' };

export function lensAtTop(title: string, command: string, argument: unknown, tooltip?: string): vscode.CodeLens {
  return new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
    // An ordinary space after an icon collapses.
    title: title.replace(') ', ')\u00a0'),
    command: command && `gameStudio.${command}`,
    arguments: [argument],
    tooltip,
  });
}

/** The row of actions and figures above a prompt. No user text goes into a title. */
export function lensesFor(uri: vscode.Uri, { size, decision, omitted, notices }: RenderedPrompt): vscode.CodeLens[] {
  const lens = (title: string, command: string, tooltip?: string) => lensAtTop(title, command, uri, tooltip);
  const why = decision.refusal && `${explainRefusal(decision.refusal)}.${CLICK_TO[decision.refusal]}`;
  const remarks = [
    omitted.length > 0 ? `${omitted.length} omitted` : 'Nothing omitted',
    notices.length > 0 && plural(notices.length, 'note'),
  ];
  return [
    lens('$(run) Run in Codex', 'runInCodex', 'Start the Codex CLI on this prompt, in a terminal'),
    lens('$(play-circle) Tracked run', 'runTracked', 'Have Codex work on its own, and check the result'),
    lens('$(copy) Copy', 'copyPrompt'),
    lens('$(edit) Change or attach…', 'editPrompt'),
    decision.refusal === 'needs-approval'
      ? lens('$(lock) Read-only: approve…', 'approvePrompt', why)
      : lens(decision.writes ? '$(unlock) May edit files' : '$(lock) Read-only', 'editPrompt', why),
    lens(describeSize(size), ''),
    omitted.length + notices.length > 0
      ? lens(
          `$(info) ${remarks.filter(Boolean).join(', ')}`,
          'showOmitted',
          [...notices, ...omitted.map(describeItem)].join('\n'),
        )
      : lens('Nothing omitted', ''),
  ];
}
