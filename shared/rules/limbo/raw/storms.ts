// G5: what chaos storms do to an area, as a function of the tick. It is worked out only for areas that are asked about.
import { cachedFor } from '../../../core/cache.ts';
import { d6, stream } from '../../../core/random.ts';
import { TICKS_PER_MINUTE, TICKS_PER_SECOND } from '../../../core/time.ts';
import { covers, discAt, type Disc } from '../../../space/disc.ts';
import { alongLeg, offsetAt, type Frame } from '../../../space/leg.ts';
import { distance, ORIGIN, subtract } from '../../../space/vector.ts';
import { LONGEST_GAP } from './clock.ts';
import type { LimboWorld, Storm } from '../state.ts';
import { currentOf, STRAY_YD, type Area, type Reroll } from './field.ts';
import { substanceFor } from './table.ts';

const ROUND_SECONDS = 10;
const ROUND_TICKS = ROUND_SECONDS * TICKS_PER_SECOND;

/** A reroll that the GM had no hand in. */
export interface NaturalReroll extends Reroll {
  byStorm?: true;
}

export const stormDisc = (storm: Pick<Storm, 'course' | 'radiusYd'>, tick: number): Disc =>
  discAt(offsetAt(storm.course, tick), storm.radiusYd);

/** The storms that have not ended. */
export const ragingStorms = ({ limbo, tick }: LimboWorld): Storm[] =>
  limbo.storms.filter(({ untilTick }) => tick < untilTick);

/** Drops the storms whose last results every area's own timer has overtaken. */
export function forgetStorms({ limbo, tick }: LimboWorld): void {
  const counts = ({ untilTick, delayTicks }: Storm): boolean =>
    tick < untilTick + delayTicks + LONGEST_GAP * TICKS_PER_MINUTE;
  if (!limbo.storms.every(counts)) limbo.storms = limbo.storms.filter(counts);
}

/** The first or the last tick of a span on which a storm rerolls an area. Each area has its own second of a round. */
function findReroll(
  storm: Storm,
  area: Area,
  current: Frame,
  which: 'first' | 'last',
  fromTick: number,
  toTick: number,
): number | undefined {
  const { course, radiusYd, untilTick, delayTicks } = storm;
  const phase = -(area.height % ROUND_SECONDS) * TICKS_PER_SECOND;
  const first = Math.ceil((Math.max(fromTick - delayTicks, course.sinceTick + 1) - phase) / ROUND_TICKS);
  const last = Math.floor((Math.min(toTick - delayTicks, untilTick) - phase) / ROUND_TICKS);
  const mostYdPerRound = (distance(course.velocity, ORIGIN) + distance(current.velocity, ORIGIN)) * ROUND_SECONDS;
  for (let round = which === 'first' ? first : last; round >= first && round <= last;) {
    const tick = phase + round * ROUND_TICKS;
    const disc = discAt(subtract(offsetAt(course, tick), offsetAt(current, tick)), radiusYd);
    // Just where an area is costs dice to know, and matters only near the storm's edge.
    const gapYd = distance(disc, area.home) - radiusYd;
    if (gapYd <= -STRAY_YD || (gapYd <= STRAY_YD && covers(disc, alongLeg(area.legAt(tick), tick))))
      return tick + delayTicks;
    round += (which === 'first' ? 1 : -1) * Math.max(1, Math.floor((gapYd - STRAY_YD) / mostYdPerRound));
  }
  return undefined;
}

function workOut({ secret, limbo }: LimboWorld, area: Area, tick: number): NaturalReroll {
  const own = area.rerollAt(tick);
  const current = currentOf(secret);
  let lastTick: number | undefined;
  let { nextTick } = own;
  for (const storm of limbo.storms) {
    lastTick = findReroll(storm, area, current, 'last', lastTick ?? own.tick, tick) ?? lastTick;
    nextTick = findReroll(storm, area, current, 'first', tick + 1, nextTick) ?? nextTick;
  }
  if (lastTick === undefined) return { ...own, nextTick };
  const era = limbo.eras.findLast(({ afterTick }) => lastTick > afterTick);
  const random = stream(secret, `raw/storm/${area.id}/${lastTick}${era?.salt ?? ''}`);
  const dice: Reroll['dice'] = [d6(random), d6(random)];
  return { tick: lastTick, nextTick, dice, substance: substanceFor(dice, era?.table), byStorm: true };
}

// The GM's view asks for the coming reroll as well as the present one, so the last two of each area are kept.
const recentUnder = cachedFor((_storms: readonly Storm[]) => new WeakMap<Area, NaturalReroll[]>());

/** The area's last reroll at or before a tick, by its timer or by a storm. */
export function naturalReroll(world: LimboWorld, area: Area, tick: number): NaturalReroll {
  if (world.limbo.storms.length === 0) return area.rerollAt(tick);
  const recent = recentUnder(world.limbo.storms);
  const known = recent.get(area) ?? [];
  let reroll = known.find((each) => each.tick <= tick && tick < each.nextTick);
  if (!reroll) recent.set(area, [...known.slice(-1), (reroll = workOut(world, area, tick))]);
  return reroll;
}
