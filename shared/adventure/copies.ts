// Another creature like one that there is.
import { withoutUndefined } from '../core/collections.ts';
import type { Creature } from '../gurps/creature.ts';
import { slimmed } from '../gurps/sheet/changes.ts';
import { ordersOf } from '../rules/limbo/standing-orders.ts';
import type { AdventureWorld, Thing } from './state.ts';
import { thingsOf } from './things.ts';

/** The command that brings in another like it, with what it has now. */
export function copyOf(world: AdventureWorld, creature: Creature) {
  const { sheet, token, side, policy, group, player } = creature;
  const { follow: _follow, foe: _foe, ...orders } = ordersOf(world, creature);
  const plain = (world.adventure.carried[creature.id] ?? []).filter(({ effect }) => !effect);
  const equipment = Object.fromEntries(plain.map(({ name, count }) => [name, count]));
  return {
    do: 'spawn',
    sheet: withoutUndefined({ ...slimmed(sheet), equipment, imported: null }),
    token,
    side,
    policy,
    group,
    player,
    orders,
  };
}

/** What it has that a sheet cannot list, and so that command leaves out. */
export const specialThingsOf = (world: AdventureWorld, creature: Creature): Thing[] =>
  thingsOf(world, creature).filter(({ effect, magic }) => effect ?? magic);
