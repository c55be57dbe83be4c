// A project's files as raw bytes. Links are never followed.
import fs = require('node:fs');
import path = require('node:path');
import type { Readable } from 'node:stream';
import { errorCode } from './disk';
import { loadCrypto } from './hash';
import { temporaryFor } from './temporaries';
import { renameOver } from './writer';

export type Stats = Pick<fs.Stats, 'size' | 'mtimeMs' | 'ctimeMs' | 'mode' | 'ino'>;

// Most commands copy nothing, and loading these takes a tenth of their time.
const streams = () => process.getBuiltinModule('node:stream/promises');

const KIND = fs.constants.S_IFMT;
export const isLink = (mode: number): boolean => (mode & KIND) === fs.constants.S_IFLNK;
const isContent = (mode: number) => isLink(mode) || (mode & KIND) === fs.constants.S_IFREG;

/** Of a file or a link; `undefined` for anything else. */
export function lookAt(file: string): Stats | 'unreadable' | undefined {
  try {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    return stats && isContent(stats.mode) ? stats : undefined;
  } catch (error) {
    return errorCode(error) === 'ENOTDIR' ? undefined : 'unreadable';
  }
}

export function statsOf(file: string): Stats | undefined {
  const stats = lookAt(file);
  return stats === 'unreadable' ? undefined : stats;
}

/** Whether nothing has written the file, or made it, since it had these stats. */
export function isUntouched(file: string, was: Stats | undefined): boolean {
  const now = statsOf(file);
  return (['size', 'mtimeMs', 'ctimeMs', 'ino'] as const).every((key) => now?.[key] === was?.[key]);
}

/** A link's content is where it points. */
export function bytesOf(file: string, mode = 0): Buffer {
  return isLink(mode) ? fs.readlinkSync(file, 'buffer') : fs.readFileSync(file);
}

/** The SHA-256 of the content and, given the length of git's object names, the name that git would give it. */
export async function digestsOf(content: Buffer | string, size: number, gitLength?: number) {
  const { createHash } = loadCrypto();
  const own = createHash('sha256');
  const git = gitLength ? createHash(gitLength === 64 ? 'sha256' : 'sha1').update(`blob ${size}\0`) : undefined;
  const take = (bytes: Buffer) => [own.update(bytes), git?.update(bytes)];
  if (typeof content !== 'string') take(content);
  else for await (const chunk of fs.createReadStream(content, { highWaterMark: 1 << 20 })) take(chunk);
  return { hash: own.digest('hex'), gitName: git?.digest('hex') };
}

export const hashOf = async (file: string, mode = 0): Promise<string> =>
  (await digestsOf(isLink(mode) ? bytesOf(file, mode) : file, 0)).hash;

export const streamOf = (file: string, start = 0, length = Infinity): Readable | Buffer[] =>
  length === 0 ? [] : fs.createReadStream(file, { start, end: start + length - 1 });

/** Keeps `content` as `file` only if it has the hash expected, and says whether it had. */
export async function keepVerified(content: Readable | Buffer[], file: string, expected: string): Promise<boolean> {
  const temporary = temporaryFor(file);
  const hash = loadCrypto().createHash('sha256');
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    await streams().pipeline(
      content,
      async function* (chunks: AsyncIterable<Buffer> | Iterable<Buffer>) {
        for await (const chunk of chunks) yield (hash.update(chunk), chunk);
      },
      fs.createWriteStream(temporary, { flags: 'wx', mode: 0o600, flush: true }),
    );
    if (hash.digest('hex') !== expected) return false;
    await renameOver(temporary, file);
    return true;
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

/** Whether every folder on the way to `file` that exists is a real one, so that nothing is written through a link. */
export function isPlainRoute(root: string, file: string): boolean {
  let folder = root;
  try {
    for (const step of file.split('/').slice(0, -1))
      if (!fs.lstatSync((folder = path.join(folder, step))).isDirectory()) return false;
    return true;
  } catch (error) {
    return errorCode(error) === 'ENOENT';
  }
}

/** Puts a kept copy in the place of a file that is still as it `was`, whole or not at all, and says whether it did. */
export async function restore(copy: string, file: string, mode: number, was: Stats | undefined): Promise<boolean> {
  const temporary = temporaryFor(file);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  try {
    if (isLink(mode)) fs.symlinkSync(fs.readFileSync(copy), temporary);
    else {
      const options = { flags: 'wx', mode: mode & 0o777, flush: true };
      await streams().pipeline(fs.createReadStream(copy), fs.createWriteStream(temporary, options));
      // The umask has cut the mode down. Some disks have no modes, and refuse.
      await fs.promises.chmod(temporary, options.mode).catch(() => undefined);
    }
    if (!isUntouched(file, was)) return false;
    await renameOver(temporary, file);
    return true;
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

export const removeFile = (file: string): Promise<void> => fs.promises.rm(file, { force: true, maxRetries: 5 });

export const makeFolder = (folder: string): Promise<unknown> => fs.promises.mkdir(folder, { recursive: true });

export const removeIfEmpty = (folder: string): Promise<void> => fs.promises.rmdir(folder).catch(() => undefined);

/** Many files' bytes in one file, which is flushed once. A file each would take minutes under a virus scanner. */
export class Pack {
  private descriptor?: number;
  private length = 0;

  constructor(private readonly file: string) {}

  /** Returns their offset. */
  add(bytes: Buffer): number {
    this.descriptor ??= fs.openSync(this.file, 'wx', 0o600);
    fs.writeFileSync(this.descriptor, bytes);
    return (this.length += bytes.length) - bytes.length;
  }

  async close(): Promise<void> {
    const { descriptor } = this;
    if (descriptor === undefined) return;
    const failure = await new Promise<Error | null>((resolve) => fs.fsync(descriptor, resolve));
    fs.closeSync(descriptor);
    if (failure) throw failure;
  }
}
