/** Writes SVG elements. */
import { rounded } from '../measure.ts';
import type { Point } from '../types.ts';

export const INK = { space: '#080b16', bright: '#eef2ff', text: '#b9c3de', dim: '#76819f', link: '#8fa0cc' };

/** Names come from files that people edit, and must stay text. XML has no way to hold a control character. */
export const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`).replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ');

export type Attributes = Readonly<Record<string, string | number>>;

/** `inner` is markup. */
export function element(name: string, attributes: Attributes, ...inner: readonly string[]): string {
  const spelled = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? rounded(value, 100) : escaped(value)}"`,
  );
  const content = inner.length > 1 ? `\n${inner.join('\n')}\n` : inner[0];
  return `<${name}${spelled.join('')}${content === undefined ? '/>' : `>${content}</${name}>`}`;
}

export const words = ([x, y]: Point, text: string, attributes: Attributes): string =>
  element('text', { x, y, ...attributes }, escaped(text));

export const circle = ([cx, cy]: Point, r: number, attributes: Attributes): string =>
  element('circle', { cx, cy, r, ...attributes });

/** Path data for straight lines through points. */
export const polyline = (points: readonly Point[]): string =>
  `M${points.map(([x, y]) => `${rounded(x, 10)} ${rounded(y, 10)}`).join('L')}`;
