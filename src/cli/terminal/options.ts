/** Command-line options, made from the same declarations that the library validates with. */
import { Option } from 'commander';
import { InputError } from '../../input/error.ts';
import { declare, type Parameter } from '../../input/parameter.ts';

/** `flags` is as commander takes it, such as `--grid <G>`. A refusal names the flag. */
export function valueOption(
  flags: string,
  parameter: Parameter<unknown>,
  fallback: unknown = parameter.default,
): Option {
  const [flag] = flags.split(' ');
  const unit = parameter.unit ? `, in ${parameter.unit}` : '';
  const usual = fallback === undefined ? '' : ` (default: ${JSON.stringify(fallback)})`;
  return new Option(flags, `${parameter.meaning}${unit}${usual}`).argParser((text) => parameter.read(text, [], flag));
}

function listSeeds(text: unknown, most: number): number[] | undefined {
  const seeds: number[] = [];
  for (const part of String(text).split(',')) {
    const match = /^\s*(-?\d+)\s*(?:\.\.\s*(-?\d+)\s*)?$/.exec(part);
    const [first, last] = [Number(match?.[1]), Number(match?.[2] ?? match?.[1])];
    const fits = first <= last && seeds.length + (last - first) < most;
    if (!fits || !Number.isSafeInteger(first) || !Number.isSafeInteger(last)) return undefined;
    for (let seed = first; seed <= last; seed++) seeds.push(seed);
  }
  return [...new Set(seeds)];
}

export function seedList(meaning: string, most: number): Parameter<number[]> {
  const allowed = `up to ${most} whole numbers, as in 1..24 or 3,8,20..25`;
  return declare({ meaning, allowed, schema: {} }, (text) => listSeeds(text, most));
}

export function redisOption(meaning: string): Option {
  return new Option('--redis <URL>', meaning).argParser((text) => {
    if (/^rediss?:\/\/[^/]/.test(text) && URL.canParse(text)) return text;
    // It is not quoted, since it may hold a password.
    throw new InputError('--redis is not an address; expected redis://HOST:PORT, or rediss:// for TLS');
  });
}

export function jsonOption(): Option {
  return new Option('--json', 'Print the result as one JSON object');
}

/** Prints a command's result, for a person or a program. */
export function report(options: { json?: boolean }, result: object, lines: readonly string[]): void {
  console.log(options.json ? JSON.stringify(result) : lines.join('\n'));
}
