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
