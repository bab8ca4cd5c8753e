import { between, distance, subtract, type Point } from '../../../shared/space/vector.ts';
import type { Session } from '../../session/session.ts';
import { isSecondTap, NO_TAP } from '../../ui/double-tap.ts';
import type { MapTap } from '../tool.ts';
import { tapAt, tapMap } from './tap.ts';

const TAP_SLOP_PX = 8;

/** A drag pans, unless the tool in hand takes it. A pinch or the wheel zooms. A lone finger that stays put taps. */
export function listenForGestures(element: HTMLElement, session: Session): void {
  const { camera } = session.map;
  const fingers = new Map<number, Point>();
  /** Where the gesture began, for as long as it could still be a tap or a stroke. */
  let start: Point | null = null;
  let dragging = false;
  /** The finger that is lifted last from a pinch must not drag the map away. */
  let pinched = false;
  let lastTap = NO_TAP;

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** False if no tool takes the drag. */
  const dragTool = (pixel: Point, byFinger: boolean): boolean =>
    session.tool.value?.drag?.(tapAt(session, pixel, byFinger)) ?? false;

  function endDrag(tap: MapTap | null): void {
    if (dragging) session.tool.value?.endDrag?.(tap);
    dragging = false;
  }

  element.addEventListener('pointerdown', (event) => {
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    // The tap that closes the legend or a menu does nothing else.
    const closing = document.querySelector(':popover-open') !== null;
    start = fingers.size === 1 && event.button === 0 && !closing ? pointOf(event) : null;
    endDrag(null);
  });

  element.addEventListener('pointermove', (event) => {
    const at = pointOf(event);
    const before = fingers.get(event.pointerId);
    const byFinger = event.pointerType !== 'mouse';
    session.map.pointer.value = byFinger ? null : at;
    session.map.keyCursor.value = false;
    if (!before || (start && distance(at, start) <= TAP_SLOP_PX)) return;
    dragging = (dragging || (start !== null && dragTool(start, byFinger))) && dragTool(at, byFinger);
    start = null;
    fingers.set(event.pointerId, at);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other)
      camera.zoomBy(Math.max(1, distance(at, other)) / Math.max(1, distance(before, other)), between(at, other, 0.5));
    else if (!dragging && !pinched) camera.panBy(subtract(at, before));
    pinched ||= other !== undefined;
  });

  element.addEventListener('pointerup', (event) => {
    const at = pointOf(event);
    const tap = tapAt(session, at, event.pointerType !== 'mouse');
    const timed = { ...at, ms: event.timeStamp };
    endDrag(tap);
    if (!start || isSecondTap(timed, lastTap)) return;
    lastTap = timed;
    tapMap(session, tap);
  });

  element.addEventListener('lostpointercapture', (event) => {
    fingers.delete(event.pointerId);
    start = null;
    pinched &&= fingers.size > 0;
    endDrag(null);
  });

  element.addEventListener('pointerleave', () => (session.map.pointer.value = null));

  element.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      camera.zoomBy(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
    },
    { passive: false },
  );
}
