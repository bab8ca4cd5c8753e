import { planeOf, positionIn } from '../../../shared/protocol/view-at-tick.ts';
import { discAt } from '../../../shared/space/disc.ts';
import { add, distance, scale, subtract, type Point } from '../../../shared/space/vector.ts';
import { Session } from '../../session/session.ts';
import { yards } from '../../ui/words.ts';
import { whereOf, type Drag, type MapTap } from '../tool.ts';

/** The GM picks up a token, with all that are selected if it is one of them, and puts it down somewhere else at once. */
export function carryTokens(session: Session, from: MapTap, grabbed: string): Drag {
  const { view, choices, map } = session;
  const ids = choices.group.value.includes(grabbed) ? choices.group.value : [grabbed];
  const offsets = new Map<string, Point>();
  for (const id of ids) {
    const at = positionIn(from.viewAt, id);
    if (at) offsets.set(id, subtract(at, from.point));
  }
  // Or the map would run after the token that has been put down.
  if (ids.includes(view.self?.id ?? '')) map.camera.following.value = false;
  return {
    carry(viewAt, to, id) {
      const offset = offsets.get(id);
      return offset && add(planeOf(viewAt, to.place), offset);
    },
    draw(viewAt, to, overlay) {
      const start = positionIn(viewAt, grabbed);
      const end = this.carry?.(viewAt, to, grabbed);
      if (!start || !end) return;
      overlay.path([start, end], { width: 1 });
      overlay.mark(start, 4);
      overlay.name('drag', discAt(start, 4 / overlay.camera.pxPerYd), yards(distance(start, end)));
    },
    drop({ place }) {
      const middle = scale([...offsets.values()].reduce(add), 1 / offsets.size);
      const where = whereOf({ ...place, at: add(place.at, middle) });
      return session.send({ do: 'group', members: [...offsets.keys()], teleport: true, quietly: true, ...where });
    },
  };
}
