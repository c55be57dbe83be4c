import { addTo } from '../../../collections';
import { START, type Span } from '../../../diagnostics/diagnostic';
import type { GameFile, GameView, Problem, Rule } from '../../../game-checks/rule';
import { extensionOf } from '../../../text/paths';
import { detached } from '../../../text/span';
import { SCENE_FILES, sceneIn, spanOf, type Value } from './scene-file';
import { canonicalUid, uidOfBinary } from './uid-text';

const BINARY = (
  'res scn anim atlastex curvetex dpitex fontdata lmbake material mesh meshlib meshtex mp3str multimesh occ ' +
  'oggvorbisstr phymat repl sample shape stylebox tex theme translation'
).split(' ');
const SIDECAR = /\.(?:uid|import)$/;
const MADE_BY_IMPORT = /res:\/\/(?!\.godot\/|\.import\/)(?<!source_file="res:\/\/)[^"\n]+/g;

interface Claim {
  uid?: string;
  span: Span;
  /** The file has a UID that we cannot read. */
  isHidden?: boolean;
  /** Files that importing it writes among the game's own. */
  makes?: string[];
}

export interface Owners {
  /** By UID. More than one path is a fault. */
  paths: Map<string, string[]>;
  uids: Map<string, string>;
  /** By extension, the files whose UIDs are unknown. Under `*` are folders and links, which may hold any kind. */
  hidden: Map<string, string[]>;
  generated: Set<string>;
}

function declaredIn(file: GameFile): Value | undefined {
  if (SCENE_FILES.includes(file.extension)) {
    const [header] = sceneIn(file).tags;
    return header?.kind.startsWith('gd_') ? header.fields.uid : undefined;
  }
  const match = (file.extension === 'uid' ? /^(uid:\S+)/ : /^uid ?= ?"(uid:[^"\n]*)/m).exec(file.text);
  const text = match?.[1];
  return match && text ? { text, offset: match.index + match[0].length - text.length, length: text.length } : undefined;
}

function scan(file: GameFile): Claim | undefined {
  const declared = declaredIn(file);
  const made = file.extension === 'import' ? file.text.match(MADE_BY_IMPORT) : null;
  if (!declared && !made) return undefined;
  return {
    uid: declared && canonicalUid(detached(declared.text)),
    span: declared ? spanOf(declared) : START,
    makes: made?.map((path) => detached(path.slice('res://'.length))),
  };
}

const ownerOf = (file: string) => file.replace(SIDECAR, '');

function index(game: GameView): Owners {
  const owners: Owners = { paths: new Map(), uids: new Map(), hidden: new Map(), generated: new Set() };
  const hide = (path: string, kind = extensionOf(path)) => addTo(owners.hidden, kind, path);
  for (const [file, { uid, isHidden, makes = [] }] of game.factsOf(duplicateUids)) {
    const path = ownerOf(file);
    // A sidecar that a move left behind gives its UID to nothing.
    if (!game.files.has(path)) continue;
    for (const made of makes) {
      owners.generated.add(made);
      if (!game.files.has(made)) hide(made);
    }
    if (isHidden) hide(path);
    if (!uid || game.version[0] === 3 || owners.uids.get(path) === uid) continue;
    owners.uids.set(path, uid);
    addTo(owners.paths, uid, path);
  }
  for (const path of game.unread) {
    const extension = extensionOf(ownerOf(path));
    const keepsOwnUid = SIDECAR.test(path) || SCENE_FILES.includes(extension) || BINARY.includes(extension);
    if (game.folders.has(path) || extension === '') hide(path, '*');
    else if (keepsOwnUid) hide(ownerOf(path));
  }
  return owners;
}

const indexes = new WeakMap<GameView['files'], Owners>();

/** Worked out from the files, since the engine's own table is in a cache that any move outdates. */
export function ownersIn(game: GameView): Owners {
  const owners = indexes.get(game.files) ?? index(game);
  indexes.set(game.files, owners);
  return owners;
}

function* judge(game: GameView, found: ReadonlyMap<string, Claim>): Iterable<Problem> {
  const { paths } = ownersIn(game);
  for (const [file, { uid = '', span }] of found) {
    const sharers = paths.get(uid) ?? [];
    if (sharers.length < 2 || !game.files.has(ownerOf(file))) continue;
    const other = sharers.find((path) => path !== ownerOf(file));
    const remedy = SIDECAR.test(file) ? `delete its .${extensionOf(file)} file` : 'remove its uid';
    const message = `${uid} is also the UID of res://${other}, so Godot may load either. For whichever is the copy, ${remedy}, and Godot will give it a new one.`;
    yield { file, code: 'godot.duplicate_uid', severity: 'error', span, message, subject: uid };
  }
}

export const duplicateUids: Rule<Claim> = {
  reads: [...SCENE_FILES, 'uid', 'import'],
  scan,
  peeks: BINARY,
  peek({ head }) {
    const uid = uidOfBinary(head);
    return { uid, span: START, isHidden: uid === undefined };
  },
  judge,
};
