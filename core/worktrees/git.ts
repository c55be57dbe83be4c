import type { Board } from '../board/board';
import { openGit } from '../board/open-git';
import { StudioError } from '../studio-error';
import { inside } from '../system/files';
import { exists } from '../system/own-files';
import { fields, type Repository, type GitCall, type GitResult } from '../system/repository';
import { oneLine } from '../text/format';
import { branchOf } from './places';
import { isIntact, topFolder } from './records';

export const refused = (message: string, nextStep: string) => new StudioError('worktree_refused', message, nextStep);

export const asInput = (paths: readonly string[]): string => paths.map((path) => `${path}\0`).join('');

/** Git does not say why it could not write a file, and has freed the room again by the time that we could look. */
export const diskHint = (stderr: string): string =>
  /(unable to|couldn't) write|write error|No space left/i.test(stderr) ? 'The disk may be full. ' : '';

export const failure = (command: string | undefined, { stderr, stdout }: GitResult): StudioError =>
  refused(
    `git ${command} failed: ${oneLine(stderr || stdout, 600)}`,
    `${diskHint(stderr)}Put right what git says, and try again.`,
  );

/** Its output, less the last line end. */
export async function must(git: Repository, args: readonly string[], call?: GitCall): Promise<string> {
  const result = await git.run(args, call);
  if (result.code !== 0) throw failure(args[0], result);
  return result.stdout.replace(/\n$/, '');
}

export async function commitAt(git: Repository, name: string): Promise<string | undefined> {
  return (await git.ask('rev-parse', '-q', '--verify', `${name}^{commit}`))?.trim();
}

export async function startOf(git: Repository): Promise<string> {
  const head = await commitAt(git, 'HEAD');
  if (!head) throw refused('A worktree starts from a commit, and there is none yet.', 'Commit the project.');
  return head;
}

export const holds = async (git: Repository, later: string, earlier: string): Promise<boolean> =>
  (await git.run(['merge-base', '--is-ancestor', earlier, later])).code === 0;

/** `undefined` where HEAD is detached. */
export async function branchIn(git: Repository): Promise<string | undefined> {
  return /^refs\/heads\/(.+)/.exec((await git.run(['symbolic-ref', '-q', 'HEAD'])).stdout)?.[1];
}

/** The user's own checkout. Its `git` works from the top, so that every path is from there. */
export interface Checkout {
  board: Board;
  git: Repository;
  prefix: string;
}

const HOOKS = String.raw`^hook\..*\.command$`;

export async function openCheckout(board: Board): Promise<Checkout> {
  const { files, root } = board;
  const here = await openGit(board.in(undefined));
  if ('cause' in here) throw refused(`A worktree needs git, and ${here.cause}.`, here.remedy);
  const prefix = await must(here, ['rev-parse', '--show-prefix']);
  // Newer versions of git also take hooks from their configuration.
  const hooks = fields((await here.run(['config', '-z', '--name-only', '--get-regexp', HOOKS])).stdout);
  const off = hooks.map((key) => key.replace(/command$/, 'enabled=false'));
  return { board, prefix, git: here.at(files.path.resolve(root, prefix.replace(/[^/]+/g, '..')), off) };
}

const PROGRAMS = String.raw`^(filter\..*\.(clean|smudge|process)|merge\..*\.driver)$`;

/** A filter may name a script in the project. Started in the user's checkout, it is never one that Codex wrote. */
function guardsFor(config: string, checkout: string): string[] {
  const folder = `'${checkout.replaceAll("'", `'\\''`)}'`;
  return fields(config).map((entry) => {
    const [, key = '', command = ''] = /^([^\n]*)\n?([^]*)$/.exec(entry) ?? [];
    // A merge driver is given paths from where it starts, so it cannot be moved. What needs one is left as a conflict.
    if (key.startsWith('merge.')) return `${key}=${command.trim() === 'true' ? 'true' : 'false'}`;
    if (command === '' || /^git[- ]lfs [-\w %]+$/.test(command)) return `${key}=${command}`;
    // Git fills in `%f` for these two, and reads `%%` as `%`.
    const place = key.endsWith('.process') ? folder : folder.replaceAll('%', '%%');
    return `${key}=cd ${place} || exit; ${command}`;
  });
}

export async function guarded(git: Repository, main: Repository): Promise<Repository> {
  return git.at(git.cwd, guardsFor((await git.run(['config', '-z', '--get-regexp', PROGRAMS])).stdout, main.cwd));
}

/** Git at the top of a worktree that Codex has written to. */
export async function gitInTree({ board, git: main }: Checkout, name: string): Promise<Repository> {
  const { files } = board;
  const git = main.at(topFolder(board, name));
  if (!(await isIntact(board, name)))
    throw refused(
      `The worktree ${name} is missing or damaged.`,
      `Its commits are on its branch. Take anything else that you want from ${git.cwd}, and delete that.`,
    );
  const [ours, its] = await Promise.all(
    [main, git].map(async (each) => {
      const folder = (await each.run(['rev-parse', '--git-common-dir'])).stdout.replace(/\n$/, '');
      return folder && files.realPath(files.path.resolve(each.cwd, folder));
    }),
  );
  // A copy of the project has worktrees that still lead to the original's repository.
  if (ours !== its)
    throw refused(
      `The worktree ${name} is not linked to this repository, as happens when a project is moved or copied.`,
      `If it was moved, run "git worktree repair" with the path ${git.cwd}.`,
    );
  return guarded(git, main);
}

/** As the user, or as us where git has not been told who that is. */
export async function makeCommit(git: Repository, tree: string, parents: string[], message: string): Promise<string> {
  const env: Record<string, string> = {};
  const strict = git.at(git.cwd, ['user.useConfigOnly=true']);
  for (const who of ['AUTHOR', 'COMMITTER'])
    if ((await strict.run(['var', `GIT_${who}_IDENT`])).code !== 0)
      Object.assign(env, { [`GIT_${who}_NAME`]: 'Open Game Studio', [`GIT_${who}_EMAIL`]: 'studio@localhost' });
  const args = ['commit-tree', '--no-gpg-sign', ...parents.flatMap((parent) => ['-p', parent]), tree];
  return must(git.at(git.cwd, ['i18n.commitEncoding=UTF-8']), args, { input: `${message}\n`, env });
}

const UNDER_WAY = {
  MERGE_HEAD: 'A merge',
  'rebase-merge': 'A rebase',
  'rebase-apply': 'A rebase',
  CHERRY_PICK_HEAD: 'A cherry-pick',
  REVERT_HEAD: 'A revert',
  sequencer: 'A cherry-pick or a revert',
  BISECT_LOG: 'A bisection',
};

export async function assertAtRest({ board: { files } }: Checkout, git: Repository, where: string): Promise<void> {
  const own = files.path.resolve(await must(git, ['rev-parse', '--absolute-git-dir']));
  const [, what] = Object.entries(UNDER_WAY).find(([name]) => exists(inside(files, own, name))) ?? [];
  if (what) throw refused(`${what} is in progress in ${where}.`, 'Finish or abort it first. Nothing was changed.');
}

/** Git in a worktree, which must be on its own branch with nothing under way. */
export async function onItsBranch(checkout: Checkout, name: string): Promise<Repository> {
  const git = await gitInTree(checkout, name);
  await assertAtRest(checkout, git, 'the worktree');
  if ((await branchIn(git)) !== branchOf(name))
    throw refused(`The worktree is no longer on its branch, ${branchOf(name)}.`, 'Switch it back.');
  return git;
}
