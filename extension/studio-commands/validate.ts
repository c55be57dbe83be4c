import vscode = require('vscode');
import { countOf, hasStudioFiles, openRoot, validateStudio } from '../../core';
import { notify } from '../messages';
import { chooseRoot } from '../questions/pick-root';
import type { Studio } from '../studio';
import { withUnsavedText } from '../unsaved';

/** The language server fills Problems. This says how it came out, which an empty list does not. */
export async function validate(studio: Studio, given: unknown): Promise<void> {
  const root = await chooseRoot(studio, given);
  if (root === undefined) return;
  const folder = await openRoot(await withUnsavedText(studio.files), root);
  const { subject, diagnostics } = await validateStudio(await studio.builtIn(), folder);
  if (subject && !hasStudioFiles(subject))
    return notify('info', 'This project has no studio files to check.', {
      'Set up studio': () => vscode.commands.executeCommand('gameStudio.setUp', root),
    });
  const isServed = await studio.languageServer.client();
  if (diagnostics.length === 0) return notify('info', "The studio's files have no problems.");
  if (!isServed)
    return notify(
      'error',
      `The studio's files have ${countOf(diagnostics)}, and the language server could not start to show them.`,
    );
  await vscode.commands.executeCommand('workbench.actions.view.problems');
}
