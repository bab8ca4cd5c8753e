import { expect, test } from 'vitest';
import { checkUnwatched } from '../../shared/gurps/body/by-hand.ts';
import { bench } from '../support/bench.ts';
import { scene } from '../support/scene.ts';
import { costsOf } from '../support/at-once.ts';

const lose = (amount, points = 'hp') => ({ do: 'lose', points, amount });
const regain = (amount, points = 'hp') => ({ do: 'regain', points, amount });
const told = (table) => table.log.at(-1).players.text;

test('a player marks HP and FP in the open, and regains no more than the full', () => {
  const table = scene({ Mira: {} });
  table.do('Mira', lose(3));
  expect(told(table)).toBe('Mira loses 3 HP to a wound marked by hand.');
  table.do('Mira', lose(2, 'fp'));
  expect(table.named('Mira')).toMatchObject({ hp: 7, fp: 8, shock: [{ injury: 3 }] });
  table.do('Mira', regain(50));
  expect(told(table)).toBe('Mira regains 3 HP, marked by hand.');
  table.do('Mira', regain(50, 'fp'));
  expect(table.named('Mira')).toMatchObject({ hp: 10, fp: 10 });
  expect(table.refusal('Mira', regain(1))).toBe('Mira has full HP.');
});

test('a marked loss is an injury or fatigue like any other', () => {
  const table = scene({ Mira: {}, Bo: {} });
  table.do('Mira', lose(6), 12);
  expect(table.conditions('Mira')).toEqual(['prone', 'stunned']);
  table.do('Bo', lose(13, 'fp'));
  expect(table.named('Bo')).toMatchObject({ hp: 7, fp: -3 });
});

test.each(['dead', 'unconscious', 'mortally wounded', 'asleep'])('nobody who is %s marks anything', (condition) => {
  const table = scene({ Mira: {} });
  table.do('Mira', lose(2));
  table.do('gm', { do: 'condition', who: 'Mira', set: condition });
  for (const command of [regain(2), lose(1)]) expect(table.refusal('Mira', command)).toMatch(/Only the GM can change/);
});

test('nothing is marked while a roll waits, on another’s sheet, or for FP that a creature does not have', () => {
  const table = scene({ Mira: { orders: { typesDice: true } }, Bo: { fp: null } }, { realDice: true });
  table.do('Mira', lose(6));
  expect(table.refusal('Mira', regain(6))).toBe('Answer the open question first.');
  expect(table.refusal('Bo', { ...lose(1), as: 'Mira' })).toBe('You can only act as your own character.');
  expect(table.refusal('Bo', lose(1, 'fp'))).toBe('Bo never tires.');
});

test('a loss that could knock its character out is asked about', () => {
  const { world, named } = scene({ Mira: {} });
  const asked = (command) =>
    costsOf(world, { role: 'player', creature: named('Mira').id }, command).costs.map(({ text }) => text);
  expect([lose(5), lose(9, 'fp'), lose(6), lose(10), lose(20), lose(60), lose(10, 'fp')].map(asked)).toEqual([
    [],
    [],
    ['Mira would take a major wound, and may be knocked down or out.'],
    ['Mira would be at 0 HP, and may pass out.'],
    ['Mira would be at -10 HP, and may die.'],
    ['Mira would die.'],
    ['Mira would have no FP left, and may collapse.'],
  ]);
});

test('unwatched, a player regains only their own marks, and not those that have healed since', () => {
  const table = scene({ Mira: {} });
  const refusal = (command) => checkUnwatched(table.named('Mira'), command)?.reason;
  table.do('gm', { do: 'injure', who: 'Mira', amount: 2 });
  expect(refusal(regain(1))).toMatch(/none now/);
  table.do('Mira', lose(3));
  expect([refusal(regain(3)), refusal(regain(4))]).toEqual([undefined, expect.stringMatching(/3 now/)]);
  table.do('Mira', regain(2));
  expect(refusal(regain(2))).toMatch(/1 now/);
  table.do('gm', { do: 'restore', who: 'Mira' });
  table.do('gm', { do: 'injure', who: 'Mira', amount: 4 });
  expect(refusal(regain(1))).toMatch(/none now/);
});

test('a live table lets a player regain more only while its GM is there, who can undo it', async () => {
  const table = scene({ Mira: {} });
  table.do('gm', { do: 'injure', who: 'Mira', amount: 4 });
  const { enter } = bench({ paused: false, world: table.world });
  const mira = await enter('Mira');
  await mira.do(lose(1));
  await mira.do(regain(1));
  expect((await mira.send(regain(3))).reason).toMatch(/^With no GM here/);
  const gm = await enter();
  await mira.do(regain(3));
  expect([mira.view.self.hp, gm.log.at(-1).text]).toEqual([9, 'Mira regains 3 HP, marked by hand.']);
  await gm.do({ do: 'undo' });
  expect(mira.view.self.hp).toBe(6);
});
