import { engines } from '../engines/engines';
import { inside, isFile, type Files } from '../system/files';
import { toSlashes } from '../text/paths';
import { gamesUnder } from './find-games';
import { CONFIG_FILE, JSON_FILES, PLAN_PATH, STUDIO_FILE } from './studio-files';
import { nearestWith } from './upward';

const COPY = /\/(node_modules|\.codex\/(backups|worktrees))\//;
const BUSY_FOLDERS = new Set(['.git', 'node_modules', ...engines.flatMap(({ caches }) => caches)]);

/** Whether a relative path is in a folder where tools write thousands of files. */
export const isBusyPath = (path: string): boolean => path.split('/').some((name) => BUSY_FOLDERS.has(name));

/** The root that a path gives away by its name alone: it is a studio's JSON file, or a folder that holds them. */
export function rootNamedBy(files: Files, path: string): string | undefined {
  const slashed = toSlashes(path);
  const name = slashed.slice(slashed.lastIndexOf('/.codex') + 1);
  const isOurs = ['.codex', '.codex/studio', ...JSON_FILES].includes(name) || PLAN_PATH.test(name);
  return isOurs && !COPY.test(slashed) ? files.path.resolve(path.slice(0, -name.length)) : undefined;
}

async function markedRoot(files: Files, folder: string): Promise<string | undefined> {
  return (await nearestWith(files, folder, STUDIO_FILE)) ?? nearestWith(files, folder, CONFIG_FILE);
}

export async function rootOfFile(files: Files, path: string): Promise<string | undefined> {
  return COPY.test(toSlashes(path))
    ? undefined
    : (rootNamedBy(files, path) ?? markedRoot(files, files.path.dirname(path)));
}

/** The studios at, above or below a folder, and the projects there that have only custom entries. */
export async function studioRootsIn(files: Files, folder: string): Promise<string[]> {
  const candidates: string[] = [];
  await gamesUnder(
    files,
    folder,
    (seen, entries) => entries.some(({ name }) => name === '.codex') && candidates.push(seen),
  );
  const marked = candidates.map(async (root) => {
    const marks = await Promise.all([STUDIO_FILE, CONFIG_FILE].map((file) => isFile(files, inside(files, root, file))));
    return marks.includes(true) ? root : [];
  });
  return [...new Set([(await markedRoot(files, folder)) ?? [], ...(await Promise.all(marked))].flat())];
}
