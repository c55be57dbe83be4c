import { holdsIn, problemOf } from '../../../game-checks/removed-apis';
import type { GameView, Rule } from '../../../game-checks/rule';
import { unity } from '../unity';
import { compilationIn, severityUnder } from './compilation';
import { scanScript, type ObsoleteFacts, type UnityUse } from './obsolete-apis-scan';
import { OBSOLETE_WARNING } from './obsolete-apis-silence';
import { PLACES, symbolsIn } from './preprocessor';

const UNITY = { title: 'Unity', code: 'unity.obsolete_api' } as const;

/** Other people's code, which the user would update rather than edit. */
function isForeign(file: string): boolean {
  const [top, folder] = file.split('/');
  return top !== 'Assets' || unity.layout.foreign.test(`${top}/${folder}`);
}

/** Whether the editor or a build compiles code under these guards: `error` if surely, `warning` for some platform. */
function reachOf(game: GameView, guards: readonly string[]) {
  const verdicts = PLACES.map((place) => severityUnder(guards, symbolsIn(place, game.version)));
  return verdicts[0] ?? (verdicts[1] && 'warning');
}

function isOwn({ change, receiver = '', isInherited }: UnityUse, own: ReadonlySet<string>): boolean {
  // A field that some other script declares is not inherited by a plain MonoBehaviour.
  const mayBeOwn = change.kind === 'type' || (isInherited && change.isCall === true);
  return own.has(receiver) || (mayBeOwn && own.has(change.word));
}

export const obsoleteApis: Rule<ObsoleteFacts> = {
  reads: ['cs'],
  scan: scanScript,
  *judge(game, found) {
    const own = new Set([...found.values()].flatMap(({ declared }) => declared));
    const options = game.file('Assets/csc.rsp')?.text.match(/nowarn:.*/gi) ?? [];
    const isSilenced = options.some((option) => OBSOLETE_WARNING.test(option));
    for (const [file, { uses }] of found) {
      const current = uses.filter((use) => holdsIn(game.version, use.change) && !isOwn(use, own));
      const compilation = current.length > 0 && compilationIn(game)(file);
      if (!compilation) continue;
      const refused = new Set(current.filter(({ change }) => change.status === 'removed').map(({ offset }) => offset));
      for (const use of current) {
        const { change, receiver, offset, guard } = use;
        const isRemoved = change.status === 'removed';
        if (!isRemoved && (isSilenced || isForeign(file) || refused.has(offset))) continue;
        const reach = reachOf(game, [...compilation.constraints, guard]);
        if (!reach) continue;
        let doubt;
        // Unity's API updater may yet rewrite a package as it imports it.
        if (isRemoved && isForeign(file)) doubt = 'so this package may need an update';
        if (isRemoved && reach === 'warning') doubt = 'in the builds that compile this';
        if (change.kind === 'member' && !receiver) doubt = "if this is Unity's own";
        yield problemOf(UNITY, game, file, use, { doubt });
      }
    }
  },
};
