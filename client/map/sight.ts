// L4: where the map shows raw Limbo. The table sends the areas there, and the page works out the edge as it moves.
import { spotAt, type ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { lastingAmong } from '../../shared/rules/limbo/places/outline.ts';
import { outermost, sightOver } from '../../shared/rules/limbo/shore-sight.ts';
import { anyCovers, covers, discAt, type Disc } from '../../shared/space/disc.ts';
import type { Point } from '../../shared/space/vector.ts';
import { eyeOf } from './subject.ts';

export interface MapSight {
  eye: Point;
  /** Widest first. */
  discs: Disc[];
}

/** The GM looks from the `middle` of the map. */
export function sightOf(viewAt: ViewAtTick, middle: Point, gm: boolean): MapSight {
  const { view, land } = viewAt;
  const eye = gm ? middle : eyeOf(viewAt, middle);
  const ground = [...land.holds, ...lastingAmong(land.places)].map(({ disc }) => disc);
  const discs = [discAt(eye, view.plane.sightYd), ...sightOver(ground, view.plane.rulings.sightYd)(eye)];
  return { eye, discs: outermost(discs) };
}

/** Why the map does not show what lies at a point, if it does not. */
export function whyUnseen(
  viewAt: ViewAtTick,
  { discs }: MapSight,
  point: Point,
): 'out of sight' | 'not sent' | undefined {
  const { medium, area } = spotAt(viewAt, point);
  const { areasWithin } = viewAt.view;
  // At the fringe, the area on top may be one that was not sent.
  if (medium && !area) return undefined;
  if (!anyCovers(discs, point)) return 'out of sight';
  if (areasWithin && !covers(areasWithin, point)) return 'not sent';
  return medium ? undefined : 'out of sight';
}
