import { START, type Span } from '../../../diagnostics/diagnostic';
import type { GameView, Problem, Rule } from '../../../game-checks/rule';
import { detached } from '../../../text/span';
import { importedIn, perGame } from './imported';

const GUID_LINE = /^[ \t]*guid:[ \t]*["']?([^\s"']*)/m;
const GUID = /^(?!0{32})[\da-f]{32}$/i;
const MALFORMED = '';

export const assetOf = (meta: string): string => meta.slice(0, -'.meta'.length);

function spanIn(game: GameView, meta: string): Span {
  const match = GUID_LINE.exec(game.file(meta)?.text ?? '');
  if (!match) return START;
  const length = match[1]?.length ?? 0;
  return { offset: match.index + match[0].length - length, length };
}

interface Index {
  /** By GUID, the first .meta that gives it to an asset that is there. */
  owners: Map<string, string>;
  /** All the owners of each GUID that has several. */
  shared: Map<string, string[]>;
  malformed: string[];
  orphans: string[];
}

export const guidIndex = perGame((game): Index => {
  const index: Index = { owners: new Map(), shared: new Map(), malformed: [], orphans: [] };
  const isImported = importedIn(game);
  game.factsOf(guids).forEach((guid, meta) => {
    if (!isImported(meta)) return;
    const asset = assetOf(meta);
    const first = index.owners.get(guid);
    if (!game.files.has(asset) && !game.folders.has(asset) && !game.find(asset)) index.orphans.push(meta);
    else if (guid === MALFORMED) index.malformed.push(meta);
    else if (first === undefined) index.owners.set(guid, meta);
    else if (index.shared.has(guid)) index.shared.get(guid)?.push(meta);
    else index.shared.set(guid, [first, meta]);
  });
  return index;
});

function* duplicates(game: GameView): Iterable<Problem> {
  for (const [guid, metas] of guidIndex(game).shared) {
    const before = game.before && guidIndex(game.before);
    const had = before?.shared.has(guid) ? undefined : before?.owners.get(guid);
    // References mean the asset that had the GUID first, so that one must keep it.
    const owner = metas.find((meta) => meta === had);
    for (const file of metas) {
      if (file === owner) continue;
      const other = assetOf(owner ?? (file === metas[0] ? metas[1] : metas[0]) ?? '');
      const step = owner ? 'Give this one a new random GUID' : 'Give the newer of them a new random GUID';
      const message = `${other} has the same GUID, so references may reach the wrong asset. ${step}, or delete its .meta for Unity to make one.`;
      const span = spanIn(game, file);
      const edits = [{ span, text: crypto.randomUUID().replaceAll('-', '') }];
      const fix = owner === undefined ? undefined : { title: 'Give it a new GUID', edits };
      yield { file, code: 'unity.duplicate_guid', severity: 'error', span, message, subject: guid, fix };
    }
  }
}

/** The facts are each .meta file's GUID, in lower case. */
export const guids: Rule<string> = {
  reads: ['meta'],
  scan({ text }) {
    const written = GUID_LINE.exec(text)?.[1] ?? '';
    return GUID.test(written) ? detached(written.toLowerCase()) : MALFORMED;
  },
  *judge(game) {
    yield* duplicates(game);
    // Tuanjie, Unity's edition for China, has versions such as 2022.3.2t11 and writes GUIDs in a form of its own.
    if (/\dt\d/.test(game.release ?? '')) return;
    for (const file of guidIndex(game).malformed) {
      const had = game.before?.factsOf(guids).get(file);
      const step = had ? `Put back "guid: ${had}"` : 'Write one, or delete this .meta for Unity to make one';
      const message = `Unity ignores an asset whose .meta has no valid GUID: 32 digits from 0-9 and a-f, not all zeros. ${step}.`;
      yield { file, code: 'unity.malformed_guid', severity: 'error', span: spanIn(game, file), message, subject: '' };
    }
  },
};
