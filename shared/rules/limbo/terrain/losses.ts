// Telling the log what was lost with a piece of ground, however it went.
import { idsOf, withId } from '../../../core/collections.ts';
import { listOf } from '../../../core/words.ts';
import { is, type Creature } from '../../../gurps/creature.ts';
import { announce, line, listed, markImportant, record, recordFor } from '../../../gurps/record.ts';
import { offsetNow } from '../../../gurps/world.ts';
import { shareOf, spansWithout, WHOLE_LINE } from '../../../space/spans.ts';
import { add, distance, ORIGIN, type Point } from '../../../space/vector.ts';
import { isAnarch } from '../holds/control.ts';
import {
  allIslands,
  holderOf,
  holdsOn,
  isNative,
  type Edit,
  type Island,
  type LimboContext,
  type LimboWorld,
} from '../state.ts';
import { partyOf } from '../survival/shelter.ts';
import { aFeature, FEATURE_NAMES, FEATURES, type FeatureName } from './features.ts';
import { isTamed, terrainUnder } from './terrain.ts';

/** A feature, and where it stands on the plane. */
export interface Built {
  id: string;
  feature: FeatureName;
  shaper: string | null;
  at: Point;
  /** How much of a line stands, as a share of its length. Anything else stands whole. */
  share: number;
  /** In a list of losses: some of it still stands. */
  inPart?: true;
}

const builtOf = (edits: readonly Edit[], offset: Point): Built[] =>
  edits.flatMap(({ id, feature, shaper, disc, stretches }) =>
    feature ? { id, feature, shaper, at: add(disc, offset), share: stretches ? shareOf(stretches) : 1 } : [],
  );

export const builtOn = (world: LimboWorld, islands = allIslands(world)): Built[] =>
  islands.flatMap(({ id, edits }) => builtOf(edits, offsetNow(world, id)));

/** For two lists of the same tick. A feature that has gone with part of a split island has a new id, but has not moved. */
export function featuresLost(before: Built[], after: Built[]): Built[] {
  const oldIds = new Set(idsOf(before));
  const shares = new Map(after.map(({ id, share }) => [id, share]));
  const renamed = after.filter(({ id }) => !oldIds.has(id));
  return before.flatMap((built) => {
    const { id, feature, at, share } = built;
    if (shares.get(id) === share) return [];
    const moved = renamed.filter((each) => each.feature === feature && distance(each.at, at) < 1e-3);
    const left = moved.reduce((sum, each) => sum + each.share, shares.get(id) ?? 0);
    return left >= share - 1e-9 ? [] : left > 0 ? { ...built, inPart: true } : built;
  });
}

function countFeatures(built: Built[]): string[] {
  return FEATURE_NAMES.flatMap((name) => {
    const count = built.filter(({ feature }) => feature === name).length;
    if (count < 2) return count === 0 ? [] : aFeature(name);
    return FEATURES[name].mass ? `${count} patches of ${name}` : `${count} ${name}${name.endsWith('sh') ? 'es' : 's'}`;
  });
}

/** `a house, sand, 2 trees and part of a wall`. */
export const describeFeatures = (built: Built[]): string =>
  listOf([
    ...countFeatures(built.filter(({ inPart }) => !inPart)),
    ...countFeatures(built.filter(({ inPart }) => inPart)).map((what) => `part of ${what}`),
  ]);

/**
 * Returns a function that logs the features that an island has lost since. A line that is eaten away second by second
 * is told of when a gap opens, and when it is gone. Any `sudden` loss is told of.
 */
export function watchFeatures(context: LimboContext, { id, edits }: Island, manner?: 'sudden'): () => void {
  const { world } = context;
  if (context.rehearsal || edits.length === 0) return () => {};
  const witnessed = partyOf(world).some(({ leg }) => leg.frame === id);
  return () => noteLosses(context, lossesBetween(edits, world.limbo.islands[id]?.edits ?? [], manner), witnessed);
}

const gapsOf = (line: Edit | undefined): number => spansWithout(WHOLE_LINE, line?.stretches ?? WHOLE_LINE).length;

function lossesBetween(before: readonly Edit[], after: readonly Edit[], manner?: 'sudden'): Built[] {
  if (after === before) return [];
  // Only edits that have been replaced can have lost anything.
  const builtOnlyIn = (edits: readonly Edit[], others: ReadonlySet<Edit>): Built[] =>
    builtOf(
      edits.filter((edit) => !others.has(edit)),
      ORIGIN,
    );
  return featuresLost(builtOnlyIn(before, new Set(after)), builtOnlyIn(after, new Set(before))).filter(
    ({ id, inPart }) => !inPart || manner === 'sudden' || gapsOf(withId(after, id)) > gapsOf(withId(before, id)),
  );
}

function noteLosses(context: LimboContext, lost: Built[], witnessed: boolean): void {
  for (const shaper of new Set(lost.map((each) => each.shaper))) {
    const what = describeFeatures(lost.filter((each) => each.shaper === shaper));
    const builder = context.world.creatures[shaper ?? ''];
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
    record(context, 'L14', [
      ...listed(exposed),
      ...line.danger` ${exposed.length > 1 ? 'are' : 'is'} exposed to raw Limbo.`,
    ]);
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
