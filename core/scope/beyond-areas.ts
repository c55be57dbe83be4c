import type { Role } from '../catalog/entries';
import type { Game } from '../project/game';
import { pathFault } from '../tasks/task-paths';
import { matcherOf, withSidecars } from './matcher';
import { areaScope } from './scope';

/** Of the files that have problems, those that a role could not mend unless its scope named them. */
export function beyondAreas(role: Role, game: Game | undefined, paths: readonly string[]): string[] {
  const covers = withSidecars(matcherOf(areaScope(role, game), false), [], []);
  return [...new Set(paths)].filter((path) => !pathFault(path, true) && !covers(path));
}
