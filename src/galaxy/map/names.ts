/** Names from a Markov chain in which each letter follows from the four before it. */
import type { Range } from '../../input/parameter.ts';
import type { Seed } from '../../input/seed.ts';
import { Random } from '../../math/random.ts';
import { pick } from '../draw.ts';
import { WORDS } from './words.ts';

const ORDER = 4;
const [START, END] = ['^'.repeat(ORDER), '$'];
/** After this many rejected names the chain is running out of words that fit, and a name gets a second word. */
const MOST_REJECTIONS = 64;

function letterChain(): Map<string, string[]> {
  const chain = new Map<string, string[]>();
  for (const word of WORDS) {
    const text = START + word + END;
    for (let at = ORDER; at < text.length; at++) {
      const context = text.slice(at - ORDER, at);
      if (!chain.has(context)) chain.set(context, []);
      chain.get(context)?.push(text[at]);
    }
  }
  return chain;
}

export function drawNames(seed: Seed, count: number, [shortest, longest]: Range): string[] {
  const [random, chain] = [new Random(seed, 'galaxy names'), letterChain()];
  const word = (): string => {
    let text = START;
    while (!text.endsWith(END)) text += pick(random, chain.get(text.slice(-ORDER)) ?? [END]);
    return text[ORDER].toUpperCase() + text.slice(ORDER + 1, -1);
  };
  const names = new Set<string>();
  for (let refusals = 0; names.size < count;) {
    const isPatient = refusals < MOST_REJECTIONS;
    const name = isPatient ? word() : `${word()} ${word()}`;
    const isFit = !names.has(name) && (!isPatient || (name.length >= shortest && name.length <= longest));
    if (isFit) names.add(name);
    refusals = isFit ? 0 : refusals + 1;
  }
  return [...names];
}
