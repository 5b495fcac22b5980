// Settings far from the defaults, all of which the generator accepts.
import fc from 'fast-check';

const real = (min, max) =>
  fc.oneof(
    fc.constantFrom(min, max),
    fc.integer({ min: 0, max: 1000 }).map((step) => min + ((max - min) * step) / 1000),
  );
const whole = (min, max) => fc.integer({ min, max });
const ends = (value) => fc.tuple(value, value).map((pair) => pair.sort((a, b) => a - b));
const curve = (value, last) =>
  fc.tuple(value, value).map(([from, to]) => [
    [0, from],
    [last, to],
  ]);
const some = (members) => fc.record(members, { requiredKeys: [] });

export const oddSettings = fc.record({
  kind: fc.constantFrom('tutorial', 'sector'),
  seed: fc.integer(),
  zones: whole(32, 72),
  influence: real(0.1, 4),
  map: some({
    aspect: real(0.5, 3),
    contrast: real(0, 4),
    candidates: whole(2, 10),
    links: real(0.9, 2),
    disorder: real(0, 1),
    spacing: curve(real(0.5, 3), 1),
  }),
  sector: some({ corporations: whole(1, 12), reach: ends(whole(0, 16)), bosses: whole(0, 3), grace: whole(1, 8) }),
  zone: some({
    radius: curve(real(1600, 9000), 1),
    mass: curve(real(500, 50_000), 1),
    subzones: ends(whole(1, 12)),
    firstSubzone: ends(real(0.45, 1)),
    mostBodies: whole(2, 80),
  }),
  systems: some({
    centralMass: ends(real(0.5, 0.99)),
    orbiters: ends(whole(1, 16)),
    gap: real(8, 100),
    moonGap: real(1, 60),
    rosette: real(0, 1),
    rosetteSize: ends(whole(2, 8)),
    satellites: curve(real(0, 1), 100),
    satelliteCount: ends(whole(1, 6)),
    binary: real(0, 1),
    binaryMass: ends(real(0.05, 0.5)),
    belt: real(0, 1),
  }),
  traffic: some({
    stations: curve(real(0, 16), 1),
    trojans: real(0, 1),
    ships: curve(real(0, 64), 1),
    mostShips: whole(1, 30),
  }),
});
