import { integer, number } from '../input/parameter.ts';
import { withErrorContext } from '../input/record.ts';

const TIME = number({ meaning: 'The time of day', unit: 'hours', min: -1e12, max: 1e12 });
const SWING = integer({ meaning: 'From the mean to the coldest, and to the warmest', unit: '°C', min: 0, max: 1000 });

/** In minutes. */
const [DAY, DAWN, WARMEST] = [24 * 60, 6 * 60, 14 * 60];

/**
 * The whole degrees to add to a day's mean temperature: −`swing` at dawn, 06:00, rising steadily to `swing` at 14:00, and
 * falling through the night. It passes zero at 10:00, so what froze at dawn has melted by noon. Hours wrap at 24.
 */
export function frostOffset(timeOfDay: number, swing: number): number {
  const [hours, degrees] = withErrorContext('frostOffset', () => [
    TIME.read(timeOfDay, [], 'timeOfDay'),
    SWING.read(swing, [], 'swing'),
  ]);
  const sinceDawn = (((Math.floor(60 * hours) - DAWN) % DAY) + DAY) % DAY;
  const rising = WARMEST - DAWN;
  const [fromDawn, span] = sinceDawn <= rising ? [sinceDawn, rising] : [DAY - sinceDawn, DAY - rising];
  // 2 × swing × fromDawn / span, rounded to the nearest.
  const doubled = 4 * degrees * fromDawn + span;
  return (doubled - (doubled % (2 * span))) / (2 * span) - degrees;
}
