import { describe, spellPath } from '../../input/error.ts';

function write(value: unknown, path: (string | number)[]): string {
  // JSON.stringify drops the sign of zero, which atan2 and division can tell. JSON.parse keeps it.
  if (Object.is(value, -0)) return '-0';
  if (value === null || Number.isFinite(value) || typeof value === 'string' || typeof value === 'boolean') {
    return JSON.stringify(value);
  }
  const inner = (key: string | number, member: unknown): string => {
    path.push(key);
    const text = write(member, path);
    path.pop();
    return text;
  };
  if (Array.isArray(value)) return `[${Array.from(value, (item, index) => inner(index, item)).join()}]`;
  const prototype: unknown = typeof value === 'object' && Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === null) {
    const entries = Object.entries(value as object).filter(([, member]) => member !== undefined);
    return `{${entries.map(([key, member]) => `${JSON.stringify(key)}:${inner(key, member)}`).join()}}`;
  }
  const found = typeof value === 'object' ? `a ${value.constructor.name}` : describe(value);
  throw new Error(`${spellPath(path)} is ${found}, which a save cannot hold; keep the state plain JSON`);
}

/** JSON that parses back to exactly this value. Throws for one that would come back changed. */
export function exactText(value: object): string {
  return write(value, []);
}
