import { TICKS_PER_SECOND } from '../core/time.ts';
import { alongLeg, frameOffset, inFrame, standing, type Place } from '../space/leg.ts';
import { add, distance, subtract } from '../space/vector.ts';
import { moveOf, postureOf, type Creature } from './creature.ts';
import { creaturesOf, type Ask, type Play, type Scene } from './play.ts';
import { line, record } from './record.ts';

export const STEP_YD = 1;

const placeOf = (world: Scene, { leg }: Creature): Place => ({
  frame: leg.frame,
  at: alongLeg(leg, world.tick),
});

export function halt(world: Scene, creature: Creature): void {
  creature.leg = standing(placeOf(world, creature), world.tick);
  creature.goal = null;
}

/** Yards a second: the best that its body, its surroundings and its concentration allow. */
export function topPace(ask: Ask, creature: Creature): number {
  const move = moveOf(creature) - (ask.world.tick < creature.slowedUntilTick ? 1 : 0);
  const pace = ask.paceFor(creature, Math.max(0, move));
  return ask.concentrationOf(creature) || postureOf(creature) !== 'standing' ? Math.min(STEP_YD, pace) : pace;
}

const paceOf = (ask: Ask, creature: Creature): number =>
  Math.min(topPace(ask, creature), ask.world.tick < creature.steppingUntilTick ? STEP_YD : Infinity);

/** Keeps a walker's leg true to its goal and its pace. The leg is replaced only when one of them changes. */
export function steer(play: Play, creature: Creature): void {
  const { world } = play;
  const { goal, leg } = creature;
  if (!goal) return;
  const legDone = goal.pace !== null && goal.pace > 0 && world.tick >= leg.endTick;
  if (legDone && !goal.detour) return halt(world, creature);
  const pace = paceOf(play, creature);
  const goalDrifts = goal.frame !== leg.frame && world.tick % TICKS_PER_SECOND === 0;
  if (pace === goal.pace && !goalDrifts && !legDone) return;

  const from = { ...alongLeg(leg, world.tick) };
  const offset = frameOffset(world.frames, leg.frame, world.tick);
  const wanted = inFrame(world.frames, goal, leg.frame, world.tick);
  const end = add(wanted, offset);
  const way = play.route(add(from, offset), end);
  if (!way?.[0]) {
    if (creature.player) record(play, 'L18', line`${creature} finds no way there.`);
    creature.orders.follow = null;
    return halt(world, creature);
  }
  const to = pace === 0 ? from : distance(way[0], end) === 0 ? wanted : subtract(way[0], offset);
  const endTick = world.tick + (pace && (distance(from, to) / pace) * TICKS_PER_SECOND);
  creature.leg = { frame: leg.frame, from, to: { ...to }, startTick: world.tick, endTick };
  Object.assign(goal, { pace, detour: way.length > 1 });
}

/** One tick of walking. */
export function walk(play: Play, creature: Creature): void {
  if (!creature.goal) return;
  if (!creature.spent.includes('walk')) creature.spent.push('walk');
  creature.movedYd += distance(alongLeg(creature.leg, play.world.tick - 1), alongLeg(creature.leg, play.world.tick));
  steer(play, creature);
}

/** Puts a creature in another frame without moving it. */
export function changeFrame(play: Play, creature: Creature, frame: string | null): void {
  const { world } = play;
  if (creature.leg.frame === frame) return;
  creature.leg = standing(
    { frame, at: inFrame(world.frames, placeOf(world, creature), frame, world.tick) },
    world.tick,
  );
  if (creature.goal) creature.goal.pace = null;
  steer(play, creature);
}

/** Ends a frame. Whoever stood in it or was walking to a spot in it carries on in the heir. */
export function dissolveFrame(play: Play, frame: string, heir: string | null): void {
  const { world } = play;
  for (const creature of creaturesOf(world)) {
    const { goal } = creature;
    if (goal?.frame === frame) {
      creature.goal = { ...goal, frame: heir, at: inFrame(world.frames, goal, heir, world.tick), pace: null };
    }
    if (creature.leg.frame === frame) changeFrame(play, creature, heir);
  }
  delete world.frames[frame];
}
