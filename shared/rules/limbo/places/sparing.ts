// G7: creatures that have been brought in ahead of their part in the story.
import type { Creature } from '../../../gurps/creature.ts';
import { isNative, visitorOf, type Landmark, type LimboWorld } from '../state.ts';
import { hazardOf } from '../survival/exposure.ts';
import { terrainUnder } from '../terrain/terrain.ts';

export function spareIfExposed(world: LimboWorld, creature: Creature): void {
  if (hazardOf(world, creature, terrainUnder(world, creature))) visitorOf(world, creature).spared = true;
}

/** A creature of the GM's that is in a hidden place is hidden with it. */
export function concealIn(world: LimboWorld, place: Landmark, creature: Creature): void {
  if (creature.player || isNative(world, creature)) return;
  visitorOf(world, creature).spared = true;
  if (creature.hidden) return;
  creature.hidden = true;
  place.concealed = [...place.concealed.filter((id) => id in world.creatures && id !== creature.id), creature.id];
}
