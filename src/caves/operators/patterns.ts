/** The details that displace a wall by a pattern. */
import type { Resolved } from '../../input/parameter.ts';
import { when } from '../../kernel/language/control.ts';
import { clamp01, mix, sin, smoothstep, square } from '../../kernel/language/functions.ts';
import type { Packed } from '../../kernel/language/uniforms.ts';
import { scalar, type Int, type Scalar } from '../../kernel/language/values.ts';
import { length, vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import { boxAround, type Vector3 } from '../../math/vector.ts';
import { cellularNoise } from '../../noise/cellular.ts';
import { bandWeight } from '../../noise/octaves.ts';
import { simplexNoise } from '../../noise/simplex.ts';
import { metres } from '../../world/measures.ts';
import { gatherNetworks } from '../layout/network.ts';
import { streamOf } from '../layout/site.ts';
import { nearWall } from '../strata/bumps.ts';
import { operator, type Operator } from '../strata/operator.ts';
import { drawVariation, varied } from './variations.ts';

const STAMP = { depth: 'f32', frequency: 'f32' } as const;

type Declared = Record<'depth' | 'size', ReturnType<typeof metres>>;

interface Pattern {
  readonly meaning: string;
  readonly parameters: Declared;
  /** Whether it shows only on the floors of rooms. */
  readonly onFloors?: boolean;
  /** Within ±1, for a point in units of the pattern's size. Positive values cut into the wall. */
  readonly relief: (point: Vec3, salt: Int) => Scalar;
}

/** In radii of a room: where the room's own parameters begin to fade out, and where they are gone. */
const OWN = { full: 1.2, none: 1.6 };

/** The pattern's usual parameters are those of a room that holds the whole world. */
const EVERYWHERE = { center: [0, 0, 0], radius: 1e9 } as const;

function pattern({ meaning, parameters, onFloors, relief }: Pattern): Operator {
  return operator({
    meaning,
    role: 'refinement',
    needs: onFloors ? 'rooms' : undefined,
    parameters: varied(parameters),
    layout: { salt: 'i32', reach: 'f32', rooms: [{ center: 'vec3', radius: 'f32', stamp: STAMP }] },
    prepare(values, site) {
      const gather = gatherNetworks(site, ({ rooms }, random) =>
        rooms.flatMap(({ center, radius }) => {
          const own = drawVariation<Declared>(values, random) ?? (onFloors ? values : undefined);
          const reach = Array(3).fill(OWN.none * radius + 0.1) as unknown as Vector3;
          return own ? [{ box: boxAround(center, reach), row: { center, radius, own } }] : [];
        }),
      );
      const salt = streamOf(site).word();
      const reach = 0.01 + 3 * Math.max(values.depth, ...values.rooms.map(({ depth = 0 }) => depth));
      return (footprint, region) => {
        const stamp = ({ depth, size }: Resolved<Declared>): Packed<typeof STAMP> => ({
          depth: depth * bandWeight(1 / size, footprint),
          frequency: 1 / size,
        });
        const rooms = gather(region).map(({ center, radius, own }) => ({ center, radius, stamp: stamp(own) }));
        const usual = stamp(values);
        if (usual.depth > 0 && !onFloors) rooms.unshift({ ...EVERYWHERE, stamp: usual });
        return { salt, reach, rooms };
      };
    },
    apply(channels, { point }, { salt, reach, rooms }) {
      const rock = nearWall(channels.rock, reach, () =>
        rooms.fold(scalar(0), (before, { center, radius, stamp: { depth, frequency } }) => {
          const inside = smoothstep(OWN.none, OWN.full, length(point.sub(center)).div(radius));
          const weight = onFloors ? inside.mul(smoothstep(0.5, -0.5, point.y.sub(center.y))) : inside;
          return when(weight.gt(0), before, () => mix(before, relief(point.mul(frequency), salt).mul(depth), weight));
        }),
      );
      return { ...channels, rock };
    },
  });
}

const TURN = 2 * Math.PI;

export const terraces = pattern({
  meaning: "Cuts the slopes of a room's floor into steps",
  parameters: {
    depth: metres('How deep the steps are cut', 0.2, 0, 1),
    size: metres('How high a step is', 1.1, 0.3, 8),
  },
  onFloors: true,
  relief: ({ y }) => sin(y.mul(TURN)),
});

export const layers = pattern({
  meaning: 'Thin level grooves',
  parameters: { depth: metres('How deep they are', 0.13, 0, 1), size: metres('How far apart they are', 1.6, 0.3, 16) },
  relief: ({ x, y, z }, salt) =>
    square(
      square(clamp01(sin(y.add(simplexNoise(vec3(x.mul(0.04), y.mul(0.4), z.mul(0.04)), salt).mul(0.3)).mul(TURN)))),
    ),
});

export const scallops = pattern({
  meaning: 'Cellular dents',
  parameters: { depth: metres('How deep they are', 0.16, 0, 1), size: metres('How far apart they are', 1.5, 0.3, 16) },
  relief: (point, salt) => scalar(0.5).sub(clamp01(square(cellularNoise(point, salt)).mul(1.6))),
});
