import { z } from 'zod';
import { creatureCommand, refuse } from '../../../gurps/command.ts';
import { breakGrapples } from '../../../gurps/body/conditions.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { checkStride, checkWalker, setOff } from '../../../gurps/movement/moving.ts';
import { creaturesOf, positionOf } from '../../../gurps/context.ts';
import { takesTurns } from '../../../gurps/combat/turns.ts';
import { halt } from '../../../gurps/movement/walking.ts';
import { id, point } from '../../../core/fields.ts';
import { inFrame, standing } from '../../../space/leg.ts';
import { between, distance, type Point } from '../../../space/vector.ts';
import { endHold, moveHold } from '../holds/holds.ts';
import { boardIslands } from '../holds/islands.ts';
import { topHoldAt } from '../terrain/land.ts';
import { checkIsland, onIsland, planePoint } from '../terrain/shaping.ts';
import { holdsShownTo, perceives } from '../terrain/sight.ts';
import { holdOf, type LimboPlay, type LimboWorld } from '../state.ts';
import { landOf } from '../terrain/terrain.ts';

export const FOLLOW_YD = 2;

/** Starts walking to a spot, which moves with the island that it lies on. A holder's is always on his own. */
export function walkTo(play: LimboPlay, walker: Creature, to: Point, on: string | undefined): void {
  const { world } = play;
  const land = landOf(world);
  const under = topHoldAt({ ...land, holds: holdsShownTo(world, walker, land) }, planePoint(world, to, on));
  const frame = on ?? holdOf(world, walker)?.island ?? under?.hold.island ?? null;
  Object.assign(walker.orders, { follow: null, foe: null });
  setOff(play, walker, { frame, at: inFrame(world.frames, { frame: on ?? null, at: to }, frame, world.tick) });
}

export const move = creatureCommand({
  parse: z.strictObject({ to: point, on: onIsland }),
  check(world: LimboWorld, { on }, walker, ask) {
    const unseen =
      on && walker.player && !holdsShownTo(world, walker, landOf(world)).some(({ hold }) => hold.island === on);
    return checkStride(ask, walker) ?? (unseen ? refuse('That island is gone.') : checkIsland(world, on));
  },
  run: (play, { to, on }, walker) => walkTo(play, walker, to, on),
});

/** Walks to a landmark, which stays put however the walker's island drifts. */
export const travel = creatureCommand({
  parse: z.strictObject({ landmark: id }),
  check: (world: LimboWorld, { landmark }, walker, ask) =>
    checkStride(ask, walker) ??
    (world.limbo.landmarks.some((each) => each.id === landmark && !(each.hidden && walker.player))
      ? undefined
      : refuse('There is no such landmark.')),
  run(play, { landmark }, walker) {
    walker.orders.follow = null;
    for (const { id: each, disc } of play.world.limbo.landmarks) {
      if (each === landmark) setOff(play, walker, { frame: null, at: { x: disc.x, y: disc.y }, landmark });
    }
  },
});

export const stop = creatureCommand({
  free: true,
  parse: z.strictObject({}),
  run(play: LimboPlay, _, walker) {
    Object.assign(walker.orders, { follow: null, foe: null });
    halt(play.world, walker);
  },
});

/** G2: whoever follows someone closes up on them. Called each second. */
export function followLeaders(play: LimboPlay): void {
  const { world } = play;
  for (const follower of creaturesOf(world)) {
    const leader = world.creatures[follower.orders.follow ?? ''];
    if (
      !leader ||
      checkWalker(play, follower) ||
      takesTurns(world, follower) ||
      play.forbids(follower, { kind: 'act' })
    )
      continue;
    if (follower.player && !perceives(world, follower, leader)) continue;
    const [from, to] = [positionOf(world, follower), positionOf(world, leader)];
    const gapYd = distance(from, to);
    if (gapYd <= FOLLOW_YD + 0.5) continue;
    const { frame } = leader.leg;
    const at = inFrame(world.frames, { frame: null, at: between(to, from, FOLLOW_YD / gapYd) }, frame, world.tick);
    setOff(play, follower, { frame, at });
  }
}

/** Puts a creature somewhere else at once. Its hold comes too, or ends. */
export function teleport(play: LimboPlay, creature: Creature, { x, y }: Point, withHold: boolean): void {
  const { world } = play;
  const hold = holdOf(world, creature);
  creature.goal = null;
  breakGrapples(world, creature);
  if (hold && withHold) return moveHold(play, hold, { x, y });
  if (hold) endHold(play, hold, 'leaving');
  creature.leg = standing({ frame: null, at: { x, y } }, world.tick);
  boardIslands(play, [creature]);
}
