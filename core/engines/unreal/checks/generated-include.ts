import type { Span } from '../../../diagnostics/diagnostic';
import type { GameFile, Problem } from '../../../game-checks/rule';
import { baseName } from '../../../text/paths';
import { detached, endOf, lineAt, lineStart, textAt } from '../../../text/span';
import type { Include, Outline } from './header-outline';

const GENERATED = /\.generated\.h$/i;
// The engine brackets some headers with this pair, which the header tool lets pass.
const EXEMPT = /^UObject\/(?:Define|Undefine)UPropertyMacros\.h$/;

type Found = Omit<Problem, 'file' | 'code'>;

function insertion(offset: number, line: string): { span: Span; text: string } {
  return { span: { offset, length: 0 }, text: offset === 0 ? `${line}\n` : `\n${line}` };
}

/** Moves the line of `own`, with any comment on it. */
function move(text: string, own: Include, to: number): Problem['fix'] {
  const line = lineAt(text, own.span.offset);
  // Half of a block comment must not go along.
  if (own.isConditional || /\/\*|\*\//.test(textAt(text, line))) return undefined;
  const gone = { offset: line.offset, length: Math.min(line.length + 1, text.length - line.offset) };
  const edits = [{ span: gone, text: '' }, insertion(to, detached(textAt(text, line)))];
  return { title: 'Put the .generated.h after the other includes', edits };
}

/** What is wrong with a reflected header's include of its generated code. */
export function* includeProblems({ path, text }: GameFile, outline: Outline): Iterable<Found> {
  const { includes, types, includesEnd } = outline;
  const wanted = `${baseName(path)}.generated.h`;
  const directive = `#include "${wanted}"`;
  const own = includes.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  const read = includes.filter(({ isRead, name }) => isRead && !EXEMPT.test(name));
  // A comment that starts on that line may run on past it.
  const canAdd =
    read.every((include) => include === own || endOf(include.span) <= includesEnd) &&
    !text.slice(lineStart(text, includesEnd), includesEnd).includes('/*');
  const renaming = ({ span }: Include) => ({ title: `Include ${wanted}`, edits: [{ span, text: directive }] });
  const [first] = types;

  if (!own) {
    const other = read.findLast(({ name }) => GENERATED.test(name));
    if (other) {
      const message = `A header's generated code is named after its file, with no folder. Write ${directive}.`;
      // A header with only enums or delegates builds without its own.
      yield { severity: first ? 'error' : 'warning', span: other.span, message, subject: 'name', fix: renaming(other) };
    } else if (first) {
      const message = `${detached(first.name)} needs its generated code. Add ${directive} after the other includes.`;
      const fix = canAdd ? { title: `Include ${wanted}`, edits: [insertion(includesEnd, directive)] } : undefined;
      yield { severity: 'error', span: first.span, message, subject: 'missing', fix };
    }
    return;
  }
  if (!own.isRead) return;
  if (own.name !== wanted) {
    const message = `This differs from the header's name in letter case, which fails on Linux. Write ${directive}.`;
    yield { severity: 'warning', span: own.span, message, subject: 'case', fix: renaming(own) };
  }
  const late = read.find(({ span }) => span.offset > own.span.offset);
  const isRepeated = includes.some((include) => include !== own && include.name === own.name);
  const fix = canAdd && !isRepeated ? move(text, own, includesEnd) : undefined;
  if (late) {
    const advice = late.name === own.name ? 'Remove one of the two.' : 'Move this one above it.';
    const message = `${wanted} must be the header's last include. ${advice}`;
    yield { severity: 'error', span: late.span, message, subject: 'order', fix };
  } else if (first && first.span.offset < own.span.offset) {
    const message = `${detached(first.name)} uses this generated code. Move the include above it, after the other includes.`;
    yield { severity: 'error', span: own.span, message, subject: 'order', fix };
  }
}
