import type { Image } from '../image.ts';
import { drawLabel } from './lettering.ts';
import { blankPage, paste } from './page.ts';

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
  const sheet = blankPage(columns * size, Math.ceil(tiles.length / columns) * rowHeight);
  tiles.forEach(({ image, label }, index) => {
    const [left, top] = [(index % columns) * size, Math.floor(index / columns) * rowHeight];
    paste(sheet, image, left, top);
    drawLabel(sheet, label, [left + size / 2, top + size + textHeight], textHeight, 0.9 * size);
  });
  return sheet;
}
