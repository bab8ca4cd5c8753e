// What is about to happen to a creature, from what its player could work out: never from a reroll that is yet to come.
import { TICKS_PER_SECOND } from '../../core/time.ts';
import type { Creature } from '../../gurps/creature.ts';
import { positionOf } from '../../gurps/play.ts';
import { covers } from '../../space/disc.ts';
import { distance, subtract } from '../../space/vector.ts';
import { reachYd, topHoldAt } from './land.ts';
import type { LimboWorld, Spread } from './state.ts';
import { landsAhead, terrainAt, type Terrain, type WorldLand } from './terrain.ts';

export interface Change {
  /** The end of the first second that finds the creature in the new terrain. */
  tick: number;
  terrain: Terrain;
}

const endOfSecond = (tick: number): number => Math.ceil(tick / TICKS_PER_SECOND - 1e-6) * TICKS_PER_SECOND;

/** The ticks at which each spreading medium comes to where the creature stands. */
function arrivals(world: LimboWorld, creature: Creature, land: WorldLand): number[] {
  const at = positionOf(world, creature);
  const top = topHoldAt(land, at);
  if (!top) return [];
  const local = subtract(at, top.offset);
  const edits = land
    .shapesOn(top.hold.island)
    .filter(({ medium, hold, disc }) => medium && hold && covers(disc, local));
  const fronts: [Spread, number][] = [
    [top.hold.spreads.medium, distance(top.disc, at)],
    ...edits.map(({ spread, origin }): [Spread, number] => [spread, distance(origin, local)]),
  ];
  return fronts
    .filter(([spread, awayYd]) => spread.sinceTick !== null && awayYd > reachYd(spread, world.tick))
    .map(([spread, awayYd]) => endOfSecond(world.tick + (awayYd - reachYd(spread, world.tick)) * TICKS_PER_SECOND));
}

/** The coming changes of medium, in order: by shaping however far ahead, and by movement for the next few seconds. */
export function comingChanges(world: LimboWorld, creature: Creature, now: Terrain, land: WorldLand): Change[] {
  const moving = creature.goal !== null || now.source !== 'shaped';
  const soon = Array.from({ length: moving ? world.rulings.warningSeconds : 0 }, (_, index) =>
    endOfSecond(world.tick + 1 + index * TICKS_PER_SECOND),
  );
  const ticks = [...soon, ...arrivals(world, creature, land)];
  if (ticks.length === 0) return [];
  const [changes, landAt]: [Change[], (tick: number) => WorldLand] = [[], landsAhead(world, creature)];
  for (const tick of [...new Set(ticks)].toSorted((a, b) => a - b)) {
    const terrain = terrainAt(world, positionOf(world, creature, tick), landAt(tick));
    const last = changes.at(-1)?.terrain ?? now;
    if (terrain.medium !== last.medium || terrain.source !== last.source) changes.push({ tick, terrain });
  }
  return changes;
}
