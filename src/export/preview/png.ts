import { encode } from 'fast-png';
import { withErrorContext, readKeys } from '../../input/record.ts';
import { readMesh, type ColoredMesh } from '../gltf/meshes.ts';
import type { Image } from '../image.ts';
import { drawMesh, PICTURE_PARAMETERS, type Framing } from './picture.ts';

export function encodePng({ width, height, data }: Image): Uint8Array {
  return encode({ width, height, data, channels: 3, depth: 8 });
}

/** 16-bit grey, with a text chunk for each entry of `text`. */
export function encodeHeightPng(
  data: Uint16Array,
  { width, height }: Pick<Image, 'width' | 'height'>,
  text: Record<string, string>,
): Uint8Array {
  return encode({ width, height, data, channels: 1, depth: 16, text });
}

export interface PictureOptions extends Framing {
  /** The mesh of a planet's sea, to draw over it. */
  readonly sea?: ColoredMesh;
}

/** The bytes of a PNG that shows the mesh under one sun. It needs no browser and no GPU. */
export function toPng(mesh: ColoredMesh, options: PictureOptions = {}): Uint8Array {
  return withErrorContext('toPng', () => {
    const { sea, ...framing } = readKeys(options, [...Object.keys(PICTURE_PARAMETERS), 'sea'], []);
    return encodePng(
      drawMesh(readMesh(mesh), framing, sea === undefined ? sea : withErrorContext('sea', () => readMesh(sea))),
    );
  });
}
