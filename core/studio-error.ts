import type { Diagnostic } from './diagnostics/diagnostic';

export type ErrorCode =
  | 'usage'
  | 'unknown_role'
  | 'unknown_workflow'
  | 'unknown_template'
  | 'template_inputs_invalid'
  | 'template_unavailable'
  | 'role_unavailable'
  | 'project_not_found'
  | 'game_ambiguous'
  | 'engine_needed'
  | 'not_set_up'
  | 'already_set_up'
  | 'invalid_file'
  | 'write_failed'
  | 'attachment_refused'
  | 'prompt_too_large'
  | 'codex_not_found'
  | 'unknown_task'
  | 'unknown_approval'
  | 'unknown_run'
  | 'unknown_sprint'
  | 'scope_refused'
  | 'scope_too_broad'
  | 'wrong_state'
  | 'board_conflict'
  | 'worktree_refused'
  | 'delegation_refused'
  | 'github_sign_in'
  | 'github_unavailable'
  | 'github_failed'
  | 'run_refused';

/** Something of the user's that the editor asks for with a button, and the command line with a flag or a command. */
export type Lacking = 'needs-confirmation' | 'needs-approval' | 'consent' | 'post-again' | 'commit' | 'allow-errors';

/** A failure that the user can act on. Any other exception is a fault of ours. */
export class StudioError extends Error {
  override readonly name = 'StudioError';

  /** No message here names a flag or a command, since the editor shows them too. A front end adds its own from this. */
  lacks?: Lacking;
  /** The task that lacks it, so that the user is not asked which. */
  subject?: { project: string; task: string };
  /** The user stopped the work, so nothing went wrong. */
  isCancellation?: boolean;

  /** Each of the extension's bundles has its own copy of this class. */
  static override [Symbol.hasInstance](value: unknown): value is StudioError {
    return value instanceof Error && value.name === 'StudioError';
  }

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly nextStep: string,
    readonly diagnostics: readonly Diagnostic[] = [],
    /** The project that it concerns, which the diagnostics' files are in. */
    readonly root?: string,
  ) {
    super(message);
  }

  lacking(what: Lacking | undefined, subject?: this['subject']): this {
    this.lacks = what;
    this.subject = subject;
    return this;
  }
}

export const wrongUsage = (message: string, nextStep: string) => new StudioError('usage', message, nextStep);

export const wrongState = (message: string, nextStep: string) => new StudioError('wrong_state', message, nextStep);
