// The life of an edit: begun, barred by higher holds, finished, and at last hidden or cut away.
import { removeWhere, withId } from '../../../core/collections.ts';
import { mintId } from '../../../core/random.ts';
import { anyCovers, discAt, EDGE_YD, encloses, sameDisc, shiftDisc, touches, type Disc } from '../../../space/disc.ts';
import { nearestOn, pointsAlong, segmentsOf, shiftStroke } from '../../../space/stroke.ts';
import { add, distance, toward, type Point } from '../../../space/vector.ts';
import { holdsOn, islandOf, LAYERS, type Edit, type Fill, type Hold, type Island, type LimboWorld } from '../state.ts';
import { FEATURES } from './features.ts';
import { filledYd, hasReached, reachYd, shapedYd } from './land.ts';
import { pruneEdits } from './prune.ts';
import { localDisc, localDiscs } from './terrain.ts';

// Past these an edit stops tracking walkers exactly, so that its size stays bounded.
const MOST_BARS = 64;
const MOST_CLIPS = 8;

/** An edit that covers its whole disc at once. */
export const instantEdit = (id: string, disc: Disc, layers: Partial<Fill>, shaper: string | null): Edit => ({
  id,
  ...layers,
  disc,
  origin: { x: disc.x, y: disc.y },
  spread: { fromYd: disc.radiusYd, sinceTick: null },
  bars: [],
  clips: [],
  shaper,
  hold: null,
  untilTick: null,
});

/** L12: starts a change spreading from where the holder stands. */
export function beginEdit(
  world: LimboWorld,
  hold: Hold,
  disc: Disc,
  change: Pick<Edit, keyof Fill | 'feature' | 'stroke' | 'erases'>,
): Edit {
  const { x, y } = localDisc(world, hold);
  const edit: Edit = {
    ...instantEdit(mintId(world, hold.holder), disc, change, hold.holder),
    origin: { x, y },
    spread: { fromYd: 0, sinceTick: world.tick },
    hold: hold.id,
  };
  islandOf(world, hold).edits.push(edit);
  updateBars(world, edit, hold);
  return edit;
}

function higherDiscs(world: LimboWorld, hold: Hold): Disc[] {
  const holds = holdsOn(world, islandOf(world, hold));
  return holds.slice(0, holds.indexOf(hold)).map((higher) => localDisc(world, higher));
}

/** Keeps a spreading edit off the ground that higher holds cover now, and lets it into ground that they have left. */
function updateBars(world: LimboWorld, edit: Edit, hold: Hold): void {
  if (edit.bars.length >= MOST_BARS) return;
  const reach = reachYd(edit.spread, world.tick);
  const higher = higherDiscs(world, hold).filter((disc) => touches(disc, edit.disc));
  for (const bar of edit.bars) {
    if (bar.toYd === null && !higher.some((disc) => sameDisc(disc, bar.disc))) bar.toYd = reach;
  }
  removeWhere(edit.bars, ({ disc, fromYd, toYd }) => {
    const passed = toYd !== null && toYd > fromYd && touches(disc, discAt(edit.origin, toYd));
    return toYd !== null && (!passed || encloses(discAt(edit.origin, Math.max(0, fromYd)), disc));
  });
  for (const disc of higher) {
    if (edit.bars.some((bar) => bar.toYd === null && sameDisc(bar.disc, disc))) continue;
    edit.bars.push({ disc, fromYd: reach > 0 ? reach : -1, toYd: null });
  }
}

const fullReachYd = (edit: Edit): number => distance(edit.origin, edit.disc) + edit.disc.radiusYd;

/** Whether a fill has come, to stay, to every point of another. */
const hides = (fill: Edit, { disc, bars }: Pick<Edit, 'disc' | 'bars'>, tick: number): boolean =>
  fill.untilTick === null &&
  !fill.stroke &&
  !fill.feature &&
  encloses(fill.disc, disc) &&
  encloses(discAt(fill.origin, reachYd(fill.spread, tick)), disc) &&
  fill.clips.every((clip) => clip.some((kept) => encloses(kept, disc))) &&
  fill.bars.every(
    (barred) =>
      !touches(barred.disc, disc) ||
      bars.some((bar) => bar.fromYd < 0 && bar.toYd === null && encloses(bar.disc, barred.disc)),
  );

function finishEdit(world: LimboWorld, island: Island, edit: Edit): void {
  edit.spread = { fromYd: Math.min(reachYd(edit.spread, world.tick), fullReachYd(edit)), sinceTick: null };
  edit.hold = null;
  if (edit.feature) return;
  for (const earlier of island.edits.slice(0, island.edits.indexOf(edit))) {
    if (earlier.feature || !hides(edit, earlier, world.tick)) continue;
    for (const layer of LAYERS) if (edit[layer]) delete earlier[layer];
  }
  removeWhere(island.edits, ({ ground, medium }) => !ground && !medium);
}

/** Stops a hold's changes for good. A feature stands if the front had come to its middle. */
export function abandonEdits(world: LimboWorld, hold: Hold): void {
  const island = islandOf(world, hold);
  for (const edit of island.edits.filter((each) => each.hold === hold.id)) {
    if (!edit.feature) finishEdit(world, island, edit);
    else if (!hasReached(edit, edit.disc, world.tick)) removeWhere(island.edits, (each) => each === edit);
    else Object.assign(edit, { spread: { fromYd: fullReachYd(edit), sinceTick: null }, hold: null });
  }
}

/** What a feature cannot lose: the ground at its middle, or under any part of a line. */
const footingOf = ({ stroke, disc }: Edit): Point[] => (stroke ? pointsAlong(stroke.path, 1) : [disc]);

const isBuilding = ({ feature, stroke }: Edit): boolean =>
  feature !== undefined && !stroke && 'solid' in FEATURES[feature];

/** L13: a solid feature or a pond takes the place of a solid one whose middle it covers. */
const displaces = (edit: Edit): boolean => isBuilding(edit) || (!edit.stroke && edit.medium === 'water');

function wipes(edit: Edit, built: Edit, tick: number): boolean {
  const { stroke, erases } = edit;
  const bodyYd = built.stroke?.halfYd ?? built.disc.radiusYd;
  const isSolid = built.feature && FEATURES[built.feature].solid;
  const nearestToStroke = (point: Point): Point[] =>
    (erases && isSolid && stroke ? segmentsOf(stroke.path) : []).map(([from, to]) => {
      const nearest = nearestOn(from, to, point);
      return toward(point, nearest, Math.min(bodyYd, distance(point, nearest)));
    });
  return footingOf(built).some((point) =>
    [point, ...nearestToStroke(point)].some((each) => hasReached(edit, each, tick)),
  );
}

/** Brings the island's spreading edits up to date. Called every second, and whenever its holds change. */
export function advanceEdits(world: LimboWorld, island: Island): void {
  if (island.edits.length === 0) return;
  const holds = holdsOn(world, island);
  for (const edit of island.edits.filter(({ hold }) => hold !== null)) {
    const index = island.edits.indexOf(edit);
    if (index < 0) continue;
    if (edit.ground && (!edit.feature || displaces(edit))) {
      const earlier = new Set(island.edits.slice(0, index));
      removeWhere(
        island.edits,
        (each) =>
          !!each.feature &&
          (!edit.feature || isBuilding(each)) &&
          earlier.has(each) &&
          touches(edit.disc, each.disc) &&
          wipes(edit, each, world.tick),
      );
    }
    const hold = withId(holds, edit.hold);
    if (hold && reachYd(edit.spread, world.tick) < fullReachYd(edit) - EDGE_YD) updateBars(world, edit, hold);
    else finishEdit(world, island, edit);
  }
  if (holds.length === 1 && holds[0]) absorbFills(world, island, holds[0]);
}

/** Drops bottom edits that say only what a lone hold's own fill says, so that a traveller leaves no trail. */
function absorbFills(world: LimboWorld, island: Island, hold: Hold): void {
  if (shapedYd(hold, world.tick) < hold.radiusYd) return;
  for (const layer of LAYERS) {
    const bottom = island.edits.find((edit) => edit[layer]);
    if (!bottom || bottom.feature || bottom.stroke || bottom.hold !== null || bottom.shaper !== hold.holder) continue;
    if (bottom[layer] === hold.fill[layer]) delete bottom[layer];
    if (!bottom.ground && !bottom.medium) island.edits.splice(island.edits.indexOf(bottom), 1);
  }
}

/** Turns the ground that each hold's own fill has made into edits, so that it stays when the holds change. */
export function fixFills(world: LimboWorld, island: Island): void {
  const { tick } = world;
  for (const hold of holdsOn(world, island)) {
    for (const layer of LAYERS) {
      const disc = discAt(localDisc(world, hold), filledYd(hold, layer, tick));
      const bars = higherDiscs(world, hold)
        .filter((higher) => touches(higher, disc))
        .map((higher) => ({ disc: higher, fromYd: -1, toYd: null }));
      if (disc.radiusYd === 0 || island.edits.some((edit) => edit[layer] && hides(edit, { disc, bars }, tick)))
        continue;
      const fixed = instantEdit(mintId(world, hold.holder), disc, { [layer]: hold.fill[layer] }, hold.holder);
      island.edits.unshift({ ...fixed, bars });
    }
  }
}

const within = (inner: Disc[], outer: Disc[]): boolean => inner.every((a) => outer.some((b) => encloses(b, a)));

/** L13, L14: removes the edits that no hold of the island covers any more. */
export function dropUncovered(world: LimboWorld, island: Island): void {
  const discs = localDiscs(world, island);

  removeWhere(island.edits, (edit) => {
    if (discs.some((disc) => encloses(disc, edit.disc))) return false;
    return edit.feature
      ? !footingOf(edit).every((point) => anyCovers(discs, point))
      : !discs.some((disc) => touches(disc, edit.disc));
  });
}

/** L14: also cuts edits back to the holds, so that ground which has gone raw does not come back as it was. */
export function trimEdits(world: LimboWorld, island: Island): void {
  dropUncovered(world, island);
  const discs = localDiscs(world, island);
  for (const edit of island.edits) {
    const clip = discs.filter((disc) => touches(disc, edit.disc));
    if (edit.feature || [[edit.disc], ...edit.clips].some((kept) => within(kept, clip))) continue;
    removeWhere(edit.clips, (kept) => within(clip, kept));
    edit.clips = [...edit.clips.slice(0, MOST_CLIPS - 1), clip.map((disc) => ({ ...disc }))];
  }
  pruneEdits(world, island);
}

/** A copy of an edit whose coordinates are moved, for another island's frame. */
export const shiftEdit = (edit: Edit, by: Point): Edit => ({
  ...edit,
  disc: shiftDisc(edit.disc, by),
  ...(edit.stroke && { stroke: shiftStroke(edit.stroke, by) }),
  origin: add(edit.origin, by),
  spread: { ...edit.spread },
  bars: edit.bars.map((bar) => ({ ...bar, disc: shiftDisc(bar.disc, by) })),
  clips: edit.clips.map((clip) => clip.map((disc) => shiftDisc(disc, by))),
});
