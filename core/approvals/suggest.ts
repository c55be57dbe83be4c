import type { Game } from '../project/game';
import type { Assignment } from '../prompt/job';
import { areaScope, asLiteralGlob, normalised, type Scope } from '../scope/scope';
import { parentOf } from '../text/paths';

/** Scopes to offer for approval. The first is what the work would have without one. */
export function suggestedScopes({ work, role, scope }: Assignment, game: Game | undefined): Scope[] {
  const { writeFiles, contextFiles } = work;
  const folderOf = (path: string) => (path.includes('/') ? `${asLiteralGlob(parentOf(path))}/**` : asLiteralGlob(path));
  const folders: Scope = {
    source: 'approval',
    globs: normalised((writeFiles.length > 0 ? writeFiles : contextFiles).map(folderOf)),
  };
  const areas = areaScope(role, game, scope.also);
  const all: Scope[] =
    writeFiles.length > 0 ? [{ source: 'files', globs: writeFiles }, folders, areas] : [areas, folders];
  return all.filter(({ globs }) => globs.length > 0);
}
