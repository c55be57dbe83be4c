import type { Span } from '../../../diagnostics/diagnostic';
import type { GameFile, Rule } from '../../../game-checks/rule';
import { detached } from '../../../text/span';
import { compilationIn, isInEditorFolder, severityUnder } from './compilation';
import { guardsIn, holds, symbolsIn } from './preprocessor';

const CLASSES =
  'AssetDatabase|AssetImporter|BuildPipeline|EditorApplication|EditorBuildSettings|EditorGUI|EditorGUILayout|' +
  'EditorGUIUtility|EditorPrefs|EditorSceneManager|EditorStyles|EditorUserBuildSettings|EditorUtility|' +
  'GameObjectUtility|HandleUtility|PlayerSettings|PrefabUtility|SceneView';
const BASES = 'AssetPostprocessor|Editor|EditorWindow|PropertyDrawer|ScriptableWizard';
const ATTRIBUTES =
  'CanEditMultipleObjects|CustomEditor|CustomPropertyDrawer|InitializeOnLoad|InitializeOnLoadMethod|MenuItem';
const NAMES = `${CLASSES}|${BASES}|${ATTRIBUTES}|SerializedObject|SerializedProperty|Handles|Selection|Undo`;

// `using UnityEditor;` alone compiles in a build, since the engine itself has a class in a namespace under it.
// So only the use of a type counts, and a name that any game might have counts only with a member of Unity's.
const BARE = [
  `(?:${CLASSES})(?=\\.[A-Za-z])`,
  'Handles(?=\\.(?:Draw[A-Z]|Label\\b|color\\b|matrix\\b))',
  'Selection(?=\\.(?:active(?:GameObject|Object|Transform)|gameObjects|objects)\\b)',
  'Undo(?=\\.(?:RecordObjects?|Register\\w+Undo|DestroyObjectImmediate)\\b)',
  'Serialized(?:Object|Property)(?=[ (])',
  `(?:${BASES})\\b(?<=\\bclass \\w{1,80} ?: ?\\w+)(?!\\.)`,
  `(?:${ATTRIBUTES})(?<=^[ \\t]{0,40}\\[\\w+)(?=[(\\],])`,
].join('|');
const QUALIFIED = 'UnityEditor(?:Internal)?\\.\\w+';
const USE = new RegExp(`\\b(?<!\\.)(?:${QUALIFIED}|${BARE})`, 'gm');
const OWN_TYPE = new RegExp(`\\b(?:class|struct|interface|enum|record) (${NAMES})(?:Attribute)?\\b`, 'g');
// A field, property, variable or alias.
const OWN_NAME = new RegExp(`\\b(${NAMES})(?<=[\\w>\\]?] \\w+)(?=\\s*[;={,)])`, 'g');
// Packages may put runtime code in the others.
const EDITOR_ONLY = /^UnityEditor\.(?:Animations|Build|Callbacks|Compilation|PackageManager|SceneManagement)$/;
const SHARED = /^UnityEditor\.(?:Experimental|Rendering)$/;

interface Use {
  name: string;
  span: Span;
  guard: string;
  isImport: boolean;
}

interface Script {
  uses: Use[];
  /** Types and namespaces of its own that have the name of one of the editor's. */
  declares: { name: string; guard: string }[];
}

function declarationsIn(code: string, guardAt: (offset: number) => string): Script['declares'] {
  const found = [...code.matchAll(OWN_TYPE)].map(({ 1: name = '', index }) => ({ name, index }));
  for (const { 1: name = '', index } of code.matchAll(/\bnamespace (UnityEditor\w*(?:\.\w+)?)/g))
    found.push({ name, index });
  if (found.some(({ name }) => name === 'UnityEditor'))
    for (const { 1: name, index } of code.matchAll(/\b(?:class|struct|interface|enum) (\w+)/g))
      found.push({ name: `UnityEditor.${name}`, index });
  return found.map(({ name, index }) => ({ name: detached(name), guard: detached(guardAt(index)) }));
}

function usesIn(code: string, guardAt: (offset: number) => string): Use[] {
  const isOpened = /\b(?:using UnityEditor(?:\.SceneManagement)? ?;|namespace UnityEditor\b)/.test(code);
  let shadowed: Set<string | undefined> | undefined;
  const isOwn = (name: string) =>
    (shadowed ??= new Set(Array.from(code.matchAll(OWN_NAME), (match) => match[1]))).has(name);
  const uses = new Map<string, Use>();
  for (const { 0: name, index: offset } of code.matchAll(USE)) {
    if (!name.includes('.') && (!isOpened || (!BASES.split('|').includes(name) && isOwn(name)))) continue;
    const [lead, guard] = [code.slice(Math.max(0, offset - 10), offset), guardAt(offset)];
    const key = `${name} ${guard}`;
    if (uses.has(key) || lead === 'namespace ') continue;
    const span = { offset, length: name.length };
    uses.set(key, { name: detached(name), span, guard: detached(guard), isImport: lead.endsWith('using ') });
  }
  return [...uses.values()];
}

function read(file: GameFile): Script | undefined {
  const mentionsEditor = file.text.includes('UnityEditor');
  if (!mentionsEditor && file.text.search(OWN_TYPE) === -1) return undefined;
  const guardAt = guardsIn(file.code);
  return { uses: mentionsEditor ? usesIn(file.code, guardAt) : [], declares: declarationsIn(file.code, guardAt) };
}

// Most of the editor's API is used in Editor folders, which few games build. So a script in one is read only when it
// turns out to be built, and the result is kept with its facts, until it changes.
export const editorApi: Rule<{ script?: Script }> = {
  reads: ['cs'],
  scan(file) {
    if (isInEditorFolder(file.path)) return {};
    const script = read(file);
    return script && { script };
  },
  *judge(game, found) {
    const inPlayer = symbolsIn('player', game.version);
    const scripts = [...found].flatMap(([file, facts]) => {
      const compilation = compilationIn(game)(file);
      if (!compilation?.isForPlayer) return [];
      const opened = facts.script ? undefined : game.file(file);
      facts.script ??= (opened && read(opened)) ?? { uses: [], declares: [] };
      return [{ file, ...facts.script, ...compilation }];
    });
    const own = new Set(
      scripts.flatMap(({ declares }) =>
        declares.filter(({ guard }) => holds(guard, inPlayer) !== false).map(({ name }) => name),
      ),
    );
    for (const { file, uses, constraints } of scripts) {
      const step = isInEditorFolder(file)
        ? 'Under an assembly definition an Editor folder is not special, so give it an .asmdef for the Editor platform alone.'
        : 'Put this between #if UNITY_EDITOR and #endif, or move it to editor-only code.';
      for (const { name, span, guard, isImport } of uses) {
        let severity = own.has(name) ? undefined : severityUnder([...constraints, guard], inPlayer);
        if (!severity || (isImport && SHARED.test(name))) continue;
        if (SHARED.test(name) || (isImport && !EDITOR_ONLY.test(name))) severity = 'warning';
        const message = `${name} exists only in the editor, so a build of the game will not compile. ${step}`;
        yield { file, code: 'unity.editor_api', severity, span, message, subject: name };
      }
    }
  },
};
