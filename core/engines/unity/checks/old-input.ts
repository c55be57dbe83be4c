import type { Span } from '../../../diagnostics/diagnostic';
import type { GameView, Rule } from '../../../game-checks/rule';
import { detached } from '../../../text/span';
import { scalar } from '../settings-asset';
import { compilationIn, severityUnder } from './compilation';
import { guardsIn, PLACES, symbolsIn, type Symbols } from './preprocessor';

// The members that read a device. Others, such as `location`, have no counterpart in the Input System.
const INSTEAD: [members: string, instead: string][] = [
  ['GetKey(?:Down|Up)?|anyKey(?:Down)?|inputString', 'Keyboard.current'],
  ['GetAxis(?:Raw)?|GetButton(?:Down|Up)?', 'an InputAction'],
  ['GetMouseButton(?:Down|Up)?|mousePosition|mouseScrollDelta', 'Mouse.current'],
  ['GetTouch|touchCount|touches', 'Touchscreen.current'],
  ['acceleration', 'Accelerometer.current'],
];
const MEMBERS = `(?:${INSTEAD.map(([members]) => `(${members})`).join('|')})\\b`;
const USE = new RegExp(`\\b(?<!\\.)(?:UnityEngine\\.)?Input\\.${MEMBERS}`, 'g');
const MEMBER = new RegExp(`\\b${MEMBERS}`, 'g');
const OWN_TYPE = /\b(?:class|struct|interface|enum|record) Input\b/;
// A field, property, variable, parameter or alias.
const OWN_NAME = /[\w>\]?](?<!\bnamespace) Input\s*[;={,)]/;
const INHERITED = /\b(?:public|protected|internal) [^\n;=(){}]{1,80} Input\s*[;={]/;
const WORTH_READING = new RegExp(`Input\\.${MEMBERS}| Input\\b(?!\\.)`);
const HAS_OTHER_PARTS =
  /\bpartial class\b|\bclass \w{1,80}(?:<[^>\n]{1,80}>)?\s*:\s*(?!\s|MonoBehaviour\b|ScriptableObject\b)/;

interface Use {
  /** As written. */
  name: string;
  instead: string;
  span: Span;
  guard: string;
}

interface Script {
  uses: Use[];
  /** The members that a type of its own named `Input` may have. */
  wraps: string[];
  /** It has a member named `Input` that other files may see. */
  lends: boolean;
  mayBorrow: boolean;
  /** It is ready for the exception. */
  catches: boolean;
}

const PACKAGE = 'com.unity.inputsystem';
const NEW_ONLY = new Map([
  ['ENABLE_INPUT_SYSTEM', true],
  ['ENABLE_LEGACY_INPUT_MANAGER', false],
]);

function isNewOnly(game: GameView): boolean {
  // Without its package, Unity falls back on the old system.
  const lists = (file: string) => game.file(`Packages/${file}`)?.text.includes(`"${PACKAGE}"`);
  if (!lists('manifest.json') && !lists('packages-lock.json') && !game.folders.has(`Packages/${PACKAGE}`)) return false;
  const player = game.file('ProjectSettings/ProjectSettings.asset')?.text;
  return scalar(player, 'activeInputHandler') === '1' || scalar(player, 'disableOldInputManagerSupport') === '1';
}

export const oldInput: Rule<Script> = {
  reads: ['cs'],
  scan(file) {
    if (!file.text.includes('Input') || !WORTH_READING.test(file.text)) return undefined;
    const { code } = file;
    const guardAt = guardsIn(code);
    const isUnitys = /\b(?:using UnityEngine ?;|namespace UnityEngine\b)/.test(code) && !OWN_NAME.test(code);
    const uses = [...code.matchAll(USE)]
      .filter(([name]) => isUnitys || name.startsWith('UnityEngine'))
      .map((match) => ({
        name: detached(match[0]),
        instead: INSTEAD[match.slice(1).findIndex(Boolean)]?.[1] ?? '',
        span: { offset: match.index, length: match[0].length },
        guard: detached(guardAt(match.index)),
      }));
    return {
      uses,
      wraps: OWN_TYPE.test(code) ? Array.from(code.matchAll(MEMBER), ([member]) => detached(`Input.${member}`)) : [],
      lends: INHERITED.test(code) && !OWN_TYPE.test(code),
      mayBorrow: HAS_OTHER_PARTS.test(code),
      catches: /\bcatch ?\((?:System\.)?InvalidOperationException/.test(code),
    };
  },
  *judge(game, found) {
    if (found.size === 0 || !isNewOnly(game)) return;
    const scripts = [...found.values()];
    const [wrapped, isLent] = [new Set(scripts.flatMap(({ wraps }) => wraps)), scripts.some(({ lends }) => lends)];
    const builds = PLACES.map((place): Symbols => {
      const usual = symbolsIn(place, game.version);
      return (symbol) => NEW_ONLY.get(symbol) ?? usual(symbol);
    });
    for (const [file, { uses, mayBorrow, catches }] of found) {
      const compilation = compilationIn(game)(file);
      if (!compilation) continue;
      for (const { name, instead, span, guard } of uses) {
        const guards = [...compilation.constraints, guard];
        const verdicts = builds.map((symbols) => severityUnder(guards, symbols));
        if (wrapped.has(name) || !verdicts.some(Boolean)) continue;
        const isCertain = verdicts.includes('error') && !catches && !(isLent && mayBorrow && name.startsWith('Input'));
        const message = `${name} throws an exception, since this game's Active Input Handling is the Input System package alone. Use ${instead} from UnityEngine.InputSystem.`;
        yield {
          file,
          code: 'unity.old_input',
          severity: isCertain ? 'error' : 'warning',
          span,
          message,
          subject: name,
        };
      }
    }
  },
};
