import type { Board } from '../board/board';
import { openGit } from '../board/open-git';
import { REFERENCES_FOLDER } from '../project/studio-files';
import { StudioError } from '../studio-error';
import { fields } from '../system/repository';
import { oneLine } from '../text/format';

// A partial clone would fetch what it lacks.
const OFFLINE = { GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };
const HERE = ['--', '.', ':(exclude).codex', `:(exclude)${REFERENCES_FOLDER}`];
const PLAIN = ['--relative', '--no-renames', '--no-ext-diff', '--no-textconv', '--ignore-submodules=all'];
const TRUNKS = ['refs/remotes/origin/HEAD', 'refs/heads/main', 'refs/heads/master'];

/** Git's output. Where it fails, `undefined` from `probe`, and a rejection from `ask`. */
export interface Asker {
  ask(this: void, ...args: string[]): Promise<string>;
  probe(this: void, ...args: string[]): Promise<string | undefined>;
}

export interface GitChange {
  /** From the project root. */
  path: string;
  verb: 'added' | 'changed' | 'deleted';
}

export interface GitChanges {
  title: string;
  /** The commit that they are since. Before the first, every file is new, and none is compared with it. */
  base: string;
  changes: GitChange[];
}

const trouble = (message: string) => new StudioError('invalid_file', message, '');

function verbOf(code: string): GitChange['verb'] {
  if (/[?A]/.test(code)) return 'added';
  return code.includes('D') ? 'deleted' : 'changed';
}

/** Rendering works in a folder that nobody has trusted, and writes nothing, so no filter that git knows of may run. */
export async function askerAt({ files, machine }: Board, root: string): Promise<Asker> {
  const git = await openGit({ files, machine, tree: root });
  if ('cause' in git) throw trouble(git.cause);
  const listed = await git.run(['config', '-z', '--name-only', '--get-regexp', '^filter\\..*\\.(clean|process)$']);
  const filters = fields(listed.stdout).map((key) => key.slice(0, key.lastIndexOf('.')));
  if (listed.code > 1 || listed.code < 0 || filters.some((name) => name.includes('=')))
    throw trouble("git's configuration cannot be used");
  const unfiltered = git.at(
    root,
    filters.flatMap((name) => [`${name}.clean=`, `${name}.process=`, `${name}.required=false`]),
  );
  const run = (args: string[]) => unfiltered.run(args, { env: OFFLINE, signal: AbortSignal.timeout(20_000) });
  return {
    async ask(...args) {
      const { code, stdout, stderr } = await run(args);
      if (code !== 0) throw trouble(`git failed: ${oneLine(stderr, 160)}`);
      return stdout;
    },
    async probe(...args) {
      const { code, stdout } = await run(args);
      return code === 0 ? stdout.trim() : undefined;
    },
  };
}

async function since({ ask }: Asker, base: string, end: string, title: string): Promise<GitChanges> {
  const listed = await ask('diff-tree', '-r', '-z', '--name-status', ...PLAIN, base, end, ...HERE);
  const rows = listed.matchAll(/(\w+)\0([^\0]+)\0/g);
  return { title, base, changes: Array.from(rows, ([, code = '', path = '']) => ({ path, verb: verbOf(code) })) };
}

/** From the latest back: what is uncommitted, the branch since it left the trunk, the last commits to touch the project. */
export async function* recentChanges(git: Asker): AsyncGenerator<GitChanges> {
  const { ask, probe } = git;
  const [status, prefix] = await Promise.all([
    ask('status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=all', ...HERE),
    ask('rev-parse', '--show-prefix'),
  ]);
  const changes = fields(status)
    .filter((row) => !row.startsWith('AD'))
    .map((row): GitChange => ({ path: row.slice(3 + prefix.length - 1), verb: verbOf(row.slice(0, 2)) }));
  yield { title: 'Uncommitted changes', base: 'HEAD', changes };
  const head = await probe('rev-parse', '-q', '--verify', 'HEAD');
  if (!head) return;
  const fork = (await Promise.all(TRUNKS.map((trunk) => probe('merge-base', trunk, head)))).find(Boolean);
  if (fork && fork !== head) yield since(git, fork, head, `This branch since ${fork.slice(0, 10)}`);
  // The last may hold nothing but the studio's set-up.
  for (const last of (await probe('rev-list', '-2', '--first-parent', head, ...HERE))?.match(/[0-9a-f]+/g) ?? []) {
    const parent = await probe('rev-parse', '-q', '--verify', `${last}^`);
    if (parent) yield since(git, parent, last, `The last commit, ${last.slice(0, 10)}`);
  }
}

/** The hunks from `base` to the files on disk, by path. */
export async function hunksOf({ ask }: Asker, base: string, paths: readonly string[]): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const output = await ask(
    'diff-index',
    '-p',
    '-U3',
    ...PLAIN,
    base,
    '--',
    ...paths.map((path) => `:(literal)${path}`),
  );
  // Not `^`, which also matches after a carriage return within a line.
  return new Map(
    output.split('\ndiff --git ').flatMap((part) => {
      const [, path, hunks] = /\n\+\+\+ b\/([^\n\t]+)\t?\n([^]*)/.exec(part) ?? [];
      return path && hunks ? [[path, hunks.trimEnd()] as const] : [];
    }),
  );
}

/** Those that git passes through a filter, which may be one that keeps them encrypted. */
export async function filteredAmong({ ask }: Asker, paths: readonly string[]): Promise<Set<string>> {
  const output = paths.length > 0 ? await ask('check-attr', '-z', 'filter', '--', ...paths) : '';
  const rows = Array.from(output.matchAll(/([^\0]+)\0filter\0([^\0]*)\0/g));
  return new Set(rows.flatMap(([, path = '', value]) => (value === 'unspecified' || value === 'unset' ? [] : path)));
}
