import type { Catalog } from '../catalog/catalog';
import { isError } from '../diagnostics/diagnostic';
import type { Laid } from '../game-checks/tree';
import type { Blocker, FileState, RunProblem } from '../schema/runs';
import { isLink } from '../system/tree';
import { describeErrors, describeGameCheck } from './describe';
import { copyIn, standingChanges, unsettled } from './history';
import type { RunFolder } from './run-folder';
import type { Session } from './session';

const MAX_KEPT = 100;

export const asRunProblem = ({ code, severity, file, line, column, message }: RunProblem): RunProblem => ({
  code,
  severity,
  file,
  line,
  column,
  message,
});

/** The project with just these runs' changes taken back. What the user or another run did stays, and so counts for nothing. */
async function withoutChanges(runs: readonly RunFolder[]): Promise<Laid> {
  function contentOf(state: FileState | undefined) {
    if (!state) return 'absent';
    const at = !isLink(state.mode) && copyIn(runs, state);
    return at ? { at } : 'unknown';
  }
  const folders = runs
    .toReversed()
    .flatMap(({ record }) => [
      ...record.foldersMade.map((path) => [path, 'absent'] as const),
      ...record.foldersRemoved.map((path) => [path, 'folder'] as const),
    ]);
  const changes = await standingChanges(runs);
  return new Map<string, ReturnType<typeof contentOf> | 'folder'>([
    ...folders,
    ...changes.map(({ path, before }) => [path, contentOf(before)] as const),
  ]);
}

/** Records the problems that the run has brought into the game. Its errors block. */
export async function checkGame({ run, host }: Session, catalog: Catalog): Promise<Blocker[]> {
  const before = run.record.policy === 'read-only' ? undefined : await withoutChanges(await unsettled(run));
  const check = before?.size ? await catalog.gameChecks().GameCheck.between(run.board.tree, before) : undefined;
  if (!before || !check?.games.length) {
    if (run.record.gameCheck) await run.save({ gameCheck: undefined });
    return [];
  }
  const found = (await check.introducedSince(before)).filter(({ severity }) => severity !== 'info');
  const errors = found.filter(isError);
  const problems = [...errors, ...found.filter((each) => !isError(each))].slice(0, MAX_KEPT).map(asRunProblem);
  const gameCheck = { errors: errors.length, warnings: found.length - errors.length, problems };
  await run.save({ gameCheck });
  host.show({ tone: errors.length > 0 ? 'bad' : 'quiet', text: `Game check: ${describeGameCheck(gameCheck)}` });
  if (errors.length === 0) return [];
  return [
    {
      kind: 'game',
      message: `The game has ${describeErrors(errors)}`,
      nextStep: 'Follow up, run it with fix passes, undo it, or accept it as it is.',
    },
  ];
}
