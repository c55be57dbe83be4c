import assert from 'node:assert/strict';
import { judgeStepVerdict } from '../../../core/runs/step-verdict';

describe("a review step's verdict", () => {
  const blocks = (reply, judges = true) => judgeStepVerdict({ step: { id: 'retest', judges } }, reply).length > 0;

  for (const [reply, expected] of [
    ['It still falls.\n\nVerdict: changes required', true],
    ['It still falls.\r\n**Verdict:** `Changes required`.\r\n', true],
    ['## verdict\uff1achanges_required', true],
    ['Verdict: changes required\n\nOn a second look it holds.\nVerdict: pass', false],
    ['Verdict: pass\nI would not say "Verdict: changes required" here.', false],
    ['## Final verdict:\n\n**PASS**', false],
    ['It holds.', true],
    ['Verdict: fail', true],
  ])
    it(`${expected ? 'blocks' : 'does not block'} on ${JSON.stringify(reply)}`, () =>
      assert.equal(blocks(reply), expected));

  it('is only text from a step that does not judge', () => assert.ok(!blocks('Verdict: changes required', false)));
});
