// A lock is a folder that holds one file, named for its holder. It is moved into place whole, and is broken by removing
// that very name, so two processes that both find it abandoned cannot take it from each other.
import fs = require('node:fs');
import path = require('node:path');
import { errorCode } from './disk';
import { birthOf, isAlive, isReused, processSpace } from './liveness';
import { pause } from './pause';
import { randomTag } from './random';

export const HEARTBEAT_MS = 2000;
const SILENCE_MS = 30_000;
const MAX_TRIES = 50;
const ABANDONED = 'gone-';

export interface Holder {
  label: string;
  lastSeen: number;
  isGone: boolean;
}

export interface Lock {
  release(this: void): void;
  /** Leaves it in place, for the next process to find that its holder is gone. */
  abandon(this: void): void;
}

interface Card {
  label: string;
  space: string;
  program: string;
  birth?: string;
}

function quietly<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

/** One that is suspended, or on a laptop that slept, is silent and still there. So on this machine it takes proof. */
async function isGone(pid: number, { space, birth, program }: Partial<Card>, lastSeen: number): Promise<boolean> {
  const isHere = space === processSpace();
  if (isHere && !isAlive(pid)) return true;
  // A time far ahead is from a clock that was wrong, and waiting for it to pass could take days.
  if (Math.abs(Date.now() - lastSeen) < SILENCE_MS) return false;
  // Wherever it seems to be, since a Mac may wake with a new name on another network.
  const born = birth !== undefined && isAlive(pid) ? await birthOf(pid) : undefined;
  if (born !== undefined) return born !== birth;
  return !isHere || isReused(pid, lastSeen, program);
}

export async function holderOf(lock: string): Promise<(Holder & { name: string }) | undefined> {
  const [name] = quietly(() => fs.readdirSync(lock)) ?? [];
  const lastSeen = name && quietly(() => fs.lstatSync(path.join(lock, name)).mtimeMs);
  if (!name || !lastSeen) return undefined;
  const card: Partial<Card> = quietly(() => JSON.parse(fs.readFileSync(path.join(lock, name), 'utf8'))) ?? {};
  return {
    name,
    label: card.label ?? '',
    lastSeen,
    isGone: name.startsWith(ABANDONED) || (await isGone(parseInt(name), card, lastSeen)),
  };
}

function vacate(lock: string, name: string | undefined): void {
  if (name) quietly(() => fs.unlinkSync(path.join(lock, name)));
  quietly(() => fs.rmdirSync(lock));
}

function hold(lock: string, name: string, card: Card): Lock {
  const file = path.join(lock, name);
  let hasAsked = card.birth !== undefined;
  async function beat(): Promise<void> {
    fs.utimesSync(file, new Date(), new Date());
    if (hasAsked) return;
    hasAsked = true;
    const birth = await birthOf(process.pid);
    if (birth) fs.writeFileSync(file, JSON.stringify({ ...card, birth }), { flag: 'r+' });
  }
  const timer = setInterval(() => void beat().catch(() => undefined), HEARTBEAT_MS).unref();
  /** A virus scanner may have the file for a moment, and a lock that stayed would last as long as this process. */
  function letGo(step: () => void, wait = 10): void {
    clearInterval(timer);
    quietly(step);
    if (fs.existsSync(file)) setTimeout(letGo, wait, step, Math.min(2 * wait, HEARTBEAT_MS)).unref();
  }
  return {
    release: () => letGo(() => vacate(lock, name)),
    abandon: () => letGo(() => fs.renameSync(file, path.join(lock, `${ABANDONED}${name}`))),
  };
}

/** The lock, or else its living holder. Its parent folder must exist. */
export async function tryLock(lock: string, label: string): Promise<Lock | Holder> {
  const name = `${process.pid}.${randomTag(10)}`;
  // Elsewhere it waits for the first heartbeat, since it starts a process and most locks are brief.
  const birth = process.platform === 'linux' ? await birthOf(process.pid) : undefined;
  const card = { label, space: processSpace(), program: path.basename(process.execPath), birth };
  const draft = path.join(path.dirname(lock), `.${name}`);
  fs.mkdirSync(draft);
  try {
    fs.writeFileSync(path.join(draft, name), JSON.stringify(card));
    for (let tries = 1; ; tries++) {
      try {
        fs.renameSync(draft, lock);
        return hold(lock, name, card);
      } catch (error) {
        const isTaken = ['ENOTEMPTY', 'EEXIST', 'EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '');
        if (!isTaken || tries === MAX_TRIES) throw error;
      }
      const holder = await holderOf(lock);
      if (holder && !holder.isGone) return holder;
      vacate(lock, holder?.name);
      if (tries > 2) await pause(tries);
    }
  } finally {
    if (fs.existsSync(draft)) vacate(draft, name);
  }
}

/** Gives up, with the holder, once `shouldStop` says so. */
export async function awaitLock(lock: string, label: string, shouldStop: () => boolean): Promise<Lock | Holder> {
  for (let wait = 2; ; wait = Math.min(wait * 2, 80)) {
    const outcome = await tryLock(lock, label);
    if ('release' in outcome || shouldStop()) return outcome;
    await pause(wait * (0.5 + Math.random()));
  }
}
