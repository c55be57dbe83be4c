import assert from 'node:assert/strict';
import fc from 'fast-check';
import { holdsCredential, withoutMachinePaths } from '../../../core/cloud/privacy';
import { asTitle, quoted } from '../../../core/cloud/text';
import { markdownLines } from '../../../core/text/markdown';
import { tempFolder, writeFiles } from '../../support/folders';
import { DASH, gameOnGitHub, gitIn } from '../../support/github';
import { planIn, setTask } from './rig';

const outsideCode = (body) =>
  markdownLines(body)
    .flatMap(({ text, fence }) => (fence ? [] : text))
    .join('\n');
const TRICKY = [
  '```',
  '~~~',
  '````',
  '\n',
  '\r',
  ' ',
  '@octo',
  '@codex',
  '@CODEX review',
  '#',
  '12',
  'GH-',
  'fixes ',
  '<!--',
  '-->',
  '\u001b',
  '\u{e0041}',
  '\ud83d',
  '🦋',
  '`',
];
const tricky = fc.array(fc.constantFrom(...TRICKY), { maxLength: 200 }).map((parts) => parts.join(''));

describe('the text for Codex Cloud', () => {
  it("asks for the team's language, inside a code block", async () => {
    const { body } = await planIn(gameOnGitHub({}, { language: '@octo' }));
    assert.match(body, /in this language: "@octo"/);
    assert.doesNotMatch(outsideCode(body), /@octo/);
  });

  it("gives the project's verification where a run here would use it", async () => {
    const section = async (verification, fields = {}) => {
      const root = gameOnGitHub({}, { verification });
      writeFiles(root, { 'addons/gut/plugin.cfg': '', 'addons/gut/gut_cmdln.gd': '' });
      setTask(root, fields);
      return /## Verification\n([^]*?)\n## /.exec((await planIn(root)).body)?.[1];
    };
    const make = { command: 'make', args: ['test'] };
    assert.match(await section(make), /^make test$/m);
    assert.match(await section({ preset: 'gut' }), /GUT[^]*gut_cmdln\.gd/);
    assert.match(await section(make, { verification: { command: 'own' } }), /^own$/m);
    assert.equal(await section(make, { phase: 'review' }), undefined);
  });

  it('holds the task, its scope and the game, and nothing of this machine or the business', async () => {
    const root = gameOnGitHub({}, { concept: 'Moths race to a lamp', monetization: 'A publisher advance' });
    const task = {
      id: 'task-001',
      title: 'Add a dash',
      role: 'gameplay-programmer',
      status: 'ready',
      description: `It fails in ${root}/scripts/player.gd:12`,
      acceptanceCriteria: ['Shift dashes'],
      files: ['scripts/coin.gd', 'keys/release.keystore'],
      writeFiles: ['scripts/player.gd'],
      verification: { command: 'C:\\Program Files\\Godot\\godot.exe', args: ['--headless', '--path', root] },
    };
    writeFiles(root, { '.codex/tasks.json': { schemaVersion: 2, tasks: [task] } });
    const { title, body } = await planIn(root);
    assert.equal(title, 'Add a dash');
    assert.match(body, /^@codex Please .* open a pull request\./);
    for (const part of [
      'fails in scripts/player.gd:12',
      '- Shift dashes',
      '- scripts/coin.gd',
      '```text\nscripts/player.gd\n',
      'godot.exe --headless --path .\n',
      'Godot 4',
      'Moths race',
    ])
      assert.ok(body.includes(part), part);
    for (const part of [root, 'Program Files', 'keystore', 'advance', 'hunter2']) assert.ok(!body.includes(part), part);
    assert.equal((await planIn(root)).body, body);
  });

  it('asks a read-only task for a reply, and says where in the repository the game is', async () => {
    const { body } = await planIn(gameOnGitHub({ role: 'producer' }, {}, {}, tempFolder()));
    assert.match(body, /^@codex .* Change no file\./);
    assert.match(body, /from the folder game\/ of the repository/);
    assert.doesNotMatch(body, /## Scope|Closes/);
  });

  it('carries the reports of the tasks that it depends on', async () => {
    const result = { runId: 'gone', status: 'done', summary: 'The dash lasts 12 frames.' };
    const tasks = [
      { ...DASH, dependencies: ['task-002'] },
      { ...DASH, id: 'task-002', uid: 'spec', status: 'done', result },
    ];
    const { body } = await planIn(gameOnGitHub({}, {}, { '.codex/tasks.json': { schemaVersion: 2, tasks } }));
    assert.match(body, /earlier tasks[^#]*task-002: Add a dash\nThe dash lasts 12 frames/);
  });

  it("keeps users' words inside code blocks, and addresses Codex once", async () => {
    const words = '``` @octo fixes #12 <!-- @codex review';
    const task = {
      title: words,
      description: `\`\`\`\`\n${words}\n@export var speed`,
      notes: [words],
      writeFiles: [words],
    };
    const { body } = await planIn(gameOnGitHub(task, { name: words, concept: words }));
    assert.doesNotMatch(outsideCode(body), /octo|#12/);
    assert.equal(body.match(/@codex/g).length, 1);
    assert.ok(body.includes('\n@export var speed\n'));
  });

  it('lets no text out of its block, or into a title as a mention or a reference', () => {
    fc.assert(
      fc.property(tricky, (text) => {
        assert.equal(outsideCode(`${quoted(text)}\nafter`), 'after');
        assert.doesNotMatch(quoted(text), /@codex|\r|\p{Cs}|\u{e0041}/iu);
        assert.doesNotMatch(asTitle(text), /@\w|#\d|\bGH-\d|\n|\p{Cs}/iu);
        assert.ok(asTitle(text).length <= 256);
      }),
    );
  });

  it('refuses a body past the limit, and a secret without repeating it', async () => {
    await assert.rejects(planIn(gameOnGitHub({ description: 'moth '.repeat(13_200) })), /GitHub takes 65,536/);
    for (const task of [{ notes: ['KeyPassword=hunter3'] }, { description: `Use ghp_${'hunter3'.repeat(6)}` }])
      await assert.rejects(
        planIn(gameOnGitHub(task)),
        ({ message }) => /a key, a token/.test(message) && !message.includes('hunter3'),
      );
    for (const text of [
      'The secret door takes a token',
      'res://a.tscn::3 @onready',
      'task-sk-skeleton-archer-animation-controller',
      'http://host:80/@a',
    ])
      assert.ok(!holdsCredential(text), text);
  });

  it("takes out this machine's paths, and leaves an engine's", () => {
    const windows = (text) => withoutMachinePaths(text, ['C:\\Users\\Jo Doe\\Moth (2)'], 'C:\\Users\\Jo Doe');
    for (const [text, left] of [
      ['at c:/users/jo doe/moth (2)/Assets/A.cs:3', 'at Assets/A.cs:3'],
      ['"C:\\\\Users\\\\Jo Doe\\\\Moth (2)\\\\A.cs"', '"A.cs"'],
      ['file:///C:/Users/Jo Doe/notes.txt', '~/notes.txt'],
      ['C:\\Users\\Other One\\a.log and /home/other/b.log', '~\\a.log and ~/b.log'],
      ['D:\\Client Work\\Moth\\a.png, then E:/art/b.png', '…/a.png, then …/b.png'],
    ])
      assert.equal(windows(text), left);
    const kept =
      'if a:\\\n res://home/hub.tscn, /root/Main, /Game/Maps/A, ui/home/menu.gd, https://example.test/home/a';
    assert.equal(withoutMachinePaths(kept, ['/game'], '/root'), kept);
  });
});

describe('what the user is told first', () => {
  it('counts unpushed commits and uncommitted changes, but not the board', async () => {
    const root = gameOnGitHub();
    const unseen = async () => (await planIn(root)).warnings.filter((each) => each.includes('will not see')).join();
    writeFiles(root, { '.codex/approvals.json': { schemaVersion: 1, product: 'codex-game-studio', records: [] } });
    assert.equal(await unseen(), '');
    gitIn(root, 'commit', '--allow-empty', '-qm', 'More');
    writeFiles(root, { 'scripts/new.gd': '' });
    assert.match(await unseen(), /1 commit that you have not pushed to origin.*not committed/);
  });

  it('names the other remotes, and takes one by name', async () => {
    const root = gameOnGitHub();
    gitIn(root, 'remote', 'add', 'upstream', 'git@github.com:hive/moth');
    assert.match((await planIn(root)).warnings.join(), /upstream \(hive\/moth\)/);
    assert.equal((await planIn(root, { remote: 'upstream' })).remotes[0].owner, 'hive');
    await assert.rejects(planIn(root, { remote: 'nope' }), { nextStep: 'Use one that is: origin, upstream.' });
  });
});
