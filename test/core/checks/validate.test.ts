import assert from 'node:assert/strict';
import fc from 'fast-check';
import { catalogOf, Folder, StudioError, validateStudio } from '../../../core';
import { tasksCheck } from '../../../core/checks/tasks';
import { board, builtIn, config, CONFIG, game, handWritten, problemsIn, rangeOf, role } from '../../support/checks';
import { rootOf, STUDIO, studio, task, TASKS, template, workflow } from '../../support/checks';

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const codesOf = (problems) => problems.map(({ code }) => code);

describe('validation', () => {
  const statuses = async (files) =>
    Object.fromEntries(
      (await validateStudio(await builtIn(), rootOf(files))).results.map(({ id, status }) => [id, status]),
    );

  it('checks custom entries in a game that is not set up, and asks for nothing more', async () => {
    assert.deepEqual(await problemsIn(game(config({ roles: [role()] }))), []);
    assert.deepEqual(codesOf(await problemsIn(game(config({ roles: [role({ id: 'bard' })] })))), [
      'codex.customization.config.prefix',
    ]);
  });

  it('checks a board and approvals in a game that is not set up, and asks for set-up only where there is nothing', async () => {
    assert.deepEqual(await problemsIn(game(board(task('a')))), []);
    assert.deepEqual(codesOf(await problemsIn(game({ '.codex/approvals.json': '[]' }))), ['codex.project.approvals']);
    assert.deepEqual(codesOf(await problemsIn(game({}))), ['codex.project.studio.missing']);
  });

  it('skips what a broken studio.json hides, and passes none of it', async () => {
    const found = await statuses(await studio({ [STUDIO]: '<<<<<<< HEAD\n' }));
    for (const id of ['codex.project.roles', 'codex.project.context_manifest', 'codex.generated'])
      assert.equal(found[id], 'skip', id);
    assert.equal(found['codex.project.tasks'], 'pass');
  });

  for (const [how, run] of Object.entries({
    throws: () => assert.fail('Boom'),
    rejects: () => Promise.reject(new Error('Boom')),
  })) {
    it(`gives an error for a check that ${how}, and runs the others`, async () => {
      const root = rootOf(await studio(board(task('a', { role: 'nobody' }))));
      const faulty = { id: 'codex.customization.config', file: CONFIG, passed: '', run };
      const [crash, other] = (await validateStudio(await builtIn(), root, [faulty, tasksCheck])).diagnostics;
      assert.deepEqual(
        [crash.code, crash.severity, crash.file, other.code],
        ['codex.customization.config.crashed', 'error', CONFIG, 'codex.project.tasks.unknown_role'],
      );
      assert.match(crash.message, /Boom/);
    });
  }

  it('passes no check when the studio cannot even be read', async () => {
    const { results } = await validateStudio(await builtIn(), new Folder(undefined, '/game'));
    assert.ok(results.length > 10);
    for (const { id, diagnostics } of results) assert.deepEqual(codesOf(diagnostics), [`${id}.crashed`]);
  });

  describe('of a half-typed config.json', () => {
    const text = handWritten({
      schemaVersion: 1,
      roles: [role({ areas: ['docs'] })],
      workflows: [
        workflow({
          role: 'custom-bard',
          objective: 'Check {{a}} 🎮',
          inputs: [{ name: 'a', label: 'A', type: 'text', default: 'x' }],
          deliverable: { description: 'notes', path: 'docs/{{topic}}.md' },
          templateIds: ['custom-sheet'],
          aliases: ['lore'],
        }),
      ],
      templates: [template({ workflows: ['custom-lore'], tags: ['sheet'], requiredSections: ['# Purpose'] })],
    });

    async function survives(damaged) {
      const files = game({ [CONFIG]: damaged });
      const problems = await problemsIn(files);
      const lines = problems.map((each) => `${each.code} ${rangeOf(each)} ${each.message}`);
      assert.deepEqual(lines, [...new Set(lines.filter((line) => !line.includes('.crashed')))], damaged);
      for (const { file, span } of problems) assert.ok(span.offset + span.length <= files[file].length, damaged);
      return problems;
    }

    it('finds an error wherever it is cut off', async () => {
      assert.deepEqual(await survives(text), []);
      for (let end = 0; end <= text.lastIndexOf('}'); end++)
        assert.ok((await survives(text.slice(0, end))).length > 0, text.slice(0, end));
    });

    it('never crashes or repeats itself, nor do its fixes and entries', async () => {
      const pieces = [
        '',
        '"',
        '\\',
        ',',
        ':',
        '{',
        '}',
        '[',
        ']',
        'null',
        '0',
        '{}',
        '[]',
        '//',
        '/*',
        '\n',
        '🎮',
        'x',
      ];
      const change = fc.tuple(fc.nat(text.length), fc.nat(12), fc.constantFrom(...pieces));
      const ours = (error) => assert.ok(error instanceof StudioError, error);
      await fc.assert(
        fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 3 }), async (changes) => {
          const damaged = changes.reduce((all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut), text);
          for (const { edits } of (await survives(damaged)).flatMap(({ fixes = [] }) => fixes))
            await Promise.resolve().then(edits).catch(ours);
          const catalog = await catalogOf(await builtIn(), rootOf(game({ [CONFIG]: damaged })));
          for (const entry of ['roles', 'workflows', 'templates'].flatMap((kind) => catalog.custom(kind)))
            await catalog.body(entry).catch(ours);
        }),
      );
    });

    for (const wrong of ['null', '[[]]', '{"toString": 1}', '"__proto__"']) {
      it(`never crashes on ${wrong} in place of any value`, async () => {
        const values = text.matchAll(/(?<=: |^ +)("[^"\n]*"|\d)(?!:)|(?<=: )\[[^[\]{}]*\]/gm);
        for (const { 0: value, index } of values)
          await survives(text.slice(0, index) + wrong + text.slice(index + value.length));
      });
    }
  });

  describe('of very large files', () => {
    const onBoard = async (tasks) => problemsIn(await studio({ [TASKS]: JSON.stringify({ schemaVersion: 2, tasks }) }));

    it('stops at 5,000 problems, and says so', async () => {
      const problems = await problemsIn(game({ [CONFIG]: `{"schemaVersion": 1, "roles": [${'{},'.repeat(9000)}]}` }));
      assert.equal(problems.length, 5001);
      assert.match(problems.find(({ code }) => code.endsWith('.limit')).message, /5,000/);
    });

    it("counts the problems in the entries' own files toward that limit", async () => {
      const workflows = many(60, (index) => workflow({ id: `custom-${index}`, file: `${index}.md` }));
      const method = many(100, (index) => `{{input${index}}}`).join('\n');
      const methods = Object.fromEntries(workflows.map(({ file }) => [file, method]));
      assert.ok((await problemsIn(game({ ...config({ workflows }), ...methods }))).length <= 5001);
    });

    it('says so when it stops at syntax errors', async () => {
      const roles = many(200, (index) => role({ id: `custom-${index}` }));
      const problems = await problemsIn(
        game({ [CONFIG]: handWritten({ schemaVersion: 1, roles }).replaceAll('"Bard",', '"Bard"') }),
      );
      assert.ok(problems.length === 200 || problems.some(({ code }) => code.endsWith('.limit')), `${problems.length}`);
    });

    it('places a problem far down a long list', async () => {
      const tasks = many(1600, (index) =>
        task(`t${index}`, [499, 500, 1599].includes(index) && { status: `${index}` }),
      );
      const text = JSON.stringify({ schemaVersion: 2, tasks });
      assert.deepEqual(
        (await onBoard(tasks)).map(({ span }) => text.substr(span.offset, span.length)),
        ['"499"', '"500"', '"1599"'],
      );
    });

    it('follows a chain of 50,000 tasks to the one cycle that closes it', async () => {
      const problems = await onBoard(
        many(50_000, (index) => task(`t${index}`, { dependencies: [`t${(index + 1) % 50_000}`] })),
      );
      assert.deepEqual(codesOf(problems), ['codex.project.tasks.cycle']);
      assert.ok(problems[0].message.length < 300);
    });
  });
});
