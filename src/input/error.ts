/** The keys and indices that lead from the top of an options object or a file to one value. */
export type Path = readonly (string | number)[];

/** Thrown for any input that Terrella refuses. The message names the value and what is allowed. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** Where the refused value lies, such as `['relief', 'octaves']`. Empty when the whole input is at fault. */
  readonly path: Path;

  constructor(message: string, path: Path = []) {
    super(message);
    this.path = path;
  }
}

/** Spells a path as it would be written in code: `nodes[2].seed`. */
export function spellPath(path: Path): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index > 0 ? `.${key}` : key)).join('');
}

/** Such as `Promise` or `Map`. It is `Object` for plain data, and for a class of ours or of the user's. */
export function kindOf(value: object): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

/** A short, single-line account of any value, for messages. */
export function describe(value: unknown, nested = false): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (Array.isArray(value)) {
    const short = value.length <= 4 && !nested;
    return short ? `[${value.map((item) => describe(item, true)).join(', ')}]` : `a list of ${value.length}`;
  }
  if (ArrayBuffer.isView(value)) return 'a typed array';
  if (typeof value === 'object' && value !== null) {
    const kind = kindOf(value).replace(/^Object$/, 'object');
    return `${/^[AEIOo]/.test(kind) ? 'an' : 'a'} ${kind}`;
  }
  return (value as number | boolean | symbol | null)?.toString() ?? 'null';
}

/** The error for a value of the wrong kind or out of range. */
export function refusal(path: Path, value: unknown, expected: string): InputError {
  return new InputError(`${spellPath(path)} is ${describe(value)}; expected ${expected}`, path);
}

/** What to say of anything that was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
