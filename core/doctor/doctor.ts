import { openGit } from '../board/open-git';
import type { Catalog } from '../catalog/catalog';
import { BAD_CONFIGURATION, complaintIn, explainFailure } from '../codex/failure';
import { findCodex, INSTALL_COMMAND } from '../codex/find-codex';
import type { Executable } from '../codex/npm-launcher';
import { lacksWindowsSandbox } from '../codex/windows-sandbox';
import { engineLabel } from '../project/game';
import type { Project } from '../project/project';
import { StudioError } from '../studio-error';
import type { Files } from '../system/files';
import { findGitProgram } from '../system/find-program';
import { variable, type Machine } from '../system/machine';
import { outputOf } from '../system/process';
import { capitalize, oneLine } from '../text/format';
import { describeSetting } from '../verification/setting';

export interface Checkup {
  id: 'codex' | 'codex-flags' | 'codex-sandbox' | 'codex-sign-in' | 'git' | 'engine';
  status: 'ok' | 'warning' | 'error';
  message: string;
  remedy?: string;
}

const NEEDED = ['--json', '--sandbox', '--cd', '--config', '--skip-git-repo-check', '--output-schema', 'resume'];
const UPDATE = `Update it with "${INSTALL_COMMAND}".`;

const UNELEVATED =
  ' Its configuration chooses none, so runs use the unelevated one. For a stronger one, start Codex and accept its sandbox set-up.';

async function examineCodex(codex: Executable, files: Files, machine: Machine, cwd: string): Promise<Checkup[]> {
  const ask = (...args: string[]) => outputOf({ ...codex, args: [...codex.args, ...args], cwd });
  const [version, help, login, sandbox] = await Promise.all([
    ask('--version'),
    ask('exec', '--help'),
    ask('login', 'status'),
    ask('sandbox', '-P', ':read-only', '-C', cwd, '--', codex.command, ...codex.args, '--version'),
  ]);
  if (!version.ok)
    return [
      {
        id: 'codex',
        status: 'error',
        message: `${codex.command} does not start: ${oneLine(complaintIn(version.stderr))}`,
        remedy: `Install it again with "${INSTALL_COMMAND}".`,
      },
    ];
  // Every other check would fail with it, and point to the wrong remedy.
  if (!login.ok && BAD_CONFIGURATION.test(complaintIn(login.stderr))) {
    const { message, nextStep: remedy } = explainFailure(complaintIn(login.stderr));
    return [{ id: 'codex', status: 'error', message, remedy }];
  }
  const missing = NEEDED.filter((flag) => !help.stdout.includes(flag));
  // What `login status` prints holds part of the key, so that is never shown.
  const isSignedIn = login.ok || Boolean(variable(machine, 'CODEX_API_KEY'));
  const note = (await lacksWindowsSandbox(files, machine)) ? UNELEVATED : '';
  return [
    { id: 'codex', status: 'ok', message: `${oneLine(version.stdout, 60)} at ${codex.command}` },
    missing.length === 0
      ? { id: 'codex-flags', status: 'ok', message: 'It has every flag that runs use.' }
      : {
          id: 'codex-flags',
          status: 'error',
          message: `Its exec command lacks ${missing.join(', ')}.`,
          remedy: UPDATE,
        },
    sandbox.ok
      ? { id: 'codex-sandbox', status: 'ok', message: `Its sandbox starts.${note}` }
      : {
          id: 'codex-sandbox',
          status: 'warning',
          message: `Its sandbox does not start: ${oneLine(complaintIn(sandbox.stderr))}`,
          remedy: `${UPDATE} Until then, verification runs only if you allow it outside the sandbox.`,
        },
    isSignedIn
      ? { id: 'codex-sign-in', status: 'ok', message: 'It has credentials. Only a run shows whether they work.' }
      : {
          id: 'codex-sign-in',
          status: 'warning',
          message: 'It does not seem to be signed in.',
          remedy: 'Run "codex login", unless your provider needs none.',
        },
  ];
}

async function examineGit(files: Files, machine: Machine, cwd: string): Promise<Checkup> {
  const command = await findGitProgram(files, machine, cwd);
  const output = command && (await outputOf({ command, args: ['--version'], cwd, env: {} }));
  const without = 'Undo works without it, except for files over 20 MiB.';
  if (!output || !output.ok)
    return {
      id: 'git',
      status: 'warning',
      message: `git was not found. ${without}`,
      remedy: 'Install it from https://git-scm.com.',
    };
  const version = oneLine(output.stdout, 60);
  const git = await openGit({ files, machine, tree: cwd });
  return 'cause' in git
    ? { id: 'git', status: 'warning', message: `${version}, but ${git.cause}. ${without}`, remedy: git.remedy }
    : { id: 'git', status: 'ok', message: `${version}, and the project is in a repository.` };
}

/** No project is opened in an engine: some take a minute, or ask for a licence. */
async function examineEngine(catalog: Catalog, machine: Machine, project: Project | undefined): Promise<Checkup> {
  const game = project?.game;
  if (!project || !game)
    return {
      id: 'engine',
      status: 'warning',
      message: 'No Godot, Unity or Unreal project was found.',
      remedy: "Open the game's folder, or set up a new game.",
    };
  const { install, trouble } = await catalog.presets().editorFor(project, machine, game);
  const uses = `The game uses ${engineLabel(game)}.`;
  if (!install)
    return {
      id: 'engine',
      status: 'warning',
      message: `${uses} Only verification needs it.`,
      remedy: `${capitalize(trouble)}.`,
    };
  const { verification } = project.state;
  const { title } = game.engine;
  const found = install.version ? `${title} ${install.version} is` : `${title}, of a version that is not known, is`;
  const verified = `The project's verification: ${describeSetting(verification)}.`;
  return { id: 'engine', status: 'ok', message: `${uses} ${found} at ${install.path}. ${verified}` };
}

export async function examine(
  catalog: Catalog,
  files: Files,
  machine: Machine,
  project: Project | undefined,
  codexSetting?: string,
): Promise<Checkup[]> {
  const cwd = project?.folder.realRoot ?? machine.home;
  const codex = findCodex(files, machine, codexSetting).then(
    (found) => examineCodex(found, files, machine, cwd),
    (error: unknown): Checkup[] => {
      if (!(error instanceof StudioError)) throw error;
      return [{ id: 'codex', status: 'error', message: error.message, remedy: error.nextStep }];
    },
  );
  return (await Promise.all([codex, examineGit(files, machine, cwd), examineEngine(catalog, machine, project)])).flat();
}
