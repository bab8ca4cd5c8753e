// L13: native animals. They are creatures like any other, but last only as long as the ground that they were shaped with.
import { cachedFor } from '../../../core/cache.ts';
import { stream } from '../../../core/random.ts';
import { addCreature, checkArrival, removeCreature } from '../../../gurps/roster.ts';
import { completeSheet } from '../../../gurps/sheet/sheet.ts';
import { creaturesOf, offsetNow, positionOf } from '../../../gurps/world.ts';
import { add, randomInDisc, scale } from '../../../space/vector.ts';
import { NO_STANDING_ORDERS, setOrders } from '../standing-orders.ts';
import {
  allIslands,
  isNative,
  visitorOf,
  type Edit,
  type Island,
  type LimboContext,
  type LimboWorld,
} from '../state.ts';
import { pendingIn, reviseEdits } from './edits.ts';
import { FEATURES } from './features.ts';
import { graze, isPasture } from './grazing.ts';
import { topHoldAt } from './land.ts';
import { landOf } from './terrain.ts';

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

/** Called each second. */
export function tendNatives(context: LimboContext): void {
  const { world } = context;
  const homes = new Map<string, { island: Island; home: Edit }>();
  for (const island of allIslands(world)) {
    for (const home of pasturesIn(island.edits)) if (home.hold === null && !home.herd) stock(context, island, home);
    for (const home of pasturesIn(island.edits)) if (home.herd) homes.set(home.herd, { island, home });
  }
  const animals = creaturesOf(world).filter((each) => isNative(world, each));
  if (animals.length === 0) return;
  const land = landOf(world);
  for (const animal of animals) {
    const place = homes.get(visitorOf(world, animal).herd ?? '');
    if (!place || topHoldAt(land, positionOf(world, animal))?.hold.island !== place.island.id) {
      removeCreature(context, animal);
    } else {
      const changing = pendingIn(place.island.edits).spreading.length > 0;
      graze(context, animal, place.island, place.home.disc, changing);
    }
  }
}
