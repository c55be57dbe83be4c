import type { Phase, StudioMode, WRITE_POLICIES } from '../schema/vocabulary';

export type WritePolicy = (typeof WRITE_POLICIES)[number];
export type Sandbox = 'read-only' | 'workspace-write';
export type WriteRefusal = 'needs-confirmation' | 'needs-approval' | 'frozen';

export interface WriteRequest {
  phase: Phase | 'fix';
  studioMode: StudioMode;
  frozen?: boolean;
  /** A stored approval matches this work. */
  approved?: boolean;
  /** The user's answer, if any, to whether Codex may edit. */
  confirmed?: boolean;
}

export interface WriteDecision {
  policy: WritePolicy;
  sandbox: Sandbox;
  writes: boolean;
  /** Whether the user may grant Codex more than its sandbox from inside an interactive session. */
  mayWiden: boolean;
  /** Set when the phase wants to write and may not. A run is then refused, while a prompt renders read-only. */
  refusal?: WriteRefusal;
}

function choose({
  phase,
  studioMode,
  frozen,
  approved,
  confirmed,
}: WriteRequest): Pick<WriteDecision, 'policy' | 'refusal'> {
  const policy = 'read-only';
  if ((phase !== 'implement' && phase !== 'fix') || confirmed === false) return { policy };
  if (frozen) return { policy, refusal: 'frozen' };
  if (studioMode === 'fast-prototype') return { policy: 'advisory-write' };
  if (approved) return { policy: 'approved-write' };
  if (studioMode === 'strict-studio') return { policy, refusal: 'needs-approval' };
  return confirmed ? { policy: 'override-write' } : { policy, refusal: 'needs-confirmation' };
}

export function decideWrite(request: WriteRequest): WriteDecision {
  const { policy, refusal } = choose(request);
  const writes = policy !== 'read-only';
  const mayWiden = request.studioMode !== 'strict-studio' && !request.frozen;
  return { policy, sandbox: writes ? 'workspace-write' : 'read-only', writes, mayWiden, refusal };
}

export const MODE_MEANINGS: Record<StudioMode, string> = {
  'fast-prototype': 'Codex edits without asking',
  'guided-studio': 'Codex edits when you allow it',
  'strict-studio': 'Codex edits only under a stored approval',
};

const EXPLANATIONS: Record<WriteRefusal, string> = {
  'needs-confirmation': 'guided-studio needs your word before Codex edits',
  'needs-approval': 'strict-studio lets Codex edit only under a matching approval',
  frozen: 'the project is frozen; unfreeze it to allow edits',
};

/** Why the work is read-only. */
export function explainRefusal(refusal: WriteRefusal): string {
  return EXPLANATIONS[refusal];
}
