// Apart from the schemas, so that using these words does not load the schema library.
export const PRODUCT = 'codex-game-studio';
export const ENGINE_IDS = ['godot', 'unity', 'unreal'] as const;
export const PRESET_IDS = [
  'gut',
  'gdunit4',
  'godot-load',
  'godot-csharp',
  'unity-editmode',
  'unity-playmode',
  'unity-compile',
  'unreal-tests',
  'unreal-build',
] as const;
export const PHASES = ['plan', 'implement', 'review', 'ship'] as const;
export const STAGES = ['design', 'prototype', 'development'] as const;
export const STUDIO_MODES = ['fast-prototype', 'guided-studio', 'strict-studio'] as const;
export const EFFORTS = ['low', 'medium', 'high', 'xhigh'] as const;
export const TASK_STATUSES = ['ready', 'running', 'blocked', 'done', 'cancelled', 'skipped'] as const;
export const RUN_STATUSES = ['running', 'done', 'blocked', 'failed', 'cancelled', 'interrupted'] as const;
export const WRITE_POLICIES = ['read-only', 'advisory-write', 'approved-write', 'override-write'] as const;
export const AREAS = ['code', 'tests', 'docs', 'content', 'assets', 'build'] as const;
export const WORKFLOW_KINDS = ['conversation', 'task', 'pipeline', 'goal', 'sprint'] as const;
export const NEEDS = [
  'game',
  'empty-project',
  'git',
  'github-remote',
  'design-document',
  'test-framework',
  'active-sprint',
] as const;
export const EVIDENCE = ['board', 'sprint', 'verdicts', 'diff'] as const;
export const DOCUMENT_KINDS = ['design', 'timeline', 'market', 'readme'] as const;
export const MAX_LANGUAGE = 60;
/** Suggestions only: any name will do. */
export const LANGUAGES = [
  'English',
  'Brazilian Portuguese',
  'French',
  'German',
  'Italian',
  'Japanese',
  'Korean',
  'Polish',
  'Russian',
  'Simplified Chinese',
  'Spanish',
  'Traditional Chinese',
  'Turkish',
  'Ukrainian',
];

export type PresetId = (typeof PRESET_IDS)[number];
export type EngineId = (typeof ENGINE_IDS)[number];
export type Phase = (typeof PHASES)[number];
export type Stage = (typeof STAGES)[number];
export type StudioMode = (typeof STUDIO_MODES)[number];
export type Area = (typeof AREAS)[number];
export type Need = (typeof NEEDS)[number];
export type Evidence = (typeof EVIDENCE)[number];
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

/** What a catalog condition can ask of any project, besides its stage and its engine's own traits. */
export const PROJECT_TRAITS = ['game', '2d', '3d', 'tests', 'git', 'write'] as const;
export type ProjectTrait = (typeof PROJECT_TRAITS)[number];
