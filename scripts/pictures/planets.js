import { buildBody, planet } from 'terrella';
import { PRESET_NAMES } from '../../dist/planet/presets.js';
import { meshTile, saveSheet } from '../figures.js';

const FINE = { grid: 64, patch: 8 };

function whole(label, options, size) {
  const body = planet(options);
  return meshTile(label, buildBody(body, FINE), { size }, body.sea && buildBody(body.sea, { ...FINE, creases: false }));
}

// Each has a seed of its own, since one seed gives every preset the same broad geography.
const seedOf = (preset) => ({ mars: 1, earth: 7, asteroid: 11 })[preset] ?? PRESET_NAMES.indexOf(preset) + 1;
const portrait = (size) => (preset) => whole(preset, { preset, seed: seedOf(preset) }, size);
saveSheet('planets', ['earth', 'mars', 'europa', 'io'].map(portrait(400)));
saveSheet('presets', PRESET_NAMES.map(portrait(280)), 4);

const switches = [[], ['eroded'], ['aeolian'], ['active']].map((names) =>
  whole(names[0] ?? 'rock', { seed: 4, ...Object.fromEntries(names.map((name) => [name, true])) }, 280),
);
saveSheet('switches', switches);

function closeUp(label, body, direction, span, from) {
  const mesh = buildBody(body, { grid: 64, patch: 2, focus: { direction, radius: span, patch: 16 } });
  return meshTile(label, mesh, { size: 560, from, target: body.surfaceAt(direction).position, span });
}

const placed = { craters: [{ direction: [-0.12, 0.42, 1], radius: 0.13 }], pads: [{ direction: [0.12, 0.3, 1] }] };
saveSheet('close-up', [
  closeUp('focus at patch 16', planet({ preset: 'mars' }), [0.38, 0.66, 0.65], 0.62, [0.42, -0.14, 0.65]),
  closeUp('a placed crater and pad', planet({ preset: 'mars', placed }), [0, 0.36, 1], 0.6, [0.1, -0.09, 1]),
]);
