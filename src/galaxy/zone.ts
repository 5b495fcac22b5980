import { refusal } from '../input/error.ts';
import { frozen } from '../input/frozen.ts';
import { integer, type Parameter } from '../input/parameter.ts';
import { withErrorContext, isRecord, readList } from '../input/record.ts';
import { MOST_ZONES } from './settings.ts';
import type { Galaxy, Zone } from './types.ts';
import { generateContents } from './zone/contents.ts';
import { placeExits } from './zone/exits.ts';

/** Catches the wrong kind of argument. The values of a file are for `loadGalaxy` to check. */
export function checkGalaxy(given: Galaxy): void {
  if (!(isRecord(given) && [given.zones, given.links, given.factions].every(Array.isArray) && isRecord(given.settings)))
    throw refusal(['galaxy'], given, 'what galaxy() or loadGalaxy() returns');
}

const zoneIndex = ({ zones }: Galaxy): Parameter<number> =>
  integer({ meaning: 'A zone', min: 0, max: zones.length - 1 });

/** Everything in one zone. It is generated anew on each call, unless the galaxy stores it. */
export function zoneOf(galaxy: Galaxy, id: number): Zone {
  return withErrorContext('zoneOf', () => {
    checkGalaxy(galaxy);
    const index = zoneIndex(galaxy).read(id, [], 'id');
    const { contents = generateContents(galaxy, index), ...summary } = galaxy.zones[index];
    return { ...summary, exits: placeExits(galaxy, index, contents.radius), ...contents };
  });
}

/** The galaxy with the contents of some zones written into it, to edit or to keep. */
export function storeZones(galaxy: Galaxy, ids: readonly number[]): Galaxy {
  return withErrorContext('storeZones', () => {
    checkGalaxy(galaxy);
    const chosen = readList(ids, MOST_ZONES, ['ids']).map((id, index) => zoneIndex(galaxy).read(id, ['ids'], index));
    const zones = galaxy.zones.map((zone, id) =>
      chosen.includes(id) ? { ...zone, contents: zone.contents ?? frozen(generateContents(galaxy, id)) } : zone,
    );
    return Object.freeze({ ...galaxy, zones: Object.freeze(zones.map((zone) => Object.freeze({ ...zone }))) });
  });
}
