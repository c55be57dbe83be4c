import vscode = require('vscode');
import { BOARD_FILES, relativeTo, RUNS_FOLDER } from '../core';
import type * as bundle from './board';
import type { Studio } from './studio';
import { createView } from './views/create-view';

export const BOARD_VIEWS = ['tasks', 'approvals', 'runs'] as const;
export const PAGE_SCHEME = 'game-studio-board';
export const COPY_SCHEME = 'game-studio-run';
export const FINDING_SOURCE = 'Codex review';

export type BoardView = (typeof BOARD_VIEWS)[number];

/** Tasks, approvals and runs are a bundle of their own. This stands in for it until a view, a command or a run needs it. */
export class LazyBoard implements vscode.Disposable {
  readonly viewChanged = new Map(BOARD_VIEWS.map((name) => [name, new vscode.EventEmitter<void>()]));
  readonly pageChanged = new vscode.EventEmitter<vscode.Uri>();
  readonly views = new Map<BoardView, vscode.TreeView<bundle.BoardNode>>();
  private readonly disposables: vscode.Disposable[] = [...this.viewChanged.values(), this.pageChanged];
  private loaded?: bundle.Desk;

  /** Tabs that a reload brings back ask for these at once. */
  constructor(private readonly studio: Studio) {
    const refuse = () => Promise.reject(vscode.FileSystemError.NoPermissions());
    const copies: vscode.FileSystemProvider = {
      onDidChangeFile: () => ({ dispose() {} }),
      watch: () => ({ dispose() {} }),
      stat: (uri) => this.desk.copies.stat(uri),
      readFile: (uri) => this.desk.copies.read(uri),
      readDirectory: () => [],
      createDirectory: refuse,
      writeFile: refuse,
      delete: refuse,
      rename: refuse,
    };
    this.disposables.push(
      vscode.workspace.registerFileSystemProvider(COPY_SCHEME, copies, { isReadonly: true, isCaseSensitive: true }),
      vscode.workspace.registerTextDocumentContentProvider(PAGE_SCHEME, {
        onDidChange: this.pageChanged.event,
        provideTextDocumentContent: (uri) => this.desk.pageText(uri),
      }),
    );
  }

  get desk(): bundle.Desk {
    const { studio } = this;
    return (this.loaded ??= new (
      require(studio.context.asAbsolutePath('dist/extension-board.js')) as typeof bundle
    ).Desk(studio));
  }

  /** What can wait until activation has returned. */
  start(): void {
    for (const [name, changed] of this.viewChanged) {
      const treeDataProvider: vscode.TreeDataProvider<bundle.BoardNode> = {
        onDidChangeTreeData: changed.event,
        getTreeItem: (node) => node,
        getChildren: (parent) => (parent ? parent.children?.() : this.desk.rootsOf(name)),
      };
      this.views.set(name, createView(`gameStudio.${name}`, { treeDataProvider }));
    }
    const watcher = vscode.workspace.createFileSystemWatcher(
      `**/{${BOARD_FILES.join()},${RUNS_FOLDER},${RUNS_FOLDER}/*}`,
    );
    const wake = () => void this.wakeIfUsed();
    this.disposables.push(
      ...this.views.values(),
      watcher,
      ...[watcher.onDidCreate, watcher.onDidChange, this.studio.games.onDidChange].map((event) => event(wake)),
      vscode.languages.registerCodeActionsProvider(
        { scheme: 'file' },
        { provideCodeActions: ({ uri }, _range, { diagnostics }) => this.taskActions(uri, diagnostics) },
        { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
      ),
    );
    wake();
  }

  /** Badges, findings and the record of the user's own edits need it even with every view closed. */
  private async wakeIfUsed(): Promise<void> {
    const { games, files } = this.studio;
    for (const { root } of this.loaded ? [] : await games.all()) {
      const found = await Promise.all(
        [...BOARD_FILES, RUNS_FOLDER].map((file) => files.stat(files.path.join(root, file)).catch(() => undefined)),
      );
      if (found.some(Boolean)) return this.desk.watch.refresh();
    }
  }

  /** Only in a game, and not for the studio's own files, which no run may change. */
  private async taskActions(uri: vscode.Uri, diagnostics: readonly vscode.Diagnostic[]): Promise<vscode.CodeAction[]> {
    const { games, files } = this.studio;
    const [problem] = diagnostics.filter(
      ({ severity, source }) =>
        source === FINDING_SOURCE || (severity <= vscode.DiagnosticSeverity.Warning && source !== 'Game Studio'),
    );
    if (!problem || uri.path.includes('/.codex/')) return [];
    if (!(await games.all()).some(({ root, game, studio }) => (game ?? studio) && relativeTo(files, root, uri.fsPath)))
      return [];
    const action = new vscode.CodeAction(
      `Create a task from this ${problem.source === FINDING_SOURCE ? 'finding' : 'problem'}`,
      vscode.CodeActionKind.QuickFix,
    );
    action.command = { title: action.title, command: 'gameStudio.createTaskFromProblem', arguments: [uri, problem] };
    return [action];
  }

  async close(): Promise<void> {
    await this.loaded?.close();
  }

  dispose(): void {
    vscode.Disposable.from(...this.disposables).dispose();
  }
}
