// npm run bench -- [--reference "node /path/to/its/cli.js"] [--game <folder>]… [--runs 41] [--rounds 3] [--only <part>]… [--no-editor]
import os from 'node:os';
import path from 'node:path';
import { findHost } from '../support/extension-host';
import { tempFolder } from '../support/folders';
import { boardInEditor } from './board-in-editor';
import { catalogCost } from './catalog';
import { checkCost } from './check';
import { checkpointCost } from './checkpoints';
import { everyCommand } from './every-command';
import { everyRequest } from './every-request';
import { everyView } from './every-view';
import { gamePairs } from './games';
import { editToDiagnostics } from './language-server';
import { overMcp } from './mcp';
import { median } from './median';
import { orchestrationCost } from './orchestration';
import { runsAgainstReference } from './real-runs';
import { againstReference, boardAgainstReference, REFERENCE } from './reference';
import { selectionFigures } from './selection';
import { studioWith } from './studios';
import { ms, options, OURS, race, ratioRow, report } from './timing';

const [EMPTY_ID, OUR_ID] = ['test.empty', 'open-gamestudio.open-gamestudio'];

async function againstEntries() {
  const studios = [
    { name: '30 entries', game: studioWith(30), goal: 30 },
    { name: '1,000 entries', game: studioWith(1000), goal: 150 },
    { name: '30 entries, 5,000 tasks', game: studioWith(30, 5000) },
  ];
  const none = studioWith(0);
  const command = (name) => (game) => [...OURS, ...name.split(' '), '--project', game];
  report([
    ['Custom entries', 'With them', 'With none', 'Ratio'],
    ...['validate', 'workflow vertical-slice'].flatMap((name) => {
      const [base, ...times] = race(...[none, ...studios.map(({ game }) => game)].map(command(name)));
      return times.map((time, index) => ratioRow(`${name}, ${studios[index].name}`, time, base));
    }),
  ]);
  const rows = [];
  for (const { name, game, goal } of studios) {
    const { first, median: middle, p95, completion } = await editToDiagnostics(game);
    rows.push([
      name,
      ms(middle),
      ms(p95),
      goal ? `${p95 < goal ? 'meets' : 'MISSES'} ${goal} ms` : '',
      ms(first),
      ms(completion),
    ]);
  }
  report([['Edit to diagnostics', 'Median', '95th', '', 'From launch', 'Completion'], ...rows]);
}

function againstSize(pairs) {
  const slice = (folder) => [...OURS, 'workflow', 'vertical-slice', '--project', folder];
  report([
    ['workflow vertical-slice', 'Large', 'Small', 'Ratio'],
    ...pairs.map(({ name, small, large }) =>
      ratioRow(`${name}, 12,000 files`, ...race(slice(large), slice(small)), 1.5),
    ),
    ...options.game.map((game) =>
      ratioRow(path.basename(game), ...race(slice(path.resolve(game)), slice(pairs[0].small)), 1.5),
    ),
  ]);
}

async function inEditor(pairs) {
  const host = await findHost();
  if (host.missing) return console.log(`\nEditor timings skipped: ${host.missing}.`);
  const folders = [
    ...pairs.flatMap(({ name, small, large }) => [
      { name: `${name}, small`, path: small },
      { name: `${name}, 12,000 files`, path: large },
    ]),
    // From the folder above, since a studio at the top of one would activate us before that is timed.
    ...[30, 1000].map((count) => ({ name: `${count} custom entries`, path: path.dirname(studioWith(count)) })),
    ...options.game.map((game) => ({ name: path.basename(game), path: path.resolve(game) })),
  ];
  const workspace = path.join(tempFolder({ 'bench.code-workspace': { folders } }), 'bench.code-workspace');
  const windows = [];
  // An extension activates once a window, and whichever goes first pays for warming the host.
  for (let index = 0; index < 6; index++) {
    const order = index % 2 ? [EMPTY_ID, OUR_ID] : [OUR_ID, EMPTY_ID];
    windows.push(
      await host.run('test/bench/in-editor.ts', workspace, {
        BENCH_ORDER: order.join(),
        BENCH_RENDER: index === 0 ? '1' : '',
      }),
    );
  }
  const activation = (id) => median(windows.map((window) => window.activation[id]));
  report([
    ['Editor', 'Ours', 'Empty', 'Ratio'],
    ratioRow('load and activate', activation(OUR_ID), activation(EMPTY_ID), 4),
  ]);
  const rows = Object.entries(windows[0].renders).map(([name, { text, preview }]) => [
    name,
    ms(text),
    `${text < 10 ? 'meets' : 'MISSES'} 10 ms`,
    ms(preview),
  ]);
  return report([['Warm render', 'To text', '', 'To an open tab'], ...rows]);
}

async function againstGit(pairs) {
  const rows = [];
  for (const { name, large } of pairs) {
    const { first, later, status } = await checkpointCost(large);
    rows.push([...ratioRow(`${name}, 12,000 files`, later, status, 8), ms(first)]);
  }
  report([['Checkpoint and diff', 'Ours', 'git status', 'Ratio', '', 'The first'], ...rows]);
}

const compared = (part) => (REFERENCE ? part : () => console.log('\nSkipped a comparison: no --reference was given.'));

const PARTS = {
  commands: compared(againstReference),
  board: compared(boardAgainstReference),
  runs: compared(runsAgainstReference),
  size: () => againstSize(gamePairs()),
  check: checkCost,
  entries: againstEntries,
  catalog: catalogCost,
  selection: () => selectionFigures(options.objectives),
  checkpoints: () => againstGit(gamePairs()),
  orchestration: orchestrationCost,
  growth: everyCommand,
  requests: everyRequest,
  mcp: overMcp,
  views: () => options['no-editor'] || boardInEditor().then(everyView),
  editor: () => options['no-editor'] || inEditor(gamePairs()),
};

async function main() {
  console.log(`Node ${process.version}, ${os.type()}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}`);
  for (const name of options.only ?? Object.keys(PARTS)) await PARTS[name]();
}

void main();
