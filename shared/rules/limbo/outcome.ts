// Where the ground and those on it end up if nobody does anything more. It is worked out on a copy of the world.
import { valuesOf } from '../../core/world.ts';
import type { Creature } from '../../gurps/creature.ts';
import { checkWalker } from '../../gurps/moving.ts';
import { creaturesOf, positionOf, yardsBetween } from '../../gurps/play.ts';
import { LIMITS } from '../../protocol/limits.ts';
import { inFrame, standing } from '../../space/leg.ts';
import { pointsAlong } from '../../space/stroke.ts';
import { distance, type Point } from '../../space/vector.ts';
import { rehearseCamp } from './camp.ts';
import { dropUncovered } from './edits.ts';
import { reviewIsland } from './islands.ts';
import { checkMooring } from './landmarks.ts';
import { holdOf, holdsOn, type LimboPlay, type LimboWorld } from './state.ts';
import { FOLLOW_YD } from './travel.ts';

/** The most stops on a holder's way at which the island is looked at. */
const STOPS = 24;

function put(world: LimboWorld, creature: Creature, to: Point): void {
  const { frame } = creature.leg;
  creature.leg = standing({ frame, at: inFrame(world.frames, { frame: null, at: to }, frame, world.tick) }, world.tick);
}

function finishWalks(play: LimboPlay): void {
  const { world } = play;
  const ways = creaturesOf(world).flatMap((walker) => {
    const from = positionOf(world, walker);
    const to = walker.goal && inFrame(world.frames, walker.goal, null, world.tick);
    walker.goal = null;
    if (!to) return [];
    const turns = holdOf(world, walker) ? (play.route(from, to) ?? []) : [to];
    return {
      walker,
      stops: pointsAlong({ path: [from, ...turns], halfYd: 0 }, Math.max(1, distance(from, to) / STOPS)),
    };
  });
  const holders = ways.filter(({ walker }) => holdOf(world, walker));
  for (let stop = 0; holders.some(({ stops }) => stop < stops.length); stop++) {
    for (const { walker, stops } of holders) put(world, walker, stops[stop] ?? positionOf(world, walker));
    for (const island of valuesOf(world.limbo.islands)) dropUncovered(world, island);
  }
  for (const { walker, stops } of ways) put(world, walker, stops.at(-1) ?? positionOf(world, walker));
}

function catchUp(play: LimboPlay): void {
  const { world } = play;
  const leaderOf = (follower: Creature): Creature | undefined =>
    checkWalker(play, follower) ? undefined : world.creatures[follower.orders.follow ?? ''];
  for (const follower of creaturesOf(world)) {
    const line = new Set([follower]);
    for (const each of line) line.add(leaderOf(each) ?? each);
    const head = [...line].at(-1);
    if (head && yardsBetween(world, follower, head) > FOLLOW_YD) put(world, follower, positionOf(world, head));
  }
}

function letSpread(play: LimboPlay): void {
  const { world } = play;
  for (const island of valuesOf(world.limbo.islands)) {
    const spreads = [
      ...holdsOn(world, island).flatMap((hold) => Object.values(hold.spreads)),
      ...island.edits.flatMap(({ hold, spread }) => (hold ? spread : [])),
    ];
    for (const spread of spreads) if (spread.sinceTick !== null) spread.fromYd = 4 * LIMITS.coordinateYd;
    reviewIsland(play, island, true);
    checkMooring(play, island);
  }
}

/** Lets every walk, all shaping and the watches of a camp come to their end, with no time passing. */
export function playOut(play: LimboPlay): void {
  finishWalks(play);
  catchUp(play);
  letSpread(play);
  rehearseCamp(play, () => letSpread(play));
}
