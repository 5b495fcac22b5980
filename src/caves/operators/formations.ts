/** The details that are shapes of their own, rooted in the walls of rooms and shafts. */
import type { Parameters, Resolved } from '../../input/parameter.ts';
import { smoothstep } from '../../kernel/language/functions.ts';
import type { Uniforms } from '../../kernel/language/uniforms.ts';
import type { Random } from '../../math/random.ts';
import { addScaled, cross, type Vector3 } from '../../math/vector.ts';
import { OCTAVES } from '../../noise/octaves.ts';
import { metres } from '../../world/measures.ts';
import { gatherNetworks } from '../layout/network.ts';
import { arching } from '../layout/paths.ts';
import { atHeight, drawCount, drawHeading, raised, type Cell, type Room } from '../layout/site.ts';
import { chain, nearestTube, TUBE, tubePiece, type Tube } from '../layout/tubes.ts';
import { sizes, tally } from '../measures.ts';
import { boundedNoise, NEAR, nearWall, octavesOf, steepened } from '../strata/bumps.ts';
import { operator, type Channels, type Family, type Feature, type Operator, type Probe } from '../strata/operator.ts';
import { CAVE_MATERIALS, overlay, type CaveMaterial } from '../walls/paint.ts';
import { cut } from './basic.ts';
import { drawVariation, varied, type Varied } from './variations.ts';

interface Formation {
  readonly meaning: string;
  readonly sign: 'carve' | 'fill';
  /** In metres: how rough it is, and how widely it blends into the wall. */
  readonly grain: number;
  readonly blend: number;
  readonly material?: CaveMaterial;
}

const JOIN = 0.4;

const FORMATION = {
  tubes: [TUBE],
  bumps: OCTAVES,
  grain: 'f32',
  reach: 'f32',
  blend: 'f32',
  sign: 'f32',
  /** One row if it has a material of its own. */
  material: ['f32'],
} as const;

const FORMATIONS: Family<typeof FORMATION> = { isIdle: ({ tubes }) => tubes.length === 0 };

function applyFormation(
  channels: Channels,
  { point, shades }: Probe,
  { tubes, bumps, grain, reach, blend, sign, material }: Uniforms<typeof FORMATION>,
): Channels {
  const smooth = nearestTube(point, tubes, { start: NEAR, blend: JOIN });
  const distance = nearWall(smooth, reach, () => boundedNoise(point, bumps).mul(grain));
  const color = shades.accent.mul(shades.bed.mul(0.35).add(0.6).mul(shades.tone));
  return {
    ...channels,
    // Filling is carving, with air and rock swapped.
    rock: cut(channels.rock.mul(sign), 'carve', steepened(distance), blend).mul(sign),
    attributes: material.fold(channels.attributes, (under, own) =>
      overlay(under, { color, material: own }, smoothstep(0.55, 0.05, distance)),
    ),
  };
}

function formation<const Declared extends Parameters>(
  { meaning, sign, grain, blend, material }: Formation,
  needs: Feature,
  parameters: Declared,
  grow: (cell: Cell, values: Resolved<Declared>, random: Random) => Tube[],
): Operator<Declared> {
  return operator({
    meaning,
    role: 'refinement',
    needs,
    parameters,
    layout: FORMATION,
    family: FORMATIONS,
    prepare(values, site) {
      const gather = gatherNetworks(site, (cell, random) =>
        grow(cell, values, random).map((tube) => tubePiece(tube, NEAR + JOIN)),
      );
      const bumps = octavesOf(site, 'grain', Math.max(12 * grain, 1.4), { octaves: 2, gain: 0.35 });
      const materials = material ? [CAVE_MATERIALS.indexOf(material)] : [];
      return (footprint, region) => ({
        tubes: gather(region),
        bumps: bumps(footprint),
        grain,
        reach: Math.min(NEAR, 4 * grain),
        blend,
        sign: sign === 'carve' ? 1 : -1,
        material: materials,
      });
    },
    apply: applyFormation,
  });
}

const countOf = (fallback: number): ReturnType<typeof tally> => tally('How many a room has, on average', fallback, 40);

/** Declares a formation that appears in rooms. `grow` makes one instance. */
function inRooms<const Declared extends Parameters & { count: ReturnType<typeof countOf> }>(
  about: Formation,
  parameters: Declared,
  grow: (room: Room, values: Resolved<Declared>, random: Random) => Tube[],
): Operator<Varied<Declared>> {
  return formation(about, 'rooms', varied(parameters), ({ rooms }, usual, random) =>
    rooms.flatMap((room) => {
      const values = drawVariation<Declared>(usual, random) ?? usual;
      // Larger rooms have more.
      const count = drawCount(random, (values.count * room.radius) / 7);
      return Array.from({ length: count }, () => grow(room, values, random)).flat();
    }),
  );
}

/**
 * A random point on a room's floor, and the point on the ceiling above it. `least` and `most` bound their distance from
 * the centre, as fractions of the radius.
 */
function drawSpot(
  { center, radius, squash, floor }: Room,
  least: number,
  most: number,
  random: Random,
): { foot: Vector3; head: Vector3 } {
  const out = radius * random.between(least, most);
  const position = addScaled(center, drawHeading(random), out);
  const half = Math.sqrt(radius * radius - out * out) / squash;
  return { foot: atHeight(position, Math.max(floor, center[1] - half)), head: raised(position, half) };
}

/** How deep a formation is rooted, so that neither roughness nor a dome leaves it hanging in the air. */
const ROOT = 3.5;

const CARVED = { sign: 'carve', grain: 0.3, blend: 1 } as const;
const ROCKY = { sign: 'fill', grain: 0.25, blend: 0.9 } as const;
const DRIPPED = { sign: 'fill', grain: 0.06, blend: 0.7, material: 'dripstone' } as const;

function hole(meaning: string, end: 'foot' | 'head'): Operator {
  const parameters = {
    count: countOf(0.45),
    width: sizes('How wide one is', [2.4, 4], 0.5, 8),
    depth: sizes('How deep', [3, 7], 0.5, 30),
  };
  return inRooms({ ...CARVED, meaning }, parameters, (room, { width, depth }, random) => {
    const [from, radius] = [drawSpot(room, 0.3, 0.65, random)[end], random.between(...width) / 2];
    return [
      { from, to: raised(from, (end === 'foot' ? -1 : 1) * random.between(...depth)), radius, tip: 0.3 * radius },
    ];
  });
}

export const pits = hole("Tapering holes in a room's floor", 'foot');
export const chimneys = hole("Tapering holes in a room's ceiling", 'head');

export const domes = inRooms(
  { ...CARVED, meaning: 'Raised half-spheres of ceiling' },
  { count: countOf(0.8), width: sizes('How wide one is', [3, 6], 1, 12) },
  (room, { width }, random) => {
    const from = raised(drawSpot(room, 0, 0.5, random).head, -0.8);
    return [{ from, to: from, radius: random.between(...width) / 2 }];
  },
);

export const overhangs = inRooms(
  { ...ROCKY, meaning: "Shelves that jut from a room's wall" },
  { count: countOf(1.2), depth: sizes('How far one juts', [1.6, 3], 0.5, 6) },
  ({ center, radius, squash }, { depth }, random) => {
    const out = drawHeading(random);
    const [along, rise] = [cross(out, [0, 1, 0]), random.between(0, 0.4)];
    const middle = raised(addScaled(center, out, radius * Math.sqrt(1 - rise * rise)), (rise * radius) / squash);
    const half = Math.min(4, radius * random.between(0.2, 0.4));
    return [
      {
        from: addScaled(middle, along, -half),
        to: addScaled(middle, along, half),
        radius: random.between(...depth),
        squash: 3.5,
      },
    ];
  },
);

export const arches = inRooms(
  { ...ROCKY, meaning: 'Spans of rock across a room' },
  { count: countOf(0.35), width: sizes('How wide one is in its middle', [1.2, 2], 0.4, 5) },
  ({ center, radius, squash, floor }, { width }, random) => {
    const [out, thin] = [drawHeading(random), random.between(...width) / 2];
    const [from, to] = [-1, 1].map((side) => atHeight(addScaled(center, out, side * radius), floor - 1));
    const girth = (share: number): number => thin * (1 + 3 * (share - 0.5) * (share - 0.5));
    return chain(arching(from, to, center[1] - floor + 1 + (0.3 * radius) / squash, 6), (start, end) => ({
      radius: girth(start),
      tip: girth(end),
    }));
  },
);

/** A cone from a wall to a point, which goes on into the wall behind it. */
function cone(wall: Vector3, rise: number, radius: number, tip: number): Tube {
  const root = raised(wall, -Math.sign(rise) * ROOT);
  return {
    from: root,
    to: raised(wall, rise),
    radius: radius + Math.min(radius, ((radius - tip) * ROOT) / Math.abs(rise)),
    tip,
  };
}

export const columns = inRooms(
  { ...DRIPPED, meaning: "Pillars from a room's floor to its ceiling" },
  { count: countOf(0.9), width: sizes('How wide one is at its waist', [0.6, 1.3], 0.3, 3) },
  (room, { width }, random) => {
    const [{ foot, head }, waist] = [drawSpot(room, 0.35, 0.75, random), random.between(...width) / 2];
    const half = (head[1] - foot[1]) / 2 + 0.1;
    return [cone(foot, half, 2 * waist, waist), cone(head, -half, 2 * waist, waist)];
  },
);

export const dripstone = inRooms(
  { ...DRIPPED, meaning: 'Stalactites, each over a stalagmite' },
  { count: countOf(9), length: sizes('How long a stalactite is, up to near half the headroom', [1, 3.4], 0.3, 10) },
  (room, { length }, random) => {
    const { foot, head } = drawSpot(room, 0.25, 0.9, random);
    const long = Math.min(random.between(...length), 0.45 * (head[1] - foot[1]) + 0.1);
    return [
      cone(head, -long, 0.15 + 0.13 * long, 0.1),
      cone(foot, long * random.between(0.4, 0.9), 0.2 + 0.16 * long, 0.16),
    ];
  },
);

export const ledges = formation(
  { ...ROCKY, grain: 0.15, meaning: 'Ledges up one side of each shaft, which leave the other open' },
  'shafts',
  { spacing: metres('How far apart they are', 8, 2, 64) },
  ({ shafts }, { spacing }, random) =>
    shafts.flatMap(({ foot, head, radius }) => {
      const [side, first] = [addScaled(foot, drawHeading(random), radius), spacing * random.between(0.5, 1)];
      return Array.from({ length: Math.max(0, Math.ceil((head[1] - foot[1] - first) / spacing)) }, (_, step) => {
        const from = raised(side, first + step * spacing);
        return { from, to: from, radius, squash: 1.8 * radius };
      });
    }),
);
