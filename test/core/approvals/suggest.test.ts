import assert from 'node:assert/strict';
import { approvalNeeds, grantApproval, readStudioState, revokeApproval, suggestedScopes } from '../../../core';
import { loadCatalog, studioFile } from '../../support/core';
import { copyOfGame } from '../../support/folders';
import { boardAt } from '../../support/runs';

describe('approving in the editor', () => {
  const suggested = (writeFiles, contextFiles) =>
    suggestedScopes({ work: { writeFiles, contextFiles }, role: { areas: ['docs'] }, scope: {} }, undefined).map(
      ({ source, globs }) => (source === 'areas' ? source : globs.join(' ')),
    );

  it('suggests first what the work would have anyway, and takes names literally', () => {
    assert.deepEqual(suggested(['[a]/b.gd', 'c.gd'], ['d/e.gd']), ['[a]/b.gd c.gd', '[[]a[]]/** c.gd', 'areas']);
    assert.deepEqual(suggested([], ['d/e.gd']), ['areas', 'd/**']);
    assert.deepEqual(suggested([], []), ['areas']);
  });

  for (const [studioMode, lacking] of [
    ['strict-studio', 'needed'],
    ['guided-studio', 'possible'],
  ])
    it(`tells which tasks have an approval in ${studioMode}`, async () => {
      const tasks = ['writer', 'writer', 'writer', 'producer'].map((role, index) => ({
        id: `task-${index}`,
        title: `Part  ${index}`,
        role,
        status: 'ready',
      }));
      const board = boardAt(
        copyOfGame('sample', { ...studioFile({ studioMode }), '.codex/tasks.json': { schemaVersion: 2, tasks } }),
      );
      const catalog = await loadCatalog();
      for (const task of ['task-0', 'task-1'])
        await grantApproval(board, catalog, { subject: { task }, globs: ['docs/a.md'] });
      await revokeApproval(board, 'approval-002');
      const needOf = approvalNeeds(catalog, await readStudioState(board.folder()), (await board.approvals()).records);
      assert.deepEqual(tasks.map(needOf), ['granted', lacking, lacking, 'none']);
    });
});
