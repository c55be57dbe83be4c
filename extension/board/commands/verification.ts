import vscode = require('vscode');
import {
  allowCommand,
  consentTo,
  findCodex,
  inert,
  mayBeTheSandbox,
  oneLine,
  openRun,
  openSetUpStudio,
  planVerification,
  titleOf,
  verifierOf,
  VERIFY_LOG,
  verifyNow,
  type Line,
  type Verified,
  type Verifier,
  type Workplace,
} from '../../../core';
import { command, notify, reportError } from '../../messages';
import { plain } from '../../plain-text';
import { chooseRoot } from '../../questions/pick-root';
import { settingsFor } from '../../settings';
import { carryOut } from '../../studio-commands/plans';
import { fileIn } from '../../tabs';
import type { Desk } from '..';
import { ENGINE_SETTINGS } from '../machine';
import { askConsent } from '../questions/ask-consent';
import { pickVerification, type Choice } from '../questions/pick-verification';
import { mayStartPrograms, saveBeforeRun } from '../running/preflight';
import type { Subject } from '../views/nodes';
import { workplaceAt } from '../workplace';

const SET_PATH = { 'Set engine path': command('workbench.action.openSettings', ENGINE_SETTINGS) };

/** Stores consent to a command that was typed. */
async function verifierFor({ board, catalog, project }: Workplace, choice: Choice): Promise<Verifier | undefined> {
  const { verification, outsideSandbox } = choice;
  const verifier = verification && (await verifierOf(catalog, project, board.machine, verification));
  if (outsideSandbox !== undefined)
    for (const each of verifier?.commands ?? []) await allowCommand(board, each, outsideSandbox);
  return verifier;
}

export async function chooseVerification(desk: Desk, given: unknown): Promise<void> {
  const { studio } = desk;
  const root = mayStartPrograms() ? await chooseRoot(studio, given) : undefined;
  if (root === undefined) return;
  const builtIn = await studio.builtIn();
  // Says so before the question if there is no studio.json to keep the answer in.
  await openSetUpStudio(builtIn, await studio.folder(root));
  const place = await workplaceAt(desk, root);
  const choice = await pickVerification(place, "The project's verification");
  if (!choice) return;
  const done = await carryOut(studio, root, async (folder) =>
    planVerification(await openSetUpStudio(builtIn, folder), place, choice.verification),
  );
  const verifier = done && (await verifierFor(place, choice));
  if (!verifier) return;
  const lead = `Runs that edit are now verified with: ${oneLine(titleOf(verifier))}.`;
  if (verifier.trouble) return notify('warning', `${lead} It cannot run here yet: ${verifier.trouble}.`, SET_PATH);
  if (verifier.preset) await askConsent(place.board, verifier.commands);
  notify('info', lead, { 'Verify now': command('gameStudio.verifyGame', root) });
}

function withProgress(desk: Desk, root: string, place: Workplace, verifier: Verifier): Thenable<Verified | undefined> {
  const { codexPath, timeoutSeconds } = settingsFor(root);
  const title = plain(`Verifying: ${oneLine(titleOf(verifier), 60)}`);
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, async (progress, token) => {
    const stop = new AbortController();
    token.onCancellationRequested(() => stop.abort());
    const watcher = {
      signal: stop.signal,
      codex: () => findCodex(desk.studio.files, place.board.machine, codexPath),
      show: ({ text }: Line) => progress.report({ message: plain(oneLine(inert(text), 80)) }),
    };
    const timed = { ...verifier, timeoutSeconds: verifier.timeoutSeconds ?? timeoutSeconds };
    const verified = await desk.runs.keep(stop, verifyNow(place, timed, watcher));
    return stop.signal.aborted ? undefined : verified;
  });
}

async function verifyWith(desk: Desk, root: string, choice: Choice, asksAnew: boolean): Promise<Verified | undefined> {
  const place = await workplaceAt(desk, root);
  const verifier = await verifierFor(place, choice);
  if (!verifier) return undefined;
  const { commands, trouble } = verifier;
  const asks = !trouble && (asksAnew || !consentTo(place.board, commands));
  if (asks && !(await askConsent(place.board, commands))) return undefined;
  if (!(await saveBeforeRun(desk.studio, root))) return undefined;
  const verified = await withProgress(desk, root, place, verifier);
  if (!verified) return undefined;
  const { outcome, detail, failures = [] } = verified;
  desk.failures.show(root, failures, VERIFY_LOG);
  if (failures.length > 0) await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
  const again = {
    'Try outside the sandbox…': () =>
      verifyWith(desk, root, { verification: choice.verification }, true).catch(reportError),
  };
  notify(outcome === 'passed' ? 'info' : 'warning', `${outcome === 'not-run' ? 'Not verified: ' : ''}${detail}.`, {
    ...(mayBeTheSandbox(verified) && again),
    ...(trouble ? SET_PATH : { 'Show output': command('vscode.open', fileIn(root, VERIFY_LOG)) }),
    ...(!place.project.state.verification && { 'Use in runs…': command('gameStudio.chooseVerification', root) }),
  });
  return verified;
}

/** A result from the main checkout, which lacks that run's work, would mislead. */
async function allowForWorktree(place: Workplace, choice: Choice, subject: Subject): Promise<undefined> {
  const verifier = await verifierFor(place, choice);
  if (verifier && (await askConsent(place.board, verifier.commands)))
    notify('info', 'That work is in a worktree, so your answer applies to its next run.', {
      'Run again': command('gameStudio.runAgain', subject),
    });
  return undefined;
}

/** With a run's ID, it takes that run's own command if there is one, and asks anew where it may run. */
export async function verifyGame(desk: Desk, given: unknown, run?: unknown): Promise<Verified | undefined> {
  const root = mayStartPrograms() ? await chooseRoot(desk.studio, given) : undefined;
  if (root === undefined) return undefined;
  const place = await workplaceAt(desk, root);
  const record = typeof run === 'string' ? (await openRun(place.board, run)).record : undefined;
  const verification: Choice['verification'] = record?.command ?? place.project.state.verification;
  const isSet = verification?.preset ?? verification?.command;
  const choice = isSet ? { verification } : await pickVerification(place, 'Verify the game');
  if (choice && record?.worktree) return allowForWorktree(place, choice, { project: root, run: record.id });
  return choice && verifyWith(desk, root, choice, record !== undefined);
}
