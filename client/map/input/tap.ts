import { placeAt, viewAtTick, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Point } from '../../../shared/space/vector.ts';
import type { Session } from '../../session/session.ts';
import type { MapTap } from '../tool.ts';
import { select } from './hand.ts';

/** The view as the map draws it, between the table's ticks. */
export const viewNow = ({ view, connection }: Session): ViewAtTick =>
  viewAtTick(view, connection.clock.tickAt(performance.now()));

/** What lies under a pixel of the map, for a tool. */
export function tapAt(session: Session, pixel: Point, byFinger: boolean): MapTap {
  const viewAt = viewNow(session);
  const point = session.map.camera.toPlane(pixel);
  return { viewAt, pixel, point, place: placeAt(viewAt, point), byFinger };
}

export function tapMap(session: Session, tap: MapTap, adding = false): void {
  if (session.tool.value) session.tool.value.tap(tap);
  else void select(session, tap, adding);
}
