// What viewers are told of places.
import { cachedFor } from '../../../core/cache.ts';
import { keyed, must } from '../../../core/collections.ts';
import type { Landmark, Shape } from '../state.ts';
import { isNear } from '../view.ts';
import { Visibility } from '../visibility.ts';
import type { PlacedPlace } from './outline.ts';
import { isDrifting, isOffstage, placesOf } from './places.ts';

/** Stabilised ground that the GM keeps hidden can be seen from nearby, but has no name. Any other hidden place is absent. */
const shownPlaces = (visibility: Visibility): PlacedPlace<Landmark>[] =>
  placesOf(visibility.world).filter(
    ({ place, disc }) =>
      visibility.gm || !place.hidden || (place.fill && !isOffstage(place) && isNear(visibility, disc)),
  );

export function landmarkViews(visibility: Visibility) {
  const { world, gm } = visibility;
  return Object.fromEntries(
    shownPlaces(visibility).map(({ place, disc }, zIndex) => {
      const { id, name, kind, hidden, fill, feature, size, stability, leadsTo } = place;
      const view = {
        kind,
        /** On the plane, as of this view. */
        disc,
        /** The same disc in its frame, and how that moves. */
        centre: place.disc,
        course: must(world.frames[id], 'a frame'),
        drifts: isDrifting(place),
        size,
        stability,
        hidden,
        fill,
        feature,
        zIndex,
        name: gm || !hidden ? name : null,
        leadsTo: gm ? leadsTo : null,
        start: gm && place.start,
      };
      return [id, view];
    }),
  );
}

const shapesShown = cachedFor((edits: Landmark['edits']): readonly Shape[] =>
  edits.map(({ shaper: _shaper, hold: _hold, untilTick: _until, ...shape }) => shape),
);

/** Players learn that a door is locked by trying it. */
const doorsShown = cachedFor((doors: Landmark['doors']): Landmark['doors'] =>
  doors.map((door) => ({ ...door, state: door.state === 'open' ? 'open' : 'closed', key: null })),
);

/** What is on each place that is in sight. */
export function interiorViews(visibility: Visibility) {
  const { gm } = visibility;
  const near = shownPlaces(visibility).filter(({ place, disc }) => place.fill && (gm || isNear(visibility, disc)));
  return keyed(
    near.map(({ place }) => place),
    ({ edits, walls, doors, labels, picture }) => ({
      edits: shapesShown(edits),
      walls,
      doors: gm ? doors : doorsShown(doors),
      labels,
      picture,
    }),
  );
}
