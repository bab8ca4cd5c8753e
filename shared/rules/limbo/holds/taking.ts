// Giving a creature ground, once a roll or the GM has said so.
import type { Steps } from '../../../core/steps.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { line, record } from '../../../gurps/record.ts';
import { encloses } from '../../../space/disc.ts';
import { holderOf, holdOf, LAYERS, ownHold, type Fill, type Hold, type LimboContext } from '../state.ts';
import { stopStrolling } from '../terrain/grazing.ts';
import { holdDisc } from '../terrain/terrain.ts';
import type { Claim } from './claim-case.ts';
import { controlOf } from './control.ts';
import { prepareToChange } from './groundwork.ts';
import { endHold, foundHold, joinHold, raiseHold, resizeHold, startFill } from './holds.ts';

export type Terms = Partial<Fill> & { radius: number };

/** Comes before a claim or a grant, which may take that ground. */
export function prepareToTake(
  context: LimboContext,
  claim: Claim,
  claimant: Creature,
  below: Hold | undefined,
): Steps<void> {
  const own = holdOf(context.world, claimant);
  const { radius = controlOf(claimant.sheet).radiusYd } = claim;
  const shrinks = own && own === below && radius <= own.radiusYd;
  return prepareToChange(
    context,
    [own, below],
    LAYERS.filter((layer) => !shrinks || claim[layer]),
  );
}

/** Gives a creature a hold on these terms, just above another if there is one. */
export function takeGround(context: LimboContext, terms: Terms, claimant: Creature, below: Hold | undefined): Hold {
  stopStrolling(context.world, claimant);
  const own = holdOf(context.world, claimant);
  if (own) {
    resizeHold(context, own, terms.radius);
    if (below && below !== own) raiseHold(context, own, below);
  } else if (below) {
    joinHold(context, claimant, terms.radius, below);
  } else {
    return foundHold(context, claimant, terms.radius, terms);
  }
  const hold = ownHold(context.world, claimant);
  startFill(context, hold, terms);
  return hold;
}

/** L9: the loser of a contest keeps only what the winner's disc does not cover. */
export function endIfCovered(context: LimboContext, winner: Hold, loser: Hold): void {
  const { world } = context;
  if (loser.frozen || !encloses(holdDisc(world, winner), holdDisc(world, loser))) return;
  record(context, 'L9', line`The hold of ${holderOf(world, loser)} is wholly covered, and ends.`);
  endHold(context, loser);
}
