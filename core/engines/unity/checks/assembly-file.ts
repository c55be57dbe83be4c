import { START, type Span } from '../../../diagnostics/diagnostic';
import type { JsonPath } from '../../../diagnostics/json';
import { locate, locateOne } from '../../../diagnostics/json-spans';
import type { GameFile } from '../../../game-checks/rule';
import { parseStrictly, type Fault } from './strict-json';

const RESERVED = /^Assembly-CSharp(?:-Editor)?(?:-firstpass)?$/;
// The true names depend on the modules that are installed. These are what people guess, and are none of them.
const NO_PLATFORM = /^(?:Standalone\w*|Windows|Win(?:32|64)|Mac(?:OS)?|OSX|Linux|PC)$/i;
const LISTS = ['references', 'includePlatforms', 'excludePlatforms', 'defineConstraints'];

export interface Named {
  name: string;
  span: Span;
}

/** An .asmdef, or an .asmref, whose one reference is the assembly that its folder joins. */
export interface AssemblyFile {
  /** Only an .asmdef that can be read has one. */
  own?: Named;
  references: Named[];
  /** In lower case, as Unity compares them. */
  included: string[];
  excluded: string[];
  /** `#if` expressions that must all hold. */
  constraints: string[];
  faults: Fault[];
}

const listOf = (value: unknown): string[] =>
  Array.isArray(value) ? value.map((item) => (typeof item === 'string' ? item : '')) : [];

function definitionFaults(value: Record<string, unknown>): { at: JsonPath; message: string; isMild?: boolean }[] {
  const { name, includePlatforms, excludePlatforms } = value;
  const faults = [];
  if (typeof name !== 'string' || name === '')
    faults.push({ at: ['name'], message: 'An assembly definition needs a "name". Give it one that no other has.' });
  else if (RESERVED.test(name))
    faults.push({ at: ['name'], message: `Unity keeps the name ${name} for itself. Choose another.` });
  if (listOf(includePlatforms).length > 0 && listOf(excludePlatforms).length > 0) {
    const message = 'Unity refuses both "includePlatforms" and "excludePlatforms" at once. Empty one of them.';
    faults.push({ at: ['excludePlatforms'], message });
  }
  for (const key of LISTS) {
    if (!Array.isArray(value[key] ?? []))
      faults.push({ at: [key], message: `"${key}" must be a list. Put it between [ and ].`, isMild: true });
    for (const [index, item] of key.endsWith('Platforms') ? listOf(value[key]).entries() : []) {
      const message = `Unity has no platform "${item}". The desktop ones are WindowsStandalone64, macOSStandalone and LinuxStandalone64.`;
      if (NO_PLATFORM.test(item)) faults.push({ at: [key, index], message });
    }
  }
  return faults;
}

export function readAssemblyFile({ text, extension }: GameFile): AssemblyFile {
  const { value, faults } = parseStrictly(text, 'warning');
  const file: AssemblyFile = { references: [], included: [], excluded: [], constraints: [], faults };
  if (!value) return file;
  const named = (key: string): Named | undefined => {
    const name = value[key];
    return typeof name === 'string' && name !== '' ? { name, span: locateOne({ text }, [key]).value } : undefined;
  };
  if (extension === 'asmref') {
    const joined = named('reference');
    if (joined) return { ...file, references: [joined] };
    const message = 'This names no assembly for its folder to join. Set "reference" to the name of one.';
    faults.push({ severity: 'warning', span: START, message, subject: 'reference' });
    return file;
  }
  const wrong = definitionFaults(value);
  const references = listOf(value.references);
  const places = locate(text, [...wrong.map(({ at }) => at), ...references.map((_, index) => ['references', index])]);
  const spanAt = (index: number) => places[index]?.value ?? START;
  for (const [index, { message, isMild }] of wrong.entries())
    faults.push({ severity: isMild ? 'warning' : 'error', span: spanAt(index), message, subject: message });
  // The way to mark a test assembly before 2019.3, which later versions read as this constraint.
  const ofTests = listOf(value.optionalUnityReferences).length > 0 ? ['UNITY_INCLUDE_TESTS'] : [];
  return {
    own: named('name'),
    references: references.map((name, index) => ({ name, span: spanAt(wrong.length + index) })),
    included: listOf(value.includePlatforms).map((name) => name.toLowerCase()),
    excluded: listOf(value.excludePlatforms).map((name) => name.toLowerCase()),
    constraints: [...listOf(value.defineConstraints).filter(Boolean), ...ofTests],
    faults,
  };
}
