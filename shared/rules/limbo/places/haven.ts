import { makeWhole } from '../../../gurps/body/recovery.ts';
import { checkAwake } from '../../../gurps/combat/seconds.ts';
import { creatureCommand } from '../../../gurps/command.ts';
import { isOutCold, type Creature } from '../../../gurps/creature.ts';
import { line, record } from '../../../gurps/record.ts';
import { refuse } from '../../../gurps/refusal.ts';
import { positionOf } from '../../../gurps/world.ts';
import { homeOf, latticePointsWithin } from '../../../space/lattice.ts';
import { add, distance, ORIGIN, scale, type Point } from '../../../space/vector.ts';
import { visitorsOf, type Hold, type LimboContext, type LimboWorld } from '../state.ts';
import { partyOf } from '../survival/shelter.ts';
import { isBlocked } from '../terrain/obstacles.ts';
import { holdDisc, landOf, terrainAt } from '../terrain/terrain.ts';
import { teleport } from './landmarks.ts';
import { innerDisc } from './outline.ts';
import { groundsOf } from './places.ts';

const ELBOW_ROOM_YD = 4;
/** A haven has room to spare, and tokens that stand further apart can be told apart on a phone. */
const HAVEN_SPREAD = 2.25;
const SPOTS = latticePointsWithin(ORIGIN, 5 * ELBOW_ROOM_YD, ELBOW_ROOM_YD)
  .map((site) => homeOf(site, ELBOW_ROOM_YD))
  .toSorted((a, b) => distance(a, ORIGIN) - distance(b, ORIGIN));

export const havenOf = ({ limbo }: LimboWorld): Hold | undefined =>
  limbo.holds.find(({ holder }) => holder === limbo.keeper);

const freeSpots = (centre: Point, taken: Point[], spread = 1, withinYd = Infinity): Point[] =>
  SPOTS.map((spot) => scale(spot, spread))
    .filter((spot) => distance(spot, ORIGIN) < withinYd)
    .map((spot) => add(centre, spot))
    .filter((spot) => taken.every((at) => distance(at, spot) > ELBOW_ROOM_YD / 2));

export const freeSpotNear = (centre: Point, taken: Point[]): Point =>
  freeSpots(centre, taken)[0] ?? add(centre, ORIGIN);

/** Where a newcomer appears: a free spot on the haven, or else beside the party. */
export function arrivalPoint(world: LimboWorld): Point {
  const haven = havenOf(world);
  const taken = partyOf(world).map((each) => positionOf(world, each));
  const start = groundsOf(world).findLast(({ place }) => place.start);
  const disc = haven ? holdDisc(world, haven) : start && innerDisc(start);
  if (!disc) return freeSpotNear(taken[0] ?? ORIGIN, taken);
  const spots = freeSpots(disc, [disc, ...taken], HAVEN_SPREAD, disc.radiusYd);
  const land = landOf(world);
  const clear = spots.find((spot) => !isBlocked(land, spot) && terrainAt(world, spot, land).medium === 'air');
  return clear ?? spots[0] ?? add(disc, ORIGIN);
}

export const awaitsReturn = (world: LimboWorld, creature: Creature): boolean =>
  world.rulings.fallenReturn &&
  isOutCold(creature) &&
  (creature.id === world.limbo.keeper || (creature.player && havenOf(world) !== undefined));

const sendHome = (context: LimboContext, creature: Creature): void =>
  teleport(context, creature, arrivalPoint(context.world));

export const goHome = creatureCommand({
  about: 'Returns to the haven at once, at a table where the fallen return.',
  check: (world: LimboWorld, _, creature) =>
    world.rulings.fallenReturn && creature.player && havenOf(world) && creature.id !== world.limbo.keeper
      ? checkAwake(creature)
      : refuse('At this table the only way to the haven is on foot.'),
  run(context, _, creature) {
    record(context, 'B10', line`${creature} returns to the haven.`);
    sendHome(context, creature);
  },
});

/** B10: where the table allows it, fallen players come back whole at the haven, and so does its keeper. */
export function returnFallen(context: LimboContext): void {
  const { world } = context;
  for (const { creature, visitor } of visitorsOf(world)) {
    visitor.fallenSeconds = awaitsReturn(world, creature) ? visitor.fallenSeconds + 1 : 0;
    if (visitor.fallenSeconds < world.rulings.returnSeconds) continue;
    if (creature.id !== world.limbo.keeper) sendHome(context, creature);
    makeWhole(context, creature);
    visitor.exposure = {};
    record(context, 'B10', line`${creature} returns whole at the haven.`);
  }
}
