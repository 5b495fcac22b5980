// The rules of a galaxy's map, by brute force. Nothing here is shared with the generator.
import assert from 'node:assert/strict';

/** A count of what the checks met, in which anything unseen is zero. */
export const newTally = () => new Proxy({}, { get: (counts, key) => counts[key] ?? 0 });

/** Jumps from one zone to all, by relaxing every link until nothing changes. */
export function jumpsFrom(count, links, start, removed = -1) {
  const ends = Int32Array.from(links.filter((link) => !link.includes(removed)).flat());
  const jumps = new Float64Array(count).fill(Infinity);
  jumps[start] = 0;
  for (let changed = true; changed;) {
    changed = false;
    for (let at = 0; at < ends.length; at++) {
      const through = jumps[ends[at ^ 1]] + 1;
      if (through < jumps[ends[at]]) [jumps[ends[at]], changed] = [through, true];
    }
  }
  return jumps;
}

/** For each zone, the sum of its jumps to all others, from the sets of zones within each number of jumps. */
function isolation(count, links) {
  const [ends, words] = [Int32Array.from(links.flat()), Math.ceil(count / 32)];
  const sums = new Array(count).fill(0);
  let reached = new Int32Array(count * words);
  for (let zone = 0; zone < count; zone++) reached[zone * words + (zone >> 5)] = 1 << zone;
  for (let jumps = 1, grew = true; grew; jumps++) {
    const next = reached.slice();
    for (let at = 0; at < ends.length; at++) {
      for (let word = 0; word < words; word++) next[ends[at] * words + word] |= reached[ends[at ^ 1] * words + word];
    }
    grew = false;
    for (let at = 0; at < next.length; at++) {
      for (let fresh = next[at] ^ reached[at]; fresh !== 0; fresh &= fresh - 1) {
        sums[Math.floor(at / words)] += jumps;
        grew = true;
      }
    }
    reached = next;
  }
  return sums;
}

/** Some circle through a and b is empty if the widest angles on the two sides add up to no more than π. */
function isDelaunay(xs, ys, a, b) {
  const cotangents = [Infinity, Infinity];
  for (let c = 0; c < xs.length; c++) {
    if (c === a || c === b) continue;
    const cross = (xs[a] - xs[c]) * (ys[b] - ys[c]) - (ys[a] - ys[c]) * (xs[b] - xs[c]);
    const dot = (xs[a] - xs[c]) * (xs[b] - xs[c]) + (ys[a] - ys[c]) * (ys[b] - ys[c]);
    const side = cross > 0 ? 0 : 1;
    cotangents[side] = Math.min(cotangents[side], dot / Math.abs(cross));
  }
  return cotangents[0] + cotangents[1] >= -1e-9;
}

function checkLinks({ zones, links, entrance, discovered, settings, repairs }, tally) {
  const [xs, ys] = [0, 1].map((axis) => Float64Array.from(zones, ({ position }) => position[axis]));
  assert.equal(new Set(links.map(String)).size, links.length, 'links are distinct');
  for (const link of links) assert(link[0] < link[1] && isDelaunay(xs, ys, link[0], link[1]), 'a link is Delaunay');
  const wanted = Math.max(zones.length - 1, Math.round(settings.map.links * zones.length));
  if (repairs.includes('chokepoints') && links.length < wanted) tally.thinned++;
  else assert.equal(links.length, wanted, 'the density of links');
  const fromEntrance = jumpsFrom(zones.length, links, entrance);
  assert(fromEntrance.every(Number.isFinite), 'the map is connected');
  const near = zones.filter(({ id }) => fromEntrance[id] <= 1).map(({ id }) => id);
  assert.deepEqual(
    discovered.toSorted((a, b) => a - b),
    near,
    'only the entrance and its neighbours are discovered',
  );
  tally.links += links.length;
}

function checkOwners({ zones, factions }, fromHomes, tally) {
  assert.equal(new Set(factions.map(({ home }) => home)).size, factions.length, 'homes are distinct');
  for (const { id, owner, security } of zones) {
    const claims = factions.filter((faction) => fromHomes[faction.id][id] <= faction.influence);
    const nearest = claims.toSorted((a, b) => fromHomes[a.id][id] - fromHomes[b.id][id])[0];
    assert.equal(owner, nearest?.id ?? null, 'the owner is the nearest home that reaches');
    assert.equal(security === 0, owner === null, 'security comes with an owner');
    tally[['unowned', 'owned'][claims.length] ?? 'contested']++;
  }
  for (const { id, relations } of factions) {
    assert.deepEqual(
      relations,
      factions.map((other) => other.relations[id]),
      'relations are mutual',
    );
  }
}

function checkTutorial({ zones, factions, entrance, exit }, fromHomes) {
  const roles = factions.map(({ role }) => role);
  assert.deepEqual(roles, ['protagonist', 'antagonist', 'buffer', 'questGiver', 'neutral', 'neutral']);
  const [[friend, foe, buffer, giver], [fromFriend, fromFoe, fromBuffer]] = [factions, fromHomes];
  const [own, ...others] = factions.map(({ id }) => zones.filter(({ owner }) => owner === id).length);
  assert(own > Math.max(...others), 'the protagonist has the most territory');
  assert.equal(fromFriend[foe.home], Math.max(...fromFriend), 'the antagonist is far');
  assert.equal(fromFriend[buffer.home] + fromFoe[buffer.home], fromFriend[foe.home], 'the buffer is between');
  assert(fromFoe[giver.home] <= foe.influence && fromBuffer[giver.home] <= buffer.influence, 'the quest giver');
  assert.equal(zones[entrance].owner, null, 'the entrance is unowned');
  assert.equal(fromFriend[entrance], friend.influence + 1, 'the entrance is near the protagonist');
  assert(exit === null && !zones.some(({ boss }) => boss), 'there is no exit and no boss');
}

function checkSector({ zones, links, factions, entrance, exit, settings }, tally) {
  assert.equal(new Set(factions.map(({ name }) => name)).size, settings.sector.corporations, 'corporations');
  const sums = isolation(zones.length, links);
  assert.equal(sums[exit], Math.max(...sums), 'the exit is the most isolated');
  const fromExit = jumpsFrom(zones.length, links, exit);
  assert.equal(fromExit[entrance], Math.max(...fromExit), 'the entrance is the farthest from it');
  const bosses = zones.filter(({ boss }) => boss);
  const room = Math.max(0, fromExit[entrance] - settings.sector.grace);
  assert.equal(bosses.length, Math.min(settings.sector.bosses, room), 'the number of bosses');
  for (const { id } of bosses) {
    assert(id !== exit && fromExit[entrance] - fromExit[id] >= settings.sector.grace, 'a boss is clear of the ends');
    assert.equal(jumpsFrom(zones.length, links, entrance, id)[exit], Infinity, 'a boss stands on a chokepoint');
    tally.bosses++;
  }
}

/** Throws at the first rule that is broken. */
export function checkMap(galaxy, tally) {
  const { zones, links, factions, settings } = galaxy;
  assert.equal(zones.length, settings.zones, 'the number of zones');
  assert.equal(new Set(zones.map(({ name }) => name)).size, zones.length, 'names are unique');
  assert.equal(new Set(zones.map(({ seed }) => seed)).size, zones.length, 'seeds are unique');
  checkLinks(galaxy, tally);
  const fromHomes = factions.map(({ home }) => jumpsFrom(zones.length, links, home));
  checkOwners(galaxy, fromHomes, tally);
  if (galaxy.kind === 'tutorial') checkTutorial(galaxy, fromHomes);
  else checkSector(galaxy, tally);
  tally.galaxies++;
  for (const repair of galaxy.repairs) tally[`${repair} repairs`]++;
}
