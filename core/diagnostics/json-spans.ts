import { visit } from 'jsonc-parser';
import { START, type Span } from './diagnostic';
import { TOLERANT, type JsonPath } from './json';

export interface Place {
  value: Span;
  /** Where the value belongs to an object. */
  key?: Span;
}

interface Branch {
  children: Map<string, Branch>;
  place?: Place;
}

interface Frame {
  branch?: Branch;
  /** The next item's index, or the next value's key. */
  step: number | string;
  key?: Span;
}

const branchOf = (): Branch => ({ children: new Map() });

function grow(root: Branch, path: JsonPath): Branch[] {
  const chain = [root];
  let parent = root;
  for (const step of path.map(String)) {
    const child = parent.children.get(step) ?? branchOf();
    parent.children.set(step, child);
    chain.push((parent = child));
  }
  return chain;
}

/**
 * Where each path is, or else the nearest value that would enclose it. One pass and no syntax tree, whose size would
 * be many times a large file's. `text` must be within the depth limit.
 */
export function locate(text: string, paths: readonly JsonPath[]): Place[] {
  if (paths.length === 0) return [];
  const root = branchOf();
  const chains = paths.map((path) => grow(root, [0, ...path]));
  const outside: Frame = { branch: root, step: 0 };
  const frames: Frame[] = [];
  const meet = (offset: number, length: number) => {
    const frame = frames.at(-1) ?? outside;
    const branch = frame.branch?.children.get(String(frame.step));
    if (typeof frame.step === 'number') frame.step++;
    if (branch) branch.place = { value: { offset, length }, key: frame.key };
    return branch;
  };
  const end = (offset: number, length: number) => {
    const span = frames.pop()?.branch?.place?.value;
    if (span) span.length = offset + length - span.offset;
  };
  visit(
    text,
    {
      onObjectBegin: (offset) => void frames.push({ branch: meet(offset, 1), step: '' }),
      onArrayBegin: (offset) => void frames.push({ branch: meet(offset, 1), step: 0 }),
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: (_value, offset, length) => void meet(offset, length),
      onObjectProperty(name, offset, length) {
        const frame = frames.at(-1);
        if (frame?.branch) Object.assign(frame, { step: name, key: { offset, length } });
      },
    },
    TOLERANT,
  );
  return chains.map((chain) => chain.findLast(({ place }) => place)?.place ?? { value: START });
}

/** A file that has been parsed may know a quicker way. */
export function locateOne(source: { text: string; locate?(paths: JsonPath[]): Place[] }, path: JsonPath): Place {
  return (source.locate?.([path]) ?? locate(source.text, [path]))[0] ?? { value: START };
}
