// Which changes of course the pages could not have foreseen.
import type { World } from '../game/world.ts';
import type { Creature } from '../gurps/creature.ts';
import { creaturesOf } from '../gurps/world.ts';
import type { Leg } from '../space/leg.ts';

const hasOnlyArrived = (was: Leg, now: Leg, tick: number): boolean =>
  tick >= was.endTick &&
  tick >= now.endTick &&
  now.frame === was.frame &&
  now.to.x === was.to.x &&
  now.to.y === was.to.y;

export class MovementNews {
  readonly #legs = new WeakMap<Creature, Leg>();

  /** Since it was last asked: who has taken a new course, and who has only come to the end of a leg. */
  take(world: World): { turned: Creature[]; arrived: Creature[] } {
    const turned: Creature[] = [];
    const arrived: Creature[] = [];
    for (const creature of creaturesOf(world)) {
      const was = this.#legs.get(creature);
      if (was === creature.leg) continue;
      this.#legs.set(creature, creature.leg);
      (was && hasOnlyArrived(was, creature.leg, world.tick) ? arrived : turned).push(creature);
    }
    return { turned, arrived };
  }
}
