// What this user has agreed to run. It is kept in their own configuration folder, which no clone or pull can write.
import type { Board } from '../board/board';
import { writing } from '../changes/apply';
import { asJsonFile } from '../changes/plan';
import { isRecord } from '../diagnostics/json';
import type { Verification } from '../schema/tasks';
import { StudioError } from '../studio-error';
import { variable } from '../system/machine';
import { namesIn, readJson, remove } from '../system/own-files';
import { sha256OfShort } from '../system/short-hash';

export type Consent = 'sandboxed' | 'outside-sandbox';

export const argvOf = ({ command, args = [] }: Verification): string[] => [command, ...args];

/** For a person to read. What a terminal would obey, or an eye would miss, is spelled out. */
export function commandText(verification: Verification): string {
  const escape = (letter: string) =>
    letter.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const quoted = (word: string) =>
    JSON.stringify(word).replace(/[^ -~]/gu, (letter) =>
      /[\p{C}\p{Z}\p{DI}]/u.test(letter) ? escape(letter) : letter,
    );
  return argvOf(verification)
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quoted(word)))
    .join(' ');
}

function folderFor({ files: { path }, machine, root }: Board): string {
  const chosen = variable(machine, machine.platform === 'win32' ? 'APPDATA' : 'XDG_CONFIG_HOME');
  const base = chosen && path.isAbsolute(chosen) ? chosen : path.join(machine.home, '.config');
  return path.join(base, 'open-gamestudio', 'consent', sha256OfShort(root).slice(0, 24));
}

const fileFor = (board: Board, verification: Verification) =>
  board.files.path.join(folderFor(board), `${sha256OfShort(JSON.stringify(argvOf(verification)))}.json`);

export function consentFor(board: Board, verification: Verification): Consent | undefined {
  try {
    const stored = readJson(fileFor(board, verification));
    if (!isRecord(stored)) return undefined;
    return stored.outsideSandbox === true ? 'outside-sandbox' : 'sandboxed';
  } catch {
    // Consent that cannot be read is asked for again.
    return undefined;
  }
}

export interface ConsentOptions {
  /** Consent to the verification's commands, for this once. */
  allowCommand?: boolean;
  /** With `allowCommand`, or a consent that is stored. */
  outsideSandbox?: boolean;
}

/** The least that the user has allowed any of these. */
export function consentTo(
  board: Board,
  commands: readonly Verification[],
  options: ConsentOptions = {},
): Consent | undefined {
  const stored = commands.map((command) => consentFor(board, command));
  if (stored.includes(undefined) && !options.allowCommand) return undefined;
  const isOutside = stored.length > 0 && stored.every((each) => each === 'outside-sandbox');
  return options.outsideSandbox || isOutside ? 'outside-sandbox' : 'sandboxed';
}

export const lacksConsent = (commands: readonly Verification[]): StudioError =>
  new StudioError(
    'run_refused',
    `Its verification command comes from the project's files, and you have not allowed it: ${commands.map(commandText).join(', then ')}`,
    'If you trust it, allow it when asked.',
  ).lacking('consent');

/** Where `outsideSandbox` is not said, an earlier answer to it stands. */
export async function allowCommand(board: Board, verification: Verification, outsideSandbox?: boolean): Promise<void> {
  const file = fileFor(board, verification);
  outsideSandbox ??= consentFor(board, verification) === 'outside-sandbox';
  const stored = { schemaVersion: 1, project: board.root, command: commandText(verification), outsideSandbox };
  await writing(file, () => board.writer().put(file, asJsonFile(stored)));
}

/** Withdraws every consent for this project, and says how many there were. */
export async function forgetCommands(board: Board): Promise<number> {
  const folder = folderFor(board);
  const { length } = namesIn(folder);
  await writing(folder, () => remove(folder));
  return length;
}
