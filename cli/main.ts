import { blockingDisk, explained, print, StudioError, type ErrorCode } from '../core';
import { diagnosticJson, NEEDS_WHOLE, type Command } from './command';
import { dispatch, wantsHelp } from './dispatch';
import { nextStepOf } from './lacking';
import { parse } from './parse';

const WRONG_USAGE = new Set<ErrorCode>([
  'usage',
  'unknown_role',
  'unknown_workflow',
  'unknown_template',
  'template_inputs_invalid',
  'engine_needed',
  'project_not_found',
  'game_ambiguous',
  'unknown_task',
  'unknown_approval',
  'unknown_run',
  'scope_refused',
  'scope_too_broad',
]);
const HOW: Partial<Record<ErrorCode, string>> = {
  unknown_role: ' See "opengamestudio roles list".',
  unknown_workflow: ' See "opengamestudio workflow list".',
  unknown_template: ' See "opengamestudio templates list".',
  unknown_task: ' See "opengamestudio task list".',
  unknown_approval: ' See "opengamestudio approval list".',
  unknown_run: ' See "opengamestudio runs list".',
  scope_too_broad: ' --allow-broad-scope grants it as it is.',
  board_conflict: ' Run "opengamestudio task resolve-conflict".',
  game_ambiguous: ' Use --project <path>.',
  engine_needed: ' Use --engine <engine>.',
  not_set_up: ' Run "opengamestudio init".',
  already_set_up: ' "opengamestudio set" changes the stage and the studio mode.',
};

const printLine = (target: 'stdout' | 'stderr', text: string) =>
  print(target, text.endsWith('\n') ? text : `${text}\n`);

async function fail(error: StudioError, json: boolean): Promise<void> {
  const { code, message } = error;
  const nextStep = nextStepOf(error);
  const diagnostics = error.diagnostics.map(diagnosticJson);
  await printLine('stderr', `${message}\n${nextStep}${HOW[code] ?? ''}`);
  if (json) await printLine('stdout', JSON.stringify({ error: { code, message, nextStep, diagnostics } }, null, 2));
  process.exitCode = WRONG_USAGE.has(code) ? 2 : 1;
}

/** Resolves to `false`, having printed and changed nothing, where the arguments need the whole program. */
export type Program = (args: string[]) => Promise<boolean>;

/** Help and wrong usage may concern a command that it lacks, so a `part` of the program leaves them to the `whole`. */
export function programOf(commands: readonly Command[], extent: 'whole' | 'part'): Program {
  return async (args) => {
    const files = blockingDisk();
    let hasBegun = false;
    try {
      const parsed = parse(args);
      if (extent === 'part' && wantsHelp(parsed)) return false;
      const report = await dispatch(
        commands,
        parsed,
        files,
        files.path.dirname(__dirname),
        process.cwd(),
        () => (hasBegun = true),
      );
      await printLine('stdout', parsed.flags.json ? JSON.stringify(report.json, null, 2) : report.text);
      if (!parsed.flags.json && report.notes?.length) await printLine('stderr', report.notes.join('\n'));
      if (report.failed) process.exitCode = 1;
    } catch (thrown) {
      const error = explained(thrown);
      if (error === NEEDS_WHOLE) return false;
      if (!(error instanceof StudioError)) throw error;
      if (extent === 'part' && !hasBegun) return false;
      await fail(error, args.includes('--json'));
    }
    return true;
  };
}
