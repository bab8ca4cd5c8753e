// The GM's word on who holds what, and where islands go.
import { z } from 'zod';
import { amount, flag, heading } from '../../../core/fields.ts';
import { LIMITS } from '../../../core/limits.ts';
import { checkAble } from '../../../gurps/combat/seconds.ts';
import { gmCreatureCommand } from '../../../gurps/command.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { line, record, recordSecret } from '../../../gurps/record.ts';
import { refuse, type Refusal } from '../../../gurps/refusal.ts';
import { headingVector, ORIGIN } from '../../../space/vector.ts';
import { holdOf, islandOf, ownHold, type LimboContext, type LimboWorld } from '../state.ts';
import { claimCaseOf } from './claim-case.ts';
import { checkLimboOn } from './claim.ts';
import { reviewHolder } from './concentration.ts';
import { controlOf } from './control.ts';
import { prepareToChange } from './groundwork.ts';
import { endHold, finishFill } from './holds.ts';
import { setAdrift, setCourse } from './islands.ts';
import { prepareToTake, takeGround } from './taking.ts';

const checkHolder = (world: LimboWorld, _: unknown, holder: Creature): Refusal | undefined =>
  holdOf(world, holder) ? undefined : refuse(`${holder.sheet.name} holds no ground.`);

const grant = gmCreatureCommand({
  about: 'Gives a creature a hold, with no roll, no maneuver and nobody’s consent.',
  plan: ({ who }) => `grant ${who} a hold`,
  fields: { radius: amount(0.5, LIMITS.coordinateYd).optional(), filled: flag.describe('its ground is there at once') },
  check: (world: LimboWorld, _, creature) => checkLimboOn(world) ?? checkAble(creature),
  *run(context, { radius, filled }, creature) {
    const terms = { radius: radius ?? controlOf(creature.sheet).radiusYd };
    record(context, 'GM', line`${creature} is granted control of ${terms.radius} yd.`);
    const { rival } = claimCaseOf(context.world, creature);
    yield* prepareToTake(context, terms, creature, rival);
    takeGround(context, terms, creature, rival);
    const hold = ownHold(context.world, creature);
    if (filled) finishFill(context, hold);
    return hold.island;
  },
});

const freeze = gmCreatureCommand({
  about: 'Freezes a hold, so that it cannot be contested or lost.',
  plan: ({ who, frozen }) => `${frozen === 'false' ? 'thaw' : 'freeze'} the hold of ${who}`,
  fields: { frozen: z.boolean().default(true) },
  check: checkHolder,
  run(context: LimboContext, { frozen }, holder) {
    ownHold(context.world, holder).frozen = frozen;
    record(
      context,
      'GM',
      line`The hold of ${holder} is ${frozen ? 'frozen: it cannot be contested or lost' : 'no longer frozen'}.`,
    );
    reviewHolder(context, holder);
  },
});

const strip = gmCreatureCommand({
  about: 'Ends a creature’s hold.',
  purpose: () => 'hold',
  plan: ({ who }) => `strip ${who} of control`,
  check: checkHolder,
  *run(context: LimboContext, _, holder) {
    const hold = ownHold(context.world, holder);
    record(context, 'GM', line`${holder} is stripped of control.`);
    yield* prepareToChange(context, [hold]);
    endHold(context, hold);
  },
});

const drift = gmCreatureCommand({
  about: 'Steers or pins a holder’s island, until it is set free.',
  purpose: () => 'mooring',
  plan: ({ who, heading }) => `${{ pinned: 'pin', free: 'stop steering' }[heading] ?? 'steer'} the island of ${who}`,
  fields: {
    heading: z.union([heading, z.enum(['pinned', 'free'])], 'must be degrees, "pinned" or "free"'),
  },
  check: checkHolder,
  run(context: LimboContext, { heading }, holder) {
    const { world } = context;
    const island = islandOf(world, ownHold(context.world, holder));
    if (heading === 'free') setAdrift(world, island);
    else setCourse(world, island, heading === 'pinned' ? ORIGIN : headingVector(heading));
    const course = typeof heading === 'number' ? `steered to ${heading}°` : heading;
    recordSecret(context, 'L15', line`The island of ${holder} is ${course}.`);
  },
});

const haven = gmCreatureCommand({
  about: 'Makes a hold the haven, where newcomers arrive.',
  plan: ({ who, keeps }) => `${keeps === 'false' ? 'stop making' : 'make'} the hold of ${who} the haven`,
  fields: { keeps: z.boolean().default(true).describe('or else it stops being the haven') },
  check: checkHolder,
  run(context: LimboContext, { keeps }, holder) {
    const { limbo } = context.world;
    if (keeps || limbo.keeper === holder.id) limbo.keeper = keeps ? holder.id : null;
    recordSecret(context, 'B10', line`The hold of ${holder} is ${keeps ? 'now' : 'no longer'} the haven.`);
  },
});

export const controlCommands = { grant, freeze, strip, drift, haven };
