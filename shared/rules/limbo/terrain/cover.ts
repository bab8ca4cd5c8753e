// What the surroundings do to an attack.
import type { Modifier } from '../../../core/log.ts';
import type { Aim } from '../../../gurps/context.ts';
import { is, type Creature } from '../../../gurps/creature.ts';
import { positionOf } from '../../../gurps/world.ts';
import { EDGE_YD } from '../../../space/disc.ts';
import { nearestOn, segmentsOf } from '../../../space/stroke.ts';
import { distance, toward, type Point } from '../../../space/vector.ts';
import { visitorOf, type LimboWorld } from '../state.ts';
import { FEATURES, type FeatureName } from './features.ts';
import { findObstacle, type Obstacle } from './obstacles.ts';
import { murkBetween } from './sight.ts';
import { landOf, terrainAt, type WorldLand } from './terrain.ts';

const NEAR_YD = 1;

const gapTo = (obstacle: Obstacle, point: Point): number =>
  Math.min(...segmentsOf(obstacle.path).map(([a, b]) => distance(point, nearestOn(a, b, point)))) - obstacle.halfYd;

/** L18: the feature that a creature can shelter in, or behind within a step. Given an attacker's place, it must lie that way. */
export function coverOf(world: LimboWorld, creature: Creature, land: WorldLand, from?: Point): FeatureName | undefined {
  const at = positionOf(world, creature);
  const { feature } = terrainAt(world, at, land);
  if (feature && FEATURES[feature].covers) return feature;
  const shields = (obstacle: Obstacle, here: Point, ahead: Point): boolean =>
    gapTo(obstacle, here) <= NEAR_YD + EDGE_YD && (!from || gapTo(obstacle, ahead) < gapTo(obstacle, here) - 0.1);
  return findObstacle(land, [at, from ? toward(at, from, 0.2) : at], NEAR_YD + EDGE_YD, shields)?.feature;
}

/** L3, L18. Lying behind cover doubles it against shots. */
export function attackModifiers(world: LimboWorld, { by, target, from, ranged }: Aim): Modifier[] {
  const land = landOf(world);
  const cover = coverOf(world, target, land, from);
  const murk = murkBetween(world, by, target, land, from);
  const times = !cover ? 0 : ranged && is(target, 'prone') ? 2 : 1;
  return [
    { reason: 'a trick', amount: visitorOf(world, by).trickBonus },
    { reason: 'murk', amount: murk > -world.rulings.blindPenalty ? murk : -Infinity },
    { reason: 'cover', amount: -times * world.rulings.coverPenalty },
  ];
}
