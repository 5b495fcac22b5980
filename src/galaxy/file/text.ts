import { isRecord } from '../../input/record.ts';

const isTable = (value: unknown): boolean => Array.isArray(value) && value.some((item) => typeof item === 'object');

/** Whether a value is printed over many lines: the root, the settings, stored contents, and the lists in those. */
function isSpread(value: unknown, key: string): boolean {
  if (isRecord(value)) return ['', 'settings', 'contents'].includes(key) || 'contents' in value;
  return isTable(value);
}

/** JSON with one zone, link or body on each line, so that it is short and an error's line number locates the fault. */
export function galaxyText(value: unknown, key = '', indent = ''): string {
  if (!isSpread(value, key)) return JSON.stringify(value);
  const isList = Array.isArray(value);
  const lines = Object.entries(value as object).map(
    ([name, item]) => `${indent}  ${isList ? '' : `"${name}": `}${galaxyText(item, name, `${indent}  `)}`,
  );
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}
