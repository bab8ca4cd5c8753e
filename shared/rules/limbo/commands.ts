import { z } from 'zod';
import { must } from '../../core/collections.ts';
import { amount, idOf, oneOf } from '../../core/fields.ts';
import { LIMITS } from '../../core/limits.ts';
import { creatureCommand } from '../../gurps/command.ts';
import { line, record } from '../../gurps/record.ts';
import { checkClaim, runClaim } from './holds/claim.ts';
import { ask, consent } from './holds/consent.ts';
import { controlCommands } from './holds/gm.ts';
import { endHold } from './holds/holds.ts';
import { spendEdge, trick } from './holds/tricks.ts';
import { placeCommands } from './places/gm.ts';
import { goHome } from './places/haven.ts';
import { enter, moor, travel } from './places/landmarks.ts';
import { rawCommands } from './raw/gm.ts';
import { orders } from './standing-orders.ts';
import { holdOf, type LimboWorld } from './state.ts';
import { breakCamp, camp } from './survival/camp.ts';
import { checkHolding, fillFields, paint, shape } from './terrain/shaping.ts';

const claim = creatureCommand({
  about:
    'Claims ground, or resizes a hold. On held ground, or against a hold, it is a contest unless the holder consents.',

  fields: {
    radius: amount(0.5, LIMITS.coordinateYd).optional(),
    against: idOf('hold').optional(),
    meant: z
      .strictObject({ kind: oneOf(['claim', 'resize', 'join', 'contest']), hold: idOf('hold').nullable() })
      .optional(),
    ...fillFields,
  },
  check: (world: LimboWorld, terms, claimant) => checkClaim(world, terms, claimant),
  run: (context, terms, claimant) => runClaim(context, terms, claimant),
});

const release = creatureCommand({
  about: 'Lets go of the hold.',
  purpose: () => 'hold',
  free: true,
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
  orders,
  travel,
  goHome,
  moor,
  enter,
  camp,
  breakCamp,
  ...rawCommands,
  ...controlCommands,
  ...placeCommands,
};
