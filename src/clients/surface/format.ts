import { isJsonList, isJsonObject, type Json } from '../../contract/json.ts';

const ROUNDED = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0, useGrouping: 'min2' });
/** Anything smaller is treated as rounding error. */
const LEAST = 1e-6;

/** Three significant digits, but never fewer than the whole part has. */
function formatNumber(value: number): string {
  if (Math.abs(value) < LEAST) return '0';
  return (Math.abs(value) < 100 ? ROUNDED : WHOLE).format(value);
}

export function format(value: Json | undefined): string {
  if (typeof value === 'number') return formatNumber(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (isJsonList(value)) return value.map(format).join(', ');
  if (!isJsonObject(value)) return value ?? '';
  return Object.entries(value)
    .map(([key, member]) => `${key} ${format(member)}`)
    .join(', ');
}
