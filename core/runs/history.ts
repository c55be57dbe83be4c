import { sameState } from '../checkpoints/snapshot';
import type { FileChange, FileState } from '../schema/runs';
import { inside } from '../system/files';
import { breather } from '../system/pause';
import { hashOf, isLink, isPlainRoute, lookAt, statsOf } from '../system/tree';
import { isRuns } from './changes';
import { RUN_FILES, RunFolder } from './run-folder';

const MAX_CHAIN = 100;

/** The run, after the earlier attempts and follow-ups that it goes on from. */
export async function chainOf(last: RunFolder): Promise<RunFolder[]> {
  const chain = [last];
  for (let id = last.record.previous; id && chain.length < MAX_CHAIN;) {
    const run = await RunFolder.find(last.board, id);
    if (!run) break;
    chain.unshift(run);
    id = run.record.previous;
  }
  return chain;
}

/** The run, and the attempts before it that neither ended well nor were accepted, so that a retry washes nothing clean. */
export async function unsettled(run: RunFolder): Promise<RunFolder[]> {
  const chain = await chainOf(run);
  return chain.slice(chain.findLastIndex(({ record }) => record.status === 'done') + 1);
}

/** Whether the project's file is in this state now. */
export async function isNow({ board }: RunFolder, path: string, state: FileState | undefined): Promise<boolean> {
  const file = inside(board.files, board.tree, path);
  const stats = lookAt(file);
  if (stats === 'unreadable') return false;
  if (!stats || !state || stats.size !== state.size) return !stats && !state;
  const { size, mode, mtimeMs } = stats;
  if (!state.hash) return sameState({ size, mode, modified: mtimeMs }, state);
  return sameState({ size, mode, hash: await hashOf(file, mode) }, state);
}

/** A file that was never read is known by its size and time, which a rewrite can keep. */
async function isPutBack(run: RunFolder, { path, before, after }: FileChange): Promise<boolean> {
  return (await isNow(run, path, before)) && !(before && !before.hash && (await isNow(run, path, after)));
}

export interface StandingChange extends FileChange {
  /** The run that made it ended well, or the user accepted it. */
  isSettled: boolean;
}

/** What a chain of runs has changed since its first checkpoint, and nobody has put back. */
export async function standingChanges(chain: readonly RunFolder[]): Promise<StandingChange[]> {
  const all = new Map<string, StandingChange>();
  for (const { record } of chain) {
    const isSettled = record.status === 'done';
    if (isSettled) for (const change of all.values()) change.isSettled = true;
    for (const change of record.changes.filter((each) => isRuns(each) && !each.undone))
      all.set(change.path, { ...change, before: (all.get(change.path) ?? change).before, isSettled });
  }
  const [last] = chain.slice(-1);
  const standing = [];
  const breathe = breather();
  for (const change of all.values()) {
    // One that an engine holds open cannot be shown to have been put back.
    if (last && !(await isPutBack(last, change).catch(() => false))) standing.push(change);
    await breathe();
  }
  return standing;
}

/** A run's folder could have come with a clone, and a link in it could lead anywhere. */
export const hasPlainCopies = (run: RunFolder): boolean => isPlainRoute(run.path, `${RUN_FILES.copies}/`);

/** The path of a kept copy of a file in that state. */
export function copyIn(chain: readonly RunFolder[], state: FileState): string | undefined {
  return chain
    .filter(hasPlainCopies)
    .map((run) => run.copyOf(state))
    .find((copy) => {
      const stats = statsOf(copy);
      return stats?.size === state.size && !isLink(stats.mode);
    });
}
