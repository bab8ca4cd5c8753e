// The ground that can be made a battle map, and its walls and doors as a Universal VTT file has them.
import type { ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { boxOfPlace } from '../../shared/rules/limbo/places/outline.ts';
import { FEATURES } from '../../shared/rules/limbo/terrain/features.ts';
import { obstaclesOn, type Obstacle } from '../../shared/rules/limbo/terrain/obstacles.ts';
import { boxAround, boxesMeet, type Box } from '../../shared/space/box.ts';
import { add, between, distance, headingVector, roundPoint, scale, type Point } from '../../shared/space/vector.ts';
import { doorsIn } from '../map/fixtures.ts';
import { holderName } from '../ui/words.ts';

/** Room for an island's cliff and its rim of air. */
const MARGIN_YD = 3;
const CORNERS_OF_A_BUILDING = 12;

export interface Ground {
  id: string;
  name: string;
  /** On the plane. Its sides are whole yards. */
  box: Box;
}

function wholeYards([west, south, east, north]: Box, marginYd: number): Box {
  const side = (yards: number): number => Math.ceil(yards + 2 * marginYd - 1e-6);
  const [left, top] = [west - marginYd, north + marginYd];
  return [left, top - side(north - south), left + side(east - west), top];
}

/** Islands first. A place with straight sides gets no margin, so that its own grid is the map's. */
export function groundsIn({ view, land }: ViewAtTick): Ground[] {
  const islands = [...new Set(land.holds.map(({ hold }) => hold.island))].map((id) => {
    const holds = land.holds
      .filter(({ hold }) => hold.island === id)
      .toSorted((a, b) => b.disc.radiusYd - a.disc.radiusYd);
    const corners = holds.flatMap(({ disc }) =>
      [-1, 1].map((way) => add(disc, scale({ x: way, y: way }, disc.radiusYd))),
    );
    return {
      id,
      name: `The island of ${holderName(view, holds[0]?.hold)}`,
      box: wholeYards(boxAround(corners), MARGIN_YD),
    };
  });
  const places = land.places
    .filter(({ place }) => place.id in view.interiors)
    .map((each) => ({
      id: each.place.id,
      name: `${each.place.name ?? 'Stabilised ground'}${view.landmarks[each.place.id]?.hidden ? ' (hidden)' : ''}`,
      box: wholeYards(boxOfPlace(each), each.place.size ? 0 : MARGIN_YD),
    }));
  return [...islands, ...places];
}

export const sidesOf = ([west, south, east, north]: Box): Point => ({
  x: Math.round(east - west),
  y: Math.round(north - south),
});

const ringRound = ({ path: [middle], halfYd }: Obstacle): Point[] =>
  middle
    ? Array.from({ length: CORNERS_OF_A_BUILDING + 1 }, (_, corner) =>
        add(middle, scale(headingVector((360 * (corner % CORNERS_OF_A_BUILDING)) / CORNERS_OF_A_BUILDING), halfYd)),
      )
    : [];

/**
 * All of the file but its picture. A square is a yard. A wall there blocks both sight and walking, so hedges, trees and
 * ruins are left out. Buildings go with the walls, since an importer may leave objects out.
 */
export function universalVtt(viewAt: ViewAtTick, box: Box, pxPerYd: number) {
  const { land } = viewAt;
  const onMap = ({ x, y }: Point): Point => roundPoint({ x: x - box[0], y: box[3] - y }, 1000);
  const isOnMap = (path: Point[]): boolean => boxesMeet(boxAround(path), box);
  const doors = doorsIn(viewAt).filter(({ hinge, end }) => isOnMap([hinge, end]));
  const isDoor = (path: Point[]): boolean =>
    doors.some(({ hinge, end }) =>
      path.every((at) => Math.abs(distance(hinge, at) + distance(at, end) - distance(hinge, end)) < 1e-6),
    );
  const frames = new Map([
    ...land.holds.map(({ hold, offset }) => [hold.island, offset] as const),
    ...land.places.map(({ place, offset }) => [place.id, offset] as const),
  ]);
  const walls = [...frames].flatMap(([id, offset]) =>
    obstaclesOn(land, id).flatMap((obstacle) => {
      const path = (obstacle.path.length > 1 ? obstacle.path : ringRound(obstacle)).map((at) => add(at, offset));
      const isWall = FEATURES[obstacle.feature].tall && !obstacle.ruined && !(obstacle.thin && isDoor(path));
      return isWall && isOnMap(path) ? [path.map(onMap)] : [];
    }),
  );
  return {
    format: 0.3,
    resolution: { map_origin: { x: 0, y: 0 }, map_size: sidesOf(box), pixels_per_grid: pxPerYd },
    line_of_sight: walls,
    objects_line_of_sight: [],
    portals: doors.map(({ hinge, end }) => ({
      position: onMap(between(hinge, end, 0.5)),
      bounds: [hinge, end].map(onMap),
      rotation: Math.atan2(hinge.y - end.y, end.x - hinge.x),
      // Importers take one that is not closed for a window.
      closed: true,
      freestanding: false,
    })),
    environment: { baked_lighting: true, ambient_light: 'ffffffff' },
    lights: [],
  };
}
