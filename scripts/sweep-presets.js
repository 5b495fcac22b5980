// Exports every preset at 16 seeds and the default size, and checks each file: closed, unfolded and valid.
import { buildBody, planet } from 'terrella';
import { toGlb } from 'terrella/export';
import { PRESET_NAMES } from '../dist/planet/presets.js';
import { audit, SOUND_PLANET } from '../test/support/audit.js';
import { readGlb, validatorProblems } from '../test/support/glb.js';

const SEEDS = 16;

for (const preset of process.argv.length > 2 ? process.argv.slice(2) : PRESET_NAMES) {
  let sound = 0;
  for (let seed = 1; seed <= SEEDS; seed++) {
    const bytes = await toGlb(buildBody(planet({ preset, seed })));
    const found = audit((await readGlb(bytes)).meshes[0]);
    const faults = [
      ...Object.keys(SOUND_PLANET)
        .filter((key) => found[key] !== SOUND_PLANET[key])
        .map((key) => `${key}: ${found[key]}`),
      ...(await validatorProblems(bytes)).map(({ message }) => message),
    ];
    if (faults.length === 0) sound++;
    else console.log(`${preset}, seed ${seed}: ${faults.join('; ')}`);
  }
  console.log(`${preset}: ${sound} of ${SEEDS} sound`);
  if (sound < SEEDS) process.exitCode = 1;
}
