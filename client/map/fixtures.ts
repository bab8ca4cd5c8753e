// The doors, piles and notes that lie on the map, for drawing and for tapping alike.
import { planeOf, type ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { View } from '../../shared/protocol/view.ts';
import { endsOfWall, middleOf } from '../../shared/rules/limbo/places/outline.ts';
import { standsAt } from '../../shared/rules/limbo/terrain/land.ts';
import type { FramePoint } from '../../shared/space/leg.ts';
import { add, distance, type Point } from '../../shared/space/vector.ts';

/** Those that are there now, on the plane. */
export const doorsIn = ({ view, land }: ViewAtTick) =>
  land.places.flatMap(({ place, offset }) =>
    (view.interiors[place.id]?.doors ?? []).flatMap((door) => {
      const at = add(middleOf(door), offset);
      const [hinge, end] = endsOfWall(door.ends);
      return standsAt(land, place, at) ? { ...door, at, hinge: add(hinge, offset), end: add(end, offset) } : [];
    }),
  );

export const pilesIn = (viewAt: ViewAtTick) =>
  Object.entries(viewAt.view.things.piles).map(([id, pile]) => ({ id, ...pile, at: whereIs(viewAt, pile.spot) }));

/** The GM's, of spots. */
export const notesIn = (viewAt: ViewAtTick) =>
  Object.values<View['notes'][string]>(viewAt.view.notes).flatMap((note) =>
    note.spot ? { ...note, at: whereIs(viewAt, note.spot) } : [],
  );

/** The frame of a place that keeps still is told only with the place. */
function whereIs(viewAt: ViewAtTick, spot: FramePoint): Point {
  const offset = viewAt.landmarks.find(({ place }) => place.id === spot.frame)?.offset;
  return offset ? add(spot.at, offset) : planeOf(viewAt, spot);
}

export const nearestTo = <T extends { at: Point }>(all: T[], point: Point, withinYd: number): T | undefined =>
  all
    .filter(({ at }) => distance(at, point) <= withinYd)
    .toSorted((a, b) => distance(a.at, point) - distance(b.at, point))[0];
