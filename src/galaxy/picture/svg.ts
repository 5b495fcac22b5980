/** The map of a galaxy, as a picture. */
import { withErrorContext } from '../../input/record.ts';
import { Random } from '../../math/random.ts';
import { goalIn } from '../galaxy.ts';
import { graphOf, route } from '../map/graph.ts';
import { indices } from '../measure.ts';
import type { Galaxy, MapZone, Point } from '../types.ts';
import { checkGalaxy } from '../zone.ts';
import { placeLabels } from './labels.ts';
import { drawLegend, LEGEND_WIDTH } from './legend.ts';
import * as markers from './markers.ts';
import { circle, element, escaped, INK, polyline, words } from './markup.ts';
import { drawTerritories } from './territories.ts';

/** In pixels: the side of the square that each zone has to itself, on average, which leaves room for its name. */
const PITCH = 112;
const MARGIN = 100;
const FONT = 'Inter, "Segoe UI", "Helvetica Neue", Arial, sans-serif';
/** Text cannot be measured without a renderer, so this is a generous mean letter width, in ems. */
const LETTER_WIDTH = 0.58;

interface Frame {
  readonly positions: readonly Point[];
  readonly width: number;
  readonly height: number;
}

/** North is up. The picture grows with the number of zones, so that names keep their size. */
function frameOf({ zones }: Galaxy): Frame {
  const [xs, ys] = [0, 1].map((axis) => zones.map(({ position }) => position[axis]));
  const [left, top] = [Math.min(...xs), Math.max(...ys)];
  const [across, down] = [Math.max(...xs) - left, top - Math.min(...ys)];
  // An edited map may be a line or a point.
  const longer = Math.max(across, down, 1e-6);
  const scale = PITCH * Math.sqrt(zones.length / Math.max(across * down, (longer * longer) / 4));
  const positions = zones.map((_, id): Point => [MARGIN + (xs[id] - left) * scale, MARGIN + (top - ys[id]) * scale]);
  return { positions, width: Math.ceil(across * scale + 2 * MARGIN), height: Math.ceil(down * scale + 2 * MARGIN) };
}

/** Stars, and a haze that shows the density. */
function drawSky({ seed, zones }: Galaxy, { positions, width, height }: Frame): string[] {
  const random = new Random(seed, 'galaxy picture');
  const stops = [0.5, 0].map((opacity, offset) =>
    element('stop', { offset, 'stop-color': '#3b4a9c', 'stop-opacity': opacity }),
  );
  const haze = zones.map(({ id, density }) =>
    circle(positions[id], 1.6 * PITCH, { opacity: 0.04 + 0.24 * density * density }),
  );
  const stars = indices(4 * zones.length).map(() =>
    circle([random.between(0, width), random.between(0, height)], random.between(0.4, 1.1), {
      opacity: random.between(0.1, 0.5),
    }),
  );
  return [
    element('radialGradient', { id: 'haze' }, ...stops),
    element('g', { fill: 'url(#haze)' }, ...haze),
    element('g', { fill: INK.bright }, ...stars),
  ];
}

function drawLinks(galaxy: Galaxy, { positions }: Frame): string[] {
  const { zones, links, entrance } = galaxy;
  const lines = markers.linkLines(links.map((link) => polyline(link.map((zone) => positions[zone]))).join(''));
  const way = route(graphOf(zones.length, links), entrance, goalIn(galaxy));
  return [lines, markers.routeLine(polyline(way.map((zone) => positions[zone])))];
}

interface Look {
  readonly markup: string;
  readonly radius: number;
  /** Set where the zone is a landmark, whose name stands out. */
  readonly color?: string;
}

function lookOf(
  { factions, entrance, exit, discovered }: Galaxy,
  { id, owner, boss, density }: MapZone,
  at: Point,
): Look {
  const landmark = (markup: string, color: string): Look => ({ markup, radius: markers.MARKER_RADIUS + 2, color });
  const resident = factions.find(({ home }) => home === id);
  if (id === entrance) return landmark(markers.entranceMarker(at), markers.MARKER_COLORS.entrance);
  if (id === exit) return landmark(markers.exitMarker(at), markers.MARKER_COLORS.exit);
  if (boss) return landmark(markers.bossMarker(at), markers.MARKER_COLORS.boss);
  if (resident) return landmark(markers.homeMarker(at, resident.color), INK.bright);
  const radius = 4.5 + 2.5 * density;
  const dot = markers.zoneMarker(at, radius, owner === null ? INK.text : factions[owner].color);
  return discovered.includes(id)
    ? { markup: dot + markers.discoveredMarker(at, radius), radius: radius + 4 }
    : { markup: dot, radius };
}

function drawZones(galaxy: Galaxy, { positions }: Frame): string[] {
  const looks = galaxy.zones.map((zone) => lookOf(galaxy, zone, positions[zone.id]));
  const labels = looks.map(({ radius, color }, id) => {
    const height = color ? 17 : 13.5;
    const width = galaxy.zones[id].name.length * height * LETTER_WIDTH * (color ? 1.1 : 1);
    return { at: positions[id], clear: radius, width, height };
  });
  const names = placeLabels(labels, galaxy.links).map(([x, y], id) => {
    const [{ color }, { height }] = [looks[id], labels[id]];
    const emphasis = color ? { fill: color, 'font-size': height, 'font-weight': 700 } : undefined;
    return words([x, y + 0.35 * height], galaxy.zones[id].name, { ...emphasis });
  });
  const outline = { stroke: INK.space, 'stroke-width': 3, 'stroke-opacity': 0.6, 'paint-order': 'stroke' };
  return [
    ...looks.map(({ markup }) => markup),
    element('g', { class: 'names', fill: INK.text, 'font-size': 13.5, 'text-anchor': 'middle', ...outline }, ...names),
  ];
}

function drawGalaxy(galaxy: Galaxy): string {
  const [frame, legend] = [frameOf(galaxy), drawLegend(galaxy)];
  // The legend is scaled to the map, so that it can still be read when a large one is shrunk to fit a screen.
  const height = Math.max(frame.height, legend.height);
  const zoom = Math.min(height / legend.height, 1 + height / 3000);
  const width = Math.ceil(frame.width + LEGEND_WIDTH * zoom);
  const size = { width, height, viewBox: `0 0 ${width} ${height}` };
  const style = { 'font-family': FONT, 'stroke-linecap': 'round', 'stroke-linejoin': 'round' };
  const map = [
    ...drawSky(galaxy, frame),
    ...drawTerritories(galaxy, frame.positions, 0.7 * MARGIN),
    ...drawLinks(galaxy, frame),
    ...drawZones(galaxy, frame),
  ];
  return element(
    'svg',
    { xmlns: 'http://www.w3.org/2000/svg', ...size, ...style },
    element('title', {}, escaped(`Map of the ${galaxy.kind}, seed ${galaxy.seed}`)),
    element('rect', { width, height, fill: INK.space }),
    element('g', { id: 'map', transform: `translate(0 ${(height - frame.height) / 2})` }, ...map),
    element('rect', { x: frame.width, width: width - frame.width, height, fill: '#0e1324' }),
    element(
      'g',
      { id: 'legend', transform: `translate(${frame.width} 0) scale(${zoom.toFixed(3)})` },
      ...legend.markup,
    ),
  );
}

/** The text of an SVG file: territories, links, names, landmarks and a legend. */
export function galaxySvg(galaxy: Galaxy): string {
  withErrorContext('galaxySvg', () => checkGalaxy(galaxy));
  return `${drawGalaxy(galaxy)}\n`;
}
