/** Colours in kernels. They are mixed in sRGB, where a gradient looks even. */
import { clamp01, mix, pow, select } from '../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../kernel/language/uniforms.ts';
import type { Scalar } from '../kernel/language/values.ts';
import type { Vec3 } from '../kernel/language/vec3.ts';
import { parseHexColor } from '../math/srgb.ts';

export const SWATCH = { color: 'vec3', strength: 'f32' } as const;

export function packSwatch(hex: string): Packed<typeof SWATCH> {
  const [red, green, blue, strength] = parseHexColor(hex);
  return { color: [red, green, blue], strength };
}

export function overlay(under: Vec3, { color, strength }: Uniforms<typeof SWATCH>, mask: Scalar): Vec3 {
  return under.map((channel, index) => mix(channel, color.components[index], mask.mul(strength)));
}

export function toLinear(color: Vec3): Vec3 {
  return color.map((encoded) =>
    clamp01(select(encoded.le(0.04045), encoded.div(12.92), pow(encoded.add(0.055).div(1.055), 2.4))),
  );
}
