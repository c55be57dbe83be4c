import { changesOf, type Plan } from '../changes/plan';
import { freeId, idFrom } from '../custom/names';
import { newEntryEdits, sameCopy, type NewEntry } from '../custom/new-entry';
import type { OpenStudio } from '../studio/open-studio';
import { wrongUsage } from '../studio-error';
import { paragraphs, splitSections, type Section } from '../text/markdown';
import { regeneration, usableFileAt } from './generate';
import { withoutMarkers } from './markers';
import { isFactOfGame, OWN_SECTION } from './pages';
import { isGuarded, surveyGenerated } from './survey';

type Fields = NonNullable<NewEntry['fields']>;

const LIST_FIELDS = new Map([
  ['Expected Outputs', 'expectedOutputs'],
  ['Review Checklist', 'reviewChecklist'],
]);

/** A section that still has the form of the fields that it shows, as those fields. */
function asFields({ heading, body }: Section): Fields | undefined {
  const lines = body.split(/\n+/);
  if (heading === 'Purpose') return lines.length === 2 ? { description: lines[0], objective: lines[1] } : undefined;
  const key = LIST_FIELDS.get(heading);
  return key && lines.every((line) => /^[-*] \S/.test(line))
    ? { [key]: lines.map((line) => line.slice(2).trim()) }
    : undefined;
}

/** The entry's own section, and what is new in the others. The rest comes from the entry's fields, and would be said twice. */
function worthKeeping(
  edited: string,
  generated: string,
  kind: keyof typeof OWN_SECTION,
): Pick<NewEntry, 'body' | 'fields'> {
  const originals = new Map(
    splitSections(generated, 2).map(({ heading, body }) => [heading, new Set(body.split('\n'))]),
  );
  const sections = splitSections(withoutMarkers(edited), 2);
  const own = sections.find(({ heading }) => heading === OWN_SECTION[kind]);
  const fields: Fields = {};
  const others = sections.map((section) => {
    const { level, heading, body } = section;
    const original = originals.get(heading);
    const shown = original && asFields(section);
    Object.assign(fields, shown);
    if (section === own || shown) return '';
    const isNew = (line: string) =>
      line === '' || !(original?.has(line) || (heading === 'Project' && isFactOfGame(line)));
    const added = body.split('\n').filter(isNew).join('\n').trim();
    return (added !== '' || !original) && paragraphs(level > 0 && `${'#'.repeat(level)} ${heading}`, added);
  });
  const body = paragraphs(own?.body, ...others);
  return { fields, body: body === '' ? undefined : `${body}\n` };
}

/** Makes a hand-edited role prompt or workflow file a custom entry, and generates the file again. */
export async function planKeep(studio: OpenStudio, path: string): Promise<Plan & { id: string }> {
  const file = usableFileAt(await surveyGenerated(studio), path);
  const { surface, text = '' } = file;
  if (!surface?.entry || !isGuarded(file)) {
    const message = `${file.file} is not an edited role prompt or workflow file.`;
    throw wrongUsage(message, 'Only those can become custom entries.');
  }
  const { kind, id: from } = surface.entry;
  const { root, catalog, custom } = studio;
  const wanted = { kind, from, ...worthKeeping(text, surface.body(), kind) };
  const kept = await sameCopy(catalog, wanted);
  const id = kept ?? freeId(catalog, kind, idFrom(from));
  const edits = kept ? [] : await newEntryEdits(custom.config, catalog, root, { ...wanted, id });
  return { id, folder: root, changes: [...changesOf(edits), regeneration(file)], leftAlone: [] };
}
