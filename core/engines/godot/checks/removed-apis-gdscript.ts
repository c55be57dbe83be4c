import { lineBefore, textAfter, type ApiChange, type Word } from '../../../game-checks/removed-apis';
import type { GameFile } from '../../../game-checks/rule';
import { detached } from '../../../text/span';
import { innerClassesOf, letterBefore, outlineOf, SCENE_PATH } from './removed-apis-outline';
import { apis, type ApiFacts, type GodotUse, type Base } from './removed-apis-table';

const DECLARES = /\b(?:var|const|func|class|class_name|signal|enum|for)[ \t]+$/;
const NODE_PATH = /[$%][^\s()[\],.:=]*$|\$[ \t]+$/;
const EXTENDS = /^(?:@\w+[ \t]+)?(?:class_name[ \t]+\S+[ \t]+)?extends[ \t]*("[^"\n]*"\S*|[^\s;]+)/m;
const NEVER_EXTENDED = new Set(['Array', 'Color', 'Engine', 'JSON', 'OS']);
const BEFORE_A_CLASS = /(?:\b(?:extends|is|is not|as)|:|->|\w\[|\bexport ?\()[ \t]*$/;

export function baseOf({ code, text }: GameFile): Base {
  const match = EXTENDS.exec(code);
  if (!match?.[1]) return { name: 'RefCounted' };
  const end = match.index + match[0].length;
  const base = detached(text.slice(end - match[1].length, end));
  return match[1].endsWith('"') ? { path: base.slice(1, -1) } : { name: base };
}

/** A class is named only in a few kinds of place, and never in a node's path. */
function canStand({ kind }: ApiChange, left: string, right: string, isMember: boolean): boolean {
  if (kind === 'syntax') return true;
  if (isMember) return kind === 'member';
  if (kind !== 'type') return true;
  return BEFORE_A_CLASS.test(left) || (/^[.(]/.test(right) && !/\/\s*$/.test(left));
}

/** As in `{ name = 1 }`. */
const isKey = (code: string, offset: number, right: string) =>
  /^[ \t]*=(?!=)/.test(right) && '{,'.includes(letterBefore(code, offset));

export function scanGdscript(file: GameFile): ApiFacts {
  const { text } = file;
  // Above all, this passes over `print`.
  const matters = ({ offset, changes }: Word) =>
    text[offset - 1] === '.' || changes.some(({ owner = '', unique }) => unique || !NEVER_EXTENDED.has(owner));
  const words = apis(file).gdscript.wordsIn(file, matters);
  return words.length > 0 ? usesAmong(words, file) : { uses: [], declared: [] };
}

function usesAmong(words: readonly Word[], file: GameFile): ApiFacts {
  const { code, text } = file;
  const finder = apis(file).gdscript;
  const uses: GodotUse[] = [];
  const declared = new Set<string>();
  const isInner = innerClassesOf(code);
  const { variables, isListed } = outlineOf(file);
  const asksVersion = text.includes('get_version_info');
  const guards = new Map<string, boolean>();
  // A member is looked up as the line runs, so a script can ask first whether it is there.
  const isGuarded = (word: string) => {
    if (!guards.has(word))
      guards.set(word, RegExp(`has(?:_method)?\\(&?["']${word}["']|["']${word}["'] ?(?:in\\b|:)`).test(text));
    return guards.get(word);
  };

  const receiverOf = (left: string, offset: number): string => {
    if (/(?<![\w.])get_tree\(\)\.$/.test(left)) return 'SceneTree';
    if (/\b(?:pre)?load\(" *"\)\.$/.test(left) && SCENE_PATH.test(text.slice(offset - 9, offset - 2)))
      return 'PackedScene';
    const name = /(?<![\w.$%/\u0080-\uffff])(\w+)\.$/.exec(left)?.[1];
    if (!name) return '?';
    return detached(variables(name) ?? (name === 'self' || /^[A-Z]/.test(name) ? name : '?'));
  };

  for (const found of words) {
    const { word, offset, changes } = found;
    const [left, right] = [lineBefore(code, offset), textAfter(code, found)];
    const isDeclaration = DECLARES.test(left) || isListed(offset, offset + word.length);
    if (isDeclaration) declared.add(word);
    if (isDeclaration || NODE_PATH.test(left)) continue;
    const isMember = letterBefore(code, offset) === '.';
    for (const change of changes) {
      if (!canStand(change, left, right, isMember) || !finder.fits(change, left, right)) continue;
      if (isMember ? isGuarded(word) : isKey(code, offset, right)) continue;
      const use: GodotUse = { change, offset, isInInnerClass: isInner(offset) };
      if (isMember) use.receiver = change.kind === 'syntax' ? '?' : receiverOf(left, offset);
      if (isMember && left.endsWith(`${change.owner}.`)) use.ownerOffset = offset - `${change.owner}.`.length;
      if (isMember && asksVersion) use.doubt = 'though the script may check the version first';
      uses.push(use);
    }
  }
  return { uses, declared: [...declared] };
}
