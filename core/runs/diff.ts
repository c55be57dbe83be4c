import { MIB } from '../project/folder';
import { holdsSecret, isSecretPath } from '../project/secrets';
import type { FileChange, FileState } from '../schema/runs';
import { decode } from '../system/decode';
import { breather } from '../system/pause';
import { bytesOf } from '../system/tree';
import { oneLine } from '../text/format';
import { patchBetween } from '../text/patch';
import { verbFor } from './describe';
import { copyIn } from './history';
import type { RunFolder } from './run-folder';

const MAX_TEXT = 2 * MIB;

function textOf(chain: readonly RunFolder[], state: FileState | undefined): { text: string } | { reason: string } {
  if (!state) return { text: '' };
  const copy = copyIn(chain, state);
  if (!copy) return { reason: 'no copy of it is kept' };
  if (state.size > MAX_TEXT) return { reason: 'it is too large to show' };
  const text = decode(bytesOf(copy));
  return text.includes('\0') ? { reason: 'it is binary' } : { text };
}

/** A unified diff for each change, or a line on why there is none. A secret is never shown. */
export async function* patchesOf(
  chain: readonly RunFolder[],
  changes: readonly FileChange[],
): AsyncGenerator<{ path: string; patch: string }> {
  const breathe = breather();
  // A secret is still one after a rename.
  const secrets = new Set(
    chain
      .flatMap(({ record }) => record.changes)
      .filter(({ path }) => isSecretPath(path))
      .flatMap(({ before, after }) => [before, after].flatMap((state) => (state?.size && state.hash) || [])),
  );
  const isSecret = ({ path, before, after }: FileChange) =>
    isSecretPath(path) || [before, after].some((state) => secrets.has(state?.hash ?? ''));
  for (const change of changes) {
    const { path } = change;
    const name = oneLine(path, 1000);
    const instead = (reason: string) => ({ path, patch: `${name} was ${verbFor(change)}: ${reason}.\n` });
    const [before, after] = [textOf(chain, change.before), textOf(chain, change.after)];
    if ('reason' in before) yield instead(before.reason);
    else if ('reason' in after) yield instead(after.reason);
    else if (isSecret(change) || holdsSecret(before.text) || holdsSecret(after.text))
      yield instead('it may hold a secret');
    else if (before.text === after.text)
      yield instead(change.before && change.after ? 'only its line ends, encoding or mode differ' : 'it is empty');
    else
      yield {
        path,
        patch: patchBetween(
          [change.before ? `a/${name}` : '/dev/null', change.after ? `b/${name}` : '/dev/null'],
          before.text,
          after.text,
        ),
      };
    await breathe();
  }
}
