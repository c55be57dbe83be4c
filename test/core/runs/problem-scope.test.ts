import assert from 'node:assert/strict';
import { beyondAreas, requestBehind, runRows } from '../../../core';
import { approveTasks } from '../../../core/approvals/grant-tasks';
import { promptForTask } from '../../../core/runs/request';
import { open } from '../../support/core';
import { copyOfGame } from '../../support/folders';
import { boardAt } from '../../support/runs';
import { studio } from '../../cli/runs/stories';
import { catalogFor, edit, talked } from '../checkpoints/rig';

const scopeRow = ({ record }) => new Map(runRows(record)).get('Scope');

describe("a role's areas as a scope", () => {
  it('take in the files whose problems are to be fixed, and no others, in a follow-up too', async () => {
    const root = copyOfGame('sample');
    const [catalog, { game }] = [await catalogFor(root), await open(root)];
    const beyond = ['art/[ui] a.png.import', 'export_presets.cfg', 'text/fr.po'];
    const troubled = [...beyond, 'scripts/player.gd', 'scripts/player.gd.uid', '', '.codex/config.json'];
    const alsoEdits = beyondAreas(catalog.role('gameplay-programmer'), game, troubled);
    assert.deepEqual(alsoEdits, beyond);
    const prompt = { kind: 'workflow', id: 'fix-errors', confirmed: true, alsoEdits };
    const edits = Object.fromEntries([...beyond, 'scripts/a.gd', 'text/de.po'].map((file) => [file, '\n']));
    const run = await talked(root, () => edit(root, edits), { prompt });
    assert.deepEqual(
      run.record.blockers.map(({ message }) => message),
      ['1 file changed outside the scope: text/de.po.'],
    );
    assert.equal(scopeRow(run), `the role's areas: code, docs; and ${beyond.join(', ')}`);
    assert.deepEqual((await requestBehind(catalog, run)).alsoEdits, beyond);
  });

  it('are still named, and not spelled out, once they are approved', async () => {
    const root = studio();
    const place = { board: boardAt(root), catalog: await catalogFor(root), project: await open(root) };
    const { records } = await place.board.tasks();
    await approveTasks(place, records);
    const run = await talked(root, () => undefined, { prompt: promptForTask(place.catalog, records[0]) });
    assert.deepEqual([run.record.policy, scopeRow(run)], ['approved-write', "the role's areas: code, docs"]);
  });
});
