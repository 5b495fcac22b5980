/** Today's choice of the rules that differ between versions. */
import { Random } from '../../../math/random.ts';
import { note } from './log.ts';
import { mine } from './mining.ts';
import type { Edition } from './turn.ts';
import { aim } from './weapons.ts';

export const CURRENT: Edition = {
  aim,
  mine,
  note,
  tellsOutcomes: true,
  // The step tells apart two daemons with one seed, and the last run's seed two games that start on one step.
  nextSeed: ({ seed, run }, tick) => (run ? Math.floor(new Random(run.seed, `after ${tick}`).between(1, 1e9)) : seed),
  resetsClock: true,
};
