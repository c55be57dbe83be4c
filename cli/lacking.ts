import { oneLine, type Lacking, type RenderedPrompt, type StudioError } from '../core';

const WHY_NOT = '--dry-run on a run says why each approval does not count.';
const HOW: Record<Exclude<Lacking, 'commit'>, string> = {
  'needs-confirmation': 'Pass --approved-by-user to allow edits.',
  'needs-approval': `Use "approval grant". ${WHY_NOT}`,
  consent: '--allow-command allows it for this once.',
  'post-again': 'Pass --again.',
  'allow-errors': '--allow-game-errors does that.',
};

/** Core's next step, with the way to take it on the command line. */
export function nextStepOf({ nextStep, lacks, subject }: StudioError): string {
  if (lacks === 'commit') return `${nextStep} "worktree commit ${oneLine(subject?.task ?? '<id>')}" commits it.`;
  return lacks ? `${nextStep} ${HOW[lacks]}` : nextStep;
}

/** How to get write access, for a prompt that was refused it. */
export const accessNotes = ({ decision: { refusal } }: RenderedPrompt): string[] =>
  refusal && refusal !== 'frozen' ? [HOW[refusal]] : [];
