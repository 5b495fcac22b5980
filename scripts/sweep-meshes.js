// Meshes many random solids and rough rocks, and fails if any mesh is not its solid's shape.
// Usage: node scripts/sweep-meshes.js [seeds]
import { buildBody } from 'terrella';
import { add, fbm, mul, sphere } from 'terrella/field';
import { audit, countCrossings } from '../test/support/audit.js';
import { KIND_NAMES, trySolid } from '../test/support/solids.js';

const seeds = Array.from({ length: Number(process.argv[2] ?? 64) }, (_, index) => index + 1);
const isBroken = ({ open, pinched, collapsed, badNormals }) => open + pinched + collapsed + badNormals > 0;

function report(name, summary, failed) {
  console.log(`${name}: ${summary}${failed.length > 0 ? `; FAILED at seeds ${failed.join(', ')}` : ''}`);
  if (failed.length > 0) process.exitCode = 1;
}

const tangled = seeds.filter((seed) => {
  const mesh = buildBody(add(sphere(), mul(fbm({ seed, frequency: 2 }), 0.2)), { grid: 32, patch: 2 });
  return isBroken(audit(mesh)) || countCrossings(mesh) > 0;
});
report('rough rocks', `${seeds.length - tangled.length} have no faces through each other`, tangled);

for (const kind of KIND_NAMES) {
  const meshed = seeds.map((seed) => ({ seed, ...trySolid(kind, seed) })).filter(({ refusal }) => !refusal);
  const worst = (100 * Math.max(...meshed.map(({ error }) => error))).toFixed(2);
  report(
    kind,
    `${meshed.length} meshed, ${seeds.length - meshed.length} refused, volume off by at most ${worst}%`,
    meshed.filter((result) => isBroken(result) || result.missing > 0 || result.error > 0.02).map(({ seed }) => seed),
  );
}
