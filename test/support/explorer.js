// Starts `terrella explore`, and drives its page. The manual's pictures are taken with this too.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** On a free loopback port. It follows `file` if that is given, as found from the folder `cwd`. */
export async function startExplorer(file, cwd) {
  const child = spawn(process.execPath, [MAIN, 'explore', ...(file ? [file] : []), '--port', '0', '--json'], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  const [line] = await Promise.race([once(child.stdout, 'data'), ended]);
  if (!Buffer.isBuffer(line)) throw new Error(`terrella explore exited with ${line}`);
  return { ...JSON.parse(line), stop: () => (child.kill(), ended) };
}

/** Waits until the page has drawn all that it was asked for, and its URL and readings are up to date. */
export async function settled(page) {
  await page.evaluate('new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))');
  await page.waitForSelector('#readings[aria-busy="false"]', { state: 'attached' });
}

/** The figures at the foot of the page, by name. Those that begin with a number are that number. */
export async function readings(page) {
  const rows = await page.$$eval('#readings div', (all) =>
    all.map((row) => [...row.children].map((cell) => cell.textContent)),
  );
  return Object.fromEntries(
    rows.map(([name, text]) => [name, /^-?\d/.test(text) ? parseFloat(text.replaceAll(',', '')) : text]),
  );
}
