/** A picture that others are laid out on. */
import { srgbByteEncoder } from '../../math/srgb.ts';
import type { Image } from '../image.ts';
import { BACKGROUND } from './lighting.ts';

export function blankPage(width: number, height: number): Image {
  const [background, data] = [BACKGROUND.map(srgbByteEncoder()), new Uint8Array(3 * width * height)];
  for (let at = 0; at < data.length; at++) data[at] = background[at % 3];
  return { width, height, data };
}

export function paste(page: Image, { width, height, data }: Image, left: number, top: number): void {
  for (let row = 0; row < height; row++)
    page.data.set(data.subarray(3 * width * row, 3 * width * (row + 1)), 3 * ((top + row) * page.width + left));
}
