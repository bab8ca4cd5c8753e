// Setting off. On the clock a creature walks as time passes; in turns it covers its second's ground at once.
import { inFrame, type Place } from '../../space/leg.ts';
import { pointsAlong } from '../../space/stroke.ts';
import { distance, toward, type Point } from '../../space/vector.ts';
import { refuse, type Refusal } from '../command.ts';
import { clearCondition, grapplerOf, setCondition } from '../body/conditions.ts';
import { helpless, postureOf, type Creature } from '../creature.ts';
import { exert } from '../body/exertion.ts';
import { positionOf, type Ask, type Play } from '../context.ts';
import { line, record } from '../record.ts';
import { checkManeuver, takeManeuver, unable } from '../combat/seconds.ts';
import { takesTurns } from '../combat/turns.ts';
import { halt, progress, SLACK_YD, standAt, steer, STEP_YD, topPace } from './walking.ts';

export function checkWalker({ world }: Ask, walker: Creature): Refusal | undefined {
  const { name, move } = walker.sheet;
  if (helpless(walker)) return unable(walker, helpless(walker));
  if (grapplerOf(world, walker)) return refuse(`${name} is grappled, and must break free first.`);
  return move === 0 ? refuse(`${name} has Move 0.`) : undefined;
}

/** How much further it may go in this second, through what it is in now. After a maneuver, that is what is left of a step. */
export const yardsLeft = (ask: Ask, creature: Creature): number =>
  Math.max(0, Math.min(topPace(ask, creature) * (1 - creature.movedSeconds), stepLeft(creature)));

const stepLeft = ({ spent, movedYd }: Creature): number => (spent.includes('maneuver') ? STEP_YD - movedYd : Infinity);

export const checkStride = (ask: Ask, walker: Creature): Refusal | undefined =>
  checkWalker(ask, walker) ??
  (takesTurns(ask.world, walker) && yardsLeft(ask, walker) <= SLACK_YD
    ? refuse(`${walker.sheet.name} can go no further this turn.`)
    : undefined);

/** Puts a creature on a nearby point of the plane, with its hold and in its own frame. */
export function shift(play: Play, creature: Creature, to: Point): void {
  play.tell({ kind: 'setting off', creature });
  standAt(play.world, creature, to);
  Object.assign(creature, { goal: null, grappling: null });
  if (!creature.spent.includes('walk')) creature.spent.push('walk');
  play.tell({ kind: 'strode', creature });
}

/** The same, through whatever lies between. */
export function stepTo(play: Play, creature: Creature, to: Point): void {
  const from = positionOf(play.world, creature);
  shift(play, creature, to);
  play.tell({ kind: 'passed', creature, from, to });
}

/** Goes as far toward a point as what is left of the second allows, and returns the yards. */
export function advance(play: Play, walker: Creature, to: Point): number {
  const from = positionOf(play.world, walker);
  const { yards, seconds } = progress(play, walker, from, to, 1 - walker.movedSeconds);
  if (yards <= SLACK_YD) return 0;
  stepTo(play, walker, toward(from, to, yards));
  walker.movedYd += yards;
  walker.movedSeconds += seconds;
  return yards;
}

function stride(play: Play, walker: Creature, goal: Point): void {
  const way = play.route(positionOf(play.world, walker), goal);
  if (!way && walker.player) record(play, 'L18', line`${walker} finds no way there.`);
  if (!way || !exert(play, walker)) return;
  // A yard at a time, since a hold comes along.
  for (const turn of way) {
    for (let going = true; going;) {
      const from = positionOf(play.world, walker);
      const yards = Math.min(STEP_YD, distance(from, turn), stepLeft(walker));
      going = yards > SLACK_YD && advance(play, walker, toward(from, turn, yards)) > 0;
    }
  }
}

/** Getting up takes a maneuver to kneel and another to stand, so a holder crawls instead. */
export function riseToWalk(play: Play, walker: Creature): void {
  const posture = postureOf(walker);
  if (posture === 'standing' || play.concentrationOf(walker) || checkManeuver(walker) || !takeManeuver(play, walker))
    return;
  if (posture === 'prone') setCondition(play, walker, 'kneeling');
  else clearCondition(play, walker, 'kneeling');
}

export function setOff(play: Play, walker: Creature, goal: Place & { landmark?: string }): void {
  const { world } = play;
  riseToWalk(play, walker);
  if (helpless(walker)) return;
  if (takesTurns(world, walker)) return stride(play, walker, inFrame(world.frames, goal, null, world.tick));
  play.tell({ kind: 'setting off', creature: walker });
  Object.assign(walker, { goal: { ...goal, pace: null }, grappling: null });
  steer(play, walker);
}

/** Makes for a point of the plane, which then rides with the walker's ground. False if it cannot, or not safely. */
function headFor(play: Play, walker: Creature, point: Point, { frame } = walker.leg): boolean {
  const { world } = play;
  if (checkWalker(play, walker)) return false;
  const from = positionOf(world, walker);
  const next = play.route(from, point)?.[0];
  const ahead =
    next &&
    pointsAlong(
      { path: [from, toward(from, next, Math.min(distance(from, next), topPace(play, walker) + 1))], halfYd: 0 },
      1,
    );
  if (!ahead?.every((each) => play.isSafeAt(walker, each))) {
    halt(world, walker);
    return false;
  }
  setOff(play, walker, { frame, at: inFrame(world.frames, { frame: null, at: point }, frame, world.tick) });
  return true;
}

/** Closes to that many yards from another creature. */
export function closeOn(play: Play, walker: Creature, other: Creature, gapYd: number): void {
  const [from, to] = [positionOf(play.world, walker), positionOf(play.world, other)];
  if (distance(from, to) > gapYd + 0.1) headFor(play, walker, toward(to, from, gapYd), other.leg);
  else halt(play.world, walker);
}
