// Drives the daemon's page. The manual's pictures are taken with this too.
const twoFrames = (page) =>
  page.evaluate('new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))');

/** Waits until the view has every asset, mesh and field that it was asked for. */
export async function drawn(page) {
  for (let round = 0; round < 2; round++) {
    await twoFrames(page);
    await page.waitForSelector('.world[aria-busy="false"]');
  }
  await twoFrames(page);
}

export async function openSurface(page, title) {
  await page.locator('nav').getByRole('button', { name: title }).click();
}

/** Runs the clock at a rate until a test passes, and then pauses it. */
export async function runUntil(client, rate, test) {
  await client.perform('simulation.rate', { rate });
  await client.until(test);
  await client.perform('simulation.rate', { rate: 0 });
}
