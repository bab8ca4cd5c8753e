import { expect, test } from 'vitest';
import { DetailLevel } from '../../client/map/detail.ts';

function after(detail, frames, intervalOf) {
  return Array.from({ length: frames }, (_, frame) => (detail.observe(intervalOf(detail.share, frame)), detail.share));
}

test.each([
  ['60 frames a second', () => 16.7],
  ['a phone that is saving power', () => 33.4],
  ['a hitch now and then', (_, frame) => (frame % 20 === 0 ? 900 : 16.7)],
])('the terrain stays sharp with %s', (_, intervalOf) => {
  expect(new Set(after(new DetailLevel(), 1000, intervalOf))).toEqual(new Set([1]));
});

test('a weak chip settles on the finest level that it can keep up, and sharpens when it has time again', () => {
  const detail = new DetailLevel();
  expect(new Set(after(detail, 1000, (share) => 100 * share * share).slice(20))).toEqual(new Set([0.5]));
  expect(after(detail, 1000, () => 16.7).at(-1)).toBe(1);
});
