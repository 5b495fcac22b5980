import * as f from 'terrella/field';

export const HEIGHT = f.mul(f.fbm({ seed: 1, dimensions: 2, frequency: 1 / 90, octaves: 4 }), 12);

/** A user's own painted hills, with an arch that stands on them at (x, z). */
export function hillsWithArch(x = 0, z = 0) {
  const grass = f.ramp(f.coordinate('y'), [
    [-10, '#4c7a34'],
    [14, '#8a8376'],
  ]);
  let land = f.paint(f.heightfield(HEIGHT), { color: grass, material: 'grass' });
  land = f.paint(land, {
    color: '#6b6259',
    material: 'cliff',
    where: f.smoothstep(f.slope(HEIGHT), { from: [0.7, 1] }),
  });
  const ring = f.rotate(f.torus({ radius: 7, tube: 1.5 }), { axis: [1, 0, 0], angle: Math.PI / 2 });
  const arch = f.translate(f.paint(ring, { color: '#c08050', material: 'sandstone' }), [
    x,
    HEIGHT.sample([x, 0, z])[0],
    z,
  ]);
  return f.union(land, arch, { blend: 1 });
}

/** Linear RGB from `#rrggbb`, by the formula of IEC 61966-2-1. */
export function linear(hex) {
  return [1, 3, 5].map((at) => {
    const encoded = parseInt(hex.slice(at, at + 2), 16) / 255;
    return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
  });
}
