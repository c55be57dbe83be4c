import type { Span } from '../../../diagnostics/diagnostic';
import { blankGdscript } from '../../../game-checks/languages/gdscript';
import type { GameFile } from '../../../game-checks/rule';
import { detached } from '../../../text/span';
import { SCENE_FILES, sceneIn, type Value } from './scene-file';

export const SCRIPT_HOLDERS = ['gd', 'cs', ...SCENE_FILES];

/** A script file, or a script built into a scene. */
export interface Script {
  isCsharp: boolean;
  text: string;
  readonly code: string;
  /** From an offset in `text` to one in the file. */
  inFile(this: void, offset: number): number;
}

function builtIn(file: GameFile, { offset, length }: Span): Script {
  const dropped: number[] = [];
  const text = file.text.slice(offset, offset + length).replace(/\\([^])/g, (_, letter: string, index: number) => {
    dropped.push(index - dropped.length);
    return { n: '\n', t: '\t' }[letter] ?? letter;
  });
  function inFile(at: number): number {
    let [low, high] = [0, dropped.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((dropped[middle] ?? 0) < at) low = middle + 1;
      else high = middle;
    }
    return offset + at + low;
  }
  return { isCsharp: false, text, code: blankGdscript(text), inFile };
}

class WholeFile implements Script {
  readonly isCsharp: boolean;
  readonly text: string;
  readonly inFile = Number;

  constructor(private readonly file: GameFile) {
    this.isCsharp = file.extension === 'cs';
    this.text = file.text;
  }

  get code(): string {
    return this.file.code;
  }
}

export function scriptsIn(file: GameFile): Script[] {
  if (SCENE_FILES.includes(file.extension)) return sceneIn(file).scripts.map((span) => builtIn(file, span));
  return [new WholeFile(file)];
}

const OPENING = /\s*(?:[&@r])?"/y;
const AFTER_ARGUMENT = /\s*[,)]/y;

/** The plain string that comes next in the code, and where it ends. One with an escape, but for `\\`, is not plain. */
export function literalAt(script: Script, from: number): (Value & { end: number }) | undefined {
  OPENING.lastIndex = from;
  if (!OPENING.test(script.code)) return undefined;
  const start = OPENING.lastIndex;
  const close = script.code.indexOf('"', start);
  if (close === -1) return undefined;
  const body = script.text.slice(start, close);
  if (/["\n]|^''|\\/.test(body.replaceAll('\\\\', ''))) return undefined;
  const offset = script.inFile(start);
  return {
    text: detached(body.replaceAll('\\\\', '\\')),
    offset,
    length: script.inFile(close) - offset,
    end: close + 1,
  };
}

/** A literal that is a whole argument, and not the start of a sum or a format. `end` is past its comma or bracket. */
export function argumentAt(script: Script, from: number): (Value & { end: number }) | undefined {
  const literal = literalAt(script, from);
  if (!literal) return undefined;
  AFTER_ARGUMENT.lastIndex = literal.end;
  return AFTER_ARGUMENT.test(script.code) ? { ...literal, end: AFTER_ARGUMENT.lastIndex } : undefined;
}

/** What a call at `index` is made on: `''` for nothing, and `?` for anything but a name. */
export function receiverAt({ code }: Script, index: number): string {
  if (code[index - 1] !== '.') return '';
  let start = index - 1;
  while (/\w/.test(code[start - 1] ?? '')) start--;
  return code.slice(start, index - 1) || '?';
}

/** Add-ons reach for optional neighbours, and tests ask for what is not there on purpose. */
export const mayExpectAbsence = (path: string): boolean => /(?:^|\/)(?:addons|tests?)\//i.test(path);
