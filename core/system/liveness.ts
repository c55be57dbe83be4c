import { readFileSync, readlinkSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { errorCode } from './disk';
import { outputOf, systemProgram } from './process';

/** Where a process ID means the same process. WSL, containers and Flatpak share a host's name but not its IDs. */
export function processSpace(): string {
  try {
    return `${hostname()} ${process.platform === 'linux' ? readlinkSync('/proc/self/ns/pid') : process.platform}`;
  } catch {
    return hostname();
  }
}

function linuxStatus(pid: number): string[] | undefined {
  try {
    const line = readFileSync(`/proc/${pid}/stat`, 'latin1');
    // The name before these may hold spaces and brackets.
    return line.slice(line.lastIndexOf(')') + 2).split(' ');
  } catch {
    return undefined;
  }
}

export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
  // A zombie still takes signals, and in a container nobody may ever collect it.
  return process.platform !== 'linux' || linuxStatus(pid)?.[0] !== 'Z';
}

/** When the process started, in the system's own terms. IDs are used again, and this tells the two apart. Windows does not say where PowerShell is blocked. */
export async function birthOf(pid: number): Promise<string | undefined> {
  if (process.platform === 'linux') return linuxStatus(pid)?.[19];
  const { ok, stdout } = await outputOf(
    process.platform === 'win32'
      ? systemProgram('WindowsPowerShell/v1.0/powershell.exe', [
          '-NoProfile',
          '-Command',
          `(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`,
        ])
      : { ...systemProgram('ps', ['-o', 'lstart=', '-p', String(pid)]), env: { LC_ALL: 'C', TZ: 'UTC' } },
  );
  return (ok && stdout.trim()) || undefined;
}

/**
 * For where no birth can be had: whether an ID is now certainly another process's than it was at a time. It is after a
 * restart, which Windows' fast start-up does not count as one, so there the program's name is compared too.
 */
export async function isReused(pid: number, lastSeen: number, program = ''): Promise<boolean> {
  if (lastSeen < Date.now() - uptime() * 1000) return true;
  // Other letters come in the console's code page.
  if (process.platform !== 'win32' || !/^[ -~]+$/.test(program)) return false;
  const { stdout } = await outputOf(systemProgram('tasklist.exe', ['/FI', `PID eq ${pid}`, '/FO', 'CSV', '/NH']));
  const name = /^"([^"]+)","\d+"/m.exec(stdout)?.[1];
  return name !== undefined && name.toLowerCase() !== program.toLowerCase();
}
