import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { GameCheck } from '../../../core/game-checks/game-check';
import { introduced } from '../../../core/game-checks/introduced';
import { judge } from '../../../core/game-checks/judge';
import { GameReader } from '../../../core/game-checks/reader';
import { checkerById } from '../../../core/engines/checkers';
import { engineById } from '../../../core/engines/engines';
import { files } from '../../support/core';
import { linkOrSkip, snapshot, tempFolder, writeFiles } from '../../support/folders';
import { asMarks, checkFolder, godot4, unity } from '../../support/game-checks';

const CONFLICT = '<<<<<<< HEAD\n=======\n>>>>>>> other\n';
const where = (diagnostics) => diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`);

const PATHS = ['a.gd', 'b.gd', 'one/a.gd', 'one/two/b.gd', 'one/.gdignore', 'one/two/project.godot', 'three/c.tscn'];
const TEXTS = ['', CONFLICT, 'class_name Same\n', ...PATHS.map((each) => `const A = preload("res://${each}")\n`)];
const step = fc.oneof(
  fc.record({ write: fc.constantFrom(...PATHS), text: fc.constantFrom(...TEXTS) }),
  fc.record({ remove: fc.constantFrom(...PATHS, 'one', 'one/two', 'three') }),
);

function take(root, { write, text, remove }) {
  if (write) writeFiles(root, { [write]: text });
  else fs.rmSync(path.join(root, remove), { recursive: true, force: true });
  return write ?? remove;
}

describe('checking a game', () => {
  it('gives after any changes what a fresh check would, and says so whenever that differs', () =>
    fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 12, size: 'max' }), async (steps) => {
        const root = tempFolder(godot4());
        const check = await GameCheck.under(root);
        let last = await check.run();
        for (const each of steps) {
          const mayDiffer = check.forget([take(root, each)]);
          const fresh = await checkFolder(root);
          assert.deepEqual(asMarks(mayDiffer ? await check.run() : last), asMarks((last = fresh)));
        }
      }),
      { numRuns: 40 },
    ));

  it('reads an unsaved text in place of its file, and the file again once that is gone', async () => {
    const check = await GameCheck.under(tempFolder({ 'game/a.gd': '', 'game/project.godot': '' }));
    const laid = new Map([['game/a.gd', { text: `\r\n${CONFLICT.replaceAll('\n', '\r\n')}` }]]);
    assert.deepEqual(where(await check.run(laid)), ['game/a.gd:2 game.conflict']);
    assert.deepEqual(await check.run(), []);
  });

  it('follows a folder that goes and comes back, when told only of its file', async () => {
    const root = tempFolder({ ...godot4(), 'new/deep/a.gd': CONFLICT });
    const check = await GameCheck.under(root);
    await check.run();
    fs.rmSync(path.join(root, 'new'), { recursive: true });
    check.forget(['new/deep/a.gd', 'project.godot']);
    assert.deepEqual(await check.run(), []);
    writeFiles(root, { 'new/deep/a.gd': CONFLICT });
    check.forget(['new/deep/a.gd']);
    assert.deepEqual(where(await check.run()), ['new/deep/a.gd:1 game.conflict']);
  });

  it('reads everything again when told of a file at the top, and then of the whole game', async () => {
    const root = tempFolder({ ...godot4(), 'a.gd': '', 'b.gd': CONFLICT });
    const check = await GameCheck.under(root);
    await check.run();
    writeFiles(root, { 'b.gd': '' });
    check.forget(['a.gd', '']);
    assert.deepEqual(await check.run(), []);
  });

  it("takes no notice of changes in an engine's cache", async () => {
    const root = tempFolder({ ...godot4(), '.godot/a.cfg': '' });
    const check = await GameCheck.under(root);
    await check.run();
    writeFiles(root, { '.godot/b.cfg': CONFLICT });
    assert.equal(check.forget(['.godot/b.cfg', '.git/index']), false);
  });

  it('checks each game of a folder, or the one above, and writes nothing', async () => {
    const games = { 'a/project.godot': '', 'a/src/x.gd': CONFLICT, 'b/ProjectSettings/x.asset': CONFLICT };
    const root = writeFiles(tempFolder(games), { 'b/ProjectSettings/ProjectVersion.txt': Object.values(unity())[0] });
    const before = snapshot(root);
    assert.deepEqual(where(await checkFolder(root)), [
      'a/src/x.gd:1 game.conflict',
      'b/ProjectSettings/x.asset:1 game.conflict',
    ]);
    assert.deepEqual(where(await checkFolder(path.join(root, 'a/src'))), ['src/x.gd:1 game.conflict']);
    assert.deepEqual(snapshot(root), before);
  });

  it('reads UTF-16, passes over what is binary, and names what is too large', async () => {
    const root = tempFolder({
      ...godot4(),
      'wide.gd': Buffer.from(`\ufeff${CONFLICT}`, 'utf16le'),
      'binary.tres': `RSRC\0\n${CONFLICT}`,
      'large.tres': `${'a'.repeat(300_000)}\n${CONFLICT}`,
      'huge.tres': `${CONFLICT}${'a'.repeat(9000)}`,
    });
    fs.truncateSync(path.join(root, 'huge.tres'), 33 * 1024 * 1024);
    assert.deepEqual(where(await checkFolder(root)), [
      'huge.tres:1 game.unread',
      'large.tres:2 game.conflict',
      'wide.gd:1 game.conflict',
    ]);
  });

  it('reads nothing through a link, and waits for no pipe', async function () {
    const [root, outside] = [tempFolder(godot4()), tempFolder({ 'a.gd': CONFLICT })];
    linkOrSkip(this, outside, path.join(root, 'shared'));
    linkOrSkip(this, path.join(outside, 'a.gd'), path.join(root, 'a.gd'));
    if (process.platform !== 'win32') execFileSync('mkfifo', [path.join(root, 'pipe.gd')]);
    assert.deepEqual(
      (await checkFolder(root)).filter(({ code }) => code !== 'game.unread'),
      [],
    );
  });

  it('reports a rule that throws, and keeps the others', async () => {
    const fail = () => assert.fail('broken');
    const sound = { judge: () => [{ file: 'a.gd', code: 'sound', span: { offset: 0, length: 0 } }] };
    const rules = [{ reads: ['gd'], scan: fail, judge: fail }, sound];
    const reader = new GameReader(files, tempFolder({ ...godot4(), 'a.gd': '' }), engineById.godot, {
      ...checkerById.godot,
      rules,
    });
    const look = await reader.look(new Map(), () => undefined);
    assert.deepEqual(where(judge(look, '')), ['a.gd:1 game.crashed', 'a.gd:1 sound', 'project.godot:1 game.crashed']);
  });
});

describe('what a change has introduced', () => {
  const problem = fc.record({
    file: fc.constantFrom('a', 'b'),
    code: fc.constantFrom('x', 'y'),
    severity: fc.constantFrom('error', 'warning'),
    subject: fc.constantFrom('', 's'),
    line: fc.nat(),
  });

  it('is just what was added, however lines have moved and whatever was mended', () =>
    fc.assert(
      fc.property(fc.array(problem), fc.array(problem), (old, added) => {
        const moved = old.map((each) => ({ ...each, line: each.line + 1 }));
        assert.deepEqual(
          introduced(old, [...moved, ...added], () => false),
          added,
        );
        assert.deepEqual(
          introduced([...old, ...added], moved, () => false),
          [],
        );
      }),
    ));

  const UPROJECT = { 'A.uproject': '{"FileVersion":3,"EngineAssociation":"5.4"}' };
  const VERSION = 'ProjectSettings/ProjectVersion.txt';
  const inner = { 'demo/project.godot': 'config_version=5\n' };
  for (const [name, [was, is, lost]] of Object.entries({
    "the loss of Unity's project file": [unity(), {}, VERSION],
    'a version that is wiped': [unity(), { [VERSION]: '\0\0' }, VERSION],
    "the loss of Unreal's project file": [UPROJECT, {}, 'A.uproject'],
    'the loss of a game in a folder': [inner, {}, 'demo/project.godot'],
    'the loss of a game that had another inside it': [{ ...godot4(), ...inner }, inner, 'project.godot'],
    'nothing where the game has moved': [godot4(), inner],
    'nothing where a project is renamed and goes to a custom build': [UPROJECT, { 'B.uproject': '{"FileVersion":3}' }],
  }))
    it(`is ${name}, whichever side is on the disk`, async () => {
      const laid = (own, other) =>
        new Map([
          ...Object.keys(other).map((file) => [file, 'absent']),
          ...Object.entries(own).map(([file, text]) => [file, { text }]),
        ]);
      for (const [disk, ...sides] of [
        [is, laid(was, is), new Map()],
        [was, new Map(), laid(is, was)],
      ]) {
        const check = await GameCheck.between(tempFolder(disk), ...sides);
        assert.deepEqual(where(await check.introducedSince(...sides)), lost ? [`${lost}:1 game.project_file`] : []);
      }
    });

  it('is nothing in a file of which no earlier copy is kept', async () => {
    const check = await GameCheck.under(
      tempFolder({ ...godot4(), 'a.gd': CONFLICT, 'b.gd': CONFLICT, 'c.gd': CONFLICT }),
    );
    const before = new Map([
      ['a.gd', 'unknown'],
      ['b.gd', 'absent'],
    ] as const);
    assert.deepEqual(where(await check.introducedSince(before)), ['b.gd:1 game.conflict']);
  });
});
