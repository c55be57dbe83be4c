import {
  lstatSync,
  promises,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  type Dirent,
  type Stats,
} from 'node:fs';
import path = require('node:path');
import type { Files, FileStat, FolderEntry } from './files';
import { decode, markOn } from './decode';

interface Calls {
  stat(path: string): Stats | undefined | Promise<Stats>;
  lstat(path: string): Stats | Promise<Stats>;
  realpath(path: string): string | undefined | Promise<string>;
  readdir(path: string, options: { withFileTypes: true }): Dirent[] | Promise<Dirent[]>;
  readFile(path: string): Buffer | Promise<Buffer>;
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

async function unlessMissing<T>(call: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await call();
  } catch (error) {
    const code = errorCode(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** A listing calls every Windows reparse point a link, OneDrive's ordinary files included, so those are looked at again. */
async function resolveLink(calls: Calls, folder: string, name: string): Promise<FolderEntry> {
  try {
    const own = await calls.lstat(path.join(folder, name));
    const target = own.isSymbolicLink() ? await calls.stat(path.join(folder, name)) : own;
    return { name, kind: target?.isDirectory() ? 'folder' : 'file', link: own.isSymbolicLink() };
  } catch {
    // It leads nowhere, and still takes up its name.
    return { name, kind: 'file', link: true };
  }
}

async function list(calls: Calls, folder: string): Promise<FolderEntry[] | undefined> {
  const entries = await unlessMissing(() => calls.readdir(folder, { withFileTypes: true }));
  if (!entries) return undefined;
  const plain = entries.filter((entry) => !entry.isSymbolicLink());
  const links = entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => resolveLink(calls, folder, name));
  return [
    ...plain.map((entry): FolderEntry => ({ name: entry.name, kind: entry.isDirectory() ? 'folder' : 'file' })),
    ...(links.length > 0 ? await Promise.all(links) : []),
  ];
}

function kindOf(stats: Stats): FileStat['kind'] {
  if (stats.isFile()) return 'file';
  return stats.isDirectory() ? 'folder' : 'other';
}

export function diskOver(calls: Calls): Files {
  return {
    path,
    async stat(file) {
      const stats = await unlessMissing(() => calls.stat(file));
      return stats && { kind: kindOf(stats), size: stats.size };
    },
    realPath: (file) => unlessMissing(() => calls.realpath(file)),
    list: (folder) => list(calls, folder),
    async readText(file) {
      const bytes = await unlessMissing(() => calls.readFile(file));
      return bytes && decode(bytes);
    },
    async markOf(file) {
      const bytes = await unlessMissing(() => calls.readFile(file));
      return bytes && markOn(bytes);
    },
  };
}

/** For long-lived hosts, whose event loop must stay free. */
export const disk = (): Files => diskOver(promises);

/** For one-shot commands, where starting the thread pool costs more than the reads. */
export const blockingDisk = (): Files =>
  diskOver({
    stat: (file) => statSync(file, { throwIfNoEntry: false }),
    lstat: lstatSync,
    // Making the first error costs more than all of a command's look-ups.
    realpath: (file) => statSync(file, { throwIfNoEntry: false }) && realpathSync.native(file),
    readdir: readdirSync,
    readFile: readFileSync,
  });
