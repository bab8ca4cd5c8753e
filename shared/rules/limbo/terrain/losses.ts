// Telling the log what was lost with a piece of ground, however it went.
import { idsOf } from '../../../core/collections.ts';
import { listOf } from '../../../core/words.ts';
import { is, type Creature } from '../../../gurps/creature.ts';
import { announce, line, listed, markImportant, record, recordFor } from '../../../gurps/record.ts';
import { offsetNow } from '../../../gurps/world.ts';
import { add, distance, type Point } from '../../../space/vector.ts';
import { isAnarch } from '../holds/control.ts';
import { allIslands, holderOf, holdsOn, isNative, type Island, type LimboContext, type LimboWorld } from '../state.ts';
import { partyOf } from '../survival/shelter.ts';
import { aFeature, FEATURE_NAMES, FEATURES, type FeatureName } from './features.ts';
import { isTamed, terrainUnder } from './terrain.ts';

/** A feature, and where it stands on the plane. */
export interface Built {
  id: string;
  feature: FeatureName;
  shaper: string | null;
  at: Point;
}

export const builtOn = (world: LimboWorld, islands = allIslands(world)): Built[] =>
  islands.flatMap(({ id: island, edits }) =>
    edits.flatMap(({ id, feature, shaper, disc }) =>
      feature ? { id, feature, shaper, at: add(disc, offsetNow(world, island)) } : [],
    ),
  );

/** For two lists of the same tick. A feature that has gone with part of a split island has a new id, but has not moved. */
export function featuresLost(before: Built[], after: Built[]): Built[] {
  const oldIds = new Set(idsOf(before));
  const newIds = new Set(idsOf(after));
  const renamed = after.filter(({ id }) => !oldIds.has(id));
  return before.filter(
    ({ id, feature, at }) =>
      !newIds.has(id) && !renamed.some((each) => each.feature === feature && distance(each.at, at) < 1e-3),
  );
}

/** `a house, sand and 2 trees`. */
export function describeFeatures(built: Built[]): string {
  const counted = FEATURE_NAMES.flatMap((name) => {
    const count = built.filter(({ feature }) => feature === name).length;
    if (count < 2) return count === 0 ? [] : aFeature(name);
    return FEATURES[name].mass ? `${count} patches of ${name}` : `${count} ${name}${name.endsWith('sh') ? 'es' : 's'}`;
  });
  return listOf(counted);
}

/** Does work on islands, and logs the features that it cost them. */
export function notingFeatures(context: LimboContext, islands: Island[], work: () => void): void {
  const { world } = context;
  const before = builtOn(world, islands);
  const witnessed = before.length > 0 && partyOf(world).some(({ leg }) => islands.some(({ id }) => id === leg.frame));
  work();
  const lost = before.length > 0 ? featuresLost(before, builtOn(world)) : [];
  for (const shaper of new Set(lost.map((each) => each.shaper))) {
    const what = describeFeatures(lost.filter((each) => each.shaper === shaper));
    const builder = world.creatures[shaper ?? ''];
    if (builder && context.isKnown(builder)) record(context, 'L13', line`Lost, of what ${builder} built: ${what}.`);
    else announce(context, 'L13', `Lost: ${what}.`, { secret: !witnessed });
  }
}

/** Logs those of an island's creatures whom nothing else keeps out of raw Limbo, now that it has left them. */
export function noteStranded(context: LimboContext, creatures: Creature[]): void {
  const { world } = context;
  const stranded = creatures.filter((each) => {
    if (!world.rulings.limbo || isNative(world, each) || is(each, 'dead')) return false;
    const terrain = terrainUnder(world, each);
    return !isTamed(terrain) && terrain.ground === null;
  });
  const exposed = stranded.filter((each) => each.player && !each.hidden && !isAnarch(each.sheet));
  if (exposed.length > 0) {
    record(context, 'L14', [...listed(exposed), ` ${exposed.length > 1 ? 'are' : 'is'} exposed to raw Limbo.`]);
    markImportant(context);
  }
  for (const each of stranded) {
    if (!exposed.includes(each)) recordFor(each)(context, 'L14', line`${each} is left in raw Limbo.`);
  }
}

export function noteUnmoored(context: LimboContext, island: Island): void {
  const [hold] = holdsOn(context.world, island);
  if (hold) record(context, 'L15', line`The island of ${holderOf(context.world, hold)} loses its mooring.`);
}
