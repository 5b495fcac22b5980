/** Cave worlds for the streamed view: from archetypes, or from a file. */
import { ARCHETYPE_NAMES } from '../../caves/strata/archetypes.ts';
import { caveWorld, type CaveWorld } from '../../caves/world.ts';
import { choice } from '../../input/parameter.ts';
import { readRecord } from '../../input/record.ts';
import { seed } from '../../input/seed.ts';
import { openingPose } from './cave-opening.ts';
import { GLOOM, STRATUM_MOODS, type Mood } from './moods.ts';
import type { Setting, WorldSource } from './source.ts';

const USUAL = { distance: 110, voxel: 0.25, speed: 6 };

const ARCHETYPE_PARAMETERS = {
  archetype: choice({ meaning: 'The stratum to start in', default: 'crystal', names: ARCHETYPE_NAMES }),
  below: choice({
    meaning: 'A stratum under that one',
    default: 'none',
    names: ['none', ...ARCHETYPE_NAMES.filter((name) => name !== 'surface')],
  }),
  seed: { ...seed, default: 7 },
};

function moodAt({ strata, values }: CaveWorld, y: number): Mood {
  const index = Math.max(
    strata.findLastIndex(({ top }) => y <= top),
    0,
  );
  const [{ waterLevel = -Infinity }, { archetype, palette }] = [strata[index], values.strata[index]];
  return { ...GLOOM, ...STRATUM_MOODS[archetype], ...(y < waterLevel && { water: palette.water }) };
}

function settingOf(name: string, world: CaveWorld): Setting {
  let opening: number[] | undefined;
  return { name, world, opening: () => (opening ??= openingPose(world)), moodAt: ([, y]) => moodAt(world, y) };
}

export const ARCHETYPE_SOURCE: WorldSource = {
  parameters: ARCHETYPE_PARAMETERS,
  usual: USUAL,
  open(values) {
    const { archetype, below, seed } = readRecord(ARCHETYPE_PARAMETERS, values);
    const strata = below === 'none' ? [archetype] : [archetype, below];
    return settingOf([...strata, seed].join('-'), caveWorld({ seed, strata }));
  },
};

/** Another seed keeps the file's own edits, as `--seed` does. */
export function caveFileSource(name: string, world: CaveWorld): WorldSource {
  const parameters = { seed: { ...seed, default: world.values.seed } };
  return {
    parameters,
    usual: USUAL,
    open(values) {
      const { seed } = readRecord(parameters, values);
      const { strata } = world.values;
      return settingOf(name, seed === world.values.seed ? world : caveWorld({ seed, strata }).edit(world.edits));
    },
  };
}
