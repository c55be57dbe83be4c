import type { Problem, Rule } from '../../../game-checks/rule';
import { oneLine } from '../../../text/format';
import { detached } from '../../../text/span';
import { endOfLine, parseConfigFile } from '../config-file';
import { isSettings, settingsIn } from './settings';

// A word is a value only where Godot knows it, or where it names a type.
const UNQUOTED = /^\s*(?:'|(?!(?:true|false|null|nil|inf|inf_neg|nan)\b)[a-zA-Z_]\w*\b(?!\s*[([]))/;

/** A value that is never closed swallows whatever follows it. */
const isOpen = (written: string) => !parseConfigFile(`a=${written}\nb=0`).has('b');

/** The first setting at which Godot gives up on the project. */
export const settingSyntax: Rule<Omit<Problem, 'file'>> = {
  reads: ['godot'],
  scan(file) {
    const settings = isSettings(file.path) ? settingsIn(file) : [];
    const [unquoted, last] = [settings.find(({ written }) => UNQUOTED.test(written)), settings.at(-1)];
    const faulty = unquoted ?? (last && isOpen(last.written) ? last : undefined);
    if (!faulty) return undefined;
    const key = detached(oneLine(faulty.key));
    const fault = unquoted ? 'needs double quotes around its text' : 'has a quote or a bracket that is never closed';
    return {
      code: 'godot.unreadable_setting',
      severity: 'error',
      span: { offset: faulty.start, length: endOfLine(faulty.written, 0) },
      message: `Godot cannot open the project: ${key} ${fault}.`,
      subject: key,
    };
  },
  judge: (_, found) => Array.from(found, ([file, problem]) => ({ ...problem, file })),
};
