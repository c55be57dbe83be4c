import type { StoredTask, Verification } from '../schema/tasks';
import type { Phase } from '../schema/vocabulary';

interface AttachedSource {
  /** From the project root. With `external`, only its folder and name. */
  path: string;
  /** The front end found it outside the project. */
  external?: boolean;
}

export interface AttachedFile extends AttachedSource {
  kind: 'file';
  /** An editor's unsaved text, to use in place of the disk's. */
  text?: string;
}

export interface AttachedSelection extends Partial<AttachedSource> {
  kind: 'selection';
  /** 1-based. */
  line: number;
  text: string;
}

export interface AttachedProblem extends AttachedSource {
  kind: 'problem';
  line: number;
  severity: 'error' | 'warning';
  message: string;
}

export type Attachment = AttachedFile | AttachedSelection | AttachedProblem;

export interface PromptRequest {
  kind: 'workflow' | 'role';
  id: string;
  /** Who does a workflow, in place of its own role. */
  role?: string;
  /** What the user typed. It fills a workflow's first input. */
  objective?: string;
  inputs?: Readonly<Record<string, string>>;
  attachments?: readonly Attachment[];
  /** The user's answer, if any, to whether Codex may edit files. `false` is read-only in every mode. */
  confirmed?: boolean;
  broadContext?: boolean;
  verification?: Verification;
  /** The project's verification does not stand in where it has none. */
  skipVerification?: boolean;
  /** In place of the workflow's or the role's. */
  phase?: Phase;
  /** The task that the work is for. */
  task?: StoredTask;
  /** Files that join the role's areas, where those are the scope. */
  alsoEdits?: readonly string[];
  /** Consider only approvals that have just these globs. */
  approvalScope?: readonly string[];
  /** It goes on with finished work, whose approval therefore still counts. */
  followsUp?: boolean;
  /** Markdown that follows the objective. It selects no context, and is never trimmed. */
  brief?: string;
  /** In place of the completion report. */
  report?: string;
  /** The user's own choice, in place of the team's. */
  language?: string;
  /** In characters. */
  budget?: number;
}
