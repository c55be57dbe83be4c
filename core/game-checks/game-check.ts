// The entry of a bundle of its own, which `Catalog.gameChecks` loads.
import { checkerById } from '../engines/checkers';
import { gamesUnder, type GameLocation } from '../project/find-games';
import { openRoot } from '../project/open-root';
import { relativeTo } from '../project/safe-path';
import { STUDIO_FILE } from '../project/studio-files';
import { gameAbove, nearestWith } from '../project/upward';
import { blockingDisk } from '../system/disk';
import { breather } from '../system/pause';
import { joinPath } from '../text/paths';
import { introduced } from './introduced';
import { judge } from './judge';
import { gamesBetween, lossBetween } from './project-file';
import { GameReader, type Look } from './reader';
import type { GameDiagnostic } from './rule';
import type { Laid } from './tree';

const NONE: Laid = new Map();
const files = blockingDisk();

interface Game extends GameLocation {
  /** From the root. */
  base: string;
  reader: GameReader;
  first?: Look;
  last?: { look: Look; diagnostics: GameDiagnostic[] };
}

/** `path` from the game's folder, if it is in it. */
function within({ base }: Game, path: string): string | undefined {
  if (base === '') return path;
  return path === base || path.startsWith(`${base}/`) ? path.slice(base.length + 1) : undefined;
}

function laidIn(game: Game, laid: Laid): Laid {
  return new Map(
    [...laid].flatMap(([path, content]) => {
      const own = within(game, path);
      return own ? [[own, content] as const] : [];
    }),
  );
}

/** The games of one folder. It remembers what it has read, so a later check costs only what has changed. */
export class GameCheck {
  readonly games: readonly Game[];

  /** Paths, given and returned, are from `root`, with `/`. */
  private constructor(
    readonly root: string,
    games: readonly GameLocation[],
  ) {
    this.games = games.map((game) => ({
      ...game,
      base: relativeTo(files, root, game.folder) ?? '',
      reader: new GameReader(files, game.folder, game.engine, checkerById[game.engine.id]),
    }));
  }

  /** The game at or above a folder, else those below it. */
  static async at(folder: string): Promise<GameCheck> {
    await openRoot(files, folder);
    const studio = await nearestWith(files, folder, STUDIO_FILE);
    const above = await gameAbove(files, folder, studio);
    return new GameCheck(studio ?? above?.folder ?? folder, above ? [above] : await gamesUnder(files, folder));
  }

  static async under(root: string): Promise<GameCheck> {
    return new GameCheck(root, await gamesUnder(files, root));
  }

  /** For `introducedSince`, with the same two states. */
  static async between(root: string, before: Laid, after = NONE): Promise<GameCheck> {
    return new GameCheck(root, await gamesBetween(files, root, before, after));
  }

  /** Of the files whose text is read. */
  get extensions(): string[] {
    const rules = [...new Set(this.games.flatMap(({ engine }) => checkerById[engine.id].rules))];
    return [...new Set(rules.flatMap(({ reads = [] }) => reads))];
  }

  /** `watch` gets each folder just before it is listed, so that no change falls between the two. */
  beforeListing(watch: (folder: string) => void): void {
    for (const { reader } of this.games) reader.beforeListing = watch;
  }

  /** Takes files or folders that were made, written or removed. Says whether a result may have changed. */
  forget(paths: readonly string[]): boolean {
    const affects = (game: Game, path: string) => {
      const own = within(game, path) ?? (game.base.startsWith(`${path}/`) ? '' : undefined);
      return own !== undefined && game.reader.forget(own);
    };
    return this.games.flatMap((game) => paths.map((path) => affects(game, path))).includes(true);
  }

  /** For a caller that asks only once. Each game is let go as soon as it is judged, which spares the collector much. */
  async once(): Promise<GameDiagnostic[]> {
    const found = [];
    for (const { reader, base } of this.games) {
      found.push(judge(await reader.look(NONE, () => undefined), base));
      reader.clear();
    }
    return found.flat();
  }

  /** `laid` holds an editor's unsaved texts. What has gone since the first check counts as removed. */
  async run(laid = NONE, signal?: AbortSignal): Promise<GameDiagnostic[]> {
    const breathe = breather(signal);
    for (const game of this.games) {
      const look = await game.reader.look(laidIn(game, laid), breathe);
      if (game.last?.look !== look) game.last = { look, diagnostics: judge(look, game.base, game.first) };
      game.first ??= look;
    }
    return this.games.flatMap(({ last }) => last?.diagnostics ?? []);
  }

  /** The problems that the games have with `after` laid over the disk, and not with `before`. */
  async introducedSince(before: Laid, after = NONE): Promise<GameDiagnostic[]> {
    const breathe = breather();
    const found = [];
    for (const game of this.games) {
      const [earlier, later] = [laidIn(game, before), laidIn(game, after)];
      if (earlier.size + later.size === 0) continue;
      const [now, then] = [await game.reader.look(later, breathe), await game.reader.look(earlier, breathe)];
      const loss = lossBetween(then, now, game.base, checkerById[game.engine.id]);
      if (loss.length > 0) {
        found.push(loss);
        continue;
      }
      const isIn = ({ files, folders }: Look, path: string) => files.has(path) || folders.has(path);
      const passing = [...earlier.keys(), ...later.keys()].filter((path) => isIn(now, path) !== isIn(then, path));
      const paths = new Set(passing.map((path) => joinPath(game.base, path)));
      // With no copy of a file as it was, nothing in it can be shown to be new.
      const problems = judge(now, game.base, then).filter(({ file }) => before.get(file) !== 'unknown');
      found.push(introduced(judge(then, game.base), problems, (file) => paths.has(file)));
    }
    return found.flat();
  }
}
