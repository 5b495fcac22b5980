/** Command-line options, made from the same declarations that the library validates with. */
import { Option } from 'commander';
import type { Parameter } from '../input/parameter.ts';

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

export function jsonOption(): Option {
  return new Option('--json', 'Print the result as one JSON object');
}

/** Prints a command's result, for a person or a program. */
export function report(options: { json?: boolean }, result: object, lines: readonly string[]): void {
  console.log(options.json ? JSON.stringify(result) : lines.join('\n'));
}
