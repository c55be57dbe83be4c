import { parseJson, valueAt } from '../../../diagnostics/json';
import { conflictsIn } from '../../../game-checks/conflicts';
import { blankCpp } from '../../../game-checks/languages/cpp';
import { blankCsharp } from '../../../game-checks/languages/csharp';
import type { Checker } from '../../../game-checks/rule';
import { projectFileIn, releaseOf } from '../unreal';
import { damagedAssets } from './damaged-assets';
import { descriptors } from './descriptors';
import { missingBuildRules } from './missing-build-rules';
import { reflectedHeaders } from './reflected-headers';

export const unrealChecker: Checker = {
  rules: [
    conflictsIn('uproject uplugin usf ush'.split(' ')),
    descriptors,
    missingBuildRules,
    reflectedHeaders,
    damagedAssets,
  ],
  projectFile: projectFileIn,
  release: ({ text }) => releaseOf(valueAt(parseJson(text).value, ['EngineAssociation'])),
  mayOmitRelease: true,
  hides: (_, entries) => entries.some(({ name }) => name === '.ubtignore'),
  languages: { cs: blankCsharp, h: blankCpp, hpp: blankCpp, inl: blankCpp, c: blankCpp, cpp: blankCpp },
};
