import { expect, test } from 'vitest';
import { RepaintPace } from '../../client/map/repaint-pace.ts';

const FRAME_MS = 16.7;

/** A page that paints whenever it may. It says what share of its frames paint, and what share of its time that takes. */
function pageWith(pace) {
  let nowMs = 0;
  return (frames, costOf, awaited = false) => {
    const startMs = nowMs;
    let paintings = 0;
    let paintingMs = 0;
    for (let frame = 0; frame < frames; frame++) {
      const paints = pace.allows(nowMs, awaited);
      const intervalMs = paints ? costOf(frame) : FRAME_MS;
      if (paints) pace.painted(nowMs);
      paintings += Number(paints);
      paintingMs += paints ? intervalMs : 0;
      nowMs += intervalMs;
      pace.observe(intervalMs);
    }
    return { frames: paintings / frames, time: paintingMs / (nowMs - startMs) };
  };
}

test.each([
  ['60 frames a second', () => FRAME_MS],
  ['a phone that is saving power', () => 33.4],
  ['a hitch now and then', (frame) => (frame % 20 === 0 ? 900 : FRAME_MS)],
])('the terrain is painted in every frame with %s', (_, costOf) => {
  expect(pageWith(new RepaintPace())(1000, costOf).frames).toBe(1);
});

test('a weak chip spends little of its time on the terrain, and moves it again when it can', () => {
  const pace = new RepaintPace();
  const run = pageWith(pace);
  expect(run(2000, () => 120).time).toBeCloseTo(1 / 6, 1);
  expect(pace.slow).toBe(true);
  expect(run(2000, () => 120, true).time).toBeCloseTo(1 / 2, 1);
  run(1000, () => FRAME_MS);
  expect([pace.slow, run(100, () => FRAME_MS).frames]).toEqual([false, 1]);
});
