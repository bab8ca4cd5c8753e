import { contestLead, isSuccess, judge } from './success.ts';

/** Each total of 3d, with how many of the 216 throws show it. */
export const THROWS = [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1].map((ways, index) => ({
  total: index + 3,
  ways,
}));

const outcomes = (target: number) =>
  THROWS.map(({ total, ways }) => ({ ways, margin: target - total, result: judge(total, target) }));

export const successOdds = (target: number): number =>
  outcomes(target).reduce((sum, { ways, result }) => sum + (isSuccess(result) ? ways : 0), 0) / 216;

/** The chance that the first wins a Quick Contest. */
export function contestOdds(first: number, second: number, winsTies: boolean): number {
  const theirs = outcomes(second);
  let wins = 0;
  for (const a of outcomes(first))
    for (const b of theirs) if (contestLead(a, b) > (winsTies ? -1 : 0)) wins += a.ways * b.ways;
  return wins / 216 / 216;
}

export const percent = (chance: number): string => `${(chance * 100).toFixed(1)}%`;
