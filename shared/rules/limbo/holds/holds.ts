import { removeWhere, withId, withoutUndefined } from '../../../core/collections.ts';
import { mintId } from '../../../core/random.ts';
import { allAtOnce, type Steps } from '../../../core/steps.ts';
import { senseless, type Creature } from '../../../gurps/creature.ts';
import { changeFrame, steer } from '../../../gurps/movement/walking.ts';
import { line, markImportant, record } from '../../../gurps/record.ts';
import { creaturesOf, inFrameNow, positionOf } from '../../../gurps/world.ts';
import { anyCovers, discAt } from '../../../space/disc.ts';
import { stillLeg } from '../../../space/leg.ts';
import { add, distance, type Point } from '../../../space/vector.ts';
import {
  holderOf,
  holdsOn,
  islandOf,
  LAYERS,
  PLAIN_FILL,
  type Fill,
  type Hold,
  type Island,
  type Layer,
  type LimboContext,
  type LimboWorld,
  type Spread,
} from '../state.ts';
import { abandonEdits, beginEdit, fullReachYd, reviseEdits } from '../terrain/edits.ts';
import { fillsOf, fixFills } from '../terrain/fills.ts';
import { filledYd, topPlaceAt } from '../terrain/land.ts';
import { noteStranded, watchFeatures } from '../terrain/losses.ts';
import { reachYd } from '../terrain/shapes.ts';
import { cutToShore, dropUncovered, fitToHolds } from '../terrain/shore.ts';
import { holdDisc, landOf, localDisc } from '../terrain/terrain.ts';
import { boardIslands, dissolveIsland, foundIsland, mergeIslands, moorTo, reviewIsland } from './islands.ts';

const spreading = (world: LimboWorld, fromYd: (layer: Layer) => number): Hold['spreads'] => ({
  ground: { fromYd: fromYd('ground'), sinceTick: world.tick },
  medium: { fromYd: fromYd('medium'), sinceTick: world.tick },
});

/** Only those whom an island concerns board after its change, or one far away would alter the moment at which others do. */
function concernedWith(world: LimboWorld, island: Island): Creature[] {
  const discs = holdsOn(world, island).map((hold) => holdDisc(world, hold));
  return creaturesOf(world).filter((each) => each.leg.frame === island.id || anyCovers(discs, positionOf(world, each)));
}

/** What follows from a change of an island's holds, and nothing waits for. */
function* finishChange(context: LimboContext, island: Island): Steps<void> {
  // A later change may have dissolved it.
  if (!context.world.limbo.islands[island.id]) return;
  if (yield* reviewIsland(context, island, true)) boardIslands(context, concernedWith(context.world, island));
  yield* cutToShore(context.world, island);
}

/**
 * Makes a change to an island's holds in such a way that the terrain under them stays as it is, and logs what it
 * leaves outside them, but for those who are `leaving` anyway.
 */
function keepingTerrain(context: LimboContext, island: Island, change: () => void, leaving: Creature[] = []): void {
  const { world } = context;
  const holds = holdsOn(world, island);
  const covered = holds.map((hold) => holdDisc(world, hold));
  const aboard = creaturesOf(world).filter(
    (each) => !leaving.includes(each) && anyCovers(covered, positionOf(world, each)),
  );
  allAtOnce(fitToHolds(context, island));
  const before = fillsOf(world, island);
  const noteLosses = watchFeatures(context, island, 'sudden');
  change();
  island.setOffTick = null;
  if (holdsOn(world, island).length === 0) dissolveIsland(context, island, null);
  else {
    const after = fillsOf(world, island);
    for (const layer of LAYERS) allAtOnce(fixFills(world, island, before[layer], after[layer]));
    dropUncovered(world, island);
    context.deferred.push(finishChange(context, island));
  }
  noteLosses();
  const kept = world.limbo.holds.filter((hold) => holds.includes(hold) || hold.island === island.id);
  const keptDiscs = kept.map((hold) => holdDisc(world, hold));
  noteStranded(
    context,
    aboard.filter((each) => !anyCovers(keptDiscs, positionOf(world, each))),
  );
  boardIslands(context, concernedWith(world, island));
}

/** L12: starts a fill spreading over the whole hold. A layer that is not named stays as it is. */
export function startFill(context: LimboContext, hold: Hold, change: Partial<Fill>): void {
  const { world } = context;
  const { ground, medium } = change;
  if (!ground && !medium) return;
  const layers: Partial<Fill> = withoutUndefined({ ground, medium });
  keepingTerrain(context, islandOf(world, hold), () => {
    hold.fill = { ...hold.fill, ...layers };
    for (const layer of LAYERS) if (change[layer]) hold.spreads[layer] = { fromYd: 0, sinceTick: world.tick };
    beginEdit(world, hold, localDisc(world, hold), layers);
  });
}

/** Brings a hold's fills to their ends at once. */
export function finishFill(context: LimboContext, hold: Hold): void {
  const { world } = context;
  const island = islandOf(world, hold);
  keepingTerrain(context, island, () => {
    hold.spreads = spreading(world, () => hold.radiusYd);
    reviseEdits(island, (edit) =>
      edit.hold === hold.id && !edit.feature && !edit.stroke
        ? { ...edit, spread: { ...edit.spread, fromYd: fullReachYd(edit) } }
        : edit,
    );
  });
}

function insertHold(
  context: LimboContext,
  holder: Creature,
  rank: number,
  hold: Omit<Hold, 'id' | 'holder' | 'consents' | 'frozen'>,
): Hold {
  const { world } = context;
  const made = { id: mintId(world, holder.id), holder: holder.id, consents: {}, frozen: false, ...hold };
  world.limbo.holds.splice(rank, 0, made);
  // A walk that was heading for a spot on the plane now crosses the holder's own island.
  if (holder.goal?.frame === null && !holder.goal.toward) {
    holder.goal = { frame: hold.island, at: inFrameNow(world, holder.goal, hold.island), pace: null };
  }
  changeFrame(context, holder, hold.island);
  return made;
}

/** L8: a hold in raw Limbo, below all others and on an island of its own. */
export function foundHold(context: LimboContext, holder: Creature, radiusYd: number, named: Partial<Fill>): Hold {
  const { world } = context;
  const island = foundIsland(world, holder.id, positionOf(world, holder));
  const fill = { ground: named.ground ?? PLAIN_FILL.ground, medium: named.medium ?? PLAIN_FILL.medium };
  // An island that started out drifting would carry its founder straight off the stabilised ground.
  const under = topPlaceAt(landOf(world), positionOf(world, holder));
  if (under) moorTo(world, island, under.place.id);
  const spreads = spreading(world, () => 0);
  const hold = insertHold(context, holder, world.limbo.holds.length, { island: island.id, radiusYd, fill, spreads });
  steer(context, holder);
  startFill(context, hold, fill);
  return hold;
}

/** L9: a new hold just above another. The raw ground that it adds fills like the other's, from where that has got to. */
export function joinHold(context: LimboContext, holder: Creature, radiusYd: number, below: Hold): void {
  const { world } = context;
  const awayYd = distance(holdDisc(world, below), positionOf(world, holder));
  keepingTerrain(context, islandOf(world, below), () => {
    insertHold(context, holder, world.limbo.holds.indexOf(below), {
      island: below.island,
      radiusYd,
      fill: { ...below.fill },
      spreads: spreading(world, (layer) =>
        Math.max(0, Math.min(radiusYd, filledYd(below, layer, world.tick) - awayYd)),
      ),
    });
  });
  steer(context, holder);
}

/** L9: joins two holds' islands, and ranks the first just above the second unless it is higher already. */
export function raiseHold(context: LimboContext, hold: Hold, below: Hold): void {
  const { world } = context;
  const { holds } = world.limbo;
  // What the hold has only now come away from does not go with it.
  if (hold.island !== below.island) allAtOnce(finishChange(context, islandOf(world, hold)));
  mergeIslands(context, islandOf(world, below), islandOf(world, hold));
  keepingTerrain(context, islandOf(world, hold), () => {
    if (holds.indexOf(hold) < holds.indexOf(below)) return;
    holds.splice(holds.indexOf(hold), 1);
    holds.splice(holds.indexOf(below), 0, hold);
  });
}

/** L14: an enlarged hold fills from its old edge. */
export function resizeHold(context: LimboContext, hold: Hold, radiusYd: number): void {
  const { world } = context;
  if (radiusYd === hold.radiusYd) return;
  const island = islandOf(world, hold);
  keepingTerrain(context, island, () => {
    hold.spreads = spreading(world, (layer) => Math.min(radiusYd, filledYd(hold, layer, world.tick)));
    hold.radiusYd = radiusYd;
    reviseEdits(island, (edit) => {
      const mostYd = Math.max(radiusYd, reachYd(edit.spread, world.tick));
      const shrinks = edit.hold === hold.id && !edit.feature && !edit.stroke && mostYd < edit.disc.radiusYd;
      return shrinks ? { ...edit, disc: discAt(edit.disc, mostYd) } : edit;
    });
  });
}

/** Some holds, by their islands as they are now. */
const byIsland = (world: LimboWorld, holds: readonly Hold[]): [Island, Hold[]][] =>
  [...new Set(holds.map((hold) => islandOf(world, hold)))].map((island) => [
    island,
    holds.filter((hold) => hold.island === island.id),
  ]);

/** Puts holders, with their holds, that far away on the plane. Those of one island go in one change, and stay one island. */
export function moveHolds(context: LimboContext, holds: readonly Hold[], by: Point): void {
  const { world } = context;
  for (const [island, moved] of byIsland(world, holds)) {
    keepingTerrain(context, island, () => {
      abandonEdits(world, island, moved);
      for (const hold of moved)
        holderOf(world, hold).leg = stillLeg({ frame: island.id, at: add(localDisc(world, hold), by) }, world.tick);
    });
  }
}

/** The caller has just logged why. Unless they end `quietly`, that stops a skip. A `leaving` holder is not left behind. */
export function endHolds(context: LimboContext, holds: readonly Hold[], manner?: 'quietly' | 'leaving'): void {
  const { world } = context;
  for (const [island, ended] of byIsland(world, holds)) {
    const holders = ended.map((hold) => holderOf(world, hold));
    for (const holder of holders) {
      if (manner === 'leaving') record(context, 'L14', line`The hold of ${holder} ends.`);
      if (manner !== 'quietly') markImportant(context, holder);
    }
    const end = (): void => {
      abandonEdits(world, island, ended);
      removeWhere(world.limbo.holds, (each) => ended.includes(each));
    };
    keepingTerrain(context, island, end, manner === 'leaving' ? holders : []);
    removeWhere(world.prompts, ({ who, resume }) => resume.rule === 'consent' && withId(holders, who) !== undefined);
  }
}

export const endHold = (context: LimboContext, hold: Hold, manner?: 'quietly' | 'leaving'): void =>
  endHolds(context, [hold], manner);

/** L16: a hold's changes stand still while its holder is senseless, and go on when he comes round. */
export function syncShaping(world: LimboWorld, hold: Hold): void {
  const sinceTick = senseless(holderOf(world, hold)) ? null : world.tick;
  if ((sinceTick === null) === (hold.spreads.medium.sinceTick === null)) return;
  const synced = (spread: Spread): Spread => ({ fromYd: reachYd(spread, world.tick), sinceTick });
  hold.spreads = { ground: synced(hold.spreads.ground), medium: synced(hold.spreads.medium) };
  reviseEdits(islandOf(world, hold), (edit) =>
    edit.hold === hold.id ? { ...edit, spread: synced(edit.spread) } : edit,
  );
}
