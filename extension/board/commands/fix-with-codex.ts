import vscode = require('vscode');
import { beyondAreas, folderOf, oneLine, relativeTo, StudioError, type ProjectLocation } from '../../../core';
import { renderPromptCommand } from '../../commands/render-prompt';
import { notify } from '../../messages';
import { plain } from '../../plain-text';
import { chooseGame, pickGame } from '../../questions/pick-game';
import type { Studio } from '../../studio';
import { MANAGE_TRUST } from '../trust';
import type { Desk } from '..';

export const FIX_WORKFLOW = 'fix-errors';
// One cause often explains many, and the rest stay in Problems for another run.
const MAX_PROBLEMS = 50;

interface Problem {
  uri: vscode.Uri;
  problem: vscode.Diagnostic;
}

function placeOf({ files }: Studio, { root }: ProjectLocation, { uri, problem }: Problem): string {
  return `${relativeTo(files, root, uri.fsPath) || '.'}:${problem.range.start.line + 1}`;
}

/** Those of these files that the role which fixes errors could not otherwise change. */
export async function beyondFixer(studio: Studio, location: ProjectLocation, uris: vscode.Uri[]): Promise<string[]> {
  const [catalog, project] = await Promise.all([studio.builtIn(), studio.open(location)]);
  const paths = uris.flatMap(({ fsPath }) => relativeTo(studio.files, location.root, fsPath) ?? []);
  return beyondAreas(catalog.role(catalog.workflow(FIX_WORKFLOW).role), project?.game, paths);
}

/** Errors come first, and are ticked. With none, the warnings are. */
async function pickProblems(studio: Studio, location: ProjectLocation, all: Problem[]): Promise<Problem[] | undefined> {
  const sorted = all.toSorted((a, b) => a.problem.severity - b.problem.severity);
  const items = sorted.map((value, index) => ({
    value,
    label: `$(${value.problem.severity === vscode.DiagnosticSeverity.Error ? 'error' : 'warning'}) ${plain(placeOf(studio, location, value))}`,
    detail: plain(oneLine(value.problem.message)),
    picked: index < MAX_PROBLEMS && value.problem.severity === sorted[0]?.problem.severity,
  }));
  const picked = await vscode.window.showQuickPick(items, {
    title: 'Fix with Codex',
    placeHolder: 'Which problems?',
    canPickMany: true,
    matchOnDetail: true,
  });
  return picked?.map(({ value }) => value);
}

async function choose(studio: Studio): Promise<{ location: ProjectLocation; problems?: Problem[] } | undefined> {
  const all = studio.languageServer.gameProblems
    .all()
    .filter(({ problem }) => problem.severity <= vscode.DiagnosticSeverity.Warning);
  const inGame = (location: ProjectLocation) =>
    all.filter(({ uri }) => relativeTo(studio.files, folderOf(location), uri.fsPath) !== undefined);
  const troubled = (await studio.games.all()).filter((each) => inGame(each).length > 0);
  if (troubled.length === 0)
    throw new StudioError('usage', 'The game has no known problems.', 'Run "Check game" to look for them.');
  const location = troubled.length === 1 ? troubled[0] : await pickGame(studio, troubled);
  return location && { location, problems: await pickProblems(studio, location, inGame(location)) };
}

/** A quick fix passes a file and its problems. The palette passes nothing. */
export async function fixWithCodex({ studio }: Desk, uri: unknown, given: unknown): Promise<unknown> {
  const { location, problems = [] } =
    uri instanceof vscode.Uri && Array.isArray(given)
      ? {
          ...(await chooseGame(studio, undefined, uri.fsPath)),
          problems: given.map((problem: vscode.Diagnostic) => ({ uri, problem })),
        }
      : ((await choose(studio)) ?? {});
  if (!location || problems.length === 0) return undefined;
  const lines = problems.map((each) => `${placeOf(studio, location, each)}: ${oneLine(each.problem.message, 1000)}`);
  const { isTrusted } = vscode.workspace;
  const text = await renderPromptCommand(studio, 'workflow', {
    id: FIX_WORKFLOW,
    project: folderOf(location),
    objective: lines.length === 1 ? lines[0] : ['', ...lines].join('\n- '),
    alsoEdits: await beyondFixer(
      studio,
      location,
      problems.map((each) => each.uri),
    ),
    action: isTrusted ? 'track' : 'preview',
  });
  if (text && !isTrusted)
    notify(
      'info',
      'Codex is not started in a workspace that you have not trusted, so here is its prompt.',
      MANAGE_TRUST,
    );
  return text;
}
