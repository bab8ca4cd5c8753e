import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { FIRST_MINUTE, lastReroll } from '../../shared/rules/limbo/raw/clock.ts';
import { areaAt, areasTouching, forgetRawField, gapsOf } from '../../shared/rules/limbo/raw/field.ts';
import { substanceFor } from '../../shared/rules/limbo/raw/table.ts';
import { isChurning } from '../../shared/rules/limbo/raw/rerolls.ts';
import { SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import { distance } from '../../shared/space/vector.ts';
import { newWorld } from '../../shared/game/world.ts';

const MINUTE = 600;
const around = (radiusYd, tick = 0, secret = 'plane') => areasTouching(secret, { x: 0, y: 0, radiusYd }, tick);

/** Every reroll of many areas over ten hours, each with the minutes to its next. */
const history = around(120).flatMap(({ area }) => {
  const rerolls = [area.rerollAt(area.rerollAt(0).nextTick)];
  while (rerolls.at(-1).nextTick < 600 * MINUTE) rerolls.push(area.rerollAt(rerolls.at(-1).nextTick));
  return rerolls;
});

const chiSquared = (values, odds) =>
  Object.entries(odds).reduce((sum, [value, share]) => {
    const expected = values.length * share;
    return sum + (values.filter((each) => String(each) === value).length - expected) ** 2 / expected;
  }, 0);

const TABLE_ODDS = Object.fromEntries(
  SUBSTANCES.map((substance) => [substance, substance === 'soup' ? 1 / 4 : 1 / 12]),
);

test('L1: the table reads as printed, with 2-6 taken as 4-6', () => {
  const row = (first) => [1, 2, 3, 4, 5, 6].map((second) => substanceFor([first, second]));
  for (const first of [1, 2, 3]) expect(row(first)).toEqual(['air', 'earth', 'fire', 'water', 'dust', 'magma']);
  for (const first of [4, 5, 6]) expect(row(first)).toEqual(['mud', 'ice', 'smoke', 'soup', 'soup', 'soup']);
});

test('L2: a timer looked up at any minute equals a full replay', () => {
  for (let area = 0; area < 20; area++) {
    const [replayed, looked] = [gapsOf('replay', `${area},0`), gapsOf('replay', `${area},0`)];
    let last = FIRST_MINUTE;
    for (let minute = -1; minute < 200_000; minute += minute < 200 ? 1 : 997) {
      while (last + replayed(last) <= minute) last += replayed(last);
      expect(lastReroll(looked, minute)).toBe(last);
    }
  }
});

test('L2: timers that never agree are replayed from the start', () => {
  expect(lastReroll(() => 12, 5000)).toBe(FIRST_MINUTE + 12 * Math.floor((5000 - FIRST_MINUTE) / 12));
});

test('L2: a cold look at hour 500,000 agrees with following the timer there from a day before', () => {
  const tick = 500_000 * 60 * MINUTE;
  for (const { area } of around(15, tick)) {
    let followed = area.rerollAt(tick - 1440 * MINUTE);
    while (followed.nextTick <= tick) followed = area.rerollAt(followed.nextTick);
    forgetRawField();
    expect(
      around(15, tick)
        .find((each) => each.area.id === area.id)
        .area.rerollAt(tick),
    ).toEqual(followed);
  }
});

// The bounds are the 99.9th percentiles of chi-squared for 10 and 9 degrees of freedom.
test('L2: the gaps are whole minutes and follow 2d', () => {
  const gaps = history.map(({ tick, nextTick }) => (nextTick - tick) / MINUTE);
  const odds = Object.fromEntries(
    [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((sum) => [sum, (6 - Math.abs(sum - 7)) / 36]),
  );
  expect(gaps.length).toBeGreaterThan(30_000);
  expect(gaps.every((gap) => gap in odds)).toBe(true);
  expect(chiSquared(gaps, odds)).toBeLessThan(29.6);
});

test('L1: rerolls follow the table, and so does what is on top at scattered points', () => {
  expect(
    chiSquared(
      history.map(({ substance }) => substance),
      TABLE_ODDS,
    ),
  ).toBeLessThan(27.9);
  const onTop = Array.from(
    { length: 2400 },
    (_, index) => areaAt('plane', { x: index * 31, y: 0 }, 0).rerollAt(0).substance,
  );
  expect(chiSquared(onTop, TABLE_ODDS)).toBeLessThan(27.9);
});

test('L2: areas reroll on every second of the minute, and churn for the 5 s before', () => {
  expect(new Set(history.map(({ tick }) => (tick % MINUTE) / 10)).size).toBe(60);
  const [reroll] = history;
  expect([51, 50, 1].map((ticks) => isChurning({ ...newWorld(''), tick: reroll.nextTick - ticks }, reroll))).toEqual([
    false,
    true,
    true,
  ]);
});

test('the plane has no holes, near or far, early or late', () => {
  const random = seedrandom('holes');
  for (const [centre, tick] of [
    [0, 0],
    [0, 777],
    [-5000, 12_345],
    [9e8, 99],
    [0, 500_000 * 60 * MINUTE],
  ]) {
    for (let count = 0; count < 4000; count++) {
      const point = { x: centre + random() * 100, y: centre + random() * 100, radiusYd: 0 };
      const nearest = Math.min(...areasTouching('plane', point, tick).map(({ disc }) => distance(disc, point)));
      expect(nearest).toBeLessThanOrEqual(10);
    }
  }
});

test('L2: areas drift about 2 yd a minute, and travel rather than wobble', () => {
  const movedBy = (minutes) => {
    const later = new Map(around(200, minutes * MINUTE).map(({ area, disc }) => [area.id, disc]));
    return around(60).map(({ area, disc }) => distance(disc, later.get(area.id)));
  };
  const steps = movedBy(1);
  expect(steps.reduce((sum, step) => sum + step) / steps.length).toBeCloseTo(2, 0);
  expect(Math.min(...movedBy(30))).toBeGreaterThan(45);
});

test('the generator is part of the save format, and gives these outputs for ever', () => {
  const probes = [
    [0, 0, 0],
    [123.4, -56.7, 98_765],
    [-1e6, 1e6, 1e10],
  ].map(([x, y, tick]) => {
    const area = areaAt('golden', { x, y }, tick);
    const { tick: since, dice } = area.rerollAt(tick);
    return `${area.id} ${area.height} ${JSON.stringify(area.legAt(tick).to)} ${since} ${dice.join('')}`;
  });
  expect(probes).toMatchInlineSnapshot(`
    [
      "0,0 678158492 {"x":1.36,"y":-1.29} -460 44",
      "41,-23 459309564 {"x":354.44,"y":-238.16} 93880 42",
      "2737213,-1617561 979218834 {"x":23141188.94,"y":-16810187.58} 9999999450 64",
    ]
  `);
});
