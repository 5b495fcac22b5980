/** Turns the names that programs use into words for players. */

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** "lapRecord", "lap_record" and "lap.record" each give "lap record". */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .replace(/[._/:-]+/g, ' ')
    .trim()
    .toLowerCase();
}
