import { EMPTY_APPROVALS } from '../approvals/approval-store';
import { asJsonFile } from '../changes/plan';
import { checkPathsAsWritten, referenceProblem } from '../custom/check-references';
import { idFault } from '../custom/names';
import { creation } from '../diagnostics/diagnostic';
import { APPROVALS_FILE } from '../project/studio-files';
import { onStudio, type Check } from './check';
import { checkDuplicateIds } from './duplicates';

export const approvalsCheck: Check = {
  id: 'codex.project.approvals',
  file: APPROVALS_FILE,
  passed: 'the approval history is valid',
  needs: 'set-up',
  appliesAnyway: ({ approvals }) => approvals.exists,
  run(subject) {
    const { approvals: file, catalog } = subject;
    if (!file.exists) {
      const fixes = [
        {
          title: `Create an empty ${APPROVALS_FILE}`,
          edits: () => [creation(APPROVALS_FILE, asJsonFile(EMPTY_APPROVALS))],
        },
      ];
      return onStudio(subject, file.format.check, {
        rule: 'missing',
        message: `${APPROVALS_FILE} is missing. Restore it, or start an empty one.`,
        fixes,
      });
    }
    // History may name a custom role that has since been renamed or removed.
    for (const mention of file.mentions.filter(({ kind, name }) => kind === 'role' && idFault(name))) {
      const problem = referenceProblem(file, catalog, mention);
      if (problem) file.report(problem);
    }
    checkDuplicateIds(file, 'approval');
    checkPathsAsWritten(file);
    return file.diagnostics();
  },
};
