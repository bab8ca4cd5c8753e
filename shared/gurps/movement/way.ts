// The way that a walker keeps in mind. It is looked for again only when it fails or runs short, and a long search waits.
import type { Steps } from '../../core/steps.ts';
import { effortOf, isSpent, quickEffort, type Effort } from '../../space/effort.ts';
import { pointsAlong } from '../../space/stroke.ts';
import { add, distance, subtract, toward, type Point } from '../../space/vector.ts';
import type { RuleQueries } from '../context.ts';
import { KEPT_TURNS, type Creature, type Goal } from '../creature.ts';
import { inFrameNow, offsetNow } from '../world.ts';

/** With this many turns left, it looks for more. */
const FEW_TURNS = 8;

/** Whether the next `yards` of a line on the plane would do a creature no harm. */
export const isSafeAhead = (queries: RuleQueries, walker: Creature, from: Point, to: Point, yards: number): boolean =>
  pointsAlong([from, toward(from, to, Math.min(distance(from, to), yards))], 1).every((each) =>
    queries.isSafeAt(walker, each),
  );

/** The most that a search for a way goes between two pauses. */
const SEARCH_STEPS = 4000;

/** The turning points of a way, or null if there is none. A search that is begun again is quick as far as it has been before. */
export function* wayBetween(queries: RuleQueries, from: Point, to: Point): Steps<Point[] | null> {
  for (let steps = SEARCH_STEPS / 8; ; steps += Math.min(steps, SEARCH_STEPS)) {
    const effort = effortOf(steps);
    const way = queries.route(from, to, effort);
    yield;
    if (!isSpent(effort)) return way;
  }
}

/** The kept turns up to the first that is blocked. Only the next is checked, unless something may have been built. */
function openTurns(queries: RuleQueries, { turns = [], pace }: Goal, from: Point, offset: Point): Point[] {
  const blocked = (pace === null ? turns : turns.slice(0, 1)).findIndex(
    (turn, index) => !queries.isClear(add(turns[index - 1] ?? from, offset), add(turn, offset)),
  );
  return blocked < 0 ? turns : turns.slice(0, blocked);
}

/** Why a walker is choosing its next stop. */
export interface Occasion {
  /** It has come to a turn. */
  turned: boolean;
  /** Its goal has moved. */
  drifted: boolean;
  /** What it may spend on a search that it has waited for. */
  effort: Effort | undefined;
}

/**
 * Brings the turns of a walker's goal up to date, and returns where it heads next, in its own frame. That is `from` while
 * it must stand and wait for a search, and null if there is no way.
 */
export function nextStop(queries: RuleQueries, walker: Creature, goal: Goal, from: Point, why: Occasion): Point | null {
  const { world } = queries;
  const offset = offsetNow(world, walker.leg.frame);
  const wanted = inFrameNow(world, goal, walker.leg.frame);
  const start = add(from, offset);
  const end = add(wanted, offset);
  if (why.turned) goal.turns?.shift();
  const kept = openTurns(queries, goal, from, offset);
  const short = goal.pace === null ? kept.length <= FEW_TURNS : why.turned && kept.length === FEW_TURNS;
  const failing = kept.length === 0 || kept !== goal.turns || short || why.drifted;
  // One whose search has proved long does not try a quick one again.
  const searches = goal.waiting ? why.effort || goal.waiting.steps === 0 : failing;
  if (searches || queries.isClear(start, end)) {
    const effort = why.effort ?? quickEffort();
    const way = queries.route(start, end, effort);
    if (!isSpent(effort)) {
      const stops = (way ?? []).map((stop) => (distance(stop, end) === 0 ? wanted : subtract(stop, offset)));
      delete goal.waiting;
      if (stops.length > 1) goal.turns = stops.slice(0, Math.min(KEPT_TURNS, stops.length - 1));
      else delete goal.turns;
      return stops[0] ?? null;
    }
    goal.waiting = {
      sinceTick: goal.waiting?.sinceTick ?? world.tick,
      steps: Math.max(effort.steps, goal.waiting?.steps ?? 0),
    };
  }
  goal.turns = kept;
  return kept[0] ?? from;
}
