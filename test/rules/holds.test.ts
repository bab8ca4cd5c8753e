import { expect, test } from 'vitest';
import { distance } from '../../shared/space/vector.ts';
import { ANARCH, scene } from '../support/scene.ts';

const FOE = { player: false };

test('L8: a claim may ask for less than its radius, but not for more', () => {
  expect(scene({ A: {} }).refusal('A', { do: 'claim', radius: 16 })).toBe('With IQ 10, A can hold at most 15 yd.');
});

test('B1: nobody may try a claim below 3', () => {
  expect(scene({ A: { iq: 2 } }).refusal('A', { do: 'claim' })).toMatch(/nothing below 3/);
});

test('L8: an Anarch claims once a second, and runs on at full Move', () => {
  const table = scene({ A: ANARCH });
  table.walk('A', 100, 0);
  table.claim('A');
  expect(table.refusal('A', { do: 'claim' })).toMatch(/already acted/);
  table.wait(4);
  expect(table.at('A').x).toBe(20);
});

test('L8, L14: claiming again changes the radius with no roll, and fills from the old edge', () => {
  const table = scene({ A: { iq: 12 } }, { raw: 'water' });
  table.claim('A', { radius: 10 });
  table.wait(60);
  expect(table.do('A', { do: 'claim' })).toEqual([]);
  table.wait(5);
  expect([15, 15.5].map((x) => table.terrain(x).medium)).toEqual(['air', 'water']);
  table.do('A', { do: 'claim', radius: 5 });
  expect(table.terrain(6)).toMatchObject({ hold: undefined, medium: 'water' });
});

test('L9: each attempt not won costs 1, for a minute', () => {
  const table = scene({ A: {}, B: { iq: 12, at: [1, 0] } });
  table.claim('A');
  const targets = [1, 1, 58, 1].map((seconds) => {
    const [roll] = table.claim('B', {}, 16, 5);
    table.wait(seconds);
    return roll.test.target;
  });
  expect(targets).toEqual([12, 11, 10, 10]);
});

test('L9: a claim against a hold must touch it, and a win makes the two islands one', () => {
  const table = scene({ A: {}, B: { at: [28, 0] } });
  table.claim('A');
  table.claim('B', { radius: 10 });
  table.wait(1);
  const against = table.hold('A').id;
  expect(table.refusal('B', { do: 'claim', against, radius: 10 })).toMatch(/would not touch/);
  table.claim('B', { against }, 8, 12);
  expect([table.holderAt(14), table.holderAt(12), table.islands().length]).toEqual(['B', 'A', 1]);
});

test("L9: a winner starts no fill, and the raw ground that he adds fills like the island's", () => {
  const table = scene({ A: {}, B: { iq: 12, at: [5, 0] } }, { raw: 'water' });
  table.claim('A', { ground: 'ice' });
  table.wait(20);
  table.claim('B', {}, 8, 12);
  expect([table.terrain(-14).ground, table.terrain(30).medium]).toEqual(['ice', 'water']);
  table.wait(15);
  expect([table.terrain(30).ground, table.terrain(31).ground]).toEqual(['ice', null]);
});

test('L9: an island whose holds no longer touch splits, and each part keeps its ground', () => {
  const table = scene({ A: {}, B: { at: [10, 0] } }, { raw: 'water' });
  table.claim('A');
  table.wait(15);
  table.claim('B', {}, 8, 12);
  table.walk('B', 31, 0);
  table.wait(20);
  expect(table.islands()).toHaveLength(1);
  table.wait(1);
  expect([table.islands().length, table.terrain(-14).ground, table.terrain(45).ground]).toEqual([2, 'earth', 'earth']);
});

test('L10: asking opens a prompt, whose answer makes the claim a plain roll that ends no hold', () => {
  const table = scene({ A: {}, B: { iq: 14, at: [1, 0] } });
  table.claim('A');
  table.do('B', { do: 'ask' });
  const [prompt] = Object.keys(table.view('A').prompts);
  expect(table.view('B').prompts).toEqual({});
  expect(table.refusal('B', { do: 'answer', prompt, option: 'Consent' })).toMatch(/no longer open/);
  table.do('A', { do: 'answer', prompt, option: 'Consent' });
  expect(table.claim('B')).toHaveLength(1);
  expect([table.holderAt(0), table.hold('A').radiusYd]).toEqual(['B', 15]);
});

test('L10: a prompt that nobody answers takes its default', () => {
  const table = scene({ A: {}, B: { at: [1, 0] } });
  table.claim('A');
  table.do('B', { do: 'ask' });
  table.wait(20);
  expect([table.world.prompts, table.view('B').self.claim.kind]).toEqual([[], 'contest']);
});

function meeting(other) {
  const table = scene({ A: { iq: 12 }, B: { at: [50, 0], ...other } }, { drift: true });
  table.claim('A');
  table.wait(1);
  table.claim('B');
  table.do('gm', { do: 'drift', who: 'A', heading: 90 });
  table.do('gm', { do: 'drift', who: 'B', heading: 'pinned' });
  return table;
}

test("L11, L15: friends' islands merge with no roll, and keep the older heading", () => {
  const table = meeting({});
  expect(table.wait(30)).toEqual([]);
  expect(table.world.frames[table.hold('B').island].velocity).toEqual({ x: 1, y: 0 });
  expect(table.islands()).toHaveLength(1);
});

test('L11: overlapping edges cause no roll, and a tie leaves the covered holder on top', () => {
  const table = meeting(FOE);
  expect(table.wait(15)).toEqual([]);
  expect(table.wait(60, 10, 8).map(({ who }) => who)).toEqual(['A', 'B']);
  expect(table.holderAt(table.at('B').x)).toBe('B');
});

test('L14: an ordinary holder steps 1 yd a second, and his ground follows him', () => {
  const table = scene({ A: {} }, { raw: 'water' });
  table.claim('A');
  table.wait(15);
  table.walk('A', 100, 0);
  table.wait(40);
  expect([table.at('A').x, table.terrain(55).ground, table.terrain(24).medium]).toEqual([40, 'earth', 'water']);
  expect(table.islands()[0].edits).toEqual([]);
});

test.each(['asleep', 'stunned', 'unconscious', 'dead'])('L14: being %s ends an ordinary hold', (set) => {
  const table = scene({ A: {} });
  table.claim('A');
  table.do('gm', { do: 'condition', who: 'A', set });
  expect([table.hold('A'), table.islands(), table.world.frames]).toEqual([undefined, [], {}]);
});

test('L15: an island drifts at 1 yd a second, and takes a new heading after 2 to 12 whole minutes', () => {
  const table = scene({ A: {} }, { drift: true });
  table.claim('A');
  table.wait(100);
  expect(distance(table.at('A'), { x: 0, y: 0 })).toBeCloseTo(100);
  const turns = new Set([0]);
  for (let minute = 0; minute < 120; minute++) {
    table.wait(60);
    turns.add(Object.values(table.world.frames)[0].sinceTick / 600);
  }
  const gaps = [...turns].slice(1).map((minute, index) => minute - [...turns][index]);
  expect(gaps.length).toBeGreaterThan(9);
  expect(gaps.every((gap) => Number.isInteger(gap) && gap >= 2 && gap <= 12)).toBe(true);
});

test('L15: someone who walks off an island is left behind, at the spot he aimed for', () => {
  const table = scene({ A: {}, B: { at: [1, 0] } }, { drift: true });
  table.claim('A');
  table.do('gm', { do: 'drift', who: 'A', heading: 0 });
  table.walk('B', 40, 0);
  table.wait(60);
  expect(table.at('B')).toEqual({ x: 40, y: 0 });
});

test('L16: a sleeping Anarch resists a contest, and his shaping goes on when he wakes', () => {
  const table = scene({ A: { will: 14, ...ANARCH }, B: { at: [1, 0] } }, { raw: 'water' });
  table.claim('A');
  table.wait(5);
  table.do('gm', { do: 'condition', who: 'A', set: 'asleep' });
  table.wait(30);
  expect(table.claim('B', {}, 10, 10)[1].test.target).toBe(14);
  table.do('gm', { do: 'condition', who: 'A', clear: 'asleep' });
  table.wait(2);
  expect([7, 7.5].map((x) => table.terrain(x).medium)).toEqual(['air', 'water']);
});

test("L16: an Anarch is spared by pockets and his own fire, but not by another's", () => {
  const table = scene({ A: ANARCH, B: { at: [2, 0], dr: 9 } });
  table.claim('A', { medium: 'fire' });
  table.wait(3);
  table.do('gm', { do: 'pocket', substance: 'magma', at: { x: 0, y: 0 }, radius: 1, over: true, seconds: 3 });
  table.wait(5);
  expect(table.named('A').hp).toBe(10);
  table.claim('B', { medium: 'fire' }, 5, 15);
  table.wait(2, 3, 4, 3);
  expect(table.named('A').hp).toBe(7);
});
