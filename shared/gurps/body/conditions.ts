import { removeWhere } from '../../core/collections.ts';
import type { RuleContext } from '../context.ts';
import { helpless, is, isOutCold, type Condition, type Creature } from '../creature.ts';
import { declineLuck } from '../dice/luck.ts';
import { halt } from '../movement/walking.ts';
import { creaturesOf, type BaseWorld } from '../world.ts';

/** The conditions that each one takes the place of. */
const ENDS: Partial<Record<Condition, Condition[]>> = {
  prone: ['kneeling'],
  kneeling: ['prone'],
  unconscious: ['asleep', 'stunned'],
  dead: ['mortally wounded'],
};

/** Nothing stuns, or sends to sleep, someone who is out cold, and the dead are past a mortal wound too. */
export function canBecome(creature: Creature, condition: Condition): boolean {
  if (isOutCold(creature) && ENDS.unconscious?.includes(condition)) return false;
  return !(is(creature, 'dead') && ENDS.dead?.includes(condition));
}

export function setCondition(context: RuleContext, creature: Creature, condition: Condition): void {
  if (is(creature, condition) || !canBecome(creature, condition)) return;
  if (condition === 'mortally wounded') setCondition(context, creature, 'unconscious');
  if (condition === 'unconscious') setCondition(context, creature, 'prone');
  removeWhere(creature.conditions, (held) => ENDS[condition]?.includes(held) ?? false);
  creature.conditions.push(condition);
  if (condition === 'unconscious') creature.seconds.senseless = 0;
  if (condition === 'mortally wounded') creature.seconds.dying = 0;
  if (condition === 'stunned') creature.stunTick = context.world.tick;
  if (condition === 'coughing') creature.seconds.cleanAir = 0;
  if (helpless(creature)) {
    halt(context.world, creature);
    creature.grappling = creature.study = null;
  }
  if (condition === 'dead') breakGrapples(context.world, creature);
  context.emit({ kind: 'condition changed', creature });
  if (condition === 'dead') declineLuck(context, creature);
}

export function clearCondition(context: RuleContext, creature: Creature, condition: Condition): void {
  if (removeWhere(creature.conditions, (held) => held === condition).length === 0) return;
  context.emit({ kind: 'condition changed', creature });
}

export const grapplerOf = (world: BaseWorld, creature: Creature): Creature | undefined =>
  creaturesOf(world).find(({ grappling }) => grappling === creature.id);

/** Frees a creature from every grapple that it has a part in. */
export function breakGrapples(world: BaseWorld, creature: Creature): void {
  for (const each of creaturesOf(world)) if (each === creature || each.grappling === creature.id) each.grappling = null;
}
