// The lines that belong to this page: where it is walking, far-off signs, the GM's group, pings and the keyboard's cursor.
import { secondOf } from '../../../shared/core/time.ts';
import { planeOf, positionIn, type ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import { routeOver } from '../../../shared/rules/limbo/terrain/routes.ts';
import { discAt } from '../../../shared/space/disc.ts';
import { inFrame, type FramePoint } from '../../../shared/space/leg.ts';
import type { Point } from '../../../shared/space/vector.ts';
import type { Session } from '../../session/session.ts';
import { ChangeDetector } from '../change-detector.ts';
import { GOLD, PLACE } from '../colours.ts';
import type { Overlay } from '../overlay.ts';
import type { PlacedToken } from '../token-layout.ts';

/** The rest of a walk. Finding it can be slow, so it is done again only when the walker too may have thought again. */
export class WalkRoute {
  readonly #inputs = new ChangeDetector();
  #corners: FramePoint[] = [];

  find(viewAt: ViewAtTick, walker: string, from: Point, goal: FramePoint): Point[] {
    const { view, land, tick } = viewAt;
    const { frame, at } = goal;
    if (this.#inputs.changed([view.creatures[walker]?.leg, frame, at.x, at.y, view.shapes, secondOf(tick)])) {
      const way = routeOver(land, from, planeOf(viewAt, goal));
      this.#corners = way?.map((corner) => ({
        frame,
        at: inFrame(view.frames, { frame: null, at: corner }, frame, tick),
      })) ?? [goal];
    }
    return this.#corners.map((corner) => planeOf(viewAt, corner));
  }
}

export function drawMarks(
  viewAt: ViewAtTick,
  overlay: Overlay,
  session: Session,
  route: WalkRoute,
  tokens: PlacedToken[],
): void {
  const { self } = viewAt.view;
  const position = positionIn(viewAt, self?.id);
  if (self?.goal && position) {
    overlay.path([position, ...route.find(viewAt, self.id, position, self.goal)], { colour: GOLD, width: 1 });
    overlay.mark(planeOf(viewAt, self.goal), 5);
  }
  for (const [key, { name, at }] of Object.entries(viewAt.view.signs)) {
    overlay.mark(at, 9, { colour: PLACE, dashed: true });
    overlay.name(`sign/${key}`, discAt(at, 12 / overlay.camera.pxPerYd), name, PLACE);
  }
  for (const token of tokens)
    if (session.choices.group.value.includes(token.id)) overlay.halo(token, 6, { colour: GOLD, dashed: true });
  for (const [index, { place, by }] of session.connection.pings.value.entries()) {
    const at = planeOf(viewAt, place);
    for (const radiusPx of [8, 20, 32]) overlay.mark(at, radiusPx, { colour: GOLD, width: 3, glow: true });
    overlay.name(`ping/${index}`, discAt(at, 34 / overlay.camera.pxPerYd), by, GOLD);
  }
  const pointer = session.map.keyCursor.value && session.map.pointer.value;
  if (pointer) for (const radiusPx of [3, 12]) overlay.mark(overlay.camera.toPlane(pointer), radiusPx);
}
