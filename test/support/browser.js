// A user's project with Terrella's tarball installed in it, bundled with no configuration and opened in a browser.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { build, createServer, preview } from 'vite';
import { findProgram } from './programs.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  // WebGPU and WebGL, in software.
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];
/** With no names looked up, Firefox reaches nothing but the page. */
const FIREFOX_PREFERENCES = {
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.newtabpage.enabled': false,
};
const LOOPBACK = { host: '127.0.0.1', port: 0 };
const PAGE =
  '<!doctype html><link rel="icon" href="data:,"><body style="margin:0"><script type="module" src="/main.js"></script>';

const newFolder = () => realpathSync(mkdtempSync(join(tmpdir(), 'terrella-')));
const manifestOf = (folder) => JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8'));
const npm = (cwd, args, variables) =>
  execFileSync('npm', args, {
    cwd,
    env: { ...process.env, ...variables },
    encoding: 'utf8',
    stdio: 'pipe',
    shell: process.platform === 'win32',
  });

const THREE = process.env.THREE_VERSION ?? manifestOf('node_modules/three').version;
/** The lower end of the peer range. */
export const OLDEST_THREE = manifestOf('.').peerDependencies.three.replace('>=', '');

export function launchChromium() {
  const executablePath = findProgram('chromium');
  if (!executablePath) throw new Error('there is no Chromium on PATH');
  return chromium.launch({ executablePath, args: FLAGS });
}

/** Runs `action` on a fresh page, which must raise and log no error of its own. */
export async function withPage(browser, url, action, viewport = { width: 160, height: 120 }, prelude = '') {
  const { hasTouch, ...size } = viewport;
  const page = await browser.newPage({ viewport: size, hasTouch });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  try {
    if (prelude) await page.addInitScript(prelude);
    await page.goto(url, { timeout: 0 });
    const result = await action(page, errors);
    if (errors.length === 0) return result;
  } catch (error) {
    errors.push(error.message);
  } finally {
    await page.close();
  }
  throw new Error(errors.join('\n'));
}

/** Packs a copy, since some versions of npm would run `prepare` and rebuild dist/ under other tests. */
function pack(destination) {
  const [copy, manifest] = [newFolder(), manifestOf('.')];
  for (const path of manifest.files) cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  writeFileSync(join(copy, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const [{ filename }] = JSON.parse(npm(copy, ['pack', '--json', '--pack-destination', destination]));
  rmSync(copy, { recursive: true });
  return `./${filename}`;
}

/** The variables that make npm believe that it runs on another system. */
function posingAs(platform) {
  const script = `Object.defineProperty(process, 'platform', { value: '${platform}' })`;
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(script)}` };
}

/**
 * A new folder whose page runs `script`, with the tarball and three.js installed, and `files` copied in. `three` is
 * its version, and `platform` is the system to install for.
 */
export function makeProject(script, files = [], { three = THREE, platform } = {}) {
  const folder = newFolder();
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const packages = [pack(folder), `three@${three}`];
  npm(folder, ['install', '--prefer-offline', '--no-audit', '--no-fund', ...packages], platform && posingAs(platform));
  for (const path of files) cpSync(join(ROOT, path), join(folder, basename(path)));
  writeFileSync(join(folder, 'main.js'), script);
  writeFileSync(join(folder, 'index.html'), PAGE);
  return folder;
}

/** The page with the manual's import map, whose addresses begin with `origin`. */
export function mappedPage(origin = '/') {
  const [map] = /<script type="importmap">[^]*?<\/script>/.exec(readFileSync(join(ROOT, 'docs/browsers.md'), 'utf8'));
  return PAGE.replace('<body', `${map.replaceAll('"/node_modules', `"${origin}node_modules`)}<body`);
}

/** Serves the scripts in a folder to any origin, and the page. Whatever is posted to it is a `report` event. */
export async function serveFolder(folder, page = PAGE) {
  const server = createHttpServer(async (request, response) => {
    const name = new URL(request.url, 'http://127.0.0.1').pathname.slice(1);
    if (request.method === 'POST') server.emit('report', JSON.parse(await text(request)));
    if (request.method === 'POST' || !name) return response.writeHead(200, { 'content-type': 'text/html' }).end(page);
    if (!existsSync(join(folder, name))) return response.writeHead(404).end();
    const headers = { 'content-type': 'text/javascript', 'access-control-allow-origin': '*' };
    return response.writeHead(200, headers).end(readFileSync(join(folder, name)));
  });
  await once(server.listen(LOOPBACK), 'listening');
  return {
    resolvedUrls: { local: [`http://127.0.0.1:${server.address().port}/`] },
    nextReport: async () => (await once(server, 'report'))[0],
    close: () => server.close().closeAllConnections(),
  };
}

/** Each gives a server that has `resolvedUrls` and `close()`. */
export const SERVE = {
  async 'vite dev'(root) {
    return (await createServer({ root, configFile: false, logLevel: 'error', server: LOOPBACK })).listen();
  },
  async 'vite build'(root) {
    const settings = { root, configFile: false, logLevel: 'error' };
    await build(settings);
    return preview({ ...settings, preview: LOOPBACK });
  },
  async webpack(context) {
    const { default: webpack } = await import('webpack');
    const path = join(context, 'packed');
    // Minifying three.js would take longer than all the rest. Unused code is still dropped.
    const optimization = { minimize: false };
    const stats = await promisify(webpack)({
      context,
      entry: './main.js',
      mode: 'production',
      output: { path },
      optimization,
    });
    const problems = [
      ...stats.compilation.errors,
      ...stats.compilation.warnings.filter(({ name }) => !/SizeLimit|NoAsyncChunks/.test(name)),
    ];
    if (problems.length > 0) throw new Error(problems.join('\n'));
    return serveFolder(path);
  },
  async esbuild(absWorkingDir, settings) {
    const { build } = await import('esbuild');
    const outdir = mkdtempSync(join(absWorkingDir, 'built-'));
    const { warnings } = await build({ absWorkingDir, entryPoints: ['main.js'], bundle: true, outdir, ...settings });
    if (warnings.length > 0) throw new Error(warnings.map(({ text }) => text).join('\n'));
    return serveFolder(outdir);
  },
  'an import map': (root) => serveFolder(root, mappedPage()),
};

/** Opens a page of a `webpack` server in Firefox, and gives the JSON that it posts back. */
export async function reportFromFirefox(server, query) {
  const program = findProgram('firefox');
  if (!program) throw new Error('there is no Firefox on PATH');
  const home = newFolder();
  const profile = join(home, 'profile');
  mkdirSync(profile);
  const lines = Object.entries(FIREFOX_PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const args = ['--headless', '--no-remote', '--profile', profile, server.resolvedUrls.local[0] + query];
  const firefox = spawn(program, args, { stdio: 'ignore', env: { ...process.env, HOME: home }, timeout: 170_000 });
  const ended = once(firefox, 'exit');
  try {
    return await Promise.race([
      server.nextReport(),
      ended.then(() => Promise.reject(new Error('Firefox ended first'))),
    ]);
  } finally {
    firefox.kill();
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }
}
