/** The base quads of every radial body. A net of its own terrain could fold; a sphere's cannot. */
import { sumAroundVertices, unitVectors } from '../nets/normals.ts';
import { surfaceNets, type Net } from '../nets/surface-nets.ts';

/** The sphere's radius in grid cells. */
export function sphereRadius(grid: number): number {
  return (grid - 1) / 2 - 1.5;
}

/** Every grid line through the sphere crosses it twice, and there are as many along each axis. */
export function sphereQuadCount(grid: number): number {
  const [middle, radius] = [(grid - 1) / 2, sphereRadius(grid)];
  let lines = 0;
  for (let y = -middle; y <= middle; y++) {
    for (let x = -middle; x <= middle; x++) lines += +(x * x + y * y + (grid % 2 ? 0 : 0.25) <= radius * radius);
  }
  return 6 * lines;
}

/**
 * Where the sphere grazes a grid point, the net has a sliver that a fine patch could not divide within
 * float32. Moving each vertex towards the middle of its quads evens them out.
 */
const RELAXATION_ROUNDS = 3;

/** The net of a sphere centred in a grid of that many samples a side, as unit directions. */
export function sphereNet(grid: number): Net {
  const [middle, radius] = [(grid - 1) / 2, sphereRadius(grid)];
  const samples = new Float32Array(grid * grid * grid);
  for (let z = -middle, next = 0; z <= middle; z++) {
    for (let y = -middle; y <= middle; y++) {
      for (let x = -middle; x <= middle; x++) samples[next++] = Math.sqrt(x * x + y * y + z * z) - radius;
    }
  }
  const net = surfaceNets({ samples, size: [grid, grid, grid], origin: [-middle, -middle, -middle] });
  unitVectors(net.positions, net.positions);
  for (let round = 0; round < RELAXATION_ROUNDS; round++)
    unitVectors(sumAroundVertices(net.positions, net.quads), net.positions);
  return net;
}
