import { ignoreFailure, type Files, type FolderEntry } from './files';

/** The real path of something that may not exist yet: that of its nearest existing folder, and then the rest. */
export async function eventualRealPath(files: Files, path: string): Promise<string> {
  const real = await files.realPath(path).catch(ignoreFailure);
  const parent = files.path.dirname(path);
  if (real !== undefined || parent === path) return real ?? path;
  return files.path.join(await eventualRealPath(files, parent), files.path.basename(path));
}

/** The disk as it would be with these texts saved: an editor's buffers, or a plan's files. Keys are real paths. */
export function overlay(files: Files, texts: ReadonlyMap<string, string>): Files {
  if (texts.size === 0) return files;
  const folders = new Map<string, Map<string, FolderEntry>>();
  for (const file of texts.keys()) {
    for (let path = file, parent; (parent = files.path.dirname(path)) !== path; path = parent) {
      const entries = folders.get(parent) ?? new Map<string, FolderEntry>();
      const name = files.path.basename(path);
      if (entries.has(name)) break;
      folders.set(parent, entries.set(name, { name, kind: path === file ? 'file' : 'folder' }));
    }
  }
  const names = new Set([...folders.values()].flatMap((entries) => [...entries.keys()]));
  const holds = (path: string) => texts.has(path) || folders.has(path);

  async function realPath(path: string): Promise<string | undefined> {
    if (holds(path)) return path;
    const real = await files.realPath(path);
    if (real !== undefined || !names.has(path.slice(path.lastIndexOf(files.path.sep) + 1))) return real;
    const eventual = await eventualRealPath(files, path);
    return holds(eventual) ? eventual : undefined;
  }

  return {
    path: files.path,
    realPath,
    markOf: files.markOf,
    readText: async (path) => texts.get(path) ?? files.readText(path),
    async stat(path) {
      const text = texts.get(path);
      if (text !== undefined) return { kind: 'file', size: Buffer.byteLength(text) };
      return folders.has(path) ? { kind: 'folder', size: 0 } : files.stat(path);
    },
    async list(path) {
      const [own, laid] = [await files.list(path), folders.get(path)];
      if (!laid) return own;
      const onDisk = new Set(own?.map(({ name }) => name));
      return [...(own ?? []), ...[...laid.values()].filter(({ name }) => !onDisk.has(name))];
    },
  };
}
