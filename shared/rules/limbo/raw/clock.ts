// When each area rerolls, at any age of the table and with no stored history. See docs/internals.md.

/** For a minute on which an area rerolls, the 2d minutes until it does so again. */
export type Gaps = (minute: number) => number;

/** Every area was first rolled long before play began, so the plane does not start in step. */
export const FIRST_MINUTE = -1440;

/** In minutes. */
export const LONGEST_GAP = 12;

/** Follows the timer on from a minute on which it rerolled, to its last reroll at or before `minute`. */
export function follow(gaps: Gaps, reroll: number, minute: number): number {
  let last = reroll;
  for (let next = last + gaps(last); next <= minute; next += gaps(next)) last = next;
  return last;
}

/**
 * The last reroll at or before `minute`, by coupling from the past. The true history touches any 12 minutes in a row,
 * so if timers started on each of them all end on one minute, so does the true one.
 */
export function lastReroll(gaps: Gaps, minute: number): number {
  for (let back = 128; minute - back > FIRST_MINUTE; back *= 2) {
    const last = follow(gaps, minute - back, minute);
    let agreed = 1;
    while (agreed < LONGEST_GAP && follow(gaps, minute - back + agreed, minute) === last) agreed++;
    if (agreed === LONGEST_GAP) return last;
  }
  return follow(gaps, FIRST_MINUTE, minute);
}
