import type { Span } from '../../../diagnostics/diagnostic';
import { detached } from '../../../text/span';
import { spanOf } from './scene-file';
import { argumentAt, receiverAt, type Script } from './scripts';

export interface ActionUse {
  name: string;
  span: Span;
  /** Set where the receiver is only presumed to be an InputEvent. */
  method?: string;
}

/** What a file says of input actions. */
export interface ActionFacts {
  defined: string[];
  uses: ActionUse[];
  /** The game's own methods that are named like InputEvent's. */
  methods: string[];
  /** Every word of a script that adds actions under names that it works out. */
  computedFrom?: string;
  /** Each string that could be an action's name or part of one, in its quotes, once it has been asked for. */
  strings?: string;
}

// In lower case and without `_`, a method has one name in GDScript and C#. The number is how many actions it takes.
const ON_INPUT = new Map([
  ...['pressed', 'justpressed', 'justreleased', 'justpressedbyevent', 'justreleasedbyevent'].map(
    (state) => [`isaction${state}`, 1] as const,
  ),
  ...['getactionstrength', 'getactionrawstrength', 'actionpress', 'actionrelease'].map((name) => [name, 1] as const),
  ['getaxis', 2],
  ['getvector', 4],
]);
const ON_INPUT_MAP = ['actionaddevent', 'actiongetevents', 'actioneraseevents', 'getactionlist'];
const ON_EVENT = ['isaction', 'isactionpressed', 'isactionreleased', 'getactionstrength'];

const WORTH_READING =
  /(?:is|get|add|has)_action|(?:Is|Get|Add|Has)Action|Input(?:Map)?\.(?:[Aa]ction|get_axis|get_vector|GetAxis|GetVector)|["']input\//;
const CALL =
  /\b((?:(?:is|get|add|has)_action|action_|(?:Is|Get|Add|Has)?Action)\w*|get_axis|get_vector|GetAxis|GetVector)\s*\(/g;
const SETTING = /["']input\/([^"'\n]*)["'](\s*[+%.])?/g;
const SETS_SETTINGS = /\bProjectSettings(?:\.[Ss]et|\[)/;
const ENGINES_OWN = /^(?:Input|InputMap|_?(?:e|ev|evt)|\w*[eE]vent)$/;

function countOf(method: string, receiver: string): number {
  if (receiver === 'Input') return ON_INPUT.get(method) ?? 0;
  if (receiver === 'InputMap') return Number(ON_INPUT_MAP.includes(method));
  return Number(receiver !== '' && ON_EVENT.includes(method));
}

export function addActionCalls(script: Script, facts: ActionFacts): void {
  if (!WORTH_READING.test(script.text)) return;
  const { code, text } = script;
  const [uses, guarded] = [[] as ActionUse[], new Set<string>()];
  let computes = false;
  for (const { 0: whole, 1: call = '', index } of code.matchAll(CALL)) {
    const [method, receiver] = [call.replaceAll('_', '').toLowerCase(), receiverAt(script, index)];
    let argument = argumentAt(script, index + whole.length);
    if (method === 'addaction') {
      // On anything else, it may still be a wrapper or an alias of InputMap.
      if (argument) facts.defined.push(argument.text);
      else computes ||= receiver === 'InputMap';
    } else if (method === 'hasaction' && argument) guarded.add(argument.text);
    else if (/(?:func|bool|float) $/.test(code.slice(Math.max(0, index - 6), index))) facts.methods.push(method);
    for (let left = countOf(method, receiver); argument && left > 0; left--) {
      const presumed = ENGINES_OWN.test(receiver) ? undefined : method;
      uses.push({ name: argument.text, span: spanOf(argument), method: presumed });
      argument = code[argument.end - 1] === ',' ? argumentAt(script, argument.end) : undefined;
    }
  }
  if (text.includes('input/') && SETS_SETTINGS.test(code))
    for (const { 1: name = '', 2: operator, index } of text.matchAll(SETTING)) {
      if (code[index] !== '"') continue;
      if (operator || /^$|[%{]/.test(name)) computes = true;
      else facts.defined.push(detached(name));
    }
  for (const use of uses) if (!guarded.has(use.name)) facts.uses.push(use);
  if (computes) facts.computedFrom = [facts.computedFrom ?? '', ...new Set(text.match(/\w+/g))].join(' ');
}
