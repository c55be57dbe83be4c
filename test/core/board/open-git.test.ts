import assert from 'node:assert/strict';
import path from 'node:path';
import { disk, thisMachine } from '../../../core';
import { openGit } from '../../../core/board/open-git';
import { writeFiles } from '../../support/folders';
import { gameOnGitHub } from '../../support/github';
import { startCli } from '../../support/runs';

describe('a repository that git cannot use', () => {
  const causeIn = async (tree, files = disk()) => (await openGit({ files, machine: thisMachine(), tree })).cause;

  it('is not taken for none where its folder is shut', async () => {
    const files = disk();
    const shut = (name) => async (file) => {
      if (file.includes(`.git${path.sep}`)) throw Object.assign(new Error('EACCES'), { code: 'EACCES' });
      return files[name](file);
    };
    const denied = { ...files, stat: shut('stat'), readText: shut('readText') };
    assert.match(await causeIn(gameOnGitHub(), denied), /\.git cannot be read: permission is denied/);
  });

  it("is described in git's own words where it is damaged", async () => {
    assert.match(await causeIn(writeFiles(gameOnGitHub(), { '.git/config': '[' })), /git cannot use .*bad config/);
  });

  it('is said to have another owner by all that needs git', async () => {
    const root = gameOnGitHub();
    for (const args of [
      'doctor',
      'task delegate task-001 --dry-run',
      'task run task-001 --worktree --approved-by-user',
      'workflow review',
    ]) {
      const { stdout, stderr } = await startCli(root, args, { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' });
      assert.match(stdout + stderr, /another user owns it/, args);
    }
  });
});
