import { isVeiled, senseless, type Creature } from '../../../gurps/creature.ts';
import { creaturesOf, positionOf } from '../../../gurps/world.ts';
import { crossings, discAt, shiftDisc, type Disc } from '../../../space/disc.ts';
import { shiftStroke, strokeBlocks, strokeCovers, strokeCrossings, type Stroke } from '../../../space/stroke.ts';
import { between, distance, type Point } from '../../../space/vector.ts';
import { areFriends } from '../holds/claim.ts';
import { areasNear } from '../raw/rerolls.ts';
import { holderOf, type LimboWorld } from '../state.ts';
import type { Substance } from '../substances.ts';
import { FEATURES } from './features.ts';
import { circlesOf, islandsOf, obstaclesOf, reachYd, type Obstacle } from './land.ts';
import { landOf, terrainAt, type WorldLand } from './terrain.ts';

const RAW_STRIDE_YD = 20;
/** However clear the GM makes its substances, nobody sees through more of the churning plane than this. */
const FURTHEST_RAW_STRIDES = 15;

type Border = Disc | Stroke;

/** Every outline at which the medium can change, but for those of raw areas. */
function edges(world: LimboWorld, land: WorldLand): Border[] {
  const offsets = islandsOf(land);
  return [
    ...[...world.limbo.pockets, ...world.limbo.landmarks].map(({ disc }) => disc),
    ...land.holds.flatMap(({ hold, disc }) => [disc, discAt(disc, reachYd(hold.spreads.medium, land.tick))]),
    ...[...offsets].flatMap(([island, offset]) =>
      land
        .shapesOn(island)
        .filter(({ medium }) => medium)
        .flatMap((shape) => [
          ...circlesOf(shape, land.tick).map((disc) => shiftDisc(disc, offset)),
          ...(shape.stroke ? [shiftStroke(shape.stroke, offset)] : []),
        ]),
    ),
  ];
}

/** Cuts a line wherever it crosses one of the borders. */
function* pieces(borders: Border[], from: Point, to: Point): Generator<[Point, Point]> {
  const cuts = [
    ...borders.flatMap((border) =>
      'path' in border ? strokeCrossings(border, from, to) : crossings(border, from, to),
    ),
    1,
  ].toSorted((a, b) => a - b);
  let start = from;
  for (const cut of cuts) {
    const end = between(from, to, cut);
    if (distance(start, end) > 1e-6) yield [start, end];
    start = end;
  }
}

/** The media along a line, in order, with the yards of each, or null where sight gives out. Lazy, since most lines go blind within a few areas. */
function* mediaAlong(
  world: LimboWorld,
  land: WorldLand,
  from: Point,
  to: Point,
): Generator<[Substance | null, number]> {
  let stridesLeft = FURTHEST_RAW_STRIDES;
  for (const [start, end] of pieces((land.borders ??= edges(world, land)), from, to)) {
    const { medium, reroll } = terrainAt(world, between(start, end, 0.5), land);
    if (!reroll) yield [medium, distance(start, end)];
    const strides = reroll ? Math.ceil(distance(start, end) / RAW_STRIDE_YD) : 0;
    for (let stride = 0; stride < strides; stride++) {
      if (stridesLeft-- === 0) yield [null, 0];
      const a = between(start, end, stride / strides);
      const b = between(start, end, (stride + 1) / strides);
      const areas = areasNear(world, discAt(between(a, b, 0.5), distance(a, b) / 2));
      const circles = areas.map(({ disc }) => disc);
      for (const [c, d] of pieces(circles, a, b))
        yield [terrainAt(world, between(c, d, 0.5), land).medium, distance(c, d)];
    }
  }
}

/** L3, L4: the media's Vision penalty along a line, or -Infinity if it is blocked. Adding up stops at `enough`. */
export function visionPenalty(world: LimboWorld, from: Point, to: Point, enough: number, land = landOf(world)): number {
  const inTheWay = (each: Obstacle): boolean =>
    strokeBlocks(each, from, to) && !strokeCovers(each, from) && !strokeCovers(each, to);
  if (obstaclesOf(land).some((each) => FEATURES[each.feature].tall && inTheWay(each))) return -Infinity;
  const yards = new Map<Substance, number>();
  let penalty = 0;
  for (const [medium, length] of mediaAlong(world, land, from, to)) {
    if (medium === null) return -Infinity;
    const { hazeYd } = world.rulings.media[medium];
    if (hazeYd === 'blocked') return -Infinity;
    if (hazeYd === 'clear') continue;
    const before = yards.get(medium) ?? 1e-6;
    yards.set(medium, before + length);
    penalty -= Math.floor((before + length) / hazeYd) - Math.floor(before / hazeYd);
    if (penalty <= enough) break;
  }
  return penalty;
}

const isAlwaysKnown = (viewer: Creature, other: Creature): boolean =>
  viewer === other || (!other.hidden && areFriends(viewer, other));

/** L4, G3: whether a creature's player is told of another creature. */
export function perceives(world: LimboWorld, viewer: Creature, other: Creature, land?: WorldLand): boolean {
  if (isAlwaysKnown(viewer, other)) return true;
  if (other.hidden) return false;
  return (
    !senseless(viewer) &&
    !isVeiled(other, viewer) &&
    murkBetween(world, viewer, other, land) > -world.rulings.blindPenalty
  );
}

/** The Vision penalty as magic eases it. Adding up stops where the viewer is blind. */
export function murkBetween(
  world: LimboWorld,
  viewer: Creature,
  other: Creature,
  land?: WorldLand,
  from = positionOf(world, viewer),
): number {
  const easing = (viewer.statModifiers.sight ?? 0) + (other.statModifiers.light ?? 0);
  return Math.min(
    0,
    easing + visionPenalty(world, from, positionOf(world, other), -world.rulings.blindPenalty - easing, land),
  );
}

/** G3: whether any of a disc lies within the near view of a point, or at the end of a line that can be seen along. */
export function inSight(world: LimboWorld, eye: Point, disc: Disc, land?: WorldLand): boolean {
  const gapYd = distance(eye, disc) - disc.radiusYd;
  if (gapYd <= world.rulings.sightYd) return true;
  return (
    visionPenalty(world, eye, between(eye, disc, gapYd / distance(eye, disc)), -world.rulings.blindPenalty, land) >
    -world.rulings.blindPenalty
  );
}

/** The holds that a creature's player is shown: those in sight, and those of the creatures that it knows of. */
export const holdsShownTo = (world: LimboWorld, viewer: Creature, land: WorldLand): WorldLand['holds'] =>
  land.holds.filter(
    ({ hold, disc }) =>
      isAlwaysKnown(viewer, holderOf(world, hold)) ||
      inSight(world, positionOf(world, viewer), disc, land) ||
      perceives(world, viewer, holderOf(world, hold), land),
  );

export const isKnownToPlayers = (world: LimboWorld, creature: Creature): boolean =>
  !creature.hidden &&
  (creature.player || creaturesOf(world).some((each) => each.player && perceives(world, each, creature)));
