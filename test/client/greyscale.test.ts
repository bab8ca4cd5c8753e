// The substances as someone sees them who cannot tell colours apart.
import { expect, test } from 'vitest';
import { colourAt, LIGHTS, LOOKS } from '../../client/map/art/substances.ts';
import { GRASS } from '../../client/map/art/tiles.ts';
import { SUBSTANCES } from '../../shared/rules/limbo/substances.ts';

/** About as many pixels as a tile has on the map. */
const SIDE = 192;

const greyOf = ([red, green, blue]) => 0.299 * red + 0.587 * green + 0.114 * blue;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function measure(substance, light) {
  const greys = Array.from({ length: SIDE * SIDE }, (_, at) =>
    greyOf(colourAt(substance, light, LOOKS[substance].pattern((at % SIDE) / SIDE, Math.floor(at / SIDE) / SIDE))),
  );
  const brightness = mean(greys);
  const contrast = Math.sqrt(mean(greys.map((grey) => (grey - brightness) ** 2)));
  const changeOver = (step) => mean(greys.map((grey, at) => Math.abs(grey - greys[(at + step) % greys.length])));
  return {
    brightness,
    contrast,
    /** How fine the pattern is, and how far it runs across more than down. */
    grain: (changeOver(1) + changeOver(SIDE)) / contrast,
    streaks: changeOver(SIDE) / changeOver(1),
    brightest: Math.max(...greys),
  };
}

test.each(LIGHTS)('any two %s substances differ by half again in brightness, contrast, grain or streaks', (light) => {
  const measured = SUBSTANCES.map((name) => ({ name, ...measure(name, light) }));
  const isApart = (a, b) =>
    ['brightness', 'contrast', 'grain', 'streaks'].some((key) => Math.max(a[key] / b[key], b[key] / a[key]) >= 1.5);
  const alike = measured.flatMap((a, index) =>
    measured.slice(index + 1).flatMap((b) => (isApart(a, b) ? [] : [[a, b]])),
  );
  expect(alike).toEqual([]);
});

test('raw Limbo is darker than grass, and what burns has the brightest spots', () => {
  const measured = SUBSTANCES.map((name) => ({ name, ...measure(name, 'raw') }));
  expect(measured.filter(({ name, brightness }) => name !== 'fire' && brightness > 0.85 * greyOf(GRASS))).toEqual([]);
  const brightest = measured.toSorted((a, b) => b.brightest - a.brightest).slice(0, 2);
  expect(new Set(brightest.map(({ name }) => name))).toEqual(new Set(['fire', 'magma']));
});
