import { Type, type Static } from '@sinclair/typebox';
import { commitName, treeName, treePrefix, oneOf, sha256, text, texts, time, verification } from './building-blocks';
import { review } from './review';
import { ENGINE_IDS, PHASES, RUN_STATUSES, WRITE_POLICIES } from './vocabulary';

const count = Type.Number();
const runId = Type.String({ pattern: '^[\\w-]+$' });

/** With no hash, it was too large to read or was locked, and is known by its size and time. */
const fileState = Type.Object({
  size: count,
  mode: count,
  hash: Type.Optional(sha256),
  modified: Type.Optional(count),
});

const change = Type.Object({
  path: text,
  before: Type.Optional(fileState),
  after: Type.Optional(fileState),
  by: oneOf(['codex', 'user', 'both', 'shared', 'verification', 'later', 'unknown']),
  inScope: Type.Boolean(),
  undone: Type.Optional(Type.Boolean()),
});

const usage = Type.Object({ input: count, cached: count, output: count });

const blocker = Type.Object({
  kind: oneOf([
    'codex',
    'scope',
    'no-change',
    'game',
    'verification',
    'unverified',
    'review',
    'bad-review',
    'findings',
    'bad-plan',
    'stopped',
  ]),
  message: text,
  nextStep: text,
});

const problem = Type.Object({
  code: text,
  severity: oneOf(['error', 'warning', 'info']),
  file: text,
  line: count,
  column: count,
  message: text,
});

const failure = Type.Object({
  file: Type.Optional(text),
  line: Type.Optional(count),
  column: Type.Optional(count),
  test: Type.Optional(text),
  message: text,
  /** It was there before the run. */
  isKnown: Type.Optional(Type.Boolean()),
});

/** `.codex/runs/<id>/baseline.json` */
export const baseline = Type.Object({ key: Type.Optional(text), known: texts, count: Type.Optional(count) });

const verified = Type.Object({
  outcome: oneOf(['passed', 'failed', 'failed-before', 'timed-out', 'not-run']),
  detail: text,
  sandboxed: Type.Boolean(),
  /** Only the first are kept, new ones first. */
  failures: Type.Optional(Type.Array(failure)),
});

/** `.codex/runs/<id>/run.json` */
export const runRecord = Type.Object({
  schemaVersion: Type.Literal(1),
  id: runId,
  kind: oneOf(['tracked', 'interactive']),
  title: text,
  role: text,
  phase: oneOf(PHASES),
  workflow: Type.Optional(text),
  inputs: Type.Record(text, text),
  files: texts,
  task: Type.Optional(Type.Object({ id: text, uid: text })),
  worktree: Type.Optional(
    Type.Object({
      name: treeName,
      prefix: treePrefix,
      commit: Type.Optional(commitName),
      trouble: Type.Optional(text),
    }),
  ),
  previous: Type.Optional(runId),
  feedback: Type.Optional(text),
  /** Its reply is a plan. `items` counts those of the plan that it kept. */
  planning: Type.Optional(
    Type.Object({
      engine: Type.Optional(oneOf(ENGINE_IDS)),
      items: Type.Optional(count),
      appliedAt: Type.Optional(time),
    }),
  ),
  status: oneOf(RUN_STATUSES),
  activity: Type.Optional(text),
  startedAt: time,
  endedAt: Type.Optional(time),
  policy: oneOf(WRITE_POLICIES),
  sandbox: oneOf(['read-only', 'workspace-write', 'confined', 'danger-full-access']),
  approval: Type.Optional(Type.Object({ id: text, uid: text })),
  scope: Type.Object({
    source: oneOf(['approval', 'files', 'areas']),
    globs: texts,
    /** Where the globs are just a role's areas, the names of those, and any single files that were added to them. */
    areas: Type.Optional(texts),
    also: Type.Optional(texts),
  }),
  model: Type.Optional(text),
  effort: Type.Optional(text),
  /** Only one that the user chose over the team's. */
  language: Type.Optional(text),
  deliverablePath: Type.Optional(text),
  threadId: Type.Optional(Type.String({ pattern: '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' })),
  threadUsage: Type.Optional(usage),
  usage,
  summary: Type.Optional(text),
  changes: Type.Array(change),
  foldersMade: texts,
  foldersRemoved: texts,
  /** What the run brought into the game. Only the first problems are kept, errors first. */
  gameCheck: Type.Optional(Type.Object({ errors: count, warnings: count, problems: Type.Array(problem) })),
  command: Type.Optional(verification),
  /** It has no command of its own, and the project's verification applies. */
  inherits: Type.Optional(Type.Boolean()),
  verification: Type.Optional(verified),
  review: Type.Optional(review),
  fixPasses: count,
  blockers: Type.Array(blocker),
  accepted: Type.Optional(Type.Object({ by: text, at: time })),
  pruned: Type.Optional(Type.Boolean()),
  child: Type.Optional(Type.Object({ pid: Type.Integer({ minimum: 2 }), birth: text, space: text })),
  placeholders: Type.Optional(texts),
});

export type RunRecord = Static<typeof runRecord>;
export type FileState = Static<typeof fileState>;
export type FileChange = Static<typeof change>;
export type Author = FileChange['by'];
export type Usage = Static<typeof usage>;
export type Blocker = Static<typeof blocker>;
export type RunProblem = Static<typeof problem>;
export type Verified = Static<typeof verified>;
export type Failure = Static<typeof failure>;
export type Baseline = Static<typeof baseline>;
