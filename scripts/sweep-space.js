// The tests' bot plays the tutorial at many seeds. It may lose a fight, but no order of its may ever get stuck.
import { playOut, table } from '../test/support/space.js';

const SEEDS = 100;

const counts = { won: 0, lost: 0, 'won a fight': 0, 'hit something': 0 };
for (let seed = 1; seed <= SEEDS; seed++) {
  const game = await table({ seed });
  try {
    const { phase, hasFought } = playOut(game);
    counts[phase]++;
    counts['won a fight'] += +!!hasFought;
    counts['hit something'] += +game.facts.some(({ text }) => /collision|burning/.test(text));
  } catch (error) {
    console.log(`seed ${seed}: ${error.message}; the order is ${JSON.stringify(game.ship().order)}`);
    process.exitCode = 1;
  }
}
console.log(
  `Of ${SEEDS} tutorials: ${Object.entries(counts)
    .map(([what, count]) => `${count} ${what}`)
    .join(', ')}`,
);
