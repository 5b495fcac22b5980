/** Checks that the parts of a file agree: every index is in range, and the map is connected. */
import { describe, InputError, refusal, spellPath, type Path } from '../../input/error.ts';
import { graphOf, jumpsFrom } from '../map/graph.ts';
import type { Contents, Galaxy } from '../types.ts';
import { PATROL_STOPS } from '../zone/ships.ts';

/** A check that an index lies within a list of `count` things. */
const indexOf =
  (thing: string, count: number) =>
  (value: number | null, ...path: Path): void => {
    const choices = count > 0 ? `from 0 to ${count - 1}` : 'but there is none';
    if (value !== null && value >= count) throw refusal(path, value, `${thing}, ${choices}`);
  };

function checkContents(contents: Contents, factions: number, path: Path): void {
  const { orbits, bodies, stations, turrets, ships } = contents;
  const [orbit, faction] = [indexOf('an orbit', orbits.length), indexOf('a faction', factions)];
  orbits.forEach(({ parent }, at) => indexOf('an earlier orbit', at)(parent, ...path, 'orbits', at, 'parent'));
  for (const key of ['subzones', 'bodies', 'belts', 'stations', 'turrets'] as const)
    contents[key].forEach((thing, at) => orbit(thing.orbit, ...path, key, at, 'orbit'));
  stations.forEach(({ host, faction: holder }, at) => {
    faction(holder, ...path, 'stations', at, 'faction');
    if (!(host < bodies.length && 'planet' in bodies[host]))
      throw refusal([...path, 'stations', at, 'host'], host, 'the index of a rocky body');
  });
  turrets.forEach(({ station }, at) =>
    indexOf('a station', stations.length)(station, ...path, 'turrets', at, 'station'),
  );
  ships.forEach(({ patrol, faction: owner }, at) => {
    faction(owner, ...path, 'ships', at, 'faction');
    if (patrol.length < PATROL_STOPS) throw refusal([...path, 'ships', at, 'patrol'], patrol, `${PATROL_STOPS} orbits`);
    patrol.forEach((stop, index) => orbit(stop, ...path, 'ships', at, 'patrol', index));
  });
}

function checkUnique(values: readonly string[], pathOf: (index: number) => Path): void {
  const seen = new Map<string, number>();
  values.forEach((value, index) => {
    const first = seen.get(value);
    if (first !== undefined)
      throw new InputError(`${spellPath(pathOf(index))} repeats ${spellPath(pathOf(first))}; keep one`, pathOf(index));
    seen.set(value, index);
  });
}

function checkLinks({ zones, links, entrance }: Galaxy): void {
  links.forEach((link, at) => {
    link.forEach((end, side) => indexOf('a zone', zones.length)(end, 'links', at, side));
    if (link[0] === link[1]) throw refusal(['links', at], link, 'two different zones');
  });
  checkUnique(
    links.map((link) => `${Math.min(...link)} ${Math.max(...link)}`),
    (at) => ['links', at],
  );
  const lost = jumpsFrom(graphOf(zones.length, links), entrance).indexOf(-1);
  if (lost >= 0) {
    const message = `zone ${lost}, ${describe(zones[lost].name)}, cannot be reached from the entrance; add a link to it`;
    throw new InputError(message, ['zones', lost]);
  }
}

function checkFactions({ factions, zones }: Galaxy): void {
  factions.forEach(({ home, relations }, at) => {
    indexOf('a zone', zones.length)(home, 'factions', at, 'home');
    if (relations.length !== factions.length)
      throw refusal(['factions', at, 'relations'], relations, `${factions.length} numbers, one for each faction`);
    for (let other = 0; other < at; other++) {
      const returned = factions[other].relations[at];
      const expected = `${returned}, as in factions[${other}].relations[${at}], since relations are mutual`;
      if (relations[other] !== returned)
        throw refusal(['factions', at, 'relations', other], relations[other], expected);
    }
  });
}

export function checkReferences(galaxy: Galaxy): void {
  const { zones, factions } = galaxy;
  for (const key of ['factions', 'zones'] as const) {
    galaxy[key].forEach(({ id }, at) => {
      if (id !== at) throw refusal([key, at, 'id'], id, `${at}, its place in the list`);
    });
  }
  const zone = indexOf('a zone', zones.length);
  zone(galaxy.entrance, 'entrance');
  zone(galaxy.exit, 'exit');
  galaxy.discovered.forEach((known, at) => zone(known, 'discovered', at));
  checkFactions(galaxy);
  checkUnique(
    zones.map(({ name }) => name),
    (at) => ['zones', at, 'name'],
  );
  zones.forEach(({ owner, contents }, at) => {
    indexOf('a faction', factions.length)(owner, 'zones', at, 'owner');
    if (contents) checkContents(contents, factions.length, ['zones', at, 'contents']);
  });
  checkLinks(galaxy);
}
