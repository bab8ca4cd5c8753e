import { takeKey } from '../../core/saved.ts';
import { allCreatures, type BaseWorld } from '../world.ts';

/** Format 4 knew only that a walker had more turns ahead. He finds them at the next one. */
export function keepTurns(world: BaseWorld): void {
  for (const { goal } of allCreatures(world)) if (goal && takeKey(goal, 'detour')) goal.turns = [];
}
