import { removeWhere } from '../core/world.ts';
import { helpless, is, type Condition, type Creature } from './creature.ts';
import { declineLuck } from './luck.ts';
import { creaturesOf, type Play, type Scene } from './play.ts';
import { halt } from './walking.ts';

export function setCondition(play: Play, creature: Creature, condition: Condition): void {
  if (is(creature, condition)) return;
  // A creature has one posture.
  if (condition === 'prone' || condition === 'kneeling')
    removeWhere(creature.conditions, (held) => held === 'prone' || held === 'kneeling');
  creature.conditions.push(condition);
  if (condition === 'unconscious') creature.seconds.senseless = 0;
  if (condition === 'coughing') creature.seconds.cleanAir = 0;
  if (helpless(creature)) {
    halt(play.world, creature);
    creature.grappling = null;
  }
  if (condition === 'dead') breakGrapples(play.world, creature);
  play.tell({ kind: 'condition changed', creature });
  if (condition === 'dead') declineLuck(play, creature);
}

export function clearCondition(play: Play, creature: Creature, condition: Condition): void {
  if (removeWhere(creature.conditions, (held) => held === condition).length === 0) return;
  play.tell({ kind: 'condition changed', creature });
}

export const grapplerOf = (world: Scene, creature: Creature): Creature | undefined =>
  creaturesOf(world).find(({ grappling }) => grappling === creature.id);

/** Frees a creature from every grapple that it has a part in. */
export function breakGrapples(world: Scene, creature: Creature): void {
  for (const each of creaturesOf(world)) if (each === creature || each.grappling === creature.id) each.grappling = null;
}
