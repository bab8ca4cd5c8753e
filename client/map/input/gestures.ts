import { between, distance, subtract, type Point } from '../../../shared/space/vector.ts';
import { Session } from '../../session/session.ts';
import { followsButton, isSecondTap, NO_TAP } from '../../ui/double-tap.ts';
import type { Offering } from '../state.ts';
import type { Drag, MapTap } from '../tool.ts';
import { walkTo } from '../offers.ts';
import { grab, isOnToken, select } from './hand.ts';
import { tapAt, tapMap } from './tap.ts';

const TAP_SLOP_PX = 8;
const LONG_PRESS_MS = 500;

/**
 * A drag pans, unless it starts on a token that can be moved or the tool in hand takes it. A pinch or the wheel zooms. A
 * lone finger that stays put taps.
 */
export function listenForGestures(element: HTMLElement, session: Session): void {
  const { camera, dragging, offering } = session.map;
  const fingers = new Map<number, Point>();
  /** Where the gesture began, for as long as it could still be a tap or a drag. */
  let start: MapTap | null = null;
  /** Who has the drag that is under way, if it does not pan. */
  let taker: 'tool' | Drag | undefined;
  /** The finger that is lifted last from a pinch must not drag the map away. */
  let spent = false;
  /** A long press is no tap, but may still become a drag: many people hold a token before they move it. */
  let isOffered = false;
  /** What was on offer as the gesture began. */
  let closed: Offering | null = null;
  let lastTap = NO_TAP;
  let longPress = 0;

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  const tapOf = (event: PointerEvent): MapTap => tapAt(session, pointOf(event), event.pointerType !== 'mouse');

  function takerOf(tap: MapTap, adding: boolean): typeof taker {
    const tool = session.tool.value;
    if (!tool) return grab(session, tap, adding);
    return tool.drag?.(tap) ? 'tool' : tool.grab?.(tap);
  }

  /** With null, it is broken off. */
  async function endDrag(tap: MapTap | null): Promise<void> {
    const drag = taker;
    taker = undefined;
    if (drag === 'tool') return session.tool.value?.endDrag?.(tap);
    if (drag && tap) await drag.drop(tap);
    if (drag && dragging.value?.drag === drag) dragging.value = null;
  }

  /** Offers what can be done there even with a tool in hand, which is put away. */
  function offerAt(tap: MapTap): void {
    isOffered = true;
    session.putToolAway();
    void select(session, tap);
  }

  element.addEventListener('pointerdown', (event) => {
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    // The tap that closes the legend or a menu does nothing else, nor does a double tap on a banner that has gone.
    const closing =
      document.querySelector(':popover-open') !== null ||
      followsButton({ x: event.clientX, y: event.clientY, ms: event.timeStamp });
    const tap = tapOf(event);
    start = fingers.size === 1 && event.button === 0 && !closing ? tap : null;
    isOffered = false;
    closed = offering.value;
    offering.value = null;
    void endDrag(null);
    clearTimeout(longPress);
    // With a tool in hand, a finger that rests is only taking aim.
    if (tap.byFinger && !session.tool.value)
      longPress = window.setTimeout(() => start && offerAt(start), LONG_PRESS_MS);
  });

  element.addEventListener('pointermove', (event) => {
    const at = pointOf(event);
    const before = fingers.get(event.pointerId);
    session.map.pointer.value = event.pointerType === 'mouse' ? at : null;
    session.map.keyCursor.value = false;
    if (!before || (start && distance(at, start.pixel) <= TAP_SLOP_PX)) return;
    if (start) {
      offering.value = null;
      taker = takerOf(start, event.shiftKey);
    }
    start = null;
    fingers.set(event.pointerId, at);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (taker === 'tool') session.tool.value?.drag?.(tapOf(event));
    else if (taker) dragging.value = { drag: taker, to: tapOf(event) };
    else if (other)
      camera.zoomBy(Math.max(1, distance(at, other)) / Math.max(1, distance(before, other)), between(at, other, 0.5));
    else if (!spent) camera.panBy(subtract(at, before));
    spent ||= other !== undefined;
  });

  element.addEventListener('pointerup', (event) => {
    const tap = tapOf(event);
    const timed = { ...tap.pixel, ms: event.timeStamp };
    void endDrag(tap);
    if (!start || isOffered) return;
    if (isSecondTap(timed, lastTap)) {
      lastTap = NO_TAP;
      session.tool.value?.doubleTap?.(tap);
      // A double tap on a spot takes the first offer, which is to walk there.
      if (closed && !closed.creature) walkTo(session, tap);
      else offering.value ??= closed;
      return;
    }
    lastTap = timed;
    if (!closed || isOnToken(session, tap)) tapMap(session, tap, event.shiftKey);
    else closed = null;
  });

  element.addEventListener('lostpointercapture', (event) => {
    fingers.delete(event.pointerId);
    start = null;
    spent &&= fingers.size > 0;
    void endDrag(null);
  });
  element.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    // A finger's long press has been seen to.
    if (event.button === 2) offerAt(tapAt(session, pointOf(event), false));
  });
  element.addEventListener('pointerleave', () => (session.map.pointer.value = null));
  element.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      offering.value = null;
      camera.zoomBy(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
    },
    { passive: false },
  );
  addEventListener('keydown', ({ key }) => {
    if (key !== 'Escape' || !taker) return;
    spent = true;
    void endDrag(null);
  });
}
