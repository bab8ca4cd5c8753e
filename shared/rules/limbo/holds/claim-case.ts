// L8 to L11: what a claim amounts to, and what it is rolled against.
import { withId } from '../../../core/collections.ts';
import { TICKS_PER_SECOND } from '../../../core/time.ts';
import { attributeModifiers, type Creature } from '../../../gurps/creature.ts';
import type { Test } from '../../../gurps/dice/roll.ts';
import { positionOf } from '../../../gurps/world.ts';
import { holderOf, visitorOf, type Fill, type Hold, type LimboWorld } from '../state.ts';
import { topHoldAt } from '../terrain/land.ts';
import { landOf } from '../terrain/terrain.ts';
import { controlOf, isAnarch } from './control.ts';

export interface Claim extends Partial<Fill> {
  radius?: number;
  /** L19: what is spent on it, if it is a contest. */
  fp?: number;
  /** The id of a hold that the claim would touch. */
  against?: string;
  /** What the claimant took it to be when asking for it, and against which hold. */
  meant?: { kind: ClaimCase['kind']; hold: string | null };
}

/** What a claim amounts to, given who holds the ground. */
export type ClaimCase = { kind: 'claim'; rival?: undefined } | { kind: 'resize' | 'join' | 'contest'; rival: Hold };

/** L10. The haven is open to every player. */
const consents = (world: LimboWorld, hold: Hold, claimant: Creature): boolean =>
  hold.consents[claimant.id] ??
  (claimant.player &&
    (hold.holder === world.limbo.keeper || visitorOf(world, holderOf(world, hold)).standingOrders.consentToFriends));

/** L11: players are all on one side, and give way to each other when there is no time to ask. */
export const areFriends = (a: Creature, b: Creature): boolean => a.player && b.player;

/** Consent where there is no time to ask, which a friend gives unless he has said no. */
export const givesWay = (world: LimboWorld, hold: Hold, to: Creature): boolean =>
  hold.consents[to.id] ??
  (consents(world, hold, to) || (world.rulings.friendsGiveWay && areFriends(holderOf(world, hold), to)));

export function claimCaseOf(world: LimboWorld, claimant: Creature, against?: string): ClaimCase {
  const rival = against
    ? withId(world.limbo.holds, against)
    : topHoldAt(landOf(world), positionOf(world, claimant))?.hold;
  if (!rival) return { kind: 'claim' };
  if (rival.holder === claimant.id) return { kind: 'resize', rival };
  return { kind: consents(world, rival, claimant) ? 'join' : 'contest', rival };
}

export function controlTest(by: Creature, reaction = false): Test {
  const { label, score } = controlOf(by.sheet);
  return {
    by,
    label,
    base: score,
    modifiers: [
      ...(isAnarch(by.sheet) ? [] : attributeModifiers(by, 'IQ', reaction)),
      { reason: 'magic', amount: by.statModifiers.focus ?? 0 },
    ],
  };
}

export const isRecent = (world: LimboWorld, tick: number): boolean =>
  world.tick - tick < world.rulings.retrySeconds * TICKS_PER_SECOND;

/** L9: each attempt not won against the same holder lately gives a penalty. */
export function claimTest(world: LimboWorld, claimant: Creature, { kind, rival }: ClaimCase): Test {
  const test = controlTest(claimant);
  const { setbacks } = visitorOf(world, claimant);
  const count = setbacks.filter(({ holder, tick }) => holder === rival?.holder && isRecent(world, tick)).length;
  if (kind === 'contest' && count > 0)
    test.modifiers.push({ reason: 'recent attempts', amount: -count * world.rulings.retryPenalty });
  return test;
}
