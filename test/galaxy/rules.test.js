// One file, so that the 400 galaxies are generated once. `npm run sweep:galaxies` checks every zone of each.
import fc from 'fast-check';
import { planet } from 'terrella';
import { CATALOGUE, galaxy, zoneOf } from 'terrella/galaxy';
import { describe, expect, test } from 'vitest';
import { WORDS } from '../../src/galaxy/map/words.ts';
import { checkMap, jumpsFrom, newTally } from '../support/galaxy-rules.js';
import { oddSettings } from '../support/galaxy-settings.js';
import { checkZone, countPlanets, proveApart, sampleApart, worstDeviation } from '../support/zone-rules.js';

const seeds = Array.from({ length: 200 }, (_, seed) => seed);
const [tutorials, sectors] = ['tutorial', 'sector'].map((kind) => seeds.map((seed) => galaxy({ kind, seed })));

const zonesOf = (map) => map.zones.map(({ id }) => zoneOf(map, id));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const expectMet = (tally, ...names) => expect(names.filter((name) => tally[name] === 0)).toEqual([]);

describe('the map', () => {
  test('a tutorial meets every rule at 200 seeds', () => {
    const tally = newTally();
    for (const map of tutorials) checkMap(map, tally);
    expect([tally.galaxies, tally.links, tutorials[0].zones.length]).toEqual([200, 200 * 96, 64]);
    expect(tutorials[0].settings.influence).toBe(0.5);
    expectMet(tally, 'unowned', 'owned', 'contested');
  });

  test('a sector meets every rule at 200 seeds, some only after its chokepoints are repaired', () => {
    const tally = newTally();
    for (const map of sectors) checkMap(map, tally);
    expect([tally.galaxies, tally.bosses, tally.thinned, sectors[0].zones.length]).toEqual([200, 600, 0, 196]);
    expectMet(tally, 'unowned', 'owned', 'contested', 'chokepoints repairs');
  });

  test.each([
    ['influence', { kind: 'tutorial', influence: 4 }],
    ['chokepoints', { kind: 'sector', zones: 100, map: { links: 2 } }],
  ])('the repair of %s mends layouts that lack a needed zone', (repair, options) => {
    const tally = newTally();
    for (const seed of seeds.slice(0, 8)) checkMap(galaxy({ ...options, seed }), tally);
    expect(tally[`${repair} repairs`]).toBeGreaterThanOrEqual(6);
  });

  test('zones are blue noise, and lie closer where the density is high', () => {
    const gaps = sectors.slice(0, 5).flatMap(({ zones }) =>
      zones.map(({ position: [x, y], density }, own) => {
        const others = zones.filter(({ id }) => id !== own);
        return {
          density,
          gap: Math.min(...others.map(({ position }) => Math.hypot(position[0] - x, position[1] - y))),
        };
      }),
    );
    const [thin, thick] = [({ density }) => density < 0.25, ({ density }) => density > 0.75].map((holds) =>
      gaps.filter(holds).map(({ gap }) => gap),
    );
    expect(Math.min(thin.length, thick.length)).toBeGreaterThan(50);
    expect(mean(thin) / mean(thick)).toBeGreaterThan(1.25);
    // In white noise, about one zone in six would be nearer to another than half the mean.
    for (const list of [thin, thick]) expect(Math.min(...list) / mean(list)).toBeGreaterThan(0.5);
  });

  test('every five letters of a name come from one word of the list, and most names are new', () => {
    const text = WORDS.map((word) => `^^^^${word}$`).join(' ');
    const names = sectors.slice(0, 5).flatMap(({ zones }) => zones.map(({ name }) => name.toLowerCase()));
    const runs = names.flatMap((name) => [...`${name}$`].map((_, at) => `^^^^${name}$`.slice(at, at + 5)));
    expect(runs.filter((run) => !text.includes(run))).toEqual([]);
    expect(names.filter((name) => !WORDS.includes(name)).length).toBeGreaterThan(names.length / 2);
  });

  test('names take a second word when the chain runs out', () => {
    const names = galaxy({ map: { nameLength: [14, 14] } }).zones.map(({ name }) => name);
    expect(new Set(names).size).toBe(64);
    expect(names.filter((name) => name.includes(' ')).length).toBeGreaterThan(0);
  });
});

describe('zones', () => {
  // Of every galaxy, the entrance, and by turns a boss or the quest giver and some other zone.
  const chosen = [...tutorials, ...sectors].flatMap((map) => {
    const landmark = map.zones.find(({ boss }) => boss)?.id ?? map.factions[3].home;
    return [map.entrance, map.seed % 2 ? landmark : map.seed % 64].map((id) => [zoneOf(map, id), map]);
  });

  test('meet every rule, in both kinds at 200 seeds', () => {
    const tally = newTally();
    for (const [zone, map] of chosen) checkZone(zone, map, tally);
    expect(tally.zones).toBe(800);
    expectMet(tally, 'sun', 'gasGiant', 'planet', 'planetoid', 'belts', 'twins', 'moons', 'rosette bodies');
    expectMet(tally, 'L2', 'L4', 'L5', 'ports', 'ships', 'boss ships', 'exits');
  });

  test('hold no two bodies that can ever overlap, by proof from the tree of orbits', () => {
    const tally = newTally();
    for (const [zone] of chosen) proveApart(zone, tally);
    expect(tally.pairs).toBeGreaterThan(150_000);
  });

  test('hold none that overlap at sampled times', () => {
    const tally = newTally();
    chosen.forEach(([zone], place) => sampleApart(zone, [0, 37 * place, 1e5 * Math.sqrt(place)], tally));
    expect(tally.sampled).toBeGreaterThan(450_000);
  });

  test('are fit for play: the slowest drive outruns every station, and the weakest leaves every well', () => {
    const [drives, hulls] = [CATALOGUE.drives, CATALOGUE.hulls].map(Object.values);
    const speeds = chosen.flatMap(([{ stations, orbits }]) =>
      stations.map(({ orbit }) => (2 * Math.PI * orbits[orbit].distance) / orbits[orbit].period),
    );
    expect(speeds.length).toBeGreaterThan(400);
    expect(Math.max(...speeds)).toBeLessThan(Math.min(...drives.map(({ topSpeed }) => topSpeed)) / 4);
    const bodies = chosen.flatMap(([zone]) => zone.bodies);
    const issued = hulls.filter(({ appeal }) => Object.keys(appeal).length > 0);
    const weakest = Math.min(...drives.map(({ thrust }) => thrust)) / Math.max(...issued.map(({ mass }) => mass));
    expect(bodies.filter(({ well, radius }) => well.depth >= weakest || well.reach <= radius)).toEqual([]);
    expect(bodies.filter(({ kind, radius }) => kind === 'planet' && (radius < 15 || radius > 60))).toEqual([]);
  });

  test('carry definitions that planet() takes', () => {
    const rocky = chosen[0][0].bodies.filter((body) => body.planet);
    expect(rocky.length).toBeGreaterThan(0);
    for (const body of rocky) expect(planet(body.planet).toJSON()).toMatchObject(body.planet);
  });

  test('change in nothing else when the planet settings change', () => {
    const planets = { ice: 1, active: 0, eroded: 1, aeolian: 0.9 };
    const [usual, changed] = [tutorials[5], galaxy({ seed: 5, planets })].map(zonesOf);
    const bare = (zones) => JSON.stringify(zones, (key, value) => (key === 'planet' ? value.seed : value));
    expect(bare(changed)).toBe(bare(usual));
    const looks = (zones) => zones.flatMap(({ bodies }) => bodies.flatMap((body) => body.planet ?? []));
    const isForced = ({ material, active, eroded }) => material === 'ice' && !active && eroded;
    expect([looks(changed).every(isForced), looks(usual).every(isForced)]).toEqual([true, false]);
    expect(new Set(looks(usual).map(({ seed }) => seed)).size).toBe(looks(usual).length);
  });

  test('match the shares of archetypes and switches over 10,000 of them', () => {
    const counts = new Array(16).fill(0);
    for (let zone = 0; zone < 10_000; zone++)
      countPlanets(zoneOf(tutorials[zone % 200], Math.floor(zone / 200)), counts);
    expect(Math.min(...counts)).toBeGreaterThan(1000);
    // Of 22 fair shares, one strays this far in about one sweep of 700.
    expect(worstDeviation(counts)).toBeLessThan(4);
  });

  test('have more stations and ships nearer a home, and ships only of factions that reach them', () => {
    const rows = sectors.slice(0, 2).flatMap((map) => {
      const fromHomes = map.factions.map(({ home }) => jumpsFrom(196, map.links, home));
      return zonesOf(map).map(({ id, owner, stations, ships }) => {
        const strays = ships.filter(({ faction }) => fromHomes[faction]?.[id] > map.factions[faction]?.influence);
        expect(strays).toEqual([]);
        const own = ships.filter(({ faction }) => faction === owner);
        return { jumps: fromHomes[owner]?.[id], stations: stations.length, ships: own.length };
      });
    });
    for (const key of ['stations', 'ships']) {
      const [near, far] = [1, 4].map((at) => mean(rows.filter(({ jumps }) => jumps === at).map((row) => row[key])));
      expect(near).toBeGreaterThan(1.5 * far);
    }
  });

  test("fit ships to their faction's tastes", () => {
    const [miners, couriers] = ['Anvil Deep Mining', 'Duskline Couriers'].map((name) =>
      chosen.flatMap(([{ ships }, { factions }]) => ships.filter(({ faction }) => factions[faction]?.name === name)),
    );
    const speed = (ships) => mean(ships.map(({ loadout }) => CATALOGUE.drives[loadout.drive].topSpeed));
    const room = (ships) => mean(ships.map(({ loadout }) => CATALOGUE.holds[loadout.hold].capacity));
    expect(speed(couriers)).toBeGreaterThan(1.25 * speed(miners));
    expect(room(miners)).toBeGreaterThan(2 * room(couriers));
  });
});

test('every rule holds at settings far from the defaults', () => {
  const tally = newTally();
  const check = (options) => {
    const map = galaxy(options);
    checkMap(map, tally);
    for (const id of [map.entrance, map.factions[0].home, 0, 31]) {
      const zone = zoneOf(map, id);
      checkZone(zone, map, tally);
      proveApart(zone, tally);
    }
  };
  fc.assert(fc.property(oddSettings, check), { numRuns: 20 });
  expect(tally.zones).toBe(80);
});
