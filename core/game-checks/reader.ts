import type { Engine } from '../engines/engine';
import { engines } from '../engines/engines';
import { byName } from '../project/folder';
import { inside, type Files, type FolderEntry } from '../system/files';
import { plainListing } from '../system/listing';
import { nameOf, parentOf } from '../text/paths';
import { versionNumbers } from '../text/version';
import type { Checker, GameFile, GameView, Rule } from './rule';
import { Scanner, type Content, type Scan } from './scanner';
import { finderIn, listingWith, type Laid, type Listing } from './tree';

export interface Look extends GameView {
  rules: readonly Rule[];
  projectFile: string;
  /** The scans that a user should hear of. */
  troubles: ReadonlyMap<string, Scan>;
}

interface Scanned {
  scan: Scan;
  version: readonly number[];
}

const scanners = new Map<Checker, Scanner>();
const UNREAD: Scan = { facts: [], unread: {} };

/** No promise where no engine needs one, which is nearly everywhere. */
function isGame(folder: string, entries: readonly FolderEntry[], find: GameView['find']): boolean | Promise<boolean> {
  const hasFile = async (path: string) => find(`${folder}/${path}`) !== undefined;
  const answers = engines.map((engine) => engine.detect(entries, hasFile));
  return answers.some(Boolean) && Promise.all(answers.map(async (each) => each)).then((all) => all.includes(true));
}

/** One game's folder, each part of which is read once until it is forgotten. Links are listed, and never read. */
export class GameReader {
  beforeListing?: (folder: string) => void;
  private readonly scanner: Scanner;
  private readonly listings = new Map<string, FolderEntry[] | undefined>();
  private readonly scans = new Map<string, Scanned>();
  private readonly laidScans = new WeakMap<Content, Scanned>();
  private readonly versions = new Map<string, readonly number[]>();
  // What has been asked for by name, which no scan need cover.
  private readonly askedFor = new Set<string>();
  private plain?: Look;
  private changes = 0;

  constructor(
    private readonly files: Files,
    private readonly folder: string,
    private readonly engine: Engine,
    private readonly checker: Checker,
  ) {
    this.scanner = scanners.get(checker) ?? new Scanner(checker);
    scanners.set(checker, this.scanner);
  }

  clear(): void {
    this.scans.clear();
    this.listings.clear();
    this.plain = undefined;
  }

  /** Forgets all at and under a path. Says whether that can change any result. */
  forget(path: string): boolean {
    const wasRead = this.dropUnder(path);
    // A new file may come with new folders, for which no event need arrive.
    let above = parentOf(path);
    while (above !== '' && !this.listings.has(above)) above = parentOf(above);
    const wasEmpty = !this.listings.get(above)?.length;
    const listed = JSON.stringify(this.listings.get(above));
    this.listings.delete(above);
    // Nor need one for a folder that went with its last file, or that came back with this one.
    if (above !== '' && (wasEmpty || !this.list(above)?.length)) {
      this.listings.set(above, undefined);
      return this.forget(above);
    }
    // Listed again at once, since a later call knows a folder only by its listing.
    const isSame = listed === JSON.stringify(this.list(above));
    if (!wasRead && isSame && !this.askedFor.has(path)) return false;
    this.plain = undefined;
    this.changes++;
    return true;
  }

  /** Says whether anything at or under the path had been read. */
  private dropUnder(path: string): boolean {
    if (!this.listings.has(path)) return this.scans.delete(path);
    for (const cache of [this.scans, this.listings])
      for (const key of cache.keys()) if (path === '' || key === path || key.startsWith(`${path}/`)) cache.delete(key);
    return true;
  }

  private readonly list: Listing = (folder) => {
    if (!this.listings.has(folder)) {
      this.beforeListing?.(this.absolute(folder));
      this.listings.set(folder, plainListing(this.absolute(folder))?.sort(byName));
    }
    return this.listings.get(folder);
  };

  private absolute(path: string): string {
    return inside(this.files, this.folder, path);
  }

  private scanOf(path: string, content: Content | undefined, version: readonly number[]): Scan {
    const known = content ? this.laidScans.get(content) : this.scans.get(path);
    if (known?.version === version) return known.scan;
    const scan = this.scanner.scan(path, content ?? { at: this.absolute(path) }, version);
    if (content) this.laidScans.set(content, { scan, version });
    else this.scans.set(path, { scan, version });
    return scan;
  }

  /** The same array for the same release, by which a scan is known to hold still. */
  private versionOf(release = ''): readonly number[] {
    const version = this.versions.get(release) ?? versionNumbers(release);
    this.versions.set(release, version);
    return version;
  }

  /** Opens files by name, each once. The way to one must be no link. */
  private opener(list: Listing, laid: Laid): GameView['file'] {
    const opened = new Map<string, GameFile | undefined>();
    const kinds = new Map<string, Map<string, FolderEntry['kind'] | 'link'>>();
    function isPlain(path: string, kind: FolderEntry['kind']): boolean {
      if (path === '') return true;
      const folder = parentOf(path);
      if (!isPlain(folder, 'folder')) return false;
      const own =
        kinds.get(folder) ?? new Map(list(folder)?.map((each) => [each.name, each.link ? 'link' : each.kind]));
      kinds.set(folder, own);
      return own.get(nameOf(path)) === kind;
    }
    return (path) => {
      this.askedFor.add(path);
      if (opened.has(path) || !isPlain(path, 'file')) return opened.get(path);
      const content = laid.get(path) ?? { at: this.absolute(path) };
      const read = typeof content === 'string' ? UNREAD : this.scanner.open(path, content);
      return opened.set(path, 'facts' in read ? undefined : read).get(path);
    };
  }

  async look(laid: Laid, breathe: () => Promise<void> | undefined): Promise<Look> {
    if (laid.size === 0 && this.plain) return this.plain;
    const { engine, checker, changes } = this;
    const list = listingWith(this.list, laid);
    const file = this.opener(list, laid);
    // From `laid` too, so that a run that upgrades the engine is judged by each version in turn.
    const projectFile = checker.projectFile(list('') ?? []);
    const settings = file(projectFile);
    const release = settings && checker.release(settings);
    const version = this.versionOf(release);
    const [files, folders, unread] = [new Set<string>(), new Set<string>(), new Set<string>()];
    const facts = new Map(checker.rules.map((rule) => [rule, new Map<string, unknown>()]));
    const troubles = new Map<string, Scan>();
    const findAnywhere = finderIn(list);
    const find = (path: string) => (files.has(path) ? path : findAnywhere(path));

    const take = (path: string, link?: boolean) => {
      files.add(path);
      if (!link && !this.scanner.wants(path)) return;
      const content = laid.size > 0 ? laid.get(path) : undefined;
      const scan = link || typeof content === 'string' ? UNREAD : this.scanOf(path, content, version);
      for (const found of scan.facts) facts.get(found[0])?.set(path, found[1]);
      if (scan.unread) unread.add(path);
      if (scan.unread?.reason || scan.crashes) troubles.set(path, scan);
    };
    // Its settings have just been parsed.
    if (settings) take(projectFile);

    const waiting = [''];
    for (const folder of waiting) {
      const entries = list(folder);
      if (!entries) {
        unread.add(folder);
        troubles.set(folder, { facts: [], unread: { reason: 'the folder could not be listed' } });
        continue;
      }
      const isLeftOut = folder !== '' && (checker.hides?.(folder, entries) || isGame(folder, entries, find));
      if (isLeftOut && (await isLeftOut)) continue;
      const hasCaches = folder === '' || entries.some(({ name }) => engine.hasOwnCaches?.test(name));
      for (const { name, kind, link } of entries) {
        if (name[0] === '.' || name === 'node_modules') continue;
        if (hasCaches && (kind === 'folder' ? engine.caches.includes(name) : engine.regenerated?.test(name))) continue;
        const path = folder === '' ? name : `${folder}/${name}`;
        if (kind === 'folder') {
          folders.add(path);
          waiting.push(path);
        } else take(path, link);
        const pause = breathe();
        if (pause) await pause;
      }
    }

    const factsOf = <Facts>(rule: Rule<Facts>) => (facts.get(rule) ?? new Map()) as ReadonlyMap<string, Facts>;
    const { rules } = checker;
    const look = { release, version, files, folders, unread, factsOf, find, file, rules, troubles, projectFile };
    if (laid.size === 0 && changes === this.changes) this.plain = look;
    return look;
  }
}
