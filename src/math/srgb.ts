import { pow } from './portable.ts';

/** Red, green, blue and alpha in [0, 1] from `#rrggbb` or `#rrggbbaa`, still in sRGB. */
export function parseHexColor(hex: string): [red: number, green: number, blue: number, alpha: number] {
  const channel = (start: number): number => parseInt(hex.slice(start, start + 2) || 'ff', 16) / 255;
  return [channel(1), channel(3), channel(5), channel(7)];
}

export function decodeSrgb(encoded: number): number {
  return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

/** Linear red, green and blue from `#rrggbb`. */
export function linearColor(hex: string): [red: number, green: number, blue: number] {
  const [red, green, blue] = parseHexColor(hex);
  return [decodeSrgb(red), decodeSrgb(green), decodeSrgb(blue)];
}

/**
 * The sRGB encoding (IEC 61966-2-1) of a linear value in [0, 1] as a byte, by a table that is fine enough for dark
 * tones.
 */
export function srgbByteEncoder(): (linear: number) => number {
  const STEPS = 8191;
  const bytes = new Uint8Array(STEPS + 1);
  // Each byte starts at the first step that rounds to it, which spares working out all the others.
  for (let byte = 1; byte < 256; byte++) bytes.fill(byte, Math.ceil(STEPS * decodeSrgb((byte - 0.5) / 255)));
  return (linear) => bytes[linear > 0 ? (linear < 1 ? (linear * STEPS + 0.5) | 0 : STEPS) : 0];
}
