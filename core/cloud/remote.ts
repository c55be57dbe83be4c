import type { Git } from '../system/git';
import { currentBranch } from './checkout';
import { repositoryAt, type Repository } from './remote-url';

export interface GitHubRemote extends Repository {
  /** Its name in git, such as origin. */
  remote: string;
}

/** The likeliest first: the current branch's remote, then origin, then git's order. */
export async function remotesOf(git: Git): Promise<GitHubRemote[]> {
  const [listing = '', settings = '', branch] = await Promise.all([
    git.ask('remote', '-v'),
    git.ask('config', '-z', '--get-regexp', '^(remote\\..*\\.url|branch\\..*\\.remote)$'),
    currentBranch(git),
  ]);
  // An `insteadOf` rule may lead to GitHub or away from it, as to a mirror, so both spellings count.
  const addresses = [
    ...listing.matchAll(/^([^\t]+)\t(\S+)/gm),
    ...settings.matchAll(/(?:^|\0)remote\.(.+)\.url\n([^\0]*)/g),
  ];
  const found = new Map<string, GitHubRemote>();
  for (const [, remote = '', address = ''] of addresses) {
    const repository = repositoryAt(address);
    if (repository && !found.has(remote)) found.set(remote, { remote, ...repository });
  }
  const key = `branch.${branch}.remote\n`;
  const tracked = settings
    .split('\0')
    .findLast((setting) => setting.startsWith(key))
    ?.slice(key.length);
  const rank = ({ remote }: GitHubRemote) => [tracked, 'origin', remote].indexOf(remote);
  return [...found.values()].sort((a, b) => rank(a) - rank(b));
}
