/** Equirectangular maps of a body, seen from outside towards its centre: north at the top, +X in the middle, and east to the right. */
import type { Field } from '../../field/field.ts';
import type { Globe } from '../../field/node.ts';
import { within, type Span, type Work } from '../../field/program/work.ts';
import { cos, sin } from '../../math/portable.ts';
import { srgbByteEncoder } from '../../math/srgb.ts';
import { length, vectorAt } from '../../math/vector.ts';
import type { Image } from '../image.ts';
import { blankImage, putNormal, scanWork, type Ball, type Scan } from './texels.ts';

export interface Maps {
  readonly color: Image;
  /** East, north and up, as on a smooth sphere. */
  readonly normal: Image;
  /** One number for each texel, from 0 at the lowest to 65535 at the highest. A level body has mid-grey all over. */
  readonly heights: Uint16Array;
  /** Those two heights, above the unit sphere. */
  readonly range: readonly [low: number, high: number];
  /** `color` with the sea laid over it, where there is one. */
  readonly sea?: Image;
}

/** The sines and cosines at the middles of `count` equal steps from one angle to another. */
function steps(count: number, from: number, to: number): Record<'sines' | 'cosines', Float64Array> {
  const angles = Float64Array.from({ length: count }, (_, step) => from + ((to - from) * (step + 0.5)) / count);
  return { sines: angles.map(sin), cosines: angles.map(cos) };
}

const MID_GREY = 0x8000;
/** How far rounding to float32 can spread the heights of a level body, as a share of its coordinates: 8 ulps. */
const ROUNDING = 1 / (1 << 20);

/** The spread that rounding alone gives heights near this one. */
function noiseAt(height: number, { center, isRadial }: Globe): number {
  // The ground of a body that is not radial is searched for where it lies, however far from the origin that is.
  return ROUNDING * (1 + height + (isRadial ? 0 : length(center))) + (ROUNDING / 8) * Math.abs(height);
}

/** The number with the fewest decimals between two others, so that a height of 0.25 is told as 0.25. */
function roundestBetween(low: number, high: number): number {
  const middle = (low + high) / 2;
  const candidates = Array.from({ length: 8 }, (_, decimals) => +middle.toFixed(decimals) + 0);
  return candidates.find((candidate) => low <= candidate && candidate <= high) ?? middle;
}

function quantize(heights: Float32Array, globe: Globe): Pick<Maps, 'heights' | 'range'> {
  let low = Infinity;
  let high = -Infinity;
  for (let at = 0; at < heights.length; at++) {
    low = Math.min(low, heights[at]);
    high = Math.max(high, heights[at]);
  }
  const levels = new Uint16Array(heights.length);
  const noise = noiseAt(high, globe);
  if (high - low <= noise) {
    const level = roundestBetween(low - noise / 4, high + noise / 4);
    return { heights: levels.fill(MID_GREY), range: [level, level] };
  }
  const scale = 0xffff / (high - low);
  for (let at = 0; at < heights.length; at++) levels[at] = Math.round(scale * (heights[at] - low));
  return { heights: levels, range: [low, high] };
}

export function* mapsWork(field: Field, sea: Field | undefined, width: number, ball: Ball, span: Span): Work<Maps> {
  const height = width / 2;
  const [longitude, latitude] = [steps(width, -Math.PI, Math.PI), steps(height, Math.PI / 2, -Math.PI / 2)];
  const [color, normal] = [blankImage(width, height), blankImage(width, height)];
  const heights = new Float32Array(width * height);
  const toByte = srgbByteEncoder();

  const aim: Scan['aim'] = (column, row, directions, at) => {
    directions[at] = latitude.cosines[row] * longitude.cosines[column];
    directions[at + 1] = latitude.sines[row];
    directions[at + 2] = -latitude.cosines[row] * longitude.sines[column];
  };
  const take: Scan['take'] = (column, row, { positions, normals, colors }, at) => {
    const texel = row * width + column;
    heights[texel] = length(vectorAt(positions, at / 3)) - 1;
    for (let channel = 0; channel < 3; channel++) color.data[3 * texel + channel] = toByte(colors[at + channel]);
    const east = -normals[at] * longitude.sines[column] - normals[at + 2] * longitude.cosines[column];
    const offAxis = normals[at] * longitude.cosines[column] - normals[at + 2] * longitude.sines[column];
    const north = normals[at + 1] * latitude.cosines[row] - offAxis * latitude.sines[row];
    const up = normals[at + 1] * latitude.sines[row] + offAxis * latitude.cosines[row];
    putNormal(normal, 3 * texel, east, north, up);
  };
  const scan = { width, height, footprint: (2 * Math.PI) / width, ball, aim };
  yield* scanWork(field, { ...scan, take }, within(span, 0, sea ? 0.5 : 1));
  const globe = field.traits.globe as Globe;
  const maps = { color, normal, ...quantize(heights, globe) };
  // On a level body, rounding would also pick between the two bytes nearest to zero, and between wet and dry.
  const isLevel = maps.range[0] === maps.range[1];
  for (let at = 0; isLevel && at < normal.data.length; at += 3) putNormal(normal, at, 0, 0, 1);
  if (isLevel) heights.fill(maps.range[0] + noiseAt(maps.range[0], globe));
  if (!sea) return maps;

  const flooded = { ...color, data: color.data.slice() };
  const flood: Scan['take'] = (column, row, { positions, colors }, at) => {
    const texel = row * width + column;
    if (heights[texel] >= length(vectorAt(positions, at / 3)) - 1) return;
    for (let channel = 0; channel < 3; channel++) flooded.data[3 * texel + channel] = toByte(colors[at + channel]);
  };
  yield* scanWork(sea, { ...scan, take: flood }, within(span, 0.5, 1));
  return { ...maps, sea: flooded };
}
