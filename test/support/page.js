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

export const buttonOf = (page, name) => page.getByRole('button', { name, exact: true }).locator('visible=true');

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Real touches, which Playwright has only as taps. The function takes every finger that is down, and none ends the touch. */
export async function fingersOf(page) {
  const session = await page.context().newCDPSession(page);
  let count = 0;
  return async (...touchPoints) => {
    const type = touchPoints.length === 0 ? 'touchEnd' : touchPoints.length > count ? 'touchStart' : 'touchMove';
    count = touchPoints.length;
    await session.send('Input.dispatchTouchEvent', { type, touchPoints });
  };
}
