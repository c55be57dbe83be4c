import vscode = require('vscode');
import {
  areaScope,
  asGlobs,
  describeScope,
  grantApproval,
  ignoresCase,
  inSlices,
  listSome,
  matcherOf,
  oneLine,
  plural,
  projectFiles,
  safeGlobs,
  StudioError,
  suggestedScopes,
  type Approval,
  type RunPlan,
} from '../../../core';
import { confirm } from '../../messages';
import { plain } from '../../plain-text';

const DAY_MS = 86_400_000;
const LIFETIMES = [
  { label: 'no expiry' },
  { label: 'expires in a day', ms: DAY_MS },
  { label: 'expires in a week', ms: 7 * DAY_MS },
];

interface Choice extends vscode.QuickPickItem {
  /** Absent where what was typed is refused. */
  globs?: string[];
}

function typedChoice(typed: string): Choice {
  const label = plain(oneLine(typed));
  try {
    return { label, alwaysShow: true, globs: safeGlobs(typed.split(';').filter((glob) => glob.trim())) };
  } catch (error) {
    if (!(error instanceof StudioError)) throw error;
    return { label, alwaysShow: true, detail: `$(error) ${plain(error.message)}` };
  }
}

/** One list: Enter takes the suggested scope, and typing makes another. Each says how many files it covers. */
function pickScope({
  board,
  catalog,
  project,
  prompt,
}: RunPlan): Promise<{ globs: string[]; lifetime?: number } | undefined> {
  const files = projectFiles(board.folder());
  const suggested = suggestedScopes(prompt, project.game).map((scope): Choice => ({
    label: plain(
      oneLine(scope.source === 'areas' ? `All that the ${prompt.role.title} works on` : listSome(scope.globs, 4)),
    ),
    detail: plain(
      {
        files: "The task's own files",
        approval: 'The folders of the files that it names',
        areas: describeScope(catalog, { scope }),
      }[scope.source],
    ),
    globs: asGlobs(scope),
  }));
  const picker = vscode.window.createQuickPick<Choice>();
  let [lifetime, turn] = [0, 0];
  const setTitle = () =>
    (picker.title = plain(`Approve "${oneLine(prompt.work.objective, 60)}" (${LIFETIMES[lifetime]?.label})`));

  async function list(choices: Choice[]): Promise<void> {
    const own = ++turn;
    Object.assign(picker, { items: choices, busy: true });
    const counted = [];
    for (const choice of choices) {
      const covers =
        choice.globs && matcherOf({ source: 'approval', globs: choice.globs }, ignoresCase(board.machine.platform));
      let count = 0;
      if (covers) await inSlices(await files, (file) => (count += Number(own === turn && covers(file))));
      counted.push({ ...choice, description: covers && `covers ${plural(count, 'file')} now` });
    }
    if (own !== turn) return;
    const active = Math.max(
      0,
      picker.items.findIndex((item) => picker.activeItems.includes(item)),
    );
    Object.assign(picker, { items: counted, busy: false, activeItems: counted.slice(active, active + 1) });
  }

  Object.assign(picker, {
    placeholder: 'Choose what Codex may change, or type globs, such as scripts/player/**; project.godot',
    ignoreFocusOut: true,
    buttons: [{ iconPath: new vscode.ThemeIcon('clock'), tooltip: 'Change when it expires' }],
  });
  picker.onDidTriggerButton(() => {
    lifetime = (lifetime + 1) % LIFETIMES.length;
    setTitle();
  });
  picker.onDidChangeValue((typed) => list(typed.trim() ? [typedChoice(typed)] : suggested));
  setTitle();
  void list(suggested);
  return new Promise<{ globs: string[]; lifetime?: number } | undefined>((resolve) => {
    picker.onDidAccept(() => {
      const { globs } = picker.value.trim() ? typedChoice(picker.value) : (picker.selectedItems[0] ?? {});
      if (globs) resolve({ globs, lifetime: LIFETIMES[lifetime]?.ms });
    });
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => {
    turn++;
    picker.dispose();
  });
}

/** Approves the work of a plan. `undefined` if the user cancels. */
export async function askGrant(plan: RunPlan, given?: string[]): Promise<Approval | undefined> {
  const { board, catalog, project, prompt } = plan;
  const picked = given ? { globs: given } : await pickScope(plan);
  if (!picked) return undefined;
  const grant = {
    subject: { work: prompt.work },
    globs: picked.globs,
    approvedBy: board.machine.user(),
    expiresAt: picked.lifetime ? new Date(Date.now() + picked.lifetime).toISOString() : undefined,
    areas: areaScope(prompt.role, project.game, prompt.scope.also).globs,
  };
  return grantApproval(board, catalog, grant).catch(async (error: unknown) => {
    if (!(error instanceof StudioError && error.code === 'scope_too_broad')) throw error;
    return (
      (await confirm('Approve a broad scope?', error.message, 'Approve it')) &&
      grantApproval(board, catalog, { ...grant, allowBroad: true })
    );
  });
}
