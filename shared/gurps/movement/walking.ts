import type { Steps } from '../../core/steps.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import { effortOf, type Effort } from '../../space/effort.ts';
import { alongLeg, stillLeg, type FramePoint } from '../../space/leg.ts';
import { add, distance, toward, type Point } from '../../space/vector.ts';
import type { RuleContext, RuleQueries } from '../context.ts';
import { moveOf, postureOf, spoilAim, type Creature } from '../creature.ts';
import { line, markImportant, record } from '../record.ts';
import { creaturesOf, fromPlane, inFrameNow, offsetNow, type BaseWorld } from '../world.ts';
import { frameOfPlan, movePlan } from './planned-spots.ts';
import { isSafeAhead, nextStop } from './way.ts';

export const STEP_YD = 1;
export const SLACK_YD = 1e-6;

const placeOf = (world: BaseWorld, { leg }: Creature): FramePoint => ({
  frame: leg.frame,
  at: alongLeg(leg, world.tick),
});

/** Stands a creature on a point of the plane, in the frame that it is in. */
export function standAt(world: BaseWorld, creature: Creature, to: Point): void {
  const { frame } = creature.leg;
  creature.leg = stillLeg({ frame, at: fromPlane(world, to, frame) }, world.tick);
}

export function noteWalking(creature: Creature): void {
  if (!creature.spent.includes('walk')) creature.spent.push('walk');
  spoilAim(creature);
}

export function halt(world: BaseWorld, creature: Creature): void {
  creature.leg = stillLeg(placeOf(world, creature), world.tick);
  creature.goal = null;
}

/** Yards a second: the best that its body, its surroundings and its concentration allow. */
export function topPace(queries: RuleQueries, creature: Creature, at?: Point): number {
  const pace = queries.paceFor(creature, moveOf(creature), at);
  return queries.concentrationOf(creature) || postureOf(creature) !== 'standing' ? Math.min(STEP_YD, pace) : pace;
}

/** Nothing that can be shaped or dropped is thinner than twice this, so a walker who looks this often misses none of it. */
export const PROBE_YD = 0.5;
const BORDER_YD = 1e-7;

/** How far along a straight line a creature gets in that many seconds, at each medium's pace, and how long it takes. */
export function progress(
  queries: RuleQueries,
  creature: Creature,
  from: Point,
  to: Point,
  most: number,
): { yards: number; seconds: number } {
  const lengthYd = distance(from, to);
  const paceAt = (yards: number): number => topPace(queries, creature, toward(from, to, yards));
  let yards = 0;
  let seconds = 0;
  for (let pace = topPace(queries, creature, from); pace > 0;) {
    let far = Math.min(lengthYd, yards + PROBE_YD, yards + pace * (most - seconds));
    if (far - yards <= BORDER_YD) break;
    let nextPace = paceAt(far);
    // Where the pace changes, the border is found by halving.
    for (let near = yards; nextPace !== pace && far - near > BORDER_YD;) {
      const middle = (near + far) / 2;
      const there = paceAt(middle);
      if (there === pace) near = middle;
      else [far, nextPace] = [middle, there];
    }
    seconds += (far - yards) / pace;
    yards = far;
    pace = nextPace;
  }
  return { yards, seconds };
}

const paceOf = (queries: RuleQueries, creature: Creature, top: number): number =>
  Math.min(
    top,
    creature.goal?.mostPace ?? Infinity,
    queries.world.tick < creature.steppingUntilTick ? STEP_YD : Infinity,
  );

/**
 * Keeps a walker's leg true to its goal and its pace. The leg is replaced only when one of them changes, or when it is
 * given the effort for a search that it has waited for.
 */
export function steer(context: RuleContext, creature: Creature, top?: number, effort?: Effort): void {
  const { world } = context;
  const { goal, leg } = creature;
  if (!goal || (goal.waiting && goal.pace === 0 && !effort)) return;
  const turned = goal.pace !== null && goal.pace > 0 && world.tick >= leg.endTick;
  if (turned && !goal.turns) return halt(world, creature);
  top ??= topPace(context, creature);
  const allowed = paceOf(context, creature, top);
  const drifted = goal.frame !== leg.frame && world.tick % TICKS_PER_SECOND === 0;
  if (allowed === goal.pace && !drifted && !turned && !effort) return;

  const from = { ...alongLeg(leg, world.tick) };
  const offset = offsetNow(world, leg.frame);
  const stop = nextStop(context, creature, goal, from, { turned, drifted, effort });
  if (goal.wary && !(stop && isSafeAhead(context, creature, add(from, offset), add(stop, offset), top + 1)))
    return halt(world, creature);
  if (!stop) {
    if (creature.player) record(context, 'L18', (goal.toward ? line : line.routine)`${creature} finds no way there.`);
    if (creature.player && goal.toward) markImportant(context, creature);
    creature.standingOrders.follow = null;
    return halt(world, creature);
  }
  const pace = stop === from ? 0 : allowed;
  const to = pace === 0 ? from : stop;
  const endTick = world.tick + (pace && (distance(from, to) / pace) * TICKS_PER_SECOND);
  creature.leg = { frame: leg.frame, from, to: { ...to }, startTick: world.tick, endTick };
  goal.pace = pace;
}

/**
 * No further search is begun in a tick that has taken this many steps. One that needs more is begun again in the next
 * tick with as many more, and is then quick as far as it has been before.
 */
const STEPS_PER_TICK = 15_000;

/** Finds the ways that walkers are waiting for, longest wait first, as far as a tick has time for. */
export function* findWays(context: RuleContext): Steps<void> {
  const queue: { walker: Creature; sinceTick: number; steps: number }[] = [];
  for (const walker of creaturesOf(context.world))
    if (walker.goal?.waiting) queue.push({ walker, ...walker.goal.waiting });
  // Those whom players know of wait apart, so that a delay tells of nobody hidden.
  const spent = { known: 0, hidden: 0 };
  for (const { walker, steps } of queue.sort((a, b) => a.sinceTick - b.sinceTick)) {
    const among = context.isKnown(walker) ? 'known' : 'hidden';
    if (spent[among] >= STEPS_PER_TICK) continue;
    const effort = effortOf(steps + STEPS_PER_TICK);
    steer(context, walker, undefined, effort);
    spent[among] += effort.steps;
    yield;
  }
}

/** One tick of walking. */
export function walk(context: RuleContext, creature: Creature): void {
  if (!creature.goal) return;
  noteWalking(creature);
  const { world } = context;
  const { leg, goal } = creature;
  const offset = offsetNow(world, leg.frame);
  const from = add(alongLeg(leg, world.tick - 1), offset);
  const planned = add(alongLeg(leg, world.tick), offset);
  const plannedYd = distance(from, planned);
  const top = topPace(context, creature, planned);
  const open = context.isOpen(from, planned);
  // A short step that ends in going as good as it was planned for has met nothing slower.
  const clear = (open || plannedYd <= PROBE_YD + SLACK_YD) && top > 0 && top >= (goal.pace ?? Infinity);
  const { yards, seconds } = clear
    ? { yards: plannedYd, seconds: plannedYd / top }
    : progress(context, creature, from, planned, 1 / TICKS_PER_SECOND);
  const heldBack = yards < plannedYd - SLACK_YD;
  const to = heldBack ? toward(from, planned, yards) : planned;
  if (heldBack) {
    standAt(world, creature, to);
    goal.pace = 0;
  }
  creature.movedYd += distance(from, to);
  creature.movedSeconds += seconds;
  if (!open) context.emit({ kind: 'passed', creature, from, to });
  steer(context, creature, heldBack ? undefined : top);
}

/** Puts a creature in another frame without moving it. */
export function changeFrame(context: RuleContext, creature: Creature, frame: string | null): void {
  const { world } = context;
  if (creature.leg.frame === frame) return;
  creature.leg = stillLeg({ frame, at: inFrameNow(world, placeOf(world, creature), frame) }, world.tick);
  if (creature.goal) Object.assign(creature.goal, { pace: null, turns: [] });
  steer(context, creature);
}

/** Whoever stands in a frame, and any walk to a spot in it, carries on in another. */
export function vacateFrame(context: RuleContext, frame: string, heir: string | null): void {
  const { world } = context;
  for (const creature of creaturesOf(world)) {
    const { goal } = creature;
    if (goal?.frame === frame) {
      creature.goal = { ...goal, frame: heir, at: inFrameNow(world, goal, heir), pace: null };
    }
    if (creature.leg.frame === frame) changeFrame(context, creature, heir);
  }
}

/** Ends a frame. All that was in it, and any plan for a spot in it, carries on in the heir. */
export function dissolveFrame(context: RuleContext, frame: string, heir: string | null): void {
  const { world } = context;
  vacateFrame(context, frame, heir);
  context.reframe(frame, { heir });
  for (const plan of world.plans) if (frameOfPlan(plan) === frame) movePlan(world, plan, heir);
  delete world.frames[frame];
}
