import { compareToBound } from '../../../text/version';

/** `undefined` where it depends on the platform or on the user's own symbols. */
export type Truth = boolean | undefined;
export type Symbols = (symbol: string) => Truth;

const DIRECTIVE = /^[ \t]*#[ \t]*(if|elif|else|endif|define|undef)\b(.*)/gm;
const SYMBOL = /[\p{L}\d_]+/gu;
const TOKEN = /[\p{L}\d_]+|&&|\|\||[=!]=|\S/gu;
const MAX_LENGTH = 1000;

// No one knows this symbol. The limit keeps thousands of `#elif`s linear, and the evaluation shallow.
const limited = (guard: string) => (guard.length > MAX_LENGTH ? '_' : guard);
const both = (a: string, b: string) => limited(a && b ? `${a}&&${b}` : a || b);

/**
 * For each offset of blanked C#, one expression that holds just when that place is compiled: `''` outside every `#if`.
 * It is a short string, so it can be kept as a fact (through `detached`) and given to `holds` later.
 */
export function guardsIn(code: string): (offset: number) => string {
  const [starts, guards] = [[0], ['']];
  const open: { outer: string; noneYet: string }[] = [];
  const defined = new Map<string, string>();
  let guard = '';
  for (const { 1: name, 2: rest = '', index } of code.includes('#') ? code.matchAll(DIRECTIVE) : []) {
    const written = limited(rest.trim());
    const test = `(${written.replace(SYMBOL, (symbol) => defined.get(symbol) ?? symbol)})`;
    if (name === 'define' || name === 'undef') {
      const here = `(${guard || 'true'})`;
      defined.set(written, limited(name === 'define' ? `(${test}||${here})` : `(${test}&&!${here})`));
      continue;
    }
    if (name === 'if') open.push({ outer: guard, noneYet: guard });
    const block = name === 'endif' ? open.pop() : open.at(-1);
    if (!block) continue;
    if (name === 'endif') guard = block.outer;
    else if (name === 'else') guard = block.noneYet;
    else [guard, block.noneYet] = [both(block.noneYet, test), both(block.noneYet, `!${test}`)];
    starts.push(index);
    guards.push(guard);
  }
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return guards[low] ?? '';
  };
}

const not = (a: Truth) => (a === undefined ? undefined : !a);
const and = (a: Truth, b: Truth) => (a === false || b === false ? false : a && b);
const same = (a: Truth, b: Truth) => (a === undefined || b === undefined ? undefined : a === b);

// From the loosest to the tightest.
const OPERATORS: ReadonlyMap<string, (a: Truth, b: Truth) => Truth>[] = [
  new Map([['||', (a, b) => not(and(not(a), not(b)))]]),
  new Map([['&&', and]]),
  new Map([
    ['==', same],
    ['!=', (a, b) => not(same(a, b))],
  ]),
];

/** Evaluates an `#if` expression. One that is not well formed is unknown. */
export function holds(guard: string, symbols: Symbols): Truth {
  if (guard === '') return true;
  const tokens = limited(guard).match(TOKEN) ?? [];
  let [at, isSound] = [0, true];
  function operand(): Truth {
    const token = tokens[at++] ?? '';
    if (token === '!') return not(operand());
    if (token === 'true' || token === 'false') return token === 'true';
    if (/^[\p{L}_]/u.test(token)) return symbols(token);
    const value = token === '(' ? expression(0) : undefined;
    if (token !== '(' || tokens[at++] !== ')') isSound = false;
    return value;
  }
  function expression(level: number): Truth {
    const operators = OPERATORS[level];
    if (!operators) return operand();
    let value = expression(level + 1);
    for (let apply; (apply = operators.get(tokens[at] ?? ''));) {
      at++;
      value = apply(value, expression(level + 1));
    }
    return value;
  }
  const value = expression(0);
  return isSound && at === tokens.length ? value : undefined;
}

/** `UNITY_2023_1_OR_NEWER`, `UNITY_2020_3` and the like, for a game of this version. */
export const versionSymbols =
  (version: readonly number[]): Symbols =>
  (symbol) => {
    // `UNITY_64` is about the processor.
    const [, numbers, orNewer] = /^UNITY_((?:\d|\d{4})(?:_\d+){0,2})(_OR_NEWER)?$/.exec(symbol) ?? [];
    const order = numbers === undefined ? undefined : compareToBound(version, numbers.split('_').map(Number));
    if (order === undefined) return undefined;
    return orNewer ? order >= 0 : order === 0;
  };

/** The same, in the editor or in a built game. */
export function symbolsIn(place: 'editor' | 'player', version: readonly number[]): Symbols {
  const ofVersion = versionSymbols(version);
  return (symbol) => {
    if (symbol === 'UNITY_EDITOR' || symbol === 'UNITY_INCLUDE_TESTS') return place === 'editor';
    return place === 'player' && symbol.startsWith('UNITY_EDITOR') ? false : ofVersion(symbol);
  };
}

export const PLACES = ['editor', 'player'] as const;
