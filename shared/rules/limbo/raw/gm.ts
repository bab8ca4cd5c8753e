// The GM's hand on the raw plane.
import { amount, duration, heading, idOf, oneOf, onIsland, point } from '../../../core/fields.ts';
import { LIMITS } from '../../../core/limits.ts';
import { mintId } from '../../../core/random.ts';
import { formatDuration, TICKS_PER_SECOND } from '../../../core/time.ts';
import { removeWhere, withId } from '../../../core/world.ts';
import { gmCommand } from '../../../gurps/command.ts';
import { line, recordSecret } from '../../../gurps/record.ts';
import { refuse, type Refusal } from '../../../gurps/refusal.ts';
import { checkFrame, planePoint } from '../../../gurps/world.ts';
import { headingVector, scale } from '../../../space/vector.ts';
import { uniformRaw } from '../rulings.ts';
import type { LimboWorld } from '../state.ts';
import { SUBSTANCES } from '../substances.ts';
import { forceReroll, rerollOf, topArea } from './rerolls.ts';

const checkAreas = (world: LimboWorld, on: string | undefined): Refusal | undefined =>
  uniformRaw(world.rulings)
    ? refuse('The whole plane is one substance at this table, so it has no areas.')
    : checkFrame(world, on);

const reroll = gmCommand({
  about: 'Rerolls the area on top at a point, now or when its timer next runs out. A substance decides the result.',

  plan: ({ field }) =>
    `${field('when') === 'next' ? 'set the next result of' : 'reroll'} an area${field('substance') && ` to ${field('substance')}`}`,
  fields: {
    at: point,
    on: onIsland,
    when: oneOf(['now', 'next']).default('now'),
    substance: oneOf(SUBSTANCES).optional(),
  },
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
  about: 'Raises a chaos storm, under which areas reroll every 10 s.',

  plan: ({ field }) => `raise a chaos storm of ${field('radius')} yd`,
  fields: {
    at: point,
    on: onIsland,
    radius: amount(10, LIMITS.stormRadiusYd),
    heading: heading.default(0),
    speed: amount(0, 5).describe('yards a second').default(1),
    seconds: duration(1, LIMITS.pocketSeconds),
  },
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
  about: 'Ends a chaos storm.',

  plan: () => 'end a chaos storm',
  fields: { storm: idOf('storm') },
  check: (world: LimboWorld, { storm: wanted }) =>
    withId(world.limbo.storms, wanted) ? undefined : refuse('That storm is over.'),
  run(context, { storm: wanted }) {
    removeWhere(context.world.limbo.storms, (each) => each.id === wanted);
    recordSecret(context, 'G5', line`A chaos storm dies down.`);
  },
});

export const chaosCommands = { reroll, storm, endStorm };
