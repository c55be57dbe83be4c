import type { GameFile, GameView, Problem, Rule } from '../../../game-checks/rule';
import { didYouMean } from '../../../text/nearest';
import { detached } from '../../../text/span';
import { addActionCalls, type ActionFacts } from './action-calls';
import { mayExpectAbsence, SCRIPT_HOLDERS, scriptsIn } from './scripts';
import { isSettings, settingsIn } from './settings';

const IN_GODOT_3 = /^ui_(?:accept|select|cancel|focus_next|focus_prev|left|right|up|down|page_up|page_down|home|end)$/;
// Each release adds to these families, so any member passes.
const IN_GODOT_4 =
  /^ui_(?:cut|copy|paste|undo|redo|menu|close_dialog|swap_input_direction|unicode_start|focus_mode|(?:text|graph|filedialog|colorpicker|accessibility)_[\w.]+)$/;
const NEWEST_MINOR_KNOWN = 6;
const NAME_LIKE = /["'][\w%{}.-]{2,60}["']/g;
const MAX_SUGGESTED = 50;

function scan(file: GameFile): ActionFacts {
  const facts: ActionFacts = { defined: [], uses: [], methods: [] };
  if (isSettings(file.path))
    for (const { key } of settingsIn(file)) {
      // A feature tag may follow the name, after a dot.
      const name = key.startsWith('input/') && detached(key.slice('input/'.length));
      if (name) facts.defined.push(name, name.replace(/\.[^.]*$/, ''));
    }
  else if (SCRIPT_HOLDERS.includes(file.extension)) for (const script of scriptsIn(file)) addActionCalls(script, facts);
  return facts;
}

/** Few games work out their actions' names, so this waits until one does. */
function stringsOf(game: GameView, file: string, facts: ActionFacts): string[] {
  if (/\.(?:tscn|godot)$/.test(file)) return [];
  facts.strings ??= detached(game.file(file)?.text.match(NAME_LIKE)?.join('\n') ?? '');
  return facts.strings === '' ? [] : facts.strings.split('\n');
}

/**
 * Whether code that works out names could come by one: it is a string somewhere other than where it is asked for, or a
 * word of such code, or such a word with something before or after it, as in `"p%d_jump" % player`.
 */
function computedTest(game: GameView, found: ReadonlyMap<string, ActionFacts>): (name: string) => boolean {
  const all = [...found.values()];
  const words = new Set(all.flatMap(({ computedFrom }) => computedFrom?.toLowerCase().split(' ') ?? []));
  const spare = new Map<string, number>();
  const count = (name: string, step: number) => spare.set(name, (spare.get(name) ?? 0) + step);
  const pieces = new Set<string>();
  for (const [file, facts] of found) {
    const { uses, computedFrom } = facts;
    for (const quoted of stringsOf(game, file, facts)) {
      count(quoted.slice(1, -1), 1);
      if (computedFrom) for (const piece of quoted.slice(1, -1).split(/%\w|\{\w*\}/)) pieces.add(piece);
    }
    for (const { name } of uses) count(name, -1);
  }
  const isPiece = (part: string) => part.length > 2 && pieces.has(part);
  return (name) => {
    if ((spare.get(name) ?? 0) > 0 || words.has(name.toLowerCase())) return true;
    // A player's number is the usual part that no file spells out.
    if (/\d/.test(name)) return true;
    for (let cut = 1; cut < Math.min(name.length, 60); cut++)
      if (isPiece(name.slice(0, cut)) || isPiece(name.slice(cut))) return true;
    return false;
  };
}

function* judge(game: GameView, found: ReadonlyMap<string, ActionFacts>): Iterable<Problem> {
  // Without the settings, every action would seem to be undefined.
  if (game.unread.has('project.godot') || game.unread.has('override.cfg')) return;
  const all = [...found.values()];
  const defined = new Set(all.flatMap((facts) => facts.defined));
  const ownMethods = new Set(all.flatMap(({ methods }) => methods));
  const [major, minor = 0] = game.version;
  const computes = all.some(({ computedFrom }) => computedFrom);
  const hasUnreadCode = [...game.unread].some((path) => /\.(?:gd|cs)$|(?:^|\/)[^./]+$/.test(path));
  let mayBeComputed: ((name: string) => boolean) | undefined;
  let suggested = 0;
  for (const [file, { uses }] of found)
    for (const { name, span, method } of uses) {
      if (defined.has(name) || IN_GODOT_3.test(name) || (major !== 3 && IN_GODOT_4.test(name))) continue;
      if (name === '' || (method && ownMethods.has(method))) continue;
      if (computes && (mayBeComputed ??= computedTest(game, found))(name)) continue;
      const mayBeNew = name.startsWith('ui_') && major !== 3 && (major !== 4 || minor > NEWEST_MINOR_KNOWN);
      const isSure = !computes && !hasUnreadCode && !mayBeNew && !mayExpectAbsence(file);
      const hint = suggested++ < MAX_SUGGESTED ? didYouMean(name, [...defined]) : '';
      const message = `The input action "${name}" ${isSure ? 'is' : 'seems to be'} defined nowhere. Add it under [input] in project.godot, or use one that is there.${hint}`;
      yield {
        file,
        code: 'godot.unknown_action',
        severity: isSure ? 'error' : 'warning',
        span,
        message,
        subject: name,
      };
    }
}

export const actions: Rule<ActionFacts> = { reads: [...SCRIPT_HOLDERS, 'godot', 'cfg', 'json'], scan, judge };
