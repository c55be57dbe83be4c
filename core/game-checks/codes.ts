// Scripts and editors match on these, so a code never changes its meaning. docs/game-checks.md explains each.
export const GAME_CODES = [
  'game.conflict',
  'game.project_file',
  'game.unread',
  'game.crashed',

  'godot.unreadable_setting',
  'godot.missing_path',
  'godot.path_case',
  'godot.stale_path',
  'godot.unknown_uid',
  'godot.undeclared_id',
  'godot.duplicate_id',
  'godot.missing_parent',
  'godot.duplicate_uid',
  'godot.duplicate_class',
  'godot.unknown_action',
  'godot.removed_api',

  'unity.duplicate_guid',
  'unity.malformed_guid',
  'unity.missing_meta',
  'unity.orphan_meta',
  'unity.removed_guid',
  'unity.unknown_guid',
  'unity.missing_scene',
  'unity.asmdef',
  'unity.manifest',
  'unity.editor_api',
  'unity.old_input',
  'unity.obsolete_api',

  'unreal.descriptor',
  'unreal.missing_build_rules',
  'unreal.generated_include',
  'unreal.generated_body',
  'unreal.damaged_asset',
] as const;

export type GameCode = (typeof GAME_CODES)[number];

/**
 * What an engine's own language server also reports in a script, while it runs. C++ is left out: IntelliSense marks a
 * `.generated.h` include whenever the project has not been built, so its mark there does not say what ours does.
 */
export const ALSO_COMPILED: readonly GameCode[] = [
  'game.conflict',
  'godot.missing_path',
  'godot.unknown_uid',
  'godot.duplicate_class',
  'godot.removed_api',
  'unity.obsolete_api',
  'unity.asmdef',
  'unity.manifest',
];

/** Others' warnings that say what one of ours does. These are the C# compiler's for `[Obsolete]`. */
export const SAME_WARNINGS: Partial<Record<GameCode, readonly string[]>> = {
  'unity.obsolete_api': ['CS0612', 'CS0618'],
};
