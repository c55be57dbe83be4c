import { conflictsIn } from '../../../game-checks/conflicts';
import { blankCsharp } from '../../../game-checks/languages/csharp';
import { blankGdscript } from '../../../game-checks/languages/gdscript';
import type { Checker } from '../../../game-checks/rule';
import { releaseOf } from '../release';
import { PROJECT_FILE } from '../scaffold';
import { actions } from './actions';
import { classNames } from './class-names';
import { parents } from './parents';
import { paths } from './paths';
import { removedApis } from './removed-apis';
import { resourceIds } from './resource-ids';
import { duplicateUids } from './uid-owners';
import { settingSyntax } from './setting-syntax';
import { settingsIn } from './settings';

export const godotChecker: Checker = {
  rules: [
    conflictsIn('godot gd tscn tres uid import gdshader gdshaderinc gdextension'.split(' ')),
    settingSyntax,
    paths,
    resourceIds,
    parents,
    duplicateUids,
    classNames,
    actions,
    removedApis,
  ],
  projectFile: () => PROJECT_FILE,
  release: (file) => releaseOf((wanted) => settingsIn(file).findLast(({ key }) => key === wanted)?.written),
  // A script template is not yet a script.
  hides: (folder, entries) => folder === 'script_templates' || entries.some(({ name }) => name === '.gdignore'),
  languages: { gd: blankGdscript, cs: blankCsharp, gdshader: blankCsharp, gdshaderinc: blankCsharp },
};
