import type { Span } from '../../../diagnostics/diagnostic';
import type { Rule } from '../../../game-checks/rule';
import { detached } from '../../../text/span';
import { scalar } from '../settings-asset';
import { assetOf, guidIndex } from './guids';
import { importedIn } from './imported';

export const BUILD_SETTINGS = 'ProjectSettings/EditorBuildSettings.asset';

// A build profile of Unity 6 can have a list of its own, with `m_` before each key.
const OWN_LIST = '\n  m_OverrideGlobalSceneList: 1';
const ENTRY = /^ {2}- (m_|)enabled: (\d).*(?:\n {4}.*){0,20}/gm;
const PATH = /path: (.*(?:\n {5}.*)*)/d;

interface Scene {
  path: string;
  guid: string;
  isEnabled: boolean;
  span: Span;
}

export const buildScenes: Rule<Scene[]> = {
  reads: ['asset'],
  scan({ path, text }) {
    if (path !== BUILD_SETTINGS && !text.slice(0, 4000).includes(OWN_LIST)) return undefined;
    return Array.from(text.matchAll(ENTRY), ({ 0: entry, 1: prefix, 2: enabled, index }) => {
      const [start, end] = PATH.exec(entry)?.indices?.[1] ?? [0, 0];
      return {
        path: detached(scalar(entry, `${prefix}path`) ?? ''),
        guid: detached(scalar(entry, `${prefix}guid`)?.toLowerCase() ?? ''),
        isEnabled: enabled !== '0',
        span: { offset: index + start, length: end - start },
      };
    });
  },
  *judge(game, found) {
    for (const [file, scenes] of found) {
      if (file !== BUILD_SETTINGS && !importedIn(game)(file)) continue;
      for (const { path, guid, isEnabled, span } of scenes) {
        // A package's scene is under the package's name, wherever its files are.
        if (path === '' || path.startsWith('Packages/') || game.find(path.replaceAll('\\', '/'))) continue;
        const problem = { file, code: 'unity.missing_scene', span, subject: path } as const;
        const moved = assetOf(guidIndex(game).owners.get(guid) ?? '');
        if (moved.endsWith('.unity')) {
          const message = `This scene is now ${moved}. Unity can find it by its GUID, but update the path.`;
          const text = /^[\w /.-]+$/.test(moved) ? moved : JSON.stringify(moved);
          const fix = moved.startsWith('Assets/') ? { title: 'Update the path', edits: [{ span, text }] } : undefined;
          yield { ...problem, severity: 'warning', message, fix };
        } else {
          const message = `The build lists ${path}, which does not exist. Correct its path and GUID, or remove the entry.`;
          yield { ...problem, severity: isEnabled ? 'error' : 'warning', message };
        }
      }
    }
  },
};
