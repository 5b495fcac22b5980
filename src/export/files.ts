/** Turns a body into the bytes of its files. */
import { perform } from '../field/program/work.ts';
import { withErrorContext } from '../input/record.ts';
import type { Body } from '../mesh/body/request.ts';
import { assetWork, type Asset } from './asset.ts';
import { simplifyWithin } from './collider/simplify.ts';
import type { Tolerance } from './collider/tolerance.ts';
import { encodeGlb } from './gltf/glb.ts';
import { countPart, type Part } from './gltf/meshes.ts';
import type { Image } from './image.ts';
import type { Maps } from './maps/maps.ts';
import type { ExportOptions } from './options.ts';
import type { Memory } from './preview/memory.ts';
import { drawHere, type Drawing } from './preview/passes.ts';
import { drawingOf } from './preview/picture.ts';
import { encodeHeightPng, encodePng } from './preview/png.ts';

/** Equirectangular PNGs, with north at the top, +X in the middle and east to the right. */
export interface ExportedMaps {
  /** In sRGB. */
  readonly color: Uint8Array;
  /** Red is east, green is north and blue is up. */
  readonly normal: Uint8Array;
  /** 16-bit grey. */
  readonly height: Uint8Array;
  /** Only for a planet with a sea: `color` with the sea laid over it. */
  readonly sea?: Uint8Array;
  /** What black and white stand for in `height`: metres above the radius. */
  readonly heightRange: readonly [black: number, white: number];
}

export interface ExportedBody {
  readonly glb: Uint8Array;
  /** A picture of the GLB's first mesh, with its sea. */
  readonly png: Uint8Array;
  /** Only when `lodFiles` was asked for: a GLB for each lower level, from level 1 on. `glb` then has level 0 alone. */
  readonly lodFiles?: readonly Uint8Array[];
  /** Only when `maps` was asked for. */
  readonly maps?: ExportedMaps;
  /** What the GLB and any `lodFiles` hold, in this order: the body, any lower levels, any seas, and any collider. */
  readonly meshes: readonly { readonly name: string; readonly triangles: number; readonly vertices: number }[];
  /** Only when `collider` was asked for. */
  readonly collider?: {
    /** In metres: no point of the collider is further from the visible mesh, nor of that mesh from the collider. */
    readonly error: number;
    /** The most that was allowed: `colliderError`, or its default. */
    readonly maxError: number;
  };
}

function encodeMaps({ color, normal, heights, range, sea }: Maps, radius: number): ExportedMaps {
  const heightRange = [radius * range[0], radius * range[1]] as const;
  const height = encodeHeightPng(heights, color, { terrella: JSON.stringify({ radius, heightRange }) });
  return {
    color: encodePng(color),
    normal: encodePng(normal),
    height,
    heightRange,
    ...(sea && { sea: encodePng(sea) }),
  };
}

async function makeCollider(
  { settings: { name, radius, colliderError }, levels }: Asset,
  tolerance: Tolerance,
): Promise<Part & Required<ExportedBody>['collider']> {
  const { mesh, error } = await simplifyWithin(levels[0].mesh, tolerance);
  const maxError = colliderError ?? radius * tolerance.maxError;
  // Godot makes a static body of a node whose name ends in -colonly.
  return { name: `${name}_collider-colonly`, mesh, error: Math.min(radius * error, maxError), maxError };
}

async function encodeModels(asset: Asset): Promise<Omit<ExportedBody, 'png'>> {
  const { settings, embedded, levels, seas, tolerance, maps } = asset;
  const collider = tolerance && (await makeCollider(asset, tolerance));
  const encodeLevels = (start: number, end: number): Promise<Uint8Array> => {
    const contents = { levels: levels.slice(start, end), seas: seas.slice(start, end), extras: { terrella: embedded } };
    return encodeGlb({ ...contents, collider: start === 0 ? collider : undefined }, settings.radius, settings.compress);
  };
  const glb = await encodeLevels(0, settings.lodFiles ? 1 : levels.length);
  const lodFiles: Uint8Array[] = [];
  for (let level = 1; settings.lodFiles && level < levels.length; level++) {
    lodFiles.push(await encodeLevels(level, level + 1));
  }
  return {
    glb,
    ...(settings.lodFiles && { lodFiles }),
    ...(maps && { maps: encodeMaps(maps, settings.radius) }),
    meshes: [...levels, ...seas, ...(collider ? [collider] : [])].map(countPart),
    ...(collider && { collider: { error: collider.error, maxError: collider.maxError } }),
  };
}

/** Where a picture is made. */
export interface Studio {
  readonly memory: Memory;
  draw(drawing: Drawing<Image>): Image | Promise<Image>;
  /** Gives the PNG, and the result of other work that the calling thread does in the meantime. */
  encode<Other>(image: Image, meanwhile: () => Promise<Other>): Promise<[Uint8Array, Other]>;
}

const THIS_THREAD: Studio = {
  memory: ArrayBuffer,
  draw: drawHere,
  encode: async (image, meanwhile) => [encodePng(image), await meanwhile()],
};

export async function encodeAsset(asset: Asset, studio = THIS_THREAD): Promise<ExportedBody> {
  const { settings, levels, seas } = asset;
  const image = await studio.draw(drawingOf(studio.memory, levels[0].mesh, { size: settings.size }, seas.at(0)?.mesh));
  const [png, { glb, ...rest }] = await studio.encode(image, () => encodeModels(asset));
  return { glb, png, ...rest };
}

/** Every file that `terrella planet` writes. The GLB carries the body's definition and these options. */
export async function exportBody(body: Body, options?: ExportOptions): Promise<ExportedBody> {
  return encodeAsset(withErrorContext('exportBody', () => perform(assetWork(body, options))));
}
