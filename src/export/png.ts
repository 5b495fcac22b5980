import { encode } from 'fast-png';
import { during, isRecord } from '../input/record.ts';
import { readMesh, type ColoredMesh } from './meshes.ts';
import { drawMesh, type Image, type PictureOptions } from './picture.ts';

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

/** The bytes of a PNG that shows the mesh, and any `sea`, under one sun. It needs no browser and no GPU. */
export function toPng(mesh: ColoredMesh, options?: PictureOptions & { readonly sea?: ColoredMesh }): Uint8Array {
  const checked = during('toPng', () => readMesh(mesh));
  if (!isRecord(options)) return encodePng(drawMesh(checked, options));
  const { sea, ...view } = options;
  return encodePng(drawMesh(checked, view, sea === undefined ? sea : during('toPng: sea', () => readMesh(sea))));
}
