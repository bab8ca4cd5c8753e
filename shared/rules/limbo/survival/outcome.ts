// Where the ground and those on it end up if nobody does anything more. It is worked out on a copy of the world.
import { LIMITS } from '../../../core/limits.ts';
import type { Steps } from '../../../core/steps.ts';
import { finishDeferred, type RuleQueries } from '../../../gurps/context.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { FOLLOW_YD } from '../../../gurps/movement/commands.ts';
import { checkWalker } from '../../../gurps/movement/moving.ts';
import { standAt, topPace } from '../../../gurps/movement/walking.ts';
import { wayBetween } from '../../../gurps/movement/way.ts';
import { creaturesOf, inFrameNow, positionOf } from '../../../gurps/world.ts';
import { pointsAlong } from '../../../space/stroke.ts';
import { between, distance, type Point } from '../../../space/vector.ts';
import { reviewIsland } from '../holds/islands.ts';
import { reviewMooring } from '../places/landmarks.ts';
import {
  allIslands,
  holdOf,
  holdsOn,
  islandOf,
  ownHold,
  type LimboContext,
  type LimboWorld,
  type Spread,
} from '../state.ts';
import { reviseEdits } from '../terrain/edits.ts';
import { dropUncovered } from '../terrain/shore.ts';
import { rehearseCamp } from './camp.ts';

/** The most stops on a holder's way at which the island is looked at. */
const STOPS = 24;

/** The creature at the head of the line that this one follows. */
function leaderOf(queries: RuleQueries<LimboWorld>, follower: Creature): Creature | undefined {
  if (!follower.standingOrders.follow) return undefined;
  const line = new Set([follower]);
  for (const each of line)
    line.add((!checkWalker(queries, each) && queries.world.creatures[each.standingOrders.follow ?? '']) || each);
  return [...line].slice(1).at(-1);
}

/** Where a creature's own walk ends. A follower comes as far as it can by the time that its leader arrives. */
export function destinationOf(queries: RuleQueries<LimboWorld>, walker: Creature): Point | null {
  const { world } = queries;
  const leader = leaderOf(queries, walker);
  const endOf = (each: Creature): Point | null => each.goal && inFrameNow(world, each.goal, null);
  if (!leader) return endOf(walker);
  const start = positionOf(world, leader);
  const end = endOf(leader) ?? start;
  // A hold gets there in the end, and loses what it leaves behind whenever that is.
  const share = holdOf(world, walker) ? 1 : Math.min(1, topPace(queries, walker) / topPace(queries, leader) || 0);
  const to = between(start, end, share);
  return distance(positionOf(world, walker), to) > FOLLOW_YD ? to : null;
}

function* finishWalks(context: LimboContext): Steps<void> {
  const { world } = context;
  const ways: { walker: Creature; stops: Point[] }[] = [];
  for (const walker of creaturesOf(world)) {
    const from = positionOf(world, walker);
    const to = destinationOf(context, walker);
    if (!to) continue;
    const stops = holdOf(world, walker)
      ? pointsAlong([from, ...((yield* wayBetween(context, from, to)) ?? [])], Math.max(1, distance(from, to) / STOPS))
      : [to];
    ways.push({ walker, stops });
  }
  for (const { walker } of ways) walker.goal = null;
  const holders = ways.filter(({ walker }) => holdOf(world, walker));
  const moving = new Set(holders.map(({ walker }) => islandOf(world, ownHold(world, walker))));
  for (let stop = 0; holders.some(({ stops }) => stop < stops.length); stop++) {
    for (const { walker, stops } of holders) standAt(world, walker, stops[stop] ?? positionOf(world, walker));
    for (const island of moving) dropUncovered(world, island);
    yield;
  }
  for (const { walker, stops } of ways) standAt(world, walker, stops.at(-1) ?? positionOf(world, walker));
}

function* letSpread(context: LimboContext): Steps<void> {
  const { world } = context;
  yield* finishDeferred(context);
  for (const island of allIslands(world)) {
    const ended = (spread: Spread): Spread =>
      spread.sinceTick === null ? spread : { ...spread, fromYd: 4 * LIMITS.coordinateYd };
    for (const hold of holdsOn(world, island))
      hold.spreads = { ground: ended(hold.spreads.ground), medium: ended(hold.spreads.medium) };
    reviseEdits(island, (edit) => (edit.hold ? { ...edit, spread: ended(edit.spread) } : edit));
    yield* reviewIsland(context, island, true);
    reviewMooring(context, island);
    yield;
  }
}

/**
 * Lets all shaping, then every walk, then each watch of a camp come to its end, with no time passing. It takes stock
 * before the first and after each, since a loss counts even if something later would mend it or cause it anyway.
 */
export function* playOut<Stock>(context: LimboContext, takeStock: (handOver: boolean) => Stock): Steps<Stock[]> {
  const stocks = [takeStock(false)];
  yield;
  yield* letSpread(context);
  stocks.push(takeStock(false));
  yield;
  yield* finishWalks(context);
  yield* letSpread(context);
  stocks.push(takeStock(false));
  yield;
  yield* rehearseCamp(
    context,
    () => letSpread(context),
    () => void stocks.push(takeStock(true)),
  );
  return stocks;
}
