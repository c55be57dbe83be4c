import { ignoreFailure, inside, type Files } from '../system/files';
import { gameAt, type GameLocation } from './find-games';

/** `folder` and those above it, nearest first. */
export function* upFrom(files: Files, folder: string): Generator<string> {
  yield folder;
  const parent = files.path.dirname(folder);
  if (parent !== folder) yield* upFrom(files, parent);
}

/** The nearest of `folder` and those above it that holds `name`. */
export async function nearestWith(files: Files, folder: string, name: string): Promise<string | undefined> {
  for (const each of upFrom(files, folder)) {
    if (await files.stat(inside(files, each, name)).catch(ignoreFailure)) return each;
  }
  return undefined;
}

/** The game at or above `folder`, looking no higher than `top`. */
export async function gameAbove(
  files: Files,
  folder: string,
  top: string | undefined,
): Promise<GameLocation | undefined> {
  for (const each of upFrom(files, folder)) {
    const game = await gameAt(files, each);
    if (game || each === top) return game;
  }
  return undefined;
}

/**
 * An empty `.git` folder is no repository, and Codex's sandbox leaves those about. One that cannot be looked into is
 * taken for one. In a worktree, `.git` is a file.
 */
export async function dotGitAbove(files: Files, folder: string): Promise<string | undefined> {
  for (const each of upFrom(files, folder)) {
    const path = inside(files, each, '.git');
    const found = await files.stat(path).catch(ignoreFailure);
    if (found && (found.kind === 'file' || (await files.stat(inside(files, path, 'HEAD')).catch(() => true))))
      return path;
  }
  return undefined;
}

export const isInRepository = async (files: Files, folder: string): Promise<boolean> =>
  (await dotGitAbove(files, folder)) !== undefined;
