/** The kinds of land that `terrain` blends. */
import { refusal, type Path } from '../../input/error.ts';
import { choice, color, number, type Parameter, type Resolved } from '../../input/parameter.ts';
import { group, isRecord, list, peek, readKeys } from '../../input/record.ts';
import { metres } from '../../world/measures.ts';
import { share } from '../measures.ts';
import { CAVE_MATERIALS } from '../walls/paint.ts';

const NAMES = ['mesas', 'plains', 'hills', 'mountains'] as const;

const BIOME = {
  biome: choice({ meaning: 'Which biome gives the values that are left out', default: 'plains', names: NAMES }),
  from: number({ meaning: 'The climate, about −1 to 1, from which it replaces those before it', min: -2, max: 2 }),
  base: metres('How far it lies above the mean level', 0, -200, 200),
  hills: metres('The height of its hills', 0, 0, 200),
  ridges: metres('The height of its ridges', 0, 0, 400),
  cliffs: metres('The height of its cliffs', 0, 0, 200),
  terraces: share('How strongly it is stepped', 0),
  ground: color({ meaning: 'Its level ground' }),
  rock: color({ meaning: 'Its steep ground' }),
  material: choice({ meaning: 'What its level ground is made of', names: CAVE_MATERIALS }),
};

type Biome = Resolved<typeof BIOME>;

const NAMED: Record<Biome['biome'], Partial<Biome>> = {
  mesas: {
    from: -1,
    base: 2.5,
    hills: 1,
    cliffs: 11,
    terraces: 0.75,
    ground: '#cf9458',
    rock: '#a4532f',
    material: 'sand',
  },
  plains: { from: -0.42, base: -0.5, hills: 1.1, ground: '#7f9a42', rock: '#8b7d68', material: 'grass' },
  hills: { from: 0.05, base: 2, hills: 3.6, cliffs: 2.5, ground: '#487a36', rock: '#82796c', material: 'grass' },
  mountains: { from: 0.48, base: 4, hills: 2.5, ridges: 19, ground: '#62804e', rock: '#85848a', material: 'soil' },
};

const WHOLE = group('A biome: a name, or an object', BIOME);

const ONE: Parameter<Biome> = {
  ...WHOLE,
  schema: { anyOf: [BIOME.biome.schema, WHOLE.schema] },
  read(given: unknown, parent: Path, key: string | number): Biome {
    const own = isRecord(given) ? readKeys(given, Object.keys(BIOME), [...parent, key]) : {};
    const biome = isRecord(given)
      ? BIOME.biome.read(peek(given, 'biome') ?? 'plains', [...parent, key], 'biome')
      : BIOME.biome.read(given, parent, key);
    return WHOLE.read({ ...NAMED[biome], ...own, biome }, parent, key);
  },
};

const LIST = list(ONE, 16);

export const BIOMES: Parameter<readonly Biome[]> = {
  ...LIST,
  default: undefined,
  read(given: unknown = NAMES, parent: Path, key: string | number): readonly Biome[] {
    const biomes = LIST.read(given, parent, key);
    if (biomes.length > 0) return biomes;
    throw refusal([...parent, key], given, 'at least one biome');
  },
};
