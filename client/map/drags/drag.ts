import type { ViewAtTick } from '../../../shared/protocol/view-at-tick.ts';
import type { Point } from '../../../shared/space/vector.ts';
import { Overlay } from '../overlay.ts';
import type { MapTap } from '../tool.ts';

/** What a drag over the map does, if it does not pan. `to` is where the pointer is now. */
export interface Drag {
  /** Where on the plane a token is carried to, if it is. */
  carry?(viewAt: ViewAtTick, to: MapTap, id: string): Point | undefined;
  draw(viewAt: ViewAtTick, to: MapTap, overlay: Overlay): void;
  /** It stays on the map until any promise that this returns has settled. */
  drop(to: MapTap): unknown;
}
