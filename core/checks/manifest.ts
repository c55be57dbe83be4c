import type { Fix } from '../diagnostics/diagnostic';
import { isBeyondRefresh, staleness } from '../generated/manifest';
import { MANIFEST_FILE } from '../project/studio-files';
import { loadCrypto } from '../system/hash';
import { onStudio, SKIPPED, type Check } from './check';

const fixes: Fix[] = [{ title: 'Refresh the context manifest', repair: 'refresh-context' }];

export const manifestCheck: Check = {
  id: 'codex.project.context_manifest',
  file: MANIFEST_FILE,
  passed: 'the context manifest is valid and fresh',
  needs: 'set-up',
  run(subject) {
    const both = [subject.manifest, subject.sidecar];
    const faults = both.flatMap((file) =>
      file.exists
        ? file.diagnostics(file.problems.map((problem) => (isBeyondRefresh(problem) ? problem : { ...problem, fixes })))
        : onStudio(subject, file.format.check, {
            rule: 'missing',
            message: `${file.file} is missing. Refresh the context.`,
            fixes,
          }),
    );
    if (faults.length > 0) return faults;
    if (subject.file.hasErrors) return SKIPPED;
    // The check of the generated files needs it next, and it is quicker once loaded.
    loadCrypto();
    const stale = staleness(subject, subject);
    if (!stale) return [];
    const message = `The context manifest is stale: ${stale.reason}. Refresh the context.`;
    return subject[stale.file].diagnostics([{ rule: 'freshness', path: [stale.key], message, fixes }]);
  },
};
