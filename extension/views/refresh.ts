import vscode = require('vscode');
import { CONFIG_FILE, SPRINTS_FILE } from '../../core';
import type { Studio } from '../studio';

const SETTLE_MS = 300;

/** The window's state also changes whenever the user pauses or goes on. */
function onFocus(listener: () => void): vscode.Disposable {
  let wasFocused = vscode.window.state.focused;
  return vscode.window.onDidChangeWindowState(({ focused }) => {
    if (focused && !wasFocused) listener();
    wasFocused = focused;
  });
}

/** Fires when the game changes, or its custom entries or what its workflows need may have. Nothing is watched until a view has shown. */
export class Refresh implements vscode.Disposable {
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly event = this.emitter.event;
  private readonly subscriptions: vscode.Disposable[];
  private timer?: NodeJS.Timeout;
  private watching = false;

  constructor({ games }: Studio) {
    this.subscriptions = [this.emitter, games.onDidChange(() => this.emitter.fire())];
  }

  fire(): void {
    this.emitter.fire();
  }

  watch(): void {
    if (this.watching) return;
    this.watching = true;
    const soon = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.emitter.fire(), SETTLE_MS);
    };
    const watcher = vscode.workspace.createFileSystemWatcher(`**/{.codex/studio,.codex/studio/**,${SPRINTS_FILE}}`);
    this.subscriptions.push(
      watcher,
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((event) => event(soon)),
      // A design document is filled in here, and a remote or a test framework is added in another window.
      vscode.workspace.onDidSaveTextDocument(({ languageId }) => languageId === 'markdown' && soon()),
      onFocus(soon),
      // The language server sees the rest: unsaved edits, and entries' files wherever they are.
      vscode.languages.onDidChangeDiagnostics(
        ({ uris }) => uris.some(({ path }) => path.endsWith(CONFIG_FILE) || path.endsWith('.md')) && soon(),
      ),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }
}
