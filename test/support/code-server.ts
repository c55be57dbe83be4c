import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { QUIET_SETTINGS } from './editors';
import { tempFolder } from './folders';
import { VSIX } from './paths';
import { until } from './until';

const BROWSER_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** A real VS Code on loopback, with a new profile and the packaged extension installed, and a browser to show it. */
export async function startCodeServer(editor, { env = {}, settings = {}, trust = false } = {}) {
  const home = tempFolder({
    // A remote window takes machine-scoped settings only from here.
    'data/Machine/settings.json': settings,
    'data/User/settings.json': { ...QUIET_SETTINGS, 'security.workspace.trust.enabled': trust, ...settings },
  });
  const options = { env: { ...process.env, EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: home, ...env } };
  const place = (flag, name) => [flag, path.join(home, name)];
  const base = [
    editor.entry,
    ...place('--config', 'config.yaml'),
    ...place('--user-data-dir', 'data'),
    ...place('--extensions-dir', 'extensions'),
    '--disable-telemetry',
    '--disable-update-check',
  ];
  await promisify(execFile)(editor.node, [...base, '--install-extension', VSIX], options);

  const serve = [
    '--bind-addr',
    '127.0.0.1:0',
    '--auth',
    'none',
    '--disable-proxy',
    '--disable-getting-started-override',
  ];
  const server = spawn(editor.node, [...base, ...serve, ...(trust ? [] : ['--disable-workspace-trust'])], {
    ...options,
    detached: true,
  });
  const endServer = () =>
    server.exitCode === null && server.signalCode === null && process.kill(-server.pid, 'SIGKILL');
  process.on('exit', endServer);
  let output = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (output += chunk));
  const address = await until(
    'code-server to listen',
    () => /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(output)?.[1],
  );
  const browser = await chromium.launch({ executablePath: editor.browser, args: BROWSER_FLAGS });

  return {
    address,
    /** Of its process group too. */
    pid: server.pid,
    extensions: path.join(home, 'extensions'),
    /** `target` is a folder or a `.code-workspace` file; with neither, an empty window. */
    async open(target, { query = {}, prepare = async (_page) => {} } = {}) {
      const context = await browser.newContext({
        viewport: { width: 1360, height: 820 },
        permissions: ['clipboard-read', 'clipboard-write'],
      });
      const page = await context.newPage();
      await prepare(page);
      const opened = target
        ? { [target.endsWith('.code-workspace') ? 'workspace' : 'folder']: target }
        : { ew: 'true' };
      await page.goto(`http://${address}/?${new URLSearchParams({ ...opened, ...query })}`);
      return page;
    },
    async stop() {
      await browser.close();
      process.off('exit', endServer);
      if (endServer()) await once(server, 'exit');
    },
  };
}
