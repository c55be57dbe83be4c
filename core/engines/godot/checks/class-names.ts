import { addTo } from '../../../collections';
import type { Span } from '../../../diagnostics/diagnostic';
import type { Rule } from '../../../game-checks/rule';
import { detached } from '../../../text/span';

const DECLARATION = /(?<![\w.$%/])class_name[ \t]+([\p{L}_][\p{L}\p{N}_]*)/u;
// What a script template has in place of the name.
const PLACEHOLDER = /_CLASS_/;

export const classNames: Rule<{ name: string; span: Span }> = {
  reads: ['gd'],
  scan(file) {
    const match = file.text.includes('class_name') ? DECLARATION.exec(file.code) : null;
    const name = match?.[1];
    if (!match || !name || PLACEHOLDER.test(name)) return undefined;
    return { name: detached(name), span: { offset: match.index + match[0].length - name.length, length: name.length } };
  },
  *judge(_, found) {
    const holders = new Map<string, string[]>();
    for (const [file, { name }] of found) addTo(holders, name, file);
    for (const [file, { name, span }] of found) {
      const other = holders.get(name)?.find((path) => path !== file);
      if (other === undefined) continue;
      const message = `res://${other} also has the class_name ${name}, and Godot refuses one of the two scripts. Rename one class, or delete the copy.`;
      yield { file, code: 'godot.duplicate_class', severity: 'error', span, message, subject: name };
    }
  },
};
