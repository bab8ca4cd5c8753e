import { z } from 'zod';
import { must } from '../../core/world.ts';
import { creatureCommand } from '../../gurps/command.ts';
import { line, record } from '../../gurps/record.ts';
import { amount, id, oneOf } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { breakCamp, camp } from './survival/camp.ts';
import { checkClaim, runClaim } from './holds/claim.ts';
import { ask, consent } from './holds/consent.ts';
import { goHome } from './places/haven.ts';
import { endHold } from './holds/holds.ts';
import { enter, moor } from './places/landmarks.ts';
import { checkHolding, fillFields, paint, shape } from './terrain/shaping.ts';
import { holdOf, type LimboWorld } from './state.ts';
import { move, stop, travel } from './places/travel.ts';
import { spendEdge, trick } from './holds/tricks.ts';

const claim = creatureCommand({
  schema: z.strictObject({
    radius: amount(0.5, LIMITS.coordinateYd).optional(),
    against: id.optional(),
    meant: z.strictObject({ kind: oneOf(['claim', 'resize', 'join', 'contest']), hold: id.nullable() }).optional(),
    ...fillFields,
  }),
  check: (world: LimboWorld, terms, claimant) => checkClaim(world, terms, claimant),
  run: (context, terms, claimant) => runClaim(context, terms, claimant),
});

const release = creatureCommand({
  free: true,
  schema: z.strictObject({}),
  check: (world: LimboWorld, _, holder) => checkHolding(world, holder),
  run(context, _, holder) {
    record(context, 'L14', line`${holder} lets go.`);
    endHold(context, must(holdOf(context.world, holder), 'a hold'));
  },
});

export const limboCommands = {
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
  goHome,
  moor,
  enter,
  camp,
  breakCamp,
};
