/** Lava that has filled the lows to one level, and is still molten where it is deepest. */
import { abs, smoothstep } from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import type { Scalar } from '../../kernel/language/values.ts';
import { smoothMax } from '../../noise/smooth.ts';
import type { PlanetValues } from '../parameters.ts';

export const FLOOD = { level: 'f32', perAmplitude: 'f32', lakes: 'f32' } as const;

export function packFlood({ relief, flood }: PlanetValues): Packed<typeof FLOOD> {
  return {
    level: flood.level * relief.amplitude,
    perAmplitude: 1 / Math.max(relief.amplitude, 1e-6),
    lakes: flood.lakes,
  };
}

export function flood(
  ground: Scalar,
  mottle: Scalar,
  { level, perAmplitude, lakes }: Uniforms<typeof FLOOD>,
): { height: Scalar; masks: Record<'plain' | 'warm' | 'shore' | 'lava', Scalar> } {
  const depth = level.sub(ground).mul(perAmplitude);
  const molten = depth.sub(lakes);
  return {
    height: smoothMax(ground, level, 0.015),
    masks: {
      plain: smoothstep(-0.06, 0.04, depth).mul(smoothstep(-0.8, 0.5, mottle)),
      warm: smoothstep(-0.6, 0.1, molten.add(mottle.mul(0.3))),
      shore: smoothstep(-0.1, 0.02, molten),
      // The crust parts where the mottle changes sign, and the glow shows through.
      lava: smoothstep(0, 0.05, molten).mul(smoothstep(0, 0.12, abs(mottle))),
    },
  };
}
