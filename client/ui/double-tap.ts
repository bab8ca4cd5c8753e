import { distance, type Point } from '../../shared/space/vector.ts';

const DOUBLE_TAP_MS = 400;
const SLOP_PX = 24;

export interface TimedTap extends Point {
  ms: number;
}

export const NO_TAP: TimedTap = { x: 0, y: 0, ms: -Infinity };

export const isSecondTap = (tap: TimedTap, last: TimedTap): boolean =>
  tap.ms - last.ms < DOUBLE_TAP_MS && distance(tap, last) < SLOP_PX;

let lastOnButton = NO_TAP;

/** Whether a tap is the second of a double tap on a button, which the first may have taken away. */
export const followsButton = (tap: TimedTap): boolean => isSecondTap(tap, lastOnButton);

/** Makes a double tap on a button act once, even if the first tap has put another button under the finger. */
export function ignoreSecondTaps(): void {
  let byFinger = false;
  addEventListener('pointerdown', ({ pointerType }) => (byFinger = pointerType !== 'mouse'), { capture: true });
  addEventListener(
    'click',
    (event) => {
      const button = event.target instanceof Element && event.target.closest('button');
      // A click from the keyboard has no detail. Some buttons, such as zoom, are meant to be pressed again and again.
      if (!button || event.detail === 0 || button.closest('[data-repeats]')) return;
      const { clientX: x, clientY: y, timeStamp: ms } = event;
      // The browser counts a mouse's clicks, by the user's own double-click speed.
      const second = byFinger ? followsButton({ x, y, ms }) : event.detail > 1;
      if (second) {
        event.stopPropagation();
        event.preventDefault();
      } else {
        lastOnButton = { x, y, ms };
      }
    },
    { capture: true },
  );
}
