// A user's project with Terrella installed in it, served by Vite with no configuration and opened in Chromium.
import { cpSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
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
];
/** WebGPU and WebGL in software. */
export const SOFTWARE_GPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];
const LOOPBACK = { host: '127.0.0.1', port: 0 };

export function launchChromium(flags = []) {
  const executablePath = findProgram('chromium');
  if (!executablePath) throw new Error('there is no Chromium on PATH');
  return chromium.launch({ executablePath, args: [...FLAGS, ...flags] });
}

/** A new folder whose page runs `script`. Packages are copied, since Vite treats a linked one as the user's source. */
export function makeProject(script, files = []) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'terrella-')));
  const copy = (from, to) => cpSync(join(ROOT, from), join(folder, to), { recursive: true });
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  for (const name of Object.keys(dependencies)) copy(`node_modules/${name}`, `node_modules/${name}`);
  for (const name of ['package.json', 'dist']) copy(name, `node_modules/terrella/${name}`);
  for (const path of files) copy(path, basename(path));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(folder, 'main.js'), script);
  writeFileSync(
    join(folder, 'index.html'),
    '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
  );
  return folder;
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
};
