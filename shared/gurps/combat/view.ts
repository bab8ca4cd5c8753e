// What viewers are told of a fight.
import { roundTo } from '../../space/vector.ts';
import { grapplerOf } from '../body/conditions.ts';
import type { RuleQueries } from '../context.ts';
import type { Creature } from '../creature.ts';
import { luckOf } from '../dice/luck.ts';
import { yardsLeft } from '../movement/moving.ts';
import { creatureById, type BaseWorld } from '../world.ts';
import { readiesLeft, shotsLeft } from './reloading.ts';
import { bonusFrom } from './study.ts';
import { blockingPrompt, takesTurns } from './turns.ts';

export function turnsView({ world, seen, gm }: { world: BaseWorld; seen: readonly Creature[]; gm: boolean }) {
  if (!world.turns) return null;
  const { order, done, current, round } = world.turns;
  const isSeen = (id: string | null | undefined): id is string => seen.some((each) => each.id === id);
  const waiting = blockingPrompt(world)?.who;
  return {
    /** Those in the turn order that the viewer can see. */
    order: order.filter(isSeen),
    done: done.filter(isSeen),
    /** Null if the viewer cannot see whose turn it is, or it is nobody's. */
    current: isSeen(current) ? current : null,
    /** Whose answer the fight waits for. */
    waiting: isSeen(waiting) && (gm || creatureById(world, waiting).player) ? waiting : null,
    round,
  };
}

/** What the played creature has in hand. */
export const fightView = (queries: RuleQueries, self: Creature) => ({
  /** How much further it may go in this turn, if it takes turns. */
  yardsLeft: takesTurns(queries.world, self) ? roundTo(yardsLeft(queries, self), 10) : null,
  /** Whether it has taken this turn's maneuver. */
  acted: takesTurns(queries.world, self) && self.spent.includes('maneuver'),
  grappled: grapplerOf(queries.world, self) !== undefined,
  grappling: self.grappling !== null,
  /** Whether it holds a turn that it has not yet asked to take. */
  waiting: queries.world.turns?.held.some(({ id, next }) => id === self.id && !next) ?? false,
  /** What it has aimed or evaluated for. */
  study: self.study && { kind: self.study.kind, bonus: bonusFrom(self, self.study) },
  /** Its weapons that are not fully loaded. */
  reloads: self.sheet.attacks
    .filter((weapon) => readiesLeft(self, weapon) > 0)
    .map((weapon) => ({ weapon: weapon.name, shots: shotsLeft(self, weapon), readies: readiesLeft(self, weapon) })),
  crippled: self.crippled,
  nextRoll: self.nextRoll,
  luck: luckOf(queries.world, self),
});
