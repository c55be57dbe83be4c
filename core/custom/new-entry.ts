import type { Catalog } from '../catalog/catalog';
import { idsOf, type EntryKind, type Role, type Template, type Workflow } from '../catalog/entries';
import { applyEdits } from '../changes/plan';
import { creation, type Edit, type Source } from '../diagnostics/diagnostic';
import { parseJson, valueAt } from '../diagnostics/json';
import { addItems, layOut } from '../diagnostics/json-edits';
import { unusable, type JsonFile } from '../diagnostics/json-file';
import type { Folder } from '../project/folder';
import type { Config } from '../schema/config';
import { shapeAt } from '../schema/shape';
import { wrongUsage } from '../studio-error';
import { tidyPath } from '../text/paths';
import { EMPTY_CONFIG, FILE_FIELD } from './config-format';
import { newIdProblem } from './names';
import { outlineOf } from './outlines';
import { titleFrom, toRole, toTemplate, toWorkflow } from './to-entries';

export interface NewEntry {
  kind: EntryKind;
  id: string;
  title?: string;
  /** The entry to copy. */
  from?: string;
  /** For a workflow, its role. For a template, a role that it is for. */
  role?: string;
  /** For a template, the workflow that it is for. */
  workflow?: string;
  /** The text of its file, in place of an outline or the original's. */
  body?: string;
  /** In place of the original's. */
  fields?: Record<string, unknown>;
}

type Fields = Record<string, unknown>;

const TO_ENTRY = { role: toRole, workflow: toWorkflow, template: toTemplate };

/** A template's copy is aimed at the workflows that carry the original, so that it takes effect. */
function copiedFields(
  catalog: Catalog,
  original: Role | Workflow | Template,
  { id, role, workflow }: NewEntry,
): Fields {
  const basedOn = original.origin === 'built-in' ? original.id : original.basedOn;
  const filled = Object.entries(original).filter(([, value]) => !Array.isArray(value) || value.length > 0);
  const fields = { ...Object.fromEntries(filled), title: `${original.title} (custom)`, aliases: undefined, basedOn };
  if ('objective' in original) {
    const owner = role ?? original.role;
    // Or else an edit to the copy's method would not reach its own steps.
    const steps = original.steps?.map((step) =>
      step.workflow === original.id ? { ...step, workflow: id, role: owner } : step,
    );
    return { ...fields, templateIds: original.templates, role: owner, steps };
  }
  if (!('requiredSections' in original)) return fields;
  const carriers = catalog.builtIn('workflows').filter(({ templates }) => templates?.includes(original.id));
  const workflows = [...original.workflows, ...idsOf(carriers), ...(workflow ? [catalog.workflow(workflow).id] : [])];
  return {
    ...fields,
    roles: [...new Set([...original.roles, ...(role ? [role] : [])])],
    workflows: [...new Set(workflows)],
  };
}

function freshFields(catalog: Catalog, { kind, id, title = titleFrom(id), role, workflow }: NewEntry): Fields {
  if (kind === 'role') {
    const lists = { expectedOutputs: ['a result that can be acted on'], reviewChecklist: ['the objective is met'] };
    return { title, contextStrategy: 'focused', phase: 'plan', ...lists };
  }
  if (kind === 'workflow') {
    const owner = catalog.role(role ?? catalog.builtIn('roles').find(({ assignsRoles }) => assignsRoles)?.id ?? '');
    const inputs = [{ name: 'subject', label: 'What is it about?', type: 'text', default: 'the game as a whole' }];
    return {
      title,
      role: owner.id,
      phase: owner.phase,
      objective: `${title.replace(/[{}]/g, '')}: {{subject}}`,
      inputs,
    };
  }
  if (workflow === undefined)
    throw wrongUsage('A template needs a workflow that it is for.', 'Name one, or a template to copy.');
  const carrier = catalog.workflow(workflow);
  const audience = { roles: [catalog.role(role ?? carrier.role).id], workflows: [carrier.id] };
  return { title, category: carrier.category, description: title, ...audience, requiredSections: ['# Purpose'] };
}

async function textOf(catalog: Catalog, entry: Role | Workflow | Template): Promise<string> {
  return entry.origin === 'custom' && catalog.additions
    ? catalog.additions.text(entry)
    : `${await catalog.body(entry)}\n`;
}

/** A file that already holds just this text, and that no entry names, is what an interrupted attempt left. */
async function ownFile(
  config: JsonFile<Config>,
  root: Folder,
  stem: string,
  extension: string,
  text: string,
): Promise<Edit> {
  for (let number = 1; ; number++) {
    const file = `${stem}${number > 1 ? `-${number}` : ''}.${extension}`;
    if ((await root.check(file)).status !== 'safe') return creation(file, text);
    const read = await root.read(file);
    const isNamed = config.mentions.some(({ kind, name }) => kind === 'file' && tidyPath(name) === file);
    if (read.status === 'read' && read.text === text && !isNamed)
      return { source: { file, text }, span: { offset: 0, length: 0 }, text: '' };
  }
}

/** The custom entry that already is just what this copy would be, as after an interruption. */
export async function sameCopy(
  catalog: Catalog,
  { kind, from = '', body, fields = {} }: Omit<NewEntry, 'id'>,
): Promise<string | undefined> {
  const text = body ?? (await textOf(catalog, catalog.entry(kind, from)));
  const copies = catalog.all(`${kind}s`).filter(({ basedOn }) => basedOn === from);
  const disabled = await catalog.disabled(copies);
  const holds = (copy: object) =>
    Object.entries(fields).every(([key, value]) => JSON.stringify(valueAt(copy, [key])) === JSON.stringify(value));
  for (const copy of copies)
    if (!disabled.has(copy) && holds(copy) && (await textOf(catalog, copy)) === text) return copy.id;
  return undefined;
}

/** A custom workflow lists its templates itself. */
function listInWorkflows(source: Source, id: string, workflowId: string | undefined): Edit[] {
  const workflows = valueAt(parseJson(source.text).value, ['workflows']);
  if (!Array.isArray(workflows) || !workflowId) return [];
  return workflows.flatMap((each, index) =>
    valueAt(each, ['id']) === workflowId ? addItems(source, ['workflows', index], 'templateIds', [id]) : [],
  );
}

/** The entry's file first, so that config.json never names a file that is not there. */
export async function newEntryEdits(
  config: JsonFile<Config>,
  catalog: Catalog,
  root: Folder,
  wanted: NewEntry,
): Promise<Edit[]> {
  const { kind, id } = wanted;
  const unsure = config.problems.filter(
    ({ mark, path, rule }) =>
      typeof mark === 'object' || rule === 'version' || (rule === 'schema' && path.length < 2 && !mark),
  );
  if (unsure.length > 0) throw unusable(root, config.diagnostics(unsure));
  const problem = newIdProblem(catalog, kind, id);
  if (problem) throw wrongUsage(problem, 'Choose another ID.');

  const original = wanted.from === undefined ? undefined : catalog.entry(kind, wanted.from);
  const known = original ? copiedFields(catalog, original, wanted) : freshFields(catalog, wanted);
  const title = wanted.title ?? known.title;
  const all: Fields = { ...known, ...wanted.fields, id, title, displayName: title };
  const body = wanted.body ?? (original ? await textOf(catalog, original) : outlineOf(TO_ENTRY[kind](id, all)));
  const own = await ownFile(
    config,
    root,
    `.codex/studio/${kind}s/${id}`,
    known.format === 'json' ? 'json' : 'md',
    body,
  );
  all[FILE_FIELD[kind]] = own.source.file;
  // The schema gives the fields of this kind, and their order.
  const keys = Object.keys(shapeAt(config.format.shape(), [`${kind}s`, 0])?.properties ?? {});
  const fields = Object.fromEntries(keys.flatMap((key) => (all[key] === undefined ? [] : [[key, all[key]]])));

  const source = config.exists ? config : { file: config.file, text: `${layOut(EMPTY_CONFIG)}\n` };
  const edits = [
    ...addItems(source, [], `${kind}s`, [fields]),
    ...listInWorkflows(source, id, wanted.workflow && catalog.workflow(wanted.workflow).id),
  ];
  return [own, ...(config.exists ? edits : [creation(config.file, applyEdits(source.text, edits))])];
}
