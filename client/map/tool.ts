// What a map tool is. Each is one file in tools/, and nothing else knows one from another.
import type { Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import type { PageView } from '../../shared/protocol/messages.ts';
import type { ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { FramePoint } from '../../shared/space/leg.ts';
import type { Point } from '../../shared/space/vector.ts';
import type { Camera } from './camera.ts';
import type { Draft } from './layers/raster.ts';
import type { Overlay } from './overlay.ts';

/** A spot as commands take it. */
export interface Where {
  at: Point;
  on?: string;
}

export const whereOf = ({ frame, at }: FramePoint): Where => ({ at, ...(frame && { on: frame }) });

/** Where the map was touched: on the screen, on the plane, and in the frame of whatever island is there. */
export interface MapTap {
  viewAt: ViewAtTick;
  pixel: Point;
  point: Point;
  place: FramePoint;
  byFinger: boolean;
}

/** What a drag over the map does, if it does not pan. `to` is where the pointer is now. */
export interface Drag {
  /** Where on the plane a token is carried to, if it is. */
  carry?(viewAt: ViewAtTick, to: MapTap, id: string): Point | undefined;
  draw(viewAt: ViewAtTick, to: MapTap, overlay: Overlay): void;
  /** It stays on the map until any promise that this returns has settled. */
  drop(to: MapTap): unknown;
}

/** What the map does with taps and drags. `hover` is the point of the plane under the mouse. */
export interface Tool {
  /** What it remembers between taps. The map is drawn again when that changes. */
  state?: Signal<unknown>;
  /** The place that it builds on, which is shown whole meanwhile. */
  place?: string;
  /** The button that picked it up, if one did. */
  button?: object;
  tap(tap: MapTap): void;
  /** Follows the `tap` that was its first half. */
  doubleTap?(tap: MapTap): void;
  /** Takes a drag's next point, or returns false to let the drag pan the map. */
  drag?(tap: MapTap): boolean;
  /** Makes a drag that starts there into one of its own. */
  grab?(tap: MapTap): Drag;
  /** With null, the drag was broken off. */
  endDrag?(tap: MapTap | null): void;
  draw?(viewAt: ViewAtTick, overlay: Overlay, hover: Point | null): void;
  /** What it would shape, to be shown just where it would lie. */
  draft?(viewAt: ViewAtTick, hover: Point | null): Draft | undefined;
  /** What is shown over the map, beside the button that puts it away. That says Cancel if something `isUnsent`. */
  banner(
    viewAt: ViewAtTick,
    view: PageView,
    camera: Camera,
  ): { text: string; tone?: string; isUnsent?: boolean; controls?: ComponentChildren };
  /** It is put away as soon as this is false. */
  isUsable?(view: PageView): boolean;
}
