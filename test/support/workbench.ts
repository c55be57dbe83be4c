import { until } from './until';

const staysPut = (element) => new Promise((resolve) => setTimeout(() => resolve(element.isConnected), 800));

/** The parts of VS Code's interface that the tests touch, as a user would. */
export class Workbench {
  constructor(readonly page) {}

  get input() {
    return this.page.locator('.quick-input-box input');
  }

  get rows() {
    return this.page.locator('.quick-input-list .monaco-list-row');
  }

  get studioIcon() {
    return this.page.locator('.activitybar a.action-label[aria-label^="Game Studio"]');
  }

  async ready() {
    await this.studioIcon.waitFor({ timeout: 60_000 });
    return this;
  }

  async command(title, by = 'mouse') {
    // An open palette does not learn of a command that has just become available.
    await until(
      `the palette to offer "${title}"`,
      async () => {
        await (by === 'mouse' ? this.page.locator('.command-center-center').click() : this.page.keyboard.press('F1'));
        await this.input.fill(`>${title}`);
        const row = this.rows.filter({ hasText: title }).first();
        return until('', () => row.isVisible(), 5000).catch(() => this.page.keyboard.press('Escape'));
      },
      60_000,
    );
    await (by === 'mouse' ? this.pick(title) : this.page.keyboard.press('Enter'));
  }

  async pick(text) {
    await this.rows.filter({ hasText: text }).first().click();
  }

  async asked(text) {
    const widget = this.page.locator('.quick-input-widget');
    await widget.getByText(text).or(widget.getByPlaceholder(text)).first().waitFor();
  }

  async answer(question, text) {
    await this.asked(question);
    await this.input.fill(text);
    await this.input.press('Enter');
  }

  async contextMenu(target, title) {
    const item = this.page.getByRole('menuitem', { name: title });
    // A busy VS Code is late to tell menus that the workspace is trusted, and an open one does not learn of it.
    await until(
      `the menu to offer "${title}"`,
      async () => {
        await target.click({ button: 'right' });
        return until('', () => item.isVisible(), 5000).catch(() => this.page.keyboard.press('Escape'));
      },
      60_000,
    );
    // The menu ignores a click that comes too soon after it opens.
    await item.click({ delay: 300 });
  }

  /** VS Code draws lenses again as other extensions wake, and a click during that is lost. So wait for a quiet moment. */
  async lens(text) {
    const lens = this.page.locator('.codelens-decoration').getByText(text).first();
    await until('the lenses to settle', () => lens.evaluate(staysPut));
    return lens;
  }

  /** A redraw can still fall between the press and the release, so the click is repeated until it has its effect. */
  async clickLens(text, hasEffect) {
    await until(`a click on "${text}" to have its effect`, async () => {
      await (await this.lens(text)).click();
      return until('', () => hasEffect.isVisible?.() ?? hasEffect(), 8000).catch(() => false);
    });
  }

  get webview() {
    return this.page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
  }

  get terminal() {
    return this.page.locator('.terminal-wrapper.active');
  }

  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());

  async openFile(path) {
    await this.page.locator('.command-center-center').click();
    await this.input.fill(path);
    await this.pick(path.split('/').at(-1));
    await this.page
      .locator('.editor-group-container.active .tab.active', { hasText: path.split('/').at(-1) })
      .waitFor();
    // The tab shows before its editor can take keys.
    await this.page.locator(`.editor-group-container.active .monaco-editor.focused[data-uri$="${path}"]`).waitFor();
  }

  /** Selects the first occurrence of `text` in the active editor. */
  async select(text) {
    const { keyboard } = this.page;
    await keyboard.press('Control+Home');
    await keyboard.press('Control+f');
    await this.page.locator('.editor-group-container.active .find-widget.visible textarea').first().fill(text);
    await this.page
      .locator('.editor-group-container.active .find-widget .matchesCount', { hasText: /^1 of/ })
      .waitFor();
    await this.page.locator('.editor-group-container.active .find-widget .codicon-widget-close').click();
    await this.page.locator('.editor-group-container.active .find-widget.visible').waitFor({ state: 'detached' });
  }

  async suggestion(label) {
    await this.page.locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: label }).waitFor();
    await this.page.keyboard.press('Enter');
  }

  /** The language server may still be starting, and VS Code drops a request that its own refresh overtakes. */
  async pressUntilListed(keys, row) {
    await until(`${keys} to list ${row}`, async () => {
      await this.page.keyboard.press(keys);
      const isListed = await row.waitFor({ timeout: 2500 }).then(
        () => row.evaluate(staysPut),
        () => false,
      );
      if (!isListed) await this.page.keyboard.press('Escape');
      return isListed;
    });
  }

  async suggest(label) {
    await this.pressUntilListed(
      'Control+Space',
      this.page.locator('.suggest-widget.visible .focused', { hasText: label }),
    );
    await this.suggestion(label);
  }

  async quickFix(title, whileListed = async () => {}) {
    await this.pressUntilListed('Control+.', this.page.locator('.action-widget .focused', { hasText: title }));
    await whileListed();
    await this.page.keyboard.press('Enter');
  }

  /** As the status bar counts them. */
  problemsAre(errors, warnings = 0) {
    return until(`${errors} errors and ${warnings} warnings`, async () => {
      const counts = (await this.page.locator('#status\\.problems').innerText()).match(/\d+/g);
      return Number(counts[0]) === errors && Number(counts[1]) === warnings;
    });
  }

  statusBar(text) {
    return this.page.locator('.statusbar-item', { hasText: text });
  }

  treeItem(name) {
    return this.page.getByRole('treeitem', { name }).first();
  }

  view(name) {
    return this.page.locator('.pane', { has: this.page.locator('.pane-header .title', { hasText: name }) });
  }

  row(view, name) {
    return this.view(view).getByRole('treeitem', { name }).first();
  }

  /** A row's buttons show only under the pointer, and a redraw takes them away. */
  inline(row, title) {
    return until(`the button "${title}"`, async () => {
      await this.page.mouse.move(700, 300);
      await row.hover();
      const clicked = row.getByRole('button', { name: title }).click({ timeout: 2000 });
      return clicked.then(
        () => true,
        () => false,
      );
    });
  }

  dialog(text, button) {
    return this.page
      .getByRole('dialog')
      .filter({ hasText: text })
      .getByRole('button', { name: button, exact: true })
      .click();
  }

  /** Opens the studio's side bar with just these views expanded. */
  async showViews(...names) {
    if (!(await this.view('Workflows').isVisible())) await this.studioIcon.click();
    for (const name of ['Workflows', 'Roles', 'Tasks', 'Approvals', 'Runs']) {
      const header = this.view(name).locator('.pane-header');
      if ((await header.getAttribute('aria-expanded')) !== String(names.includes(name)))
        await header.locator('.title').click();
    }
  }

  notification(text) {
    return this.page.locator('.notification-toast', { hasText: text });
  }

  async copiedBy(button) {
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await button.click();
    return until('the clipboard', this.clipboard);
  }

  async copyPrompt() {
    return this.copiedBy({ click: () => this.clickLens('Copy', this.clipboard) });
  }

  /** Codex asks this in a folder that has `.codex`, as every run's does. */
  async trustInCodex() {
    await this.terminalShows(/Trust and continue/);
    await until('Codex to take the answer', async () => {
      await this.terminal.click();
      await this.page.keyboard.press('Enter');
      return !(await this.terminal.getByText('Trust and continue').isVisible());
    });
  }

  terminalShows(pattern) {
    return until(`the terminal to show ${pattern}`, async () => {
      const texts = await this.page.locator('.terminal-wrapper.active .xterm-rows').allInnerTexts();
      return pattern.test(texts.join(' ').replace(/\s+/g, ' '));
    });
  }
}
