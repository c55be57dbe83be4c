import type { Blocker } from '../schema/runs';
import { ignoresCase, matcherOf } from '../scope/matcher';
import { listNames, plural } from '../text/format';
import { chainOf, standingChanges } from './history';
import type { RunFolder } from './run-folder';

/** Earlier attempts count too, so that running again does not wash a stray change clean. */
export async function judgeChanges(run: RunFolder): Promise<Blocker[]> {
  const { policy, scope, task, kind } = run.record;
  if (policy === 'read-only') return [];
  const changes = await standingChanges(await chainOf(run));
  const covers = matcherOf(scope, ignoresCase(run.board.machine.platform));
  const strays = changes.filter(({ path, inScope, isSettled }) => !isSettled && !inScope && !covers(path));
  if (strays.length > 0 && policy !== 'advisory-write') {
    const names = listNames(
      strays.map(({ path }) => path),
      20,
    );
    return [
      {
        kind: 'scope',
        message: `${plural(strays.length, 'file')} changed outside the scope: ${names}.`,
        nextStep: 'Revert those files or the whole run, or accept it as it is.',
      },
    ];
  }
  if (changes.length > 0 || !task || kind !== 'tracked') return [];
  return [
    {
      kind: 'no-change',
      message: 'No file has changed, though this task is one to implement.',
      nextStep: "Read Codex's report. Then follow up, or accept it as it is.",
    },
  ];
}

/** A run that only reads has nothing to show but its answer. */
export function judgeAnswer({ record: { policy, planning } }: RunFolder, reply = ''): Blocker[] {
  return policy === 'read-only' && !planning && reply.trim() === ''
    ? [{ kind: 'no-change', message: 'Codex gave no answer.', nextStep: 'Follow up, or run it again.' }]
    : [];
}

/** What still counts against a run that did not get to its end. */
export const judgeStrays = async (run: RunFolder): Promise<Blocker[]> =>
  (await judgeChanges(run)).filter(({ kind }) => kind === 'scope');
