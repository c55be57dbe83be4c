import { isEntryKind } from '../catalog/entries';
import type { Subject } from '../checks/check';
import { newIdProblem } from '../custom/names';
import { renameIn } from '../custom/rename';
import { START, type Edit, type Source } from '../diagnostics/diagnostic';
import { PROMPTS_FOLDER, WORKFLOWS_FOLDER } from '../project/studio-files';
import type { Mention } from '../schema/shape';
import { wrongUsage } from '../studio-error';
import { isFile } from '../system/files';
import { jsonFileAt, jsonFilesOf, locationsOf, mentionAt, type Location } from './documents';
import { inputAt } from './hover';

const MAX_LINKS = 5000;

const isPath = ({ kind }: Mention) => kind === 'file' || kind === 'path';

function alike(subject: Subject, { kind, name }: Mention, keep: (each: Mention) => boolean): Location[] {
  return jsonFilesOf(subject).flatMap((file) =>
    locationsOf(
      file,
      file.mentions.filter((each) => each.kind === kind && each.name === name && keep(each)),
    ),
  );
}

/** The path as the project spells it, if it leads to a file that may be shown. */
async function existing({ root }: Subject, path: string): Promise<string | undefined> {
  const checked = await root.check(path);
  return checked.status === 'safe' && (await isFile(root.files, checked.realPath)) ? checked.path : undefined;
}

function fileBehind({ catalog }: Subject, mention: Mention): string | undefined {
  const { kind, name } = mention;
  if (isPath(mention)) return name;
  const entry = isEntryKind(kind) ? catalog.find(`${kind}s`, name) : undefined;
  if (entry?.origin === 'custom') return entry.file;
  if (!entry || kind === 'template') return undefined;
  return `${kind === 'role' ? PROMPTS_FOLDER : WORKFLOWS_FOLDER}/${name}.md`;
}

/** A reference leads to where its name is defined. That leads on to the entry's own file, as a built-in name does to its generated one. */
export async function definitionsAt(subject: Subject, source: Source, offset: number): Promise<Location[]> {
  const input = inputAt(subject, source, offset);
  if (input) return locationsOf(subject.custom.config, [input]);
  const mention = mentionAt(subject, source.file, offset);
  if (!mention) return [];
  const defined = mention.defines || isPath(mention) ? [] : alike(subject, mention, (each) => each.defines);
  if (defined.length > 0) return defined.slice(0, 1);
  const path = fileBehind(subject, mention);
  const file = path && (await existing(subject, path));
  if (file) return [{ source: { file, text: '' }, span: START }];
  return mention.defines ? [mention] : [];
}

export function referencesAt(subject: Subject, { file }: Source, offset: number, withDefinition: boolean): Location[] {
  const mention = mentionAt(subject, file, offset);
  return mention ? alike(subject, mention, ({ defines }) => withDefinition || !defines) : [];
}

/** The custom ID at `offset`, with the way to rename it. */
export function renameAt(
  subject: Subject,
  { file }: Source,
  offset: number,
): Location & { name: string; to(id: string): Promise<Edit[]> } {
  const { catalog, root } = subject;
  const mention = mentionAt(subject, file, offset);
  const kind = mention?.kind;
  if (!mention || !kind || !isEntryKind(kind) || catalog.find(`${kind}s`, mention.name)?.origin !== 'custom')
    throw wrongUsage('Only the ID of a custom role, workflow or template can be renamed.', '');
  return {
    ...mention,
    async to(id) {
      const problem = id !== mention.name && newIdProblem(catalog, kind, id);
      if (problem) throw wrongUsage(problem, '');
      return renameIn(
        [subject.custom.config, subject.file, subject.tasks, ...subject.plans],
        root,
        kind,
        mention.name,
        id,
      );
    },
  };
}

export async function linksIn(subject: Subject, source: Source): Promise<(Location & { target: string })[]> {
  const file = jsonFileAt(subject, source.file);
  if (!file) return [];
  const paths = file.mentions.filter(isPath).slice(0, MAX_LINKS);
  const targets = await Promise.all(paths.map(({ name }) => existing(subject, name)));
  return locationsOf(file, paths).flatMap((location, index) =>
    targets[index] ? { ...location, target: targets[index] } : [],
  );
}
