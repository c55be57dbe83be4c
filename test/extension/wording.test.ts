import assert from 'node:assert/strict';
import fs from 'node:fs';
import { transformSync } from 'esbuild';
import { COMMANDS } from '../../cli/commands';
import { OPTIONS } from '../../cli/options';
import { inCheckout } from '../support/paths';

/** A prompt is one text for both front ends, and this part of it names the way in each. */
const FOR_BOTH = 'core/prompt/sections/contract.ts';

const names = COMMANDS.map(({ name }) => name).join('|');
const flags = Object.keys(OPTIONS).join('|');
const longNames = COMMANDS.flatMap(({ name }) => (/[ -]/.test(name) ? name : [])).join('|');
const COMMAND_LINE = new RegExp(
  `opengamestudio \\w|[\\w,:.](?<!git \\w+( --[\\w-]+)*) ["(]?--(${flags})(?![\\w-])|[\\w,:.] \\(?"(${longNames})[" ]|\\b(Run|run|Use|use|See|see) "(${names})[" ]`,
);

describe('what the editor can show', () => {
  it('knows a command or a flag when it sees one', () => {
    for (const text of ['or pass --again.', 'Run "generate".', 'it ("worktree commit a")', 'See opengamestudio runs'])
      assert.match(text, COMMAND_LINE);
    for (const text of ['Run "git init".', 'Run git config --global --add safe.directory'])
      assert.doesNotMatch(text, COMMAND_LINE);
  });

  it('names no command or flag of the command line', () => {
    const found = ['core', 'extension', 'language-server']
      .flatMap((folder) => fs.readdirSync(inCheckout(folder), { recursive: true }).map((file) => `${folder}/${file}`))
      .map((file) => file.replaceAll('\\', '/'))
      .filter((file) => /\.tsx?$/.test(file) && !file.includes('/compiled/') && file !== FOR_BOTH)
      .flatMap((file) => {
        const loader = file.endsWith('x') ? 'tsx' : 'ts';
        const { code } = transformSync(fs.readFileSync(inCheckout(file), 'utf8'), { loader, minifyWhitespace: true });
        const at = code.search(COMMAND_LINE);
        return at < 0 ? [] : `${file}: ${code.slice(at, at + 60)}`;
      });
    assert.deepEqual(found, []);
  });
});

describe("the walkthrough's links", () => {
  // A step selects itself when Enter or Space comes up inside it, and takes the focus 250 ms later. That would close
  // whichever list is open by then. A list gives the focus back as it closes, so its own Enter would do the same.
  it('move the focus to a view before they run a command of ours', () => {
    const { contributes } = JSON.parse(fs.readFileSync(inCheckout('package.json'), 'utf8'));
    const views = contributes.views.gameStudio.map(({ id }) => `${id}.focus`);
    const links = contributes.walkthroughs
      .flatMap(({ steps }) => steps.flatMap(({ description }) => description.match(/(?<=\(command:)[^)]+/g)))
      .filter((link) => link.includes('gameStudio'));
    assert.ok(links.length > 0);
    for (const link of links) {
      assert.match(link, /^(toSide:)?runCommands\?/);
      const [first, ours] = JSON.parse(link.split('?')[1]).commands;
      assert.ok(views.includes(first) && contributes.commands.some(({ command }) => command === ours), link);
    }
  });
});
