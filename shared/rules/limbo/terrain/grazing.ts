// L13: how native animals stroll. A stroll is a leg with no goal, looked over once, so no tick has to walk it.
import { idleStream } from '../../../core/random.ts';
import { secondOf, TICKS_PER_SECOND } from '../../../core/time.ts';
import { postureOf, type Creature } from '../../../gurps/creature.ts';
import { checkWalker, riseToWalk } from '../../../gurps/movement/moving.ts';
import { halt, PROBE_YD, topPace } from '../../../gurps/movement/walking.ts';
import { offsetNow } from '../../../gurps/world.ts';
import type { Disc } from '../../../space/disc.ts';
import { alongLeg } from '../../../space/leg.ts';
import { pointsAlong } from '../../../space/stroke.ts';
import { add, distance, randomInDisc, roundPoint, scale, toward, type Point } from '../../../space/vector.ts';
import { holdOf, type Island, type LimboContext, type LimboWorld } from '../state.ts';
import { isBlocked } from './obstacles.ts';
import { openAirAlong } from './open-air.ts';
import { landOf, terrainAt } from './terrain.ts';

const STROLL_EVERY_SECONDS = 20;
const STROLL_YD = 3;
/** The share of its best pace at which it strolls. */
const AMBLE = 0.4;
/** How far from the middle of its home it goes, in radii of that home. */
const RANGE = 1.5;

/** Whether an animal can go straight between two points of an island's frame, and breathe all the way. */
export function isPasture(world: LimboWorld, island: Island, from: Point, to: Point): boolean {
  const land = landOf(world);
  const offset = offsetNow(world, island.id);
  const start = add(from, offset);
  const end = add(to, offset);
  if (isBlocked(land, start, end)) return false;
  return (
    openAirAlong(land, start, end)?.island === island.id ||
    pointsAlong([start, end], PROBE_YD).every((point) => {
      const { hold, medium } = terrainAt(world, point, land);
      return hold?.island === island.id && medium === 'air';
    })
  );
}

/** Whether it is on the move with nowhere to go, as only a grazing animal is. */
const isStrolling = ({ tick }: LimboWorld, { goal, leg }: Creature): boolean => !goal && tick < leg.endTick;

export function stopStrolling(world: LimboWorld, creature: Creature): void {
  if (isStrolling(world, creature)) halt(world, creature);
}

function stroll(context: LimboContext, animal: Creature, island: Island, home: Disc): void {
  const { world } = context;
  if (animal.leg.frame !== island.id || holdOf(world, animal) || checkWalker(context, animal)) return;
  if (postureOf(animal) !== 'standing') return riseToWalk(context, animal);
  const from = alongLeg(animal.leg, world.tick);
  const fancied = add(home, scale(randomInDisc(idleStream(`${animal.id}${world.tick}`)), home.radiusYd * RANGE));
  const to = roundPoint(toward(from, fancied, Math.min(STROLL_YD, distance(from, fancied))), 100);
  const pace = topPace(context, animal) * AMBLE;
  if (pace === 0 || !isPasture(world, island, from, to)) return;
  const endTick = world.tick + Math.ceil((distance(from, to) / pace) * TICKS_PER_SECOND);
  animal.leg = { frame: island.id, from: { ...from }, to, startTick: world.tick, endTick };
}

/** One second of an animal's grazing around its home. While the island is `changing`, the way ahead may have closed. */
export function graze(context: LimboContext, animal: Creature, island: Island, home: Disc, changing: boolean): void {
  const { world } = context;
  const { leg, goal, id } = animal;
  if (isStrolling(world, animal)) {
    if (changing && !isPasture(world, island, alongLeg(leg, world.tick), leg.to)) halt(world, animal);
  } else if (!goal && (secondOf(world.tick) + id.charCodeAt(1) + 7 * id.charCodeAt(2)) % STROLL_EVERY_SECONDS === 0) {
    stroll(context, animal, island, home);
  }
}
