import type { Catalog } from '../catalog/catalog';
import type { EntryKind } from '../catalog/entries';
import type { Edit } from '../diagnostics/diagnostic';
import { JsonFile, type JsonFormat } from '../diagnostics/json-file';
import type { Folder } from '../project/folder';
import { STUDIO_FORMAT } from '../project/studio-state';
import { CONFIG_FORMAT } from './config-format';

/** Approvals are left as they are: they are history, and their hashes cover the role. */
export async function renameEverywhere(
  catalog: Catalog,
  root: Folder,
  kind: EntryKind,
  from: string,
  to: string,
): Promise<Edit[]> {
  const formats: JsonFormat<unknown>[] = [CONFIG_FORMAT, STUDIO_FORMAT, catalog.extras().TASKS_FORMAT];
  return renameIn(await Promise.all(formats.map((format) => JsonFile.read(root, format))), root, kind, from, to);
}

/** The same, in files that have been read. */
export function renameIn(files: JsonFile<unknown>[], root: Folder, kind: EntryKind, from: string, to: string): Edit[] {
  // Such a file may hold the name where it cannot be seen.
  for (const file of files) if (file.value === undefined) file.assertUsable(root);
  return files.flatMap((source) => {
    const paths = source.mentions.filter((each) => each.kind === kind && each.name === from).map(({ path }) => path);
    return source.locate(paths).map(({ value }) => ({ source, span: value, text: JSON.stringify(to) }));
  });
}
