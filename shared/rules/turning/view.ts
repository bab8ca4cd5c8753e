// What viewers are told of turning.
import type { RuleQueries } from '../../gurps/context.ts';
import { is, type Creature } from '../../gurps/creature.ts';
import { thrallsOf } from './conduct.ts';
import { groupsOf } from './contest.ts';
import { isPriest, marksOf, type TurningWorld } from './state.ts';
import { ROWS } from './tables.ts';

export const turningView = (queries: RuleQueries<TurningWorld>, self: Creature) => ({
  /** How many undead obey it. */
  thralls: thrallsOf(queries.world, self).length,
  /** Whether it is a priest who can see undead that he may try to turn. */
  mayTurn: isPriest(self) && groupsOf(queries.world, self, (undead) => queries.sees(self, undead)).length > 0,
});

/** What anyone can see of a turning's effect on a creature. */
export function turningStatus(world: TurningWorld, creature: Creature): string | undefined {
  const turned = world.turning.turned[creature.id];
  if (marksOf(world, creature).dust && is(creature, 'dead')) return 'dust';
  if (world.turning.fits[creature.id]?.fit === 'terror') return 'terrified';
  if (!turned) return undefined;

  return turned.obeys
    ? 'controlled'
    : { approach: 'reluctant', follow: 'hangingBack', leave: 'leaving', flee: 'fleeing' }[ROWS[turned.row].conduct];
}
