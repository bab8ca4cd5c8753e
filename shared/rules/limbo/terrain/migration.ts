// Up to format 4, an island kept every change as an edit, with the discs that had barred and clipped it.
import { takeKey } from '../../../core/saved.ts';
import { allAtOnce } from '../../../core/steps.ts';
import { commonPolygon, discPolygon, outlineOfDiscs, polygonWithout } from '../../../space/clipping.ts';
import { touches, type Disc } from '../../../space/disc.ts';
import type { Polygon } from '../../../space/polygon.ts';
import {
  allIslands,
  bareGround,
  holdsOn,
  LAYERS,
  type Edit,
  type Island,
  type Layer,
  type LimboWorld,
} from '../state.ts';
import { bakeEdits, reachedBy } from './baking.ts';
import { eachLayerLeft, isPaint, passedBy } from './edits.ts';
import { absorbFills } from './fills.ts';
import { endsOf, reachedSpans } from './shapes.ts';
import { cutToShore, dropUncovered } from './shore.ts';
import { localDisc, localDiscs } from './terrain.ts';
import { standingOn } from './wiping.ts';

interface OldEdit extends Edit {
  /** A higher hold lay on it while its front went from one distance to another, or still does. */
  bars: { disc: Disc; fromYd: number; toYd: number | null }[];
  /** Only ground inside each of these sets of discs is kept. */
  clips: Disc[][];
}

/** `shown` is the ground on which it could still show, in each layer. */
function converted(world: LimboWorld, island: Island, old: OldEdit, shown: Record<Layer, Polygon>): Edit | null {
  const { bars, clips, ...plain } = old;
  const holds = holdsOn(world, island);
  const avoids = bars.flatMap(({ disc, fromYd, toYd }) => {
    const hold = holds.find((each) => each.radiusYd === disc.radiusYd && touches(localDisc(world, each), disc));
    return toYd === null ? { hold: hold?.id ?? island.id, disc, fromYd } : [];
  });
  const edit = { ...plain, ...(avoids.length > 0 && { avoids }) };
  const isHidden = (layer: Layer): boolean => commonPolygon(discPolygon(old.disc), shown[layer]).length === 0;
  const layers = LAYERS.filter((layer) => old[layer] && (old.feature || !isHidden(layer)));
  const cut = (whole: Polygon): Polygon =>
    bars.reduce(
      (rest, bar) =>
        bar.toYd === null || rest.length === 0 ? rest : polygonWithout(rest, passedBy(old, bar, bar.toYd)),
      clips.reduce((rest, discs) => commonPolygon(rest, discs.flatMap(discPolygon)), whole),
    );
  const left = eachLayerLeft(edit, layers, cut).filter(([, , after]) => after.length > 0);
  if (left.length === 0) return null;
  const { ground: _ground, medium: _medium, ...bare } = edit;
  const changed = left.flatMap(([layer, before, after]) => (after === before ? [] : [[layer, after] as const]));
  return {
    ...bare,
    ...Object.fromEntries(left.map(([layer]) => [layer, old[layer]])),
    ...(changed.length > 0 && { left: Object.fromEntries(changed) }),
  };
}

export function bakeOldEdits(world: LimboWorld): void {
  for (const island of allIslands(world)) {
    const old = island.edits as OldEdit[];
    takeKey(island, 'prunedTo');
    Object.assign(island, { ...bareGround(), footprint: localDiscs(world, island) });

    // Newest first, since most of a pile of fills is hidden, and need not be looked at.
    const held = outlineOfDiscs(island.footprint);
    const shown = { ground: held, medium: held };
    const edits: Edit[] = [];
    for (const each of old.toReversed()) {
      const edit = converted(world, island, each, shown);
      if (!edit) continue;
      const isLine = edit.feature && edit.stroke && edit.hold === null;
      const kept = isLine ? standingOn(edit, reachedSpans(edit, 'ground', endsOf(edit), world.tick)) : edit;
      if (kept) edits.push(kept);
      if (edit.hold !== null || edit.stroke || !isPaint(edit)) continue;
      for (const [layer, polygon] of reachedBy(edit)) shown[layer] = polygonWithout(shown[layer], polygon);
    }
    island.edits = edits.reverse();
    island.footprint = [...island.footprint, ...edits.filter(({ feature }) => !feature).map(({ disc }) => disc)];
    allAtOnce(bakeEdits(world, island, Infinity));
    allAtOnce(absorbFills(world, island));
    dropUncovered(world, island);
    allAtOnce(cutToShore(world, island));
  }
}
