// G1: a leader who takes others to a landmark, at the GM's word.
import type { RuleQueries } from '../../../gurps/context.ts';
import { helpless, type Creature } from '../../../gurps/creature.ts';
import { FOLLOW_YD } from '../../../gurps/movement/commands.ts';
import { halt, STEP_YD, topPace } from '../../../gurps/movement/walking.ts';
import { line, markImportant, record } from '../../../gurps/record.ts';
import { creaturesOf, inFrameNow, positionOf } from '../../../gurps/world.ts';
import { covers } from '../../../space/disc.ts';
import { pointsAlong } from '../../../space/stroke.ts';
import { distance, toward } from '../../../space/vector.ts';
import { holdOf, islandOf, type Hold, type LimboContext, type LimboWorld } from '../state.ts';
import type { Substance } from '../substances.ts';
import { hazardOf } from '../survival/exposure.ts';
import { shapedYd } from '../terrain/land.ts';
import { holdDisc, terrainAt } from '../terrain/terrain.ts';

/** Followers close up once a second, so they may be two seconds' walk behind, and this much more. */
const STRAGGLE_YD = FOLLOW_YD + 1;
export const LEAST_SHELTER_YD = STRAGGLE_YD + 2 * STEP_YD;

/** The leader's hold, if others are travelling in it. */
function sharedHold(world: LimboWorld, leader: Creature, travellers: readonly Creature[]): Hold | undefined {
  const hold = holdOf(world, leader);
  const isInIt = (each: Creature): boolean =>
    hold !== undefined && each !== leader && covers(holdDisc(world, hold), positionOf(world, each));
  return travellers.some(isInIt) ? hold : undefined;
}

export const isCramped = (world: LimboWorld, leader: Creature, travellers: readonly Creature[]): boolean =>
  (sharedHold(world, leader, travellers)?.radiusYd ?? Infinity) < LEAST_SHELTER_YD;

const followersOf = (world: LimboWorld, leader: Creature): Creature[] =>
  creaturesOf(world).filter(
    (each) =>
      each.standingOrders.follow === leader.id &&
      each.hidden === leader.hidden &&
      !helpless(each) &&
      (each.side === 'foe' && !each.player) === (leader.side === 'foe' && !leader.player),
  );

/** The fastest that a leader can go and leave no follower behind, or off the ground that has been shaped so far. */
export function paceOfParty(queries: RuleQueries<LimboWorld>, leader: Creature): number {
  const { world } = queries;
  const followers = followersOf(world, leader);
  const slowest = Math.max(STEP_YD, Math.min(...[leader, ...followers].map((each) => topPace(queries, each))));
  const hold = sharedHold(world, leader, followers);
  // A new fill spreads over an old one, which is ground enough.
  const isNew = hold && !islandOf(world, hold).solid.medium.some((disc) => disc.radiusYd >= LEAST_SHELTER_YD);
  const groundYd = hold ? (isNew ? shapedYd(hold, world.tick) : hold.radiusYd) : Infinity;
  return groundYd < LEAST_SHELTER_YD ? 0 : Math.min(slowest, (groundYd - STRAGGLE_YD) / 2);
}

/** A harmful medium that someone has put in the way, within the next two seconds' walk. */
function dangerAhead(context: LimboContext, leader: Creature): Substance | undefined {
  const { world } = context;
  const from = positionOf(world, leader);
  const { goal, leg } = leader;
  const end = inFrameNow(world, goal?.pace === 0 ? goal : { frame: leg.frame, at: leg.to }, null);
  const to = toward(from, end, Math.min(distance(from, end), 2 * (goal?.mostPace ?? 0) + 1));
  if (context.isOpen(from, to)) return undefined;
  const party = [leader, ...followersOf(world, leader)];
  const harms = (terrain: ReturnType<typeof terrainAt>): boolean =>
    party.some((each) => hazardOf(world, each, terrain));
  if (harms(terrainAt(world, from))) return undefined;
  return pointsAlong([from, to], 1)
    .map((point) => terrainAt(world, point))
    .find((there) => there.source !== 'raw' && harms(there))?.medium;
}

/** Sets the pace for the next second, or halts the party if it should not go on. */
export function leadOn(context: LimboContext, leader: Creature): void {
  const { world } = context;
  if (leader.goal?.mostPace === undefined) return;
  leader.goal.mostPace = paceOfParty(context, leader);
  const danger = dangerAhead(context, leader);
  if (!danger && !isCramped(world, leader, followersOf(world, leader))) return;
  halt(world, leader);
  record(
    context,
    'G1',
    line.danger`${leader} halts, with ${danger ? `${danger} ahead` : 'too little ground for the others'}.`,
  );
  markImportant(context, leader);
}
