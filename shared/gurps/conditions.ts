import { removeWhere } from '../core/world.ts';
import { helpless, is, type Condition, type Creature } from './creature.ts';
import type { Play } from './play.ts';
import { halt } from './walking.ts';

export function setCondition(play: Play, creature: Creature, condition: Condition): void {
  if (is(creature, condition)) return;
  creature.conditions.push(condition);
  if (condition === 'unconscious') creature.seconds.senseless = 0;
  if (condition === 'coughing') creature.seconds.cleanAir = 0;
  if (helpless(creature)) halt(play.world, creature);
  play.tell({ kind: 'condition changed', creature });
}

export function clearCondition(play: Play, creature: Creature, condition: Condition): void {
  if (removeWhere(creature.conditions, (held) => held === condition).length === 0) return;
  play.tell({ kind: 'condition changed', creature });
}
