import { expect, test } from 'vitest';
import { SmoothClock } from '../../client/session/clock.ts';

test('the picture runs on between updates, and waits if they stop', () => {
  const clock = new SmoothClock();
  clock.set(1000, 1, 0);
  expect([500, 60_000].map((ms) => clock.tickAt(ms))).toEqual([1005, 1020]);
});

test('a late update is eased in, and a long jump is not', () => {
  const clock = new SmoothClock();
  clock.set(1000, 1, 0);
  clock.set(1008, 1, 1000);
  expect([1000, 1250].map((ms) => clock.tickAt(ms))).toEqual([1010, 1010.5]);
  clock.set(5000, 0, 2000);
  expect(clock.tickAt(2000)).toBe(5000);
});
