// G7: places that drift, and the islands that keep still beside them.
import { must } from '../../../core/collections.ts';
import { inSentence } from '../../../core/words.ts';
import { vacateFrame } from '../../../gurps/movement/walking.ts';
import { line, record } from '../../../gurps/record.ts';
import { positionOf } from '../../../gurps/world.ts';
import { covers, discAt } from '../../../space/disc.ts';
import { ORIGIN } from '../../../space/vector.ts';
import { boardIslands, moorTo, setAdrift, setCourse, steerWalkers } from '../holds/islands.ts';
import { allIslands, holderOf, islandOf, type Landmark, type LimboContext } from '../state.ts';
import { topPlaceAt } from '../terrain/land.ts';
import { OVERHANG_YD } from '../terrain/obstacles.ts';
import { landOf } from '../terrain/terrain.ts';
import { isBareGround } from './outline.ts';
import { aboard, groundsOf, isDrifting, isOffstage, placeById } from './places.ts';

/** Starts or stops its drift. Whatever is moored to it, and whoever is on it, goes along. */
export function setDrifting(context: LimboContext, place: Landmark, drifts: boolean): void {
  const { world } = context;
  if (drifts) setAdrift(world, place);
  else setCourse(world, place, ORIGIN);
  // One that is hidden waits, with all that is in it, until it is revealed.
  if (isOffstage(place)) must(world.frames[place.id], 'a frame').velocity = { ...ORIGIN };
  for (const island of allIslands(world)) if (island.mooredTo === place.id) moorTo(world, island, place.id);
  // Nothing rides a frame that keeps still.
  if (drifts) boardIslands(context, aboard(world, place));
  else vacateFrame(context, place.id, null);
}

/** An island whose holder stands on a place stays with it, or it would drag him through the walls. */
function moorHolders(context: LimboContext): void {
  const { world } = context;
  const land = landOf(world);
  for (const { hold, disc } of land.holds) {
    const under = topPlaceAt(land, disc)?.place;
    const island = islandOf(world, hold);
    // One that has no time to turn is moored already, or the GM steers it, or islands do not drift.
    const isFree = island.turnTick !== null || (island.mooredTo === null && !world.rulings.drift);
    if (!under || isBareGround(under) || !isFree) continue;
    record(
      context,
      'G7',
      line.routine`The island of ${holderOf(world, hold)} comes to rest at ${inSentence(placeById(world, under.id).name)}.`,
    );
    moorTo(world, island, under.id);
  }
}

/** Called as each second ends. */
export function movePlaces(context: LimboContext): void {
  const { world } = context;
  if (world.limbo.landmarks.length === 0) return;
  for (const place of world.limbo.landmarks)
    if (place.turnTick !== null && world.tick >= place.turnTick) setDrifting(context, place, true);
  const grounds = groundsOf(world).filter(({ place }) => !isBareGround(place));
  if (grounds.length > 0) moorHolders(context);
  // Its walls come and go with the holds, and those of one that drifts move under whoever is not aboard.
  for (const { place, disc } of grounds) {
    if (place.stability === 'stable' && !isDrifting(place)) continue;
    const near = discAt(disc, disc.radiusYd + OVERHANG_YD);
    steerWalkers(context, (walker) => walker.leg.frame !== place.id && covers(near, positionOf(world, walker)));
  }
}
