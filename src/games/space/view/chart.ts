/** The scene of the galaxy, as far as it has been discovered. A zone's row has its number. */
import type { Field } from '../../../contract/fields.ts';
import type { Vector3 } from '../../../contract/values.ts';
import { defineAsset } from '../../../host/game/asset.ts';
import type { Scene, SceneRow } from '../../../host/game/game.ts';
import { parseHexColor } from '../../../math/srgb.ts';
import { addScaled } from '../../../math/vector.ts';
import { remembered, toSvg } from '../art/facets.ts';
import { waypointArt } from '../art/fixtures.ts';
import { skyArt } from '../art/sky.ts';
import { factionName } from '../names.ts';
import { galaxyOf, goalOf, IDS_IN_ZONE, wayFrom } from '../places.ts';
import type { Seat } from '../rules/run.ts';
import { offer } from './affordances.ts';
import { COLORS, factionColor } from './palette.ts';

/** On the map: how far a zone's owner tints it. */
const TERRITORY = 190;
const REACH = 10_000;

/** A zone that has been visited is filled in. */
const markArt = remembered((color: string, isVisited: number) => {
  const fill = isVisited ? color : COLORS.night;
  return defineAsset({ svg: toSvg(`<circle r=".8" fill="${fill}" stroke="${color}" stroke-width=".3"/>`) });
});

export function chartScene(seat: Seat): Scene {
  const { run, zone: here, place } = seat;
  const galaxy = galaxyOf(run);
  const at = (id: number): Vector3 => [galaxy.zones[id].position[0], 0, galaxy.zones[id].position[1]];
  const zones = run.discovered.map((id): SceneRow => {
    const { name, owner, security, boss } = galaxy.zones[id];
    const color = factionColor(run, owner);
    const wormhole = place.landmarks.find(
      ({ kind, index }) => kind === 'wormhole' && place.zone.exits[index].to === id,
    );
    const selection = { Owner: factionName(galaxy, owner), Security: security, Boss: boss || undefined };
    const look = { color, radius: 5, leastPixels: 6, asset: markArt(color, +(id in run.zones)) };
    const label = id === goalOf(run) ? `${name} (your goal)` : name;
    const operations = wormhole && offer(seat, wormhole.id, 'jump');
    return {
      id,
      kind: 'zone',
      label,
      position: at(id),
      ...look,
      selection: selection as SceneRow['selection'],
      operations,
    };
  });

  const [next] = wayFrom(run, here.id);
  const known = galaxy.links.filter((link) => link.every((id) => run.discovered.includes(id)));
  const links = known.map(([from, to]): SceneRow => {
    const isNext = [here.id, next].every((id) => id === from || id === to);
    const path = { points: [[0, 0, 0] as const, addScaled(at(to), at(from), -1)], opacity: isNext ? 1 : 0.5 };
    const color = isNext ? COLORS.route : COLORS.faint;
    return { id: (1 + from) * IDS_IN_ZONE + to, kind: 'link', position: at(from), color, path };
  });
  const marker = { kind: 'here', position: at(here.id), radius: 14, leastPixels: 18, asset: waypointArt(COLORS.you) };

  const owned = run.discovered.filter((id) => galaxy.zones[id].owner !== null);
  const splats = owned.map((id) => {
    const [red, green, blue] = parseHexColor(factionColor(run, galaxy.zones[id].owner));
    return { center: at(id), radius: TERRITORY, value: [red, green, blue, 0.22] };
  });
  const territory: Field = {
    type: 'color2',
    domain: { min: [-REACH, 0, -REACH], max: [REACH, 0, REACH] },
    units: 'sRGB',
    source: { kind: 'splats', falloff: 'peaked', accumulate: 'over', splats },
  };
  return { rows: [...zones, ...links, { id: IDS_IN_ZONE - 1, ...marker }], fields: { territory }, assets: [skyArt()] };
}
