import { z } from 'zod';
import { must, withId } from '../../../core/collections.ts';
import { idOf } from '../../../core/fields.ts';
import { TICKS_PER_MINUTE } from '../../../core/time.ts';
import { inSentence } from '../../../core/words.ts';
import { breakGrapples } from '../../../gurps/body/conditions.ts';
import { checkAble } from '../../../gurps/combat/seconds.ts';
import { creatureCommand } from '../../../gurps/command.ts';
import { is, type Creature } from '../../../gurps/creature.ts';
import { checkStride, setOff } from '../../../gurps/movement/moving.ts';
import { halt } from '../../../gurps/movement/walking.ts';
import { line, markImportant, record, recordSecret } from '../../../gurps/record.ts';
import { refuse, type Refusal } from '../../../gurps/refusal.ts';
import { benchCreature } from '../../../gurps/roster.ts';
import { creaturesOf, inFrameNow, positionOf } from '../../../gurps/world.ts';
import { covers, touches } from '../../../space/disc.ts';
import { stillLeg } from '../../../space/leg.ts';
import { add, distance, ORIGIN, type Point } from '../../../space/vector.ts';
import { endHold, moveHolds } from '../holds/holds.ts';
import { boardIslands, moorTo, setAdrift } from '../holds/islands.ts';
import {
  holderOf,
  holdOf,
  holdsOn,
  islandOf,
  ownHold,
  visitorOf,
  type Hold,
  type Island,
  type Landmark,
  type LimboContext,
  type LimboWorld,
} from '../state.ts';
import { noteUnmoored } from '../terrain/losses.ts';
import { checkHolding } from '../terrain/shaping.ts';
import { holdDisc } from '../terrain/terrain.ts';
import { isWithin, type PlacedPlace } from './outline.ts';
import { goalAt, isOffstage, placeById, placed, placesOf } from './places.ts';

const known = (world: LimboWorld): PlacedPlace<Landmark>[] => placesOf(world).filter(({ place }) => !place.hidden);

export const mooringFor = (world: LimboWorld, hold: Hold): Landmark | undefined =>
  known(world).find(({ disc }) => touches(disc, holdDisc(world, hold)))?.place;

export const portalAt = (world: LimboWorld, creature: Creature): Landmark | undefined =>
  known(world).find(({ place, disc }) => place.kind === 'portal' && covers(disc, positionOf(world, creature)))?.place;

export const moor = creatureCommand({
  about: 'Moors the island to a landmark that the hold touches. With `fast` off, it casts off.',
  sails: true,
  purpose: () => 'mooring',
  fields: { fast: z.boolean().default(true) },
  check(world: LimboWorld, { fast }, holder) {
    const hold = holdOf(world, holder);
    if (!hold) return checkHolding(world, holder);
    const { mooredTo, turnTick } = islandOf(world, hold);
    if (!fast) return checkHolding(world, holder) ?? (mooredTo ? undefined : refuse('The island is not moored.'));
    if (mooredTo) return refuse('The island is moored already.');
    if (turnTick === null && world.rulings.drift) return refuse('The GM is steering this island.');
    return (
      checkHolding(world, holder) ??
      (mooringFor(world, hold) ? undefined : refuse('The hold touches no landmark or stabilised ground.'))
    );
  },
  run(context, { fast }, holder) {
    const { world } = context;
    const hold = ownHold(world, holder);
    if (fast) return moorIfInReach(context, hold);
    record(context, 'L15', line.routine`${holder} casts off.`);
    setAdrift(world, islandOf(world, hold));
  },
});

export function moorIfInReach(context: LimboContext, hold: Hold): void {
  const { world } = context;
  const island = islandOf(world, hold);
  const mooring = mooringFor(world, hold);
  if (!mooring) return;
  record(context, 'L15', line.routine`${holderOf(world, hold)} moors the island to ${inSentence(mooring.name)}.`);
  moorTo(world, island, mooring.id);
}

/** Sets an island adrift once it no longer touches what it was moored to. */
export function reviewMooring(context: LimboContext, island: Island): void {
  const { world } = context;
  if (island.mooredTo === null) return;
  const mooring = withId(world.limbo.landmarks, island.mooredTo);
  const disc = mooring && !isOffstage(mooring) && placed(world, mooring).disc;
  if (disc && holdsOn(world, island).some((hold) => touches(disc, holdDisc(world, hold)))) return;
  noteUnmoored(context, island);
  setAdrift(world, island);
}

/** A player's character cannot make for a hidden one. */
export const checkLandmark = (world: LimboWorld, landmark: string, walker: Creature): Refusal | undefined =>
  world.limbo.landmarks.some((each) => each.id === landmark && !(each.hidden && walker.player))
    ? undefined
    : refuse('There is no such landmark.');

export const travel = creatureCommand({
  about: 'Walks to a landmark, however the island drifts.',
  sails: true,
  destination: (world: LimboWorld, { landmark }) => placesOf(world).find(({ place }) => place.id === landmark)?.disc,
  fields: { landmark: idOf('landmark') },
  check: (world: LimboWorld, { landmark }, walker, queries) =>
    checkStride(queries, walker) ?? checkLandmark(world, landmark, walker),
  run(context, { landmark }, walker) {
    walker.standingOrders.follow = null;
    setOff(context, walker, goalAt(context.world, placeById(context.world, landmark), walker));
  },
});

/** Puts a creature somewhere else at once. Its hold ends. */
export function teleport(context: LimboContext, creature: Creature, { x, y }: Point): void {
  const { world } = context;
  const hold = holdOf(world, creature);
  creature.goal = null;
  breakGrapples(world, creature);
  if (hold) endHold(context, hold, 'leaving');
  creature.leg = stillLeg({ frame: null, at: { x, y } }, world.tick);
  boardIslands(context, [creature]);
}

/** Puts creatures that far away at once, with their holds. */
export function teleportGroup(context: LimboContext, creatures: readonly Creature[], by: Point): void {
  const { world } = context;
  const holders = creatures.filter((each) => holdOf(world, each));
  // The others go first, or they would be left behind in raw Limbo for a moment.
  for (const each of creatures) if (!holders.includes(each)) teleport(context, each, add(positionOf(world, each), by));
  for (const holder of holders) {
    holder.goal = null;
    breakGrapples(world, holder);
  }
  moveHolds(
    context,
    holders.map((holder) => ownHold(world, holder)),
    by,
  );
}

export const enter = creatureCommand({
  about: 'Goes through the portal that the creature stands in: to its far end, or out of Limbo.',
  check: (world: LimboWorld, _, creature) =>
    checkAble(creature) ?? (portalAt(world, creature) ? undefined : refuse('There is no portal here.')),
  run(context, _, creature) {
    const portal = must(portalAt(context.world, creature), 'a portal');
    const farEnd = withId(context.world.limbo.landmarks, portal.leadsTo);
    record(
      context,
      'G5',
      line.scene`${creature} steps through ${inSentence(portal.name)}${farEnd ? '' : ', and leaves Limbo'}.`,
    );
    if (farEnd) teleport(context, creature, placed(context.world, farEnd).disc);
    else benchCreature(context, creature);
  },
});

/** Whoever has been on a place has not left it until they are this far off, and so does not reach it again. */
const LEFT_YD = 30;

/** G1: notes each player's creature that has come to a landmark in this second. It is news of the first, and of one who made for it. */
export function reachLandmarks(context: LimboContext): void {
  const { world } = context;
  if (world.limbo.landmarks.length === 0) return;
  const places = placesOf(world).filter(({ place }) => !isOffstage(place));
  const living = creaturesOf(world).filter((each) => !is(each, 'dead'));
  const isReached = (id: string): boolean =>
    living.some((each) => each.player && !each.hidden && visitorOf(world, each).landmarks.includes(id));
  for (const creature of living) {
    const visitor = visitorOf(world, creature);
    const at = positionOf(world, creature);
    const beside = places.filter(({ place, disc }) =>
      visitor.landmarks.includes(place.id)
        ? distance(disc, at) <= disc.radiusYd + LEFT_YD
        : isWithin({ place, disc }, at),
    );
    for (const { place, disc } of beside) {
      const { id, name, hidden } = place;
      const isThere = creature.goal?.toward === id && isWithin({ place, disc }, at);
      if (isThere) halt(world, creature);
      if ((visitor.landmarks.includes(id) && !isThere) || !creature.player) continue;
      const isNews = isThere || !isReached(id);
      (hidden ? recordSecret : record)(
        context,
        'G1',
        line[isNews ? 'scene' : 'routine']`${creature} reaches ${inSentence(name)}.`,
      );
      if (isNews) markImportant(context, creature);
    }
    visitor.landmarks = beside.map(({ place }) => place.id);
  }
}

/** How near its goal a holder must be for the drift to be worth stopping a skip for. */
const ALMOST_THERE_YD = 60;
/** A wider one is reached when the island next turns. */
const SMALL_YD = 5;

/** G1: a step a second gains nothing against the drift. Near a small goal that does not pass when the island turns. */
export function noteNoHeadway(context: LimboContext): void {
  const { world } = context;
  if (world.tick % TICKS_PER_MINUTE !== 0) return;
  for (const hold of world.limbo.holds) {
    const holder = holderOf(world, hold);
    const { goal, player } = holder;
    const place = withId(world.limbo.landmarks, goal?.toward);
    if (!player || !goal?.pace || !place || place.hidden || place.disc.radiusYd > SMALL_YD) continue;
    const [here, there] = [positionOf(world, holder), inFrameNow(world, goal, null)];
    const drifted = add(here, world.frames[hold.island]?.velocity ?? ORIGIN);
    const headway = goal.pace + distance(here, there) - distance(drifted, there);
    if (headway > 0.1 || distance(here, there) > ALMOST_THERE_YD) continue;
    record(
      context,
      'G1',
      line`${holder} makes no headway toward ${inSentence(place.name)} against the drift, and could moor, or let go and run.`,
    );
    markImportant(context, holder);
  }
}
