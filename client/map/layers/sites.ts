import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { SITE_NAMES } from '../../../shared/rules/lorn/state.ts';
import { discAt } from '../../../shared/space/disc.ts';
import { nearestOn } from '../../../shared/space/stroke.ts';
import { distance, toward } from '../../../shared/space/vector.ts';
import type { Overlay } from '../overlay.ts';

const COLOURS = { north: '#bfe9ff', middle: '#e6dcc0', south: '#ffb48a', holy: '#a8ffb0', ley: '#7fe3ff' };

/** Lorn's regions, holy places and ley lines. */
export function drawSites({ view }: ViewAtTick, overlay: Overlay): void {
  const { centre, width, height, pxPerYd } = overlay.camera;
  const screenYd = (width + height) / pxPerYd;
  for (const {
    id,
    kind,
    halfYd,
    path: [from, to],
  } of view.lore?.sites ?? []) {
    const colour = COLOURS[kind];
    if (from && to) {
      // Only the stretch near the screen is drawn, since a line can be miles long.
      const near = nearestOn(from, to, centre);
      overlay.path(
        [from, to].map((end) => toward(near, end, Math.min(screenYd, distance(near, end)))),
        { colour },
      );
      overlay.name(id, discAt(nearestOn(from, to, toward(near, to, screenYd / 10)), 0), 'Ley line', colour);
    } else if (from) {
      overlay.ring(discAt(from, halfYd), { colour, dashed: kind !== 'holy' });
      overlay.name(id, discAt(from, halfYd), SITE_NAMES[kind], colour);
    }
  }
}
