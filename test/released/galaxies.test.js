// What the first release gave for galaxies, through its public interface. These hashes never change.
import { galaxy, zoneOf } from 'terrella/galaxy';
import { expect, test } from 'vitest';
import { hashOf } from '../support/points.js';

const GALAXIES = {
  tutorial: ['5d3c0685c63bd541', 'ff1e3809ea78689b'],
  sector: ['0e2a4f500f282d00', '465ae3d703ab5341'],
};

test.each(['tutorial', 'sector'])('the map and every zone of a %s', (kind) => {
  const map = galaxy({ kind, seed: 7 });
  const zones = map.zones.map(({ id }) => zoneOf(map, id));
  expect(zones.flatMap(({ bodies }) => bodies).length).toBeGreaterThan(zones.length);
  expect([hashOf(JSON.stringify(map)), hashOf(JSON.stringify(zones))]).toEqual(GALAXIES[kind]);
});
