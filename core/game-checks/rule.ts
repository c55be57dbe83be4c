import type { Diagnostic, Severity, Span } from '../diagnostics/diagnostic';
import type { GameCode } from './codes';
import type { Ends } from '../system/bounded-read';
import type { FolderEntry } from '../system/files';

/** Paths here are from the game's folder, with `/`. */
export interface GameFile {
  path: string;
  /** In lower case, with no dot. */
  extension: string;
  /** With no byte-order mark, and `\n` line ends. */
  text: string;
  /** The text as `Checker.languages` blanks it, worked out once for all rules. */
  readonly code: string;
  /** The game's, so that a scan need keep only what this version objects to. */
  version: readonly number[];
}

export interface Problem {
  file: string;
  code: GameCode;
  severity: Severity;
  span: Span;
  message: string;
  /** What tells it from others of its code in its file, and stays the same when lines or files move. */
  subject: string;
  /** Only where it is certain. */
  fix?: { title: string; edits: { span: Span; text: string }[] };
}

export interface GameDiagnostic extends Diagnostic {
  subject: string;
}

/**
 * One subject. `scan` sees one file, and its facts are kept until that file changes, so they are small and hold no slice
 * of the text (see `detached`). `judge` runs after every edit, over the facts of all files.
 */
export interface Rule<Facts = unknown> {
  /** Extensions. */
  reads?: readonly string[];
  scan?(this: void, file: GameFile): Facts | undefined;
  /** Extensions of binary files, of which only the two ends are read. */
  peeks?: readonly string[];
  peek?(this: void, ends: Ends, path: string): Facts | undefined;
  judge(this: void, game: GameView, found: ReadonlyMap<string, Facts>): Iterable<Problem>;
}

/** An engine's checks. They are apart from `Engine`, so that a prompt does not pay for their code. */
export interface Checker {
  rules: readonly Rule[];
  /** From the names in the game's own folder, the file that makes it a project. */
  projectFile(this: void, entries: readonly FolderEntry[]): string;
  release(this: void, projectFile: GameFile): string | undefined;
  /** A sound project file may name no release. */
  mayOmitRelease?: boolean;
  /** Whether the engine leaves a folder alone. Caches, nested games and names that start with a dot always are. */
  hides?(this: void, folder: string, entries: readonly FolderEntry[]): boolean;
  /** By extension: gives a text of the same length and lines, with comments and the insides of strings as spaces. */
  languages: Record<string, (text: string) => string>;
}

/** A game at one moment. */
export interface GameView {
  /** As the game's files write it, such as `2020.3.48f1`. */
  release?: string;
  /** `[4, 6]`; shorter or empty where the game's files do not say. */
  version: readonly number[];
  /** All that the engine sees. A link counts as a file. */
  files: ReadonlySet<string>;
  folders: ReadonlySet<string>;
  /** Links, and files or folders that a rule would have read but could not. What seems to be nowhere may be in one. */
  unread: ReadonlySet<string>;
  /** The game before the run, or when the editor first checked it. Only its facts and sets are to be used. */
  before?: GameView;
  factsOf<Facts>(rule: Rule<Facts>): ReadonlyMap<string, Facts>;
  /** The path as the disk spells it, matching in any case if it must. It looks into hidden folders and links too. */
  find(path: string): string | undefined;
  /** For a few files, such as settings. */
  file(path: string): GameFile | undefined;
}

/** For what several rules work out from one file. They are given it one after another, so only the last is kept. */
export function onceAFile<T>(work: (file: GameFile) => T): (file: GameFile) => T {
  let last: { text: string; result: T } | undefined;
  return (file) => (last = last?.text === file.text ? last : { text: file.text, result: work(file) }).result;
}
