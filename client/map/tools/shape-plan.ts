// What a holder's drawing would make, for its preview and its command alike.
import { LIMITS } from '../../../shared/core/limits.ts';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Fill, Shape } from '../../../shared/rules/limbo/state.ts';
import { FEATURES, type FeatureName } from '../../../shared/rules/limbo/terrain/features.ts';
import { discAt, shiftDisc, type Disc } from '../../../shared/space/disc.ts';
import { boundOf } from '../../../shared/space/stroke.ts';
import { distance, scale, subtract, type Point } from '../../../shared/space/vector.ts';
import { timeUntil } from '../../ui/words.ts';
import type { Draft } from '../layers/raster.ts';
import { piecesOfPath } from './drawn-path.ts';

/** What is being made: a feature, or else paint of `fill`. Painting with nothing erases. */
export interface Shaping {
  mode: 'stamp' | 'line' | 'brush';
  feature?: FeatureName;
  /** The way that a building faces, once it has been turned. */
  heading?: number;
  /** The place that the GM builds on, if this is not a holder's shaping, and whether it is a ruin that is built. */
  place?: string;
  ruined?: boolean;
  fill: Partial<Fill>;
  width: number;
  /** What has been drawn so far, in the island's frame, and whether it only waits for a yes. */
  points: Point[];
  ready: boolean;
}

/** The pieces that a drawing comes to, and what they would make. */
interface Plan extends Draft {
  /** The path of each, in the island's frame, and where that lies. */
  paths: Point[][];
  offset: Point;
  halfYd: number;
  /** How long it would take, in words. */
  time: string;
  /** Whether some of what was drawn is left out, since no more strokes could spread at once. */
  cutShort: boolean;
}

/** The ground that the played creature controls, in the frame of its island; or else a place, in its own. */
export function groundOf({ view, land }: ViewAtTick, place?: string) {
  if (place) {
    const found = land.places.find((each) => each.place.id === place);
    return (
      found && { island: place, offset: found.offset, disc: shiftDisc(found.disc, scale(found.offset, -1)), higher: [] }
    );
  }
  const rank = land.holds.findIndex(({ hold }) => hold.id === view.self?.hold?.id);
  const own = land.holds[rank];
  if (!own) return undefined;
  const { hold, offset } = own;
  const local = (disc: Disc): Disc => discAt(subtract(disc, offset), disc.radiusYd);
  const higher = land.holds.slice(0, rank).map(({ disc }) => local(disc));
  return { island: hold.island, offset, disc: local(own.disc), higher };
}

export type HeldGround = NonNullable<ReturnType<typeof groundOf>>;

/** What it would make, with a point of the plane as its next if it is still being drawn. */
export function planOf(
  { mode, feature, heading, width, points, ready, place, ruined }: Shaping,
  viewAt: ViewAtTick,
  hover?: Point | null,
): Plan | undefined {
  const ground = groundOf(viewAt, place);
  if (!ground) return undefined;
  const { island, offset, disc: held, higher } = ground;
  const drawn = hover && !ready ? [...points, subtract(hover, offset)] : points;
  const halfYd = feature ? FEATURES[feature].radiusYd : width / 2;
  const all = piecesOfPath(drawn, 2 * halfYd, ground, feature ? 2 : LIMITS.strokePoints);
  const spreading = Object.values(viewAt.view.shapes).filter(
    (shape) => shape.stroke && !shape.feature && shape.by === viewAt.view.self?.id,
  );
  // With no room for even one, the table's refusal says why.
  const room = feature || place ? Infinity : Math.max(1, LIMITS.spreadingStrokes - spreading.length);
  const paths = all.slice(0, Math.min(LIMITS.piecesOfDrawing, room));
  if (paths.length === 0) return undefined;
  const shapes = paths.map((path): Shape => ({
    id: 'draft',
    ground: 'earth',
    feature,
    heading,
    ruined: ruined || undefined,
    disc: feature ? boundOf({ path, halfYd }) : held,
    stroke: mode === 'stamp' ? undefined : { path, halfYd },
    origin: held,
    spread: { fromYd: 0, sinceTick: viewAt.tick },
    avoids: higher.map((disc) => ({ hold: '', disc, fromYd: -1 })),
  }));
  const furthestYd = Math.max(...paths.flat().map((point) => distance(point, held))) + halfYd;
  const time = place ? 'no time' : timeUntil(furthestYd * TICKS_PER_SECOND, 0);
  return { island, shapes, paths, offset, halfYd, time, cutShort: paths.length < all.length };
}
