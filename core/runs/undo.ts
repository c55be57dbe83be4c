import { writing } from '../changes/apply';
import type { FileChange } from '../schema/runs';
import { foldingOn, ownerOfSidecar } from '../scope/matcher';
import { StudioError, wrongState, wrongUsage } from '../studio-error';
import { inside } from '../system/files';
import { clearLeftOvers, namesIn } from '../system/own-files';
import { breather } from '../system/pause';
import { isPlainRoute, makeFolder, removeIfEmpty } from '../system/tree';
import { oneLine } from '../text/format';
import { foldersAbove, tidyPath } from '../text/paths';
import { commitRun } from '../worktrees/commit';
import { assertTree } from '../worktrees/records';
import { besideOthers } from './beside';
import { isStray } from './describe';
import { isNow } from './history';
import { withRun } from './locks';
import { isProjectPath, putBack } from './put-back';
import { recoverRuns } from './recover';
import type { RunFolder } from './run-folder';
import { settleTask } from './settle';

export interface Selection {
  /** From the root. A folder stands for all in it. */
  files?: readonly string[];
  outOfScope?: boolean;
  /** Files whose editors have unsaved changes. */
  unsaved?: readonly string[];
}

export interface Reverted {
  run: RunFolder;
  changed: FileChange[];
  /** `isYours` where it was never the run's, so that leaving it is no shortfall. */
  kept: { path: string; reason: string; isYours: boolean }[];
}

type Direction = 'undo' | 'redo';

const namesOf = (written: string) => [written, tidyPath(written)];

/** The changes that an undo or a redo would try. */
export function selectChanges(
  { board, record }: RunFolder,
  direction: Direction,
  { files, outOfScope }: Selection,
): FileChange[] {
  // Where the disk ignores case, the two halves of a rename that changed only that are one file, and go together.
  const fold = foldingOn(board.machine.platform);
  const holders = (path: string) => ['', ...foldersAbove(path), path].map(fold);
  const changed = new Set(files && record.changes.flatMap(({ path }) => holders(path)));
  const stranger = files?.find((name) => !name || !namesOf(name).some((each) => changed.has(fold(each))));
  if (stranger !== undefined)
    throw wrongUsage(
      `Run ${record.id} did not change ${oneLine(stranger)}.`,
      'Give its path from the project root, as the run lists it.',
    );
  const named = files && new Set(files.flatMap(namesOf).map(fold));
  return record.changes.filter(
    (change) =>
      (direction === 'undo' || change.undone) &&
      (!outOfScope || isStray(change)) &&
      (!named || holders(change.path).some((each) => named.has(each))),
  );
}

/** By size, the files that a run deleted and of which there is no copy. */
function lostFiles(run: RunFolder): Map<number, string> {
  const lost = new Map<number, string>();
  for (const { path, before, after } of run.record.changes)
    if (before && !before.hash && !after) lost.set(before.size, path);
  return lost;
}

async function revert(run: RunFolder, direction: Direction, selection: Selection): Promise<Reverted> {
  const { board, record } = run;
  const isUndo = direction === 'undo';
  const statesOf = ({ before, after }: FileChange) =>
    isUndo ? ([after, before] as const) : ([before, after] as const);
  const [named, unsaved] = [new Set(selection.files?.flatMap(namesOf)), new Set(selection.unsaved)];
  const lost = lostFiles(run);
  const result: Reverted = { run, changed: [], kept: [] };
  const breathe = breather();
  async function attempt(change: FileChange): Promise<void> {
    const { path, by, before, after } = change;
    const isUnasked = isUndo && !named.has(path);
    const isYours = by === 'user' || (by === 'later' && isUnasked);
    const original = isUnasked && after && !before && lost.get(after.size);
    const refusal =
      (isYours &&
        (by === 'user' ? 'it is your own edit' : 'it changed after the interruption; name it to revert it')) ||
      (by === 'both' && 'it also holds your own edit') ||
      (by === 'shared' &&
        isUnasked &&
        !(await isNow(run, path, before).catch(() => false)) &&
        'another run wrote it at the same time; name it to revert it') ||
      (unsaved.has(path) && 'it has unsaved changes') ||
      (original && `it may be all that is left of ${oneLine(original)}; name it to revert it`);
    const reason =
      refusal ||
      (await writing(path, () => putBack(run, path, ...statesOf(change))).catch((error: unknown) => {
        if (error instanceof StudioError) return error.message.replace(/^.*: |\.$/g, '');
        throw error;
      }));
    if (reason) result.kept.push({ path, reason, isYours });
    else result.changed.push(change);
    await breathe();
  }

  // Whatever a reverted file holds now is the user's, even the very same edit.
  const chosen = selectChanges(run, direction, selection).filter(({ undone }) => isUndo !== Boolean(undone));
  const isWhole = !selection.files && !selection.outOfScope;
  const touched = new Set(chosen.flatMap(({ path }) => [path, ...foldersAbove(path)]));
  const concerned = (folders: string[]) =>
    folders.filter((folder) => (isWhole || touched.has(folder)) && isProjectPath(folder, board.machine.platform));
  async function eachFolder(folders: string[], act: (folder: string) => unknown): Promise<void> {
    for (const folder of folders)
      if (isPlainRoute(board.tree, `${folder}/`)) await act(inside(board.files, board.tree, folder));
  }
  const [made, removed] = [concerned(record.foldersMade), concerned(record.foldersRemoved)];
  const [gone, back] = isUndo ? [made, removed] : [removed, made];
  const files = chosen.flatMap(({ path, by }) => (by === 'user' || by === 'both' ? [] : path));
  await besideOthers(run, { files, folders: [...made, ...removed] }, async () => {
    clearLeftOvers(board.tree);
    const parents = new Set(files.flatMap((path) => foldersAbove(path).slice(-1)));
    await eachFolder(concerned([...parents]), clearLeftOvers);
    // Removals first: a file and a folder may have swapped places, or a name changed only its case.
    const sidecars = new Map(gone.map((folder): [string | undefined, FileChange[]] => [folder, []]));
    for (const change of chosen)
      if (!statesOf(change)[1] && !sidecars.get(ownerOfSidecar(change.path))?.push(change)) await attempt(change);
    // A folder that others have put files in keeps its identity in the engine, and its sidecar is no longer the run's.
    const spared = [];
    for (const folder of gone.toReversed()) {
      await eachFolder([folder], removeIfEmpty);
      const isInUse = namesIn(inside(board.files, board.tree, folder)).length > 0;
      for (const change of sidecars.get(folder) ?? [])
        if (isInUse && !named.has(change.path)) spared.push(change);
        else await attempt(change);
    }
    for (const { path } of spared) result.kept.push({ path, reason: 'its folder is still in use', isYours: true });
    // Missing files last: the only copy of one that was moved is made as its new place is vacated.
    for (const change of chosen) if (change.before && change.after) await attempt(change);
    for (const change of chosen) if (!statesOf(change)[0] && statesOf(change)[1]) await attempt(change);
    // These are empty, and a file may have taken the place of one.
    await eachFolder(back, (folder) => makeFolder(folder).catch(() => undefined));
    await noteReverted({ ...result, changed: [...result.changed, ...spared] }, direction);
  });
  return result;
}

async function noteReverted({ run, changed }: Reverted, direction: Direction): Promise<void> {
  const flipped = new Set(changed);
  await run.save({
    changes: run.record.changes.map((change) =>
      flipped.has(change) ? { ...change, undone: direction === 'undo' || undefined } : change,
    ),
  });
  if (flipped.size > 0) await commitRun(run, direction).then(() => settleTask(run));
}

/** Puts files back byte for byte, each only if it is still just as the run left it. `redo` is the undo of an undo. */
export async function revertRun(given: RunFolder, direction: Direction, selection: Selection = {}): Promise<Reverted> {
  // Or a run that died would be taken to have made these changes.
  await recoverRuns(given.board);
  return withRun(given, async (run) => {
    if (run.record.pruned)
      throw wrongState(
        `The checkpoint of run ${run.record.id} has been pruned.`,
        'Only the latest runs that changed files can be undone.',
      );
    await assertTree(run.board);
    return revert(run, direction, selection);
  });
}
