// FastNoise2 through its C interface. FASTNOISE2_LIBRARY names its shared library, which is built apart from Terrella.
import { createRequire } from 'node:module';

export const FASTNOISE2_LIBRARY = process.env.FASTNOISE2_LIBRARY;

/** Its feature sets are masks of every extension up to that one. */
const FEATURE_SETS = { avx2: 0x3fe, avx512: 0x3ffe };

/** Its nodes, on the same instruction set as the back end of that name. */
export function fastNoise2(backend) {
  const library = createRequire(import.meta.url)('koffi').load(FASTNOISE2_LIBRARY);
  const call = (prototype, ...args) => library.func(prototype)(...args);
  const indexOf = (name, count, nameAt) => {
    const index = Array.from({ length: count }, (_, at) => nameAt(at)).indexOf(name);
    if (index < 0) throw new Error(`FastNoise2 has no "${name}"; version 1.1.1 is known to work`);
    return index;
  };
  const expectDone = (isDone, what) => {
    if (!isDone) throw new Error(`FastNoise2 refused ${what}`);
  };

  /** A setting is a number, or the name of one of its choices. */
  function node(type, settings, source) {
    const id = indexOf(type, call('int fnGetMetadataCount()'), (at) => call('str fnGetMetadataName(int)', at));
    const made = call('void *fnNewFromMetadata(int, uint32_t)', id, FEATURE_SETS[backend]);
    expectDone(made && call('uint32_t fnGetActiveFeatureSet(void *)', made) === FEATURE_SETS[backend], backend);
    for (const [name, value] of Object.entries(settings)) {
      const variable = indexOf(name, call('int fnGetMetadataVariableCount(int)', id), (at) =>
        call('str fnGetMetadataVariableName(int, int)', id, at),
      );
      const number =
        typeof value === 'number'
          ? value
          : indexOf(value, call('int fnGetMetadataEnumCount(int, int)', id, variable), (at) =>
              call('str fnGetMetadataEnumName(int, int, int)', id, variable, at),
            );
      const isFloat = call('int fnGetMetadataVariableType(int, int)', id, variable) === 0;
      const setter = isFloat ? 'fnSetVariableFloat(void *, int, float)' : 'fnSetVariableIntEnum(void *, int, int)';
      expectDone(call(`bool ${setter}`, made, variable, number), name);
    }
    if (source) expectDone(call('bool fnSetNodeLookup(void *, int, void *)', made, 0, source), 'a source');
    return made;
  }

  const generate = library.func(
    'void fnGenPositionArray3D(void *, void *, int, void *, void *, void *, float, float, float, int, void *)',
  );
  /** It wants an array for each axis, and is not charged for making them. */
  function sampler(made, points, out) {
    const axes = [0, 1, 2].map((axis) => points.filter((_, at) => at % 3 === axis));
    return () => generate(made, out, out.length, ...axes, 0, 0, 0, 1, null);
  }
  return { node, sampler };
}
