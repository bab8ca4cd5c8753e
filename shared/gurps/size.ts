const YARDS = [2, 3, 5, 7, 10, 15] as const;

/** B3: the yards of a row of the Size table. */
export function sizeYards(size: number): number {
  const tens = Math.floor(size / YARDS.length);
  return Number(`${YARDS[size - tens * YARDS.length]}e${tens}`);
}
