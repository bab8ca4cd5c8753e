import { removeWhere, valuesOf } from '../../core/world.ts';
import type { Creature } from '../../gurps/creature.ts';
import { creaturesOf, positionOf, type Fact, type RuleSet } from '../../gurps/context.ts';
import { line, record } from '../../gurps/record.ts';
import type { Sheet } from '../../gurps/sheet/sheet.ts';
import { steer } from '../../gurps/movement/walking.ts';
import { covers } from '../../space/disc.ts';
import { keepCamp } from './survival/camp.ts';
import { resolveCollisions } from './holds/collision.ts';
import { checkHolder, isConcentrating, stopConcentrating, testConcentration } from './holds/concentration.ts';
import { attackModifiers } from './terrain/cover.ts';
import { advanceEdits, fixFills, trimEdits } from './terrain/edits.ts';
import { exposeAll, hazardOf, passThrough } from './survival/exposure.ts';
import { FEATURES } from './terrain/features.ts';
import { returnFallen } from './places/haven.ts';
import { endHold, resizeHold } from './holds/holds.ts';
import { boardIslands, reviewIsland, setAdrift } from './holds/islands.ts';
import { shapedYd } from './terrain/land.ts';
import { checkMooring, reachLandmarks } from './places/landmarks.ts';
import { noteStranded, notingFeatures } from './terrain/losses.ts';
import { tendNatives } from './terrain/natives.ts';
import { claimWhenInDanger } from './survival/refuge.ts';
import { blowStorms } from './raw/rerolls.ts';
import { controlOf } from './holds/control.ts';
import { holdOf, holdsOn, islandOf, type LimboPlay, type LimboWorld } from './state.ts';
import { terrainAt } from './terrain/terrain.ts';
import { followLeaders } from './places/travel.ts';

const REACTIONS: Partial<Record<Fact['kind'], (play: LimboPlay, creature: Creature) => void>> = {
  injured: testConcentration,
  defended: testConcentration,

  strode: (play, creature) => boardIslands(play, [creature]),
  'condition changed': checkHolder,
  arrived(play, creature) {
    const { world } = play;
    const at = positionOf(world, creature);
    const here = terrainAt(world, at);
    const landmarks = world.limbo.landmarks.filter(({ disc }) => covers(disc, at)).map(({ id }) => id);
    const peril = hazardOf(world, creature, here) && here.medium;
    world.limbo.visitors[creature.id] = { exposure: {}, entered: [], setbacks: [], peril, landmarks, fallenSeconds: 0 };
    boardIslands(play, [creature]);
  },
  // A straight walk never covers ground twice, so the terrain needs fixing only when a holder takes a new course.
  'setting off'(play, creature) {
    const { world } = play;
    const hold = holdOf(world, creature);
    if (!hold) return;
    const island = islandOf(world, hold);
    if (holdsOn(world, island).length > 1 || shapedYd(hold, world.tick) < hold.radiusYd) fixFills(world, island);
    notingFeatures(play, [island], () => trimEdits(world, island));
  },
  vanishing(play, creature) {
    const { limbo } = play.world;
    const hold = holdOf(play.world, creature);
    if (hold) endHold(play, hold, 'leaving');
    for (const { consents } of limbo.holds) delete consents[creature.id];
    if (limbo.keeper === creature.id) limbo.keeper = null;
    delete limbo.visitors[creature.id];
  },
};

/** A hold that the GM has granted may be larger than its holder could claim, so only a fall in score shrinks one. */
function fitHold(play: LimboPlay, creature: Creature, before: Sheet): void {
  const hold = holdOf(play.world, creature);
  const { radiusYd } = controlOf(creature.sheet);
  if (hold && radiusYd < Math.min(hold.radiusYd, controlOf(before).radiusYd)) {
    record(play, 'L7', line`The hold of ${creature} shrinks to ${radiusYd} yd.`);
    resizeHold(play, hold, radiusYd);
  }
  checkHolder(play, creature);
}

/** Puts everyone on the island that they are on now, and logs those whom theirs has gone on without. */
function board(play: LimboPlay): void {
  noteStranded(
    play,
    boardIslands(play).filter(({ leg, spent }) => leg.frame === null && !spent.includes('walk')),
  );
}

function driftIslands(play: LimboPlay): void {
  const { world } = play;
  const walked = world.limbo.holds.filter(({ holder }) => world.creatures[holder]?.spent.includes('walk'));
  const stirred = new Set(walked.map(({ island }) => island));
  for (const island of valuesOf(world.limbo.islands)) {
    if (island.turnTick !== null && world.tick >= island.turnTick) setAdrift(world, island);
    const building = island.edits.some(({ hold, feature }) => hold && feature && FEATURES[feature].solid);
    if (stirred.has(island.id) || island.edits.some(({ hold }) => hold))
      reviewIsland(play, island, stirred.has(island.id));
    else advanceEdits(world, island);
    // Something may have gone up across a walker's way.
    for (const walker of building ? creaturesOf(world) : []) {
      if (!walker.goal || walker.leg.frame !== island.id) continue;
      walker.goal.pace = null;
      steer(play, walker);
    }
    checkMooring(play, island);
  }
}

export const limbo = {
  onFact(play, fact) {
    if (fact.kind === 'maneuver' && fact.purpose === 'other') stopConcentrating(play, fact.creature);
    if (fact.kind === 'passed') passThrough(play.world, fact.creature, fact.from, fact.to);
    if (fact.kind === 'edited') fitHold(play, fact.creature, fact.before);
    REACTIONS[fact.kind]?.(play, fact.creature);
  },
  concentrationOf: (world, creature) =>
    isConcentrating(world, creature) ? { on: 'the hold', fragile: true } : undefined,
  attackModifiers,
  beforeSurroundings(play) {
    blowStorms(play.world);
    driftIslands(play);
    resolveCollisions(play);
    board(play);
    reachLandmarks(play);
    keepCamp(play);
    tendNatives(play);
    followLeaders(play);
    claimWhenInDanger(play);
  },
  surroundings(play) {
    exposeAll(play);
    returnFallen(play);
  },
  afterTick({ world }) {
    const expired = ({ untilTick }: { untilTick: number | null }): boolean =>
      untilTick !== null && world.tick >= untilTick;
    removeWhere(world.limbo.pockets, expired);
    for (const { edits } of valuesOf(world.limbo.islands)) if (edits.length > 0) removeWhere(edits, expired);
  },
} satisfies RuleSet<LimboWorld>;
