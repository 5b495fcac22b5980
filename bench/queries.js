// Queries whose cost could run away, each against the plain case. A ratio of 0.5 is twice the cost.
import { planet } from 'terrella';
import { caveWorld } from 'terrella/caves';
import { expectAlike, stream } from './measure.js';

const RAYS = 32;

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const plus = (a, b, factor) => a.map((part, axis) => part + factor * b[axis]);
const unit = (a) => a.map((part) => part / Math.hypot(...a));
const within = (random, reach) => [0, 0, 0].map(() => reach * (2 * random() - 1));
const distances = (target, rays) => rays.map((ray) => target.raycast(...ray)?.distance ?? 0);
const total = (numbers) => numbers.reduce((sum, number) => sum + number);

/** Digs and fills of every shape in one room, and then one dig over them all. The rays cross the room. */
function coveredEdits() {
  const random = stream(1);
  const bare = caveWorld({ seed: 1 });
  const middle = bare.strata[1].arrival;
  const small = (_, index) => {
    const [center, radius] = [plus(middle, within(random, 3), 1), 0.2 + random()];
    const shapes = [
      { brush: 'sphere', center, radius },
      { brush: 'box', center, size: [radius, 1, 2 * radius] },
      { brush: 'capsule', from: center, to: plus(center, within(random, 0.5), 1), radius },
    ];
    return { ...shapes[index % 3], mode: random() < 0.5 ? 'dig' : 'fill' };
  };
  const [many, few] = [20_000, 10].map((length) =>
    bare.edit(Array.from({ length }, small)).edit({ brush: 'sphere', center: middle, radius: 8 }),
  );
  const rays = Array.from({ length: RAYS }, () => {
    const way = unit(within(random, 1));
    return [plus(middle, way, -6), way, { maxDistance: 30 }];
  });
  return {
    work: 'a ray among 20,000 edits that a later one covers',
    against: 'our own, among 10',
    target: 0.33,
    unit: 'ms a ray',
    scale: 1 / RAYS,
    ours: () => distances(many, rays),
    peer: () => distances(few, rays),
    check: () => expectAlike('The length of the rays', total(distances(many, rays)), total(distances(few, rays)), 0),
  };
}

/** From space, level with the highest ground below its way, and `clearance` radii above that. */
function grazingRay(body, random, clearance) {
  const [up, any] = [unit(within(random, 1)), within(random, 1)];
  const way = unit(plus(any, up, -dot(any, up)));
  const below = Array.from({ length: 2000 }, (_, index) => plus(up, way, index / 1000 - 1));
  const { positions } = body.surfacesAt(below.flat());
  const top = Math.max(...below.map((_, index) => dot(up, positions.subarray(3 * index))));
  return [plus(plus([0, 0, 0], up, top + clearance), way, -3), way];
}

/** Half of the rays clear the ground by a thousandth of the radius, and half clip it by as much. */
function grazing(preset) {
  const random = stream(1);
  const [fine, plain] = [{ relief: { octaves: 16 } }, {}].map((options) => planet({ preset, seed: 1, ...options }));
  const rays = Array.from({ length: RAYS }, (_, index) => grazingRay(fine, random, index % 2 ? 1e-3 : -1e-3));
  const hits = (body) => distances(body, rays).filter(Boolean).length;
  return {
    work: `a grazing ray on ${preset} with 16 octaves`,
    against: 'our own, on the preset',
    target: 0.2,
    unit: 'ms a ray',
    scale: 1 / RAYS,
    ours: () => distances(fine, rays),
    peer: () => distances(plain, rays),
    check: () => expectAlike('The number of hits', hits(fine), hits(plain), 0.25),
  };
}

export const queryRows = [coveredEdits, ...['moon', 'venus', 'mars'].map((preset) => () => grazing(preset))];
