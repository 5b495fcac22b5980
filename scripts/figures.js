// What the scripts under pictures/ draw and save with.
import { writeFileSync } from 'node:fs';
import { drawMesh } from '../dist/export/picture.js';
import { encodePng } from '../dist/export/png.js';
import { contactSheet } from '../dist/export/sheet.js';

export function meshTile(label, mesh, options, sea) {
  return { label, image: drawMesh(mesh, options, sea) };
}

/** A field's values over a level square `span` wide, from dark at `low` to light at `high`. */
export function sliceTile(label, field, { size, span, range: [low, high] }) {
  const points = new Float32Array(3 * size * size);
  for (let pixel = 0; pixel < size * size; pixel++) {
    points.set([span * ((pixel % size) / size - 0.5), 0.3, span * (Math.floor(pixel / size) / size - 0.5)], 3 * pixel);
  }
  const stops = [
    [14, 16, 38],
    [44, 84, 132],
    [122, 178, 178],
    [252, 240, 208],
  ];
  const data = new Uint8Array(3 * size * size);
  field.sample(points).forEach((value, pixel) => {
    const place = 2.999 * Math.min(1, Math.max(0, (value - low) / (high - low)));
    const [from, to] = stops.slice(Math.floor(place));
    const isMargin = pixel % size < 3 || pixel % size >= size - 3;
    data.set(isMargin ? [9, 11, 18] : from.map((part, at) => part + (to[at] - part) * (place % 1)), 3 * pixel);
  });
  return { label, image: { width: size, height: size, data } };
}

export function saveSheet(name, tiles, columns = tiles.length) {
  const path = `docs/pictures/${name}.png`;
  writeFileSync(path, encodePng(contactSheet(tiles, columns)));
  console.log(`Wrote ${path}`);
}
