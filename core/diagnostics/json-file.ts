import { MIB, type Folder } from '../project/folder';
import { BOARD_FILES } from '../project/studio-files';
import { mentionsIn, type Mention, type Shape } from '../schema/shape';
import type { Validator } from '../schema/validator';
import { StudioError } from '../studio-error';
import { formatCount } from '../text/format';
import { nearest } from '../text/nearest';
import { textAt } from '../text/span';
import { codeOf, type CheckId, type Rule } from './codes';
import {
  formatDiagnostic,
  isError,
  place,
  START,
  type Diagnostic,
  type Finding,
  type Source,
  type Span,
} from './diagnostic';
import { isRecord, MAX_PROBLEMS, parseJson, valueAt, type JsonPath } from './json';
import { checkSchema } from './json-schema';
import { recordLocator } from './json-records';
import { locate, type Place } from './json-spans';

// Each suggestion compares a name with every known one.
const MAX_COMPARED = 100_000;
const MAX_QUOTED = 20;

export interface JsonFormat<T> {
  file: string;
  check: CheckId;
  limitMiB: number;
  /** The newest `schemaVersion` that this release understands. */
  version: number;
  isValid: Validator<T>;
  shape(this: void): Shape;
  /** People write this file by hand, so a key that we do not know is more likely a slip than a newer release's. */
  handWritten?: boolean;
}

export interface Problem extends Partial<Pick<Finding, 'severity' | 'fixes' | 'batch'>> {
  rule: Rule;
  /** Where a file serves several checks. */
  check?: CheckId;
  path: JsonPath;
  /** What to mark, if not the value at `path`. */
  mark?: 'key' | 'opening' | Span;
  /** The part of a text value to mark: its `nth` occurrence, from 0. */
  quote?: { text: string; nth: number };
  /** Whatever else seems wrong with the marked value follows from this. */
  garbles?: boolean;
  message: string;
}

type ItemOf<List> = NonNullable<List> extends (infer Item)[] ? Item : never;

export const blocks = ({ severity = 'error' }: Problem) => severity === 'error';

/** One of the studio's JSON files, with as much of its value as can be had and all that is wrong with it. */
export class JsonFile<T> implements Source {
  readonly file: string;
  /** `undefined` where nothing in the file can be trusted. */
  value: unknown;
  readonly problems: Problem[] = [];
  private readonly misshapen = new Set<string>();
  private readonly suggestions = new Map<string, string[]>();
  private compared = 0;
  private isSound = false;
  private mentioned?: Mention[];
  private locator?: ReturnType<typeof recordLocator>;

  private constructor(
    readonly format: JsonFormat<T>,
    readonly text: string,
    readonly exists: boolean,
  ) {
    this.file = format.file;
  }

  static async read<T>(root: Folder, format: JsonFormat<T>): Promise<JsonFile<T>> {
    const read = await root.read(format.file, format.limitMiB * MIB);
    const file = new JsonFile(format, read.status === 'read' ? read.text : '', read.status !== 'missing');
    if (read.status === 'read') file.parse();
    else if (file.exists)
      file.report({ rule: 'unreadable', path: [], mark: START, message: `The file cannot be used: ${read.reason}.` });
    return file;
  }

  static of<T>(format: JsonFormat<T>, text: string): JsonFile<T> {
    const file = new JsonFile(format, text, true);
    file.parse();
    return file;
  }

  private parse(): void {
    const { value, faults } = parseJson(this.text);
    this.isSound = faults.length === 0 && isRecord(value);
    for (const { kind, span, message, garbles, mend } of faults) {
      const fixes = mend && [{ title: mend.title, edits: () => [{ source: this, span: mend.span, text: mend.text }] }];
      this.report({ rule: kind, path: [], mark: span, message, garbles, fixes });
    }
    const version = valueAt(value, ['schemaVersion']);
    if (typeof version === 'number' && version > this.format.version) {
      const message = `schemaVersion ${version} is from a newer release. Update Open Game Studio.`;
      return this.report({ rule: 'version', path: ['schemaVersion'], message });
    }
    this.value = value;
    if (value !== undefined) checkSchema(this);
    for (const { rule, path, severity } of this.problems)
      if (rule === 'schema' || (rule === 'unknown_key' && severity === 'error'))
        this.misshapen.add(path.slice(0, 1).join()).add(path.slice(0, 3).join('/'));
    if (this.isFull) this.value = undefined;
  }

  get isFull(): boolean {
    return this.problems.length > MAX_PROBLEMS;
  }

  /** Says that checking stopped short. */
  overflow(): Problem {
    const message = `More than ${formatCount(MAX_PROBLEMS)} problems. Correct these, and the rest will be checked.`;
    return { rule: 'limit', path: [], mark: START, message };
  }

  get hasErrors(): boolean {
    return this.problems.some(blocks);
  }

  report(problem: Problem): void {
    if (!this.isFull) this.problems.push(this.problems.length < MAX_PROBLEMS ? problem : this.overflow());
  }

  /** The likeliest of `names` for `typed`. `among` tells one list of names from another. */
  suggest(among: string, typed: string, names: () => readonly string[]): string[] {
    const key = `${among}/${typed}`;
    if (!this.suggestions.has(key) && this.compared < MAX_COMPARED) {
      const known = names();
      this.compared += known.length;
      this.suggestions.set(key, nearest(typed, known));
    }
    return this.suggestions.get(key) ?? [];
  }

  get mentions(): Mention[] {
    return (this.mentioned ??= this.value === undefined ? [] : mentionsIn(this.format.shape(), this.value));
  }

  private wellShaped<Fields>(path: JsonPath): Partial<Fields> {
    const object = valueAt(this.value, path);
    if (!isRecord(object)) return {};
    const fits = ([key]: [string, unknown]) => !this.misshapen.has([...path, key].join('/'));
    return (
      this.misshapen.size === 0 ? object : Object.fromEntries(Object.entries(object).filter(fits))
    ) as Partial<Fields>;
  }

  /** The top-level fields that fit the schema. */
  get fields(): Partial<T> {
    return this.wellShaped<T>([]);
  }

  /** Each item of a top-level list, with those of its fields that fit the schema. */
  records<Key extends keyof T & string>(key: Key): Partial<ItemOf<T[Key]>>[] {
    const list = valueAt(this.value, [key]);
    if (!Array.isArray(list)) return [];
    return this.misshapen.has(key) ? list.map((_, index) => this.wellShaped<ItemOf<T[Key]>>([key, index])) : [...list];
  }

  locate(paths: readonly JsonPath[]): Place[] {
    return this.isSound ? (this.locator ??= recordLocator(this.text))(paths) : locate(this.text, paths);
  }

  diagnostics(problems: readonly Problem[] = this.problems): Diagnostic[] {
    const unplaced = problems.filter(({ mark }) => typeof mark !== 'object');
    const places = this.locate(unplaced.map(({ path }) => path)).reverse();
    const garbled = new Set(
      problems.flatMap(({ garbles, mark }) => (garbles && typeof mark === 'object' ? mark.offset : [])),
    );
    const findings = problems.flatMap(
      ({ rule, check = this.format.check, mark, quote, severity = 'error', message, fixes, batch }) => {
        const at = typeof mark === 'object' ? { value: mark } : (places.pop() ?? { value: START });
        const span = mark === 'opening' ? { ...at.value, length: 1 } : (mark === 'key' && at.key) || at.value;
        if (typeof mark !== 'object' && garbled.has(span.offset)) return [];
        return {
          code: codeOf(check, rule),
          severity,
          span: quote ? this.spanOfQuote(span, quote) : span,
          message,
          fixes,
          batch,
        };
      },
    );
    return place(this, findings);
  }

  private spanOfQuote(value: Span, { text, nth }: NonNullable<Problem['quote']>): Span {
    const before = textAt(this.text, value)
      .split(text, nth + 2)
      .slice(0, -1);
    return before.length > nth ? { offset: value.offset + before.join(text).length, length: text.length } : value;
  }

  /** For a command that cannot go on, or would lose something, unless the whole file is right. */
  assertUsable(root: Folder): void {
    if (this.hasErrors) throw unusable(root, this.diagnostics());
  }
}

export function unusable(root: Folder, diagnostics: readonly Diagnostic[], lead = ''): StudioError {
  const errors = diagnostics.filter(isError).slice(0, MAX_QUOTED);
  const message = lead + errors.map(formatDiagnostic).join('\n');
  if (errors.some(({ file, code }) => code.endsWith('.conflict') && BOARD_FILES.includes(file)))
    return new StudioError('board_conflict', message, 'Both sides can be merged for you.', errors, root.realRoot);
  return new StudioError('invalid_file', message, 'Correct the file and try again.', errors, root.realRoot);
}
