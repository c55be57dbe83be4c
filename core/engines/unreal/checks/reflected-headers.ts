import type { GameFile, GameView, Problem, Rule } from '../../../game-checks/rule';
import { foldersAbove, parentOf } from '../../../text/paths';
import { detached } from '../../../text/span';
import { buildRulesIn } from './build-rules';
import { descriptorsInUse } from './descriptors';
import { includeProblems } from './generated-include';
import { outlineOf, type ReflectedType } from './header-outline';

const MARKUP = /U(?:CLASS|STRUCT|INTERFACE|ENUM|DELEGATE)\b/;
const SOURCE = /(?:^|\/)(?:(?:Platforms|Restricted)\/[^/]+\/){0,2}Source\//i;

function missingBody(file: string, { name: slice, span, brace }: ReflectedType): Problem {
  const name = detached(slice);
  const edits = [{ span: { offset: brace + 1, length: 0 }, text: '\n\tGENERATED_BODY()' }];
  return {
    file,
    code: 'unreal.generated_body',
    severity: 'error',
    span,
    message: `${name} is reflected, so Unreal needs GENERATED_BODY() at the start of its body. Add it.`,
    subject: name,
    fix: { title: 'Add GENERATED_BODY()', edits },
  };
}

function scan(file: GameFile): Problem[] | undefined {
  if (!MARKUP.test(file.text) || /(?:^|\/)ThirdParty\//i.test(file.path)) return undefined;
  const outline = outlineOf(file);
  if (!outline.isReflected) return undefined;
  const problems: Problem[] = outline.types
    .filter(({ hasBody }) => !hasBody)
    .map((type) => missingBody(file.path, type));
  for (const found of includeProblems(file, outline))
    problems.push({ ...found, file: file.path, code: 'unreal.generated_include' });
  return problems.length > 0 ? problems : undefined;
}

/** Of the game and its plugins. A header anywhere else is a template or a sample, which no tool reads. */
function moduleFolders(game: GameView): Set<string> {
  const homes = new Set(descriptorsInUse(game).map(([path]) => parentOf(path)));
  const isBuilt = (path: string) => {
    const source = SOURCE.exec(path);
    return source !== null && homes.has(path.slice(0, source.index));
  };
  return new Set(buildRulesIn(game).filter(isBuilt).map(parentOf));
}

/** Unreal Header Tool reads only `.h` files. */
export const reflectedHeaders: Rule<Problem[]> = {
  reads: ['h'],
  scan,
  *judge(game, found) {
    if (found.size === 0) return;
    const modules = moduleFolders(game);
    for (const [file, problems] of found) if (foldersAbove(file).some((folder) => modules.has(folder))) yield* problems;
  },
};
