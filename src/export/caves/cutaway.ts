/**
 * A cutaway view of a block of one stratum, from above and to one side. An open stratum has its roof cut off. In one
 * that is mostly rock, the rock is drawn translucent (a ghost), and each cavity shows its floor and its far wall.
 */
import { sin } from '../../math/portable.ts';
import { addScaled, clamp, dot, normalized, scaled, type Box, type Vector3 } from '../../math/vector.ts';
import type { Image } from '../image.ts';
import { BACKGROUND } from '../preview/lighting.ts';
import { viewAxes } from '../preview/raster.ts';
import { expose } from './film.ts';
import { CRYSTAL, type Scene } from './scene.ts';
import { clip } from './volume.ts';
import { wallsAt } from './walls.ts';

export interface Cutaway {
  readonly image: Image;
  /** Where a point of the world lies in the picture, in pixels. */
  readonly project: (point: Vector3) => [x: number, y: number];
}

const AXES = viewAxes([0.42, 0.72, 1]);
const SUN = normalized([-0.5, 0.85, 0.35]);
const SUNLIGHT = [1.25, 1.12, 0.92];
const SKYLIGHT = [0.34, 0.4, 0.54];
const STAND_OFF = 1000;

/** The block without its roof and the empty air: it ends at the height in the upper half that has the least rock. */
function openBlock({ survey }: Scene): Box {
  const { min, max } = survey.box;
  let [cut, scarcest] = [max[1], Infinity];
  for (let y = (min[1] + max[1]) / 2; y < max[1]; y += 1) {
    let rock = 0;
    for (let z = min[2]; z < max[2]; z += 2)
      for (let x = min[0]; x < max[0]; x += 2) rock += +(survey.at(x, y, z) <= 0);
    if (rock < scarcest) [cut, scarcest] = [y, rock];
  }
  return { min, max: [max[0], cut, max[2]] };
}

/** Writes the colour of a face of the block, at a point on it. */
function paintFace(scene: Scene, block: Box, point: Vector3, isGhost: boolean, out: Float64Array): void {
  const gaps = point.map((at, axis) => Math.min(at - block.min[axis], block.max[axis] - at));
  const face = gaps.indexOf(Math.min(...gaps));
  const isEdge = gaps.filter((gap) => gap < 0.3).length > 1;
  const bed =
    face === 1 ? 0.5 : 0.5 + 0.3 * sin(1.1 * point[1] + 0.5 * sin(0.06 * (point[0] + point[2]))) * sin(0.43 * point[1]);
  const strength = [0.3, 0.42, 0.55][face] * (isGhost ? 0.1 : 0.8) * (isEdge ? (isGhost ? 5 : 1.6) : 1);
  const { dark, light } = scene.colors;
  for (let channel = 0; channel < 3; channel++)
    out[channel] = BACKGROUND[channel] + strength * (dark[channel] + 0.6 * bed * (light[channel] - dark[channel]));
}

function trace(scene: Scene, block: Box, isGhost: boolean, rays: Float32Array): Float32Array {
  const { survey, stratum, colors: palette } = scene;
  const count = rays.length / 6;
  // For each ray: where it enters air, where it then meets a wall, and where it shows a face of the block instead.
  const [starts, distances, faces] = [0, 1, 2].map(() => new Float32Array(count).fill(Infinity));
  const ends = new Float32Array(count);
  for (let ray = 0; ray < count; ray++) {
    const [enter, leave] = clip(rays, 6 * ray, block);
    if (enter >= leave) continue;
    const start = survey.march(rays, 6 * ray, enter, isGhost ? leave : enter, -1);
    if (start < Infinity) distances[ray] = survey.march(rays, 6 * ray, start + (start > enter ? 0.2 : 0), leave);
    if (distances[ray] === Infinity && (isGhost || start === Infinity)) faces[ray] = isGhost ? leave : enter;
    [starts[ray], ends[ray]] = [start, Math.min(distances[ray], leave)];
  }

  const { points, normals, colors, materials } = wallsAt(scene.field, rays, distances, survey.spacing);
  const [light, out] = [new Float32Array(3 * count), new Float64Array(3)];
  const level = stratum.waterLevel ?? -Infinity;
  for (let ray = 0, at = 0; ray < count; ray++) {
    out.set(BACKGROUND);
    const origin: Vector3 = [rays[6 * ray], rays[6 * ray + 1], rays[6 * ray + 2]];
    if (faces[ray] < Infinity) paintFace(scene, block, addScaled(origin, AXES[2], -faces[ray]), isGhost, out);
    if (distances[ray] < Infinity) {
      const [x, y, z, nx, ny, nz] = [
        points[at],
        points[at + 1],
        points[at + 2],
        normals[at],
        normals[at + 1],
        normals[at + 2],
      ];
      const lift = survey.spacing;
      let sun = Math.max(0, nx * SUN[0] + ny * SUN[1] + nz * SUN[2]);
      if (sun > 0 && !isGhost)
        sun *= survey.clearance(x + lift * nx, y + lift * ny, z + lift * nz, ...SUN, (block.max[1] - y) / SUN[1]);
      const open = survey.openness(x, y, z, nx, ny, nz);
      // Deeper cavities are dimmer, and all darken towards their outlines, so that one stands out from those behind.
      const height = (y - block.min[1]) / (block.max[1] - block.min[1]);
      const shown = isGhost ? (0.85 + 1.2 * height) * clamp((distances[ray] - starts[ray]) / 2.2, 0.25, 1) : 1;
      const glow = materials[at / 3] === CRYSTAL ? 0.7 : 0;
      for (let channel = 0; channel < 3; channel++) {
        const received = sun * SUNLIGHT[channel] * (0.5 + 0.5 * open) + open * SKYLIGHT[channel] + glow;
        out[channel] = colors[at + channel] * received * shown;
      }
      at += 3;
    }
    const toWater = (origin[1] - level) / AXES[2][1];
    const under = ends[ray] - Math.max(starts[ray], toWater);
    const [x, , z] = addScaled(origin, AXES[2], -toWater);
    const ice = under > 0 && toWater >= starts[ray] && scene.iceAt(x, z);
    if (ice) out.set(ice);
    else if (under > 0) {
      const murk = 0.62 + (0.34 * under) / (under + 2);
      for (let channel = 0; channel < 3; channel++)
        out[channel] += murk * ((isGhost ? 1.2 : 0.8) * palette.water[channel] - out[channel]);
    }
    light.set(out, 3 * ray);
  }
  return light;
}

export function drawCutaway(scene: Scene, width: number, height: number): Cutaway {
  const isGhost = !scene.isRoomy && !scene.isDaylit;
  const block = isGhost ? scene.survey.box : openBlock(scene);
  const [sides, middle] = [addScaled(block.max, block.min, -1), scaled(addScaled(block.max, block.min, 1), 0.5)];
  const spanAlong = ([x, y, z]: Vector3): number => dot([Math.abs(x), Math.abs(y), Math.abs(z)], sides);
  const perPixel = 1.06 * Math.max(spanAlong(AXES[0]) / width, spanAlong(AXES[1]) / height);
  const eye = addScaled(middle, AXES[2], STAND_OFF);

  const image = expose(width, height, (positions) => {
    const rays = new Float32Array(3 * positions.length);
    for (let at = 0; at < positions.length; at += 2) {
      const [right, up] = [(positions[at] - width / 2) * perPixel, (height / 2 - positions[at + 1]) * perPixel];
      for (let axis = 0; axis < 3; axis++) {
        rays[3 * at + axis] = eye[axis] + right * AXES[0][axis] + up * AXES[1][axis];
        rays[3 * at + 3 + axis] = -AXES[2][axis];
      }
    }
    return trace(scene, block, isGhost, rays);
  });
  const project = (point: Vector3): [number, number] => {
    const offset = addScaled(point, middle, -1);
    return [width / 2 + dot(offset, AXES[0]) / perPixel, height / 2 - dot(offset, AXES[1]) / perPixel];
  };
  return { image, project };
}
