import type { Span } from '../diagnostics/diagnostic';
import { engines } from '../engines/engines';
import { PROJECT_TRAITS, STAGES } from '../schema/vocabulary';
import { markdownLines, type MarkdownLine } from '../text/markdown';
import { nearest } from '../text/nearest';
import { compareToBound, versionNumbers } from '../text/version';

export interface Circumstances {
  traits: ReadonlySet<string>;
  /** Traits that are left open, so that their pieces stay and are labelled. */
  undecided?: ReadonlySet<string>;
  /** As much of the engine version as is known. */
  version: readonly number[];
}

// What may stand before a condition: a list marker, heading marks, a table's first bar, or a fence with its language.
const CONDITION = /^(\s*(?:[-*] |#+ |\| |```\S* )?)\[if ([^\]]+)\] ?/;
export const VERSION_RANGE = /^(\d+(?:\.\d+)*)(?:\.x|(\+)|-(\d+(?:\.\d+)*))?$/;

export const TRAITS = [
  ...new Set([...PROJECT_TRAITS, ...STAGES, ...engines.flatMap(({ id, traits }) => [id, ...traits])]),
];

/** `undefined` where the version is not known well enough. */
type Verdict = boolean | undefined;

function inRange(version: readonly number[], [, from, open, to = from]: RegExpExecArray): Verdict {
  // Any 3.x is at least 3.0, although 3.x cannot be compared with 3.1.
  const low = compareToBound(version, versionNumbers(from?.replace(/(\.0)+$/, '')));
  const high = open ? 0 : compareToBound(version, versionNumbers(to));
  return all([low === undefined ? low : low >= 0, high === undefined ? high : high <= 0]);
}

const all = (verdicts: Verdict[]): Verdict =>
  !verdicts.includes(false) && (verdicts.includes(undefined) ? undefined : true);
const any = (verdicts: Verdict[]): Verdict =>
  verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);

function clauses(condition: string): { text: string; negated: boolean; terms: string[] }[] {
  return condition.split(',').map((clause) => {
    const text = clause.trim();
    const negated = text.startsWith('not ');
    return {
      text,
      negated,
      terms: text
        .slice(negated ? 'not '.length : 0)
        .split('|')
        .map((term) => term.trim()),
    };
  });
}

/** Whether the piece stays, and the clauses that could not be decided, as a label for it. */
type Judged = { keep: boolean; label: string } | undefined;

function judge(condition: string, { traits, undecided, version }: Circumstances): Judged {
  const parts = clauses(condition);
  // A user's "[if needed]" is prose, and must not take its line away.
  if (!parts.every(({ terms }) => terms.every(isKnown))) return undefined;
  const judged = parts.map(({ text, negated, terms }) => {
    const verdict = any(
      terms.map((term) => {
        const range = VERSION_RANGE.exec(term);
        if (range) return inRange(version, range);
        return undecided?.has(term) ? undefined : traits.has(term);
      }),
    );
    return { text, verdict: verdict === undefined ? verdict : verdict !== negated };
  });
  const open = judged.filter(({ verdict }) => verdict === undefined).map(({ text }) => text.replace(/^(.+)-\1$/, '$1'));
  return {
    keep: judged.every(({ verdict }) => verdict !== false),
    label: open.length > 0 ? `(${open.join(', ')}) ` : '',
  };
}

function markOn(line: MarkdownLine): RegExpExecArray | null {
  return line.fence === 'inside' || line.afterComment !== undefined || !line.text.includes('[if ')
    ? null
    : CONDITION.exec(line.text);
}

const termsOf = (condition?: string) => (condition ? clauses(condition).flatMap(({ terms }) => terms) : []);
const isKnown = (term: string) => TRAITS.includes(term) || VERSION_RANGE.test(term);

const indentOf = ({ text }: MarkdownLine) => text.length - text.trimStart().length;

/** Whether `line` is part of the piece that `first` began. */
function continues(first: MarkdownLine, line: MarkdownLine): boolean {
  if (line.fence === 'inside' || line.fence === 'close') return true;
  if (first.level) return !line.level || line.level > first.level;
  return !first.fence && line.text.trim() !== '' && indentOf(line) > indentOf(first);
}

// A table whose rows all went leaves its header and rule behind.
const EMPTY_TABLE = /\n{0,2}^\|.*\n\|[-:| ]+(?=\n(?!\|)|(?![^]))/gm;

/** Removes the pieces of an entry that do not hold for this project, and the `[if …]` marks from those that do. */
export function applyConditions(markdown: string, circumstances: Circumstances): string {
  return conditionsFor(circumstances)(markdown);
}

/** The same for many entries, which share a few conditions. */
export function conditionsFor(circumstances: Circumstances): (markdown: string) => string {
  const verdicts = new Map<string, Judged>();
  function verdictOn(condition: string): Judged {
    if (!verdicts.has(condition)) verdicts.set(condition, judge(condition, circumstances));
    return verdicts.get(condition);
  }
  return (markdown) => withVerdicts(markdown, verdictOn);
}

function withVerdicts(markdown: string, verdictOn: (condition: string) => Judged): string {
  if (!markdown.includes('[if ')) return markdown;
  const kept: string[] = [];
  let dropping: MarkdownLine | undefined;
  for (const line of markdownLines(markdown)) {
    if (dropping && continues(dropping, line)) continue;
    dropping = undefined;
    const match = markOn(line);
    const verdict = match && verdictOn(match[2] ?? '');
    if (!match || !verdict) {
      if (line.fence || line.text.trim() !== '' || kept.at(-1) !== '') kept.push(line.text);
      continue;
    }
    if (verdict.keep) kept.push(`${match[1]}${verdict.label}${line.text.slice(match[0].length)}`.trimEnd());
    else dropping = line;
  }
  const text = kept.join('\n');
  return (text.includes('|') ? text.replace(EMPTY_TABLE, '') : text).trim();
}

/** Lines with an `[if` in a place where it has no effect. */
export function misplacedConditions(markdown: string): string[] {
  return markdownLines(markdown)
    .filter(({ text, fence }) => fence !== 'inside' && text.includes('[if ', CONDITION.exec(text)?.[0].length))
    .map(({ text }) => text);
}

export function unknownConditions(markdown: string, limit = Infinity): { term: string; span: Span; near: string[] }[] {
  let start = 0;
  const found = (markdown.includes('[if ') ? markdownLines(markdown) : []).flatMap((line) => {
    const match = markOn(line);
    const lineStart = start;
    start += line.text.length + 1;
    return termsOf(match?.[2])
      .filter((term) => !isKnown(term))
      .map((term) => ({
        term,
        span: { offset: lineStart + line.text.indexOf(term, `${match?.[1]}[if `.length), length: term.length },
      }));
  });
  return found.slice(0, limit).map((each) => ({ ...each, near: nearest(each.term, TRAITS) }));
}

/** Keeps every piece, for a reader with no particular project. */
export function labelConditions(markdown: string): string {
  return markdown.replace(new RegExp(CONDITION, 'gm'), '$1($2) ');
}
