// The example of hills, in Chromium, after a few clicks; and painted bodies.
import { rmSync } from 'node:fs';
import { buildBody, planet } from 'terrella';
import * as f from 'terrella/field';
import { launchChromium, makeProject, SERVE, withPage } from '../../test/support/browser.js';
import { meshTile, saveSheet } from '../figures.js';

const moon = planet({ preset: 'mercury', seed: 2 }).field;
const layers = f.ramp(f.sphere({ radius: 0 }), [
  [0.45, '#ffd24a'],
  [0.62, '#e2561e'],
  [0.85, '#5a2c22'],
]);
const bite = f.paint(f.box({ size: [2, 2, 2], center: [-1, 1, 1] }), { color: layers, material: 'mantle' });
const fromSummit = f.sphere({ center: [-0.62, 0.62, 0.48], radius: 0 });
const flank = f.max(0, f.remap(fromSummit, { from: [0.6, 0] }));
const cone = f.mul(flank, flank, 0.7);
const vent = f.smoothstep(fromSummit, { from: [0.11, 0], to: [0, -0.35] });
const wobble = (seed) => f.mul(f.simplex({ seed, frequency: 0.6 }), 0.2);
const rock = f.add(f.sphere(), f.mul(f.fbm({ seed: 3, frequency: 0.9, octaves: 5, gain: 0.42 }), 0.18));
const moss = f.smoothstep(f.add(f.coordinate('y'), f.mul(f.fbm({ frequency: 3 }), 0.25)), { from: [0.1, 0.3] });
const stone = f.ramp(f.fbm({ frequency: 2 }), [
  [-1, '#5c5a60'],
  [1, '#b0a898'],
]);
const bodies = {
  'a painted rock': f.paint(f.paint(rock, { color: stone }), { color: '#5a8a30', where: moss }),
  'a warped planet': f.warp(planet({ preset: 'europa' }).field, [1, 2, 3].map(wobble)),
  'a painted cutter': f.subtract(moon, bite),
  'extra height': planet({ preset: 'mars', seed: 7, extraHeight: f.add(cone, vent) }),
};
const tiles = Object.entries(bodies).map(([label, body]) =>
  meshTile(label, buildBody(body, { grid: 96 }), { size: 340 }),
);
saveSheet('painted', tiles);

const folder = makeProject("import { view } from './hills.js'; window.view = view;", ['examples/hills.js']);
const [browser, server] = await Promise.all([launchChromium(), SERVE['vite build'](folder)]);
async function shoot(page) {
  page.setDefaultTimeout(600_000);
  for (const [x, y] of [
    [677, 548],
    [720, 556],
    [756, 570],
    [706, 570],
  ])
    await page.mouse.click(x, y);
  await page.evaluate('view.ready()');
  await page.screenshot({ path: 'docs/pictures/hills.jpg', quality: 88 });
  console.log('Wrote docs/pictures/hills.jpg');
}
try {
  await withPage(browser, server.resolvedUrls.local[0], shoot, { width: 1440, height: 810 });
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}
