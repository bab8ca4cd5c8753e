import { expect, test } from 'vitest';
import { distance } from '../../shared/space/vector.ts';
import { scene } from '../support/scene.ts';

function down(rulings) {
  const table = scene({ Ann: { move: 6 }, Bob: { at: [1, 0] }, Far: { at: [9, 0] } }, rulings);
  table.do('gm', { do: 'grant', who: 'Far', radius: 60 });
  table.wait(60);
  table.do('gm', { do: 'condition', who: 'Bob', set: ['unconscious'] });
  table.named('Bob').hp = -4;
  return table;
}

test('B16: a load that comes round is put down at once, and can walk off', () => {
  const table = down();
  table.do('Ann', { do: 'carry', target: 'Bob' });
  table.do('gm', { do: 'restore', who: 'Bob' });
  expect(table.named('Ann').carrying).toBeNull();
  table.walk('Bob', 0, 3);
  table.wait(3);
  expect(table.at('Bob').y).toBeCloseTo(3);
});

test('B16: a carrier has half Move and no other maneuver, and its load stays where it is put down', () => {
  const table = down();
  expect(table.refusal('Ann', { do: 'carry', target: 'Far' })).toContain('helpless');
  table.do('Ann', { do: 'carry', target: 'Bob' });
  table.wait(1);
  expect(table.refusal('Ann', { do: 'attack', target: 'Bob' })).toContain('carrying');
  table.walk('Ann', 0, 30);
  table.wait(4);
  expect([table.at('Ann').y, distance(table.at('Ann'), table.at('Bob'))]).toEqual([expect.closeTo(12, 0), 0]);
  table.do('Ann', { do: 'stop' });
  table.wait(1);
  table.do('Ann', { do: 'putDown' });
  table.wait(1);
  table.walk('Ann', 0, 30);
  table.wait(5);
  expect(table.at('Bob').y).toBeCloseTo(12, 0);
});

test('B16: ten seconds of tending wake someone at 1 HP, and a step breaks it off', () => {
  const table = down({ tending: true });
  table.do('Ann', { do: 'tend', target: 'Bob' });
  table.wait(5);
  table.walk('Ann', 0.5, 0.5);
  table.wait(10);
  expect(table.conditions('Bob')).toContain('unconscious');
  table.do('Ann', { do: 'tend', target: 'Bob' });
  table.wait(9);
  expect(table.conditions('Bob')).toContain('unconscious');
  table.wait(1);
  expect([table.conditions('Bob').includes('unconscious'), table.named('Bob').hp]).toEqual([false, 1]);
});

test('B16: tending is a ruling', () => {
  expect(down().refusal('Ann', { do: 'tend', target: 'Bob' })).toBe('At this table, tending does not wake anyone.');
});

test('G10: a draught can be given to someone within reach', () => {
  const table = down();
  table.make({ do: 'addThing', who: 'Ann', thing: 'Cordial', effect: 'heal 5' });
  expect(table.refusal('Ann', { do: 'use', thing: 'Cordial', target: 'Far' })).toContain('within reach');
  table.do('Ann', { do: 'use', thing: 'Cordial', target: 'Bob' });
  expect(table.named('Bob').hp).toBe(1);
});
