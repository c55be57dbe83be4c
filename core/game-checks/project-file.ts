// With no project file there is no game, and so no rule would ever see that it has gone.
import { place, START } from '../diagnostics/diagnostic';
import { gameAt, gamesUnder, type GameLocation } from '../project/find-games';
import { relativeTo } from '../project/safe-path';
import { inside, type Files } from '../system/files';
import { plainListing } from '../system/listing';
import { joinPath } from '../text/paths';
import type { Look } from './reader';
import type { Checker, GameDiagnostic } from './rule';
import { listingWith, type Laid } from './tree';

/** Enough of a disk to find games on. */
function filesWith(files: Files, root: string, laid: Laid): Files {
  const list = listingWith((folder) => plainListing(inside(files, root, folder)), laid);
  const own = (path: string) => relativeTo(files, root, path) ?? '';
  return {
    ...files,
    list: async (path) => list(own(path))?.slice(),
    async stat(path) {
      const content = laid.get(own(path));
      if (content === undefined) return files.stat(path);
      return content === 'absent' ? undefined : { kind: content === 'folder' ? 'folder' : 'file', size: 0 };
    },
  };
}

/** The games that there are `after`, and those from `before` that are lost. One that has only moved is not lost. */
export async function gamesBetween(files: Files, root: string, before: Laid, after: Laid): Promise<GameLocation[]> {
  const [then, now] = [filesWith(files, root, before), filesWith(files, root, after)];
  const games = await gamesUnder(now, root);
  const arrived = new Set<GameLocation['engine']>();
  for (const { folder, engine } of games) if (!(await gameAt(then, folder))) arrived.add(engine);
  for (const game of await gamesUnder(then, root))
    if (!arrived.has(game.engine) && (await gameAt(now, game.folder))?.engine !== game.engine) games.push(game);
  return games;
}

/** The problem of a game whose project file has gone or been wiped, from which all its others may follow. */
export function lossBetween(then: Look, now: Look, base: string, checker: Checker): GameDiagnostic[] {
  const { projectFile, release } = then;
  const isGone = then.files.has(projectFile) && !now.files.has(now.projectFile);
  const isWiped = release && !now.release && !checker.mayOmitRelease && !now.troubles.has(projectFile);
  if (!isGone && !isWiped) return [];
  const message = isGone
    ? 'The project file is gone, so the engine cannot open the game. Put it back.'
    : "The project file no longer gives the engine's version. Put back what it held.";
  const problem = { code: 'game.project_file', severity: 'error', span: START, message, subject: '' } as const;
  return place({ file: joinPath(base, projectFile), text: '' }, [problem]);
}
