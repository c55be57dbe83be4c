import type { Board } from '../board/board';
import type { Claim } from '../schema/claims';
import { StudioError } from '../studio-error';
import { pause } from '../system/pause';
import { aheadForScope, claimsOn, editClaims, isLive, overlapping } from './claims';
import { busy, TREE_LOCK } from './gate';
import { recoverRuns } from './recover';
import type { Host } from './session';

const POLL_MS = 40;

export const cancelledEarly = (): StudioError =>
  Object.assign(new StudioError('run_refused', 'The run was cancelled before Codex started.', 'Nothing was changed.'), {
    isCancellation: true,
  });

async function rest(signal: AbortSignal): Promise<void> {
  if (signal.aborted) throw cancelledEarly();
  await pause(POLL_MS);
}

/** Until nobody is ahead. Whoever is ahead may die meanwhile, and then nobody else may be there to notice. */
export async function awaitPlace(
  board: Board,
  signal: AbortSignal,
  aheadIn: (claims: Claim[]) => Claim[],
  onWait: (first: Claim) => unknown,
): Promise<void> {
  for (let shown; ; await rest(signal)) {
    const ahead = aheadIn(await claimsOn(board));
    if (!ahead[0]) return;
    if (ahead[0].id !== shown) await onWait(ahead[0]);
    shown = ahead[0].id;
    if (!(await isLive(board, ahead[0]))) await recoverRuns(board);
  }
}

/** Joins the queue for a scope, and resolves when it is this run's. The run's own lock must be held. */
export async function claimScope(board: Board, claim: Claim, { show, signal, waitsItsTurn }: Host): Promise<void> {
  const onWait = ({ label }: { label: string }) => show({ tone: 'quiet', text: `Waiting for ${label}` });
  for (let isIn = false, isShown = false; ; isShown = true, await rest(signal)) {
    await editClaims(
      board,
      async (all, here) => {
        const sole = claim.turn?.mode === 'watch' ? undefined : await board.holderOf(board.ofTree(TREE_LOCK));
        const holder = sole && !sole.isGone ? sole : undefined;
        const rival = holder ?? overlapping(here, claim.locks)[0];
        if (rival && !waitsItsTurn) throw busy(rival).error;
        if (holder && !isShown) onWait(holder);
        isIn = !holder;
        return isIn ? [...all, claim] : undefined;
      },
      signal,
    );
    if (isIn) break;
  }
  await awaitPlace(board, signal, (claims) => aheadForScope(claims, claim.id), onWait);
}
