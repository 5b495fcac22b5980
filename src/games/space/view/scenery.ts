/** The rows of a zone's fixtures: its bodies and their orbits, belts, stations and wormholes. */
import { STEPS_A_SECOND } from '../../../contract/limits.ts';
import type { Vector3 } from '../../../contract/values.ts';
import { best, polar } from '../../../galaxy/measure.ts';
import type { Zone } from '../../../galaxy/types.ts';
import type { Asset } from '../../../host/game/asset.ts';
import type { SceneRow } from '../../../host/game/game.ts';
import { atan2 } from '../../../math/portable.ts';
import { Random } from '../../../math/random.ts';
import { gasArt, rockyArt } from '../art/bodies.ts';
import { beltArt, depositArt, outpostArt, stationArt, wormholeArt } from '../art/fixtures.ts';
import { factionName, landmarkName } from '../names.ts';
import { galaxyOf, IDS_IN_ZONE, type Landmark, type Place } from '../places.ts';
import type { Seat } from '../rules/run.ts';
import type { Moving, Point } from '../state.ts';
import { offer, signpost } from './affordances.ts';
import { COLORS, factionColor } from './palette.ts';

/** In zone units: a station on its planet, and the pad under it. */
export const OUTPOST = { radius: 0.7, pad: 1.35 };
/** In radians: how far from noon a dock site is held, so that its relief casts shade. */
const MORNING = 0.75;
const KINDS = { sun: 'Sun', gasGiant: 'Gas giant', planet: 'Planet', planetoid: 'Planetoid' };

type Look = Partial<SceneRow>;

export function motionOf({ x, y, vx, vy }: Moving): { position: Vector3; velocity: Vector3 } {
  return { position: [x, 0, y], velocity: [vx, 0, vy] };
}

/** Caches the assets of the zone that was last drawn for each player. They are dropped when the zone changes. */
const assetCache = new WeakMap<object, { readonly zone: Zone; readonly bodies: Asset[]; readonly belts: Asset[] }>();

function zoneAssetsOf({ pilot, place: { zone } }: Seat): { bodies: Asset[]; belts: Asset[] } {
  let cached = assetCache.get(pilot);
  if (cached?.zone !== zone) {
    const bodies = zone.bodies.map((body, index) => {
      const sites = zone.stations.filter(({ host }) => host === index);
      const pads = sites.map(({ dockSite }) => ({ direction: dockSite, radius: OUTPOST.pad / body.radius }));
      return 'planet' in body ? rockyArt(body, pads) : gasArt(body);
    });
    const belts = zone.belts.map((belt, index) => beltArt(belt, new Random(zone.seed, `belt ${index}`)));
    assetCache.set(pilot, (cached = { zone, bodies, belts }));
  }
  return cached;
}

/** The heaviest sun lights the whole zone. Without one, a star far outside does. */
function daylightOf({ zone, suns }: Place): Point {
  const [x, y] = polar(8 * zone.radius, zone.id);
  return best(suns, ({ index }) => zone.bodies[index].mass) ?? { x, y };
}

function bodyLook(seat: Seat, landmark: Landmark, time: number): Look {
  const { zone } = seat.place;
  const [body, daylight] = [zone.bodies[landmark.index], daylightOf(seat.place)];
  const site = zone.stations.find(({ host }) => host === landmark.index)?.dockSite;
  const noon = atan2(daylight.y - landmark.y, daylight.x - landmark.x);
  const shine = landmark === daylight ? { intensity: 2.6 } : { intensity: 5, range: 14 * body.radius };
  return {
    kind: body.kind,
    rank: body.kind === 'sun' ? 1 : body.kind === 'planetoid' ? -1 : 0,
    color: COLORS.faint,
    leastPixels: 2.5,
    heading: site ? noon - atan2(site[2], site[0]) + MORNING : 'planet' in body ? time / 30 : 0,
    asset: zoneAssetsOf(seat).bodies[landmark.index],
    light: body.kind === 'sun' ? { color: body.colors[0], ...shine } : undefined,
    selection: { Kind: KINDS[body.kind], Mass: body.mass, Gravity: body.well.depth },
    operations: offer(seat, landmark.id, 'approach'),
  };
}

function stationLook(seat: Seat, { id, index }: Landmark, time: number): Look {
  const { run, place, ship } = seat;
  const { faction, host, dockSite } = place.zone.stations[index];
  const color = factionColor(run, faction);
  const shared = { color, rank: 3, selection: { Owner: factionName(galaxyOf(run), faction) } };
  if (ship?.order.kind !== 'docked' || ship.order.target !== id)
    return {
      ...shared,
      asset: stationArt(color),
      heading: time / 8,
      leastPixels: 9,
      operations: offer(seat, id, 'dock'),
    };
  const on = { row: place.bodies[host].id, direction: dockSite };
  return { ...shared, asset: outpostArt(color), radius: OUTPOST.radius, leastPixels: 9, on };
}

function wormholeLook(seat: Seat, { id, index }: Landmark, time: number, isOnRoute: boolean): Look {
  const galaxy = galaxyOf(seat.run);
  const { name, owner, security } = galaxy.zones[seat.place.zone.exits[index].to];
  const color = isOnRoute ? COLORS.route : COLORS.wormhole;
  const selection = { Owner: factionName(galaxy, owner), Security: security };
  const operations = offer(seat, id, 'jump');
  const look = { asset: wormholeArt(color), heading: -time / 2, leastPixels: 12 };
  return { ...look, label: `To ${name}`, color, rank: isOnRoute ? 5 : 2, selection, operations };
}

function depositLook(seat: Seat, { id }: Landmark, time: number): Look {
  const ore = id in seat.zone.ore ? seat.zone.ore[id] : 'not surveyed';
  const look = { asset: depositArt(ore === 0 ? 0 : 1), heading: time / 6, leastPixels: 5 };
  return { ...look, color: COLORS.ore, rank: -1, selection: { Ore: ore }, operations: offer(seat, id, 'mine') };
}

/** The purely visual rows: a circle for each orbit, the belts, the rim, and a far star where there is no sun. */
function decoration(seat: Seat, time: number): Omit<SceneRow, 'id'>[] {
  const { zone, points, suns } = seat.place;
  const orbits = zone.bodies.map(({ orbit }) => zone.orbits[orbit]).filter(({ period }) => period > 0);
  const circles = [...new Map(orbits.map((orbit) => [`${orbit.parent} ${orbit.distance}`, orbit])).values()];
  const { x, y } = daylightOf(seat.place);
  const star = { kind: 'star', position: [x, 0, y], radius: 200, light: { color: '#dfe8ff', intensity: 2.2 } } as const;
  return [
    {
      kind: 'rim',
      position: [0, 0, 0],
      color: COLORS.faint,
      path: { circle: zone.radius, opacity: 0.35, dashed: true },
    },
    ...circles.map(({ parent, distance }) => {
      const path = { circle: distance, opacity: 0.22 };
      return { kind: 'orbit', ...motionOf(points[parent ?? 0]), color: COLORS.faint, path };
    }),
    ...zone.belts.map(({ orbit, outer, period }, index) => {
      const [heading, asset] = [(2 * Math.PI * time) / period, zoneAssetsOf(seat).belts[index]];
      return { kind: 'belt', ...motionOf(points[orbit]), radius: outer, heading, asset };
    }),
    ...(suns.length === 0 ? [star] : []),
  ];
}

export function sceneryRows(seat: Seat): SceneRow[] {
  const [{ landmarks, zone }, time, next] = [seat.place, seat.zone.age / STEPS_A_SECOND, signpost(seat)];
  const looks = { body: bodyLook, station: stationLook, wormhole: wormholeLook, deposit: depositLook };
  const rows = landmarks.map((landmark): SceneRow => {
    const { id, kind, radius } = landmark;
    const look = looks[kind](seat, landmark, time, landmark === next);
    return { id, kind, radius, label: landmarkName(seat, landmark), ...motionOf(landmark), ...look };
  });
  const firstId = zone.id * IDS_IN_ZONE + landmarks.length;
  return [...rows, ...decoration(seat, time).map((row, index) => ({ ...row, id: firstId + index }))];
}
