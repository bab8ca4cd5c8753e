// L13: native animals. They are creatures like any other, but last only as long as the ground that they were shaped with.
import { cachedFor } from '../../../core/cache.ts';
import { stream } from '../../../core/random.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { addCreature, checkArrival, removeCreature } from '../../../gurps/roster.ts';
import { completeSheet } from '../../../gurps/sheet/sheet.ts';
import { creaturesOf, offsetNow, positionOf } from '../../../gurps/world.ts';
import { covers } from '../../../space/disc.ts';
import { add, randomInDisc, scale } from '../../../space/vector.ts';
import { NO_STANDING_ORDERS, setOrders } from '../standing-orders.ts';
import {
  allIslands,
  islandOf,
  visitorOf,
  type Edit,
  type Island,
  type LimboContext,
  type LimboWorld,
} from '../state.ts';
import { pendingIn, reviseEdits } from './edits.ts';
import { FEATURES } from './features.ts';
import { graze, isPasture } from './grazing.ts';
import { landOf, type WorldLand } from './terrain.ts';

const pasturesIn = cachedFor((edits: readonly Edit[]) =>
  edits.filter(({ feature }) => feature && FEATURES[feature].animal),
);

/** Those that are alive or on their way. */
export const nativeCount = (world: LimboWorld): number =>
  allIslands(world)
    .flatMap(({ edits }) => pasturesIn(edits))
    .reduce((sum, { feature }) => sum + ((feature && FEATURES[feature].animal?.count) ?? 0), 0);

function stock(context: LimboContext, island: Island, home: Edit): void {
  const { world } = context;
  const animal = home.feature && FEATURES[home.feature].animal;
  reviseEdits(island, (edit) => (edit === home ? { ...home, herd: home.id } : edit));
  if (!animal || checkArrival(world, null, animal.count)) return;
  const random = stream(world.secret, `natives/${home.id}`);
  for (let count = 0; count < animal.count; count++) {
    const sheet = completeSheet({ name: animal.name, st: animal.st, iq: 2, move: animal.move });
    const spots = Array.from({ length: 20 }, () => add(home.disc, scale(randomInDisc(random), home.disc.radiusYd)));
    const spot = spots.find((each) => isPasture(world, island, each, each));
    if (!spot) continue;
    const at = add(spot, offsetNow(world, island.id));
    const native = addCreature(context, { sheet, at, player: false, hidden: false, policy: null });
    setOrders(world, native, NO_STANDING_ORDERS);
    visitorOf(world, native).herd = home.id;
  }
}

const herdsIn = cachedFor((edits: readonly Edit[]) => ({
  unstocked: pasturesIn(edits).filter(({ hold, herd }) => hold === null && !herd),
  homes: new Map(pasturesIn(edits).map(({ herd, disc }) => [herd, disc])),
  changing: pendingIn(edits).spreading.length > 0,
}));

/** False if its home is gone, or it is off that island. Another island that passes over it takes nothing away. */
function grazeAtHome(context: LimboContext, animal: Creature, herd: string, land: WorldLand): boolean {
  const { world } = context;
  const at = positionOf(world, animal);
  for (const { hold, disc } of land.holds) {
    if (!covers(disc, at)) continue;
    const island = islandOf(world, hold);
    const { homes, changing } = herdsIn(island.edits);
    const home = homes.get(herd);
    if (!home) continue;
    graze(context, animal, island, home, changing);
    return true;
  }
  return false;
}

/** Called each second. */
export function tendNatives(context: LimboContext): void {
  const { world } = context;
  for (const island of allIslands(world))
    if (island.edits.length > 0) for (const home of herdsIn(island.edits).unstocked) stock(context, island, home);
  const land = landOf(world);
  for (const animal of creaturesOf(world)) {
    const { herd } = visitorOf(world, animal);
    if (herd === null) continue;
    if (!grazeAtHome(context, animal, herd, land)) removeCreature(context, animal);
  }
}
