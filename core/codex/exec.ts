import type { Usage } from '../schema/runs';
import { runChild } from '../system/child';
import { parseEvent, type CodexEvent } from './events';
import { complaintIn, explainFailure, NO_NETWORK } from './failure';
import type { Executable } from './npm-launcher';

const MAX_STDERR = 8000;
// Codex itself waits for ever. Work that is under way is worth a longer wait than work that never began.
const OFFLINE_MS = { atStart: 8000, later: 120_000 };

export interface Turn {
  root: string;
  flags: string[];
  prompt: string;
  /** The thread to go on with. */
  resume?: string;
  signal: AbortSignal;
  onStart(this: void, pid: number): void;
  onLine(this: void, line: string): void;
  onEvent(this: void, event: CodexEvent): void;
}

export interface TurnResult {
  reply?: string;
  /** Of the whole thread so far. */
  usage?: Usage;
  failure?: { message: string; nextStep: string };
}

/** One turn of `codex exec`. It has succeeded only if it says that it completed and also exits with 0. */
export async function execTurn(codex: Executable, turn: Turn): Promise<TurnResult> {
  const { root, flags, resume } = turn;
  const args = [
    'exec',
    '--json',
    '--skip-git-repo-check',
    '-C',
    root,
    ...flags,
    '-c',
    'approval_policy=never',
    ...(resume ? ['resume', resume] : []),
    '-',
  ];
  const result: TurnResult = {};
  const offline = new AbortController();
  let [stderr, error, hasBegun] = ['', '', false];
  let patience: NodeJS.Timeout | undefined;

  function hear(event: CodexEvent): void {
    if (event.kind === 'message') result.reply = event.text;
    if (event.kind === 'completed') result.usage = event.usage;
    if ('message' in event) {
      error = event.message;
      if (error.includes(NO_NETWORK))
        patience ??= setTimeout(() => offline.abort(), hasBegun ? OFFLINE_MS.later : OFFLINE_MS.atStart);
    } else if (event.kind !== 'thread' && event.kind !== 'warning') {
      clearTimeout(patience);
      [patience, error, hasBegun] = [undefined, '', true];
    }
    turn.onEvent(event);
  }

  function take(line: string, stream: 'stdout' | 'stderr'): void {
    if (stream === 'stderr') return void (stderr = `${stderr}${line.slice(0, MAX_STDERR / 2)}\n`.slice(-MAX_STDERR));
    turn.onLine(line);
    const event = parseEvent(line);
    if (event) hear(event);
  }

  const { code, startError } = await runChild(
    { ...codex, args: [...codex.args, ...args], cwd: root },
    {
      input: turn.prompt,
      signal: AbortSignal.any([turn.signal, offline.signal]),
      onStart: turn.onStart,
      onLines: (lines, stream) => lines.forEach((line) => take(line, stream)),
    },
  ).finally(() => clearTimeout(patience));
  if (code === 0 && result.usage) return result;
  // What is on stderr when a signal ends it is only its log.
  const exited = code === 0 ? 'it ended without completing its turn' : complaintIn(stderr) || `it exited with ${code}`;
  return {
    ...result,
    failure: explainFailure(startError ?? (error || (code === undefined ? 'it was killed' : exited))),
  };
}
