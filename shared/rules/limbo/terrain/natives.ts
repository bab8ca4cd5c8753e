// L13: native animals. They are creatures like any other, but last only as long as the ground that they were shaped with.
import { draw, stream } from '../../../core/random.ts';
import { secondOf } from '../../../core/time.ts';
import { helpless } from '../../../gurps/creature.ts';
import { steer } from '../../../gurps/movement/walking.ts';
import { addCreature, checkArrival, removeCreature } from '../../../gurps/roster.ts';
import { completeSheet } from '../../../gurps/sheet/sheet.ts';
import { creaturesOf, offsetNow, positionOf } from '../../../gurps/world.ts';
import { pointsAlong } from '../../../space/stroke.ts';
import { add, randomInDisc, scale, type Point } from '../../../space/vector.ts';
import { NO_STANDING_ORDERS, setOrders } from '../standing-orders.ts';
import {
  allEdits,
  allIslands,
  isNative,
  visitorOf,
  type Edit,
  type Island,
  type LimboContext,
  type LimboWorld,
} from '../state.ts';
import { FEATURES } from './features.ts';
import { isBlocked, topHoldAt } from './land.ts';
import { landOf, terrainAt, type WorldLand } from './terrain.ts';

const WANDER_SECONDS = 12;
const RANGE = 1.5;

/** Whether an animal can stroll straight from one spot to another, and breathe all the way. */
const isPasture = (world: LimboWorld, land: WorldLand, island: Island, from: Point, to: Point): boolean =>
  !isBlocked(land, from, to) &&
  pointsAlong([from, to], 0.5).every((point) => {
    const { hold, medium } = terrainAt(world, point, land);
    return hold?.island === island.id && medium === 'air';
  });

/** Those that are alive or on their way. */
export const nativeCount = (world: LimboWorld): number =>
  allEdits(world).reduce((sum, { feature }) => sum + ((feature && FEATURES[feature].animal?.count) ?? 0), 0);

function stock(context: LimboContext, island: Island, home: Edit): void {
  const { world } = context;
  const animal = home.feature && FEATURES[home.feature].animal;
  home.herd = home.id;
  if (!animal || checkArrival(world, null, animal.count)) return;
  const land = landOf(world);
  const random = stream(world.secret, `natives/${home.id}`);
  const centre = add(home.disc, offsetNow(world, island.id));
  for (let count = 0; count < animal.count; count++) {
    const sheet = completeSheet({ name: animal.name, st: animal.st, iq: 2, move: animal.move });
    const spots = Array.from({ length: 20 }, () => add(centre, scale(randomInDisc(random), home.disc.radiusYd)));
    const at = spots.find((spot) => isPasture(world, land, island, spot, spot));
    if (!at) continue;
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
    for (const home of island.edits) {
      if (home.feature && FEATURES[home.feature].animal && home.hold === null && !home.herd)
        stock(context, island, home);
      if (home.herd) homes.set(home.herd, { island, home });
    }
  }
  const animals = creaturesOf(world).filter((each) => isNative(world, each));
  if (animals.length === 0) return;
  const land = landOf(world);
  for (const animal of animals) {
    const place = homes.get(visitorOf(world, animal).herd ?? '');
    if (!place || topHoldAt(land, positionOf(world, animal))?.hold.island !== place.island.id) {
      removeCreature(context, animal);
    } else if (
      !helpless(animal) &&
      (secondOf(world.tick) + Number.parseInt(animal.id.slice(1, 5), 16)) % WANDER_SECONDS === 0
    ) {
      const { island, home } = place;
      const at = add(home.disc, scale(randomInDisc(draw(world, `bot/${animal.id}`)), home.disc.radiusYd * RANGE));
      const to = add(at, offsetNow(world, island.id));
      if (!isPasture(world, land, island, positionOf(world, animal), to)) continue;
      animal.goal = { frame: island.id, at, pace: null };
      steer(context, animal);
    }
  }
}
