import { z } from 'zod';
import { creatureCommand, refuse } from '../../gurps/command.ts';
import { unable } from '../../gurps/seconds.ts';
import { is, senseless, type Creature } from '../../gurps/creature.ts';
import { positionOf } from '../../gurps/play.ts';
import { line, record } from '../../gurps/record.ts';
import { makeWhole } from '../../gurps/recovery.ts';
import { homeOf, sitesWithin } from '../../space/lattice.ts';
import { standing } from '../../space/leg.ts';
import { add, distance, ORIGIN, scale, type Point } from '../../space/vector.ts';
import { endHold } from './holds.ts';
import { boardIslands } from './islands.ts';
import { holdOf, visitorOf, type Hold, type LimboPlay, type LimboWorld } from './state.ts';
import { holdDisc } from './terrain.ts';

export const RETURN_SECONDS = 15;

const ELBOW_ROOM_YD = 4;
/** A haven has room to spare, and tokens that stand further apart can be told apart on a phone. */
const HAVEN_SPREAD = 2.25;
const SPOTS = sitesWithin(ORIGIN, 5 * ELBOW_ROOM_YD, ELBOW_ROOM_YD)
  .map((site) => homeOf(site, ELBOW_ROOM_YD))
  .toSorted((a, b) => distance(a, ORIGIN) - distance(b, ORIGIN));

export const havenOf = ({ limbo }: LimboWorld): Hold | undefined =>
  limbo.holds.find(({ holder }) => holder === limbo.keeper);

/** Where a newcomer appears: a free spot on the haven, or else beside the party. */
export function arrivalPoint(world: LimboWorld): Point {
  const haven = havenOf(world);
  const party = Object.values(world.creatures).filter((each) => each.player && !each.hidden && !is(each, 'dead'));
  const taken = party.map((each) => positionOf(world, each));
  const centre = haven ? holdDisc(world, haven) : (taken[0] ?? ORIGIN);
  const spots = SPOTS.slice(haven ? 1 : 0)
    .map((spot) => scale(spot, haven ? HAVEN_SPREAD : 1))
    .filter((spot) => !haven || distance(spot, ORIGIN) < haven.radiusYd)
    .map((spot) => add(centre, spot));
  return spots.find((spot) => taken.every((at) => distance(at, spot) > ELBOW_ROOM_YD / 2)) ?? add(centre, ORIGIN);
}

export const awaitsReturn = (world: LimboWorld, creature: Creature): boolean =>
  world.limbo.rulings.fallenReturn &&
  (is(creature, 'dead') || is(creature, 'unconscious')) &&
  (creature.id === world.limbo.keeper || (creature.player && havenOf(world) !== undefined));

function sendHome(play: LimboPlay, creature: Creature): void {
  const hold = holdOf(play.world, creature);
  if (hold) endHold(play, hold);
  creature.leg = standing({ frame: null, at: arrivalPoint(play.world) }, play.world.tick);
  creature.goal = null;
  boardIslands(play, [creature]);
}

/** Where the fallen return, the lost need not die to. */
export const goHome = creatureCommand({
  parse: z.strictObject({}),
  check: (world: LimboWorld, _, creature) =>
    world.limbo.rulings.fallenReturn && creature.player && havenOf(world) && creature.id !== world.limbo.keeper
      ? unable(creature, senseless(creature))
      : refuse('At this table the only way to the haven is on foot.'),
  run(play, _, creature) {
    record(play, 'B10', line`${creature} returns to the haven.`);
    sendHome(play, creature);
  },
});

/** B10: where the table allows it, fallen players come back whole at the haven, and so does its keeper. */
export function returnFallen(play: LimboPlay): void {
  const { world } = play;
  for (const creature of Object.values(world.creatures)) {
    const visitor = visitorOf(world, creature);
    visitor.fallenSeconds = awaitsReturn(world, creature) ? visitor.fallenSeconds + 1 : 0;
    if (visitor.fallenSeconds < RETURN_SECONDS) continue;
    if (creature.id !== world.limbo.keeper) sendHome(play, creature);
    makeWhole(play, creature);
    visitor.exposure = {};
    record(play, 'B10', line`${creature} returns whole at the haven.`);
  }
}
