/** The tiling textures behind rock and ripples. They are for looks alone, and move no surface. */
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping, type Texture } from 'three';
import { cos, sin } from '../../math/portable.ts';

export interface Grain {
  readonly texture: Texture;
  /** Tiles in a metre, for each of two layers. */
  readonly frequencies: readonly [number, number];
  /** How far the grain tilts the normal, and how much it lightens and darkens. */
  readonly bump: number;
  readonly tone: number;
  /** The share of its colour that a crystal gives off. Crystals have no grain. */
  readonly glow: number;
}

const SIZE = 128;

/** Adds one octave of gradient noise that tiles, as slope along u, slope along v and height for each texel. */
function addOctave(sums: Float32Array, cells: number, weight: number, isCreased: boolean): void {
  const angles = Array.from({ length: cells * cells }, (_, cell) => {
    const mixed = Math.imul(cell + 977 * cells, 0x9e3779b1);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 16) * ((2 * Math.PI) / 65_536);
  });
  const [towardsU, towardsV] = [angles.map(cos), angles.map(sin)];
  for (let texel = 0; texel < SIZE * SIZE; texel++) {
    const u = (((texel % SIZE) + 0.5) * cells) / SIZE;
    const v = ((Math.floor(texel / SIZE) + 0.5) * cells) / SIZE;
    let [height, slopeU, slopeV] = [0, 0, 0];
    for (let corner = 0; corner < 4; corner++) {
      const cellU = Math.floor(u) + (corner & 1);
      const cellV = Math.floor(v) + (corner >> 1);
      const cell = (cellU % cells) + cells * (cellV % cells);
      const du = u - cellU;
      const dv = v - cellV;
      const fade = Math.max(1 - du * du - dv * dv, 0);
      const ramp = du * towardsU[cell] + dv * towardsV[cell];
      height += fade * fade * fade * ramp;
      slopeU += fade * fade * (fade * towardsU[cell] - 6 * du * ramp);
      slopeV += fade * fade * (fade * towardsV[cell] - 6 * dv * ramp);
    }
    const side = isCreased && height < 0 ? -weight : weight;
    sums[3 * texel] += side * slopeU;
    sums[3 * texel + 1] += side * slopeV;
    sums[3 * texel + 2] += side * height - (isCreased ? 0.12 * weight : 0);
  }
}

type Octave = readonly [cells: number, weight: number, isCreased: boolean];

function paint(octaves: readonly Octave[], blueOf: (height: number) => number): Uint8Array {
  const sums = new Float32Array(3 * SIZE * SIZE);
  for (const octave of octaves) addOctave(sums, ...octave);
  const bytes = new Uint8ClampedArray(4 * SIZE * SIZE).fill(255);
  for (let at = 0; at < sums.length; at++) {
    bytes[at + Math.floor(at / 3)] = 127.5 * (1 + (at % 3 === 2 ? blueOf(sums[at]) : sums[at]));
  }
  return new Uint8Array(bytes.buffer);
}

function toTexture(bytes: Uint8Array): DataTexture {
  const texture = new DataTexture(bytes, SIZE, SIZE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

const ROCK: readonly Octave[] = [
  [3, 0.35, true],
  [7, 0.3, true],
  [13, 0.25, false],
  [29, 0.2, false],
];
const RIPPLES: readonly Octave[] = [
  [5, 0.5, false],
  [11, 0.3, false],
];

let rock: Uint8Array | undefined;
let ripples: Uint8Array | undefined;

/** Red and green are the slopes of a height, and blue is the height, each mapped from ±1. */
export function rockTexture(): DataTexture {
  return toTexture((rock ??= paint(ROCK, (height) => 4 * height)));
}

/** A normal map. */
export function rippleTexture(): DataTexture {
  return toTexture((ripples ??= paint(RIPPLES, () => 1)));
}
