/** The symbols of the map, which its legend shares. */
import { indices, polar } from '../measure.ts';
import type { Point } from '../types.ts';
import { circle, element, INK, polyline } from './markup.ts';

export const MARKER_RADIUS = 15;
export const MARKER_COLORS = { entrance: '#6dffb8', exit: '#ffe27a', boss: '#ff4f64' };

function star([x, y]: Point, points: number, outer: number, inner: number): string {
  const corners = indices(2 * points).map((corner): Point => {
    const [across, down] = polar(corner % 2 === 0 ? outer : inner, (Math.PI * corner) / points - Math.PI / 2);
    return [x + across, y + down];
  });
  return `${polyline(corners)}Z`;
}

function badge(kind: string, at: Point, color: string, ...inner: string[]): string {
  const halo = circle(at, MARKER_RADIUS + 6, { fill: color, opacity: 0.16 });
  const ring = circle(at, MARKER_RADIUS - 2, { fill: INK.space, stroke: color, 'stroke-width': 2 });
  return element('g', { class: kind }, halo, ring, ...inner);
}

export const homeMarker = (at: Point, color: string): string =>
  badge('home', at, color, element('path', { d: star(at, 5, 9.5, 4), fill: color }));

export function entranceMarker(at: Point): string {
  const [[x, y], fill] = [at, MARKER_COLORS.entrance];
  // prettier-ignore
  const arrow = polyline([[x - 5, y - 7], [x + 8, y], [x - 5, y + 7], [x - 2, y]]);
  return badge('entrance', at, fill, element('path', { d: `${arrow}Z`, fill }));
}

export function exitMarker(at: Point): string {
  const color = MARKER_COLORS.exit;
  const inner = circle(at, 7.5, { fill: 'none', stroke: color, 'stroke-width': 2 });
  return badge('exit', at, color, inner, circle(at, 3, { fill: color }));
}

export function bossMarker(at: Point): string {
  const fill = MARKER_COLORS.boss;
  return element(
    'g',
    { class: 'boss' },
    circle(at, MARKER_RADIUS + 6, { fill, opacity: 0.18 }),
    element('path', { d: star(at, 8, MARKER_RADIUS + 1, 8.5), fill, stroke: INK.space }),
    circle(at, 4.5, { fill: INK.space }),
  );
}

export const zoneMarker = (at: Point, radius: number, fill: string): string =>
  circle(at, radius, { class: 'zone', fill, stroke: INK.space, 'stroke-width': 2 });

export const discoveredMarker = (at: Point, radius: number): string =>
  circle(at, radius + 3.5, { fill: 'none', stroke: MARKER_COLORS.entrance, 'stroke-width': 1.3 });

export const linkLines = (d: string): string =>
  element('path', { class: 'links', d, fill: 'none', stroke: INK.link, 'stroke-width': 1.4, opacity: 0.5 });

export const routeLine = (d: string): string =>
  element('path', { d, fill: 'none', stroke: INK.bright, 'stroke-width': 3.2, 'stroke-dasharray': '0.1 7' });
