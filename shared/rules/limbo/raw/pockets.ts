import { mintId } from '../../../core/random.ts';
import { TICKS_PER_SECOND } from '../../../core/time.ts';
import { LIMITS } from '../../../core/limits.ts';
import { discAt, encloses, touches, type Disc } from '../../../space/disc.ts';
import { subtract } from '../../../space/vector.ts';
import { instantEdit } from '../terrain/edits.ts';
import { checkRoom } from '../terrain/shaping.ts';
import { islandOf, type Fill, type LimboWorld } from '../state.ts';
import type { Substance } from '../substances.ts';
import { landOf } from '../terrain/terrain.ts';

/** L5. Returns whether any of it fell on an island. */
export function dropPocket(
  world: LimboWorld,
  disc: Disc,
  fill: Partial<Fill> & Pick<Fill, 'medium'>,
  untilTick: number | null,
  over: boolean,
): boolean {
  const touched = over ? landOf(world).holds.filter((hold) => touches(hold.disc, disc)) : [];
  // Its ids come from its place, so that they say nothing of the pockets that are out of a player's sight.
  const newId = (): string => mintId(world, `pocket/${Math.floor(disc.x / 100)},${Math.floor(disc.y / 100)}`);
  for (const { hold, offset } of new Map(touched.map((placed) => [placed.hold.island, placed])).values()) {
    const edit = instantEdit(newId(), discAt(subtract(disc, offset), disc.radiusYd), fill, null);
    const island = islandOf(world, hold);
    island.edits = [...island.edits, { ...edit, untilTick }];
    island.footprint = [...island.footprint, edit.disc];
  }
  // Whatever part of it misses the islands, or falls on ground that they do not shape, stays put.
  const meetsStable = landOf(world).places.some(
    (each) => each.place.stability === 'stable' && touches(each.disc, disc),
  );
  if (meetsStable || !touched.some((hold) => encloses(hold.disc, disc)))
    world.limbo.pockets.push({ id: newId(), disc, substance: fill.medium, untilTick });
  return touched.length > 0;
}

/** A pocket that a spell makes. It leaves the ground as it is. */
export function conjure(world: LimboWorld, medium: Substance, disc: Disc, seconds: number): void {
  if (world.limbo.pockets.length < LIMITS.pockets && !checkRoom(world))
    dropPocket(world, disc, { medium }, world.tick + seconds * TICKS_PER_SECOND, true);
}
