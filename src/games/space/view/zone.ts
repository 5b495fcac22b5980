/** The scene of the zone that a player is in. */
import type { Player, Scene, SceneRow } from '../../../host/game/game.ts';
import { atan2 } from '../../../math/portable.ts';
import { normalized, addScaled, cross } from '../../../math/vector.ts';
import { blastArt, crateArt, shotArt, waypointArt } from '../art/fixtures.ts';
import { shipArt, turretArt } from '../art/ships.ts';
import { skyArt } from '../art/sky.ts';
import { factionName, nameAmong } from '../names.ts';
import { FIRST_FREE_ID, galaxyOf, landmarkIn } from '../places.ts';
import { threatens } from '../rules/hostility.ts';
import { hullOf } from '../rules/market.ts';
import { targetIn } from '../rules/orders.ts';
import type { Seat } from '../rules/run.ts';
import { isDocked, type Craft } from '../state.ts';
import { COMBAT } from '../tuning.ts';
import { offer } from './affordances.ts';
import { fieldsOf } from './fields.ts';
import { COLORS, liveryOf } from './palette.ts';
import { motionOf, OUTPOST, sceneryRows } from './scenery.ts';

const WAYPOINT = FIRST_FREE_ID - 1;
/** A ship is drawn larger than it is solid, so that it reads beside a planet. */
const ENLARGEMENT = 1.9;

function craftRow(seat: Seat, craft: Craft, players: readonly Player[]): SceneRow {
  const { run, ship } = seat;
  const { id, role, loadout, radius } = craft;
  const [livery, isOwn] = [liveryOf(run, craft), craft === ship];
  const isHostile = ship !== undefined && threatens(seat, craft, ship);
  const isNotable = role === 'boss' || role === 'player' || seat.pilot.contacts.includes(id);
  return {
    id,
    kind: role === 'turret' ? role : 'ship',
    label: nameAmong(players, run, craft),
    rank: isNotable && !isOwn ? 4 : -1,
    color: isHostile ? COLORS.hostile : livery,
    ...motionOf(craft),
    heading: atan2(craft.hy, craft.hx),
    radius: role === 'turret' ? radius : ENLARGEMENT * radius,
    leastPixels: role === 'turret' ? 2 : isOwn ? 13 : role === 'boss' ? 12 : 7,
    asset: role === 'turret' ? turretArt(livery) : shipArt(loadout.hull, livery),
    selection: {
      Faction: factionName(galaxyOf(run), craft.faction),
      Hostile: isHostile,
      Hull: hullOf(craft),
      Weapons: loadout.weapons,
    },
    operations: isOwn ? undefined : offer(seat, id, 'attack', 'approach'),
  };
}

/** A docked ship is shown on the pad, beside the station that stands there. */
function parked({ place }: Seat, { order }: Craft): Partial<SceneRow> {
  const station = order.kind === 'docked' ? landmarkIn(place, order.target) : undefined;
  if (!station) return {};
  const { host, dockSite } = place.zone.stations[station.index];
  const { id, radius } = place.bodies[host];
  const aside = normalized(cross(dockSite, [0, 1, 0]));
  const direction = addScaled(dockSite, aside, (0.78 * OUTPOST.pad) / radius);
  return { on: { row: id, direction }, radius: 0.4 * OUTPOST.radius, leastPixels: 0, heading: 0 };
}

/** Where the player's ship is bound. */
function waypointRows(seat: Seat): SceneRow[] {
  const order = seat.ship?.order;
  const target = order && 'target' in order && order.kind !== 'docked' ? targetIn(seat, order.target) : undefined;
  const goal = order?.kind === 'fly' ? { x: order.x, y: order.y, vx: 0, vy: 0, radius: 0 } : target;
  if (!goal) return [];
  const asset = waypointArt(order?.kind === 'attack' ? COLORS.hostile : COLORS.you);
  const radius = goal.radius > 10 ? 0 : 6 + 2 * goal.radius;
  return [{ id: WAYPOINT, kind: 'waypoint', ...motionOf(goal), radius, leastPixels: 13, asset }];
}

export function zoneScene(seat: Seat, players: readonly Player[]): Scene {
  const { crafts, shots, crates, blasts } = seat.zone;
  const [ours, theirs] = [shotArt(COLORS.you), shotArt(COLORS.hostile)];
  const rows: SceneRow[] = [
    ...sceneryRows(seat),
    ...crafts
      .filter((craft) => craft === seat.ship || !isDocked(craft))
      .map((craft) => ({ ...craftRow(seat, craft, players), ...parked(seat, craft) })),
    ...shots.map((shot) => {
      const look = { radius: 2, leastPixels: 4, asset: shot.byPlayer ? ours : theirs };
      return { id: shot.id, kind: 'shot', ...motionOf(shot), heading: atan2(shot.vy, shot.vx), ...look };
    }),
    ...crates.map(({ id, x, y, ore }): SceneRow => {
      const operations = offer(seat, id, 'approach').map((affordance) => ({ ...affordance, label: 'Collect' }));
      const look = { label: 'Cargo', color: COLORS.ore, radius: 1.5, leastPixels: 5, asset: crateArt() };
      return { id, kind: 'crate', position: [x, 0, y], ...look, selection: { Ore: ore }, operations };
    }),
    ...blasts.map(({ id, x, y, radius, secondsLeft }): SceneRow => {
      const grown = radius * (1.3 - secondsLeft / COMBAT.blastSeconds);
      return { id, kind: 'blast', position: [x, 0, y], radius: grown, leastPixels: 6, asset: blastArt() };
    }),
    ...waypointRows(seat),
  ];
  // Listed always, so that clients keep them between one shot and the next.
  const assets = [skyArt(), ours, theirs, blastArt(), crateArt()];
  return { rows, fields: fieldsOf(seat), assets };
}
