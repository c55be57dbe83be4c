// Files that only we write, and that git never sees: locks, run records and checkpoints. Paths are absolute.
import fs = require('node:fs');
import path = require('node:path');
import { errorCode } from './disk';
import { isLeftOver, temporaryFor } from './temporaries';
import { renameOver } from './writer';

const IGNORE_ALL = '*\n';
const { O_APPEND, O_CREAT, O_NOFOLLOW, O_WRONLY } = fs.constants;

export function makeIgnoredFolder(folder: string): void {
  const ignore = path.join(folder, '.gitignore');
  // A clone could have brought a link, or a file that ignores less.
  const stats = fs.lstatSync(ignore, { throwIfNoEntry: false });
  if (stats?.isFile() && stats.size === IGNORE_ALL.length && fs.readFileSync(ignore, 'utf8') === IGNORE_ALL) return;
  fs.mkdirSync(folder, { recursive: true });
  if (stats?.isSymbolicLink()) fs.rmSync(ignore, { force: true });
  fs.writeFileSync(ignore, IGNORE_ALL);
}

export const exists = (file: string): boolean => fs.existsSync(file);

/** Tells a folder from another that has taken its name. */
export function identityOf(folder: string): number | undefined {
  try {
    return fs.statSync(folder).ino;
  } catch {
    return undefined;
  }
}

export const modifiedAt = (file: string): number => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export const sizeOf = (file: string): number | undefined => fs.statSync(file, { throwIfNoEntry: false })?.size;

export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return [];
    throw error;
  }
}

/** `undefined` for what is missing or is not JSON. */
export function readJson(file: string): unknown {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8'));
  } catch (error) {
    if (error instanceof SyntaxError || errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

export const remove = (target: string): Promise<void> =>
  fs.promises.rm(target, { recursive: true, force: true, maxRetries: 5 });

/** Removes the temporary files that a killed process left in a folder, where it can. */
export function clearLeftOvers(folder: string): void {
  try {
    for (const name of namesIn(folder).filter(isLeftOver))
      fs.rmSync(path.join(folder, name), { force: true, recursive: true });
  } catch {
    // Whatever is to be written there will say what is wrong.
  }
}

/** Whole or not at all, but with no wait for the disk: for what means nothing once the machine has stopped. */
export async function putTransient(file: string, text: string): Promise<void> {
  const temporary = temporaryFor(file);
  try {
    fs.writeFileSync(temporary, text, { flag: 'wx' });
    await renameOver(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

export const duplicate = (from: string, to: string): Promise<void> =>
  fs.promises.copyFile(from, to, fs.constants.COPYFILE_FICLONE);

const openToAppend = (file: string) => fs.openSync(file, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW);

export function append(file: string, text: string): void {
  const descriptor = openToAppend(file);
  try {
    fs.writeFileSync(descriptor, text);
  } finally {
    fs.closeSync(descriptor);
  }
}

export interface Log {
  write(this: void, line: string): void;
  close(this: void): void;
}

/** Writes as it goes, so that nothing waits in memory and a crash loses nothing. */
export function openLog(file: string): Log {
  const descriptor = openToAppend(file);
  return { write: (line) => fs.writeFileSync(descriptor, `${line}\n`), close: () => fs.closeSync(descriptor) };
}
