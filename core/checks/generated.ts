import { headingsIn } from '../catalog/entry-rules';
import { appendSection } from '../custom/check-text';
import { codeOf, type Rule } from '../diagnostics/codes';
import { place, type Finding, type Fix, type Severity, type Span } from '../diagnostics/diagnostic';
import { readStamp } from '../generated/markers';
import { isGuarded, isUsersOwn, surveyGenerated, type GeneratedFile } from '../generated/survey';
import { PROMPTS_FOLDER } from '../project/studio-files';
import { splitSections } from '../text/markdown';
import { endOf, lineAt, textAt } from '../text/span';
import type { Check } from './check';
import { GENERATE } from './state';

const code = (rule: Rule<'codex.generated'>) => codeOf('codex.generated', rule);

const DIFF: Fix = { title: 'Compare with the generated text', repair: 'diff' };
const KEEP: Fix = { title: 'Keep as a custom entry', repair: 'keep' };
const REPLACE: Fix = { title: 'Replace it, keeping a backup', repair: 'replace' };
const REMOVE: Fix = { title: 'Remove it, keeping a backup', repair: 'replace' };
export const REPLACE_LEGACY: Fix = {
  title: 'Replace all files without markers, keeping a backup',
  repair: 'replace-legacy',
};

const MESSAGES = {
  missing: 'This generated file is missing. Generate it.',
  stale: 'This file is out of date. Generate it again.',
  edited:
    'This generated text was edited by hand. Generating leaves it alone, and rendered prompts do not use the edit.',
  malformed:
    'The marker lines are damaged, so there is no telling whether this was edited. Generating leaves it alone.',
  legacy:
    'This file has no markers, so its freshness is not checked and generating leaves it alone. Replace it to bring it up to date.',
  wrong_engine: 'This file is for another engine than the game uses.',
  obsolete: 'This file is no longer generated.',
};

const MILDER: Partial<Record<keyof typeof MESSAGES, Severity>> = { legacy: 'info', obsolete: 'warning' };
const UNLOADABLE = 'Codex does not load this file, since it was saved with a byte-order mark. Generate it again.';

const USERS_OWN =
  'This file has no markers, so it is taken to be your own, and generating leaves it alone. Take the export back, or replace it.';

/** The first edited line where the original can still be rendered, else the hash that gives the edit away. */
function whereEdited({ text = '', span, surface }: GeneratedFile): Span {
  const stamp = readStamp(textAt(text, span));
  if (!stamp) return lineAt(text, span.offset);
  const bodyStart = span.offset + stamp.bodyStart;
  const original = stamp.sourceHash === surface?.sourceHash ? surface.body() : undefined;
  if (original === undefined || stamp.body === original) return lineAt(text, bodyStart - 1);
  let same = 0;
  while (same < stamp.body.length && stamp.body[same] === original[same]) same++;
  const blank = text.slice(bodyStart + same, endOf(span)).search(/\S/);
  return lineAt(text, blank === -1 ? bodyStart - 1 : bodyStart + same + blank);
}

function missingSections({ file, text = '', surface }: GeneratedFile): Finding[] {
  const present = new Set(headingsIn(text).map(({ line }) => line));
  const required = surface?.entry ? splitSections(surface.body(), 2).filter(({ level }) => level === 2) : [];
  return required
    .filter(({ heading }) => !present.has(`## ${heading}`))
    .map(({ heading, body }) => ({
      code: code('missing_section'),
      severity: 'error',
      span: lineAt(text, 0),
      message: `The required section "## ${heading}" is missing.`,
      fixes: [{ title: 'Add the section', edits: () => [appendSection({ file, text }, `## ${heading}\n\n${body}`)] }],
    }));
}

function findingsFor(each: GeneratedFile): Finding[] {
  const { state, text, surface, surplus } = each;
  if (state === 'fresh') return [];
  const span = state === 'edited' ? whereEdited(each) : lineAt(text ?? '', each.span.offset);
  if (state === 'unreadable')
    return [
      {
        code: code(state),
        severity: 'error',
        span,
        message: `This file cannot be checked or generated: ${each.reason}.`,
      },
    ];
  const rule = surplus === 'wrong_engine' || (surplus && state !== 'legacy') ? surplus : state;
  const severity = MILDER[rule] ?? 'error';
  const message =
    (state === 'missing' && text !== undefined && "The studio's block is missing from this file. Generate it.") ||
    (state === 'stale' && each.isUnloadable && UNLOADABLE) ||
    MESSAGES[rule];
  const finding = { code: code(rule), severity, span, message } as const;
  if (!isGuarded(each)) return [{ ...finding, fixes: [GENERATE], batch: 'generate' }];
  const fixes = surface ? [DIFF, ...(surface.entry ? [KEEP] : []), REPLACE] : [REMOVE];
  if (isUsersOwn(each)) return [{ ...finding, message: USERS_OWN, fixes }];
  if (state === 'legacy') return [{ ...finding, fixes: [REPLACE_LEGACY, ...fixes], batch: 'replace-legacy' }];
  return [{ ...finding, fixes }, ...missingSections(each)];
}

export const generatedCheck: Check = {
  id: 'codex.generated',
  file: PROMPTS_FOLDER,
  passed: 'role prompts, workflow files, engine references, exports and the block in AGENTS.md are fresh',
  needs: 'valid-state',
  async run(subject) {
    const files = await surveyGenerated(subject);
    return files.flatMap((each) => place({ file: each.file, text: each.text ?? '' }, findingsFor(each)));
  },
};
