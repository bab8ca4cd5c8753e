// Which side of each of a few obstacles a point is on, as bits. Most lines between two points are judged from those alone.
import type { Capsule } from './capsule.ts';
import type { Waypoint } from './waypoint.ts';

/** As many obstacles as the bits of a small integer can speak for. */
const MOST_BITS = 30;

export interface Outlook {
  at: Waypoint;
  left: number;
  right: number;
  before: number;
  after: number;
  /** Between the obstacle's two ends. */
  abreast: number;
}

export function outlookOf(capsules: Capsule[], at: Waypoint): Outlook {
  const outlook = { at, left: 0, right: 0, before: 0, after: 0, abreast: 0 };
  let bit = 1;
  for (const capsule of capsules) {
    const { halfYd, lengthYd } = capsule;
    const across = capsule.across(at);
    const along = capsule.along(at);
    if (across > halfYd) outlook.left |= bit;
    else if (across < -halfYd) outlook.right |= bit;
    if (along < -halfYd) outlook.before |= bit;
    else if (along > lengthYd + halfYd) outlook.after |= bit;
    else if (along >= 0 && along <= lengthYd) outlook.abreast |= bit;
    if ((bit <<= 1) === 1 << MOST_BITS) break;
  }
  return outlook;
}

/** Whether none of the obstacles blocks the line between two points. */
export function seeEachOther(capsules: Capsule[], a: Outlook, b: Outlook): boolean {
  if (((a.left & b.right) | (a.right & b.left)) & a.abreast & b.abreast) return false;
  const missed = (a.left & b.left) | (a.right & b.right) | (a.before & b.before) | (a.after & b.after);
  for (let doubtful = ~missed & ((1 << Math.min(MOST_BITS, capsules.length)) - 1); doubtful; doubtful &= doubtful - 1)
    if (capsules[31 - Math.clz32(doubtful & -doubtful)]?.blocks(a.at, b.at)) return false;
  for (let index = MOST_BITS; index < capsules.length; index++) if (capsules[index]?.blocks(a.at, b.at)) return false;
  return true;
}
