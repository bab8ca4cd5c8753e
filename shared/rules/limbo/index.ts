import { idsOf, removeWhere } from '../../core/collections.ts';
import type { Steps } from '../../core/steps.ts';
import { withBonus } from '../../gurps/combat/defence.ts';
import type { RuleEvent } from '../../gurps/context.ts';
import type { Creature } from '../../gurps/creature.ts';
import { line, record } from '../../gurps/record.ts';
import type { RuleSet } from '../../gurps/rule-set.ts';
import type { Sheet } from '../../gurps/sheet/sheet.ts';
import { creaturesOf, positionOf } from '../../gurps/world.ts';
import { claim, CLAIM, release, RESISTING, tack } from './holds/claim.ts';
import { COLLISION, resolveCollisions } from './holds/collision.ts';
import {
  CONCENTRATION,
  isConcentrating,
  reviewHolder,
  stopConcentrating,
  testConcentration,
} from './holds/concentration.ts';
import { ask, ASKING, consent } from './holds/consent.ts';
import { controlOf } from './holds/control.ts';
import { help, HELPING } from './holds/duels.ts';
import { controlCommands } from './holds/gm.ts';
import { prepareToWalk } from './holds/groundwork.ts';
import { endHold, endHolds, resizeHold } from './holds/holds.ts';
import { boardIslands, reviewIsland, setAdrift, steerWalkersOn } from './holds/islands.ts';
import { spendEdge, trick, TRICK } from './holds/tricks.ts';
import { limboMigrations } from './migrations.ts';
import { buildingCommands } from './places/building.ts';
import { doorCommands } from './places/doors.ts';
import { movePlaces } from './places/drift.ts';
import { placeCommands } from './places/gm.ts';
import { goHome, returnFallen } from './places/haven.ts';
import { leadOn } from './places/journey.ts';
import { enter, moor, noteNoHeadway, reachLandmarks, reviewMooring, travel } from './places/landmarks.ts';
import { isWithin } from './places/outline.ts';
import { burialCosts, isOffstage, placesOf } from './places/places.ts';
import { concealIn, isInTheOpen } from './places/sparing.ts';
import { rawCommands } from './raw/gm.ts';
import { forgetRerolls } from './raw/rerolls.ts';
import { orders } from './standing-orders.ts';
import {
  allIslands,
  holderOf,
  holdOf,
  newVisitor,
  visitorOf,
  visitorsOf,
  type LimboContext,
  type LimboWorld,
} from './state.ts';
import { breakCamp, camp, keepCamp } from './survival/camp.ts';
import { CHOKING, exposeAll, hazardOf, passThrough } from './survival/exposure.ts';
import { claimWhenInDanger } from './survival/refuge.ts';
import { bakeEdits } from './terrain/baking.ts';
import { attackModifiers } from './terrain/cover.ts';
import { pendingIn, reviseEdits } from './terrain/edits.ts';
import { FEATURES } from './terrain/features.ts';
import { absorbFills } from './terrain/fills.ts';
import { letShapingSet } from './terrain/last-shaping.ts';
import { noteStranded } from './terrain/losses.ts';
import { tendNatives } from './terrain/natives.ts';
import { paint, shape } from './terrain/shaping.ts';
import { takeBack } from './terrain/take-back.ts';
import { terrainAt } from './terrain/terrain.ts';

const REACTIONS: Partial<Record<RuleEvent['kind'], (context: LimboContext, creature: Creature) => void>> = {
  injured: testConcentration,
  defended: testConcentration,

  strode: (context, creature) => boardIslands(context, [creature]),
  'condition changed': reviewHolder,
  engaged: ({ world }, creature) => void (visitorOf(world, creature).trickBonus = 0),
  arrived(context, creature) {
    const { world } = context;
    const at = positionOf(world, creature);
    const here = terrainAt(world, at);
    const within = placesOf(world)
      .filter((each) => isWithin(each, at))
      .map(({ place }) => place);
    const visitor = (world.limbo.visitors[creature.id] ??= newVisitor());
    visitor.landmarks = idsOf(within.filter((place) => !isOffstage(place)));
    const offstage = within.findLast(isOffstage);
    if (offstage && !isInTheOpen(world, at)) concealIn(world, offstage, creature);
    visitor.peril = hazardOf(world, creature, here) && here.medium;
    boardIslands(context, [creature]);
  },
  vanishing(context, creature) {
    const { limbo } = context.world;
    const hold = holdOf(context.world, creature);
    if (hold) endHold(context, hold, 'leaving');
    for (const { consents } of limbo.holds) delete consents[creature.id];
    if (limbo.keeper === creature.id) limbo.keeper = null;
    const { standingOrders, trickBonus, slowedUntilTick } = visitorOf(context.world, creature);
    limbo.visitors[creature.id] = { ...newVisitor(), standingOrders, trickBonus, slowedUntilTick };
  },
};

/** A hold that the GM has granted may be larger than its holder could claim, so only a fall in score shrinks one. */
function fitHold(context: LimboContext, creature: Creature, before: Sheet): void {
  const hold = holdOf(context.world, creature);
  const { radiusYd } = controlOf(creature.sheet);
  if (hold && radiusYd < Math.min(hold.radiusYd, controlOf(before).radiusYd)) {
    record(context, 'L7', line.routine`The hold of ${creature} shrinks to ${radiusYd} yd.`);
    resizeHold(context, hold, radiusYd);
  }
  reviewHolder(context, creature);
}

/** Puts everyone on the island that they are on now, and logs those whom theirs has gone on without. */
function board(context: LimboContext): void {
  noteStranded(
    context,
    boardIslands(context).filter(({ leg, spent }) => leg.frame === null && !spent.includes('walk')),
  );
}

function* driftIslands(context: LimboContext): Steps<void> {
  const { world } = context;
  const walked = world.limbo.holds.filter(({ holder }) => world.creatures[holder]?.spent.includes('walk'));
  const stirred = new Set(walked.map(({ island }) => island));
  for (const island of allIslands(world)) {
    if (island.turnTick !== null && world.tick >= island.turnTick) setAdrift(world, island);
    const { spreading } = pendingIn(island.edits);
    const building = spreading.some(({ feature }) => feature && FEATURES[feature].solid);
    if (stirred.has(island.id) || spreading.length > 0) yield* reviewIsland(context, island, stirred.has(island.id));
    yield* bakeEdits(world, island);
    yield* absorbFills(world, island);
    // Something may have gone up across a walker's way.
    if (building) steerWalkersOn(context, island);
    reviewMooring(context, island);
    yield;
  }
}

export const limboCommands = {
  claim,
  shape,
  paint,
  takeBack,
  trick,
  spendEdge,
  release,
  tack,
  help,
  consent,
  ask,
  orders,
  travel,
  goHome,
  moor,
  enter,
  camp,
  breakCamp,
  ...rawCommands,
  ...controlCommands,
  ...placeCommands,
  ...buildingCommands,
  ...doorCommands,
};

export const limbo: RuleSet<LimboWorld> = {
  prompts: [CLAIM, COLLISION, CONCENTRATION, ASKING, TRICK, CHOKING, RESISTING, HELPING],
  migrations: limboMigrations,

  onEvent(context, event) {
    if (event.kind === 'maneuver' && event.purpose === 'other') stopConcentrating(context, event.creature);
    if (event.kind === 'passed') passThrough(context.world, event.creature, event.from, event.to);
    if (event.kind === 'edited') fitHold(context, event.creature, event.before);
    REACTIONS[event.kind]?.(context, event.creature);
    if (event.kind === 'vanishing' && event.forGood) delete context.world.limbo.visitors[event.creature.id];
  },

  onRulingsChanged(context, before) {
    const { world } = context;
    const ended = world.rulings.limbo ? [] : world.limbo.holds.slice();
    for (const hold of ended)
      record(context, 'GM', line`Without the Limbo rules, the hold of ${holderOf(world, hold)} ends.`);
    endHolds(context, ended, 'quietly');
    if (world.rulings.drift === before.drift) return;
    for (const island of allIslands(world)) if (island.mooredTo === null) setAdrift(world, island);
  },
  concentrationOf: (world, creature) => (isConcentrating(world, creature) ? { on: 'hold', fragile: true } : undefined),
  attackModifiers,
  costs: burialCosts,
  amendDefences: (world, defender, _threat, defences) =>
    defences.map((each) => withBonus(each, 'a trick', visitorOf(world, defender).trickBonus)),

  *moveTerrain(context) {
    forgetRerolls(context.world);
    letShapingSet(context.world);
    movePlaces(context);
    yield* driftIslands(context);
    yield* resolveCollisions(context);
    board(context);
    reachLandmarks(context);
    noteNoHeadway(context);
    for (const each of creaturesOf(context.world)) leadOn(context, each);
    keepCamp(context);
    tendNatives(context);
  },

  beforeWalk: prepareToWalk,
  beforeSurroundings: claimWhenInDanger,
  *surroundings(context) {
    yield* exposeAll(context);
    returnFallen(context);
  },
  afterSurroundings({ world }) {
    for (const { visitor } of visitorsOf(world)) if (visitor.spent.length > 0) visitor.spent = [];
  },

  afterTick({ world }) {
    const expired = ({ untilTick }: { untilTick: number | null }): boolean =>
      untilTick !== null && world.tick >= untilTick;
    removeWhere(world.limbo.pockets, expired);
    for (const island of allIslands(world))
      if (expired(pendingIn(island.edits))) reviseEdits(island, (edit) => (expired(edit) ? null : edit));
  },
};
