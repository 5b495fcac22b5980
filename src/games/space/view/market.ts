/** What a station offers, as a document. */
import { z } from 'zod';
import { capitalised } from '../../../contract/words.ts';
import { CATALOGUE } from '../../../galaxy/catalogue.ts';
import { damageOf, PARTS, partsOf, refit, repair, sell, type Deal, type PartName } from '../rules/market.ts';
import type { Seat } from '../rules/run.ts';
import { isDocked, type Craft, type Pilot } from '../state.ts';
import { TRADE } from '../tuning.ts';
import { choice } from './affordances.ts';

const offered = choice.extend({
  detail: z.string(),
  price: z.string(),
  cost: z.int(),
  refusal: z.string().optional(),
  fitted: z.boolean().optional(),
  remark: z.string().optional().describe('The refusal, where it needs showing'),
});
type Offered = z.infer<typeof offered>;

export const market = z.object({
  services: z.array(offered),
  parts: z.array(offered).describe('Those that are not fitted'),
  shelves: z.array(z.object({ title: z.string(), parts: z.array(offered) })).describe('Every part, by its kind'),
});

function describe(part: PartName): string {
  const figures = PARTS[part];
  if ('health' in figures) return `hull ${figures.health}, ${figures.mounts} gun${figures.mounts === 1 ? '' : 's'}`;
  if ('topSpeed' in figures) return `speed ${figures.topSpeed}, thrust ${figures.thrust}`;
  if ('capacity' in figures) return `holds ${figures.capacity}, mines ${figures.miningRate} a second`;
  return `${Math.round(figures.damage / figures.reload)} damage a second, range ${figures.range}`;
}

function priced(label: string, detail: string, operation: string, { cost, refusal }: Deal, payload = {}): Offered {
  return { label, detail, operation, payload, cost, refusal, price: cost < 0 ? `+${-cost} cr` : `${cost} cr` };
}

function servicesFor(pilot: Pilot, ship: Craft): Offered[] {
  const [mending, damage] = [repair(pilot, ship), damageOf(ship)];
  const paid = mending.cost / TRADE.repairPrice;
  const extent = damage === 0 ? 'no damage' : paid < damage ? `${paid} of ${damage} damage` : `${damage} damage`;
  const load = ship.cargo === 0 ? 'the hold is empty' : `${ship.cargo} ore at ${TRADE.orePrice} cr`;
  return [
    priced('Repair', extent + (mending.refusal && damage > 0 ? ', and no credits' : ''), 'repair', mending),
    priced('Sell ore', load, 'sell', sell(pilot, ship)),
  ];
}

function partFor(pilot: Pilot, ship: Craft, part: PartName): Offered {
  const offer = priced(capitalised(part), describe(part), 'refit', refit(pilot, ship, part), { part });
  if (partsOf(ship.loadout).includes(part)) return { ...offer, fitted: true, price: 'Fitted' };
  const lacking = offer.cost - pilot.credits;
  return {
    ...offer,
    remark: lacking > 0 ? `You need ${lacking} cr more` : offer.refusal && capitalised(offer.refusal),
  };
}

export function marketOf({ pilot, ship }: Partial<Seat> = {}): z.infer<typeof market> {
  if (!pilot || !ship || !isDocked(ship)) return { services: [], parts: [], shelves: [] };
  const shelves = Object.entries(CATALOGUE).map(([kind, parts]) => ({
    title: capitalised(kind),
    parts: (Object.keys(parts) as PartName[]).map((part) => partFor(pilot, ship, part)),
  }));
  const parts = shelves.flatMap((shelf) => shelf.parts).filter(({ fitted }) => !fitted);
  return { services: servicesFor(pilot, ship), parts, shelves };
}
