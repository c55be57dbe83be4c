import type { Blocker } from '../schema/runs';
import type { StoredTask } from '../schema/tasks';

// Models dress a line in Markdown however they are asked.
const VERDICT =
  /^[ \t#>*_`-]{0,20}(?:final |overall )?verdict[ \t*_`]{0,8}[:\uff1a][\s*_`]{0,8}(pass|changes[ _]required)/gim;

const WANTING: Blocker = {
  kind: 'findings',
  message: 'It found that the work before it needs changes.',
  nextStep: 'Read its report. Then follow up the task that did that work and retry this one, or accept it as it is.',
};
const UNDECIDED: Blocker = {
  kind: 'findings',
  message: 'It gave no verdict on the work before it.',
  nextStep: 'Read its report. Then follow up to ask for one, retry it, or accept it as it is.',
};

/** A pipeline's step that judges the steps before it is done only once it has passed their work. */
export function judgeStepVerdict(task: StoredTask | undefined, reply = ''): Blocker[] {
  if (!task?.step?.judges) return [];
  const verdict = [...reply.matchAll(VERDICT)].at(-1)?.[1]?.toLowerCase();
  if (verdict === 'pass') return [];
  return [verdict ? WANTING : UNDECIDED];
}
