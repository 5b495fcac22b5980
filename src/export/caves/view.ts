/** A stratum as someone standing in it sees it: in perspective, with shadows, haze and reflecting water. */
import { sin } from '../../math/portable.ts';
import { addScaled, boxAround, clamp, hull, vectorAt, type Box } from '../../math/vector.ts';
import type { Image } from '../image.ts';
import { expose } from './film.ts';
import { lightingOf, type Lighting } from './lighting.ts';
import { CRYSTAL, type Scene } from './scene.ts';
import { aim, chooseViewpoint, fanOf, SPREAD, type Viewpoint } from './viewpoint.ts';
import { clip, Volume } from './volume.ts';
import { wallsAt, type Walls } from './walls.ts';

interface Stage {
  readonly scene: Scene;
  readonly volume: Volume;
  readonly lighting: Lighting;
  /** The distance at which the haze hides everything. */
  readonly sight: number;
  /** Rays end here. Daylight comes in through a roof. */
  readonly box: Box;
}

/** Thicker than any seal with its swell, in metres. */
const ROOF = 7;
/** The auto-exposure key: the mean brightness of a lamp-lit picture. */
const KEY = 0.08;

function stageOf(scene: Scene, viewpoint: Viewpoint, budget: number): Stage {
  const { rays, distances } = fanOf(scene, viewpoint);
  const { top, bottom } = scene.stratum;
  const sight = scene.isDaylit ? 190 : clamp(1.5 * Math.max(...distances), 36, scene.isRoomy ? 105 : 64);
  // In an open stratum, the view can reach much further between the fan's sparse rays than it can in a tunnel.
  const reach = (ray: number): number => Math.min(sight, scene.isRoomy ? sight : 1.3 * distances[ray] + 10);
  const { min, max } = [...distances.keys()]
    .map((ray) => boxAround(addScaled(viewpoint.eye, vectorAt(rays, 2 * ray + 1), reach(ray)), [5, 5, 5]))
    .reduce(hull, boxAround(viewpoint.eye, [8, 8, 8]));
  const ceiling = scene.isDaylit ? top - ROOF : top;
  const box: Box = {
    min: [min[0], Math.max(min[1], bottom), min[2]],
    max: [max[0], Math.min(max[1], ceiling), max[2]],
  };
  const volume = new Volume(scene.field, box, budget);
  return { scene, volume, sight, box, lighting: lightingOf(scene, viewpoint, volume) };
}

/** Writes the light that leaves a wall along a ray. */
function lightWall(stage: Stage, walls: Walls, wall: number, rays: Float32Array, ray: number, out: Float64Array): void {
  const { volume, lighting, box } = stage;
  const { points, normals, colors } = walls;
  const at = 3 * wall;
  const [nx, ny, nz] = [normals[at], normals[at + 1], normals[at + 2]];
  const [x, y, z] = [points[at], points[at + 1], points[at + 2]];
  const open = volume.openness(x, y, z, nx, ny, nz);
  const lift = volume.spacing;
  for (let channel = 0; channel < 3; channel++)
    out[channel] = (open * (lighting.above[channel] * (1 + ny) + lighting.below[channel] * (1 - ny))) / 2;
  for (const { position, color, range, castsShadows } of lighting.lamps) {
    const [dx, dy, dz] = [position[0] - x, position[1] - y, position[2] - z];
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz) + 1e-6;
    const facing = (nx * dx + ny * dy + nz * dz) / distance;
    const strength = (0.45 + 0.55 * open) / (1 + (distance * distance) / (range * range));
    let direct = Math.max(facing, 0) * strength;
    if (castsShadows && direct > 0.002) {
      const far = dy > 0 ? Math.min(distance, (distance * (box.max[1] - y)) / dy) : distance;
      direct *= volume.clearance(
        x + lift * nx,
        y + lift * ny,
        z + lift * nz,
        dx / distance,
        dy / distance,
        dz / distance,
        far - lift,
      );
    }
    // The second term approximates indirect light.
    for (let channel = 0; channel < 3; channel++) out[channel] += color[channel] * (direct + 0.05 * strength * open);
  }
  const head = Math.abs(nx * rays[ray + 3] + ny * rays[ray + 4] + nz * rays[ray + 5]);
  const isCrystal = walls.materials[wall] === CRYSTAL;
  for (let channel = 0; channel < 3; channel++) {
    const own = isCrystal ? 0.2 * out[channel] + 0.7 + 4.5 * head * head * head * head + 0.3 * ny : out[channel];
    out[channel] = own * colors[at + channel];
  }
}

/** How much cloud lies in a direction, from 0 to 1. */
function cloudAt(dx: number, dy: number, dz: number): number {
  if (dy <= 0) return 0;
  let [x, z, sum] = [dx / (dy + 0.18), dz / (dy + 0.18), 0];
  for (let weight = 1; weight > 0.1; weight *= 0.55) {
    sum += weight * sin(1.7 * x + 1.3 * sin(1.9 * z)) * sin(1.5 * z + weight);
    [x, z] = [1.7 * x + 1.2 * z + 3, 1.7 * z - 1.2 * x];
  }
  const cover = clamp(sum, 0, 1);
  return cover * cover * (3 - 2 * cover) * Math.min(1, 7 * dy) * 0.8;
}

/** Fades what lies `distance` along a ray into the haze, and adds the lamps' halos. */
function addAir(
  { lighting, sight, scene }: Stage,
  rays: Float32Array,
  ray: number,
  distance: number,
  out: Float64Array,
): void {
  const share = Math.min(distance / sight, 1);
  const veil = scene.isDaylit ? share * share * (0.45 + 0.55 * share * share) : share * (0.5 + 0.5 * share);
  const rise = Math.sqrt(clamp(1.8 * rays[ray + 4], 0, 1));
  const cloud = scene.isDaylit && share === 1 ? cloudAt(rays[ray + 3], rays[ray + 4], rays[ray + 5]) : 0;
  for (let channel = 0; channel < 3; channel++) {
    const sky = lighting.haze[channel] + rise * (lighting.zenith[channel] - lighting.haze[channel]);
    out[channel] += veil * (sky + cloud * (1.15 - sky) - out[channel]);
  }
  for (const { position, color, range, halo } of lighting.lamps) {
    if (halo === 0) continue;
    const [dx, dy, dz] = [position[0] - rays[ray], position[1] - rays[ray + 1], position[2] - rays[ray + 2]];
    const along = dx * rays[ray + 3] + dy * rays[ray + 4] + dz * rays[ray + 5];
    const reached = clamp(along, 0, distance);
    const miss = (dx * dx + dy * dy + dz * dz - reached * (2 * along - reached)) / (range * range);
    const glow = (0.016 * halo) / (1 + 3 * miss);
    for (let channel = 0; channel < 3; channel++) out[channel] += glow * color[channel];
  }
}

/** The reflections, off rippled water, of the rays that reach it. */
function mirrored(rays: Float32Array, wet: readonly number[], level: number): Float32Array {
  const bounced = new Float32Array(6 * wet.length);
  wet.forEach((ray, index) => {
    const [dx, dy, dz] = vectorAt(rays, 2 * ray + 1);
    const along = (level - rays[6 * ray + 1]) / dy;
    const [x, z] = [rays[6 * ray] + along * dx, rays[6 * ray + 2] + along * dz];
    const ripple = (0.025 * (sin(4.1 * x + 2 * sin(1.3 * z)) + sin(3.3 * z + 2 * sin(1.7 * x)))) / (1 + along / 8);
    bounced.set([x, level, z, dx, Math.abs(ripple - dy), dz], 6 * index);
  });
  return bounced;
}

function trace(stage: Stage, rays: Float32Array, level = -Infinity): Float32Array {
  const { scene, volume, box, sight } = stage;
  const distances = new Float32Array(rays.length / 6).map((_, ray) =>
    volume.march(rays, 6 * ray, 0, Math.min(sight, clip(rays, 6 * ray, box)[1])),
  );
  const toWater = (ray: number): number =>
    rays[6 * ray + 4] < 0 && rays[6 * ray + 1] > level ? (level - rays[6 * ray + 1]) / rays[6 * ray + 4] : Infinity;
  const wet = [...distances.keys()].filter((ray) => toWater(ray) < Math.min(distances[ray], sight));
  const reflections = wet.length > 0 ? trace(stage, mirrored(rays, wet, level)) : [];
  const walls = wallsAt(scene.field, rays, distances, volume.spacing / 4);

  const [light, out] = [new Float32Array(3 * distances.length), new Float64Array(3)];
  for (let ray = 0, wall = 0, splash = 0; ray < distances.length; ray++) {
    let distance = distances[ray];
    if (distance < Infinity) lightWall(stage, walls, wall++, rays, 6 * ray, out);
    else out.fill(0);
    if (wet[splash] === ray) {
      const under = Math.min(distance - toWater(ray), 100);
      const slant = 1 + rays[6 * ray + 4];
      const [murk, mirror] = [under / (under + 2), 0.12 + 0.75 * slant * slant * slant * slant * slant];
      distance = toWater(ray);
      const ice = scene.iceAt(
        rays[6 * ray] + distance * rays[6 * ray + 3],
        rays[6 * ray + 2] + distance * rays[6 * ray + 5],
      );
      for (let channel = 0; channel < 3; channel++) {
        const tint = scene.colors.water[channel];
        const body = out[channel] * (0.25 + 1.3 * tint) * (1 - murk) + tint * (0.06 + 0.55 * murk);
        out[channel] = ice ? ice[channel] : body + mirror * (reflections[3 * splash + channel] - body);
      }
      splash++;
    }
    addAir(stage, rays, 6 * ray, distance, out);
    light.set(out, 3 * ray);
  }
  return light;
}

/** `budget` is about how many field samples go into the volume that the rays march through. */
export function drawView(scene: Scene, width: number, height: number, budget: number): Image {
  const viewpoint = chooseViewpoint(scene, width * height);
  const stage = stageOf(scene, viewpoint, budget);
  const perPixel = (2 * SPREAD) / width;
  return expose(
    width,
    height,
    (positions) => {
      const rays = new Float32Array(3 * positions.length);
      for (let at = 0; at < positions.length; at += 2)
        aim(
          rays,
          3 * at,
          viewpoint,
          (positions[at] - width / 2) * perPixel,
          (height / 2 - positions[at + 1]) * perPixel,
        );
      return trace(stage, rays, scene.stratum.waterLevel);
    },
    scene.isDaylit ? undefined : KEY,
  );
}
