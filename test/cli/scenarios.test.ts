import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readScenario } from '../../server/cli/scenario/read.ts';
import { runScenario } from '../../server/cli/scenario/run.ts';
import { ROOT } from '../support/server.ts';

const FOLDER = join(ROOT, 'test/scenarios');
const run = async (yaml) => runScenario(readScenario(yaml));
const withSteps = (...steps) =>
  [
    'rulings: {raw: air}',
    'creatures:',
    '  - {name: Mira, iq: 14}',
    'steps:',
    ...steps.map((step) => `  - ${step}`),
  ].join('\n');

test.each(readdirSync(FOLDER, { recursive: true }).filter((file) => file.endsWith('.yaml')))('%s', async (file) => {
  expect((await run(readFileSync(join(FOLDER, file), 'utf8'))).failed).toBeNull();
});

test.each([
  ['expect: {time: 1s}', 'time'],
  ['expect: {Mira: {hp: 9}}', 'Mira.hp'],
  ['expect: {Mira: {at: [0.2, 0]}}', 'Mira.at'],
  ['expect: {Mira: {ground: earth}}', 'Mira.ground'],
  ['expect: {Mira: {heldBy: Mira}}', 'Mira.heldBy'],
  ['expect: {Mira: {is: [dead]}}', 'Mira.is'],
  ['expect: {Mira: {seesNot: [Mira]}}', 'Mira.seesNot'],
  ['expect: {Mira: {vision: {Mira: -1}}}', 'Mira.vision.Mira'],
  ['{as: Mira, do: claim, dice: [10], roll: {margin: 3}}', 'roll.margin'],
  ['{wait: 1s, roll: {target: 14}}', 'roll.target'],
  ['{as: Mira, do: claim, dice: [10, 10]}', 'unused dice'],
  ['{as: Mira, do: claim, refused: true}', 'the command'],
  ['{as: Mira, do: claim, radius: -1}', 'the command'],
  ['{as: Mira, do: undo}', 'the command'],
  ['{as: Mira, do: injure, who: Mira, amount: 1}', 'the command'],
])('%s fails the run', async (step, fact) => {
  expect((await run(withSteps('wait: 0s', step))).failed).toMatchObject({ step: 2, line: 6, mismatches: [{ fact }] });
});

test.each([
  ['{as: Mira, do: claim, radiu: 3}', 'line 5: Unknown key "radiu".'],
  ['{as: Myra, do: claim}', 'line 5: "as" names "Myra", who is not in this scenario.'],
  ['{as: Mira, do: dance}', 'line 5: Unknown command "dance".'],
  ['{as: Mira, do: shape, medium: lava, refused: true}', /^line 5: "medium" must be one of air, .* Found "lava".$/],
  ['{as: Mira, do: move, to: [1]}', 'line 5: "to" must be [x, y].'],
  ['{as: Mira, do: claim, dice: [19]}', 'line 5: 3d cannot show 19 (IQ).'],
  ['{as: gm, do: pocket, substance: fire, at: [0, 0], radius: 1, seconds: 5}', 'line 5: Unknown key "seconds".'],
  ['{as: gm, do: schedule, second: 5s, command: {do: hide, who: Myra}}', /^line 5: "who" names "Myra"/],
  ['{as: gm, do: schedule, second: 5s, command: {do: hide, whom: Mira}}', 'line 5: Unknown key "whom".'],
  ['wait: 10', 'line 5: "wait" must be a duration such as 10s, 5m or 1h30m.'],
  ['wait: 2000h', /^line 5: "wait" must be at most 1000h/],
  ['wiat: 1s', 'line 5: A step needs wait, skip, expect or do. Found wiat.'],
  ['expect: {Myra: {hp: 1}}', 'line 5: Unknown name or fact "Myra".'],
  ['expect: {__proto__: {hp: 1}}', 'line 5: Unknown key "__proto__".'],
  ['expect:\n      Mira:\n        hp: 10\n        hq: 1', 'line 8: Unknown key "hq".'],
  ['expect: {Mira: {vision: {Myra: 0}}}', 'line 5: Unknown name "Myra".'],
  ['{expect: {time: 0s}, dice: [3]}', 'line 5: Unknown key "dice".'],
  ['{wait: 1s, wait: 2s}', /^line 5: Map keys must be unique/],
])('%s is invalid', async (step, message) => {
  await expect(run(withSteps(step))).rejects.toThrow(message);
});

test.each([
  ['', /^line 1: A scenario is a map/],
  ['titel: x\nsteps: []', 'line 1: Unknown key "titel".'],
  ['steps: []\ncreatures:\n  - {name: A}\n  - {name: a}', 'line 4: The name "a" is already taken.'],
  ['steps: []\ncreatures: [{name: A, iq: .nan}]', 'line 2: "iq" must be a whole number from 0 to 50.'],
])('the file %j is invalid', async (yaml, message) => {
  await expect(run(yaml)).rejects.toThrow(message);
});

test('the seed is the title unless given, and decides the dice', async () => {
  const dice = async (head) => (await run(`${head}\n${withSteps('{as: Mira, do: claim}')}`)).log[0].rolls[0].faces;
  expect(await dice('title: one')).toEqual(await dice('title: two\nseed: one'));
  expect(await dice('title: one')).not.toEqual(await dice('title: two'));
});
