// A view, laid out on the plane at one (fractional) tick.
import type { AreaView, HoldView, PocketView, ShapeView, View } from './view.ts';
import { shapedAt, topHoldAt, type Land } from '../rules/limbo/land.ts';
import { AREA_RADIUS_YD } from '../rules/limbo/state.ts';
import type { Substance } from '../rules/limbo/substances.ts';
import { covers, discAt, type Disc } from '../space/disc.ts';
import { frameOffset, onPlane, type Place } from '../space/leg.ts';
import { subtract, type Point } from '../space/vector.ts';

export interface Moment {
  view: View;
  tick: number;
  land: Land<HoldView & { id: string }, ShapeView>;
  /** Both lowest first. */
  areas: { area: AreaView; disc: Disc }[];
  pockets: PocketView[];
}

export function momentOf(view: View, tick: number): Moment {
  const { frames } = view;
  const holds = Object.entries(view.holds)
    .toSorted(([, a], [, b]) => a.rank - b.rank)
    .map(([id, hold]) => ({
      hold: { ...hold, id },
      disc: discAt(onPlane(frames, hold.centre, tick), hold.radiusYd),
      offset: frameOffset(frames, hold.island, tick),
    }));
  const shapesOn = (island: string) => view.islands[island]?.shapes.flatMap((id) => view.shapes[id] ?? []) ?? [];
  return {
    view,
    tick,
    land: { tick, holds, shapesOn },
    areas: Object.values(view.areas)
      .toSorted((a, b) => a.height - b.height)
      .map((area) => ({ area, disc: discAt(onPlane(frames, area.leg, tick), AREA_RADIUS_YD) })),
    pockets: Object.values(view.pockets).toSorted((a, b) => a.order - b.order),
  };
}

export interface Spot {
  /** Null out of sight. */
  medium: Substance | null;
  ground: Substance | null;
  shaped: boolean;
  hold: HoldView | undefined;
  /** What made the medium, unless the hold's own fill did. */
  area: AreaView | undefined;
  shape: ShapeView | undefined;
}

export function spotAt({ view, land, areas, pockets }: Moment, point: Point): Spot {
  const top = topHoldAt(land, point);
  const shaped = top && shapedAt(land, top, point);
  const laid =
    shaped?.medium ?? pockets.findLast(({ disc }) => covers(disc, point))?.substance ?? view.plane.rulings.raw;
  const area = laid ? undefined : areas.findLast(({ disc }) => covers(disc, point))?.area;
  return {
    medium: laid ?? area?.substance ?? null,
    ground: shaped?.ground && shaped.ground !== 'none' ? shaped.ground : null,
    shaped: shaped?.medium !== undefined,
    hold: top?.hold,
    area,
    shape: shaped?.mediumFrom,
  };
}

/** A point of the plane, in the frame of the island that holds it. */
export function placeAt({ land }: Moment, point: Point): Place {
  const top = topHoldAt(land, point);
  return top ? { frame: top.hold.island, at: subtract(point, top.offset) } : { frame: null, at: point };
}

export function positionIn({ view, tick }: Moment, creature: string | undefined): Point | undefined {
  const leg = creature === undefined ? undefined : view.creatures[creature]?.leg;
  return leg && onPlane(view.frames, leg, tick);
}
