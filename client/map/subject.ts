// Whom the map is about, for someone who may have no creature of their own.
import type { PageView } from '../../shared/protocol/messages.ts';
import { positionIn, type ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { View } from '../../shared/protocol/view.ts';
import { alongLeg, onPlane, type Leg, type FramePoint } from '../../shared/space/leg.ts';
import { distance, type Point } from '../../shared/space/vector.ts';

const partyIn = ({ roster, creatures }: View): Leg[] => Object.keys(roster).flatMap((id) => creatures[id]?.leg ?? []);

export const placeOn = (leg: Leg, tick: number): FramePoint => ({ frame: leg.frame, at: alongLeg(leg, tick) });

/** What the camera follows: one's own creature, or else whoever has left the haven, or else the haven. */
export function subjectOf(view: PageView, tick: number): FramePoint | null {
  const { self, creatures, plane, gm } = view;
  const abroad = (): Leg | undefined =>
    gm ? undefined : partyIn(view).find(({ frame }) => frame !== plane.haven?.frame);
  const leg = creatures[self?.id ?? '']?.leg ?? abroad() ?? plane.haven ?? partyIn(view)[0];
  return leg ? placeOn(leg, tick) : null;
}

/** Where a player's sight is drawn from. An onlooker borrows the eyes that are nearest the middle of the map. */
export function eyeOf(viewAt: ViewAtTick, middle: Point): Point {
  const { view, tick } = viewAt;
  const own = positionIn(viewAt, view.self?.id);
  if (own) return own;
  const legs = [...partyIn(view), ...(view.plane.haven ? [view.plane.haven] : [])];
  const eyes = legs.map((leg) => onPlane(view.frames, leg, tick));
  return eyes.toSorted((a, b) => distance(a, middle) - distance(b, middle))[0] ?? middle;
}
