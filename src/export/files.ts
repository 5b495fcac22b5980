/** Turns a body into the bytes of its files. */
import { perform } from '../field/program/work.ts';
import { withErrorContext } from '../input/record.ts';
import type { Body } from '../mesh/body/body.ts';
import { assetWork, type Asset } from './asset.ts';
import { encodeGlb } from './gltf/glb.ts';
import { countPart } from './gltf/meshes.ts';
import type { Maps } from './maps/maps.ts';
import type { ExportOptions } from './options.ts';
import { drawMesh } from './preview/picture.ts';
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
  /** Only when `maps` was asked for. */
  readonly maps?: ExportedMaps;
  /** What the GLB holds, in its order: the body, any lower levels, any seas, and any collider. */
  readonly meshes: readonly { readonly name: string; readonly triangles: number; readonly vertices: number }[];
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

export async function encodeAsset({ settings, embedded, levels, seas, collider, maps }: Asset): Promise<ExportedBody> {
  const parts = [...levels, ...seas, ...(collider ? [collider] : [])];
  return {
    glb: await encodeGlb({ levels, seas, collider, extras: { terrella: embedded } }, settings.radius),
    png: encodePng(drawMesh(levels[0].mesh, { size: settings.size }, seas.at(0)?.mesh)),
    ...(maps && { maps: encodeMaps(maps, settings.radius) }),
    meshes: parts.map(countPart),
  };
}

/** Every file that `terrella planet` writes. The GLB carries the body's definition and these options. */
export async function exportBody(body: Body, options?: ExportOptions): Promise<ExportedBody> {
  return encodeAsset(withErrorContext('exportBody', () => perform(assetWork(body, options))));
}
