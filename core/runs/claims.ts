// Which runs hold which parts of a tree, and whose turn it is to write or to verify, across processes. Both queues are
// first come, first served. Nobody with a turn waits for a scope, so no wait is circular, and none is endless.
import type { Board } from '../board/board';
import { writing } from '../changes/apply';
import { LOCKS_FOLDER } from '../project/studio-files';
import type { Claim, Mode } from '../schema/claims';
import { claimStore } from '../schema/compiled/claims';
import { Reach } from '../scope/locks';
import { inside } from '../system/files';
import { putTransient, readJson, remove } from '../system/own-files';

export const RUN_LOCK = 'run-';
const FILE = 'claims.json';

const fileOf = async (board: Board) => inside(board.files, await board.place(LOCKS_FOLDER), FILE);

/** In every tree. A claim stands until its run ends or is recovered, since a Codex can outlive its owner. */
export async function allClaims(board: Board): Promise<Claim[]> {
  const stored = readJson(await fileOf(board));
  return claimStore(stored) ? stored.claims : [];
}

const inTreeOf = (board: Board, claims: readonly Claim[]) =>
  claims.filter(({ worktree }) => worktree === board.worktree?.name);

export const claimsOn = async (board: Board): Promise<Claim[]> => inTreeOf(board, await allClaims(board));

export const isLive = async (board: Board, { id }: Pick<Claim, 'id'>): Promise<boolean> =>
  (await board.holderOf(RUN_LOCK + id))?.isGone === false;

/** `change` is given every claim and those in the board's tree. Where it gives nothing, nothing is written. */
export function editClaims(
  board: Board,
  change: (all: Claim[], here: Claim[]) => Claim[] | undefined | Promise<Claim[] | undefined>,
  signal?: AbortSignal,
): Promise<void> {
  return board.whileLocked('claims', signal ?? Infinity, async () => {
    const [all, file] = await Promise.all([allClaims(board), fileOf(board)]);
    const claims = await change(all, inTreeOf(board, all));
    if (!claims) return;
    const text = JSON.stringify({ schemaVersion: 1, claims });
    await writing(`${LOCKS_FOLDER}/${FILE}`, () => (claims.length > 0 ? putTransient(file, text) : remove(file)));
  });
}

/** A run that never got to make its claim does not wait for the lock. */
export async function dropClaim(board: Board, id: string): Promise<void> {
  if ((await allClaims(board)).some((claim) => claim.id === id))
    await editClaims(board, (all) => all.filter((claim) => claim.id !== id));
}

export const setTurn = (board: Board, id: string, turnFor: (all: Claim[], own: Claim) => Claim['turn']) =>
  editClaims(board, (all) => all.map((claim) => (claim.id === id ? { ...claim, turn: turnFor(all, claim) } : claim)));

export const nextTurn = (claims: readonly Claim[], mode: Mode): Claim['turn'] => ({
  mode,
  ticket: 1 + Math.max(0, ...claims.map(({ turn }) => turn?.ticket ?? 0)),
});

export function overlapping(claims: readonly Claim[], locks: readonly string[]): Claim[] {
  const reach = new Reach(locks);
  return claims.filter((claim) => new Reach(claim.locks).overlaps(reach));
}

/** The earlier claims that keep this one from its scope. */
export function aheadForScope(claims: readonly Claim[], id: string): Claim[] {
  const place = claims.findIndex((claim) => claim.id === id);
  return overlapping(claims.slice(0, Math.max(0, place)), claims[place]?.locks ?? []);
}

/** Writers share a turn, and a verification has one to itself. */
export function aheadForTurn(claims: readonly Claim[], id: string): Claim[] {
  const own = claims.find((claim) => claim.id === id)?.turn;
  return claims.filter(({ turn }) => {
    const modes = [own?.mode, turn?.mode];
    return own && turn && turn.ticket < own.ticket && modes.includes('verify') && !modes.includes('watch');
  });
}
