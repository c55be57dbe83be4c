import { unityApis } from '../../../game-checks/compiled/unity-apis';
import {
  ApiFinder,
  isOwnedBy,
  lineBefore,
  textAfter,
  type ApiChange,
  type Use,
  type Word,
} from '../../../game-checks/removed-apis';
import type { GameFile } from '../../../game-checks/rule';
import { detached } from '../../../text/span';
import { AFTER_A_TYPE, receiverOf, variablesOf } from './obsolete-apis-receivers';
import { obsoletePartsIn, pragmasIn } from './obsolete-apis-silence';
import { guardsIn } from './preprocessor';

export interface UnityUse extends Use {
  /** When the compiler sees it. */
  guard: string;
  /** The class that it is used on. Absent for a class, and where the script does not show it. */
  receiver?: string;
  isInherited: boolean;
}

export interface ObsoleteFacts {
  uses: UnityUse[];
  /** The table's classes and inherited methods that the file defines for itself. */
  declared: string[];
}

function load() {
  const table = unityApis();
  const classes = table.changes.map(({ owner, word }) => owner ?? word);
  const names = [...new Set([...classes, ...Object.values(table.families).flat()])].join('|');
  return {
    table,
    finder: new ApiFinder(table.changes),
    ownClass: new RegExp(`(class|struct|enum|using) (${names})\\b(?= *= *(?!UnityEngine)\\w|\\s*[:{<])`, 'g'),
  };
}

let loaded: ReturnType<typeof load> | undefined;

const BEFORE_A_CLASS = /(?:\b(?:new|is|as) |\btypeof\(|\bclass \w+ ?: ?)$/;
const AFTER_A_CLASS = /^(?:[ \t]+(?!(?:is|as|in|when|and|or)\b)[A-Za-z_]|\[\]|>|\.[A-Z])/;

function namesAClass(left: string, right: string): boolean {
  const unqualified = left.replace(/\bUnityEngine\.(?:\w+\.)?$/, '');
  return !unqualified.endsWith('.') && (BEFORE_A_CLASS.test(unqualified) || AFTER_A_CLASS.test(right));
}

/** Whether all that the file's classes inherit is Unity's. */
function holdsOnlyBehaviours(code: string): boolean {
  const bases = [...code.matchAll(/\b(?:class|struct) \w+(?:\s*:\s*(\w+))?/g)].map(([, base]) => base);
  const isPlain = bases.includes('MonoBehaviour') && bases.every((base) => !base || base === 'MonoBehaviour');
  return isPlain && !/\bpartial\b|\busing static\b/.test(code);
}

export function scanScript(file: GameFile): ObsoleteFacts | undefined {
  const { table, finder, ownClass } = (loaded ??= load());
  const { text } = file;
  const [declared, aliases] = [new Set<string>(), new Set<string>()];
  for (const { 1: keyword, 2: name = '', index } of text.matchAll(ownClass))
    if (file.code[index] !== ' ') (keyword === 'using' ? aliases : declared).add(detached(name));

  const isInherited = ({ owner }: ApiChange) => owner === 'Object' || owner === 'Component';
  const mentioned = new Map<string, boolean>();
  function mentions(name: string): boolean {
    const isMentioned = mentioned.get(name) ?? text.includes(name);
    mentioned.set(name, isMentioned);
    return isMentioned;
  }
  // Most words here, such as `velocity`, are everyday ones, and blanking a file is the main cost.
  const matters = ({ offset, changes }: Word) =>
    changes.some((change) => {
      const { owner } = change;
      if (owner === 'Component') return text[offset + change.word.length] === '.';
      if (!owner || isInherited(change)) return true;
      const isOnTransform = owner === 'Transform' || owner === 'GameObject';
      return text[offset - 1] === '.' && (isOnTransform || [owner, ...(table.families[owner] ?? [])].some(mentions));
    });
  const words = finder.wordsIn(file, matters);
  if (words.length === 0) return declared.size > 0 ? { uses: [], declared: [...declared] } : undefined;

  const { code } = file;
  const variables = variablesOf(code);
  const ownVariables = new Map<string, boolean>();
  // However it is declared, a variable stands somewhere without a dot after it.
  const isOwnVariable = (word: string) => {
    if (!ownVariables.has(word)) ownVariables.set(word, RegExp(`\\b${word}\\b(?!\\.)`).test(code));
    return ownVariables.get(word);
  };
  let isBehaviour: boolean | undefined;
  const self = () => {
    isBehaviour ??= holdsOnlyBehaviours(code);
    return isBehaviour ? 'MonoBehaviour' : undefined;
  };
  const [guardAt, isSilenced, isObsolete] = [guardsIn(code), pragmasIn(file), obsoletePartsIn(file)];
  const uses: UnityUse[] = [];
  for (const found of words) {
    const { word, offset } = found;
    const [left, right] = [lineBefore(code, offset), textAfter(code, found)];
    if (AFTER_A_TYPE.test(left) && /^\s*[=;,(){<]/.test(right)) {
      declared.add(word);
      continue;
    }
    if (!mentions('UnityEngine') || isObsolete(offset)) continue;
    const isBare = !left.endsWith('.') || /\bthis\.$/.test(left);
    for (const change of found.changes) {
      if (!finder.fits(change, left, right) || (change.status === 'deprecated' && isSilenced(offset))) continue;
      let receiver: string | undefined;
      if (change.kind === 'type') {
        if (!namesAClass(left, right) || aliases.has(word)) continue;
      } else {
        if (isBare && (!isInherited(change) || (!change.isCall && isOwnVariable(word)))) continue;
        receiver = isBare ? self() : receiverOf(left, variables);
        if (aliases.has(receiver ?? '')) continue;
        if (!isOwnedBy(table, change, receiver)) receiver = undefined;
        if (!receiver && !change.unique) continue;
      }
      const qualifier = `${change.owner}.`;
      uses.push({
        change,
        offset,
        ownerOffset: left.endsWith(qualifier) ? offset - qualifier.length : undefined,
        guard: detached(guardAt(offset)),
        receiver: receiver && detached(receiver),
        isInherited: isInherited(change),
      });
    }
  }
  return { uses, declared: [...declared] };
}
