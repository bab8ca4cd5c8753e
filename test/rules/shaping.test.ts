import { expect, test } from 'vitest';
import { ANARCH, scene } from '../support/scene.ts';

const TOUGH = { dr: 99, traits: { "Doesn't Breathe": 1 } };
const features = (table) => table.islands().flatMap(({ edits }) => edits.flatMap(({ feature }) => feature ?? []));
const pocket = (table, substance, x, more = {}) =>
  table.do('gm', { do: 'pocket', substance, at: { x, y: 0 }, radius: 3, ...more });

/** A holds 70 yd of earth and air, and B has won 15 yd of it, around x = 30. */
function nested() {
  const table = scene({ A: { iq: 14, ...TOUGH }, B: { at: [30, 0], ...TOUGH } }, { raw: 'mud' });
  table.claim('A');
  table.wait(70);
  return Object.assign(table, { contest: () => table.claim('B', {}, 5, 16) });
}

test('L12: ground and medium are separate layers', () => {
  const table = scene({ A: TOUGH });
  table.claim('A', { ground: 'ice', medium: 'smoke' });
  table.wait(15);
  table.do('A', { do: 'shape', ground: 'none' });
  table.wait(5);
  expect([table.terrain(5), table.terrain(6)]).toMatchObject([
    { ground: null, medium: 'smoke' },
    { ground: 'ice', medium: 'smoke' },
  ]);
});

test('L12: a change spreads from where the shaper stood, not from where he walks to', () => {
  const table = nested();
  table.do('A', { do: 'shape', medium: 'water' });
  table.walk('A', 10, 0);
  table.wait(10);
  expect([-10, 10, 11].map((x) => table.terrain(x).medium)).toEqual(['water', 'water', 'air']);
});

test('L12: a fill passes by the ground of a higher hold', () => {
  const table = nested();
  table.contest();
  table.do('A', { do: 'shape', medium: 'fire' });
  table.wait(80);
  expect([14, 16, 44, 46].map((x) => table.terrain(x).medium)).toEqual(['fire', 'air', 'air', 'fire']);
});

test('L12: winning ground stops a fire that is spreading into it, and leaves what had already burned', () => {
  const table = nested();
  table.do('A', { do: 'shape', medium: 'fire' });
  table.wait(20);
  table.contest();
  table.wait(60);
  expect([19, 21, 44, 46].map((x) => table.terrain(x).medium)).toEqual(['fire', 'air', 'air', 'fire']);
});

test('L12: a fill enters ground that a higher hold gave up before the front came', () => {
  const table = nested();
  table.contest();
  table.do('A', { do: 'shape', medium: 'fire' });
  table.wait(5);
  table.do('B', { do: 'release' });
  table.wait(80);
  expect(table.terrain(30).medium).toBe('fire');
});

test("L14: ground that has gone raw takes the walker's own fill, not what it once was", () => {
  const table = nested();
  table.do('A', { do: 'shape', medium: 'fire' });
  table.wait(70);
  table.contest();
  table.do('B', { do: 'shape', medium: 'air' });
  table.do('A', { do: 'release' });
  table.wait(5);
  expect([table.terrain(40).medium, table.terrain(50).medium]).toEqual(['fire', 'mud']);
  table.wait(10);
  table.walk('B', 50, 0);
  table.wait(20);
  expect(table.terrain(60).medium).toBe('air');
});

test('L13: a feature outlasts its maker while a hold covers it', () => {
  const table = nested();
  for (const x of [-20, 25]) table.do('A', { do: 'shape', feature: 'hut', at: { x, y: 0 } });
  table.wait(30);
  table.contest();
  expect(table.refusal('A', { do: 'shape', feature: 'well', at: { x: 30, y: 0 } })).toMatch(
    /not on ground that A controls/,
  );
  table.do('A', { do: 'release' });
  expect(features(table)).toEqual(['hut']);
  table.walk('B', 45, 0);
  table.wait(15);
  expect(features(table)).toEqual([]);
});

test('L13: new ground wipes out a feature as it passes, and a new medium does not', () => {
  const table = nested();
  table.do('A', { do: 'shape', feature: 'pond', at: { x: 10, y: 0 } });
  table.do('A', { do: 'shape', medium: 'smoke' });
  table.wait(80);
  expect(table.terrain(10).ground).toBe('water');
  table.do('A', { do: 'shape', ground: 'mud' });
  table.wait(9);
  expect(features(table)).toEqual(['pond']);
  table.wait(1);
  expect(features(table)).toEqual([]);
});

test('finished fills leave no pile of edits behind', () => {
  const table = nested();
  table.contest();
  for (let round = 0; round < 20; round++) {
    for (const name of ['A', 'B'])
      table.do(name, { do: 'shape', medium: round % 2 ? 'air' : 'smoke', ground: round % 3 ? 'ice' : 'mud' });
    table.wait(75);
  }
  expect(table.islands()[0].edits).toEqual([]);
});

test('L5: pockets lie later over earlier, under shaped ground, and stay put', () => {
  const table = scene({ A: ANARCH }, { drift: true });
  pocket(table, 'fire', 5);
  pocket(table, 'ice', 8);
  expect([4, 6].map((x) => table.terrain(x).medium)).toEqual(['fire', 'ice']);
  table.claim('A', { radius: 10, medium: 'water' });
  table.do('gm', { do: 'drift', who: 'A', heading: 0 });
  table.wait(7);
  expect(table.terrain(0, 4).medium).toBe('water');
  table.wait(20);
  expect(table.terrain(4).medium).toBe('fire');
});

test('L5: a pocket over an island replaces its terrain at once, and rides with it until it is reshaped', () => {
  const table = scene({ A: {} }, { drift: true });
  table.claim('A');
  table.do('gm', { do: 'drift', who: 'A', heading: 90 });
  table.wait(20);
  pocket(table, 'fire', 30, { over: true });
  expect(table.terrain(30).medium).toBe('fire');
  table.wait(100);
  expect(table.terrain(130).medium).toBe('fire');
  table.do('A', { do: 'shape', medium: 'air' });
  table.wait(10);
  expect(table.terrain(140).medium).toBe('air');
});

/** A has 10 yd of earth and air, and has just enlarged it to 70. */
function enlarged() {
  const table = scene({ A: { iq: 14 } }, { raw: 'soup' });
  table.claim('A', { radius: 10 });
  table.wait(20);
  table.do('A', { do: 'claim' });
  table.wait(10);
  return table;
}

test('L14: ground that has been filled stays so when the holder walks on', () => {
  const table = enlarged();
  table.walk('A', 50, 0);
  table.wait(3);
  table.do('A', { do: 'shape', medium: 'smoke' });
  table.wait(5);
  expect(table.terrain(-19)).toMatchObject({ medium: 'air', ground: 'earth' });
});

test('L12: a change of ground does not hold back the spreading air', () => {
  const table = enlarged();
  table.do('A', { do: 'shape', ground: 'ice' });
  table.wait(10);
  expect([table.terrain(10), table.terrain(30)]).toMatchObject([{ ground: 'ice' }, { medium: 'air' }]);
});

test('L5: the part of a pocket that misses the island lies on raw Limbo', () => {
  const table = scene({ A: {} });
  table.claim('A');
  table.wait(15);
  pocket(table, 'fire', 16, { over: true });
  expect([12, 14, 18].map((x) => table.terrain(x).medium)).toEqual(['air', 'fire', 'fire']);
});

test('fills cannot be piled up without end', () => {
  const table = scene({ A: {} });
  table.claim('A');
  for (let count = 1; count < 30; count++) table.do('A', { do: 'shape', medium: 'air' });
  expect(table.refusal('A', { do: 'shape', medium: 'air' })).toMatch(/30 fills are already spreading/);
});
