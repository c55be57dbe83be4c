import { startCodeServer } from './code-server';
import { browserEditor, skipWithout } from './editors';
import { inCheckout } from './paths';
import { startScriptedModel } from './scripted-model';
import { Workbench } from './workbench';

/** Starts an editor for the enclosing suite, and returns the way to open a window in it. */
export function withEditor({ env = {}, ...options }) {
  const running = {};
  before(async function () {
    const editor = browserEditor();
    if (editor.missing) skipWithout(this, editor.missing);
    running.model = await startScriptedModel();
    running.server = await startCodeServer(editor, { ...options, env: { ...running.model.env, ...env } });
  });
  beforeEach(function () {
    // The workbench drops a click or a key that falls in one of its redraws. A fault of ours fails both times.
    this.currentTest.retries(1);
    if (this.currentTest.currentRetry() > 0) console.log(`      trying again: ${this.currentTest.title}`);
    running.model.requests.length = 0;
    running.model.play();
  });
  afterEach(async function () {
    if (!this.currentTest.isPassed())
      await running.page?.screenshot({ path: inCheckout('.vscode-test', `failed-${Date.now()}.png`) });
    await running.page?.context().close();
    // A test that is skipped opens none.
    running.page = undefined;
  });
  after(async () => {
    await running.server?.stop();
    running.model?.close();
  });
  running.open = async (target) => new Workbench((running.page = await running.server.open(target))).ready();
  return running;
}
