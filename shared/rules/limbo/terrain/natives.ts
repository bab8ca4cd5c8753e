// L13: native animals. They are creatures like any other, but last only as long as the ground that they were shaped with.
import { cachedFor } from '../../../core/cache.ts';
import { stream } from '../../../core/random.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { addCreature, checkArrival, removeCreature } from '../../../gurps/roster.ts';
import { completeSheet } from '../../../gurps/sheet/sheet.ts';
import { offsetNow, positionOf } from '../../../gurps/world.ts';
import { covers } from '../../../space/disc.ts';
import { add, randomInDisc, scale } from '../../../space/vector.ts';
import { NO_STANDING_ORDERS, setOrders } from '../standing-orders.ts';
import {
  allIslands,
  islandOf,
  visitorOf,
  visitorsOf,
  type Edit,
  type Island,
  type LimboContext,
  type LimboWorld,
} from '../state.ts';
import { pendingIn, reviseEdits } from './edits.ts';
import { FEATURES } from './features.ts';
import { graze, isPasture } from './grazing.ts';
import { landOf } from './terrain.ts';

const pasturesIn = cachedFor((edits: readonly Edit[]) =>
  edits.filter(({ feature }) => feature && FEATURES[feature].animal),
);

/** How many live on the pastures among some edits, or are on their way. */
export const animalsOf = (edits: readonly Edit[]): number =>
  pasturesIn(edits).reduce((sum, { feature }) => sum + ((feature && FEATURES[feature].animal?.count) ?? 0), 0);

export const nativeCount = (world: LimboWorld): number =>
  allIslands(world).reduce((sum, { edits }) => sum + animalsOf(edits), 0);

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
    const native = addCreature(context, { sheet, at, player: false, hidden: false, policy: null, side: 'neutral' });
    setOrders(world, native, NO_STANDING_ORDERS);
    visitorOf(world, native).herd = home.id;
  }
}

const herdsIn = cachedFor((edits: readonly Edit[]) => ({
  unstocked: pasturesIn(edits).filter(({ hold, herd }) => hold === null && !herd),
  homes: new Map(pasturesIn(edits).map(({ herd, disc }) => [herd, disc])),
  changing: pendingIn(edits).spreading.length > 0,
}));

/** The island with its home on it, if the animal stands there. Another that passes over it takes nothing away. */
function homeIslandOf(world: LimboWorld, animal: Creature, herd: string): Island | undefined {
  const at = positionOf(world, animal);
  return landOf(world)
    .holds.filter(({ disc }) => covers(disc, at))
    .map(({ hold }) => islandOf(world, hold))
    .find(({ edits }) => herdsIn(edits).homes.has(herd));
}

/** False if that island is no home to its herd. */
function grazeOn(context: LimboContext, animal: Creature, herd: string, island: Island | undefined): boolean {
  const herds = island && herdsIn(island.edits);
  const home = herds?.homes.get(herd);
  if (island && herds && home) graze(context, animal, island, home, herds.changing);
  return home !== undefined;
}

/** Called each second. */
export function tendNatives(context: LimboContext): void {
  const { world } = context;
  for (const island of allIslands(world))
    if (island.edits.length > 0) for (const home of herdsIn(island.edits).unstocked) stock(context, island, home);
  for (const {
    creature,
    visitor: { herd, peril },
  } of visitorsOf(world)) {
    if (herd === null) continue;
    // One that rides its own island unharmed needs no looking for.
    if (!peril && grazeOn(context, creature, herd, world.limbo.islands[creature.leg.frame ?? ''])) continue;
    if (!grazeOn(context, creature, herd, homeIslandOf(world, creature, herd))) removeCreature(context, creature);
  }
}
