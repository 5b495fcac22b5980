// Checks every rule of maps and zones at more seeds and settings than the tests have time for, and times the generator.
//   npm run sweep:galaxies -- [SEEDS]
import fc from 'fast-check';
import { galaxy, orbitPositions, zoneOf } from 'terrella/galaxy';
import { checkMap, newTally } from '../test/support/galaxy-rules.js';
import { oddSettings } from '../test/support/galaxy-settings.js';
import { checkZone, countPlanets, proveApart, sampleApart, worstDeviation } from '../test/support/zone-rules.js';

const seeds = Number(process.argv[2] ?? 200);
if (!Number.isInteger(seeds) || seeds < 1) {
  console.error(`The number of seeds is "${process.argv[2]}"; expected a whole number from 1`);
  process.exit(2);
}

const planets = new Array(16).fill(0);

/** Runs `action`, and adds its time to `times`. */
function timed(times, action) {
  const start = performance.now();
  const result = action();
  times.push(performance.now() - start);
  return result;
}

function sweep(title, cases) {
  const [tally, maps, zones, steps] = [newTally(), [], [], []];
  const out = new Float64Array(4096);
  for (const options of cases) {
    try {
      const map = timed(maps, () => galaxy(options));
      checkMap(map, tally);
      for (const { id } of map.zones) {
        const zone = timed(zones, () => zoneOf(map, id));
        checkZone(zone, map, tally);
        proveApart(zone, tally);
        sampleApart(zone, [0, 1e4 * Math.sqrt(id + 2)], tally);
        countPlanets(zone, planets);
        timed(steps, () => {
          for (let step = 0; step < 100; step++) orbitPositions(zone.orbits, step / 60, out);
        });
      }
    } catch (error) {
      console.log(`${JSON.stringify(options)}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  const median = (times, scale = 1) => (scale * times.sort((a, b) => a - b)[times.length >> 1]).toPrecision(2);
  console.log(
    `${title}: ${Object.entries(tally)
      .map(([name, count]) => `${count} ${name}`)
      .join(', ')}`,
  );
  console.log(
    `  medians: ${median(maps)} ms a map, ${median(zones)} ms a zone, ${median(steps, 10)} µs for its orbits`,
  );
}

for (const kind of ['tutorial', 'sector'])
  sweep(
    kind,
    Array.from({ length: seeds }, (_, seed) => ({ kind, seed })),
  );
sweep('odd settings', fc.sample(oddSettings, { seed: 1, numRuns: seeds }));

const deviation = worstDeviation(planets);
console.log(`planet switches: the worst share is ${deviation.toFixed(2)} standard deviations out`);
if (!(deviation < 4)) process.exitCode = 1;
