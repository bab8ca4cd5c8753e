import { expect, test } from 'vitest';
import { ANARCH, BREATHLESS, scene } from '../support/scene.ts';

const hurt = (table, amount, ...dice) => table.do('gm', { do: 'injure', who: 'A', amount }, ...dice);
const labels = (rolls) => rolls.map(({ label, test: { target } }) => `${label} ${target}`);

test('B6: shock takes up to 4 from IQ, for one maneuver', () => {
  const table = scene({ A: { iq: 14, hp: 19 } });
  hurt(table, 6);
  const targets = [0, 1, 2].map(() => {
    const [roll] = table.claim('A', {}, 16);
    table.wait(1);
    return roll.test.target;
  });
  expect(targets).toEqual([10, 14, 14]);
});

test('B6: shock never affects Will, and High Pain Threshold removes it', () => {
  for (const traits of [{ Anarch: 1 }, { 'High Pain Threshold': 1 }]) {
    const table = scene({ A: { iq: 12, traits } });
    hurt(table, 3);
    expect(table.claim('A')[0].test.target).toBe(12);
  }
});

test('B6: a wound above HP/2 stuns on a failed HT roll, and knocks out on a miss by 5', () => {
  expect(hurt(scene({ A: {} }), 5)).toEqual([]);
  const conditionsAfter = (total, fields = {}) => {
    const table = scene({ A: fields });
    hurt(table, 6, total);
    return table.named('A').conditions.toSorted();
  };
  expect(conditionsAfter(10)).toEqual([]);
  expect(conditionsAfter(14)).toEqual(['prone', 'stunned']);
  expect(conditionsAfter(15)).toEqual(['prone', 'unconscious']);
  expect(conditionsAfter(13, { traits: { 'High Pain Threshold': 1 } })).toEqual([]);
});

test('B6: the stunned take no maneuver, roll HT each second, and then spend two seconds getting up', () => {
  const table = scene({ A: {} });
  hurt(table, 6, 11);
  expect(table.refusal('A', { do: 'claim' })).toBe('A is stunned.');
  expect(labels(table.wait(2, 11, 10))).toEqual(['HT 10', 'HT 10']);
  table.walk('A', 100, 0);
  expect(table.conditions('A')).toEqual(['kneeling']);
  table.wait(3);
  expect([table.conditions('A'), table.at('A').x]).toEqual([[], 1 + 1 + 5]);
});

test('B6: one injury rolls concentration, then the major wound, then death at each multiple of HP', () => {
  const table = scene({ A: { will: 14, ht: 12 } });
  table.claim('A');
  expect(labels(hurt(table, 30, 9, 9, 9, 15))).toEqual(['Will 11', 'HT 12', 'HT 12', 'HT 12']);
  expect(table.named('A').conditions).toEqual(['dead']);
});

test('B6: at -5 x HP death needs no roll', () => {
  const table = scene({ A: {} });
  expect(hurt(table, 60)).toEqual([]);
  expect(table.named('A').conditions).toEqual(['dead']);
});

test('B6: at 0 HP or less, only a second of acting costs an HT roll, at -1 for each multiple below zero', () => {
  const table = scene({ A: {} });
  hurt(table, 21, 9, 9);
  expect(table.wait(5)).toEqual([]);
  expect(labels(table.claim('A', {}, 9, 9))).toEqual(['HT 9', 'IQ 10']);
  expect(labels(table.wait(2, 10))).toEqual(['HT 9']);
  expect([table.named('A').conditions, table.hold('A')]).toEqual([['prone', 'unconscious'], undefined]);
});

test('B6, B7: below a third of HP or of FP, Move and Dodge are halved, rounding up', () => {
  const table = scene({ A: { hp: 12 } });
  hurt(table, 8, 5);
  expect(table.view('A').self).toMatchObject({ move: 5, dodge: 8 });
  hurt(table, 1);
  expect(table.view('A').self).toMatchObject({ move: 3, dodge: 4 });
  table.named('A').fp = 3;
  expect(table.view('A').self).toMatchObject({ move: 2, dodge: 2 });
});

test('B7: at 0 FP a drowner rolls Will each second, and below it loses HP too', () => {
  const table = scene({ A: { will: 12 } }, { raw: 'water' });
  expect(table.wait(49)).toEqual([]);
  expect(labels(table.wait(2, 12, 13))).toEqual(['Will 12', 'Will 12']);
  expect(table.named('A')).toMatchObject({ fp: -1, hp: 9, conditions: ['prone', 'unconscious'] });
});

test('B7: a creature with no FP never tires, but dies after 240 s without air', () => {
  const table = scene({ A: { fp: null } }, { raw: 'mud' });
  table.wait(239);
  expect(table.named('A')).toMatchObject({ hp: 10, conditions: [] });
  table.wait(1);
  expect(table.named('A').conditions).toEqual(['dead']);
});

test('B7: one second of air restores the breath', () => {
  const table = scene({ A: {} }, { raw: 'water' });
  table.wait(39);
  table.do('gm', { do: 'pocket', substance: 'air', at: { x: 0, y: 0 }, radius: 2, seconds: 1 });
  table.wait(41);
  expect(table.named('A').fp).toBe(10);
  table.wait(1);
  expect(table.named('A').fp).toBe(9);
});

test('B8: DR stops corrosion, and wears by 1 for every 5 points', () => {
  const table = scene({ A: { dr: 1, ...BREATHLESS } }, { raw: 'soup' });
  table.wait(50);
  expect(table.view('A').self).toMatchObject({ hp: 10, dr: 0 });
  table.wait(10);
  expect(table.named('A').hp).toBe(9);
});

test('L3: fire burns for 1d-1 but at least 1, and magma for 3d less DR', () => {
  const [fire, magma] = [scene({ A: { hp: 30 } }, { raw: 'fire' }), scene({ A: { hp: 30, dr: 4 } }, { raw: 'magma' })];
  fire.wait(2, 1, 6);
  magma.wait(2, 4, 12);
  expect([fire.named('A').hp, magma.named('A').hp]).toEqual([24, 22]);
});

test('L3: ice takes 1 FP a minute', () => {
  const table = scene({ A: BREATHLESS }, { raw: 'ice' });
  table.wait(179);
  expect(table.named('A').fp).toBe(8);
});

test.each(['dust', 'smoke'])('L3, B10: %s brings a cough, which takes 1 from IQ until 10 s of clean air', (raw) => {
  const table = scene({ A: {} }, { raw });
  table.wait(20, 10, 11);
  expect(table.claim('A')[0].test).toMatchObject({ target: 9, modifiers: [{ reason: 'coughing', amount: -1 }] });
  table.wait(9);
  expect(table.named('A').conditions).toEqual(['coughing']);
  table.wait(1);
  expect(table.named('A').conditions).toEqual([]);
});

test('L3: leaving a substance does not reset its count', () => {
  const table = scene({ A: BREATHLESS });
  for (const seconds of [6, 4]) {
    expect(table.named('A').hp).toBe(10);
    table.do('gm', { do: 'pocket', substance: 'soup', at: { x: 0, y: 0 }, radius: 2, seconds });
    table.wait(60);
  }
  expect(table.named('A').hp).toBe(9);
});

test.each([
  ['air', {}, 60],
  ['fire', {}, 60],
  ['water', {}, 10],
  ['soup', { Amphibious: 1 }, 60],
  ['mud', {}, 10],
  ['earth', {}, 1],
  ['ice', {}, 1],
])('L3: in %s with %j, Move 6 covers %i yd in 10 s', (raw, traits, yards) => {
  const table = scene({ A: { move: 6, traits: { ...ANARCH.traits, ...traits } } }, { raw });
  table.walk('A', 500, 0);
  table.wait(10);
  expect(table.at('A').x).toBeCloseTo(yards);
});

test('B10: safe rest gives 1 FP in 10 minutes, and wakes the unconscious after 15', () => {
  const table = scene({ A: {} });
  table.named('A').fp = 5;
  table.do('gm', { do: 'condition', who: 'A', set: 'unconscious' });
  table.wait(899);
  expect(table.named('A')).toMatchObject({ fp: 6, conditions: ['prone', 'unconscious'] });
  table.wait(1);
  expect(table.named('A').conditions).toEqual(['prone']);
});

test("B10: a night's sleep heals 1 HP on an HT roll", () => {
  const table = scene({ A: {} });
  hurt(table, 3);
  table.do('gm', { do: 'condition', who: 'A', set: 'asleep' });
  table.wait(8 * 3600, 10);
  table.do('gm', { do: 'night' }, 11);
  expect(table.named('A').hp).toBe(8);
});
