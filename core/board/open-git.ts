import { dotGitAbove } from '../project/upward';
import { causeOf } from '../system-failure';
import { inside } from '../system/files';
import { findGitProgram } from '../system/find-program';
import { Git } from '../system/git';
import { oneLine } from '../text/format';
import type { Board } from './board';

/** The cause is a clause, and the remedy a sentence. */
export interface NoGit {
  cause: string;
  remedy: string;
}

/** For work that cannot do without git: one that answers in this tree, or else why there is none. */
export async function openGit({
  files,
  machine,
  tree,
}: Pick<Board, 'files' | 'machine' | 'tree'>): Promise<Git | NoGit> {
  const dotGit = await dotGitAbove(files, tree);
  if (!dotGit) return { cause: 'the project is not in a repository', remedy: 'Run "git init", and commit.' };
  // Git would say that there is no repository, or take one further up.
  const denial = await files.readText(inside(files, dotGit, 'HEAD')).then(() => undefined, causeOf);
  if (denial) return { cause: `${oneLine(dotGit, 400)} cannot be read: ${denial[0]}`, remedy: denial[1] };
  const program = await findGitProgram(files, machine, tree);
  if (!program)
    return { cause: 'git was not found', remedy: 'Install it from https://git-scm.com, or add it to PATH.' };
  const git = new Git(program, tree);
  const { code, stderr } = await git.run(['rev-parse', '--git-dir']);
  if (code === 0) return git;
  const [command] = /git config --global --add safe\.directory .*/.exec(stderr) ?? [];
  return command
    ? {
        cause: 'git refuses the repository, since another user owns it',
        remedy: `If you trust it, run: ${oneLine(command, 600)}`,
      }
    : { cause: `git cannot use ${oneLine(dotGit, 400)} (${oneLine(stderr, 400)})`, remedy: 'Put right what git says.' };
}
