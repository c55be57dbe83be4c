// A sample of `npm run sweep`: steps at which something once went wrong, and a few from the middle of each kind of work.
import assert from 'node:assert/strict';
import { floodingCodex, floodingCommand, measured } from '../../hard-use/measure';
import { SCENARIOS } from '../../hard-use/scenarios';
import { openStage } from '../../hard-use/stage';
import { rehearse } from '../../hard-use/trial';
import { copyOfGame } from '../../support/folders';
import { describeRuns } from '../runs/stories';

const SAMPLE = {
  unexport: { kill: [/unlink .*toml/] },
  'plan apply': { kill: [/rename .*approvals\.json/], full: [/writeFile/] },
  run: { kill: [/rename .*runs.*files/], full: [/write \d/] },
  merge: { kill: [/studio-tmp\/index/], error: [/spent\/docs/] },
  undo: { kill: [/rename .*notes/], error: [/rename .*tasks\.json/] },
};

describeRuns('a command that meets an obstacle', () => {
  for (const [name, kinds] of Object.entries(SAMPLE))
    it(`loses nothing, names the cause and can be finished: ${name}`, async () => {
      const stage = await openStage(SCENARIOS[name]);
      try {
        const casesOf = await rehearse(SCENARIOS[name], stage);
        for (const [kind, steps] of Object.entries(kinds)) {
          const cases = await casesOf(kind);
          for (const step of steps) await cases.find(({ title }) => step.test(title)).attempt();
        }
      } finally {
        stage.close();
      }
    });

  it('holds none of a long output, from Codex or from a verification', async () => {
    const args = ['run', 'gameplay-programmer', 'Dash', '--approved-by-user', ...floodingCommand(96, ' ')];
    const { status, stderr } = await measured(copyOfGame('sample'), args, floodingCodex(96), 64);
    assert.equal(status, 0, stderr.slice(-500));
  });
});
