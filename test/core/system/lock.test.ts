import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { birthOf, processSpace } from '../../../core/system/liveness';
import { awaitLock, holderOf, tryLock } from '../../../core/system/lock';
import { NO_PID, tempFolder, writeFiles } from '../../support/folders';
import { CHECKOUT } from '../../support/paths';
import { isWindows, skipIf } from '../../support/skip';

const newLock = () => path.join(tempFolder(), 'board');
const HOUR = 3_600_000;

function plant(pid, card, age) {
  const lock = writeFiles(newLock(), { [`${pid}.x`]: card });
  const time = new Date(Date.now() - age);
  fs.utimesSync(path.join(lock, `${pid}.x`), time, time);
  return lock;
}

describe('a lock', () => {
  it('has one holder, names it, and leaves nothing behind', async () => {
    const lock = newLock();
    const first = await tryLock(lock, 'first');
    assert.equal((await awaitLock(lock, 'second', () => true)).label, 'first');
    first.release();
    assert.deepEqual(fs.readdirSync(path.dirname(lock)), []);
  });

  it('is not released by one who held it earlier', async () => {
    const lock = newLock();
    const first = await tryLock(lock, 'first');
    first.abandon();
    assert.equal((await holderOf(lock)).isGone, true);
    const second = await tryLock(lock, 'second');
    first.release();
    assert.equal((await holderOf(lock)).label, 'second');
    second.release();
  });

  for (const [way, call] of [
    ['release', 'unlinkSync'],
    ['abandon', 'renameSync'],
  ])
    it(`goes to the next though its file was busy at the ${way}`, async () => {
      const [lock, real] = [newLock(), fs[call]];
      const first = await tryLock(lock, 'first');
      fs[call] = () => assert.fail('EBUSY');
      first[way]();
      fs[call] = real;
      assert.equal((await holderOf(lock)).isGone, false);
      const deadline = Date.now() + 5000;
      const next = await awaitLock(lock, 'second', () => Date.now() > deadline);
      assert.ok('release' in next);
      next.release();
    });

  it('goes to just one of those who find its holder killed', async () => {
    const lock = newLock();
    const script = `require('./core/system/lock.ts').tryLock(process.argv[1], 'child').then(console.log); process.stdin.resume()`;
    const child = spawn(process.execPath, ['--import', 'tsx', '-e', script, lock], { cwd: CHECKOUT });
    try {
      await once(child.stdout, 'data');
      assert.equal((await tryLock(lock, 'early')).label, 'child');
    } finally {
      child.kill('SIGKILL');
    }
    await once(child, 'exit');
    const outcomes = await Promise.all(Array.from({ length: 10 }, () => tryLock(lock, 'heir')));
    const held = outcomes.filter((each) => each.release);
    assert.equal(held.length, 1);
    held[0].release();
  });

  const here = async () => ({ space: processSpace(), birth: await birthOf(process.pid) });
  for (const [name, [pid, card, age, isGone]] of Object.entries({
    'stays with a process that is silent and alive': [process.pid, here, HOUR, false],
    'is freed when another process has taken over the ID': [
      process.pid,
      async () => ({ ...(await here()), birth: '1' }),
      HOUR,
      true,
    ],
    'stays with it when this machine has a new name': [
      process.pid,
      async () => ({ ...(await here()), space: 'far' }),
      HOUR,
      false,
    ],
    'stays with one that could not give its birth': [process.pid, () => ({ space: processSpace() }), 31_000, false],
    'is freed from such a one by a restart': [
      process.pid,
      () => ({ space: processSpace() }),
      os.uptime() * 1000 + HOUR,
      true,
    ],
    'stays with another machine that was just heard from': [NO_PID, () => ({ space: 'far' }), 0, false],
    'is freed when another machine has gone silent': [process.pid, () => ({ space: 'far' }), HOUR, true],
    'is freed when its time lies far ahead': [NO_PID, () => ({ space: 'far' }), -HOUR, true],
    'is freed when it holds only an old stray file': ['Thumbs', () => 'junk', HOUR, true],
  }))
    it(name, async () => {
      const outcome = await tryLock(plant(pid, await card(), age), 'next');
      assert.equal('release' in outcome, isGone);
      outcome.release?.();
    });

  for (const [name, listed, isGone] of [
    ['is kept by the same program', '"NODE.EXE","1","Console","1","50,000 K"', false],
    ['is kept when no program can be named', 'ERROR: Access denied', false],
    ['is freed when the ID is now another program', '"svchost.exe","1","Services","0","9 K"', true],
  ])
    it(`on Windows with PowerShell blocked, ${name}`, async function () {
      skipIf(this, isWindows, 'the stand-in for tasklist is a shell script');
      const [platform, system] = [
        process.platform,
        tempFolder({ 'System32/tasklist.exe': `#!/bin/sh\necho '${listed}'` }),
      ];
      fs.chmodSync(path.join(system, 'System32/tasklist.exe'), 0o755);
      process.env.SystemRoot = system;
      Object.defineProperty(process, 'platform', { value: 'win32' });
      try {
        for (const birth of [undefined, '1']) {
          const lock = plant(process.pid, { space: processSpace(), program: 'node.exe', birth }, 31_000);
          assert.equal((await holderOf(lock)).isGone, isGone);
        }
      } finally {
        Object.defineProperty(process, 'platform', { value: platform });
        delete process.env.SystemRoot;
      }
    });
});
