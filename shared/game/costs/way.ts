// What a walk would cost the walker.
import type { Steps } from '../../core/steps.ts';
import { takesTurns } from '../../gurps/combat/turns.ts';
import type { RuleQueries } from '../../gurps/context.ts';
import type { Creature } from '../../gurps/creature.ts';
import { yardsLeft } from '../../gurps/movement/moving.ts';
import { PROBE_YD } from '../../gurps/movement/walking.ts';
import { wayBetween } from '../../gurps/movement/way.ts';
import type { Cost } from '../../gurps/refusal.ts';
import { positionOf } from '../../gurps/world.ts';
import { uniformRaw } from '../../rules/limbo/rulings.ts';
import { holdOf, visitorOf, type LimboWorld } from '../../rules/limbo/state.ts';
import { SUBSTANCES } from '../../rules/limbo/substances.ts';
import { hazardOf } from '../../rules/limbo/survival/exposure.ts';
import { isTamed, landOf, terrainAt } from '../../rules/limbo/terrain/terrain.ts';
import { pointsAlong } from '../../space/stroke.ts';
import { distance, toward, type Point } from '../../space/vector.ts';
import type { World } from '../world.ts';

const MOST_PROBES = 400;

export const RAW = 'raw Limbo';

/** Raw Limbo is no risk to someone whom nothing that it can become would harm. */
export function fearsRaw(world: LimboWorld, creature: Creature): boolean {
  const uniform = uniformRaw(world.rulings);
  return (uniform ? [uniform] : SUBSTANCES).some((medium) => hazardOf(world, creature, { medium, shaper: null }));
}

/** A way, cut off soon after it first leads that far from its start. */
function pathWithin(from: Point, way: Point[], reachYd: number): Point[] {
  const path = [from];
  for (const turn of way) {
    const last = path.at(-1) ?? from;
    path.push(distance(last, turn) > 2 * reachYd ? toward(last, turn, 2 * reachYd) : turn);
    if (distance(from, turn) > reachYd) break;
  }
  return path;
}

/** The first harm on the way to a point, for a walker who is safe now. */
export function* wayCosts(queries: RuleQueries<World>, walker: Creature, to: Point): Steps<Cost[]> {
  const { world } = queries;
  const from = positionOf(world, walker);
  const land = landOf(world);
  const here = terrainAt(world, from, land);
  if (hazardOf(world, walker, here)) return [];
  const reachYd = takesTurns(world, walker) ? yardsLeft(queries, walker) : Infinity;
  const path = pathWithin(from, (yield* wayBetween(queries, from, to)) ?? [], reachYd);
  for (const point of pointsAlong(path, Math.max(PROBE_YD, Math.min(reachYd, distance(from, to)) / MOST_PROBES))) {
    if (distance(from, point) > reachYd) break;
    const isNear = distance(from, point) <= world.rulings.sightYd;
    // What raw Limbo is made of matters only where it can be seen, and its dice cost far more than all the rest.
    const there = terrainAt(world, point, land, isNear ? undefined : 'air');
    // A holder's own ground comes along.
    if (there.source === 'raw' && holdOf(world, walker)) continue;
    if (isTamed(here) && there.source === 'raw' && fearsRaw(world, walker))
      return [{ id: `${RAW}/${walker.id}`, text: 'That way leads off the island, into raw Limbo.' }];
    const seen = isNear || (there.source === 'shaped' && there.hold?.island === walker.leg.frame);
    if (seen && hazardOf(world, walker, there))
      return [{ id: `${there.medium}/${walker.id}`, text: `That way leads into ${there.medium}.` }];
  }
  return [];
}

/** The harm that a creature has just passed through, as on a charge or a move in turns. */
export const passageCosts = (now: World, after: World, walker: Creature): Cost[] =>
  (after.limbo.visitors[walker.id]?.entered ?? [])
    .filter((medium) => !visitorOf(now, walker).entered.includes(medium))
    .map((medium) => ({ id: `${medium}/${walker.id}`, text: `That way leads into ${medium}.` }));
