import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { committed } from '../support/git';
import { CODEX_FOLDER } from '../support/paths';
import { patch, say, startScriptedModel } from '../support/scripted-model';
import { median } from './median';
import { boardOf, twinProjects } from './reference';
import { env, ms, options, report, timed } from './timing';

const SCRIPTS = 'source/project-bench/scripts';
const MAY = '--approved-by-user --constrained-sandbox';
const COMMANDS = {
  run: `run gameplay-programmer jump ${MAY}`,
  'task run': `task run task-001 ${MAY}`,
  'task orchestrate': `task orchestrate task-001 ${MAY}`,
};

/** With the real Codex, whose own time is in both figures. The model is scripted, and makes one edit. */
export async function runsAgainstReference() {
  const model = await startScriptedModel();
  const codex = path.join(CODEX_FOLDER, 'codex');
  const [board, pair] = [boardOf(10), twinProjects()];
  const [[boardFile, tasks]] = Object.entries(board);
  let edits = 0;
  async function time([program, ...args], root) {
    fs.writeFileSync(path.join(root, boardFile), tasks.replaceAll('source/', `${SCRIPTS}/`));
    model.play(patch({ [`${SCRIPTS}/part_0.gd`]: `# ${edits++}` }), say('Done.'));
    const before = model.requests.length;
    const taken = await timed(() => {
      const running = promisify(execFile)(program, args, {
        cwd: root,
        env: { ...env, ...model.env, CODEX_BIN: codex },
      });
      running.child.stdin.end();
      return running;
    });
    if (model.requests.length !== before + 2) throw new Error(`${args.join(' ')} did not make its edit.`);
    return taken;
  }
  // The reference runs Codex only in a repository.
  for (const command of pair('')) committed(command.at(-1));
  const rows = [];
  try {
    for (const [name, command] of Object.entries(COMMANDS)) {
      const alone = [codex, 'exec', '--sandbox', 'workspace-write', 'jump'];
      const [ours, theirs] = pair(command);
      const rounds = [];
      for (let round = 0; round <= Number(options.runs); round++)
        rounds.push([await time(ours, ours.at(-1)), await time(theirs, theirs.at(-1)), await time(alone, ours.at(-1))]);
      const [own, other, bare] = [0, 1, 2].map((index) => median(rounds.slice(1).map((round) => round[index])));
      rows.push([name, ms(own), ms(other), (own / other).toFixed(2), ms(bare)]);
    }
  } finally {
    model.close();
  }
  report([['With Codex', 'Ours', 'Reference', 'Ratio', 'Codex alone'], ...rows]);
}
