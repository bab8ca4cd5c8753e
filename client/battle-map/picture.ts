import { sleep } from '../../shared/connection/sleep.ts';
import { must } from '../../shared/core/collections.ts';
import type { ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { Box } from '../../shared/space/box.ts';
import { Camera } from '../map/camera.ts';
import { Stage } from '../map/stage.ts';
import type { Pictures } from '../session/pictures.ts';
import { sidesOf } from './walls.ts';

/** It is painted in squares the size of a screen, each with a margin for what shades or blurs across its edge. */
const SQUARE_PX = 1024;
const MARGIN_PX = 128;
const ALL_IN_SIGHT_YD = 10_000;

/** The ground alone: no tokens, things, notes or words. Any doors are all shut, and none shows that it is locked. */
export async function paintGround(
  { view, tick }: ViewAtTick,
  box: Box,
  pxPerYd: number,
  pictures: Pictures,
  withDoors: boolean,
): Promise<Blob> {
  const stage = Object.assign(await Stage.open(), { pictures });
  const { x: widthYd, y: heightYd } = sidesOf(box);
  const canvas = new OffscreenCanvas(widthYd * pxPerYd, heightYd * pxPerYd);
  const pen = must(canvas.getContext('2d', { alpha: false }), 'a canvas');
  const bare = {
    ...view,
    self: null,
    notes: {},
    interiors: Object.fromEntries(
      Object.entries(view.interiors).map(([id, { doors, ...rest }]) => [
        id,
        { ...rest, doors: withDoors ? doors.map((door) => ({ ...door, state: 'closed' as const })) : [] },
      ]),
    ),
    things: { ...view.things, piles: {} },
    plane: { ...view.plane, sightYd: ALL_IN_SIGHT_YD },
  };
  const camera = Object.assign(new Camera(), { width: SQUARE_PX + 2 * MARGIN_PX, height: SQUARE_PX + 2 * MARGIN_PX });
  camera.zoom.value = pxPerYd;
  for (let top = 0; top < canvas.height; top += SQUARE_PX) {
    for (let left = 0; left < canvas.width; left += SQUARE_PX) {
      camera.centre = { x: box[0] + (left + SQUARE_PX / 2) / pxPerYd, y: box[3] - (top + SQUARE_PX / 2) / pxPerYd };
      stage.draw({ view: bare, tick, camera, resolution: 1, isBare: true, allRaw: true, exact: true });
      pen.drawImage(stage.canvas, MARGIN_PX, MARGIN_PX, SQUARE_PX, SQUARE_PX, left, top, SQUARE_PX, SQUARE_PX);
      await sleep();
    }
  }
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.92 });
}
