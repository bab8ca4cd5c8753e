// L4: where raw Limbo can be seen. The rules and the map both work it out here.
import { covers, discAt, encloses, touches, type Disc } from '../../space/disc.ts';
import type { Point } from '../../space/vector.ts';

/** The discs that lie inside no other, widest first. */
export function outermost(discs: readonly Disc[]): Disc[] {
  const kept: Disc[] = [];
  for (const disc of discs.toSorted((a, b) => b.radiusYd - a.radiusYd || a.x - b.x || a.y - b.y))
    if (!kept.some((wider) => encloses(wider, disc))) kept.push(disc);
  return kept;
}

/**
 * What lies within `sightYd` of the ground that an eye stands on, or of the eye if it stands on none. Holds and
 * stabilised ground that touch are one ground, and all eyes on it are given the same list.
 */
export function sightOver(ground: readonly Disc[], sightYd: number): (eye: Point) => Disc[] {
  const sights = new Map<Disc, Disc[]>();
  return (eye) => {
    const underfoot = ground.find((disc) => covers(disc, eye));
    if (!underfoot) return [discAt(eye, sightYd)];
    const known = sights.get(underfoot);
    if (known) return known;
    const joined = new Set([underfoot]);
    for (const disc of joined) for (const other of ground) if (touches(disc, other)) joined.add(other);
    const sight = outermost([...joined]).map((disc) => discAt(disc, disc.radiusYd + sightYd));
    for (const disc of joined) sights.set(disc, sight);
    return sight;
  };
}
