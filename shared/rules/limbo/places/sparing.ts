// G7: creatures that have been brought in ahead of their part in the story.
import type { Creature } from '../../../gurps/creature.ts';
import type { Point } from '../../../space/vector.ts';
import { holderOf, isNative, visitorOf, type Landmark, type LimboWorld } from '../state.ts';
import { hazardOf } from '../survival/exposure.ts';
import { topHoldAt, topPlaceAt } from '../terrain/land.ts';
import { landOf, terrainUnder } from '../terrain/terrain.ts';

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

/** Whether a point is on ground that players can come upon, whatever hidden place lies there too. */
export function isInTheOpen(world: LimboWorld, point: Point): boolean {
  const land = landOf(world);
  const top = topHoldAt(land, point);
  return topPlaceAt(land, point) !== undefined || (top !== undefined && !holderOf(world, top.hold).hidden);
}
