const YARDS = [2, 3, 5, 7, 10, 15] as const;

/** B3: the yards of a row of the Size table. */
export function sizeYards(size: number): number {
  const tens = Math.floor(size / YARDS.length);
  return Number(`${YARDS[size - tens * YARDS.length]}e${tens}`);
}

/** B9: the penalty for a shot over that many yards. */
export function rangePenalty(yards: number): number {
  let size = 0;
  while (sizeYards(size) < yards - 1e-6) size++;
  return 0 - size;
}
