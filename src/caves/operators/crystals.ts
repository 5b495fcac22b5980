import { mixColor } from '../../field/surface/attributes.ts';
import { abs, max, min, smoothstep } from '../../kernel/language/functions.ts';
import type { Packed } from '../../kernel/language/uniforms.ts';
import { scalar } from '../../kernel/language/values.ts';
import { transform } from '../../kernel/language/vec3.ts';
import type { Random } from '../../math/random.ts';
import { addScaled, boxAround, cross, hull, normalized, type Vector3 } from '../../math/vector.ts';
import { metres } from '../../world/measures.ts';
import { gatherLattice, type Piece } from '../layout/lattice.ts';
import { drawHeading, streamOf } from '../layout/site.ts';
import { share, sizes } from '../measures.ts';
import { NEAR, steepened } from '../strata/bumps.ts';
import { operator } from '../strata/operator.ts';
import { overlay, wallOf } from '../walls/paint.ts';
import { cut } from './basic.ts';

const PRISM = { root: 'vec3', axes: 'mat3', radius: 'f32', length: 'f32' } as const;

const SINE_60 = 0.8660254;
/** The normal of a tip's faces, across the prism and along it. */
const TIP = { across: 0.8, along: 0.6 };
const SLENDERNESS = 9;
/** Hanging crystals are rooted this far below the stratum's top, inside its seal, however high the ceiling is. */
const SEATED = 1.5;

function prismPiece(root: Vector3, axis: Vector3, length: number, random: Random): Piece<Packed<typeof PRISM>> {
  const side = normalized(cross(axis, drawHeading(random)));
  const radius = (length / SLENDERNESS) * random.between(0.8, 1.2);
  const wide = girth(radius);
  return {
    box: hull(boxAround(root, [wide, wide, wide]), boxAround(addScaled(root, axis, length), [wide, wide, wide])),
    row: { root, axes: [side, axis, cross(side, axis)], radius, length },
  };
}

/** How far from its axis a prism's SDF stays below `NEAR`, allowing for its edges and its tip. */
function girth(radius: number): number {
  return (
    Math.sqrt(((radius + NEAR) / SINE_60) * ((radius + NEAR) / SINE_60) + (NEAR / TIP.along) * (NEAR / TIP.along)) + 0.1
  );
}

export const crystals = operator({
  meaning: 'Clusters of six-sided crystals that grow from the floor and the ceiling',
  role: 'refinement',
  parameters: {
    spacing: metres('How far apart clusters are', 17, 8, 200),
    density: share('The share of places that have one', 0.85),
    length: sizes('How long the largest in a cluster is', [9, 18], 1, 30),
    inset: metres("How far over the stratum's bottom those on the floor are rooted", 4.5, 0, 100),
  },
  layout: [PRISM],
  prepare({ spacing, density, length, inset }, site) {
    const extent = 0.5 * spacing + length[1] + girth((1.2 * length[1]) / SLENDERNESS) + 1;
    const gather = gatherLattice({ spacing, extent }, (i, j) => {
      const random = streamOf(site, i, j);
      if (random.between(0, 1) >= density) return [];
      const [x, z] = [i, j].map((index) => (index + random.between(-0.4, 0.4)) * spacing);
      const [up, longest] = [random.between(0, 1) < 0.68 ? 1 : -1, random.between(...length)];
      const root: Vector3 = [x, up > 0 ? site.bottom + inset : site.top - SEATED, z];
      return [1, 0.8, 0.68, 0.6, 0.52, 0.45].map((size, rank) => {
        const lean = rank === 0 ? random.between(0.05, 0.3) : random.between(0.45, 1.1);
        return prismPiece(root, normalized(addScaled([0, up, 0], drawHeading(random), lean)), size * longest, random);
      });
    });
    return (_, region) => gather(region);
  },
  apply(channels, { point, shades }, prisms) {
    const { distance, along } = prisms.fold(
      { distance: scalar(NEAR), along: scalar(0) },
      (nearest, { root, axes, radius, length }) => {
        const { x, y, z } = transform(axes, point.sub(root));
        const across = max(abs(x).mul(SINE_60).add(abs(z).mul(0.5)), abs(z));
        const tip = across.mul(TIP.across).add(y.sub(length).mul(TIP.along));
        const own = max(max(across.sub(radius), tip), y.neg());
        return {
          distance: min(nearest.distance, own),
          along: max(nearest.along, smoothstep(0.6, 0.2, own).mul(y.div(length))),
        };
      },
    );
    const color = mixColor(
      shades.accent.mul(shades.accent).mul(0.5),
      shades.accent.mul(0.85).add(0.13),
      smoothstep(0.25, 1.1, along),
    );
    return {
      ...channels,
      rock: cut(channels.rock, 'fill', steepened(distance), 0),
      attributes: overlay(channels.attributes, wallOf(color, 'crystal'), smoothstep(0.35, 0.1, distance)),
    };
  },
});
