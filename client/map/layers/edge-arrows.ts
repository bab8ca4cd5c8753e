// Arrows at the edge of the map, toward others and landmarks that are off it.
import { planeOf, positionIn, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { alongLeg, type FramePoint } from '../../../shared/space/leg.ts';
import { add, distance, scale, subtract, type Point } from '../../../shared/space/vector.ts';
import { yards } from '../../ui/words.ts';
import type { Camera } from '../camera.ts';
import { colourOf, PLACE } from '../colours.ts';
import type { Overlay } from '../overlay.ts';

const MOST_ARROWS = 8;
const APART_PX = 50;
/** They keep clear of the banners above, the buttons on the right and the scale below. */
const INSET = { left: 20, right: 84, top: 64, bottom: 48 };

export interface EdgeArrow {
  key: string;
  text: string;
  colour: string;
  place: FramePoint;
  at: Point;
  direction: Point;
}

export function edgeArrowsOf(viewAt: ViewAtTick, camera: Camera): EdgeArrow[] {
  const { view, tick } = viewAt;
  const creatures = Object.entries(view.creatures).flatMap(([key, { name, player, leg }]) =>
    player || view.turns?.order.includes(key)
      ? [{ key, name, colour: colourOf(view, key), place: { frame: leg.frame, at: alongLeg(leg, tick) } }]
      : [],
  );
  const landmarks = Object.entries(view.landmarks).flatMap(([key, { name, disc }]) =>
    name ? [{ key, name, colour: PLACE, place: { frame: null, at: disc } }] : [],
  );
  const { haven } = view.plane;
  const havens = haven
    ? [{ key: 'haven', name: 'The haven', colour: PLACE, place: { frame: haven.frame, at: alongLeg(haven, tick) } }]
    : [];
  const half = { x: (camera.width - INSET.left - INSET.right) / 2, y: (camera.height - INSET.top - INSET.bottom) / 2 };
  const middle = { x: INSET.left + half.x, y: INSET.top + half.y };
  const from = positionIn(viewAt, view.self?.id) ?? camera.centre;
  const all = [...creatures, ...havens, ...landmarks]
    .map((target) => ({ ...target, point: planeOf(viewAt, target.place) }))
    .filter(({ point }) => !camera.shows(camera.toScreen(point), 0))
    .toSorted((a, b) => distance(a.point, from) - distance(b.point, from))

    .map(({ name, point, ...rest }) => {
      const toward = subtract(camera.toScreen(point), middle);
      const share = Math.min(half.x / Math.abs(toward.x), half.y / Math.abs(toward.y));
      const away = Number(distance(point, from).toPrecision(2));
      return {
        ...rest,
        name,
        away,
        others: 0,
        at: add(middle, scale(toward, share)),
        direction: scale(toward, 1 / Math.hypot(toward.x, toward.y)),
      };
    });
  // Those that would overlap share the arrow of the nearest.
  const shown: typeof all = [];
  for (const arrow of all) {
    const sharer = shown.find(({ at }) => distance(at, arrow.at) < APART_PX);
    if (sharer) sharer.others += 1;
    else if (shown.length < MOST_ARROWS) shown.push(arrow);
  }
  return shown.map(({ name, away, others, ...rest }) => ({
    ...rest,
    text: `${name}${others > 0 ? ` +${others}` : ''}${away > 0 ? ` · ${yards(away)}` : ''}`,
  }));
}

export function drawEdgeArrows(viewAt: ViewAtTick, overlay: Overlay): void {
  for (const { key, text, colour, at, direction } of edgeArrowsOf(viewAt, overlay.camera)) {
    overlay.arrow(at, direction, colour);
    overlay.labels.put(`arrow/${key}`, text, colour, (half) => {
      const x = Math.min(overlay.camera.width - INSET.right + 12 - half, Math.max(half + 4, at.x));
      return [22, 38, 54].map((rise) => ({ x, y: at.y + (at.y > overlay.camera.height / 2 ? -rise : rise) }));
    });
  }
}
