import type { Galaxy, Point, Role } from '../types.ts';
import {
  bossMarker,
  discoveredMarker,
  entranceMarker,
  exitMarker,
  homeMarker,
  linkLines,
  routeLine,
  zoneMarker,
} from './markers.ts';
import { element, INK, polyline, words } from './markup.ts';

export const LEGEND_WIDTH = 300;
const [LEFT, FACTION_ROW, KEY_ROW] = [32, 50, 43];

const ROLE_NAMES: Record<Role, string> = {
  protagonist: 'protagonist',
  antagonist: 'antagonist',
  buffer: 'buffer',
  questGiver: 'quest giver',
  neutral: 'neutral',
  corporation: 'corporation',
};

type Key = readonly [meaning: string, draw: (at: Point) => string];

function keysOf({ zones, exit }: Galaxy): Key[] {
  // prettier-ignore
  const dash = ([x, y]: Point): string => polyline([[x - 14, y], [x + 15, y]]);
  const keys: (Key | false)[] = [
    ['Entrance', entranceMarker],
    exit !== null && ['Exit', exitMarker],
    zones.some(({ boss }) => boss) && ['Boss', bossMarker],
    ['Discovered zone', (at) => discoveredMarker(at, 5) + zoneMarker(at, 5, INK.text)],
    ['Unowned zone', (at) => zoneMarker(at, 5, INK.text)],
    ['Wormhole', (at) => linkLines(dash(at))],
    [exit === null ? 'Way to the quest giver' : 'Way to the exit', (at) => routeLine(dash(at))],
  ];
  return keys.filter((key) => key !== false);
}

const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`;

/** A column whose top left corner is the origin. */
export function drawLegend(galaxy: Galaxy): { markup: string[]; height: number } {
  const { kind, seed, zones, links, factions } = galaxy;
  const small = { fill: INK.dim, 'font-size': 12.5 };
  const markup = [
    words([LEFT, 66], kind.toUpperCase(), {
      fill: INK.bright,
      'font-size': 30,
      'font-weight': 300,
      'letter-spacing': 7,
    }),
    words([LEFT, 94], `Seed ${String(seed).length > 24 ? `${String(seed).slice(0, 24)}…` : seed}`, {
      fill: INK.text,
      'font-size': 15,
    }),
    words([LEFT, 115], `${counted(zones.length, 'zone')} · ${counted(links.length, 'wormhole')}`, small),
  ];
  let y = 115;
  const heading = (title: string): void => {
    markup.push(element('path', { d: `M${LEFT} ${y + 24}H${LEGEND_WIDTH - LEFT}`, stroke: INK.dim, opacity: 0.35 }));
    markup.push(words([LEFT, (y += 50)], title, { ...small, 'font-size': 11, 'letter-spacing': 2.5 }));
  };
  heading('FACTIONS AND THEIR HOMES');
  for (const { id, name, color, role } of factions) {
    const territory = counted(zones.filter(({ owner }) => owner === id).length, 'zone');
    y += FACTION_ROW;
    markup.push(
      homeMarker([LEFT + 15, y - 14], color),
      words([LEFT + 46, y - 17], name, { fill: color, 'font-size': 15, 'font-weight': 600 }),
      words([LEFT + 46, y], `${ROLE_NAMES[role]} · ${territory}`, small),
    );
  }
  heading('KEY');
  for (const [meaning, draw] of keysOf(galaxy)) {
    y += KEY_ROW;
    markup.push(draw([LEFT + 15, y - 10]), words([LEFT + 46, y - 5], meaning, { fill: INK.text, 'font-size': 14 }));
  }
  markup.push(words([LEFT, y + 34], 'A deeper tint is higher security.', small));
  return { markup, height: y + 64 };
}
