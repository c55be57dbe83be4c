import { inside, type Files, type FolderEntry } from './files';

/**
 * A disk for the length of one command. Each folder is listed once and each path
 * resolved once, and a folder or document found in a listing needs no further call to show that it is no link.
 */
export function snapshotOf(files: Files, realRoot: string): Files {
  const listings = new Map<string, Promise<FolderEntry[] | undefined>>();
  const realPaths = new Map<string, Promise<string | undefined>>();
  const plain = new Set([realRoot]);

  async function list(folder: string): Promise<FolderEntry[] | undefined> {
    const entries = await files.list(folder);
    // What is listed through a link is as much behind that link.
    for (const { name, kind, link } of (plain.has(folder) && entries) || [])
      if ((kind === 'folder' || name.endsWith('.md')) && !link) plain.add(inside(files, folder, name));
    return entries;
  }

  async function resolve(path: string): Promise<string | undefined> {
    // Failing costs several times as much as succeeding, and set-up asks for dozens of files in folders that are not there.
    const parent = realPaths.get(path.slice(0, path.lastIndexOf(files.path.sep)));
    const real = parent && (await parent) === undefined ? undefined : await files.realPath(path);
    if (real === path) plain.add(path);
    return real;
  }

  return {
    ...files,
    async realPath(path) {
      if (plain.has(path)) return path;
      const real = realPaths.get(path) ?? resolve(path);
      realPaths.set(path, real);
      return real;
    },
    list(folder) {
      const listing = listings.get(folder) ?? list(folder);
      listings.set(folder, listing);
      return listing;
    },
  };
}
