/** The lines that tell a pilot what has happened. */
import type { FactKind } from '../facts.ts';
import type { Pilot } from '../state.ts';
import { LOG_LINES } from '../tuning.ts';

const COUNTED = /^(.*) \(×(\d+)\)$/;

/** Hits come many a second, and would sweep all else away. So those of one run of them are counted on a line each. */
export function note({ log }: Pilot, text: string, kind?: FactKind): void {
  let count = 1;
  for (let line = log.length - 1; kind === 'damage' && line >= 0 && line >= log.length - 3; line--) {
    const [, earlier = log[line], times = 1] = COUNTED.exec(log[line]) ?? [];
    if (earlier !== text) continue;
    count += Number(times);
    log.splice(line, 1);
    break;
  }
  log.push(count > 1 ? `${text} (×${count})` : text);
  if (log.length > LOG_LINES) log.shift();
}
