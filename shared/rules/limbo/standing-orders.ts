// G2: a creature's standing orders as they are given and shown, which are the base ones and Limbo's together.
import { z } from 'zod';
import { withoutUndefined } from '../../core/collections.ts';
import { creatureCommand } from '../../gurps/command.ts';
import type { Creature } from '../../gurps/creature.ts';
import { line, recordFor } from '../../gurps/record.ts';
import { refuse } from '../../gurps/refusal.ts';
import { standingOrderFields } from '../../gurps/standing-orders.ts';
import { limboOrderFields, visitorOf, type LimboWorld } from './state.ts';

export const allOrderFields = standingOrderFields.extend(limboOrderFields.shape);
export type AllOrders = z.infer<typeof allOrderFields>;

/** For a creature that does only what it is told. */
export const NO_STANDING_ORDERS = { claimInDanger: false, fights: 'never' } satisfies Partial<AllOrders>;

export const ordersOf = (world: LimboWorld, creature: Creature): AllOrders =>
  Object.assign({}, visitorOf(world, creature).standingOrders, creature.standingOrders);

export function setOrders(world: LimboWorld, creature: Creature, changes: Partial<AllOrders> = {}): void {
  const { claimInDanger, consentToFriends, duelFp, ...base } = {
    ...ordersOf(world, creature),
    ...(changes.fights === 'never' && { foe: null }),
    ...withoutUndefined(changes),
  };
  creature.standingOrders = base;
  visitorOf(world, creature).standingOrders = { claimInDanger, consentToFriends, duelFp };
}

export const orders = creatureCommand({
  about: 'Changes the standing orders that it names.',
  sails: true,
  free: true,
  fields: allOrderFields.partial().shape,
  check(world: LimboWorld, { follow, foe }, creature, queries) {
    // For a player, an unseen creature must read like one that does not exist.
    const known = (other: Creature | undefined): boolean =>
      other !== undefined && other !== creature && queries.knowsOf(creature, other);
    return [follow, foe].every((each) => !each || known(world.creatures[each]))
      ? undefined
      : refuse('Name someone else in sight.');
  },
  run(context, changes, creature) {
    const leader = context.world.creatures[changes.follow ?? ''];
    if (leader?.player && creature.side === 'friend' && !creature.player && !creature.standingOrders.follow)
      recordFor(creature)(context, 'G2', line.feat`${creature} joins the party, and follows ${leader}.`);
    setOrders(context.world, creature, changes);
  },
});
