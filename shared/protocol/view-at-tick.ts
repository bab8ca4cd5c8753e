// A view, laid out on the plane at one (fractional) tick.
import { cachedFor } from '../core/cache.ts';
import { must } from '../core/collections.ts';
import { uniformRaw } from '../rules/limbo/rulings.ts';
import { AREA_RADIUS_YD, type Layer } from '../rules/limbo/state.ts';
import { layersAt, topHoldAt, topPlaceAt } from '../rules/limbo/terrain/land.ts';
import type { TileOf } from '../rules/limbo/terrain/regions.ts';
import type { RegionView } from '../rules/limbo/terrain/view.ts';
import { covers, discAt, shiftDisc, type Disc } from '../space/disc.ts';
import { frameOffset, inFrame, offsetAt, onPlane, type FramePoint } from '../space/leg.ts';
import { subtract, type Point } from '../space/vector.ts';
import type { HoldView, ShapeView, TileView, View } from './view.ts';

export type ViewAtTick = ReturnType<typeof viewAtTick>;

// A patch replaces only the sections that changed, so an island's list of shapes is the same one from frame to frame.
const shapesById = cachedFor((shapes: View['shapes']) =>
  cachedFor((ids: string[]) => ids.flatMap((id) => shapes[id] ?? [])),
);

const NO_TILES: readonly TileView[] = [];
const tilesByIsland = cachedFor((tiles: View['tiles']) => {
  const islands = new Map<string, Record<Layer, TileView[]>>();
  for (const tile of Object.values(tiles)) {
    const layers = islands.get(tile.island) ?? { ground: [], medium: [] };
    layers[tile.layer].push(tile);
    islands.set(tile.island, layers);
  }
  return islands;
});

export function discOfHold(
  { frames, creatures }: Pick<View, 'frames' | 'creatures'>,
  hold: HoldView,
  tick: number,
): Disc {
  const centre = must(hold.centre ?? creatures[hold.holder ?? '']?.leg, 'the centre of a hold');
  return discAt(onPlane(frames, centre, tick), hold.radiusYd);
}

const BARE: View['interiors'][string] = { edits: [], walls: [], doors: [], labels: [], picture: null };

/** The place that the GM is `buildingOn` is laid out whole, even if it is fragile. */
export function viewAtTick(view: View, tick: number, buildingOn?: string) {
  const { frames } = view;
  const landmarks = Object.entries(view.landmarks)
    .toSorted(([, a], [, b]) => a.zIndex - b.zIndex)
    .map(([id, landmark]) => {
      const offset = offsetAt(landmark.course, tick);
      const stability = id === buildingOn ? 'stable' : landmark.stability;
      const place = { ...landmark, ...BARE, ...view.interiors[id], id, stability };
      return { place, disc: shiftDisc(landmark.centre, offset), offset };
    });
  const places = landmarks.flatMap(({ place, ...where }) =>
    place.fill ? { ...where, place: { ...place, fill: place.fill } } : [],
  );
  const holds = Object.entries(view.holds)
    .toSorted(([, a], [, b]) => a.rank - b.rank)
    .map(([id, hold]) => ({
      hold: { ...hold, id },
      disc: discOfHold(view, hold, tick),
      offset: frameOffset(frames, hold.island, tick),
    }));
  const shapesOn = (island: string): ShapeView[] => shapesById(view.shapes)(view.islands[island]?.shapes ?? []);
  const tilesOn = (island: string, layer: Layer): readonly TileOf<RegionView>[] =>
    tilesByIsland(view.tiles).get(island)?.[layer] ?? NO_TILES;
  return {
    view,
    tick,
    land: { tick, holds, places, shapesOn, tilesOn },
    /** These three are lowest first. */
    areas: Object.values(view.areas)
      .toSorted((a, b) => a.height - b.height)
      .map((area) => ({ area, disc: discAt(onPlane(frames, area.leg, tick), AREA_RADIUS_YD) })),
    pockets: Object.values(view.pockets).toSorted((a, b) => a.zIndex - b.zIndex),
    landmarks,
  };
}

export type Spot = ReturnType<typeof spotAt>;

/** What lies at a point of the plane. */
export function spotAt({ view, land, areas, ...viewAt }: ViewAtTick, point: Point) {
  const { hold, shaped, pocket, stable, medium, ground, feature } = layersAt(land, point, viewAt.pockets);
  const laid = medium ?? uniformRaw(view.plane.rulings);
  const area = laid ? undefined : areas.findLast(({ disc }) => covers(disc, point))?.area;
  return {
    /** Null out of sight. */
    medium: laid ?? area?.substance ?? null,
    ground,
    /** Whether a holder, or stabilised ground, made the medium. */
    shaped: Boolean(shaped?.medium ?? stable),
    hold,
    /** What made the medium, unless the hold's own fill did. */
    area,
    mediumFrom: shaped?.mediumFrom,
    /** The same for the ground, and so for the feature. */
    groundFrom: shaped?.groundFrom,
    feature,
    pocket,
    stable,
  };
}

/** A point of the plane, in the frame of the island or the drifting place that carries it. */
export function placeAt({ view, land }: ViewAtTick, point: Point): FramePoint {
  const top = topHoldAt(land, point);
  const under = topPlaceAt(land, point);
  if (under && (under.place.stability === 'stable' || !top)) {
    const { id } = under.place;
    return view.frames[id] ? { frame: id, at: subtract(point, under.offset) } : { frame: null, at: point };
  }
  return top ? { frame: top.hold.island, at: subtract(point, top.offset) } : { frame: null, at: point };
}

export const planeOf = ({ view, tick }: ViewAtTick, place: FramePoint): Point =>
  inFrame(view.frames, place, null, tick);

export function positionIn({ view, tick }: ViewAtTick, creature: string | undefined): Point | undefined {
  const leg = creature === undefined ? undefined : view.creatures[creature]?.leg;
  return leg && onPlane(view.frames, leg, tick);
}
