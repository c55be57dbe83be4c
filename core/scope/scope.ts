import type { Role } from '../catalog/entries';
import { engines } from '../engines/engines';
import type { Game } from '../project/game';
import type { Approval } from '../schema/approvals';
import type { RunRecord } from '../schema/runs';
import type { StoredTask } from '../schema/tasks';
import { AREAS, type Area } from '../schema/vocabulary';
import { tidyPath, toSlashes } from '../text/paths';

/** What a run may change. A task's `files` are literal paths, and the rest are globs. */
export type Scope = RunRecord['scope'];

const TESTS = '**/{test,tests,Test,Tests}/**';
const IN_ANY_PROJECT: Record<Area, string[]> = {
  code: [TESTS],
  tests: [TESTS],
  docs: ['**/*.{md,markdown}', '**/{docs,Docs,documentation,Documentation}/**'],
  content: ['**/*.{json,csv,tsv,txt,yaml,yml,po,pot,ink,yarn,tmx,tsx,ldtk}'],
  assets: [
    '**/*.{png,jpg,jpeg,webp,svg,tga,bmp,gif,tif,tiff,exr,hdr,psd,kra,aseprite,ase,ttf,otf}',
    '**/*.{wav,ogg,mp3,flac,bank,ogv,mp4,glb,gltf,bin,fbx,obj,mtl,blend}',
  ],
  build: [
    '.github/**',
    '{.ci,ci,.circleci}/**',
    '**/{.gitlab-ci.yml,Jenkinsfile,Makefile,Dockerfile}',
    '**/*.{sh,bat,cmd,ps1}',
  ],
};

/** In brackets, since a stored backslash is a separator. Those cannot hide a list in braces or an opening `!`, so `?` does. */
export const asLiteralGlob = (path: string): string =>
  path.replace(/[[\]*?]|(?<=[@+!])\(/g, '[$&]').replace(/^!|\{(?=.*(,|\.\.).*\})/g, '?');

/** One spelling for each glob or path, as approvals hash them. A closing `/` stays. */
export function normalised(globs: readonly string[] = []): string[] {
  const tidy = (glob: string) => (tidyPath(glob) || '.') + (toSlashes(glob).endsWith('/') ? '/' : '');
  return [...new Set(globs.map((glob) => tidy(glob.trim())))].sort();
}

/** Where there is no game yet, it may come to be of any engine and in any folder. */
export function areaGlobs(role: Role, game: Pick<Game, 'engine' | 'path'> | undefined): string[] {
  const folder = game?.path === undefined ? '**/' : game.path && `${asLiteralGlob(game.path)}/`;
  const areas = AREAS.filter((area) => role.areas.includes(area));
  const own = (game ? [game.engine] : engines).flatMap((engine) => areas.flatMap((area) => engine.areas[area] ?? []));
  const all = [...own.map((glob) => folder + glob), ...areas.flatMap((area) => IN_ANY_PROJECT[area])];
  return [...new Set(all.map((glob) => glob.replace('**/**/', '**/')))];
}

export function areaScope(
  role: Role,
  game: Pick<Game, 'engine' | 'path'> | undefined,
  files?: readonly string[],
): Scope {
  const scope: Scope = { source: 'areas', globs: areaGlobs(role, game), areas: [...role.areas] };
  if (!files?.length) return scope;
  const also = normalised(files);
  return { ...scope, globs: [...scope.globs, ...also.map(asLiteralGlob)], also };
}

export function scopeOf(
  approval: Approval | undefined,
  task: StoredTask | undefined,
  role: Role,
  game: Pick<Game, 'engine' | 'path'> | undefined,
  also?: readonly string[],
): Scope {
  if (!approval && task?.writeFiles?.length) return { source: 'files', globs: normalised(task.writeFiles) };
  const own = areaScope(role, game, also);
  if (!approval) return own;
  const globs = normalised(approval.approvedGlobs);
  const isOwn = globs.length === own.globs.length && globs.join('\n') === normalised(own.globs).join('\n');
  return { ...(isOwn && own), source: 'approval', globs };
}

export const isOnlyDocs = ({ globs }: Scope): boolean =>
  globs.every((glob) => IN_ANY_PROJECT.docs.includes(glob) || glob.endsWith('.md'));

/** What to offer for approval: all that the work could change without one. */
export function asGlobs({ source, globs }: Scope): string[] {
  return source === 'files' ? globs.map(asLiteralGlob) : globs;
}
