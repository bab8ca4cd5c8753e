import type { RollResult } from '../../core/log.ts';

export const isSuccess = (result: RollResult): boolean => result === 'success' || result === 'critical success';

export function judge(total: number, target: number): RollResult {
  if (total <= 4 || (total <= 6 && target >= total + 10)) return 'critical success';
  if (total === 18 || (total === 17 && target <= 15) || total >= target + 10) return 'critical failure';
  return total <= target && total < 17 ? 'success' : 'failure';
}

export function judgeNatural(total: number, target: number): RollResult {
  if (total === 3 || total === 18) return total === 3 ? 'critical success' : 'critical failure';
  return isSuccess(judge(total, target)) ? 'success' : 'failure';
}

interface Outcome {
  margin: number;
  result: RollResult;
}

/** B2: above 0 if the first wins a Quick Contest, and 0 for a tie. */
export const contestLead = (first: Outcome, second: Outcome): number =>
  Number(isSuccess(first.result)) - Number(isSuccess(second.result)) || first.margin - second.margin;

/** Each total of 3d, with how many of the 216 throws show it. */
export const THROWS = [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1].map((ways, index) => ({
  total: index + 3,
  ways,
}));

const outcomes = (target: number) =>
  THROWS.map(({ total, ways }) => ({ ways, margin: target - total, result: judge(total, target) }));

export const successOdds = (target: number): number =>
  THROWS.reduce((sum, { total, ways }) => sum + (isSuccess(judge(total, target)) ? ways : 0), 0) / 216;

/** The chance that the first wins a Quick Contest. */
export function contestOdds(first: number, second: number, winsTies: boolean): number {
  const theirs = outcomes(second);
  // The worse the first's throw, the fewer of the other's it beats, so one pass through each list is enough.
  let beaten = 216;
  let next = 0;
  let wins = 0;
  for (const a of outcomes(first)) {
    for (let b; (b = theirs[next]) && contestLead(a, b) <= (winsTies ? -1 : 0); next++) beaten -= b.ways;
    wins += a.ways * beaten;
  }
  return wins / 216 / 216;
}

export const percent = (chance: number): string => `${(chance * 100).toFixed(1)}%`;
