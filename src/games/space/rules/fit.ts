/** What a loadout can do, and new craft. */
import { CATALOGUE, type Drive, type Hold, type Hull, type Loadout, type Weapon } from '../../../galaxy/catalogue.ts';
import type { PlayerShip } from '../../../galaxy/types.ts';
import { cos, sin } from '../../../math/portable.ts';
import { HOLD, type Craft, type Run } from '../state.ts';
import { FLIGHT } from '../tuning.ts';

export interface Fit {
  readonly hull: Hull;
  readonly drive: Drive;
  readonly hold: Hold;
  readonly weapons: readonly Weapon[];
  readonly acceleration: number;
  /** The ranges of the shortest-range and the longest-range weapon. */
  readonly shortestRange: number;
  readonly longestRange: number;
}

const fits = new WeakMap<Loadout, Fit>();

export function fitOf({ loadout }: Pick<Craft, 'loadout'>): Fit {
  let fit = fits.get(loadout);
  if (!fit) {
    const [hull, drive] = [CATALOGUE.hulls[loadout.hull], CATALOGUE.drives[loadout.drive]];
    const weapons = loadout.weapons.map((name) => CATALOGUE.weapons[name]);
    const ranges = weapons.map(({ range }) => range);
    const [shortestRange, longestRange] = [Math.min(...ranges), Math.max(...ranges)];
    const hold = CATALOGUE.holds[loadout.hold];
    fit = { hull, drive, hold, weapons, acceleration: drive.thrust / hull.mass, shortestRange, longestRange };
    fits.set(loadout, fit);
  }
  return fit;
}

/** Gives a craft a loadout, and keeps the share of its health that it had. */
export function equip(craft: Craft, loadout: Loadout): void {
  const { hull } = fitOf({ loadout });
  craft.health *= hull.health / fitOf(craft).hull.health;
  craft.radius = FLIGHT.girth * hull.length;
  craft.reloads = loadout.weapons.map(() => 0);
  craft.loadout = loadout;
}

export function newCraft(
  run: Run,
  { role, pilot, faction, index }: Pick<Craft, 'role' | 'pilot' | 'faction' | 'index'>,
  { position: [x, y], heading, loadout }: PlayerShip,
): Craft {
  const { length, health } = fitOf({ loadout }).hull;
  // prettier-ignore
  return {
    x, y, vx: 0, vy: 0, id: run.nextId++, role, pilot, faction, index,
    loadout, radius: FLIGHT.girth * length, hx: cos(heading), hy: sin(heading),
    health, heat: 0, jammed: false, reloads: loadout.weapons.map(() => 0), firing: false,
    cargo: 0, order: HOLD, enemy: null, stop: 0,
  };
}
