// The GM's word on who holds what, and where islands go.
import { z } from 'zod';
import { must } from '../../../core/world.ts';
import { gmCreatureCommand, refuse, type Refusal } from '../../../gurps/command.ts';
import { helpless, type Creature } from '../../../gurps/creature.ts';
import { line, record, recordSecret } from '../../../gurps/record.ts';
import { unable } from '../../../gurps/combat/seconds.ts';
import { amount } from '../../../core/fields.ts';
import { LIMITS } from '../../../core/limits.ts';
import { checkLimboOn, claimCaseOf, takeGround } from './claim.ts';
import { checkHolder as reviewHolder } from './concentration.ts';
import { endHold } from './holds.ts';
import { setAdrift, setCourse } from './islands.ts';
import { controlOf } from './control.ts';
import { holdOf, islandOf, type Hold, type LimboContext, type LimboWorld } from '../state.ts';
import { headingVector, ORIGIN } from '../../../space/vector.ts';

const checkHolder = (world: LimboWorld, _: unknown, holder: Creature): Refusal | undefined =>
  holdOf(world, holder) ? undefined : refuse(`${holder.sheet.name} holds no ground.`);

const heldBy = (context: LimboContext, holder: Creature): Hold => must(holdOf(context.world, holder), 'a hold');

/** A claim that needs no roll, no maneuver and nobody's consent. */
const grant = gmCreatureCommand({
  schema: z.strictObject({ radius: amount(0.5, LIMITS.coordinateYd).optional() }),
  check: (world: LimboWorld, _, creature) => checkLimboOn(world) ?? unable(creature, helpless(creature)),
  run(context, { radius }, creature) {
    const terms = { radius: radius ?? controlOf(creature.sheet).radiusYd };
    record(context, 'GM', line`${creature} is granted control of ${terms.radius} yd.`);
    takeGround(context, terms, creature, claimCaseOf(context.world, creature).rival);
  },
});

const freeze = gmCreatureCommand({
  schema: z.strictObject({ frozen: z.boolean().default(true) }),
  check: checkHolder,
  run(context: LimboContext, { frozen }, holder) {
    heldBy(context, holder).frozen = frozen;
    record(
      context,
      'GM',
      line`The hold of ${holder} is ${frozen ? 'frozen: it cannot be contested or lost' : 'no longer frozen'}.`,
    );
    reviewHolder(context, holder);
  },
});

const strip = gmCreatureCommand({
  schema: z.strictObject({}),
  check: checkHolder,
  run(context: LimboContext, _, holder) {
    record(context, 'GM', line`${holder} is stripped of control.`);
    endHold(context, heldBy(context, holder));
  },
});

/** L15. The island keeps to the GM's word until it is set `free`. */
const drift = gmCreatureCommand({
  schema: z.strictObject({
    heading: z.union([amount(-360, 360), z.enum(['pinned', 'free'])], 'must be degrees, "pinned" or "free"'),
  }),
  check: checkHolder,
  run(context: LimboContext, { heading }, holder) {
    const { world } = context;
    const island = islandOf(world, heldBy(context, holder));
    if (heading === 'free') setAdrift(world, island);
    else setCourse(world, island, heading === 'pinned' ? ORIGIN : headingVector(heading));
    const course = typeof heading === 'number' ? `steered to ${heading}°` : heading;
    recordSecret(context, 'L15', line`The island of ${holder} is ${course}.`);
  },
});

const haven = gmCreatureCommand({
  schema: z.strictObject({ keeps: z.boolean().default(true) }),
  check: checkHolder,
  run(context: LimboContext, { keeps }, holder) {
    const { limbo } = context.world;
    if (keeps || limbo.keeper === holder.id) limbo.keeper = keeps ? holder.id : null;
    recordSecret(context, 'B10', line`The hold of ${holder} is ${keeps ? 'now' : 'no longer'} the haven.`);
  },
});

export const controlCommands = { grant, freeze, strip, drift, haven };
