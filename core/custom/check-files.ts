import { creation, START, type Edit, type Fix, type Source } from '../diagnostics/diagnostic';
import { withSlashes } from '../diagnostics/json';
import { replaceValue } from '../diagnostics/json-edits';
import type { JsonFile } from '../diagnostics/json-file';
import { locateOne } from '../diagnostics/json-spans';
import type { Folder, Read } from '../project/folder';
import { relativeTo, type Refusal } from '../project/safe-path';
import { holdsSecret, SECRET_INSIDE } from '../project/secrets';
import type { Config } from '../schema/config';
import type { Mention } from '../schema/shape';
import { oneLine } from '../text/format';
import { withoutComments } from '../text/markdown';
import { offer } from '../text/nearest';
import { joinPath, tidyPath, toSlashes } from '../text/paths';
import { textAt } from '../text/span';
import { hasEscape, unsafePath } from './check-references';

// Each search lists and compares a folder.
const MAX_SEARCHES = 100;

/** The files that entries name. Problems are reported on the path in config.json. */
export class FileChecks {
  private readonly reads = new Map<string, Promise<Read>>();
  private searches = 0;

  constructor(
    private readonly config: JsonFile<Config>,
    private readonly root: Folder,
  ) {}

  private change({ path }: Mention, to: string): Fix {
    return { title: `Change to "${oneLine(to, 120)}"`, edits: () => [replaceValue(this.config, path, to)] };
  }

  /** Existing paths like a missing one: each step is matched in any case, and the last by its spelling too. */
  private async alike(path: string): Promise<{ paths: string[]; sure: boolean }> {
    if (++this.searches > MAX_SEARCHES) return { paths: [], sure: false };
    const fold = (name: string) => name.normalize().toLowerCase();
    const steps = path.split('/');
    let folder = '';
    for (const [index, step] of steps.entries()) {
      const entries = await this.root.list(folder);
      const same = entries.find(({ name }) => fold(name) === fold(step));
      if (!same) {
        // Without the extension, which would make every two names look alike.
        const stem = (name: string) => name.replace(/\.[^.]*$/, '');
        const files = index === steps.length - 1 ? entries.filter(({ kind }) => kind === 'file') : [];
        const [near] =
          files.length > 0 ? this.config.suggest(folder, stem(step), () => files.map(({ name }) => stem(name))) : [];
        return {
          paths: files.filter(({ name }) => stem(name) === near).map(({ name }) => joinPath(folder, name)),
          sure: false,
        };
      }
      folder = joinPath(folder, same.name);
    }
    return { paths: [folder], sure: true };
  }

  /** For a path that is refused only for how it is written. */
  private respellings(mention: Mention): Fix[] {
    const { config, root } = this;
    const { name, path } = mention;
    const within = root.files.path.isAbsolute(name) && relativeTo(root.files, root.realRoot, name);
    if (within) return [this.change(mention, within)];
    function edits(): Edit[] {
      const span = locateOne(config, path).value;
      return [{ source: config, span, text: withSlashes(textAt(config.text, span)) }];
    }
    return hasEscape(name) ? [{ title: 'Use / in place of \\', edits }] : [];
  }

  private async refuse(mention: Mention, refusal: Refusal, starter?: () => string): Promise<undefined> {
    const { config, root } = this;
    const { name, path } = mention;
    const tidy = tidyPath(name);
    const target = refusal.status === 'missing' ? await root.target(tidy) : refusal;
    if (target.status === 'rejected') {
      config.report({ ...unsafePath(mention, target), fixes: this.respellings(mention) });
    } else if (refusal.status === 'missing') {
      // An engine's own form of a path, such as res://, means the file without it.
      const found = await this.alike(tidyPath(name.replace(/^\w+:\/\//, '')));
      const paths = found.paths.filter((each) => each !== tidy);
      const changes = paths.map((each) => this.change(mention, each));
      const create =
        starter && target.status === 'safe' && !found.sure && !/[:*?"<>|]/.test(tidy)
          ? [{ title: `Create ${oneLine(tidy, 120)}`, edits: () => [creation(tidy, starter())] }]
          : [];
      const message = `${oneLine(tidy, 120)} does not exist.${offer(paths) || ' Paths start at the project root.'}`;
      config.report({ rule: 'missing_file', path, message, fixes: [...create, ...changes] });
    } else
      config.report({
        rule: 'unusable_file',
        path,
        message: `${oneLine(tidy, 120)} cannot be used: ${refusal.reason}.`,
      });
  }

  /** A disk that ignores case finds the file, and a teammate's or a build server's may not. */
  private checkCase(mention: Mention, { path, realPath }: { path: string; realPath: string }): void {
    const actual = toSlashes(realPath.slice(-path.length));
    if (actual === path || actual.toLowerCase() !== path.toLowerCase()) return;
    const message = `The file is spelled ${oneLine(actual, 120)}, and Linux tells the two apart.`;
    this.config.report({
      rule: 'path_case',
      severity: 'warning',
      path: mention.path,
      message,
      fixes: [this.change(mention, actual)],
    });
  }

  /** An entry's own file, whose whole text goes into prompts. */
  async body(mention: Mention, starter: () => string, keepsComments: boolean): Promise<Source | undefined> {
    const reading =
      this.reads.get(mention.name) ??
      this.root
        .read(mention.name)
        .then((read) => (read.status === 'read' && holdsSecret(read.text) ? SECRET_INSIDE : read));
    this.reads.set(mention.name, reading);
    const read = await reading;
    if (read.status !== 'read') return this.refuse(mention, read, starter);
    this.checkCase(mention, read);
    const source = { file: read.path, text: read.text };
    if ((keepsComments ? read.text : withoutComments(read.text)).trim() !== '') return source;
    const fill = {
      title: 'Give it an outline',
      edits: () => [{ source, span: START, text: starter() }],
    };
    this.config.report({
      rule: 'unusable_file',
      path: mention.path,
      message: `${oneLine(read.path, 120)} has no text for a prompt.`,
      fixes: [fill],
    });
    return undefined;
  }

  /** It is not read here. One that is too large or binary is named in the prompt as omitted. */
  async context(mention: Mention): Promise<void> {
    const checked = await this.root.check(mention.name);
    if (checked.status === 'safe') this.checkCase(mention, checked);
    else await this.refuse(mention, checked, /\.(md|txt)$/i.test(mention.name) ? () => '' : undefined);
  }
}
