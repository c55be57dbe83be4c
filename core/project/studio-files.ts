// Where a studio keeps its files, from its root.
export const STUDIO_FILE = '.codex/studio.json';
export const CONFIG_FILE = '.codex/studio/config.json';
export const TASKS_FILE = '.codex/tasks.json';
export const APPROVALS_FILE = '.codex/approvals.json';
export const SPRINTS_FILE = '.codex/sprints.json';
export const MANIFEST_FILE = '.codex/context-manifest.json';
export const SIDECAR_FILE = '.codex/context-manifest.meta.json';
export const LOCKS_FOLDER = '.codex/locks';
export const RUNS_FOLDER = '.codex/runs';
export const CHECKPOINTS_FOLDER = '.codex/checkpoints';
export const VERIFICATION_FOLDER = '.codex/verification';
export const WORKTREES_FOLDER = '.codex/worktrees';
export const AGENTS_FILE = 'AGENTS.md';
export const PROMPTS_FOLDER = '.codex/prompts';
export const WORKFLOWS_FOLDER = '.codex/workflows';
export const REFERENCES_FOLDER = 'docs/engine-reference';

/** A planning run's plan. It captures the run's ID. */
export const PLAN_PATH = /^\.codex\/runs\/([\w-]+)\/plan\.json$/;

/** The stores whose conflicts can be merged by record. */
export const BOARD_FILES = [TASKS_FILE, APPROVALS_FILE, SPRINTS_FILE];
export const JSON_FILES = [STUDIO_FILE, CONFIG_FILE, ...BOARD_FILES, MANIFEST_FILE, SIDECAR_FILE];
