import { expect, test } from 'vitest';
import { stream } from '../../shared/core/random.ts';
import { formatClock, formatDuration, parseDuration } from '../../shared/core/time.ts';
import { describeDamage } from '../../shared/gurps/body/damage.ts';
import { rollDice } from '../../shared/gurps/dice/roll.ts';
import { completeSheet } from '../../shared/gurps/sheet/sheet.ts';
import { sizeYards } from '../../shared/gurps/size.ts';
import { contestLead, judge } from '../../shared/gurps/dice/success.ts';
import { parryOf, thrustOf } from '../../shared/gurps/sheet/weapons.ts';
import { controlOf } from '../../shared/rules/limbo/holds/control.ts';
import { newWorld } from '../../shared/game/world.ts';

test.each([
  [3, 3, 'critical success'],
  [4, 3, 'critical success'],
  [5, 14, 'success'],
  [5, 15, 'critical success'],
  [6, 15, 'success'],
  [6, 16, 'critical success'],
  [7, 25, 'success'],
  [10, 10, 'success'],
  [11, 10, 'failure'],
  [15, 6, 'failure'],
  [16, 6, 'critical failure'],
  [17, 15, 'critical failure'],
  [17, 16, 'failure'],
  [17, 25, 'failure'],
  [18, 25, 'critical failure'],
])('B1: %i against %i is a %s', (total, target, result) => {
  expect(judge(total, target)).toBe(result);
});

const rolled = ([total, target]) => ({ margin: target - total, result: judge(total, target) });

test.each([
  [[8, 10], [11, 12], 'won'],
  [[10, 12], [12, 14], 'tied'],
  [[13, 12], [14, 10], 'won'],
  [[17, 20], [10, 10], 'lost'],
  [[4, 3], [17, 20], 'won'],
])('B2: %j against %j is %s', (first, second, outcome) => {
  expect(['lost', 'tied', 'won'][Math.sign(contestLead(rolled(first), rolled(second))) + 1]).toBe(outcome);
});

test('B3: the Size table runs both ways without end', () => {
  expect([-3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 11, 12, 30].map(sizeYards)).toEqual([
    0.7, 1, 1.5, 2, 3, 5, 7, 10, 15, 20, 150, 200, 200_000,
  ]);
});

test('B4: what a sheet leaves unsaid is derived', () => {
  expect(completeSheet({ name: 'A', st: 12, dx: 12, iq: 9, ht: 11 })).toMatchObject({
    hp: 12,
    fp: 11,
    will: 9,
    per: 9,
    speed: 5.75,
    move: 5,
    dodge: 8,
  });
});

test('B4: Combat Reflexes adds 1 to each defence that is worked out, and nothing to one that is given', () => {
  const defences = (fields) => {
    const sheet = completeSheet({ name: 'A', traits: { 'combat reflexes': 1 }, skills: { Shield: 12 }, ...fields });
    expect(completeSheet(sheet)).toEqual(sheet);
    return [sheet.dodge, parryOf(sheet), sheet.block];
  };
  const sword = { name: 'Sword', level: 14, damage: '1d cutting' };
  expect(defences({})).toEqual([9, 9, 10]);
  expect(defences({ attacks: [sword] })).toEqual([9, 11, 10]);
  expect(defences({ dodge: 8, block: 9, attacks: [{ ...sword, parry: 10 }] })).toEqual([8, 10, 9]);
});

test.each(
  Object.entries({
    0: '1d-6',
    10: '1d-2',
    40: '4d+1',
    45: '5d',
    50: '5d+2',
    54: '5d+2',
    55: '6d',
    60: '7d-1',
    65: '7d+1',
    70: '8d',
    75: '8d+2',
    80: '9d',
    95: '10d+2',
    100: '11d',
    109: '11d',
    110: '12d',
    10_000: '100d',
  }),
)('B9: ST %s thrusts for %s', (st, dice) => {
  expect(describeDamage(thrustOf(Number(st)))).toBe(`${dice} crushing`);
});

const control = (fields) => controlOf(completeSheet({ name: 'A', ...fields }));

test('L7: radius follows the score', () => {
  const scores = [8, 9, 10, 12, 14, 16, 18, 20, 25];
  expect(scores.map((iq) => control({ iq }).radiusYd)).toEqual([7, 10, 15, 30, 70, 150, 300, 700, 5000]);
  expect(scores.map((will) => control({ will, traits: { Anarch: 1 } }).radiusYd)).toEqual([
    50, 70, 100, 200, 500, 1000, 2000, 5000, 30_000,
  ]);
});

test('L6: an Anarch uses the higher of Will and Chaos Shaping and never IQ, however the names are typed', () => {
  const traits = { ' aNARCH ': 1 };
  expect(control({ iq: 18, will: 12, traits, skills: { 'chaos  shaping': 11 } })).toMatchObject({
    label: 'Will',
    score: 12,
  });
  expect(control({ will: 12, traits, skills: { 'CHAOS SHAPING': 13 } })).toMatchObject({
    label: 'Chaos Shaping',
    score: 13,
  });
});

test('L13: tiers change at 9, 14 and 18', () => {
  expect([8, 9, 13, 14, 17, 18].map((iq) => control({ iq }).tier)).toEqual([1, 2, 2, 3, 3, 4]);
});

test('secrets that seedrandom would confuse give different streams', () => {
  expect(stream('ab', 'dice')()).not.toBe(stream('abab', 'dice')());
});

test('durations read and print', () => {
  expect(['10s', '5m', '1h30m', '1h 5s', '0s'].map(parseDuration)).toEqual([10, 300, 5400, 3605, 0]);
  expect(['', '10', '1.5h', '-1s', '5s1m', 'soon'].map(parseDuration)).toEqual(Array(6).fill(null));
  expect([formatDuration(3605), formatClock(36_059)]).toEqual(['1h5s', '1:00:05']);
});

test('seeded 3d show all 216 throws evenly', () => {
  const play = { world: newWorld('fair'), typedDice: [] };
  const counts = new Map();
  for (let count = 0; count < 216 * 50; count++) {
    const key = rollDice(play, { id: 'roller' }, 3, 'test').faces.join('');
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  expect(counts.size).toBe(216);
  // The 99.9th percentile of chi-squared for 215 degrees of freedom.
  expect([...counts.values()].reduce((sum, count) => sum + (count - 50) ** 2 / 50, 0)).toBeLessThan(285);
});
