// What is in places: doors, labels, things, and for the GM notes and the walls of maps.
import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { standsAt } from '../../../shared/rules/limbo/terrain/land.ts';
import { obstaclesOn } from '../../../shared/rules/limbo/terrain/obstacles.ts';
import { discAt, type Disc } from '../../../shared/space/disc.ts';
import { add, subtract, type Point } from '../../../shared/space/vector.ts';
import { GOLD, PLACE } from '../colours.ts';
import { doorsIn, notesIn, pilesIn } from '../fixtures.ts';
import { Overlay } from '../overlay.ts';

const DOOR_COLOURS = { open: '#c98d4b', closed: '#c98d4b', locked: '#ff6b5e' };
const WALL = '#7fe3ff';
const NOTE = '#e0b3ff';
/** Further out, they would be specks. */
const LEAST_PX_PER_YD = 4;

/** The walls of a map are drawn only if `showsWalls`, or if it has no picture to show them. */
export function drawInteriors(viewAt: ViewAtTick, overlay: Overlay, showsWalls: boolean): void {
  const { camera } = overlay;
  const { land } = viewAt;
  if (camera.pxPerYd < LEAST_PX_PER_YD) return;
  const shows = ({ at }: { at: Point }): boolean => camera.showsPartOf(discAt(at, 3));
  for (const { place, disc, offset } of land.places) {
    if (place.walls.length === 0 || !camera.showsPartOf(disc) || (place.picture && !showsWalls)) continue;
    const walls = obstaclesOn(land, place.id).flatMap(({ thin, path }) =>
      thin ? [path.map((end) => add(end, offset))] : [],
    );
    overlay.lines(walls, { colour: WALL, width: 1 });
  }
  const width = Math.max(3, 0.22 * camera.pxPerYd);
  for (const { hinge, end, state } of doorsIn(viewAt).filter(shows)) {
    const { x, y } = subtract(end, hinge);
    // It swings most of the way to a right angle.
    const leaf = state === 'open' ? add(hinge, { x: 0.3 * x - 0.85 * y, y: 0.3 * y + 0.85 * x }) : end;
    overlay.path([hinge, leaf], { colour: DOOR_COLOURS[state], width });
  }
  for (const { at } of pilesIn(viewAt).filter(shows)) overlay.gem(at, GOLD);
  for (const { at } of notesIn(viewAt).filter(shows)) overlay.gem(at, NOTE);
}

/** Their words give way to all others. */
export function nameInteriors(viewAt: ViewAtTick, overlay: Overlay): void {
  const { camera } = overlay;
  const { view, land } = viewAt;
  if (camera.pxPerYd < LEAST_PX_PER_YD) return;
  const beside = (at: Point): Disc => discAt(at, 8 / camera.pxPerYd);
  for (const { place, offset } of land.places) {
    for (const { id, at, text } of view.interiors[place.id]?.labels ?? []) {
      const point = add(at, offset);
      const pixel = camera.toScreen(point);
      if (camera.shows(pixel, 0) && standsAt(land, place, point))
        overlay.labels.put(id, text, PLACE, () => [0, 18, -18].map((drop) => ({ x: pixel.x, y: pixel.y + drop })));
    }
  }
  if (camera.pxPerYd < 3 * LEAST_PX_PER_YD) return;
  for (const { id, at, things } of pilesIn(viewAt))
    overlay.name(
      id,
      beside(at),
      things?.[0] ? `${things[0].name}${things.length > 1 ? ` +${things.length - 1}` : ''}` : 'Something',
      GOLD,
    );
  for (const { id, at, title } of notesIn(viewAt)) overlay.name(id, beside(at), title, NOTE);
}
