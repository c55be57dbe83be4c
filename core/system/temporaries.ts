// A file is written under a temporary name beside its place: `.<tag of its name>.<unique>.<process>.studio-tmp`.
import path = require('node:path');
import { isAlive } from './liveness';

const TEMPORARY = /^\..*\.(\d+)\.studio-tmp$/;

let count = 0;

/** Short whatever the file's name, which may be as long as a name can be. */
export function temporaryFor(file: string): string {
  const own = path.basename(file);
  const name = own.toLowerCase();
  let tag = 0;
  for (let at = 0; at < name.length; at++) tag = (tag * 31 + name.charCodeAt(at)) % 2 ** 24;
  return `${file.slice(0, -own.length)}.${tag.toString(36)}.${Date.now()}${count++}.${process.pid}.studio-tmp`;
}

export const isTemporary = (name: string): boolean => name.endsWith('.studio-tmp') && TEMPORARY.test(name);

/** Its process has gone. */
export const isLeftOver = (name: string): boolean => isTemporary(name) && !isAlive(Number(TEMPORARY.exec(name)?.[1]));

/** Whether another of the names in its folder is a living writer's, for the same file. */
export function hasRival(temporary: string, names: readonly string[]): boolean {
  const own = path.basename(temporary);
  const tag = own.slice(0, own.indexOf('.', 1) + 1);
  return names.some((name) => name !== own && name.startsWith(tag) && isTemporary(name) && !isLeftOver(name));
}
