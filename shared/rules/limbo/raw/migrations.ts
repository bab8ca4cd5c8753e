import { TICKS_PER_SECOND } from '../../../core/time.ts';
import { offsetAt } from '../../../space/leg.ts';
import type { LimboWorld } from '../state.ts';

/** Up to format 4, a storm's rerolls were stored among the forced ones. Those stand, and the storm starts afresh. */
export function restartStorms({ limbo, rulings, tick }: LimboWorld): void {
  limbo.storms = limbo.storms.map((storm) => ({
    ...storm,
    course: { ...storm.course, origin: offsetAt(storm.course, tick), sinceTick: tick },
    delayTicks: rulings.churnSeconds * TICKS_PER_SECOND,
  }));
}
