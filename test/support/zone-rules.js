// The rules of a zone, from its data alone. Nothing here is shared with the generator.
import assert from 'node:assert/strict';
import { CATALOGUE } from 'terrella/galaxy';

const TURN = 2 * Math.PI;
const isNear = (a, b) => Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(b));
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export function positionAt(orbits, index, time) {
  if (index === null) return [0, 0];
  const { parent, distance, period, phase } = orbits[index];
  const [[x, y], angle] = [positionAt(orbits, parent, time), phase + (period ? (TURN * time) / period : 0)];
  return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
}

function onCurve(points, x) {
  const [below, above] = [points.findLast((point) => point[0] <= x), points.find((point) => point[0] > x)];
  if (!below || !above) return (below ?? above)[1];
  return (below[1] * (above[0] - x) + above[1] * (x - below[0])) / (above[0] - below[0]);
}

/**
 * Bounds on the distance between two orbits' points for all time. Below their last common ancestor, the first
 * two arms keep their angle if their periods are equal, and may take any otherwise. Every later arm may point anywhere.
 */
function separation(orbits, a, b) {
  const none = { distance: 0 };
  let [first, second, slack] = [none, none, 0];
  while (a !== b) {
    slack += (a > b ? first : second).distance;
    if (a > b) [first, a] = [orbits[a], orbits[a].parent];
    else [second, b] = [orbits[b], orbits[b].parent];
  }
  const [p, q] = [first.distance, second.distance];
  if (p * q === 0 || first.period !== second.period) return [Math.abs(p - q) - slack, p + q + slack];
  const chord = Math.sqrt(p * p + q * q - 2 * p * q * Math.cos(first.phase - second.phase));
  return [chord - slack, chord + slack];
}

const solidsOf = ({ bodies, stations, turrets }) => [...bodies, ...stations, ...turrets];

/** Proves from the tree that nothing ever touches another solid, a belt, a wormhole or the edge of its subzone. */
export function proveApart(zone, tally) {
  const { orbits, belts, subzones, exits } = zone;
  orbits.forEach(({ parent }, index) => assert(index === 0 ? parent === null : parent < index, 'orbits form a tree'));
  const solids = solidsOf(zone);
  const nearestExit = Math.min(...exits.map(({ position, radius }) => Math.hypot(...position) - radius));
  solids.forEach(({ orbit, radius }, index) => {
    for (const other of solids.slice(0, index))
      assert(separation(orbits, orbit, other.orbit)[0] > radius + other.radius, 'two solids can never meet');
    for (const belt of belts) {
      const [least, most] = separation(orbits, orbit, belt.orbit);
      assert(least - radius > belt.outer || most + radius < belt.inner, 'a solid stays out of a belt');
    }
    const isHeld = (subzone) => separation(orbits, orbit, subzone.orbit)[1] + radius <= subzone.radius;
    assert(subzones.some(isHeld), 'a solid stays in its subzone');
    tally.pairs += index;
  });
  subzones.forEach(({ orbit, radius }, index) => {
    assert(separation(orbits, orbit, 0)[1] + radius < nearestExit, 'a subzone lies within the wormholes');
    for (const other of subzones.slice(0, index))
      assert(separation(orbits, orbit, other.orbit)[0] > radius + other.radius - 1e-6, 'subzones are apart');
  });
}

export function sampleApart(zone, times, tally) {
  const solids = solidsOf(zone);
  for (const time of times) {
    const places = solids.map(({ orbit }) => positionAt(zone.orbits, orbit, time));
    for (let a = 0; a < solids.length; a++) {
      for (let b = 0; b < a; b++) assert(apart(places[a], places[b]) > solids[a].radius + solids[b].radius, 'overlap');
      tally.sampled += a;
    }
  }
}

function checkBodies({ bodies, belts, mass, radius, density }, settings, tally) {
  assert(isNear(radius, onCurve(settings.zone.radius, density)), 'the radius follows density');
  assert(isNear(mass, onCurve(settings.zone.mass, density)), 'the mass follows density');
  assert(
    isNear(
      mass,
      [...bodies, ...belts].reduce((total, part) => total + part.mass, 0),
    ),
    'mass is conserved',
  );
  assert(bodies.length <= settings.zone.mostBodies, 'the limit on bodies');
  const rules = settings.bodies;
  for (const body of bodies) {
    const kind = ['sun', 'gasGiant', 'planet'].find((name) => body.mass >= rules[name]) ?? 'planetoid';
    assert(body.kind === kind && body.mass > 0, 'mass decides the kind');
    assert(isNear(body.radius, onCurve(rules.radius, body.mass)), 'radius follows mass');
    assert(isNear(body.well.depth, onCurve(rules.wellDepth, body.mass)), 'depth follows mass');
    assert(isNear(body.well.reach, onCurve(rules.wellReach, body.mass)), 'reach follows mass');
    if (kind.startsWith('planet')) assert(Number.isSafeInteger(body.planet.seed), 'a rocky body has a seed');
    else {
      assert(
        isNear(
          body.bands.reduce((total, { width }) => total + width, 0),
          1,
        ),
        'bands cover the body',
      );
      assert.match([...body.colors, ...body.bands.map(({ color }) => color)].join(''), /^(#[\da-f]{6}){3,}$/);
    }
    tally[kind]++;
  }
  tally.belts += belts.length;
}

/** Tells rosettes, twins and moons apart by their geometry, and checks the period of each. */
function checkPeriods({ orbits, bodies, subzones }, { systems }, tally) {
  const lawAt = (distance) => systems.period * (distance / 100) ** systems.periodPower;
  const moving = bodies.map((body) => ({ ...orbits[body.orbit], mass: body.mass })).filter(({ period }) => period > 0);
  for (const own of moving) {
    const fellows = moving.filter(({ parent, period }) => parent === own.parent && period === own.period);
    const isHeld = bodies.some(({ orbit }) => orbit === own.parent);
    if (!isHeld && fellows.length === 2 && !isNear(own.period, lawAt(own.distance))) {
      const [a, b] = fellows;
      assert(isNear(own.period, lawAt(a.distance + b.distance)), 'twins have the period of their separation');
      assert(isNear(a.mass * a.distance, b.mass * b.distance), 'twins balance');
      tally.twins++;
      continue;
    }
    assert(isNear(own.period, lawAt(own.distance)), 'period follows distance');
    fellows.forEach(({ mass, phase }, place) => {
      assert(
        mass === own.mass && isNear(phase - fellows[0].phase, (TURN * place) / fellows.length),
        'a rosette is even',
      );
    });
    if (fellows.length > 1) tally['rosette bodies']++;
    if (!subzones.some(({ orbit }) => orbit === own.parent)) tally.moons++;
  }
}

function checkStations({ id, orbits, bodies, stations, turrets, owner }, { entrance, factions }, tally) {
  stations.forEach(({ orbit, host, point, dockSite, faction }, index) => {
    const [own, path] = [orbits[orbit], orbits[bodies[host].orbit]];
    assert(
      bodies[host].planet && own.parent === path.parent && own.period === path.period,
      'a station follows its host',
    );
    assert(isNear(own.phase - path.phase, { L2: 0, L4: TURN / 6, L5: -TURN / 6 }[point]), 'the angle of its point');
    assert(point === 'L2' ? own.distance > path.distance : own.distance === path.distance, 'the distance of its point');
    assert(isNear(Math.hypot(...dockSite), 1), 'a dock site is a unit direction');
    assert.equal(faction, id === entrance && index === 0 ? null : owner, "a station is its zone's owner's");
    const guards = turrets.filter(({ station }) => station === index);
    assert(guards.length === 2 && guards.every((turret) => orbits[turret.orbit].parent === orbit), 'a pair of turrets');
    tally[point]++;
  });
  if (id === entrance || factions.some(({ home }) => home === id)) {
    assert.equal(bodies[stations[0]?.host]?.kind, 'planet', 'the entrance and each home have a station at a planet');
    tally.ports++;
  } else if (owner === null) assert.equal(stations.length, 0, 'nobody builds where nobody rules');
}

function checkShips(zone, { entrance, settings }, tally) {
  const { id, ships, player, orbits, radius, boss } = zone;
  assert.equal(player !== null, id === entrance, 'the player starts at the entrance');
  assert.equal(ships.filter((ship) => ship.boss).length, boss ? 1 : 0, 'a boss is one ship');
  assert(ships.length <= settings.traffic.mostShips, 'the limit on ships');
  for (const { position, patrol, boss, faction, loadout } of ships) {
    assert(Math.hypot(...position) <= radius / 2, 'a ship starts within half the radius');
    assert(patrol.length === 4 && new Set(patrol).size === 4 && patrol.every((stop) => orbits[stop]), 'a patrol');
    assert(boss === (faction === null) && boss === (loadout.hull === 'dreadnought'), 'only a boss is heavy and alone');
    tally[boss ? 'boss ships' : 'ships']++;
  }
  const solids = solidsOf(zone).map(({ orbit, radius }) => ({ at: positionAt(orbits, orbit, 0), radius }));
  for (const { position, loadout } of player ? [player, ...ships] : ships) {
    const hull = CATALOGUE.hulls[loadout.hull];
    assert(CATALOGUE.drives[loadout.drive] && CATALOGUE.holds[loadout.hold], 'parts are of the catalogue');
    assert.equal(loadout.weapons.filter((name) => CATALOGUE.weapons[name]).length, hull.mounts, 'every mount is armed');
    assert(
      solids.every(({ at, radius }) => apart(position, at) > radius + hull.length / 2),
      'a ship starts in the clear',
    );
  }
}

function checkExits({ id, exits, radius }, { links }, tally) {
  const linked = links.filter((link) => link.includes(id)).map((link) => link[0] + link[1] - id);
  assert.equal(exits.map(({ to }) => to).join(), linked.sort((a, b) => a - b).join(), 'exits are the links');
  exits.forEach((exit, index) => {
    assert(Math.hypot(...exit.position) + exit.radius < radius, 'an exit lies in the zone');
    for (const other of exits.slice(0, index))
      assert(apart(exit.position, other.position) > exit.radius + other.radius, 'exits are apart');
  });
  tally.exits += exits.length;
}

/** Throws at the first rule that is broken. */
export function checkZone(zone, galaxy, tally) {
  checkBodies(zone, galaxy.settings, tally);
  checkPeriods(zone, galaxy.settings, tally);
  checkStations(zone, galaxy, tally);
  checkShips(zone, galaxy, tally);
  checkExits(zone, galaxy, tally);
  tally.zones++;
}

/** Counts a zone's rocky bodies by all sixteen settings of their switches. */
export function countPlanets({ bodies }, counts) {
  for (const { planet } of bodies) {
    if (planet) counts[(planet.material === 'ice') + 2 * planet.active + 4 * planet.eroded + 8 * planet.aeolian]++;
  }
}

/** The worst of those counts, and of each archetype's and switch's, in standard deviations of its binomial. */
export function worstDeviation(counts) {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const odds = counts.map((_, cell) => 0.25 * (cell & 4 ? 0.25 : 0.75) * (cell & 8 ? 0.25 : 0.75));
  const classes = [
    ...counts.map((_, own) => (cell) => cell === own),
    ...[0, 1, 2, 3].map((archetype) => (cell) => (cell & 3) === archetype),
    ...[4, 8].map((bit) => (cell) => cell & bit),
  ];
  const deviations = classes.map((holds) => {
    const [seen, share] = [counts, odds].map((list) =>
      list.reduce((sum, value, cell) => sum + (holds(cell) ? value : 0), 0),
    );
    return Math.abs(seen - total * share) / Math.sqrt(total * share * (1 - share));
  });
  return Math.max(...deviations);
}
