import { allCreatures, creaturesOf, type BaseWorld } from './world.ts';

/** Gives each new character the first colour that no other has, in play or out of it. It then keeps that colour. */
export function assignColours(world: BaseWorld): void {
  for (const creature of creaturesOf(world)) {
    if (creature.colour !== null || !creature.player || creature.hidden) continue;
    const taken = new Set(allCreatures(world).map(({ colour }) => colour));
    creature.colour = 0;
    while (taken.has(creature.colour)) creature.colour++;
  }
}
