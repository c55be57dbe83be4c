import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import fc from 'fast-check';
import { findGit } from '../../../core';
import { remotesOf } from '../../../core/cloud/remote';
import { repositoryAt } from '../../../core/cloud/remote-url';
import { tempFolder } from '../../support/folders';
import { boardAt } from '../../support/runs';

const MOTH = { owner: 'lantern-works', repo: 'moth.game' };

describe("a remote's address", () => {
  it('names the repository in each form that git takes', () => {
    for (const address of [
      'https://github.com/lantern-works/moth.game',
      'https://github.com/lantern-works/moth.game.git/',
      'HTTPS://WWW.GitHub.com:443/lantern-works/moth.game.git',
      'https://user:p@ss@github.com/lantern-works/moth.game.git',
      'git://github.com/lantern-works/moth.game.git',
      'ssh://git@ssh.github.com:443/lantern-works/moth.game.git',
      'git+ssh://git@github.com/lantern-works/moth.game',
      'git@github.com:lantern-works/moth.game.git',
      'github.com:/lantern-works/moth.game',
      'git@github.com-work:lantern-works/moth.game.git',
      'github-personal:lantern-works/moth.game.git',
    ])
      assert.deepEqual(repositoryAt(address), MOTH, address);
  });

  it('is not taken for GitHub when it only looks so', () => {
    for (const address of [
      'https://github.com.example.test/a/b',
      'https://github.com@example.test/a/b',
      'https://example.test/github.com/a/b',
      'https://example.test#@github.com/a/b',
      'https://github-work/a/b',
      'git@github.example.test:a/b',
      'git@gist.github.com:a/b',
      'https://github.com/a',
      'https://github.com/a/b/c',
      'https://github.com/a/..',
      'https://github.com/a/b?x=1',
      'file://github.com/a/b',
      'C:\\github.com\\a\\b',
      '../github.com:a/b',
      '',
    ])
      assert.equal(repositoryAt(address), undefined, address);
  });

  it('gives nothing of a password', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (password) => {
        const address = `https://me:${encodeURIComponent(password)}@github.com/lantern-works/moth.game.git`;
        assert.deepEqual(repositoryAt(address), MOTH);
      }),
    );
  });
});

describe("a project's GitHub remote", () => {
  function repository(remotes) {
    const root = tempFolder({ 'game/project.godot': '' });
    const git = (...args) => execFileSync('git', args, { cwd: root });
    git('init', '-q', '-b', 'feature/wings');
    for (const [name, address] of Object.entries(remotes)) git('remote', 'add', name, address);
    return { git, find: async () => (await remotesOf(await findGit(boardAt(path.join(root, 'game')))))[0] };
  }

  it('is absent where no remote is on GitHub', async () => {
    assert.equal(await repository({}).find(), undefined);
    assert.equal(await repository({ origin: 'https://example.test/a/b' }).find(), undefined);
  });

  it("is the branch's own, else origin, else the first", async () => {
    const { git, find } = repository({ backup: 'git@github.com:a/backup', 'the.team': 'git@github.com:a/team' });
    assert.equal((await find()).repo, 'backup');
    git('remote', 'add', 'origin', 'https://me:hunter2@github.com/a/origin.git');
    assert.deepEqual(await find(), { remote: 'origin', owner: 'a', repo: 'origin' });
    git('config', 'branch.feature/wings.remote', 'the.team');
    assert.equal((await find()).repo, 'team');
  });

  it('is found on either side of an insteadOf rule', async () => {
    const short = repository({ origin: 'hub:a/b' });
    short.git('config', 'url.https://github.com/.insteadOf', 'hub:');
    const mirrored = repository({ origin: 'https://github.com/a/b' });
    mirrored.git('config', 'url.https://example.test/.insteadOf', 'https://github.com/');
    for (const { find } of [short, mirrored])
      assert.deepEqual(await find(), { remote: 'origin', owner: 'a', repo: 'b' });
  });
});
