import { expect, test } from 'vitest';
import { scene } from '../support/scene.ts';

function rollers(rulings = { realDice: true }) {
  const table = scene({ A: { will: 12 }, B: { at: [1, 0], iq: 12 } }, rulings);
  for (const name of ['A', 'B']) table.do(name, { do: 'orders', typesDice: true });
  return table;
}

test('until the GM allows real dice, the table rolls', () => {
  expect(rollers({}).do('A', { do: 'claim' })).toMatchObject([{ how: 'rolled' }]);
});

test('a claim waits for the typed total, which must be possible', () => {
  const table = rollers();
  expect(table.do('A', { do: 'claim' })).toEqual([]);
  const [prompt] = table.world.prompts;
  expect(prompt.text).toBe('A: roll 3d against IQ 10, for control of Limbo.');
  for (const option of ['2', '19', '7.5', ''])
    expect(table.refusal('A', { do: 'answer', prompt: prompt.id, option })).toBe('3d can show from 3 to 18.');
  table.wait(1);
  expect(table.refusal('A', { do: 'claim' })).toMatch(/waiting for its dice/);
  expect(table.answer('A', '9')).toMatchObject([{ total: 9, how: 'typed' }]);
  expect(table.holderAt(0)).toBe('A');
});

test('each side of a contest types its own roll, and the question survives a save', () => {
  const table = rollers();
  table.claim('A');
  table.do('B', { do: 'claim' });
  table.answer('B', '8');
  Object.assign(table.world, JSON.parse(JSON.stringify(table.world)));
  expect([table.view('B').prompts, JSON.stringify(table.view('A').prompts)]).toEqual([
    {},
    expect.not.stringContaining('thrown'),
  ]);
  expect(table.answer('A', '11').map(({ who, total }) => [who, total])).toEqual([
    ['B', 8],
    ['A', 11],
  ]);
  expect(table.holderAt(0)).toBe('B');
});

test('Will-3 is asked for, and rolled by the table if the clock runs on', () => {
  const table = rollers();
  table.claim('A');
  table.do('gm', { do: 'injure', who: 'A', amount: 1 });
  expect(table.wait(19)).toEqual([]);
  expect(table.wait(1)).toMatchObject([{ label: 'Will', how: 'rolled', test: { target: 9 } }]);
});

test('a claim whose moment has passed takes nothing', () => {
  const table = rollers();
  table.do('A', { do: 'claim' });
  table.claim('B');
  table.answer('A', '3');
  expect([table.hold('A'), table.log.at(-1).gm.text]).toEqual([undefined, 'The claim of A comes too late.']);
});

test('a hold that is frozen while a contest waits for dice is not lost', () => {
  const table = rollers();
  table.claim('A');
  table.do('B', { do: 'claim' });
  table.do('gm', { do: 'freeze', who: 'A' });
  table.answer('B', '3');
  table.answer('A', '18');
  expect(table.holderAt(0)).toBe('A');
});
