// What is about to happen to a creature, from what its player could work out: never from a reroll that is yet to come.
import { TICKS_PER_SECOND } from '../../../core/time.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { positionOf } from '../../../gurps/world.ts';
import { distance, subtract } from '../../../space/vector.ts';
import type { Hold, LimboWorld, Spread } from '../state.ts';
import type { Substance } from '../substances.ts';
import { pendingIn } from '../terrain/edits.ts';
import { openAirAlong } from '../terrain/open-air.ts';
import { hasReached, reachYd } from '../terrain/shapes.ts';
import { landsAhead, terrainAt, type Terrain, type WorldLand } from '../terrain/terrain.ts';

export interface ComingChange {
  /** The end of the first second that finds the creature in the new terrain. */
  tick: number;
  terrain: Terrain;
}

const endOfSecond = (tick: number): number => Math.ceil(tick / TICKS_PER_SECOND - 1e-6) * TICKS_PER_SECOND;

/** The ticks at which each spreading medium comes to where the creature stands. */
function arrivals(world: LimboWorld, creature: Creature, hold: Hold, land: WorldLand): number[] {
  const edits = pendingIn(land.shapesOn(hold.island)).spreading;
  const filled = reachYd(hold.spreads.medium, world.tick) > hold.radiusYd;
  const top = filled && edits.length === 0 ? undefined : land.holds.find((each) => each.hold === hold);
  if (!top) return [];
  const at = positionOf(world, creature);
  const local = subtract(at, top.offset);
  const ticks: number[] = [];
  function expect(spread: Spread, awayYd: number): void {
    const leftYd = awayYd - reachYd(spread, world.tick);
    if (spread.sinceTick !== null && leftYd > 0) ticks.push(endOfSecond(world.tick + leftYd * TICKS_PER_SECOND));
  }
  expect(top.hold.spreads.medium, distance(top.disc, at));
  for (const edit of edits)
    if (hasReached(edit, 'medium', local, Infinity)) expect(edit.spread, distance(edit.origin, local));
  return ticks;
}

/** The coming changes of medium, in order: by shaping however far ahead, and by movement for the next few seconds. */
export function comingChanges(
  world: LimboWorld,
  creature: Creature,
  now: Terrain,
  land: WorldLand,
  raw?: Substance,
): ComingChange[] {
  const ticks = now.hold ? arrivals(world, creature, now.hold, land) : [];
  if (creature.goal !== null || now.source !== 'shaped')
    for (let second = 0; second < world.rulings.warningSeconds; second++)
      ticks.push(endOfSecond(world.tick + 1 + second * TICKS_PER_SECOND));
  if (ticks.length === 0) return [];
  const changes: ComingChange[] = [];
  const landAt = landsAhead(world, creature);
  for (const tick of ticks.sort((a, b) => a - b)) {
    const last = changes.at(-1)?.terrain ?? now;
    const at = positionOf(world, creature, tick);
    const later = landAt(tick);
    if (last.medium === 'air' && last.source === 'shaped' && openAirAlong(later, at)) continue;
    const terrain = terrainAt(world, at, later, raw);
    if (terrain.medium !== last.medium || terrain.source !== last.source) changes.push({ tick, terrain });
  }
  return changes;
}
