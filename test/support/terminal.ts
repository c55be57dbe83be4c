import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { CLI } from './paths';

const quoted = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Skips the calling suite where util-linux's `script` is not there to give the CLI a terminal. */
export function needsTerminal() {
  before(function () {
    if (spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout?.includes('util-linux')) return;
    console.log('      skipped: a terminal needs the script command of util-linux');
    this.skip();
  });
}

/** Runs the CLI in a terminal. `keysFor` is given what is new on the screen, and gives keys to press if that is a question. */
export async function answering(cwd, args, keysFor, env = {}) {
  const command = `exec ${[process.execPath, CLI, ...args].map(quoted).join(' ')}`;
  const child = spawn('script', ['--quiet', '--return', '--command', command, '/dev/null'], {
    cwd,
    env: { ...process.env, SHELL: '/bin/sh', ...env },
    timeout: 60_000,
  });
  let [screen, read] = ['', 0];
  child.stdout.setEncoding('utf8').on('data', (text) => {
    screen += stripVTControlCharacters(text);
    const keys = keysFor(screen.slice(read));
    if (keys === undefined) return;
    read = screen.length;
    child.stdin.write(keys);
  });
  const [status] = await once(child, 'close');
  // `script` exits with 0 when it is stopped.
  if (child.killed) throw new Error(`It never ended:\n${screen}`);
  return { status, screen };
}

/** Each of `answers` is a question that must be asked, and the keys to press then. */
export async function inTerminal(cwd, args, answers, env = {}) {
  const waiting = [...answers];
  const keysFor = (shown) => (waiting[0]?.[0].test(shown) ? waiting.shift()[1] : undefined);
  const ended = await answering(cwd, args.split(' '), keysFor, env);
  if (waiting.length > 0) throw new Error(`It never asked ${waiting[0][0]}:\n${ended.screen}`);
  return ended;
}
