import { put, removeWhere } from '../../../core/collections.ts';
import { d6, draw, mintId } from '../../../core/random.ts';
import { allAtOnce, type Steps } from '../../../core/steps.ts';
import { TICKS_PER_MINUTE } from '../../../core/time.ts';
import type { Creature } from '../../../gurps/creature.ts';
import { changeFrame, dissolveFrame, steer } from '../../../gurps/movement/walking.ts';
import { creaturesOf, offsetNow, positionOf } from '../../../gurps/world.ts';
import { shiftDisc, touches } from '../../../space/disc.ts';
import { distance, ORIGIN, randomDirection, subtract, type Point } from '../../../space/vector.ts';
import { isDrifting, placeById } from '../places/places.ts';
import {
  bareGround,
  holderOf,
  holdOf,
  holdsOn,
  type Hold,
  type Island,
  type Landmark,
  type LimboContext,
  type LimboWorld,
} from '../state.ts';
import { advanceEdits, reviseEdits } from '../terrain/edits.ts';
import { fillsOf, fixFills } from '../terrain/fills.ts';
import { joinGround, shiftGround } from '../terrain/joining.ts';
import { topHoldAt, topPlaceAt } from '../terrain/land.ts';
import { noteUnmoored, watchFeatures } from '../terrain/losses.ts';
import { dropUncovered, fitPart, fitToHolds } from '../terrain/shore.ts';
import { landOf, localDisc } from '../terrain/terrain.ts';

/** How far past an edge a creature must be to change islands, so that it does not flicker between two. */
const HYSTERESIS_YD = 1;

type Drifter = Island | Landmark;

/** Sends an island or a place off at a velocity, for as long as nobody says otherwise. */
export function setCourse(world: LimboWorld, island: Drifter, velocity: Point): void {
  const origin = { ...offsetNow(world, island.id) };
  world.frames[island.id] = { origin, velocity: { ...velocity }, sinceTick: world.tick };
  island.turnTick = null;
  if ('mooredTo' in island) island.mooredTo = null;
}

/** L15: a random heading at 1 yd a second, for the next 2d minutes. */
export function setAdrift(world: LimboWorld, island: Drifter): void {
  if (!world.rulings.drift && 'mooredTo' in island) return setCourse(world, island, ORIGIN);
  const random = draw(world, `drift/${island.id}`);
  setCourse(world, island, randomDirection(random));
  island.turnTick = world.tick + (d6(random) + d6(random)) * TICKS_PER_MINUTE;
}

/** It keeps still beside a place, which may itself be drifting. */
export function moorTo(world: LimboWorld, island: Island, place: string): void {
  setCourse(world, island, world.frames[place]?.velocity ?? ORIGIN);
  island.mooredTo = place;
}

export function foundIsland(world: LimboWorld, founder: string, origin: Point): Island {
  const island: Island = {
    id: mintId(world, founder),
    bornTick: world.tick,
    turnTick: null,
    mooredTo: null,
    ...bareGround(),
  };
  put(world.limbo.islands, island.id, island);
  world.frames[island.id] = { origin, velocity: ORIGIN, sinceTick: world.tick };
  setAdrift(world, island);
  return island;
}

export function dissolveIsland(context: LimboContext, island: Island, heir: Island | null): void {
  put(context.world.limbo.islands, island.id, null);
  delete context.world.draws[`drift/${island.id}`];
  delete context.world.draws[`id/${island.id}`];
  dissolveFrame(context, island.id, heir?.id ?? null);
}

/** L9, L15: makes two islands one, with the older one's heading. Where they overlap, the terrain on top stays on top. */
export function mergeIslands(context: LimboContext, a: Island, b: Island): void {
  if (a === b) return;
  const { world } = context;
  for (const island of [a, b]) {
    allAtOnce(fitToHolds(context, island));
    for (const fills of Object.values(fillsOf(world, island))) allAtOnce(fixFills(world, island, fills));
  }
  const [older, younger] = b.bornTick < a.bornTick ? [b, a] : [a, b];
  if (younger.mooredTo !== null && older.mooredTo === null) noteUnmoored(context, younger);
  const shift = subtract(offsetNow(world, younger.id), offsetNow(world, older.id));
  const olderOnTop = world.limbo.holds.find(({ island }) => island === a.id || island === b.id)?.island === older.id;
  const moved = shiftGround(younger, shift);
  Object.assign(older, {
    ...bareGround(),
    ...(olderOnTop ? joinGround(world, moved, older) : joinGround(world, older, moved)),
    footprint: [...older.footprint, ...younger.footprint.map((disc) => shiftDisc(disc, shift))],
  });
  for (const hold of holdsOn(world, younger)) hold.island = older.id;
  dissolveIsland(context, younger, older);
}

/** Sorts holds into the groups that touch. */
function touchingGroups(world: LimboWorld, holds: Hold[]): Hold[][] {
  const left = holds.map((hold) => ({ hold, disc: localDisc(world, hold) }));
  const groups: Hold[][] = [];
  while (left.length > 0) {
    const group = left.splice(0, 1);
    for (const member of group) group.push(...removeWhere(left, ({ disc }) => touches(disc, member.disc)));
    groups.push(group.map(({ hold }) => hold));
  }
  return groups;
}

const widestYd = (holds: Hold[]): number => Math.max(...holds.map(({ radiusYd }) => radiusYd));

/** L9: parts an island whose holds no longer touch. The part with the widest hold keeps the heading. Says if it did. */
function* splitIsland(context: LimboContext, island: Island): Steps<boolean> {
  const { world } = context;
  const holds = holdsOn(world, island);
  if (holds.length < 2) return false;
  const groups = touchingGroups(world, holds).toSorted((a, b) => widestYd(b) - widestYd(a));
  if (groups.length === 1) return false;
  for (const group of groups.slice(1)) {
    const part = foundIsland(world, island.id, offsetNow(world, island.id));
    Object.assign(part, { edits: island.edits, tiles: island.tiles });
    for (const hold of group) {
      const holder = holderOf(world, hold);
      hold.island = part.id;
      if (holder.goal?.frame === island.id) holder.goal.frame = part.id;
      changeFrame(context, holder, part.id);
    }
    fitPart(world, part);
    reviseEdits(part, (edit) => ({ ...edit, id: mintId(world, island.id) }));
    yield;
  }
  fitPart(world, island);
  return true;
}

/** Brings an island's terrain up to date, and if a holder has `walked`, its outline too. Says if it has split. */
export function* reviewIsland(context: LimboContext, island: Island, walked: boolean): Steps<boolean> {
  const noteLosses = watchFeatures(context, island);
  if (walked) dropUncovered(context.world, island);
  yield* advanceEdits(context.world, island);
  noteLosses();
  return walked && (yield* splitIsland(context, island));
}

/** Has those of the walkers whom a change concerns find their way again. */
export function steerWalkers(context: LimboContext, isConcerned: (walker: Creature) => boolean): void {
  for (const walker of creaturesOf(context.world)) {
    if (!walker.goal || !isConcerned(walker)) continue;
    walker.goal.pace = null;
    steer(context, walker);
  }
}

export const steerWalkersOn = (context: LimboContext, island: Island): void =>
  steerWalkers(context, ({ leg }) => leg.frame === island.id);

/** L15: puts each creature in the frame of the island or the drifting place that carries it, and returns those who changed frames. */
export function boardIslands(
  context: LimboContext,
  creatures: readonly Creature[] = creaturesOf(context.world),
): Creature[] {
  const moved: Creature[] = [];
  const { world } = context;
  const land = landOf(world);
  for (const creature of creatures) {
    const at = positionOf(world, creature);
    const top = topHoldAt(land, at);
    const under = topPlaceAt(land, at)?.place;
    const carrier = under?.stability === 'stable' || (under?.stability === 'shapeable' && !top) ? under : undefined;
    const own = !carrier && top?.hold.island === creature.leg.frame ? undefined : holdOf(world, creature);
    const ground = carrier ? (isDrifting(placeById(world, carrier.id)) ? carrier.id : null) : top?.hold.island;
    const island = own?.island ?? ground ?? null;
    if (island === creature.leg.frame) continue;
    const firmlyOn =
      own || carrier?.stability === 'stable' || (top && distance(top.disc, at) < top.disc.radiusYd - HYSTERESIS_YD);
    const barelyOff = land.holds.some(
      ({ hold, disc }) => hold.island === creature.leg.frame && distance(disc, at) <= disc.radiusYd + HYSTERESIS_YD,
    );
    if (!firmlyOn && barelyOff) continue;
    changeFrame(context, creature, island);
    moved.push(creature);
  }
  return moved;
}
