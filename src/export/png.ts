import { encode } from 'fast-png';
import type { Mesh } from '../mesh/body.ts';
import { drawMesh, type Image, type PictureOptions } from './picture.ts';

export function encodePng({ width, height, data }: Image): Uint8Array {
  return encode({ width, height, data, channels: 3, depth: 8 });
}

/** The bytes of a PNG that shows the mesh under one sun. It needs no browser and no GPU. */
export function toPng(mesh: Mesh, options?: PictureOptions): Uint8Array {
  return encodePng(drawMesh(mesh, options));
}
