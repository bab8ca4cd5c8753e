// The GM's hand on the raw plane.
import { z } from 'zod';
import { mintId } from '../../../core/random.ts';
import { formatDuration, TICKS_PER_SECOND } from '../../../core/time.ts';
import { removeWhere } from '../../../core/world.ts';
import { gmCommand, refuse, type Refusal } from '../../../gurps/command.ts';
import { line, recordSecret } from '../../../gurps/record.ts';
import { amount, id, oneOf, point, wholeNumber } from '../../../core/fields.ts';
import { LIMITS } from '../../../core/limits.ts';
import { forceReroll, rerollOf, topArea } from './rerolls.ts';
import { uniformRaw } from '../rulings.ts';
import { checkIsland, onIsland, planePoint } from '../terrain/shaping.ts';
import type { LimboWorld } from '../state.ts';
import { SUBSTANCES } from '../substances.ts';
import { headingVector, scale } from '../../../space/vector.ts';

const checkAreas = (world: LimboWorld, on: string | undefined): Refusal | undefined =>
  uniformRaw(world.rulings)
    ? refuse('The whole plane is one substance at this table, so it has no areas.')
    : checkIsland(world, on);

/** Rerolls the area on top at a point: now, or when its timer next runs out. A `substance` decides the result. */
const reroll = gmCommand({
  schema: z.strictObject({
    at: point,
    on: onIsland,
    when: oneOf(['now', 'next']).default('now'),
    substance: oneOf(SUBSTANCES).optional(),
  }),
  check: (world: LimboWorld, { on, when, substance }) =>
    checkAreas(world, on) ??
    (when === 'next' && !substance ? refuse('Name the substance that it will become.') : undefined),
  run(context, { at, on, when, substance }) {
    const { world } = context;
    const area = topArea(world, planePoint(world, at, on));
    const tick = when === 'now' ? world.tick : rerollOf(world, area).nextTick;
    // A result that was set for the next reroll is this one's, if this is the next.
    const [set] = removeWhere(
      world.limbo.forced[area.id] ?? [],
      (each) => each.tick > world.tick && each.cause === 'gm',
    );
    forceReroll(world, area, tick, 'gm', substance ?? set?.substance);
    recordSecret(
      context,
      'L2',
      line`An area ${when === 'now' ? 'rerolls to' : 'will next become'} ${rerollOf(world, area, tick).substance}.`,
    );
  },
});

const storm = gmCommand({
  schema: z.strictObject({
    at: point,
    on: onIsland,
    radius: amount(10, LIMITS.stormRadiusYd),
    heading: amount(-360, 360).default(0),
    /** Yards a second. */
    speed: amount(0, 5).default(1),
    seconds: wholeNumber(1, LIMITS.pocketSeconds),
  }),
  check: (world: LimboWorld, { on }) =>
    checkAreas(world, on) ??
    (world.limbo.storms.length >= LIMITS.storms ? refuse(`A table has room for ${LIMITS.storms} storms.`) : undefined),
  run(context, { at, on, radius, heading, speed, seconds }) {
    const { world } = context;
    const course = {
      origin: planePoint(world, at, on),
      velocity: scale(headingVector(heading), speed),
      sinceTick: world.tick,
    };
    world.limbo.storms.push({
      id: mintId(world, 'storms'),
      course,
      radiusYd: radius,
      untilTick: world.tick + seconds * TICKS_PER_SECOND,
    });
    recordSecret(context, 'G5', line`A chaos storm of ${radius} yd rises, for ${formatDuration(seconds)}.`);
  },
});

const endStorm = gmCommand({
  schema: z.strictObject({ storm: id }),
  check: (world: LimboWorld, { storm: wanted }) =>
    world.limbo.storms.some((each) => each.id === wanted) ? undefined : refuse('That storm is over.'),
  run(context, { storm: wanted }) {
    removeWhere(context.world.limbo.storms, (each) => each.id === wanted);
    recordSecret(context, 'G5', line`A chaos storm dies down.`);
  },
});

export const chaosCommands = { reroll, storm, endStorm };
