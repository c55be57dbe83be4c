import assert from 'node:assert/strict';
import { matcherOf, safeGlobs } from '../../../core';
import { areaGlobs } from '../../../core/scope/scope';
import { engines } from '../../../core/engines/engines';
import { AREAS } from '../../../core/schema/vocabulary';
import { withSidecars } from '../../../core/scope/matcher';

// By engine and area: the files of an ordinary change, and one that is another area's. Folders named New or Tests are new.
const CHANGES = {
  godot: {
    code: [
      'New/dash.gd New/dash.gd.uid New/Dash.cs ui/menu.tscn fx/glow.gdshader data/a.tres project.godot test/test_dash.gd',
      'art/a.png',
    ],
    tests: [
      'test/unit/dash.gd test/unit/dash.gd.uid player/dash_test.gd test/dash.tscn .gutconfig.json',
      'player/dash.gd',
    ],
    content: [
      'levels/one.tscn data/items.json text/en.po text/all.csv text/all.csv.import text/all.en.translation',
      'player/dash.gd',
    ],
    assets: ['New/a.png New/a.png.import sfx/b.ogg m/c.tres', 'project.godot'],
    docs: ['README.md docs/map.png', 'AGENTS.md'],
    build: ['export_presets.cfg tools/build.sh', 'export_credentials.cfg'],
  },
  unity: {
    code: [
      'Assets/New.meta Assets/New/Dash.cs Assets/New/Dash.cs.meta Assets/Scenes/A.unity Assets/P.prefab Assets/In.inputactions ProjectSettings/InputManager.asset Packages/manifest.json Assets/Tests.meta Assets/Tests/T.asmdef',
      'Assets/a.png.meta',
    ],
    tests: [
      'Assets/Tests.meta Assets/Tests/Dash.cs Assets/Tests/Dash.cs.meta Assets/Tests/T.asmdef Assets/P/DashTests.cs',
      'Assets/Dash.cs',
    ],
    content: [
      'Assets/New.meta Assets/New/B.unity Assets/New/B.unity.meta Assets/Item.asset ProjectSettings/EditorBuildSettings.asset',
      'Assets/Dash.cs',
    ],
    assets: ['Assets/New.meta Assets/New/a.png Assets/New/a.png.meta Assets/M.mat', 'Assets/Dash.cs'],
    build: ['Assets/Editor/BuildGame.cs ProjectSettings/ProjectSettings.asset', 'Assets/Dash.cs'],
  },
  unreal: {
    code: [
      'Source/G/New/Dash.cpp Source/G/New/Dash.h Source/G/G.Build.cs Config/DefaultInput.ini G.uproject Plugins/P/P.uplugin Source/G/Tests/Dash.cpp',
      'Content/A.uasset',
    ],
    tests: ['Source/G/Tests/Dash.cpp Source/G/Dash.spec.cpp', 'Source/G/Dash.cpp'],
    content: ['Content/Data/Items.csv Config/DefaultGameplayTags.ini', 'Source/G/Dash.cpp'],
    assets: ['Content/Maps/A.umap Content/Input/IA_Dash.uasset Art/a.fbx', 'G.uproject'],
    build: ['Source/G.Target.cs Build/Graph.xml', 'Source/G/Dash.cpp'],
  },
};

describe('a write area', () => {
  for (const engine of engines)
    for (const [area, [ordinary, foreign]] of Object.entries(CHANGES[engine.id]))
      it(`${area} covers an ordinary change in ${engine.id}, wherever the game is`, () => {
        for (const path of ['', 'source/game', '!Game [v2] {a,b} (old)', undefined]) {
          const place = (name) => (path === '' ? name : `${path ?? 'anywhere'}/${name}`);
          const covers = matcherOf({ source: 'areas', globs: areaGlobs({ areas: [area] }, { engine, path }) }, false);
          const changed = [...ordinary.split(' '), foreign].map(place);
          const inScope = withSidecars(covers, changed, ['New', 'Assets/New', 'Assets/Tests'].map(place));
          assert.deepEqual(
            changed.filter((each) => !inScope(each)),
            [place(foreign)],
          );
        }
      });

  it('reaches CI files only as build', () => {
    const reaches = (area) =>
      matcherOf({ source: 'areas', globs: areaGlobs({ areas: [area] }) }, false)('.github/workflows/ci.yml');
    assert.deepEqual(AREAS.filter(reaches), ['build']);
  });

  it('can be granted as it is, even with every other and no game yet', () => {
    assert.doesNotThrow(() => safeGlobs(areaGlobs({ areas: AREAS })));
  });
});
