// What the explorer's browser tests share.
import { readFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { settled } from '../support/explorer.js';

export const PATIENT = { timeout: 120_000 };

/** A small page whose panel starts open, over a canvas of few pixels, since it is drawn in software. */
export const ROOMY = { viewport: { width: 800, height: 360 }, deviceScaleFactor: 0.25 };

/** A page that lasts for one test. It must log no error, and ask nothing of any other server. */
export async function newPage(browser, server, options) {
  const page = await browser.newPage({ reducedMotion: 'reduce', ...options });
  const faults = [];
  page.setDefaultTimeout(PATIENT.timeout);
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => request.url().startsWith(server.url) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  return page;
}

/** Resolves once the page has its controls, which is before it has drawn anything. */
export const started = (page) => page.waitForSelector('nav a', { state: 'attached' });

export async function openRoomy(browser, server, hash, options) {
  const page = await newPage(browser, server, { ...ROOMY, ...options });
  await page.goto(server.url + hash);
  await started(page);
  return page;
}

export async function stateOf(page, key) {
  const text = new URLSearchParams((await page.evaluate('location.hash')).slice(1)).get(key);
  return text?.startsWith('[') ? JSON.parse(text) : text;
}

export const errorOf = (page) => page.evaluate('error.hidden ? undefined : error.firstElementChild.textContent');
export const noticeOf = (page) => page.evaluate('notice.hidden ? undefined : notice.firstElementChild.textContent');
export const control = (page, path) => page.locator(`[aria-label="${path}"]`);
export const valueOf = (page, path) => control(page, path).inputValue();
export const clickButton = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const clickTab = (page, name) => page.getByRole('link', { name, exact: true }).click();

export async function type(page, path, text) {
  await control(page, path).fill(text);
  await page.keyboard.press('Enter');
}

export async function press(page, key, delay = 0) {
  await page.keyboard.press(key, { delay });
  await settled(page);
}

export async function download(page, key) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.keyboard.press(key)]);
  return [file.suggestedFilename(), readFileSync(await file.path())];
}
