/** The lines that tell a pilot what has happened. */
import type { FactKind } from '../facts.ts';
import type { Pilot } from '../state.ts';
import { LOG_LINES } from '../tuning.ts';

const COUNTED = /^(.*) \(×(\d+)\)$/;

/** In a fight these come again and again, and would sweep all else away. So a recent line counts its repeats. */
const FREQUENT: readonly (FactKind | undefined)[] = [
  'damage',
  'thermalRisk',
  'weaponFailure',
  'weaponReady',
  'targeted',
];

export function note({ log }: Pilot, text: string, kind?: FactKind): void {
  let count = 1;
  for (let line = log.length - 1; FREQUENT.includes(kind) && line >= 0; line--) {
    const [, earlier = log[line], times = 1] = COUNTED.exec(log[line]) ?? [];
    if (earlier !== text) continue;
    count += Number(times);
    log.splice(line, 1);
    break;
  }
  log.push(count > 1 ? `${text} (×${count})` : text);
  if (log.length > LOG_LINES) log.shift();
}
