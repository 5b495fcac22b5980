import { when } from '../../kernel/language/control.ts';
import { smoothstep } from '../../kernel/language/functions.ts';
import { hypot } from '../../kernel/language/vec3.ts';
import { drawNoise, NOISE, noiseAt } from '../../noise/octaves.ts';
import { smoothMax } from '../../noise/smooth.ts';
import { metres } from '../../world/measures.ts';
import { streamOf } from '../layout/site.ts';
import { CAP } from '../measures.ts';
import { operator } from '../strata/operator.ts';

/** The usual slope of simplex noise where it crosses zero, which turns its value into a distance. */
const SLOPE = 2.4;
const BLEND = 0.5;

export const worms = operator({
  meaning: 'Thin winding tubes where two noises are both near zero, which close up away from other cavities',
  role: 'refinement',
  parameters: {
    width: metres('How wide they are', 1.3, 0.2, 3),
    spacing: metres('About how far apart they are', 26, 8, 200),
    reach: metres('How deep into the rock they go', 6, 2, CAP - 1),
  },
  layout: { first: NOISE, second: NOISE, radius: 'f32', spacing: 'f32', reach: 'f32' },
  prepare({ width, spacing, reach }, site) {
    const random = streamOf(site);
    const packed = { first: drawNoise(random), second: drawNoise(random), radius: width / 2, spacing, reach };
    return () => packed;
  },
  apply(channels, { point }, { first, second, radius, spacing, reach }) {
    const depth = channels.rock.neg();
    const rock = when(depth.lt(reach.add(1)).and(channels.rock.lt(radius.add(BLEND))), channels.rock, () => {
      const cell = point.div(spacing);
      const distance = hypot(noiseAt(cell, first), noiseAt(cell, second)).mul(spacing.div(SLOPE));
      // Worms taper to nothing at `reach`, and have no effect on the field a metre beyond it.
      const closing = smoothstep(1, reach, depth)
        .mul(radius)
        .add(smoothstep(reach, reach.add(1), depth).mul(CAP + BLEND));
      return smoothMax(channels.rock, radius.sub(distance).sub(closing), BLEND);
    });
    return { ...channels, rock };
  },
});
