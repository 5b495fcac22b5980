/** Nodes for open terrain: the solid under a height, and the measures that it is painted by. */
import { choice } from '../../input/parameter.ts';
import type { Scalar } from '../../kernel/language/values.ts';
import { length, vec3 } from '../../kernel/language/vec3.ts';
import { withGradient } from '../../kernel/passes/derivative.ts';
import { createField, type Field, type FieldLike } from '../field.ts';
import { nodeType, type Sampler } from '../node.ts';

function heightAt(height: Sampler, x: Scalar, z: Scalar): Scalar {
  return height(vec3(x, 0, z));
}

export const TERRAIN_NODES = {
  heightfield: nodeType({
    name: 'heightfield',
    meaning: 'Solid below the height that its input gives at y = 0',
    parameters: {},
    arity: [1, 1],
    layout: {},
    pack: () => ({}),
    kernel: ({ x, y, z }, _, [height]) => y.sub(heightAt(height, x, z)),
    columns: {
      count: () => 1,
      column: (x, z, _, [height]) => [heightAt(height, x, z)],
      value: ({ y }, [height]) => y.sub(height),
    },
    traits: () => ({ endless: { name: 'a heightfield', view: 'a WorldView' }, globe: undefined }),
    inputBounds: (_, { min, max }) => ({ min: [min[0], 0, min[2]], max: [max[0], 0, max[2]] }),
  }),
  coordinate: nodeType({
    name: 'coordinate',
    meaning: 'The x, y or z of the point',
    parameters: { axis: choice({ meaning: 'Which of the three', names: ['x', 'y', 'z'] }) },
    arity: [0, 0],
    layout: {},
    variant: ({ axis }) => axis,
    pack: () => ({}),
    kernel: (point, _, __, { axis }) => point[axis],
  }),
  slope: nodeType({
    name: 'slope',
    meaning: "The length of its input's gradient. For a height, that is the rise over the run",
    parameters: {},
    arity: [1, 1],
    layout: {},
    pack: () => ({}),
    kernel: (point, _, [input]) => length(withGradient(point, (at) => ({ value: input(at) })).gradient),
    shownInputs: () => [],
    // A gradient needs the derivatives of a column, and only its values are kept.
    keepsColumns: () => false,
  }),
};

/** Solid below y = height(x, z). The height is read at y = 0, and only once for each column of a chunk's samples. */
export function heightfield(...inputs: [height: FieldLike]): Field {
  return createField(TERRAIN_NODES.heightfield, undefined, inputs);
}

/** The field whose value is one coordinate of the point. */
export function coordinate(axis: 'x' | 'y' | 'z'): Field {
  return createField(TERRAIN_NODES.coordinate, { axis });
}

/** The length of a field's exact gradient. For a height of x and z, it is the rise over the run: 1 at 45°. */
export function slope(...inputs: [field: FieldLike]): Field {
  return createField(TERRAIN_NODES.slope, undefined, inputs);
}
