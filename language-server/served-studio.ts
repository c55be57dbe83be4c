import { FileChangeType } from 'vscode-languageserver/node';
import {
  asInEditor,
  cachedFiles,
  Folder,
  isBusyPath,
  overlay,
  relativeTo,
  validateStudio,
  type CachedFiles,
  type FolderWatch,
} from '../core';
import { Analysis } from './analysis';
import type { DiskChange } from './buffers';
import { toLsp, type Published } from './publisher';
import type { Workspace } from './workspace';

// Lets edits that are already queued arrive first. Checking is quick enough to need no longer wait.
const SETTLE_MS = 1;

/** One studio: what has been read of it, and its latest analysis. */
export class ServedStudio {
  private disk: CachedFiles;
  private readonly watch: FolderWatch;
  private isClosed = false;
  private latest?: Promise<Analysis>;
  private queue: Promise<unknown> = Promise.resolve();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly workspace: Workspace,
    readonly root: string,
    readonly realRoot: string,
  ) {
    this.watch = workspace.folderWatch(root, realRoot);
    this.disk = this.newCache();
  }

  private newCache(): CachedFiles {
    return cachedFiles(this.workspace.files, (path) => this.watch.cover(path));
  }

  /** The analysis of all that has been heard so far. */
  current(): Promise<Analysis> {
    clearTimeout(this.timer);
    if (!this.latest) {
      const latest = this.queue.then(() => this.analyse());
      this.latest = latest;
      this.queue = latest
        .then((analysis) => (this.latest === latest ? this.publish(analysis) : undefined))
        .catch((error: unknown) => this.workspace.fault(error));
    }
    return this.latest;
  }

  invalidate(): void {
    this.latest = undefined;
    clearTimeout(this.timer);
    // After any analysis that is under way, so that a slow one is followed by one more and not by a backlog.
    this.timer = setTimeout(
      () => void this.queue.then(() => this.current()).catch(() => 'reported by the queue'),
      SETTLE_MS,
    );
  }

  forgetDisk(): void {
    this.disk = this.newCache();
    this.invalidate();
  }

  hear(changes: readonly DiskChange[]): void {
    const { files } = this.workspace;
    const [rewritten, moved]: [string[], string[]] = [[], []];
    for (const { path, type } of changes) {
      const own = relativeTo(files, this.root, path) ?? relativeTo(files, this.realRoot, path);
      if (own === undefined) {
        if (type !== FileChangeType.Changed && relativeTo(files, path, this.root) !== undefined)
          moved.push(this.realRoot);
        continue;
      }
      // An engine's import writes thousands of files, none of them ours unless config.json names one.
      const leavesFoldersAlone = type === FileChangeType.Changed || isBusyPath(own);
      (leavesFoldersAlone ? rewritten : moved).push(files.path.join(this.realRoot, own));
    }
    if (this.disk.forget({ rewritten, moved })) this.invalidate();
  }

  private async analyse(): Promise<Analysis> {
    const buffers = await this.workspace.buffers.all();
    for (const { realPath } of buffers) this.watch.cover(realPath);
    const texts = new Map(buffers.map(({ realPath, text }) => [realPath, text]));
    const folder = new Folder(overlay(this.disk, texts), this.realRoot);
    const open = buffers.flatMap(({ realPath }) => relativeTo(folder.files, this.realRoot, realPath) ?? []);
    const validation = await validateStudio(this.workspace.builtIn, folder);
    return new Analysis(this.root, folder, buffers, await asInEditor(validation, open));
  }

  private async publish(analysis: Analysis): Promise<void> {
    const files = new Map<string, Published>();
    const versions = new Map(analysis.buffers.map(({ uri, version }) => [uri, version]));
    const listOf = (uri: string) => {
      if (!files.has(uri)) files.set(uri, { version: versions.get(uri), diagnostics: [] });
      return files.get(uri)?.diagnostics;
    };
    const codeDescription = { href: this.workspace.pageOf('diagnostics.md') };
    this.workspace.urisOpenIn(this).forEach(listOf);
    for (const { diagnostic, file } of await analysis.shown())
      listOf(file.uri)?.push({ ...toLsp(diagnostic, file), codeDescription });
    if (!this.isClosed) this.workspace.publisher.publish(this, files);
  }

  /** At once, since the same files may be served anew a moment later. */
  close(): void {
    clearTimeout(this.timer);
    this.isClosed = true;
    this.workspace.publisher.publish(this, new Map());
    void this.queue.then(() => this.watch.close());
  }
}
