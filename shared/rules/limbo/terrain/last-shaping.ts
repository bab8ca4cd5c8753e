// L12: what is kept of a character's last shaping, and for how long. Its edits are not baked in that time, so the ground
// that they hide is still under them.
import { idsOf } from '../../../core/collections.ts';
import { LIMITS } from '../../../core/limits.ts';
import { TICKS_PER_SECOND } from '../../../core/time.ts';
import { bytesOf } from '../../../gurps/sheet/size.ts';
import { sameDisc } from '../../../space/disc.ts';
import { holderOf, islandOf, type Hold, type LastShaping, type LimboWorld, type TooLate } from '../state.ts';
import { asDisplaced, inTheWayOf, openShapingOf } from './displaced.ts';
import { fullReachYd, pendingIn } from './edits.ts';
import { localDisc } from './terrain.ts';

/** No feature is saved in less. */
const LEAST_FEATURE_BYTES = 150;

/** Calls `shape`, and notes the edits that it begins. `what` follows "takes back" in a sentence. */
export function shapeRevocably(world: LimboWorld, hold: Hold, what: string, shape: () => void): void {
  if (!holderOf(world, hold).player) return shape();
  const { fill, spreads } = hold;
  const before = { fill: { ...fill }, spreads: { ...spreads }, disc: localDisc(world, hold) };
  const earlier = new Set(idsOf(pendingIn(islandOf(world, hold).edits).spreading));
  shape();
  const { edits } = islandOf(world, hold);
  const pieces = edits.filter((edit) => edit.hold === hold.id && !earlier.has(edit.id));
  if (pieces.length === 0) return;
  const isFill = hold.fill !== fill;
  const doneTick = world.tick + Math.ceil(Math.max(...pieces.map(fullReachYd)) * TICKS_PER_SECOND);
  // Once a fill has reached the edge, the old ground is dropped.
  const untilTick = isFill
    ? world.tick + Math.floor(hold.radiusYd * TICKS_PER_SECOND)
    : doneTick + LIMITS.takeBackSeconds * TICKS_PER_SECOND;
  const inTheWay = inTheWayOf(pieces, edits, doneTick);
  const displaced = inTheWay.size * LEAST_FEATURE_BYTES > LIMITS.takeBackBytes ? null : asDisplaced(inTheWay, edits);
  hold.lastShaping =
    displaced && bytesOf(displaced) <= LIMITS.takeBackBytes
      ? { what, island: hold.island, untilTick, pieces: idsOf(pieces), displaced, ...(isFill && { before }) }
      : 'too much';
}

/** A hold's last shaping if there is still time to take it back, or else why there is not. */
export function lastShapingOf(world: LimboWorld, hold: Hold): LastShaping | TooLate | undefined {
  if (typeof hold.lastShaping !== 'object') return hold.lastShaping;
  const shaping = openShapingOf(hold);
  if (!shaping) return 'another island';
  if (world.tick >= shaping.untilTick) return shaping.before ? 'filled' : 'set';
  // A hold that moves or grows lays its new fill on raw ground, where there was no old one.
  return shaping.before && !sameDisc(shaping.before.disc, localDisc(world, hold)) ? 'moved' : shaping;
}

/** Called each second, before anything is baked. */
export function letShapingSet(world: LimboWorld): void {
  for (const hold of world.limbo.holds)
    if (typeof hold.lastShaping === 'object') hold.lastShaping = lastShapingOf(world, hold);
}

/** What a viewer is told of it. */
export function lastShapingView(world: LimboWorld, hold: Hold | undefined): { what: string | null } | null {
  const shaping = hold && lastShapingOf(world, hold);
  return shaping ? { what: typeof shaping === 'object' ? shaping.what : null } : null;
}
