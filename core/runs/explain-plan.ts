import { objectionsTo, objectiveHash } from '../approvals/authorise';
import { describeItem, describeScope } from '../prompt/sections/contract';
import { describeSize } from '../prompt/size';
import type { StudioError } from '../studio-error';
import { oneLine } from '../text/format';
import { rowsOf } from '../text/rows';
import { commandText } from '../verification/consent';
import { titleOf } from '../verification/describe';
import type { RunPlan } from './gate';
import { fixPassesFor, wantsReview } from './request';

const PROVENANCE = {
  'read-only': 'none needed',
  'advisory-write': 'advisory: fast-prototype asks for no approval',
  'approved-write': 'approval',
  'override-write': "override: the user's word",
};
const SOURCES = { approval: 'from the approval', files: "the task's write files", areas: "the role's areas" };
const MAX_RECORDS = 50;

export function sandboxOf({ prompt: { decision, state }, request }: RunPlan) {
  if (!decision.writes) return 'read-only';
  if (request.fullAccess) return 'danger-full-access';
  return state.studioMode === 'strict-studio' ? 'confined' : 'workspace-write';
}

/** A dry run, as data. A front end may word the next steps. */
export function explainPlan(plan: RunPlan, nextStepOf = ({ nextStep }: StudioError) => nextStep) {
  const { prompt, request, obstacles, consent, verifier } = plan;
  const { work, approvals, decision, scope } = prompt;
  const diagnosticScope = request.prompt.approvalScope ?? approvals.match?.approvedGlobs ?? [];
  const sandbox = sandboxOf(plan);
  return {
    eligible: obstacles.length === 0,
    obstacles: obstacles.map(({ kind, error }) => ({ kind, message: error.message, nextStep: nextStepOf(error) })),
    sandbox: sandbox === 'confined' ? decision.sandbox : sandbox,
    confined: sandbox === 'confined',
    scope: decision.writes || decision.refusal ? scope : undefined,
    approvalScope: diagnosticScope,
    objectiveSha256: objectiveHash(work, diagnosticScope),
    approvalId: approvals.match?.id,
    approvals: approvals.records.map((record) => {
      const reasons = objectionsTo(record, work, request.prompt);
      return { id: record.id, authorises: reasons.length === 0, reasons };
    }),
    verification: verifier && {
      ...(verifier.preset ? { preset: verifier.preset.id, commands: verifier.commands } : verifier.commands[0]),
      timeoutSeconds: verifier.timeoutSeconds,
      trouble: verifier.trouble,
      consent: consent ?? 'none',
    },
    worktree: plan.worktree && {
      name: plan.board.worktree?.name,
      isNew: plan.worktree.isNew,
      warnings: plan.worktree.warnings,
    },
    review: wantsReview(request),
    maxFixPasses: decision.writes ? fixPassesFor(request) : 0,
  };
}

/** The same, as labels and values. */
export function planRows(plan: RunPlan, facts = explainPlan(plan)): [string, string][] {
  const { catalog, prompt, consent, request, verifier } = plan;
  const { role, phase, state, decision, scope } = prompt;

  const { task } = request.prompt;
  const where = { sandboxed: "in Codex's sandbox", 'outside-sandbox': 'outside the sandbox', none: 'not yet allowed' }[
    consent ?? 'none'
  ];
  const older = facts.approvals.length - MAX_RECORDS;
  return rowsOf([
    ['Task', task && oneLine(`${task.id}: ${task.title}`)],
    ['Role', role.id],
    ['Phase', phase],
    ['Project stage', state.mode],
    ['Studio mode', state.studioMode],
    [
      'Eligibility',
      facts.eligible
        ? ['allowed']
        : facts.obstacles.map(
            ({ message }) => `refused: ${oneLine(message.replace('The run is refused: ', ''), 2000)}`,
          ),
    ],
    ['Write policy', decision.policy],
    ['Provenance', !decision.refusal && PROVENANCE[decision.policy]],
    ['Sandbox', facts.confined ? `${facts.sandbox}, confined to the folders around the scope` : facts.sandbox],
    [
      'Worktree',
      facts.worktree ? [facts.worktree.name ?? 'a new one, from your last commit', ...facts.worktree.warnings] : [],
    ],
    ['File edits', decision.writes ? 'allowed' : 'not allowed'],
    ['Scope', facts.scope && `${describeScope(catalog, prompt)} (${SOURCES[scope.source]})`],
    [
      'Approval scope',
      facts.scope &&
        (oneLine(facts.approvalScope.join(', '), 2000) || 'none given, so no grant can use the hash below'),
    ],
    ['Objective hash', facts.scope && facts.objectiveSha256],
    ['Approval', facts.scope && (facts.approvalId ? `matched ${oneLine(facts.approvalId, 40)}` : 'no match')],
    ['', older > 0 && `(${older} older records are in the JSON output)`],
    [
      '',
      facts.approvals
        .slice(-MAX_RECORDS)
        .map(
          ({ id, reasons }) =>
            `${oneLine(id, 40)}: ${reasons.length > 0 ? `does not authorise: ${reasons.join('; ')}` : 'authorises'}`,
        ),
    ],
    ['Verification', verifier ? `${titleOf(verifier)} (${verifier.trouble ?? where})` : 'none'],
    ['', verifier?.preset ? verifier.commands.map(commandText) : []],
    ['Review', facts.review && 'yes'],
    ['Fix passes', facts.maxFixPasses > 0 && `at most ${facts.maxFixPasses}`],
    ['Prompt', describeSize(prompt.size)],
    ['Context', prompt.selected.map(describeItem)],
    ['Omitted', prompt.omitted.map(describeItem)],
  ]);
}
