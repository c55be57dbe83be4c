import assert from 'node:assert/strict';
import { OBSTACLES } from './obstacles';
import { differences, stateOf } from './stage';

const BOARD = '.codex/tasks.json';
// Set-up lists the documents that it can read, and writes a starter where it sees none.
const BY_WHAT_WAS_READ = ['.codex/context-manifest.json', 'documentation/design/gdd.md'];

/** Runs a scenario with nothing in its way, and gives its cases, each of which is judged against that run. */
export async function rehearse(scenario, stage) {
  const state = () =>
    Object.fromEntries(
      Object.entries(stateOf(stage.root)).map(([name, text]) => [name, text.replace(scenario.ignores ?? '', '')]),
    );
  const before = state();
  await stage.ok(stage.args);
  const after = state();
  assert.notDeepEqual(differences(before, after), []);

  async function judge({ status, stdout, stderr }, cause) {
    const left = state();
    const leftAlone = cause?.test(stderr) && stderr.includes('Left alone');
    if (status === 0 && !leftAlone) assert.deepEqual(differences(left, after), [], 'it reported success');
    else if (cause) assert.match(stderr + stdout, cause, `it named no cause: ${stderr.slice(-300)}${stdout}`);
    // The board has states between the two, and is read below.
    const isTorn = (name) =>
      left[name] !== after[name] && !leftAlone && name !== BOARD && !name.endsWith('.studio-tmp');
    assert.deepEqual(differences(left, before).filter(isTorn), [], 'these are neither as they were nor as intended');
    if (!left[BOARD]?.includes('<<<<<<<')) await stage.ok('task list');
    if (scenario.finish) await scenario.finish(stage);
    else if (differences(state(), after).length > 0) await stage.ok(stage.args);
    const isExcused = (name) => leftAlone && BY_WHAT_WAS_READ.includes(name);
    assert.deepEqual(
      differences(state(), after).filter((name) => !isExcused(name)),
      [],
      'going on left these different',
    );
    await scenario.check?.(stage);
  }

  return async (kind) => {
    stage.reset();
    return (await OBSTACLES[kind](stage)).map(({ title, cause, run }) => ({
      title,
      async attempt() {
        stage.reset();
        await judge(await run(), cause);
      },
    }));
  };
}
