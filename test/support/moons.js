import { planet } from 'terrella';
import * as f from 'terrella/field';

export const MOON = planet({ preset: 'moon', seed: 3, palette: { low: '#a01818', mid: '#e07020', high: '#f0d040' } });

/** Each has the way back from one of its points to the plain moon's. */
export const MOONS = {
  moved: {
    field: f.translate(MOON.field, [5, -2, 1]),
    toMoon: ([x, y, z]) => [x - 5, y + 2, z - 1],
    center: [5, -2, 1],
    isRadial: true,
  },
  turned: {
    field: f.rotate(f.translate(MOON.field, [0, 3, 0]), { axis: [0, 0, 1], angle: Math.PI / 2 }),
    toMoon: ([x, y, z]) => [y, -x - 3, z],
    center: [-3, 0, 0],
    isRadial: true,
  },
  scaled: { field: f.scale(MOON.field, 2), toMoon: (point) => point, center: [0, 0, 0], isRadial: true },
  squashed: {
    field: f.scale(MOON.field, [1, 0.6, 1]),
    toMoon: ([x, y, z]) => [x, y / 0.6, z],
    center: [0, 0, 0],
    isRadial: true,
  },
  warped: {
    field: f.warp(MOON.field, [f.mul(f.coordinate('y'), 0.4), 0, 0]),
    toMoon: ([x, y, z]) => [x + 0.4 * y, y, z],
    center: [0, 0, 0],
    isRadial: false,
  },
  carved: {
    field: f.subtract(MOON.field, f.sphere({ radius: 0.6, center: [0.4, 0.3, 0.9] })),
    toMoon: (point) => point,
    center: [0, 0, 0],
    isRadial: false,
  },
};
