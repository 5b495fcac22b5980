/** A small stroke alphabet, so that labels need no font. */
import { clamp } from '../../math/vector.ts';
import type { Image } from '../image.ts';

/** Each glyph is polylines of "xy" digit pairs, on a grid 4 wide and 8 tall with y upwards. */
const GLYPHS: Record<string, string | undefined> = {
  0: '10 01 07 18 38 47 41 30 10',
  1: '16 38 30',
  2: '07 18 38 47 45 01 00 40',
  3: '07 18 38 47 45 34 24, 34 43 41 30 10 01',
  4: '30 38 02 42',
  5: '48 08 05 35 44 41 30 10 01',
  6: '47 38 18 07 01 10 30 41 44 35 15 04',
  7: '08 48 10',
  8: '14 05 07 18 38 47 45 34 14 03 01 10 30 41 43 34',
  9: '01 10 30 41 47 38 18 07 04 13 33 44',
  A: '00 28 40, 12 32',
  B: '00 08 38 47 45 34 04, 34 43 41 30 00',
  C: '47 38 18 07 01 10 30 41',
  D: '00 08 28 46 42 20 00',
  E: '48 08 00 40, 04 34',
  F: '48 08 00, 04 34',
  G: '47 38 18 07 01 10 30 41 44 24',
  H: '00 08, 40 48, 04 44',
  I: '20 28, 10 30, 18 38',
  J: '48 41 30 10 01',
  K: '00 08, 48 03, 14 40',
  L: '08 00 40',
  M: '00 08 23 48 40',
  N: '00 08 40 48',
  O: '10 01 07 18 38 47 41 30 10',
  P: '00 08 38 47 44 33 03',
  Q: '10 01 07 18 38 47 41 30 10, 22 40',
  R: '00 08 38 47 45 34 04, 24 40',
  S: '47 38 18 07 05 14 34 43 41 30 10 01',
  T: '08 48, 28 20',
  U: '08 01 10 30 41 48',
  V: '08 20 48',
  W: '08 10 25 30 48',
  X: '00 48, 08 40',
  Y: '08 24 48, 24 20',
  Z: '08 48 00 40',
  '-': '04 44',
};

const GLYPH_HEIGHT = 8;
const ADVANCE = 7;
const INK = [176, 184, 200];

type Point = readonly [x: number, y: number];

function drawStroke({ width, height, data }: Image, [ax, ay]: Point, [bx, by]: Point, radius: number): void {
  const span = (a: number, b: number, size: number): Point => [
    Math.max(0, Math.floor(Math.min(a, b) - radius - 1)),
    Math.min(size - 1, Math.ceil(Math.max(a, b) + radius + 1)),
  ];
  const [[left, right], [top, bottom], dx, dy] = [span(ax, bx, width), span(ay, by, height), bx - ax, by - ay];
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const along = clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0, 1);
      const [offX, offY] = [x - ax - along * dx, y - ay - along * dy];
      const cover = clamp(radius + 0.5 - Math.sqrt(offX * offX + offY * offY), 0, 1);
      INK.forEach((ink, channel) => {
        const at = 3 * (y * width + x) + channel;
        data[at] = Math.max(data[at], ink * cover);
      });
    }
  }
}

/** Writes light capitals on a dark image, centred on a point, at most `room` pixels wide. */
export function drawLabel(
  image: Image,
  text: string,
  [middleX, middleY]: Point,
  textHeight: number,
  room: number,
): void {
  const unit = Math.min(textHeight / GLYPH_HEIGHT, room / (ADVANCE * text.length));
  const start = middleX - (unit * (ADVANCE * text.length - 3)) / 2;
  [...text.toUpperCase()].forEach((letter, index) => {
    for (const line of GLYPHS[letter]?.split(', ') ?? []) {
      const points = line
        .split(' ')
        .map(([x, y]): Point => [start + unit * (ADVANCE * index + +x), middleY - unit * (+y - GLYPH_HEIGHT / 2)]);
      for (let end = 1; end < points.length; end++) drawStroke(image, points[end - 1], points[end], 0.48 * unit);
    }
  });
}
