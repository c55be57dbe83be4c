import { START } from '../../../diagnostics/diagnostic';
import type { Problem, Rule } from '../../../game-checks/rule';
import type { Ends } from '../../../system/bounded-read';
import { checksum } from '../../../system/checksum';
import { detached } from '../../../text/span';
import { PACKAGE_TAG, readPackageHead } from './package-file';

const POINTER_START = /^(?:\xef\xbb\xbf)?version https:\/\/(?:git-lfs|hawser)\.github\.com\//;
const POINTER = /^[^\n]*\n(?:ext-[^\n]*\n)*oid sha256:([\da-f]{64})\r?\nsize (\d+)\s*$/;
// What git-annex and git-crypt leave in a file's place, and a package of the other byte order.
const STAND_INS = ['/annex/objects/', '\0GITCRYPT', '\x9e\x2a\x83\xc1'];
// A package trailer's footer. Virtualizing an asset changes this and the size, and leaves the summary alone.
const FOOTER = 20;

interface Asset {
  damage?: string;
  /** Differs after each save by Unreal, which writes a new GUID or hash into the summary. */
  save?: string;
  size?: number;
  head?: number;
}

function peek({ size, head, tail }: Ends): Asset | undefined {
  if (POINTER_START.test(head)) {
    const [, oid, stated] = POINTER.exec(head) ?? [];
    return oid ? { save: detached(oid), size: Number(stated) } : { damage: 'is a Git LFS pointer that was edited' };
  }
  if (STAND_INS.some((start) => head.startsWith(start))) return undefined;
  if (size === 0) return { damage: 'is empty' };
  if (!head.startsWith(PACKAGE_TAG))
    return { damage: head.includes('\0') ? 'does not start as an Unreal asset does' : 'is text' };
  if (!tail.endsWith(PACKAGE_TAG)) return { damage: 'was cut short or added to' };
  const { isGarbled, summaryLength } = readPackageHead(head, size);
  if (isGarbled) return { damage: 'had text or line ends replaced in it' };
  if (summaryLength === undefined) return undefined;
  return {
    save: `${checksum(head.slice(0, summaryLength))} ${checksum(tail.slice(-FOOTER))}`,
    size,
    head: checksum(head),
  };
}

function problem(file: string, severity: Problem['severity'], what: string): Problem {
  const advice =
    'Restore it from version control, or delete it if it is new. Only the Unreal Editor can write an asset.';
  return { file, code: 'unreal.damaged_asset', severity, span: START, message: `This ${what}. ${advice}`, subject: '' };
}

export const damagedAssets: Rule<Asset> = {
  peeks: ['uasset', 'umap'],
  peek,
  *judge(game, found) {
    const before = game.before?.factsOf(damagedAssets);
    for (const [file, { damage, save, size, head }] of found) {
      if (damage) {
        // A cooked asset is split in two, and may have neither tag.
        const isCooked = game.files.has(file.replace(/\w+$/, 'uexp'));
        if (!isCooked) yield problem(file, 'error', `${damage}, so Unreal cannot load it`);
        continue;
      }
      const was = before?.get(file);
      if (!was || was.save !== save) continue;
      if (was.size !== size)
        yield problem(file, 'error', 'changed size without being saved by Unreal, which breaks it');
      else if (was.head !== head) yield problem(file, 'warning', 'was changed without being saved by Unreal');
    }
  },
};
