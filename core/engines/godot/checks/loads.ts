import { parentOf } from '../../../text/paths';
import { detached } from '../../../text/span';
import { referenceTo, resolvePath, SCENES, type Reference } from './references';
import type { Value } from './scene-file';
import { argumentAt, literalAt, receiverAt, type Script } from './scripts';

export interface Loads {
  references: Reference[];
  /** Paths and UIDs that the script tests for, so that it can do without them. */
  guarded: string[];
  /** Paths that it saves to. */
  written: string[];
  /** It adds files to `res://` while the game runs. */
  mountsPacks: boolean;
}

const WORTH_READING = /res:\/\/|uid:\/\/|load\s*\(\s*["']|extends\s*["']|load_resource_pack|LoadResourcePack/;
const GDSCRIPT_CALL =
  /\b(preload|load|load_threaded_request|load_interactive|change_scene|change_scene_to_file|icon)\s*\(|\bextends\b/g;
const CSHARP_CALL = /\b(Load|LoadThreadedRequest|LoadInteractive|ChangeScene|ChangeSceneToFile)(?:<[\w.]+>)?\s*\(/g;
const GUARD = /(?:exists|Exists|exists_absolute|ExistsAbsolute|has_cached|HasCached)\s*\(/g;
const SAVE = /\b(?:save|Save)\w{0,9}\s*\((?:[\w. ]{1,80},)?/g;
const CONSTANT = /\b(?:const|readonly) +(?:string +)?(\w+) *(?:: *(?:String *)?)?=/g;
const NAME = /\s*(\w+)\s*[,)]/y;
const END_OF_STATEMENT = /[ \t]*(?:[;\n]|$)/y;

function constantsIn(script: Script): Map<string, Value | undefined> {
  const constants = new Map<string, Value | undefined>();
  for (const { 0: whole, 1: name = '', index } of script.code.matchAll(CONSTANT)) {
    const literal = literalAt(script, index + whole.length);
    END_OF_STATEMENT.lastIndex = literal?.end ?? 0;
    // Two classes in one file may each have a constant of this name.
    constants.set(name, !constants.has(name) && END_OF_STATEMENT.test(script.code) ? literal : undefined);
  }
  return constants;
}

function referenceOf(script: Script, call: string, receiver: string, value: Value, file: string) {
  if (call === 'preload') return receiver === '' ? referenceTo(value, parentOf(file), 'load') : undefined;
  if (call === 'icon') return receiver === '@' ? referenceTo(value, parentOf(file), 'hint') : undefined;
  // A game's own scene changer may take a short name, and add the rest.
  if (/^change/i.test(call))
    return /^uid:|^res:.*\.t?scn$/.test(value.text) ? referenceTo(value, '', 'run', SCENES) : undefined;
  // Any other `load` is a method, such as ConfigFile's, that is content with a missing file.
  const isEngines = receiver === 'ResourceLoader' || receiver === (script.isCsharp ? 'GD' : '');
  return isEngines ? referenceTo(value, '', 'run') : undefined;
}

/** The files that a script names in full, in the call itself or in a constant. */
export function loadsIn(script: Script, file: string): Loads | undefined {
  if (!WORTH_READING.test(script.text)) return undefined;
  const { code } = script;
  let constants: Map<string, Value | undefined> | undefined;
  function valueAt(from: number): Value | undefined {
    NAME.lastIndex = from;
    const name = NAME.exec(code)?.[1];
    return name ? (constants ??= constantsIn(script)).get(name) : argumentAt(script, from);
  }
  const argumentsOf = (pattern: RegExp) =>
    [...code.matchAll(pattern)].flatMap(({ 0: whole, index }) => {
      const text = valueAt(index + whole.length)?.text ?? '';
      return (text.startsWith('uid://') ? text : resolvePath(detached(text), '')) || [];
    });

  const hasOwnLoad = code.includes('func load(');
  const references = new Map<number, Reference>();
  for (const { 0: whole, 1: call, index } of code.matchAll(script.isCsharp ? CSHARP_CALL : GDSCRIPT_CALL)) {
    const value = call ? valueAt(index + whole.length) : literalAt(script, index + whole.length);
    if (!value) continue;
    const receiver = code[index - 1] === '@' ? '@' : receiverAt(script, index);
    if (call === 'load' && receiver === '' && hasOwnLoad) continue;
    const reference = referenceOf(script, call ?? 'preload', receiver, value, file);
    if (reference) references.set(value.offset, reference);
  }
  const hasCalls = [...references.values()].some(({ need }) => need === 'run');
  return {
    references: [...references.values()],
    guarded: hasCalls ? argumentsOf(GUARD) : [],
    written: argumentsOf(SAVE),
    mountsPacks: code.includes(script.isCsharp ? 'LoadResourcePack' : 'load_resource_pack'),
  };
}
