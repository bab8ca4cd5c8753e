// Work on an island's ground that changes nothing to be seen, and comes before its holds move or change.
import type { Steps } from '../../../core/steps.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { holdOf, holdsOn, islandOf, LAYERS, type Hold, type Layer, type LimboContext } from '../state.ts';
import { fillsOf, fixFills } from '../terrain/fills.ts';
import { cornersOfTiles } from '../terrain/regions.ts';
import { fitToHolds, isFitted } from '../terrain/shore.ts';

/** An island with more corners than this takes long enough to fix that it is done in steps. A hold counts for some. */
const MANY_CORNERS = 4000;
const CORNERS_OF_A_HOLD = 200;

/** A straight walk never covers ground twice, so the terrain needs fixing only when a holder takes a new course. */
export function* prepareToWalk(context: LimboContext, walker: Creature): Steps<void> {
  const { world } = context;
  const hold = holdOf(world, walker);
  if (!hold) return;
  const island = islandOf(world, hold);
  if (island.setOffTick === world.tick && isFitted(world, island)) return;
  yield* fitToHolds(context, island);
  for (const fills of Object.values(fillsOf(world, island))) if (!fills.implied) yield* fixFills(world, island, fills);
  island.setOffTick = world.tick;
}

/**
 * A change of holds cannot give way, so this does in steps what it would have to begin with. Holds that only shrink, move
 * or end leave alone the layers on which they all agree. Any other change names the layers that it leaves `unsettled`.
 */
export function* prepareToChange(
  context: LimboContext,
  holds: readonly (Hold | undefined)[],
  unsettled: readonly Layer[] = [],
): Steps<void> {
  const { world } = context;
  for (const island of new Set(holds.flatMap((hold) => (hold ? islandOf(world, hold) : [])))) {
    yield* fitToHolds(context, island);
    const corners = LAYERS.reduce((sum, layer) => sum + cornersOfTiles(island.tiles[layer]), 0);
    if (corners + CORNERS_OF_A_HOLD * holdsOn(world, island).length <= MANY_CORNERS) continue;
    for (const fills of Object.values(fillsOf(world, island)))
      if (!fills.implied || unsettled.includes(fills.layer)) yield* fixFills(world, island, fills);
  }
}
