import { spendEdge, trick } from './tricks.ts';
import { z } from 'zod';
import { must } from '../../core/world.ts';
import { creatureCommand, refuse } from '../../gurps/command.ts';
import { line, record } from '../../gurps/record.ts';
import { amount, id } from '../../protocol/fields.ts';
import { LIMITS } from '../../protocol/limits.ts';
import { breakCamp, camp } from './camp.ts';
import { checkClaim, runClaim } from './claim.ts';
import { ask, consent } from './consent.ts';
import { create } from './create.ts';
import { goHome } from './haven.ts';
import { endHold } from './holds.ts';
import { enter, moor } from './landmarks.ts';
import { checkHolding, fillFields, paint, shape } from './shaping.ts';
import { perceives } from './sight.ts';
import { holdOf, type LimboWorld } from './state.ts';
import { move, stop, travel } from './travel.ts';

const claim = creatureCommand({
  parse: z.strictObject({ radius: amount(0.5, LIMITS.coordinateYd).optional(), against: id.optional(), ...fillFields }),
  check: (world: LimboWorld, terms, claimant) => checkClaim(world, terms, claimant),
  run: (play, terms, claimant) => runClaim(play, terms, claimant),
});

const release = creatureCommand({
  parse: z.strictObject({}),
  check: (world: LimboWorld, _, holder) => checkHolding(world, holder),
  run(play, _, holder) {
    record(play, 'L14', line`${holder} lets go.`);
    endHold(play, must(holdOf(play.world, holder), 'a hold'));
  },
});

/** G2. */
const orders = creatureCommand({
  parse: z
    .strictObject({
      claimInDanger: z.boolean(),
      consentToFriends: z.boolean(),
      typesDice: z.boolean(),
      follow: id.nullable(),
    })
    .partial(),
  check(world: LimboWorld, { follow }, creature) {
    const leader = world.creatures[follow ?? ''];
    const known = leader && leader !== creature && (!creature.player || perceives(world, creature, leader));
    return follow && !known ? refuse('Name someone else in sight.') : undefined;
  },
  run(_play, changes, creature) {
    Object.assign(
      creature.orders,
      Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
    );
  },
});

export const limboCommands = {
  create,
  claim,
  shape,
  paint,
  trick,
  spendEdge,
  release,
  consent,
  ask,
  move,
  travel,
  stop,
  orders,
  goHome,
  moor,
  enter,
  camp,
  breakCamp,
};
