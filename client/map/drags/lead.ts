import { planeOf } from '../../../shared/protocol/view-at-tick.ts';
import { discAt } from '../../../shared/space/disc.ts';
import { distance } from '../../../shared/space/vector.ts';
import { Session } from '../../session/session.ts';
import { DANGER, GOLD, WHITE } from '../colours.ts';
import { describeRoute, routeTo } from '../route.ts';
import type { Drag, MapTap } from '../tool.ts';
import { walkToward } from '../walk.ts';

/** A player draws their token toward a spot, is shown the way there, and sets off on letting go. */
export function leadToken(session: Session, from: MapTap): Drag {
  /** Letting go over the token is thinking better of it. */
  const isBack = (to: MapTap): boolean => distance(to.pixel, from.pixel) < 14;
  return {
    draw(viewAt, to, overlay) {
      if (isBack(to)) return;
      const end = planeOf(viewAt, to.place);
      const route = routeTo(viewAt, end);
      for (const { path, danger, tooFar } of route?.stretches ?? [])
        overlay.path(path, {
          colour: danger ? DANGER : tooFar ? WHITE : GOLD,
          width: tooFar ? 1 : danger ? 5 : 3,
          glow: danger !== undefined,
        });
      const colour = route?.stretches.some(({ danger }) => danger) ? DANGER : GOLD;
      overlay.mark(end, 11, { colour, width: 3 });
      // A finger hides what is under it.
      if (route)
        overlay.name(
          'drag',
          discAt(end, (to.byFinger ? 44 : 12) / overlay.camera.pxPerYd),
          describeRoute(route),
          colour,
        );
    },
    drop: (to) => void (isBack(to) || walkToward(session, to.viewAt, to.point)),
  };
}
