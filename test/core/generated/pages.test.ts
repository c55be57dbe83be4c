import assert from 'node:assert/strict';
import { LAYOUT, proseFor, referencePage, rolePromptPage, workflowPage } from '../../../core/generated/pages';
import { sha256 } from '../../support/set-up';

const GAME = { name: 'Ferry', engine: 'godot', version: '4.3', engineLabel: 'Godot 4.3', path: 'game', intent: ['a'] };
const TEXT = [
  '<!-- keywords: oar -->',
  '## Oars',
  '- [if godot, 4.0+] Kept.',
  '- [if unity] Dropped.',
  '- [if write] When writing.',
  '- [if not csharp] Labelled.',
  '## Emptied',
  '| A |\n|---|\n| [if 3.x] Dropped. |',
].join('\n');
const ENTRY = { id: 'row', title: 'Row', description: 'Rows.', phase: 'implement' };
const LISTS = ['responsibilities', 'expectedInputs', 'expectedOutputs', 'qualityGates', 'reviewChecklist'];
const ROLE = { ...ENTRY, contextStrategy: 'focused', ...Object.fromEntries(LISTS.map((key) => [key, [key, 'b']])) };
const WORKFLOW = {
  ...ENTRY,
  role: 'row',
  objective: 'Cross.',
  inputs: [{ name: 'to', label: 'Where', default: 'north' }],
  deliverable: { description: 'a log', path: 'log.md' },
  templates: ['log'],
};

describe('the layout of generated pages', () => {
  it('changes only with its number, by which stored pages are found to be stale', () => {
    const prose = proseFor(GAME);
    const pages = [
      rolePromptPage(ROLE, prose(TEXT, true), GAME, ['A rule.'], ['oars.md']),
      workflowPage(WORKFLOW, prose(TEXT), ROLE),
      referencePage({ title: 'Oars', review: 'Read.', sources: ['A manual'] }, TEXT, prose),
    ];
    const digest = sha256(pages.join('\n')).slice(0, 16);
    assert.deepEqual(
      [LAYOUT, digest],
      [1, '2f52761206f50117'],
      'Raise LAYOUT in pages.ts, and put both new values here.',
    );
  });
});
