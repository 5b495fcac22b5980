import { buildBody, planet } from 'terrella';
import { coverAt, frostOffset } from 'terrella/cover';
import { meshTile, saveSheet } from '../figures.js';

const SIZE = 280;
const COLORS = {
  land: [86, 128, 62],
  fresh: [52, 150, 176],
  salt: [22, 70, 140],
  snow: [244, 248, 252],
  ice: [214, 234, 246],
  margin: [9, 11, 18],
};

/** A square of `cells` cells a side, each at the temperature for its share of the way across. */
function coverTile(label, surface, cells, temperatureAt) {
  const covers = Array.from({ length: cells * cells }, (_, cell) => {
    const [i, j] = [cell % cells, Math.floor(cell / cells)];
    return coverAt({ seed: 7, x: 6 * i, z: 6 * j, surface, temperature: Math.round(temperatureAt(i / (cells - 1))) });
  });
  const data = new Uint8Array(3 * SIZE * SIZE);
  for (let pixel = 0; pixel < SIZE * SIZE; pixel++) {
    const [column, row] = [pixel % SIZE, Math.floor(pixel / SIZE)];
    const cover = covers[Math.floor((row * cells) / SIZE) * cells + Math.floor((column * cells) / SIZE)];
    const isMargin = column < 4 || column >= SIZE - 4;
    data.set(COLORS[isMargin ? 'margin' : cover === 'none' ? surface : cover], 3 * pixel);
  }
  return { label, image: { width: SIZE, height: SIZE, data } };
}

saveSheet(
  'cover',
  ['land', 'fresh', 'salt'].map((surface) => coverTile(surface, surface, 140, (across) => 8 - 25 * across)),
);
saveSheet(
  'frost',
  [0, 6, 9, 12].map((hours) => coverTile(`hour ${hours}`, 'land', 28, () => frostOffset(hours, 6))),
);

const BUILD = { grid: 64, patch: 4 };
const meshesOf = (body) => [buildBody(body, BUILD), buildBody(body.sea, { ...BUILD, creases: false })];
const earthAt = (temperature) => planet({ preset: 'earth', seed: 7, climate: { temperature } });

function whole(label, body) {
  const [ground, sea] = meshesOf(body);
  return meshTile(label, ground, { size: SIZE }, sea);
}

saveSheet('climates', [
  ...[24, 8, -8].map((temperature) => whole(`earth at ${temperature} C`, earthAt(temperature))),
  whole('mars', planet({ preset: 'mars', climate: { water: 'fresh', seaLevel: -0.01, temperature: 20, lapse: 200 } })),
]);

const [ground, sea] = meshesOf(earthAt(11));
const view = { size: 360, from: [0, 0.7, 1], span: 2.35 };
saveSheet('sea', [meshTile('ground', ground, view), meshTile('sea', sea, view), meshTile('both', ground, view, sea)]);
