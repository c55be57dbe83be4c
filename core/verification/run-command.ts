import type { Board } from '../board/board';
import { complaintIn } from '../codex/failure';
import type { Executable } from '../codex/npm-launcher';
import { saysUnstarted, wordThatCmdInterprets } from '../codex/sandboxed-command';
import type { Host } from '../runs/session';
import type { Verification } from '../schema/tasks';
import { runChild } from '../system/child';
import { findProgram } from '../system/find-program';
import { append, openLog } from '../system/own-files';
import { outputOf, type ProcessSpec } from '../system/process';
import { inert, oneLine } from '../text/format';
import { detached } from '../text/span';
import { commandText } from './consent';

const MAX_TAIL = 6000;
const MAX_LOGGED = 64 * 1024 * 1024;
const MAX_SHOWN = 200;
const MAX_KEPT_LINE = 2000;
const MAX_KEPT = 16 * 1024 * 1024;

/** Where a verification runs, and who watches it. */
export interface Site extends Pick<Host, 'signal' | 'show'> {
  board: Board;
  log: string;
  /** With one of Codex's permission profiles. */
  sandbox?: { codex: Executable; profile: ':workspace' | ':read-only' };
  onStart?(this: void, pid: number): void;
}

export interface Ran {
  code?: number;
  /** Those that were asked for. */
  lines: string[];
  /** There were more of those than are kept. */
  overflowed?: boolean;
  /** The end of its output, which is where failures are summed up. */
  tail: string;
  /** Why it never started. */
  refusal?: string;
}

interface Terms {
  keeps?: RegExp;
  hangsAfter?: RegExp;
  env?: Record<string, string>;
  isQuiet?: boolean;
}

/** Runs one command with no shell. */
export async function runCommand(
  { board, log: logFile, sandbox, signal, show, onStart = () => undefined }: Site,
  verification: Verification,
  { keeps, hangsAfter, env = {}, isQuiet }: Terms,
): Promise<Ran> {
  const { files, machine, tree: root } = board;
  let [tail, logged, count, kept] = ['', 0, 0, 0];
  let refusal: string | undefined;
  const lines: string[] = [];

  const program = await findProgram(files, machine, verification.command, root);
  if (!program) return { lines, tail, refusal: 'the program was not found' };
  const unsafe = sandbox && wordThatCmdInterprets([program, ...(verification.args ?? [])], machine.platform);
  if (unsafe) {
    const why = `in the sandbox, cmd.exe would interpret part of ${oneLine(unsafe)}, so allow the command outside it`;
    return { lines, tail, refusal: why };
  }
  function specFor(command: string, args: string[]): ProcessSpec {
    if (!sandbox) return { command, args, cwd: root, env };
    const { codex, profile } = sandbox;
    return {
      command: codex.command,
      args: [...codex.args, 'sandbox', '-P', profile, '-C', root, '--', command, ...args],
      cwd: root,
      env: { ...codex.env, ...env },
    };
  }

  const hung = new AbortController();
  const log = openLog(logFile);
  log.write(`$ ${commandText(verification)}`);
  const { code, startError } = await runChild(specFor(program, verification.args ?? []), {
    signal: AbortSignal.any([signal, hung.signal]),
    asOneStream: true,
    onStart,
    onLines(all) {
      const some = sandbox ? all.filter((line) => !line.startsWith('WARNING: proceeding, even though')) : all;
      if (some.length === 0) return;
      for (const line of some.slice(0, Math.max(0, MAX_SHOWN - count))) {
        // The sandbox says so before anything else. Later, it is the command's own output.
        if (++count <= 5 && sandbox && saysUnstarted(line, program)) refusal = line;
        if (!isQuiet)
          show({ tone: 'quiet', text: count < MAX_SHOWN ? line.slice(0, 400) : '(the rest is in the log)' });
      }
      const text = some.join('\n');
      const plain = inert(text);
      if (logged < MAX_LOGGED) log.write(text);
      logged += text.length + 1;
      tail = `${tail}${plain}\n`.slice(-MAX_TAIL);
      for (const line of plain === text ? some : plain.split('\n')) {
        const start = line.slice(0, MAX_KEPT_LINE);
        if (keeps?.test(start) && (kept += start.length) < MAX_KEPT) lines.push(detached(start));
        if (hangsAfter?.test(start)) hung.abort();
      }
    },
  }).finally(log.close);
  if (logged >= MAX_LOGGED) append(logFile, `(Much is left out here. It ended with:)\n${tail}`);

  const ran = { code, lines, tail, overflowed: kept >= MAX_KEPT };
  if (hung.signal.aborted) return { ...ran, code: undefined };
  if (code === 0 || signal.aborted) return ran;
  const unstarted = startError ?? refusal;
  if (unstarted) return { ...ran, refusal: oneLine(unstarted) };
  // A sandbox that cannot start fails just as the command would.
  const probe = sandbox && (await outputOf(specFor(sandbox.codex.command, [...sandbox.codex.args, '--version'])));
  if (!probe || probe.ok) return ran;
  return { ...ran, refusal: `Codex's sandbox does not start here: ${oneLine(complaintIn(probe.stderr))}` };
}
