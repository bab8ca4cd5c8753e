import { between, distance, subtract, type Point } from '../../shared/space/vector.ts';
import type { Session } from '../session.ts';
import { tapMap } from './tap.ts';

const TAP_SLOP_PX = 8;
const DOUBLE_TAP_MS = 350;

/** A drag pans, a pinch or the wheel zooms, and a lone finger that stays put taps. */
export function listenForGestures(element: HTMLElement, session: Session): void {
  const { camera } = session;
  const fingers = new Map<number, Point>();
  let tapStart: Point | null = null;
  let lastTap = { at: { x: 0, y: 0 }, ms: -Infinity };

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  element.addEventListener('pointerdown', (event) => {
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    tapStart = fingers.size === 1 && event.button === 0 ? pointOf(event) : null;
  });

  element.addEventListener('pointermove', (event) => {
    const [at, before] = [pointOf(event), fingers.get(event.pointerId)];
    if (event.pointerType === 'mouse') session.pointer.value = at;
    if (!before || (tapStart && distance(at, tapStart) <= TAP_SLOP_PX)) return;
    tapStart = null;
    fingers.set(event.pointerId, at);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other)
      camera.zoomBy(Math.max(1, distance(at, other)) / Math.max(1, distance(before, other)), between(at, other, 0.5));
    else camera.panBy(subtract(at, before));
  });

  element.addEventListener('pointerup', (event) => {
    const at = pointOf(event);
    const repeat = event.timeStamp - lastTap.ms < DOUBLE_TAP_MS && distance(at, lastTap.at) <= 3 * TAP_SLOP_PX;
    if (tapStart && !repeat) {
      lastTap = { at, ms: event.timeStamp };
      tapMap(session, at);
    }
  });

  element.addEventListener('lostpointercapture', (event) => {
    fingers.delete(event.pointerId);
    tapStart = null;
  });

  element.addEventListener('pointerleave', () => (session.pointer.value = null));

  element.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      camera.zoomBy(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
    },
    { passive: false },
  );
}
