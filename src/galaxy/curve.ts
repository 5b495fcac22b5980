/** Curves as settings: straight lines between points, level beyond the first and the last. */
import { declare, toNumber, type Parameter } from '../input/parameter.ts';

export type Curve = readonly (readonly [x: number, y: number])[];

const MOST_POINTS = 16;

export function curve(about: {
  meaning: string;
  unit?: string;
  default: Curve;
  min: number;
  max: number;
}): Parameter<Curve> {
  const { min, max, ...rest } = about;
  const allowed = `1 to ${MOST_POINTS} points as [[x, y], …], with x rising and y from ${min} to ${max}`;
  const point = { type: 'array', items: { type: 'number' }, minItems: 2, maxItems: 2 };
  const schema = { type: 'array', items: point, minItems: 1, maxItems: MOST_POINTS };
  return declare<Curve>({ ...rest, allowed, schema }, (given) => {
    if (!Array.isArray(given) || given.length < 1 || given.length > MOST_POINTS) return undefined;
    const points = Array.from(given, (pair: unknown): [number, number] =>
      Array.isArray(pair) && pair.length === 2 ? [toNumber(pair[0]), toNumber(pair[1])] : [NaN, NaN],
    );
    const isSound = points.every(
      ([x, y], at) => Math.abs(x) <= 1e9 && y >= min && y <= max && (at === 0 || x > points[at - 1][0]),
    );
    return isSound ? points : undefined;
  });
}

export function valueAt(points: Curve, x: number): number {
  const next = points.findIndex((point) => point[0] > x);
  if (next <= 0) return points[next === 0 ? 0 : points.length - 1][1];
  const [[x0, y0], [x1, y1]] = [points[next - 1], points[next]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

export const lowest = (points: Curve): number => Math.min(...points.map(([, y]) => y));
export const highest = (points: Curve): number => Math.max(...points.map(([, y]) => y));
