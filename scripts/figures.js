// What the scripts under pictures/ draw and save with.
import { writeFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import { drawMesh } from '../dist/export/preview/picture.js';
import { contactSheet } from '../dist/export/preview/sheet.js';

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

/**
 * Saves a picture that is all gradients, in a third of the bytes: with each channel rounded to a multiple of `step`, and
 * with PNG's Paeth filter, which `fast-png` does not apply.
 */
export function saveShaded(name, { width, height, data }, step = 3) {
  const stride = 3 * width;
  const at = (row, byte) => (row < 0 || byte < 0 ? 0 : step * Math.round(data[row * stride + byte] / step));
  const rows = Buffer.alloc((stride + 1) * height, 4);
  for (let row = 0; row < height; row++) {
    for (let byte = 0; byte < stride; byte++) {
      const near = [at(row, byte - 3), at(row - 1, byte), at(row - 1, byte - 3)];
      const miss = (value) => Math.abs(near[0] + near[1] - near[2] - value);
      const guess = near.reduce((best, other) => (miss(other) < miss(best) ? other : best));
      rows[row * (stride + 1) + 1 + byte] = at(row, byte) - guess;
    }
  }
  const word = (value) => Buffer.from([value >>> 24, value >>> 16, value >>> 8, value]);
  const chunk = (type, ...parts) => {
    const body = Buffer.concat([Buffer.from(type), ...parts]);
    return [word(body.length - 4), body, word(crc32(body))];
  };
  const path = `docs/pictures/${name}.png`;
  writeFileSync(
    path,
    Buffer.concat([
      Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
      ...chunk('IHDR', word(width), word(height), Buffer.from([8, 2, 0, 0, 0])),
      ...chunk('IDAT', deflateSync(rows, { level: 9 })),
      ...chunk('IEND'),
    ]),
  );
  console.log(`Wrote ${path}`);
}

export function saveSheet(name, tiles, columns = tiles.length) {
  saveShaded(name, contactSheet(tiles, columns));
}
