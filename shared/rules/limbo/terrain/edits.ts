// The life of an edit: begun, kept off higher holds as it spreads, and finished. Edits and their list are never changed
// in place, so whatever is worked out from one can be kept with it.
import { cachedFor } from '../../../core/cache.ts';
import { idsOf, sameItems, withoutUndefined } from '../../../core/collections.ts';
import { mintId } from '../../../core/random.ts';
import type { Steps } from '../../../core/steps.ts';
import { boxAround, boxesMeet } from '../../../space/box.ts';
import { commonPolygon, discPolygon, polygonWithout, strokePolygon, unionOf } from '../../../space/clipping.ts';
import { discAt, EDGE_YD, encloses, sameDisc, shiftDisc, touches, type Disc } from '../../../space/disc.ts';
import { ringsNear, scaleBox, shiftPolygon, UNITS_PER_YD, type Polygon } from '../../../space/polygon.ts';
import { shiftStroke } from '../../../space/stroke.ts';
import { add, distance, type Point } from '../../../space/vector.ts';
import {
  holdsOn,
  islandOf,
  LAYERS,
  type Edit,
  type Fill,
  type Hold,
  type Island,
  type Layer,
  type LimboWorld,
} from '../state.ts';
import { wipeDisplaced } from './displaced.ts';
import { FEATURES } from './features.ts';
import { boxOfShape, endsOf, hasReached, reachedSpans, reachYd, strokesOf } from './shapes.ts';
import { localDisc } from './terrain.ts';
import { featuresWiped, standingOn } from './wiping.ts';

/** An edit that covers its whole disc at once. */
export const instantEdit = (id: string, disc: Disc, layers: Partial<Fill>, shaper: string | null): Edit => ({
  id,
  ...layers,
  disc,
  origin: { x: disc.x, y: disc.y },
  spread: { fromYd: disc.radiusYd, sinceTick: null },
  shaper,
  hold: null,
  untilTick: null,
});

function keepEdits(island: Island, revised: (Edit | null)[]): void {
  if (!sameItems(revised, island.edits)) island.edits = revised.filter((edit) => edit !== null);
}

/** Replaces each of an island's edits, or with null removes it. */
export const reviseEdits = (island: Island, revise: (edit: Edit) => Edit | null): void =>
  keepEdits(island, island.edits.map(revise));

/** An edit that is replaced may have been clipped, but those that stay take so little time that this many share a step. */
const EDITS_A_STEP = 64;

/** As `reviseEdits`, in steps. */
export function* reviseInSteps(island: Island, revise: (edit: Edit) => Edit | null): Steps<void> {
  const revised: (Edit | null)[] = [];
  for (const edit of island.edits) {
    const after = revise(edit);
    if (revised.push(after) % EDITS_A_STEP === 0 || after !== edit) yield;
  }
  keepEdits(island, revised);
}

/** A holder's change of ground or medium, which is baked once it is finished. A feature or a pocket never is. */
export const isPaint = ({ feature, shaper }: Edit): boolean => !feature && shaper !== null;

/** The edits that time will do something to. */
export const pendingIn = cachedFor((edits: readonly Edit[]) => ({
  spreading: edits.filter(({ hold }) => hold !== null),
  unbaked: edits.filter((edit) => edit.hold === null && isPaint(edit)),
  /** When the first pocket ends. */
  untilTick: edits.reduce((first, { untilTick }) => Math.min(first, untilTick ?? Infinity), Infinity),
}));

/** L12: starts a change spreading from where the holder stands. */
export function beginEdit(
  world: LimboWorld,
  hold: Hold,
  disc: Disc,
  change: Pick<Edit, keyof Fill | 'feature' | 'heading' | 'stroke' | 'erases'>,
): void {
  const { x, y } = localDisc(world, hold);
  const edit: Edit = {
    ...instantEdit(mintId(world, hold.holder), disc, change, hold.holder),
    origin: { x, y },
    spread: { fromYd: 0, sinceTick: world.tick },
    hold: hold.id,
  };
  const island = islandOf(world, hold);
  delete hold.lastShaping;
  const begun = avoiding(edit, placedHolds(world, island), world.tick);
  if (begun) island.edits = [...island.edits, begun];
}

/** All that an edit may affect, however far it has spread. */
export function outlineOf(edit: Edit): Polygon {
  const strokes = strokesOf(edit);
  return strokes ? unionOf(strokes.map(strokePolygon)) : discPolygon(edit.disc);
}

/** What is left of each of an edit's layers, changed in some way. Layers that are alike share the work. */
export function eachLayerLeft(
  edit: Edit,
  layers: readonly Layer[],
  change: (left: Polygon) => Polygon,
): [layer: Layer, before: Polygon, after: Polygon][] {
  const named = layers.filter((layer) => edit[layer]);
  const whole = named.some((layer) => !edit.left?.[layer]) ? outlineOf(edit) : [];
  let last: [Layer, Polygon, Polygon] | undefined;
  return named.map((layer) => {
    const before = edit.left?.[layer] ?? whole;
    return (last = [layer, before, last?.[1] === before ? last[2] : change(before)]);
  });
}

/** An edit with only a part of what is left of those layers. Null if that is nothing. */
export function trimEdit(edit: Edit, trim: (left: Polygon) => Polygon, layers: readonly Layer[] = LAYERS): Edit | null {
  let rest = edit;
  for (const [layer, before, after] of eachLayerLeft(edit, layers, trim)) {
    if (after === before) continue;
    const left = withoutUndefined({ ...rest.left, [layer]: after.length > 0 ? after : undefined });
    rest = withoutUndefined({ ...rest, [layer]: after.length > 0 ? rest[layer] : undefined, left });
  }
  return rest.ground || (rest.medium && !rest.feature) ? rest : null;
}

/** An edit that leaves a polygon alone, in those layers. Null if nothing is left of it. */
export function cutFrom(edit: Edit, cut: Polygon, layers?: readonly Layer[]): Edit | null {
  const near = ringsNear(cut, scaleBox(boxOfShape(edit), UNITS_PER_YD));
  return near.length === 0 ? edit : trimEdit(edit, (left) => polygonWithout(left, near), layers);
}

type Avoided = NonNullable<Edit['avoids']>[number];

/** The ground of a higher hold that an edit's front has passed by, on its way out to a distance. */
export function passedBy(
  { origin }: Pick<Edit, 'origin'>,
  { disc, fromYd }: Omit<Avoided, 'hold'>,
  toYd: number,
): Polygon {
  const behind = discAt(origin, fromYd);
  const front = discAt(origin, toYd);
  if (toYd <= Math.max(0, fromYd) || !touches(disc, front) || encloses(behind, disc)) return [];
  const reached = encloses(front, disc) ? discPolygon(disc) : commonPolygon(discPolygon(disc), discPolygon(front));
  return touches(behind, disc) ? polygonWithout(reached, discPolygon(behind)) : reached;
}

type PlacedHolds = { hold: string; disc: Disc }[];

const placedHolds = (world: LimboWorld, island: Island): PlacedHolds =>
  holdsOn(world, island).map((hold) => ({ hold: hold.id, disc: localDisc(world, hold) }));

/** Keeps a spreading edit off the ground that higher holds cover now, and lets it into ground that they have left. */
function avoiding(edit: Edit, holds: PlacedHolds, tick: number): Edit | null {
  const frontYd = reachYd(edit.spread, tick);
  const before = edit.avoids ?? [];
  const box = boxOfShape(edit);
  const avoids = holds
    .slice(
      0,
      holds.findIndex(({ hold }) => hold === edit.hold),
    )
    .filter(({ disc }) => touches(disc, edit.disc) && boxesMeet(boxAround([disc], disc.radiusYd), box))
    .flatMap(({ hold, disc }) => {
      const same = before.find((each) => each.hold === hold && sameDisc(each.disc, disc));
      if (same) return same;
      return encloses(discAt(edit.origin, frontYd), disc) ? [] : { hold, disc, fromYd: frontYd > 0 ? frontYd : -1 };
    });
  if (sameItems(avoids, before)) return edit;
  const passed = before.filter((each) => !avoids.includes(each)).flatMap((each) => passedBy(edit, each, frontYd));
  return cutFrom(withoutUndefined({ ...edit, avoids: avoids.length > 0 ? avoids : undefined }), passed);
}

/** How far its front has to go. */
export function fullReachYd({ origin, disc, stroke }: Edit): number {
  const toStrokeYd = stroke
    ? Math.max(...stroke.path.map((point) => distance(origin, point))) + stroke.halfYd
    : Infinity;
  return Math.min(distance(origin, disc) + disc.radiusYd, toStrokeYd);
}

/** Stops an edit's front for good. A building stands if the front came to its middle, and a line wherever it came. */
function finished(edit: Edit, frontYd: number): Edit | null {
  const stopped = { ...edit, spread: { fromYd: Math.min(frontYd, fullReachYd(edit)), sinceTick: null }, hold: null };
  if (!edit.feature) return stopped;
  if (!edit.stroke)
    return !FEATURES[edit.feature].solid || hasReached(stopped, 'ground', edit.disc, 0) ? stopped : null;
  return standingOn(stopped, reachedSpans(stopped, 'ground', endsOf(edit), 0));
}

/** Stops some holds' changes for good. A feature is finished at once if the front had come to its middle. */
export function abandonEdits(world: LimboWorld, island: Island, holds: readonly Hold[]): void {
  const ids = new Set<string | null>(idsOf(holds));
  reviseEdits(island, (edit) => {
    if (!ids.has(edit.hold)) return edit;
    const frontYd = reachYd(edit.spread, world.tick);
    if (!edit.feature) return finished(edit, frontYd);
    return distance(edit.origin, edit.disc) - EDGE_YD <= frontYd ? finished(edit, Infinity) : null;
  });
}

/** Brings the island's spreading edits up to date. Called every second, and whenever its holds change. */
export function* advanceEdits(world: LimboWorld, island: Island): Steps<void> {
  const { tick } = world;
  if (pendingIn(island.edits).spreading.length === 0) return;
  const wiped = featuresWiped(island.edits, tick);
  wipeDisplaced(world, island, pendingIn(island.edits).spreading);
  const holds = placedHolds(world, island);
  yield* reviseInSteps(island, (before) => {
    const edit = wiped.has(before) ? wiped.get(before) : before;
    if (!edit?.hold) return edit ?? null;
    const frontYd = reachYd(edit.spread, tick);
    const goesOn = frontYd < fullReachYd(edit) - EDGE_YD && holds.some(({ hold }) => hold === edit.hold);
    return goesOn ? avoiding(edit, holds, tick) : finished(edit, frontYd);
  });
}

/** A copy of an edit whose coordinates are moved, for another island's frame. */
export const shiftEdit = (edit: Edit, by: Point): Edit => ({
  ...edit,
  disc: shiftDisc(edit.disc, by),
  origin: add(edit.origin, by),
  ...(edit.stroke && { stroke: shiftStroke(edit.stroke, by) }),
  ...(edit.avoids && { avoids: edit.avoids.map((each) => ({ ...each, disc: shiftDisc(each.disc, by) })) }),
  ...(edit.left && {
    left: Object.fromEntries(Object.entries(edit.left).map(([layer, left]) => [layer, shiftPolygon(left, by)])),
  }),
});
