import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type * as v8 from 'node:v8';
import { Script } from 'node:vm';

// Compiling a bundle takes as long as running a command, and V8's compiled form is valid for one Node build only.
const cacheFileOf = (bundle: string) => `${bundle}.${process.version}-${process.platform}-${process.arch}.cache`;

export const installedBytes = (file: string): Buffer | undefined => (existsSync(file) ? readFileSync(file) : undefined);

function evaluate<Exports>(bundle: string, cachedData?: Buffer): { exports: Exports; script: Script } {
  // The build makes sure that these bundles are ASCII.
  const source = `(function (module, require, __dirname) {${readFileSync(bundle, 'latin1')}\n})`;
  const script = new Script(source, { filename: bundle, cachedData });
  const loaded: { exports?: Exports } = {};
  script.runInThisContext()(loaded, require, dirname(bundle));
  return { exports: loaded.exports as Exports, script };
}

function fromCache<Exports>(bundle: string): Exports | undefined {
  const cache = installedBytes(cacheFileOf(bundle));
  return cache && evaluate<Exports>(bundle, cache).exports;
}

/** For a bundle that an editor's process may load too, whose settings are not ours to change. */
export const loadPart = <Exports>(bundle: string): Exports => fromCache<Exports>(bundle) ?? require(bundle);

/** Loads a bundle from the build's code cache where that fits this Node, and otherwise through Node's own, if any. */
export function loadBundle<Exports>(bundle: string): Exports {
  const cached = fromCache<Exports>(bundle);
  if (cached) return cached;
  (require('node:module') as { enableCompileCache?(): void }).enableCompileCache?.();
  return require(bundle);
}

/** V8 compiles a function when it is first called, so the cache holds what `exercise` reaches. */
export async function writeCodeCache<Exports>(
  bundle: string,
  exercise: (exports: Exports) => Promise<void>,
): Promise<void> {
  const { exports, script } = evaluate<Exports>(bundle);
  const { setFlagsFromString } = require('node:v8') as typeof v8;
  // The cache remembers which functions became machine code, and each command would pay to compile them on first call.
  setFlagsFromString('--no-sparkplug');
  await exercise(exports);
  // A cache is refused unless the flags are the same as when it was written.
  setFlagsFromString('--sparkplug');
  writeFileSync(cacheFileOf(bundle), script.createCachedData());
}
