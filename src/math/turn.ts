/** A sine for inner loops. An angle in turns is reduced exactly, so it needs no division and no care for size. */

/** The Taylor series of sin(2πx), from x¹⁹ down to x. */
const SERIES = new Float64Array(10);
for (let power = 1, term = 2 * Math.PI; power < 20; power += 2) {
  SERIES[(19 - power) / 2] = term;
  term *= (-4 * Math.PI * Math.PI) / ((power + 1) * (power + 2));
}

/** sin(2π·turns), good to about 1e-15, from arithmetic that IEEE 754 rounds exactly. */
export function sinOfTurns(turns: number): number {
  // The triangle wave that rises with the sine, from −¼ to ¼.
  const shifted = turns - Math.floor(turns + 0.25);
  const x = 0.25 - Math.abs(shifted - 0.25);
  const square = x * x;
  let sum = 0;
  for (let term = 0; term < 10; term++) sum = sum * square + SERIES[term];
  return sum * x;
}
