// Meshes many more bodies than the tests have time for, and prints what it finds. It fails on any crack or fold.
import { buildBody, planet } from '../dist/entry/terrella.js';
import * as f from '../dist/entry/field.js';
import { audit, countBackward, distancesFrom, SOUND_PLANET, WATERTIGHT } from '../test/support/audit.js';
import { boxFaults, drawBox, SWITCHES } from '../test/support/bodies.js';
import { directions } from '../test/support/points.js';

/** Multiplies the number of bodies: `npm run sweep:patches -- 10`. */
const effort = Number(process.argv[2] ?? 1);
const seeds = (count) => Array.from({ length: Math.ceil(effort * count) }, (_, seed) => seed);

function check(name, mesh, expected) {
  const report = audit(mesh);
  if (Object.entries(expected).every(([key, value]) => report[key] === value)) return;
  console.log(`UNSOUND: ${name}`, report);
  process.exitCode = 1;
}

let planets = 0;
for (const switches of SWITCHES) {
  for (const seed of seeds(2)) {
    const body = planet({ ...switches, seed });
    const focus = { direction: directions(1, seed)[0], radius: 0.3, patch: 16 };
    for (const options of [...[1, 2, 4, 8, 16].map((patch) => ({ grid: 12, patch })), { grid: 32, patch: 1, focus }]) {
      check(JSON.stringify({ ...switches, seed, ...options }), buildBody(body, options), SOUND_PLANET);
      planets++;
    }
  }
}
console.log(`planets: ${planets} meshes audited`);

for (const patch of [1, 2, 4, 8]) {
  const boxes = seeds(400 / patch);
  const flawed = boxes.filter((seed) => {
    const { grid, size, ...turn } = drawBox(seed);
    const field = f.rotate(f.box({ size }), turn);
    const mesh = buildBody(field, { grid, patch });
    check(`box ${seed} at patch ${patch}`, mesh, WATERTIGHT);
    const { missedCorners, cutting } = boxFaults({ size, ...turn }, mesh);
    return missedCorners + cutting + countBackward(field, mesh) > 0;
  });
  console.log(`boxes at patch ${patch}: ${flawed.length} of ${boxes.length} have a notch or backward triangle`, flawed);
}

for (const patch of [1, 4]) {
  const [grid, cell, bounds] = [32, 3 / 28, { min: [-1.5, -1.5, -1.5], max: [1.5, 1.5, 1.5] }];
  let [points, off] = [0, 0];
  for (const seed of seeds(16)) {
    const rock = f.add(f.sphere(), f.mul(f.fbm({ seed, frequency: 2, octaves: 6 }), 0.2));
    const mesh = buildBody(rock, { grid, patch, bounds });
    check(`rock ${seed} at patch ${patch}`, mesh, WATERTIGHT);
    points += mesh.creases.length;
    off += distancesFrom(rock, mesh, cell / patch).filter((distance) => distance > 0.001 * cell).length;
  }
  console.log(`rough rocks at patch ${patch}: ${off} of ${points} points are more than 0.001 cell off the surface`);
}

for (const [grid, patch] of [
  [32, 8],
  [64, 1],
  [64, 4],
  [64, 8],
]) {
  const mesh = buildBody(planet({ preset: 'mars' }), { grid, patch });
  check(`Mars at grid ${grid}, patch ${patch}`, mesh, SOUND_PLANET);
  // Repeated vertices come after these.
  const points = mesh.indices.length / 6 + 2;
  const flagged = mesh.creases.subarray(0, points).reduce((sum, flag) => sum + flag, 0);
  console.log(`Mars at grid ${grid}, patch ${patch}: ${((100 * flagged) / points).toFixed(1)}% of points flagged`);
}
