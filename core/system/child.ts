import type { ChildProcess } from 'node:child_process';
import { closeSync, readFileSync } from 'node:fs';
import type crossSpawn from 'cross-spawn';
import { lineSplitter } from './lines';
import { isAlive } from './liveness';
import { namesIn } from './own-files';
import { pause } from './pause';
import { realPipe, type Pipe } from './pipe';
import { optionsFor, outputOf, systemProgram, type ProcessSpec } from './process';

const GRACE_MS = 2000;
// A program may leave a helper behind that holds its pipes open.
const DRAIN_MS = 1000;
const MAX_LINE = 4 * 1024 * 1024;

export interface Watchers {
  input?: string;
  /** Both streams come as `stdout`, in order, where the system has a real pipe for that. */
  asOneStream?: boolean;
  signal: AbortSignal;
  onStart(this: void, pid: number): void;
  /** As many lines as have come together, without their ends. A program may print millions. */
  onLines(this: void, lines: string[], stream: 'stdout' | 'stderr'): void;
}

export interface Exit {
  /** Absent where it never started, or a signal ended it. */
  code?: number;
  startError?: string;
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has gone already.
  }
}

/** Each process with its parent. Many a Linux container has no `ps`. */
async function parentage(): Promise<number[][]> {
  if (process.platform === 'linux')
    return namesIn('/proc').flatMap((name) => (/^\d+$/.test(name) ? [[Number(name), linuxParentOf(name)]] : []));
  const { stdout } = await outputOf(systemProgram('ps', ['-A', '-o', 'pid=', '-o', 'ppid=']));
  return Array.from(stdout.matchAll(/(\d+) +(\d+)/g), ([, child, parent]) => [Number(child), Number(parent)]);
}

function linuxParentOf(pid: string): number {
  try {
    return Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1]);
  } catch {
    return 0;
  }
}

/** Codex gives each command a session of its own, so its process group is not enough. */
async function withDescendants(pid: number): Promise<number[]> {
  const pairs = await parentage();
  const family = new Set([pid]);
  for (const member of family) for (const [child, parent] of pairs) if (child && parent === member) family.add(child);
  return [...family];
}

/** `pid` must lead its own process group. */
export async function stopTree(pid: number): Promise<void> {
  if (process.platform === 'win32') {
    await outputOf(systemProgram('taskkill.exe', ['/pid', String(pid), '/T', '/F']));
    return;
  }
  const family = await withDescendants(pid);
  for (const each of [-pid, ...family]) send(each, 'SIGTERM');
  for (const deadline = Date.now() + GRACE_MS; family.some(isAlive) && Date.now() < deadline;) await pause(20);
  for (const each of [-pid, ...family.filter(isAlive)]) send(each, 'SIGKILL');
}

/** Runs a program with no shell, and keeps none of its output. Aborting stops all that it started. */
export async function runChild(spec: ProcessSpec, watchers: Watchers): Promise<Exit> {
  const pipe = watchers.asOneStream ? await realPipe() : undefined;
  return supervise(spec, watchers, pipe).finally(() => pipe?.reader.destroy());
}

async function supervise(spec: ProcessSpec, { input, signal, onStart, onLines }: Watchers, pipe?: Pipe): Promise<Exit> {
  let child: ChildProcess;
  try {
    if (signal.aborted) return {};
    const output = pipe?.descriptor ?? 'pipe';
    const spawn = require('cross-spawn') as typeof crossSpawn;
    child = spawn(spec.command, spec.args, {
      ...optionsFor(spec),
      stdio: ['pipe', output, output],
      detached: process.platform !== 'win32',
    });
  } catch (error) {
    // Some failures, such as arguments that are too long, are thrown rather than emitted.
    return { startError: (error as Error).message };
  } finally {
    if (pipe) closeSync(pipe.descriptor);
  }
  const streams = { stdout: pipe?.reader ?? child.stdout, stderr: child.stderr };
  const { pid } = child;
  let stopping: Promise<void> | undefined;
  let thrown: { error: unknown } | undefined;
  const stop = () => void (stopping ??= pid === undefined ? undefined : stopTree(pid));
  signal.addEventListener('abort', stop);
  // It may exit before it has read its input.
  child.stdin?.on('error', () => undefined).end(input);
  const splitters = (['stdout', 'stderr'] as const).map((stream) => {
    const splitter = lineSplitter(MAX_LINE, (lines) => {
      try {
        if (!thrown) onLines(lines, stream);
      } catch (error) {
        // Such as a full disk. Nothing may go on working unobserved.
        thrown = { error };
        stop();
      }
    });
    streams[stream]?.setEncoding('utf8').on('data', splitter.write);
    return splitter;
  });
  if (pid !== undefined) onStart(pid);
  let drain: NodeJS.Timeout | undefined;
  const exit = await new Promise<Exit>((resolve) => {
    child.on('error', ({ message }) => resolve({ startError: message }));
    child.on('exit', (code) => {
      // If this process was held up meanwhile, the timer is due before the pipes have been read.
      drain = setTimeout(() => setImmediate(resolve, { code: code ?? undefined }), DRAIN_MS);
    });
    const isRead = new Promise((done) => (pipe ? pipe.reader.on('close', done) : done(true)));
    child.on('close', (code) => void isRead.then(() => resolve({ code: code ?? undefined })));
  });
  clearTimeout(drain);
  signal.removeEventListener('abort', stop);
  child.stdout?.destroy();
  child.stderr?.destroy();
  for (const { flush } of splitters) flush();
  await stopping;
  if (thrown) throw thrown.error;
  return exit;
}
