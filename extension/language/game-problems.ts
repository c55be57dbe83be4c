import vscode = require('vscode');
import { CodeActionRequest, ExecuteCommandRequest, State, type LanguageClient } from 'vscode-languageclient/node';
import { GAME_SOURCE, plural, SERVER_COMMANDS, type CheckSummary } from '../../core';
import { command, notify } from '../messages';
import type { LanguageServer } from './language-server';
import { ProblemList } from './problem-list';

const showProblems = command('workbench.panel.markers.view.focus');
const fixAll = command('gameStudio.fixWithCodex');

/** The editor's side of "Check game". The language server does the checking. */
export class GameProblems implements vscode.Disposable {
  private readonly status = Object.assign(
    vscode.window.createStatusBarItem('gameStudio.check', vscode.StatusBarAlignment.Left),
    { name: 'Game Studio: game check', command: 'gameStudio.showGameProblems' },
  );
  private following?: { client: LanguageClient; list: ProblemList; subscriptions: vscode.Disposable };

  constructor(private readonly server: LanguageServer) {}

  /** Keeps the game's diagnostics from what the server has sent, and returns the rest. */
  take(uri: vscode.Uri, all: vscode.Diagnostic[]): vscode.Diagnostic[] {
    this.following?.list.set(
      uri,
      all.filter(({ source }) => source === GAME_SOURCE),
    );
    return all.filter(({ source }) => source !== GAME_SOURCE);
  }

  async check(): Promise<CheckSummary | undefined> {
    const options = { location: vscode.ProgressLocation.Notification, title: 'Checking the game…', cancellable: true };
    const summary = await vscode.window.withProgress(options, (_, token) => this.start(token));
    if (summary?.games === 0) this.forget();
    if (summary) await this.announce(summary);
    return summary;
  }

  private async start(token?: vscode.CancellationToken): Promise<CheckSummary | undefined> {
    const client = await this.server.client();
    if (!client) {
      this.forget();
      return undefined;
    }
    if (this.following?.client !== client) this.follow(client);
    const { following } = this;
    token?.onCancellationRequested(() => this.stop().catch(() => 'the server has gone'));
    try {
      const summary = await client.sendRequest(
        ExecuteCommandRequest.type,
        { command: SERVER_COMMANDS.checkGame },
        token,
      );
      if (this.following !== following) return undefined;
      if (summary.games > 0) this.showStatus();
      return summary;
    } catch (error) {
      if (token?.isCancellationRequested || this.following !== following) return undefined;
      this.forget();
      notify('error', `The game could not be checked. ${error instanceof Error ? error.message : ''}`, {
        'Try again': command('gameStudio.checkGame'),
        'Show log': () => client.outputChannel.show(),
      });
      return undefined;
    }
  }

  private follow(client: LanguageClient): void {
    this.forget();
    const list = new ProblemList(() => this.status.text && this.showStatus());
    const subscriptions = vscode.Disposable.from(
      list,
      vscode.languages.registerCodeActionsProvider(
        { scheme: 'file' },
        {
          provideCodeActions: ({ uri }, range, _, token) => actionsFor(client, uri, range, list.at(uri, range), token),
        },
        { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
      ),
      // The client starts a server that has crashed again, and the new one knows nothing of what was asked.
      client.onDidChangeState(({ newState }) => {
        if (newState === State.Running) return void this.start();
        list.clear();
        this.hideStatus();
      }),
    );
    this.following = { client, list, subscriptions };
    void vscode.commands.executeCommand('setContext', 'gameStudio.checkingGame', true);
  }

  private async announce({ games, errors, warnings }: CheckSummary): Promise<void> {
    if (games === 0)
      return notify('warning', 'No Godot, Unity or Unreal project is open.', {
        'Open folder': command('vscode.openFolder'),
      });
    const found = `${plural(errors, 'error')} and ${plural(warnings, 'warning')}`;
    const where = games === 1 ? 'the game' : `${games} games`;
    if (errors + warnings === 0)
      return notify('info', `Found no problems in ${where}. Any that you make from now on will show in Problems.`);
    await showProblems();
    notify('info', `Found ${found} in ${where}. Problems follows your changes from now on.`, {
      'Fix with Codex…': fixAll,
    });
  }

  private showStatus(): void {
    const { errors = 0, warnings = 0 } = this.following?.list.counts() ?? {};
    const counts = errors + warnings > 0 ? `${plural(errors, 'error')}, ${plural(warnings, 'warning')}` : 'no problems';
    const label = `Game check: ${counts}`;
    Object.assign(this.status, {
      text: errors + warnings > 0 ? `$(shield) ${errors + warnings}` : '$(shield) $(check)',
      tooltip: `${label}. Click to fix them, check again or stop.`,
      accessibilityInformation: { label, role: 'button' },
    }).show();
    void vscode.commands.executeCommand('setContext', 'gameStudio.hasGameProblems', errors + warnings > 0);
  }

  private hideStatus(): void {
    Object.assign(this.status, { text: '' }).hide();
    void vscode.commands.executeCommand('setContext', 'gameStudio.hasGameProblems', false);
  }

  async offerChoices(): Promise<void> {
    const { errors = 0, warnings = 0 } = this.following?.list.counts() ?? {};
    const choices = [
      { label: '$(list-unordered) Show Problems', run: showProblems },
      ...(errors + warnings > 0 ? [{ label: '$(sparkle) Fix with Codex…', run: fixAll }] : []),
      { label: '$(refresh) Check again', run: () => this.check() },
      { label: '$(debug-stop) Stop checking', run: () => this.stop() },
    ];
    await (await vscode.window.showQuickPick(choices, { title: 'Game check' }))?.run();
  }

  /** Every problem, including those that another extension's stands for in Problems. */
  all(): { uri: vscode.Uri; problem: vscode.Diagnostic }[] {
    return this.following?.list.all() ?? [];
  }

  async stop(): Promise<void> {
    const client = this.following?.client;
    this.forget();
    if (client?.isRunning())
      await client.sendRequest(ExecuteCommandRequest.type, { command: SERVER_COMMANDS.stopCheckingGame });
  }

  private forget(): void {
    this.following?.subscriptions.dispose();
    this.following = undefined;
    this.hideStatus();
    void vscode.commands.executeCommand('setContext', 'gameStudio.checkingGame', false);
  }

  dispose(): void {
    this.following?.subscriptions.dispose();
    this.status.dispose();
  }
}

async function actionsFor(
  client: LanguageClient,
  uri: vscode.Uri,
  range: vscode.Range,
  problems: vscode.Diagnostic[],
  token: vscode.CancellationToken,
): Promise<(vscode.CodeAction | vscode.Command)[]> {
  if (problems.length === 0) return [];
  const { code2ProtocolConverter: from, protocol2CodeConverter: to } = client;
  const params = { textDocument: { uri: from.asUri(uri) }, range: from.asRange(range), context: { diagnostics: [] } };
  // A file that is being written has no certain fix just now, and Codex can still be asked.
  const certain = await client.sendRequest(CodeActionRequest.type, params, token).catch(() => null);
  const withCodex = new vscode.CodeAction('Fix with Codex', vscode.CodeActionKind.QuickFix);
  withCodex.diagnostics = problems;
  withCodex.command = { title: withCodex.title, command: 'gameStudio.fixWithCodex', arguments: [uri, problems] };
  const ofGame = certain?.filter(
    (action) => 'diagnostics' in action && action.diagnostics?.[0]?.source === GAME_SOURCE,
  );
  return [...(await to.asCodeActionResult(ofGame ?? [], token)), withCodex];
}
