import { expect, test } from 'vitest';
import { AT_ADA, AT_BO, duel, targets } from '../support/fighters.ts';
import { scene } from '../support/scene.ts';

const LUCKY = { traits: { Luck: 1 } };

test('M3 the consequence waits, the best of three stands, and the first roll stays in the log', () => {
  const table = scene({ Mira: LUCKY });
  table.claim('Mira');
  table.do('gm', { do: 'injure', who: 'Mira', amount: 1 }, 12);
  expect(table.hold('Mira')).toBeDefined();
  table.answer('Mira', 'Use Luck', 15, 6);
  expect(table.hold('Mira')).toBeDefined();
  expect(table.log.slice(-3).map(({ players }) => players.rolls.map(({ total }) => total))).toEqual([
    [12],
    [15, 6],
    [6],
  ]);
});

test('M3 the first roll stands if it is the best', () => {
  const table = scene({ Mira: LUCKY });
  table.claim('Mira', {}, 11);
  expect(table.answer('Mira', 'Use Luck', 18, 17).at(-1).total).toBe(11);
});

test.each([
  ['a lost contest', (table) => (table.claim('Bo'), table.claim('Ada', {}, 9, 8))],
  ['an attack', (table) => table.do('Ada', AT_BO, 15)],
  ['a defence', (table) => (table.do('Bo', AT_ADA, 10), table.answer('Ada', 'Dodge', 12))],
  ['a major wound', (table) => table.do('gm', { do: 'injure', who: 'Ada', amount: 16 }, 12)],
  ['a stun', (table) => (table.do('gm', { do: 'condition', who: 'Ada', set: 'stunned' }), table.wait(1, 12))],
  [
    'a cough',
    (table) => (
      table.do('gm', { do: 'pocket', substance: 'dust', at: { x: -1, y: 0 }, radius: 1 }),
      table.wait(10, 12)
    ),
  ],
  ['a roll from the sheet', (table) => table.do('Ada', { do: 'roll', against: 'Per' }, 12)],
])('M3 Luck is offered after %s', (_, roll) => {
  const table = duel({ ada: LUCKY });
  roll(table);
  expect(table.prompt('Ada')).toMatchObject({ kind: 'luck', default: 'keep-the-roll' });
});

test('M3 it is not offered after a success, a contest that is won, or a secret roll', () => {
  const table = duel({ ada: LUCKY });
  table.claim('Bo');
  table.claim('Ada', {}, 11, 14);
  table.do('gm', { do: 'secretRoll', who: 'Ada', against: 'Per' }, 12);
  expect(table.world.prompts).toEqual([]);
});

test('M3 a holder can win back a collision', () => {
  const table = scene({ Rival: { player: false }, Mira: { at: [20, 0], ...LUCKY } }, { drift: true });
  for (const [who, heading] of [
    ['Rival', 90],
    ['Mira', 'pinned'],
  ]) {
    table.claim(who);
    table.do('gm', { do: 'drift', who, heading });
  }
  table.wait(5, 8, 12);
  table.answer('Mira', 'Use Luck', 4, 12);
  expect([table.islands().length, table.holderAt(table.at('Mira').x)]).toEqual([1, 'Mira']);
});

test('M3 doing anything else declines, and so does the running clock', () => {
  const table = duel({ ada: LUCKY });
  table.claim('Ada', {}, 14);
  table.walk('Ada', 3, 0);
  expect(table.log.at(-1).gm.text).toBe('Ada fails to take hold of Limbo.');
  table.wait(1);
  table.claim('Ada', {}, 14);
  table.wait(6);
  expect([table.world.prompts, table.view('Ada').fight.luck.left]).toEqual([[], 1]);
});

test.each([1, 2])('M3 level %i gives that many uses in an hour of play, whatever the game clock does', (Luck) => {
  const table = scene({ Mira: { traits: { Luck } } });
  const isOffered = () => {
    table.wait(1);
    table.claim('Mira', {}, 14);
    return table.prompt('Mira') !== undefined && table.answer('Mira', 'Use Luck', 15, 15).length > 0;
  };
  table.world.playedSeconds = 100;
  expect([isOffered(), isOffered(), isOffered()]).toEqual([true, Luck === 2, false]);
  table.wait(3600);
  table.world.playedSeconds = 3699;
  expect(isOffered()).toBe(false);
  table.world.playedSeconds = 3700;
  expect(isOffered()).toBe(true);
});

test('M3 one use ends the other offers', () => {
  const table = scene({ Mira: LUCKY });
  table.claim('Mira');
  table.do('gm', { do: 'injure', who: 'Mira', amount: 6 }, 12, 12);
  table.answer('Mira', 'Use Luck', 5, 5);
  expect([table.world.prompts, table.conditions('Mira')]).toEqual([[], ['prone', 'stunned']]);
});

test('G2 the standing order uses Luck at once on a vital roll, or never', () => {
  const table = scene({
    Mira: { ...LUCKY, orders: { luck: 'vital' } },
    Galen: { at: [99, 0], ...LUCKY, orders: { luck: 'never' } },
  });
  table.claim('Mira', {}, 14, 15, 9);
  table.claim('Galen', {}, 14);
  expect([table.holderAt(0), table.world.prompts]).toEqual(['Mira', []]);
});

test('M3 real dice are asked for each of the two extra rolls', () => {
  const table = scene({ Mira: { ...LUCKY, orders: { typesDice: true } } }, { realDice: true });
  table.do('Mira', { do: 'claim' });
  for (const words of ['14', 'Use Luck', '15', '9']) table.answer('Mira', words);
  expect(table.holderAt(0)).toBe('Mira');
});

test('M3 at 0 HP the maneuver waits for the roll to stay conscious, and can be taken once Luck has mended it', () => {
  const table = duel({ ada: LUCKY });
  table.named('Ada').hp = 0;
  expect(table.do('Ada', AT_BO, 12).map(({ label }) => label)).toEqual(['HT']);
  table.answer('Ada', 'Use Luck', 5, 5);
  expect(targets(table.do('Ada', AT_BO, 15))).toEqual([14]);
});

test('M3 a fatal roll is settled before its owner defends, fights on or is benched', () => {
  for (const next of [
    (table) => table.do('Bo', AT_ADA, 10),
    (table) => table.wait(1),
    (table) => table.do('gm', { do: 'bench', who: 'Ada' }),
  ]) {
    const table = duel({ ada: LUCKY });
    const ada = Object.assign(table.named('Ada'), { hp: -29 });
    table.do('Ada', { do: 'orders', foe: table.named('Bo').id });
    table.do('gm', { do: 'injure', who: 'Ada', amount: 1 }, 13);
    next(table);
    expect([ada.conditions, table.world.prompts]).toEqual([['dead'], []]);
  }
});

test('M3 when one side’s Luck turns a contest, the other is offered its own', () => {
  const table = duel({ ada: LUCKY, bo: LUCKY });
  table.claim('Bo');
  table.claim('Ada', {}, 9, 12);
  table.answer('Bo', 'Use Luck', 6, 12);
  table.answer('Ada', 'Use Luck', 4, 12);
  expect(table.holderAt(0)).toBe('Ada');
});
