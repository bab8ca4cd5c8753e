import { expect, test } from 'vitest';
import { scene } from '../support/scene.ts';

const OSWIN = {
  dx: 12,
  per: 11,
  skills: {
    'Fast-Draw (Knife)': 14,
    'Fast-Talk': 9,
    'Guns (Rifle) 2': 5,
    'Guns (Pistol)': 13,
    'Guns (Rifle)': 11,
    Will: 10,
    'Will-Working': 15,
    'Sword!': 16,
  },
};

function say(text, ...dice) {
  const table = scene({ Oswin: OSWIN });
  const rolls = table.do('Oswin', { do: 'say', text }, ...dice);
  return { rolls, text: table.log.at(-1).gm.text };
}

test.each([
  ['2d+1d+3-1', [10], 12],
  ['2d + 1 - 4 + 2', [7], 6],
  ['3+2d', [7], 10],
  ['1d20+1d4-1d+2', [15, 3, 4], 16],
  ['2d+1 cut', [7], 8],
  ['1d-2 - the Falling Rock', [4], 2],
])('/roll %s showing %j comes to %i', (typed, dice, result) => {
  expect(say(`/roll ${typed}`, ...dice).text).toBe(`Oswin rolls ${typed}: ${result}.`);
});

test('a damage type may touch the dice', () => {
  expect(say('/roll 2d+1cut', 7).text).toBe('Oswin rolls 2d+1 cut: 8.');
});

test.each([
  ['Fast-Draw (Knife) -2', 'Fast-Draw (Knife)', 12],
  ['fast draw knife−2+1', 'Fast-Draw (Knife)', 13],
  ['fast-draw - 2', 'Fast-Draw (Knife)', 12],
  ['Fast-Talk to get past the guard', 'Fast-Talk', 9],
  ['guns (rifle)+1', 'Guns (Rifle)', 12],
  ['guns (rifle) -2', 'Guns (Rifle)', 9],
  ['will-working', 'Will-Working', 15],
  ['sword! -1', 'Sword!', 15],
  ['Perception', 'Per', 11],
  ['DX -2 for the dark, -1 for the rain', 'DX', 9],
  ['3d6 vs. dx-1', 'DX', 11],
  ['vs 12', 'target', 12],
  ['3d <= 14 - 2 + 1 Diplomacy', 'target', 13],
  ['3d against 12', 'target', 12],
])('/roll %s is against %s at %i', (typed, label, target) => {
  expect(say(`/roll ${typed}`, 9).rolls).toMatchObject([{ label, test: { target } }]);
});

test.each([
  'Guns',
  'Fast-Draw (Sword)',
  'fast-draw sword',
  'Flying',
  'DX 12',
  'DX+1d',
  '12',
  '3d 12',
  '3d vs',
  '3d vs 12.5',
  '4d6kh3',
  '2d +1.5',
  '2d - 1d4.5',
  '2d + fire',
  '6dx2+1',
])('/roll %s is refused in its own words, and not taken for something else', (typed) => {
  expect(scene({ Oswin: OSWIN }).refusal('Oswin', { do: 'say', text: `/roll ${typed}` })).toContain(
    `"${typed}" is not a roll`,
  );
});

test('the limit on dice is for all the terms together, and only 3d has a target', () => {
  const refusal = (text) => scene({ Oswin: OSWIN }).refusal('Oswin', { do: 'say', text });
  expect(['/roll 60d+41d4', '/roll 2d vs 12', '/roll DX-10'].map(refusal)).toEqual([
    'Roll from 1 to 100 dice.',
    'Only plain 3d can be rolled against a target.',
    expect.stringContaining('nothing below 3'),
  ]);
});

test('the log has every face, and the sides of each kind of die', () => {
  expect(say('/roll 20d10+2d').rolls).toMatchObject([
    { count: 20, sides: 10, faces: { length: 20 } },
    { count: 2, faces: { length: 2 } },
  ]);
});

test('a roll by name is hindered as the same roll from the sheet is', () => {
  const table = scene({ Oswin: OSWIN });
  table.do('gm', { do: 'condition', who: 'Oswin', set: ['coughing'] });
  expect(table.do('Oswin', { do: 'say', text: '/roll DX' })[0].test.target).toBe(9);
});
