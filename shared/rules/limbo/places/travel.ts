import { id, idOf, onIsland, point } from '../../../core/fields.ts';
import { breakGrapples } from '../../../gurps/body/conditions.ts';
import { takesTurns } from '../../../gurps/combat/turns.ts';
import { creatureCommand } from '../../../gurps/command.ts';
import { creaturesOf, positionOf } from '../../../gurps/context.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { checkStride, checkWalker, setOff } from '../../../gurps/movement/moving.ts';
import { halt } from '../../../gurps/movement/walking.ts';
import { refuse } from '../../../gurps/refusal.ts';
import { inFrame, stillLeg } from '../../../space/leg.ts';
import { between, distance, type Point } from '../../../space/vector.ts';
import { endHold, moveHold } from '../holds/holds.ts';
import { boardIslands } from '../holds/islands.ts';
import { holdOf, type LimboContext, type LimboWorld } from '../state.ts';
import { topHoldAt } from '../terrain/land.ts';
import { checkIsland, planePoint } from '../terrain/shaping.ts';
import { holdsShownTo, perceives } from '../terrain/sight.ts';
import { landOf } from '../terrain/terrain.ts';

export const FOLLOW_YD = 2;

/** Starts walking to a spot, which moves with the island that it lies on. A holder's is always on his own. */
export function walkTo(context: LimboContext, walker: Creature, to: Point, on: string | undefined): void {
  const { world } = context;
  const land = landOf(world);
  const under = topHoldAt({ ...land, holds: holdsShownTo(world, walker, land) }, planePoint(world, to, on));
  const frame = on ?? holdOf(world, walker)?.island ?? under?.hold.island ?? null;
  Object.assign(walker.orders, { follow: null, foe: null });
  setOff(context, walker, { frame, at: inFrame(world.frames, { frame: on ?? null, at: to }, frame, world.tick) });
}

export const move = creatureCommand({
  about: 'Walks to a point.',
  undo: 'paused',
  touches: 'walks',
  destination: (world: LimboWorld, { to, on }) => planePoint(world, to, on),
  fields: { to: point, on: onIsland },
  check(world: LimboWorld, { on }, walker, queries) {
    const unseen =
      on && walker.player && !holdsShownTo(world, walker, landOf(world)).some(({ hold }) => hold.island === on);
    return checkStride(queries, walker) ?? (unseen ? refuse('That island is gone.') : checkIsland(world, on));
  },
  run: (context, { to, on }, walker) => walkTo(context, walker, to, on),
});

export const travel = creatureCommand({
  about: 'Walks to a landmark, which stays put however the island drifts.',
  destination: (world: LimboWorld, { landmark }) => world.limbo.landmarks.find((each) => each.id === landmark)?.disc,
  fields: { landmark: idOf('landmark') },
  check: (world: LimboWorld, { landmark }, walker, queries) =>
    checkStride(queries, walker) ??
    (world.limbo.landmarks.some((each) => each.id === landmark && !(each.hidden && walker.player))
      ? undefined
      : refuse('There is no such landmark.')),
  run(context, { landmark }, walker) {
    walker.orders.follow = null;
    for (const { id: each, disc } of context.world.limbo.landmarks) {
      if (each === landmark) setOff(context, walker, { frame: null, at: { x: disc.x, y: disc.y }, landmark });
    }
  },
});

export const stop = creatureCommand({
  about: 'Stops walking, following and fighting by itself.',
  undo: 'paused',
  touches: 'walks',
  destination: () => undefined,
  free: true,
  run(context: LimboContext, _, walker) {
    Object.assign(walker.orders, { follow: null, foe: null });
    halt(context.world, walker);
  },
});

/** G2: whoever follows someone closes up on them. Called each second. */
export function followLeaders(context: LimboContext): void {
  const { world } = context;
  for (const follower of creaturesOf(world)) {
    const leader = world.creatures[follower.orders.follow ?? ''];
    if (
      !leader ||
      checkWalker(context, follower) ||
      takesTurns(world, follower) ||
      context.forbids(follower, { kind: 'act' })
    )
      continue;
    if (follower.player && !perceives(world, follower, leader)) continue;
    const from = positionOf(world, follower);
    const to = positionOf(world, leader);
    const gapYd = distance(from, to);
    if (gapYd <= FOLLOW_YD + 0.5) continue;
    const { frame } = leader.leg;
    const at = inFrame(world.frames, { frame: null, at: between(to, from, FOLLOW_YD / gapYd) }, frame, world.tick);
    setOff(context, follower, { frame, at });
  }
}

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
