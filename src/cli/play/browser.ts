/** Shows a game in the app mode of a Chromium-family browser: a bare window, whose process is ours. */
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { explainFileError, prepareFolder } from '../files/output.ts';
import { showInDefaultBrowser } from './default-browser.ts';
import type { Launch, Launcher } from './launcher.ts';
import { findPrograms, type UsualPlaces } from './programs.ts';
import { WindowProcess } from './window-process.ts';

const PLACES: UsualPlaces = {
  commands: [
    ...['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser'],
    ...['microsoft-edge', 'microsoft-edge-stable', 'brave-browser', 'brave'],
  ],
  macOS: ['Google Chrome', 'Chromium', 'Microsoft Edge', 'Brave Browser'].map(
    (name) => `${name}.app/Contents/MacOS/${name}`,
  ),
  windows: [
    'Google/Chrome/Application/chrome.exe',
    'Chromium/Application/chrome.exe',
    'Microsoft/Edge/Application/msedge.exe',
    'BraveSoftware/Brave-Browser/Application/brave.exe',
  ],
  linux: ['/opt/google/chrome/google-chrome', '/opt/microsoft/msedge/microsoft-edge', '/opt/brave.com/brave/brave'],
};

const FLAGS = [
  // The profile serves one page on this machine, so it needs no welcome, account, keyring or downloads.
  '--no-first-run',
  '--no-default-browser-check',
  '--hide-crash-restore-bubble',
  '--disable-sync',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-background-mode',
  '--disable-features=Translate',
  '--password-store=basic',
  '--use-mock-keychain',
  // WebGL in software where there is no usable GPU. It is unsafe only for pages that are not trusted.
  '--enable-unsafe-swiftshader',
  // Nothing is sent on the two pipes. The browser quits when they close, so it does not outlive a killed launcher.
  '--remote-debugging-pipe',
];

/** In milliseconds: how long the page may take to connect, from the start and from a handover. */
const CONNECT_WITHIN = { start: 60_000, handover: 15_000 };

/** A snap may not use the hidden folders of a home. Ubuntu's `chromium-browser` is a script that starts one. */
function isSnap(program: string): boolean {
  return program.startsWith('/snap/') || (basename(program) === 'chromium-browser' && existsSync('/snap/bin/chromium'));
}

/** Writes a page that leads to `url`, and that only this user can read. */
function writeStartPage(profile: string, url: string): string {
  const file = join(profile, 'start.html');
  prepareFolder(profile, `cannot write ${file}`);
  try {
    const page = `<!doctype html><title>Terrella</title><meta http-equiv="refresh" content="0; url=${url}">`;
    writeFileSync(file, `${page}<meta name="color-scheme" content="dark">`, { mode: 0o600 });
  } catch (error) {
    throw explainFileError(error, `cannot write ${file}`);
  }
  return file;
}

async function show(program: string, { url, profile, presence, stop }: Launch): Promise<void> {
  // The profile remembers the size that the player gives the window.
  const size = existsSync(join(profile, 'Default')) ? [] : ['--window-size=1280,800'];
  // Chromium refuses to start as root with its sandbox.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const page = writeStartPage(profile, url);
  const args = [`--app=${pathToFileURL(page).href}`, `--user-data-dir=${profile}`, ...FLAGS, ...size, ...sandbox];
  const window = new WindowProcess(program, args, { pipes: 2 });
  try {
    if (process.platform === 'darwin') {
      // There a browser goes on running after its last window has closed.
      const done = new AbortController();
      const ends = [window.untilExit(stop), presence.untilGone(CONNECT_WITHIN.start, done.signal)];
      await Promise.race(ends).finally(() => done.abort());
    } else await window.untilExit(stop);
    // A browser that finds another running on its profile hands the window over to that one, and ends at once.
    if (presence.isConnected || !presence.hasConnected) await presence.untilGone(CONNECT_WITHIN.handover, stop);
    if (!presence.hasConnected && !stop.aborted) throw window.failure('did not open the game');
  } finally {
    await window.dispose();
    rmSync(page, { force: true });
  }
}

/** The best browser that has an app mode, or else the default one. */
export function findBrowser(): Launcher {
  const chosen = process.env.TERRELLA_BROWSER;
  const programs = chosen === 'default' ? [] : findPrograms('TERRELLA_BROWSER', PLACES);
  const program = programs.find((path) => chosen || !isSnap(path));
  return program ? { program, show: (launch) => show(program, launch) } : { show: showInDefaultBrowser };
}
