// Walking to a point, and following someone.
import { onIsland, point } from '../../core/fields.ts';
import type { Steps } from '../../core/steps.ts';
import { distance, type Point } from '../../space/vector.ts';
import { takesTurns } from '../combat/turns.ts';
import { creatureCommand } from '../command.ts';
import type { RuleContext } from '../context.ts';
import type { Creature } from '../creature.ts';
import { refuse } from '../refusal.ts';
import { checkFrame, creaturesOf, fromPlane, inFrameNow, planePoint, positionOf, yardsBetween } from '../world.ts';
import { checkStride, checkWalker, setOff } from './moving.ts';
import { spotBeside } from './spots.ts';
import { halt } from './walking.ts';

export const FOLLOW_YD = 2;

/** Starts walking to a spot, which moves with the ground that it lies on. */
export function walkTo(context: RuleContext, walker: Creature, to: Point, on?: string): void {
  const { world } = context;
  const frame = on ?? context.frameFor(walker, to);
  Object.assign(walker.standingOrders, { follow: null, foe: null });
  setOff(context, walker, { frame, at: inFrameNow(world, { frame: on ?? null, at: to }, frame) });
}

const move = creatureCommand({
  about: 'Walks to a point.',
  sails: true,
  undo: 'paused',
  touches: 'walks',
  destination: (world, { to, on }) => planePoint(world, to, on),
  fields: { to: point, on: onIsland },
  check(world, { on }, walker, queries) {
    const unseen = on && walker.player && !queries.showsFrame(walker, on);
    return checkStride(queries, walker) ?? (unseen ? refuse('That island is gone.') : checkFrame(world, on));
  },
  run: (context, { to, on }, walker) => walkTo(context, walker, to, on),
});

const stop = creatureCommand({
  about: 'Stops walking, following and fighting by itself.',
  undo: 'paused',
  touches: 'walks',
  destination: () => undefined,
  free: true,
  run(context: RuleContext, _, walker) {
    Object.assign(walker.standingOrders, { follow: null, foe: null });
    halt(context.world, walker);
  },
});

/** G2: whoever follows someone closes up on them. Called each second. */
export function* followLeaders(context: RuleContext): Steps<void> {
  const { world } = context;
  for (const follower of creaturesOf(world)) {
    const { follow } = follower.standingOrders;
    const leader = follow && world.creatures[follow];
    if (
      !leader ||
      checkWalker(context, follower) ||
      takesTurns(world, follower) ||
      context.forbids(follower, { kind: 'act' })
    )
      continue;
    if (!context.knowsOf(follower, leader)) continue;
    if (yardsBetween(world, follower, leader) <= FOLLOW_YD + 0.5) continue;
    const { frame } = leader.leg;
    const spot = spotBeside(context, follower, leader, FOLLOW_YD);
    if (!follower.goal && distance(spot, positionOf(world, follower)) <= 0.5) continue;
    setOff(context, follower, { frame, at: fromPlane(world, spot, frame) });
    yield;
  }
}

export const movementCommands = { move, stop };
