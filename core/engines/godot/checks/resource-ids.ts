import type { GameFile, Problem, Rule } from '../../../game-checks/rule';
import { detached } from '../../../text/span';
import { SCENE_FILES, sceneIn, spanOf, type Value } from './scene-file';

type Fault = Omit<Problem, 'file'>;

// Godot reads all of each kind before the next, and gives up on a file that has them in another order.
const ORDER: Record<string, number> = { ext_resource: 1, sub_resource: 2, node: 3, resource: 3 };

const fault = (code: Fault['code'], kind: string, id: Value, message: string): Fault => ({
  code,
  severity: 'error',
  span: spanOf(id),
  message: detached(message),
  subject: detached(`${kind} ${id.text}`),
});

function scan(file: GameFile): Fault[] | undefined {
  const { tags, uses } = sceneIn(file);
  const faults: Fault[] = [];
  const [externals, internals] = [new Map<string, number>(), new Map<string, number>()];
  const declared = (kind: string) => (kind === 'ext_resource' ? externals : internals);
  let reached = '';
  for (const { kind, fields } of tags) {
    const isLate = (ORDER[kind] ?? 0) < (ORDER[reached] ?? 0);
    if (!isLate) reached = kind;
    const { id } = fields;
    if (!id || (kind !== 'ext_resource' && kind !== 'sub_resource')) continue;
    if (declared(kind).has(id.text)) {
      const message = `An earlier [${kind}] has the ID ${id.text} too, and this one replaces it. Give one of them, and its uses, another ID.`;
      faults.push(fault('godot.duplicate_id', kind, id, message));
      continue;
    }
    declared(kind).set(id.text, id.offset);
    const message = `Godot cannot load a file with an [${kind}] after a [${reached}]. Move this above the first [${reached}].`;
    if (isLate) faults.push(fault('godot.undeclared_id', kind, id, message));
  }
  for (const use of uses) {
    const { kind, text, offset } = use;
    const declaredAt = declared(kind).get(text);
    if (declaredAt !== undefined && declaredAt < offset) continue;
    const message =
      declaredAt === undefined
        ? `No [${kind}] in this file has the ID ${text}, so Godot cannot load the file. Declare it, or use an ID that is declared.`
        : `The [${kind}] with the ID ${text} comes after this use, so Godot cannot load the file. Move it up.`;
    faults.push(fault('godot.undeclared_id', kind, use, message));
    // One report for an ID is enough, and a tile set may use it thousands of times.
    declared(kind).set(text, -1);
  }
  return faults.length > 0 ? faults : undefined;
}

export const resourceIds: Rule<Fault[]> = {
  reads: SCENE_FILES,
  scan,
  *judge(_, found) {
    for (const [file, faults] of found) for (const one of faults) yield { file, ...one };
  },
};
