import { MIB } from '../project/folder';
import { borrowBytes, endsOf } from '../system/bounded-read';
import { errorCode } from '../system/disk';
import { decode } from '../system/decode';
import { withUnixLineEnds } from '../text/format';
import { extensionOf } from '../text/paths';
import type { Checker, GameFile, Rule } from './rule';

const MAX_MIB = 32;
const LFS_POINTER = 'version https://git-lfs.github.com/spec/';

/** Where a file's content is: at an absolute path, or in an editor's buffer. */
export type Content = { at: string } | { text: string };

export interface Scan {
  facts: [Rule, unknown][];
  /** With a `reason` where the user should hear of it. A binary file or an LFS pointer has none. */
  unread?: { reason?: string };
  crashes?: string[];
}

const NOTHING: Scan = { facts: [] };

// UTF-16 is full of zeros, and starts with its mark.
const isBinary = (start: Buffer) => start.includes(0) && (start[0] ?? 0) < 0xfe;

class TextFile implements GameFile {
  private blanked?: string;

  constructor(
    readonly path: string,
    readonly extension: string,
    readonly text: string,
    readonly version: readonly number[],
    private readonly blank: ((text: string) => string) | undefined,
  ) {}

  get code(): string {
    return (this.blanked ??= this.blank?.(this.text) ?? this.text);
  }
}

/** Hands each file to the rules that read its kind. */
export class Scanner {
  private readonly readers = new Map<string, Rule[]>();
  private readonly peekers = new Map<string, Rule[]>();

  constructor(private readonly checker: Checker) {
    const add = (to: Map<string, Rule[]>, rule: Rule, extensions: readonly string[] = []) =>
      new Set(extensions).forEach((extension) => to.set(extension, [...(to.get(extension) ?? []), rule]));
    for (const rule of checker.rules) {
      add(this.readers, rule, rule.reads);
      add(this.peekers, rule, rule.peeks);
    }
  }

  wants(path: string): boolean {
    const extension = extensionOf(path);
    return this.readers.has(extension) || this.peekers.has(extension);
  }

  open(path: string, content: Content, version: readonly number[] = []): GameFile | Scan {
    let reason: string | undefined;
    const fits = (start: Buffer, size: number) => {
      if (isBinary(start.subarray(0, 8000))) return false;
      if (size > MAX_MIB * MIB) reason = `it is larger than ${MAX_MIB} MiB`;
      return !reason;
    };
    let text;
    try {
      const bytes = 'at' in content ? borrowBytes(content.at, fits) : undefined;
      text = 'text' in content ? withUnixLineEnds(content.text) : bytes && decode(bytes);
    } catch (error) {
      return failure(error);
    }
    if (text === undefined || text.startsWith(LFS_POINTER) || text.slice(0, 8000).includes('\0'))
      return { facts: [], unread: { reason } };
    const extension = extensionOf(path);
    return new TextFile(path, extension, text, version, this.checker.languages[extension]);
  }

  scan(path: string, content: Content, version?: readonly number[]): Scan {
    const extension = extensionOf(path);
    const peekers = this.peekers.get(extension);
    if (peekers) {
      try {
        const ends = endsOf('at' in content ? content.at : Buffer.from(content.text));
        return gather(peekers, (rule) => rule.peek?.(ends, path));
      } catch (error) {
        return failure(error);
      }
    }
    const file = this.open(path, content, version);
    return 'facts' in file ? file : gather(this.readers.get(extension) ?? [], (rule) => rule.scan?.(file));
  }
}

function failure(error: unknown): Scan {
  const code = errorCode(error);
  if (!code) throw error;
  // A file that went while the check ran is about to be reported as gone.
  return { facts: [], unread: { reason: code === 'ENOENT' ? undefined : `it could not be read (${code})` } };
}

function gather(rules: readonly Rule[], factsOf: (rule: Rule) => unknown): Scan {
  let scan: Scan | undefined;
  for (const rule of rules) {
    try {
      const facts = factsOf(rule);
      if (facts !== undefined) (scan ??= { facts: [] }).facts.push([rule, facts]);
    } catch (error) {
      ((scan ??= { facts: [] }).crashes ??= []).push(String(error));
    }
  }
  return scan ?? NOTHING;
}
