// Arrows at the edge of the map, toward others and landmarks that are off it.
import { planeOf, positionIn, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { FramePoint } from '../../../shared/space/leg.ts';
import { add, distance, scale, subtract, type Point } from '../../../shared/space/vector.ts';
import { yards } from '../../ui/words.ts';
import type { Camera } from '../camera.ts';
import { colourOf, GOLD, PLACE } from '../colours.ts';
import type { Overlay } from '../overlay.ts';
import { placeOn } from '../subject.ts';

const MOST_ARROWS = 8;
const LONGEST_NAME = 19;
/** A sign of something far off gives way to any place that is known. */
const SIGNS_LAST = 1e12;
const APART_PX = 50;
/** In a race, a place that is further off than this has no arrow unless it is the goal. */
const RACE_YD = 220;
/** They keep clear of the banners above, the buttons on the right and the scale below. */
const INSET = { left: 20, right: 74, top: 40, bottom: 44 };

interface Sight {
  key: string;
  name: string;
  colour: string;
  place: FramePoint;
  radiusYd?: number;
}

export interface EdgeArrow extends Sight {
  /** Its name, how many others share the arrow, and how far off it is. */
  text: string;
  at: Point;
  direction: Point;
}

/** Whatever is worth an arrow while it is off the screen. */
function sightsOf({ view, landmarks, tick }: ViewAtTick, here: Point): Sight[] {
  const sights: Sight[] = [];
  const { race } = view.story;
  // In a race, a foe with ground of its own is on its way.
  const holders = new Set(Object.values(view.holds).map(({ holder }) => holder));
  for (const [key, { name, player, leg, side }] of Object.entries(view.creatures))
    if (player || view.turns?.order.includes(key) || (race && side === 'foe' && holders.has(key)))
      sights.push({ key, name, colour: colourOf(view, key), place: placeOn(leg, tick) });
  if (view.plane.haven)
    sights.push({ key: 'haven', name: 'The haven', colour: PLACE, place: placeOn(view.plane.haven, tick) });
  for (const {
    place: { id, name },
    disc,
  } of landmarks)
    if (name && !view.turns && (!race || id === race.goal || distance(disc, here) < RACE_YD))
      sights.push({
        key: id,
        name,
        colour: id === race?.goal ? GOLD : PLACE,
        place: { frame: null, at: disc },
        radiusYd: disc.radiusYd,
      });
  for (const [key, { name, at }] of view.turns ? [] : Object.entries(view.signs))
    sights.push({ key, name, colour: PLACE, place: { frame: null, at } });
  return sights;
}

const shortened = (name: string): string => (name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name);

export function edgeArrowsOf(viewAt: ViewAtTick, camera: Camera): EdgeArrow[] {
  const half = { x: (camera.width - INSET.left - INSET.right) / 2, y: (camera.height - INSET.top - INSET.bottom) / 2 };
  const middle = { x: INSET.left + half.x, y: INSET.top + half.y };
  const from = positionIn(viewAt, viewAt.view.self?.id) ?? camera.centre;
  const all = sightsOf(viewAt, from).flatMap((sight) => {
    const point = planeOf(viewAt, sight.place);
    const pixel = camera.toScreen(point);
    if (camera.shows(pixel, 0) || distance(point, camera.centre) < (sight.radiusYd ?? 0)) return [];
    const toward = subtract(pixel, middle);
    const share = Math.min(half.x / Math.abs(toward.x), half.y / Math.abs(toward.y));
    return {
      ...sight,
      awayYd: distance(point, from),
      others: 0,
      at: add(middle, scale(toward, share)),
      direction: scale(toward, 1 / distance(pixel, middle)),
    };
  });
  // Those that would overlap share the arrow of where the party is going, or else of the nearest.
  const shown: typeof all = [];
  const { story, self, signs } = viewAt.view;
  const rank = ({ key, awayYd }: (typeof all)[number]): number =>
    key === story.race?.goal || key === self?.goal?.landmark ? 0 : key in signs ? SIGNS_LAST + awayYd : awayYd;
  for (const arrow of all.toSorted((a, b) => rank(a) - rank(b))) {
    const sharer = shown.find(({ at }) => distance(at, arrow.at) < APART_PX);
    if (sharer) sharer.others += 1;
    else if (shown.length < MOST_ARROWS) shown.push(arrow);
  }
  return shown.map(({ awayYd, others, ...arrow }) => ({
    ...arrow,
    text: `${shortened(arrow.name)}${others > 0 ? ` +${others}` : ''}${awayYd > 0 ? ` · ${yards(Number(awayYd.toPrecision(2)))}` : ''}`,
  }));
}

export function drawEdgeArrows(viewAt: ViewAtTick, overlay: Overlay): void {
  for (const { key, text, colour, at, direction } of edgeArrowsOf(viewAt, overlay.camera)) {
    overlay.arrow(at, direction, colour);
    overlay.labels.put(`arrow/${key}`, text, colour, (half) => {
      const x = Math.min(overlay.camera.width - INSET.right + 12 - half, Math.max(half + 4, at.x));
      return [22, 38, 54, 70].map((rise) => ({ x, y: at.y + (at.y > overlay.camera.height / 2 ? -rise : rise) }));
    });
  }
}
