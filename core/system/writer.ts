import fs = require('node:fs');
import path = require('node:path');
import type * as stubborn from 'stubborn-fs';
import { errorCode } from './disk';
import { keepingBytes, readsAs } from './keep-bytes';
import { pause } from './pause';
import { hasRival, isLeftOver, temporaryFor } from './temporaries';

// Virus scanners and engines' importers hold a file for a moment on Windows.
const LOCKED = { timeout: 3000 };
// Past this, the rival is taken to be a dead process whose ID is in use again.
const RIVAL_PATIENCE_MS = 5000;

/** Why a file was left as it was. */
export type Declined = 'changed' | 'encoding' | 'read-only';

/** Paths are real and absolute. Each file appears whole or not at all, wherever the process stops. */
export interface Writer {
  create(file: string, text: string): Promise<Declined | undefined>;
  /** Only if the file still reads as `before`. Without `after`, it is removed. It keeps its encoding unless `plainly`. */
  replace(file: string, before: string, after: string | undefined, plainly?: boolean): Promise<Declined | undefined>;
  copy(from: string, to: string): Promise<void>;
  /** Whatever the file holds now. It has reached the disk when this resolves. */
  put(file: string, text: string): Promise<void>;
  /** Makes a file, and its name in its folder, outlast a power cut. */
  settle(file: string): Promise<void>;
}

/** For when a plain rename has failed, or may. */
export const renameOver = (from: string, to: string): Promise<void> =>
  (require('stubborn-fs') as typeof stubborn).default.retry.rename(LOCKED)(from, to);

type Calls = Pick<
  typeof fs.promises,
  'mkdir' | 'readdir' | 'writeFile' | 'rename' | 'chmod' | 'rm' | 'rmdir' | 'copyFile'
> & {
  /** Makes a new file, which has reached the disk when this resolves. */
  writeFlushed(file: string, pieces: Buffer[], mode: number | undefined): Promise<void>;
  readFile(file: string): Promise<Buffer>;
  stat(file: string): Promise<fs.Stats>;
  flush(file: string, flags: string): Promise<void>;
};

function unlessMissing(error: unknown): undefined {
  if (errorCode(error) !== 'ENOENT') throw error;
}

function writerOver(calls: Calls): Writer {
  const folders = new Map<string, Promise<string[]>>();

  /** Makes the folder, clears what an interrupted run left in it, and gives the names that it holds. */
  async function prepare(folder: string): Promise<string[]> {
    if (await calls.mkdir(folder, { recursive: true })) return [];
    const names = await calls.readdir(folder);
    // One that cannot go is in nobody's way.
    for (const name of names.filter(isLeftOver))
      await calls.rm(path.join(folder, name), { force: true, recursive: true }).catch(() => undefined);
    return names;
  }

  function ready(file: string): Promise<string[]> {
    const folder = path.dirname(file);
    const prepared = folders.get(folder) ?? prepare(folder);
    folders.set(folder, prepared);
    return prepared;
  }

  async function removeWhileEmpty(folder: string): Promise<void> {
    try {
      await calls.rmdir(folder);
    } catch {
      return;
    }
    folders.delete(folder);
    await removeWhileEmpty(path.dirname(folder));
  }

  /**
   * Says whether it did. With `isAsRead`, it is put in place only while no other writer has a temporary file for it.
   * Each makes its own before it looks for theirs, so two cannot both find the file unchanged, and no lock is left behind.
   */
  async function put(
    file: string,
    content: string | { flushed: Buffer[] },
    { mode, isAsRead }: { mode?: number; isAsRead?(this: void): boolean | Promise<boolean> },
  ): Promise<boolean> {
    for (const deadline = Date.now() + RIVAL_PATIENCE_MS; ; await pause(Math.random() * 50)) {
      const temporary = temporaryFor(file);
      try {
        // With the encoding named, Node writes a string in one native call.
        if (typeof content === 'string') await calls.writeFile(temporary, content, { flag: 'wx', encoding: 'utf8' });
        else await calls.writeFlushed(temporary, content.flushed, mode);
        // The mode given above is cut down by the umask.
        if (mode !== undefined) await calls.chmod(temporary, mode);
        const waits = isAsRead && Date.now() < deadline && hasRival(temporary, await calls.readdir(path.dirname(file)));
        const isStale = isAsRead && !(await isAsRead());
        if (!waits && !isStale) {
          await calls.rename(temporary, file).catch(() => renameOver(temporary, file));
          return true;
        }
        await calls.rm(temporary, { force: true });
        if (isStale) return false;
      } catch (error) {
        await calls.rm(temporary, { force: true });
        throw error;
      }
    }
  }

  async function bytesIfStill(file: string, text: string): Promise<Buffer | undefined> {
    const bytes = await calls.readFile(file).catch(unlessMissing);
    return bytes && readsAs(bytes, text) ? bytes : undefined;
  }

  return {
    async create(file, text) {
      const name = path.basename(file).toLowerCase();
      // In any case, since a teammate's disk may not tell the two apart.
      if ((await ready(file)).some((each) => each.toLowerCase() === name) || fs.existsSync(file)) return 'changed';
      // Any two who make a page at once write the same. Two who start a store do not.
      const isAsRead = name.endsWith('.json') ? () => !fs.existsSync(file) : undefined;
      return (await put(file, text, { isAsRead })) ? undefined : 'changed';
    },
    async replace(file, before, after, plainly) {
      await ready(file);
      const was = await calls.stat(file).catch(unlessMissing);
      const bytes = await bytesIfStill(file, before);
      if (!was || !bytes) return 'changed';
      const { mode } = was;
      // A rename would go through on most systems, and Perforce would later replace the file without a word.
      if ((mode & 0o222) === 0) return 'read-only';
      if (after === undefined) {
        await calls.rm(file, { maxRetries: 5 });
        await removeWhileEmpty(path.dirname(file));
        return undefined;
      }
      const flushed = plainly ? [Buffer.from(after)] : keepingBytes(bytes, after, before);
      if (!flushed) return 'encoding';
      async function isAsRead(): Promise<boolean> {
        const now = await calls.stat(file).catch(unlessMissing);
        const isSame = (['size', 'mtimeMs', 'ino'] as const).every((key) => now?.[key] === was?.[key]);
        return isSame || (await bytesIfStill(file, before)) !== undefined;
      }
      // A file that holds the user's data reaches the disk before it takes the old one's place.
      return (await put(file, { flushed }, { mode, isAsRead })) ? undefined : 'changed';
    },
    async copy(from, to) {
      await ready(to);
      await calls.copyFile(from, to, fs.constants.COPYFILE_EXCL);
    },
    async put(file, text) {
      await ready(file);
      await put(file, { flushed: [Buffer.from(text)] }, {});
    },
    // Windows flushes only what is open for writing. It, and some network disks, cannot flush a folder.
    async settle(file) {
      await Promise.allSettled([calls.flush(file, 'r+'), calls.flush(path.dirname(file), 'r')]);
    },
  };
}

/** For one set of changes, in a long-lived host. */
export const writer = (): Writer =>
  writerOver({
    ...fs.promises,
    writeFlushed: (file, pieces, mode) => fs.promises.writeFile(file, pieces, { flag: 'wx', mode, flush: true }),
    async flush(file, flags) {
      const handle = await fs.promises.open(file, flags);
      await handle.sync().finally(() => handle.close());
    },
  });

/** For one set of changes, in a one-shot command. */
export function blockingWriter(): Writer {
  const names = [
    'mkdir',
    'readdir',
    'writeFile',
    'rename',
    'chmod',
    'rm',
    'rmdir',
    'copyFile',
    'readFile',
    'stat',
  ] as const;
  const calls = names.map((name) => [name, async (...args: unknown[]) => Reflect.apply(fs[`${name}Sync`], fs, args)]);
  async function flush(file: string, flags: string, pieces: Buffer[] = [], mode?: number): Promise<void> {
    const descriptor = fs.openSync(file, flags, mode);
    try {
      for (const piece of pieces) fs.writeFileSync(descriptor, piece);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }
  const writeFlushed: Calls['writeFlushed'] = (file, pieces, mode) => flush(file, 'wx', pieces, mode);
  return writerOver({ ...Object.fromEntries(calls), flush, writeFlushed });
}
