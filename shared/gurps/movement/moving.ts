// Setting off. On the clock a creature walks as time passes; in turns it covers its second's ground at once.
import { allAtOnce, type Steps } from '../../core/steps.ts';
import { isSpent, quickEffort } from '../../space/effort.ts';
import type { FramePoint } from '../../space/leg.ts';
import { distance, toward, type Point } from '../../space/vector.ts';
import { clearCondition, grapplerOf, setCondition } from '../body/conditions.ts';
import { exert } from '../body/fatigue.ts';
import { checkAble, checkManeuver, takeManeuver } from '../combat/seconds.ts';
import { takesTurns } from '../combat/turns.ts';
import type { RuleContext, RuleQueries } from '../context.ts';
import { helpless, isLame, postureOf, type Creature, type Goal } from '../creature.ts';
import { line, record } from '../record.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { fromPlane, inFrameNow, positionOf, type BaseWorld } from '../world.ts';
import { spotBeside } from './spots.ts';
import { halt, noteWalking, progress, SLACK_YD, standAt, steer, STEP_YD, topPace } from './walking.ts';
import { isSafeAhead, wayBetween } from './way.ts';

export function checkWalker({ world }: RuleQueries, walker: Creature): Refusal | undefined {
  const { name, move } = walker.sheet;
  if (helpless(walker)) return checkAble(walker);
  if (grapplerOf(world, walker)) return refuse(`${name} is grappled, and must break free first.`);
  return move === 0 ? refuse(`${name} has Move 0.`) : undefined;
}

/** How much further it may go in this second, through what it is in now. After a maneuver, that is what is left of a step. */
export const yardsLeft = (queries: RuleQueries, creature: Creature): number =>
  Math.max(0, Math.min(topPace(queries, creature) * (1 - creature.movedSeconds), stepLeft(creature)));

const stepLeft = ({ spent, movedYd }: Creature): number => (spent.includes('maneuver') ? STEP_YD - movedYd : Infinity);

export const checkStride = (queries: RuleQueries, walker: Creature): Refusal | undefined =>
  checkWalker(queries, walker) ??
  (takesTurns(queries.world, walker) && yardsLeft(queries, walker) <= SLACK_YD
    ? refuse(`${walker.sheet.name} can go no further this turn.`)
    : undefined);

/** Puts a creature on a nearby point of the plane, with its hold and in its own frame. It may be going `straightOn`. */
export function shift(context: RuleContext, creature: Creature, to: Point, straightOn = false): void {
  if (!straightOn) allAtOnce(context.prepareToWalk(creature));
  standAt(context.world, creature, to);
  Object.assign(creature, { goal: null, grappling: null });
  noteWalking(creature);
  context.emit({ kind: 'strode', creature });
}

/** The same, through whatever lies between. */
export function stepTo(context: RuleContext, creature: Creature, to: Point, straightOn = false): void {
  const from = positionOf(context.world, creature);
  shift(context, creature, to, straightOn);
  context.emit({ kind: 'passed', creature, from, to });
}

/** Goes as far toward a point as what is left of the second allows, and returns the yards. */
export function advance(context: RuleContext, walker: Creature, to: Point, straightOn = false): number {
  const from = positionOf(context.world, walker);
  const { yards, seconds } = progress(context, walker, from, to, 1 - walker.movedSeconds);
  if (yards <= SLACK_YD) return 0;
  stepTo(context, walker, toward(from, to, yards), straightOn);
  walker.movedYd += yards;
  walker.movedSeconds += seconds;
  return yards;
}

function* stride(context: RuleContext, walker: Creature, goal: Point): Steps<void> {
  const way = yield* wayBetween(context, positionOf(context.world, walker), goal);
  if (!way && walker.player) record(context, 'L18', line.routine`${walker} finds no way there.`);
  if (!way || !exert(context, walker)) return;
  for (const turn of way) {
    if (yardsLeft(context, walker) <= SLACK_YD) return;
    yield* context.prepareToWalk(walker);
    // A yard at a time, since a hold comes along.
    for (let going = true; going; yield) {
      const from = positionOf(context.world, walker);
      const yards = Math.min(STEP_YD, distance(from, turn), stepLeft(walker));
      going = yards > SLACK_YD && advance(context, walker, toward(from, turn, yards), true) > 0;
    }
  }
}

/** Getting up takes a maneuver to kneel and another to stand, so a holder crawls instead, as the lame must. */
export function riseToWalk(context: RuleContext, walker: Creature): void {
  const posture = postureOf(walker);
  if (
    posture === 'standing' ||
    isLame(walker) ||
    context.concentrationOf(walker) ||
    checkManeuver(walker) ||
    !takeManeuver(context, walker)
  )
    return;
  if (posture === 'prone') setCondition(context, walker, 'kneeling');
  else clearCondition(context, walker, 'kneeling');
}

/** A goal that has moved no further than this is likely to be reached by the same way. */
const SAME_WAY_YD = 15;

/** Someone who is after a moving goal keeps to his way, and to his place among the waiting, until he has found a new one. */
function carriedOver(world: BaseWorld, last: Goal, goal: FramePoint): Pick<Goal, 'turns' | 'waiting'> {
  if (distance(inFrameNow(world, last, goal.frame), goal.at) > SAME_WAY_YD) return {};
  return { turns: last.turns ?? [], waiting: last.waiting ?? { sinceTick: world.tick, steps: 0 } };
}

/** In turns, the creature has not yet moved when this returns: its stride is deferred. */
export function setOff(
  context: RuleContext,
  walker: Creature,
  goal: Pick<Goal, 'frame' | 'at' | 'toward' | 'wary' | 'mostPace'>,
): void {
  const { world } = context;
  riseToWalk(context, walker);
  if (helpless(walker)) return;
  if (takesTurns(world, walker))
    return void context.deferred.push(stride(context, walker, inFrameNow(world, goal, null)));
  context.deferred.push(context.prepareToWalk(walker));
  const last = walker.goal;
  Object.assign(walker, {
    goal: { ...goal, pace: null, ...(last && carriedOver(world, last, goal)) },
    grappling: null,
  });
  steer(context, walker);
}

/** Closes to that many yards from another creature, or stops if the next stretch of the way is not safe. */
export function closeOn(context: RuleContext, walker: Creature, other: Creature, gapYd: number): void {
  const { world } = context;
  const from = positionOf(world, walker);
  const there = positionOf(world, other);
  if (distance(from, there) <= gapYd + 0.1) return halt(world, walker);
  if (checkWalker(context, walker)) return;
  const goal = spotBeside(context, walker, other, gapYd);
  const { frame } = other.leg;
  const go = (): void => setOff(context, walker, { frame, at: fromPlane(world, goal, frame), wary: true });
  const goIfSafe = (way: Point[] | null): void =>
    way?.[0] && isSafeAhead(context, walker, from, way[0], topPace(context, walker) + 1) ? go() : halt(world, walker);
  function* searchOn(): Steps<void> {
    goIfSafe(yield* wayBetween(context, from, goal));
  }
  const effort = quickEffort();
  const way = context.route(from, goal, effort);
  if (!isSpent(effort)) goIfSafe(way);
  else if (takesTurns(world, walker)) context.deferred.push(searchOn());
  else go();
}
