import type { Span } from '../../../diagnostics/diagnostic';
import type { GameView, Problem, Rule } from '../../../game-checks/rule';
import { detached } from '../../../text/span';
import { BUILD_SETTINGS } from './build-scenes';
import { assetOf, guidIndex } from './guids';
import { importedIn } from './imported';
import { lossesSince, type Loss } from './losses';
import { bareAssets } from './metas';

export const REFERRING = (
  'meta unity prefab asset mat anim controller overridecontroller playable signal mask mixer preset lighting ' +
  'spriteatlas spriteatlasv2 terrainlayer brush flare guiskin fontsettings scenetemplate shadervariants ' +
  'vfx vfxblock vfxoperator shadergraph shadersubgraph uxml uss tss asmdef asmref'
).split(' ');

// As YAML has it, an Addressables reference, an assembly definition, a UI Toolkit address, and a Shader Graph's JSON.
const MENTION = /(?:guid(?:: |=|\\": ?\\")|GUID: ?)([\da-fA-F]{32}\b)?/g;
// Twice as fast, for the kinds that make up most of a game and have no other form.
const YAML_MENTION = /guid: ([\da-fA-F]{32}\b)?/g;
const OBJECT_REFERENCE = /\{fileID: -?[1-9]\d*,\s+guid: $/;
const TYPED_REFERENCE = /(?:m_AssetGUID: |"GUID:|\\"guid\\": ?\\")$/;
const BUILT_IN = /^0{16}.0{15}$/;

interface References {
  /** Each once, in lower case, in one string, which takes far less memory than a list. */
  guids: string;
  malformed?: Span[];
}

const lead = (text: string, offset: number) => text.slice(Math.max(0, offset - 80), offset);

function* mentionsIn(text: string): Iterable<{ guid: string; span: Span; isFollowed: boolean }> {
  for (const { 0: whole, 1: guid, index } of text.matchAll(MENTION)) {
    if (!guid) continue;
    const offset = index + whole.length - guid.length;
    // Any other field is text that the game's own code may or may not look up, and a UI address has a path too.
    const isFollowed = OBJECT_REFERENCE.test(lead(text, offset)) || TYPED_REFERENCE.test(lead(text, offset));
    yield { guid: guid.toLowerCase(), span: { offset, length: guid.length }, isFollowed };
  }
}

function isLoaded(game: GameView, file: string): boolean {
  if (file.startsWith('ProjectSettings/')) return true;
  return importedIn(game)(file) && (!file.endsWith('.meta') || game.files.has(assetOf(file)));
}

/** One problem for each lost asset, at the first place that Unity itself follows. */
function brokenIn(game: GameView, file: string, losses: ReadonlyMap<string, Loss>): Iterable<Problem> {
  const problems = new Map<string, Problem>();
  for (const { guid, span, isFollowed } of mentionsIn(game.file(file)?.text ?? '')) {
    const loss = losses.get(guid);
    // The build's scenes have a rule of their own.
    if (!loss || (file === BUILD_SETTINGS && !isFollowed)) continue;
    const severity = isFollowed && loss.isCertain ? 'error' : 'warning';
    const known = problems.get(guid)?.severity;
    if (known !== 'error' && known !== severity)
      problems.set(guid, { file, code: 'unity.removed_guid', severity, span, message: loss.message, subject: guid });
  }
  return problems.values();
}

/**
 * A GUID that we do not know is mostly a package's. But a new one beside a new asset that has no .meta was likely
 * made up for that asset, which will get another from Unity.
 */
function* guessed(game: GameView, before: GameView, found: ReadonlyMap<string, References>): Iterable<Problem> {
  const bare = bareAssets(game).find((path) => !before.files.has(path));
  if (!bare) return;
  const [now, then, old] = [guidIndex(game).owners, guidIndex(before).owners, before.factsOf(references)];
  let familiar: Set<string> | undefined;
  const isUnknown = (guid: string) =>
    !now.has(guid) &&
    !then.has(guid) &&
    !BUILT_IN.test(guid) &&
    !(familiar ??= new Set([...old.values()].flatMap(({ guids }) => guids.split(' ')))).has(guid);
  const message = `No asset of the game has this GUID. That is fine if a package has it. If it is meant for a new asset, such as ${bare}, that asset needs a .meta with this GUID.`;
  for (const [file, { guids }] of found) {
    if (guids === old.get(file)?.guids || !isLoaded(game, file)) continue;
    const unknown = new Set(guids.split(' ').filter(isUnknown));
    for (const { guid, span, isFollowed } of unknown.size > 0 ? mentionsIn(game.file(file)?.text ?? '') : [])
      if (isFollowed && unknown.delete(guid))
        yield { file, code: 'unity.unknown_guid', severity: 'warning', span, message, subject: guid };
  }
}

export const references: Rule<References> = {
  reads: REFERRING,
  scan({ text, extension }) {
    let guids: Set<string> | undefined;
    let malformed: Span[] | undefined;
    const pattern = extension === 'meta' || extension === 'mat' ? YAML_MENTION : MENTION;
    // A .meta starts with its own GUID.
    pattern.lastIndex = extension === 'meta' ? text.indexOf('guid:') + 1 : 0;
    for (let match; (match = pattern.exec(text));) {
      const offset = pattern.lastIndex;
      if (match[1]) (guids ??= new Set()).add(match[1]);
      else if (OBJECT_REFERENCE.test(lead(text, offset))) {
        const length = /^[^\s,}"']+(?=,\s+type: \d)/.exec(text.slice(offset, offset + 120))?.[0].length;
        if (length) (malformed ??= []).push({ offset, length });
      }
    }
    return guids || malformed ? { guids: detached([...(guids ?? [])].join(' ').toLowerCase()), malformed } : undefined;
  },
  *judge(game, found) {
    const losses = game.before && lossesSince(game.before, game);
    const message =
      "Unity cannot read this reference. Copy the GUID, 32 digits from 0-9 and a-f, from the asset's .meta.";
    for (const [file, { guids, malformed = [] }] of found) {
      const isBroken = losses?.size && guids.split(' ').some((guid) => losses.has(guid));
      if (!(isBroken || malformed.length > 0) || !isLoaded(game, file)) continue;
      if (isBroken) yield* brokenIn(game, file, losses);
      for (const span of malformed)
        yield { file, code: 'unity.malformed_guid', severity: 'error', span, message, subject: 'reference' };
    }
    if (game.before) yield* guessed(game, game.before, found);
  },
};
