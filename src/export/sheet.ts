import { srgbByteEncoder } from '../math/srgb.ts';
import { drawLabel } from './lettering.ts';
import { BACKGROUND, type Image } from './picture.ts';

export interface Tile {
  readonly image: Image;
  readonly label: string;
}

/** Lays square pictures of one size out in rows, each with its label beneath. */
export function contactSheet(
  tiles: readonly Tile[],
  columns = Math.min(tiles.length, Math.ceil(Math.sqrt(1.5 * tiles.length))),
): Image {
  const size = tiles[0].image.width;
  const textHeight = Math.max(10, Math.round(size / 26));
  const rowHeight = size + 3 * textHeight;
  const [width, height] = [columns * size, Math.ceil(tiles.length / columns) * rowHeight];
  const background = BACKGROUND.map(srgbByteEncoder());
  const sheet = { width, height, data: new Uint8Array(3 * width * height).map((_, at) => background[at % 3]) };
  tiles.forEach(({ image, label }, place) => {
    const [left, top] = [(place % columns) * size, Math.floor(place / columns) * rowHeight];
    for (let row = 0; row < size; row++) {
      sheet.data.set(image.data.subarray(3 * size * row, 3 * size * (row + 1)), 3 * ((top + row) * width + left));
    }
    drawLabel(sheet, label, [left + size / 2, top + size + textHeight], textHeight, 0.9 * size);
  });
  return sheet;
}
