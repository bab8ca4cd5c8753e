import { idOf } from '../../../core/fields.ts';
import { withId } from '../../../core/world.ts';
import { breakGrapples } from '../../../gurps/body/conditions.ts';
import { creatureCommand } from '../../../gurps/command.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { checkStride, setOff } from '../../../gurps/movement/moving.ts';
import { refuse } from '../../../gurps/refusal.ts';
import { stillLeg } from '../../../space/leg.ts';
import type { Point } from '../../../space/vector.ts';
import { endHold, moveHold } from '../holds/holds.ts';
import { boardIslands } from '../holds/islands.ts';
import { holdOf, type LimboContext, type LimboWorld } from '../state.ts';

export const travel = creatureCommand({
  about: 'Walks to a landmark, which stays put however the island drifts.',
  destination: (world: LimboWorld, { landmark }) => withId(world.limbo.landmarks, landmark)?.disc,
  fields: { landmark: idOf('landmark') },
  check: (world: LimboWorld, { landmark }, walker, queries) =>
    checkStride(queries, walker) ??
    (world.limbo.landmarks.some((each) => each.id === landmark && !(each.hidden && walker.player))
      ? undefined
      : refuse('There is no such landmark.')),
  run(context, { landmark }, walker) {
    walker.standingOrders.follow = null;
    for (const { id: each, disc } of context.world.limbo.landmarks) {
      if (each === landmark) setOff(context, walker, { frame: null, at: { x: disc.x, y: disc.y }, toward: landmark });
    }
  },
});

/** Puts a creature somewhere else at once. Its hold comes too, or ends. */
export function teleport(context: LimboContext, creature: Creature, { x, y }: Point, withHold: boolean): void {
  const { world } = context;
  const hold = holdOf(world, creature);
  creature.goal = null;
  breakGrapples(world, creature);
  if (hold && withHold) return moveHold(context, hold, { x, y });
  if (hold) endHold(context, hold, 'leaving');
  creature.leg = stillLeg({ frame: null, at: { x, y } }, world.tick);
  boardIslands(context, [creature]);
}
