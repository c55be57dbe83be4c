import { idsOf } from '../catalog/entries';
import { unknownName } from '../custom/check-references';
import { PREFIX } from '../custom/prefix';
import type { Fix } from '../diagnostics/diagnostic';
import { setFields } from '../diagnostics/json-edits';
import type { Problem } from '../diagnostics/json-file';
import { STUDIO_FILE } from '../project/studio-files';
import { expectedRosters, ROSTERS, type Roster } from '../studio/rosters';
import { listSome, oneLine } from '../text/format';
import { hasStudioFiles, onStudio, SKIPPED, type Check, type Subject } from './check';

const MAX_REPORTED = 200;
const SET_UP: Fix = { title: 'Set up the studio', repair: 'set-up' };
export const GENERATE: Fix = { title: 'Bring all generated files up to date', repair: 'generate' };

export const stateCheck: Check = {
  id: 'codex.project.studio',
  file: STUDIO_FILE,
  passed: 'the state is valid',
  needs: 'set-up',
  // Custom entries and a board need no set-up. Only set-up writes a manifest, so there the file has been lost.
  appliesAnyway: (subject) => subject.manifest.exists || !hasStudioFiles(subject),
  run(subject) {
    const { file, game } = subject;
    if (!file.exists)
      return onStudio(subject, file.format.check, {
        rule: 'missing',
        message: `There is no ${STUDIO_FILE}. Set up the studio.`,
        fixes: [SET_UP],
      });
    const { version, contradiction } = game ?? {};
    if (contradiction?.field !== 'engineVersion') return file.diagnostics();
    const fixes = [
      { title: `Change to "${oneLine(version ?? '')}"`, edits: () => setFields(file, [], { engineVersion: version }) },
    ];
    return file.diagnostics([
      ...file.problems,
      { rule: 'engine_version', severity: 'warning', path: ['engineVersion'], message: contradiction.notice, fixes },
    ]);
  },
};

function rosterProblems(subject: Subject, key: Roster): Problem[] {
  const { file, catalog, state } = subject;
  const expected = expectedRosters(subject)[key];
  const kind = key === 'workflows' ? 'workflow' : 'role';
  const outdated = { rule: 'outdated' as const, fixes: [GENERATE], batch: 'generate' as const };
  const listed = file.mentions.filter(({ path }) => path[0] === key);
  const strays = listed.filter(
    ({ name }) => !expected.includes(name) && !(name.startsWith(PREFIX) && catalog.find(`${kind}s`, name)),
  );
  const problems = strays.slice(0, MAX_REPORTED).map((mention): Problem => {
    const { name, path } = mention;
    const forAnother = catalog.find('roles', name)?.engine ? 'another engine' : `a stage other than ${state.mode}`;
    if (catalog.find(`${kind}s`, name)) return { ...outdated, path, message: `${name} is for ${forAnother}.` };
    return {
      rule: 'unknown',
      ...unknownName(file, mention, () => [...expected, ...idsOf(catalog.custom(`${kind}s`))]),
    };
  });
  const names = new Set(listed.map(({ name }) => name));
  const absent = expected.filter((id) => !names.has(id));
  if (absent.length === 0) return problems;
  const at = state[key] ? ({ path: [key], mark: 'key' } as const) : ({ path: [], mark: 'opening' } as const);
  return [...problems, { ...outdated, ...at, message: `"${key}" lacks ${listSome(absent, 5)}.` }];
}

export const rosterChecks = ROSTERS.map((key): Check => {
  const id = `codex.project.${key}` as const;
  return {
    id,
    file: STUDIO_FILE,
    passed: `"${key}" agrees with the catalog`,
    needs: 'set-up',
    run(subject) {
      const { file } = subject;
      // What is wrong with these has been reported, and a list cannot be judged without them.
      const basis: unknown[] = [undefined, key, 'engine', ...(key === 'activeRoles' ? ['mode'] : [])];
      if (
        file.value === undefined ||
        file.problems.some(({ rule, path }) => rule === 'schema' && basis.includes(path[0]))
      )
        return SKIPPED;
      return file.diagnostics(rosterProblems(subject, key).map((problem) => ({ ...problem, check: id })));
    },
  };
});
