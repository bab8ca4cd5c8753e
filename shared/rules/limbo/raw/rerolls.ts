// The raw plane as one table has it: the field, under its storms and the rerolls that the GM has forced.
import { d6, draw } from '../../../core/random.ts';
import { secondOf, TICKS_PER_SECOND } from '../../../core/time.ts';
import type { Disc } from '../../../space/disc.ts';
import type { Point } from '../../../space/vector.ts';
import type { Forced, LimboWorld } from '../state.ts';
import type { Substance } from '../substances.ts';
import { areaAt, areasTouching, type Area, type Reroll } from './field.ts';
import { forgetStorms, naturalReroll } from './storms.ts';
import { RAW_TABLE, substanceFor, type RawTable } from './table.ts';

const FORGET_EVERY_SECONDS = 10;

export type KnownReroll = Omit<Reroll, 'dice'> & Pick<Forced, 'dice'> & { cause: Forced['cause'] | 'timer' };

export const topArea = (world: LimboWorld, point: Point, tick = world.tick): Area =>
  areaAt(world.secret, point, tick, world.limbo.eras);

export const areasNear = (world: LimboWorld, disc: Disc): { area: Area; disc: Disc }[] =>
  areasTouching(world.secret, disc, world.tick, world.limbo.eras);

export const rawTableOf = ({ limbo }: LimboWorld): RawTable => limbo.eras.at(-1)?.table ?? RAW_TABLE;

/** The area's last reroll at or before a tick. A forced one does not disturb the area's own timer. */
export function rerollOf(world: LimboWorld, area: Area, tick = world.tick): KnownReroll {
  const own = naturalReroll(world, area, tick);
  const forced = world.limbo.forced[area.id] ?? [];
  const last = forced.findLast((each) => each.tick >= own.tick && each.tick <= tick);
  const nextTick = Math.min(own.nextTick, forced.find((each) => each.tick > tick)?.tick ?? Infinity);
  const { substance, dice } = last ?? own;
  return {
    tick: last?.tick ?? own.tick,
    nextTick,
    substance,
    dice,
    cause: last?.cause ?? (own.byStorm ? 'storm' : 'timer'),
  };
}

export const isChurning = (world: LimboWorld, { nextTick }: Pick<Reroll, 'nextTick'>): boolean =>
  nextTick - world.tick <= world.rulings.churnSeconds * TICKS_PER_SECOND;

/** Makes an area reroll at a tick: to the substance given, or else by the table. */
export function forceReroll(world: LimboWorld, area: Area, tick: number, chosen?: Substance): void {
  const random = draw(world, `forced/${area.id}`, String(world.tick));
  const dice: Reroll['dice'] = [d6(random), d6(random)];
  const result = chosen
    ? { substance: chosen, dice: null }
    : { substance: substanceFor(dice, rawTableOf(world)), dice };
  const earlier = (world.limbo.forced[area.id] ?? []).filter((each) => each.tick !== tick);
  const current = earlier.findLast((each) => each.tick <= world.tick);
  world.limbo.forced[area.id] = [
    ...earlier.filter((each) => each === current || each.tick > world.tick),
    { tick, untilTick: area.rerollAt(tick).nextTick, cause: 'gm' as const, ...result },
  ].toSorted((a, b) => a.tick - b.tick);
}

/** Drops the forced rerolls and the storms that no longer show anywhere. Called each second. */
export function forgetRerolls(world: LimboWorld): void {
  const { limbo, tick } = world;
  if (secondOf(tick) % FORGET_EVERY_SECONDS !== 0) return;
  forgetStorms(world);
  for (const [id, forced] of Object.entries(limbo.forced)) {
    if (forced.some(({ untilTick }) => untilTick > tick)) continue;
    delete limbo.forced[id];
    delete world.draws[`forced/${id}`];
  }
}

/** Starts a new era, which changes later rerolls and no earlier ones. */
export function beginEra(world: LimboWorld, change: { salt?: string; table?: RawTable }): void {
  const { eras } = world.limbo;
  const era = { salt: eras.at(-1)?.salt ?? '', table: rawTableOf(world), ...change, afterTick: world.tick };
  world.limbo.eras = [...eras.filter(({ afterTick }) => afterTick < world.tick), era];
}
