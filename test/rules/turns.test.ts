import { expect, test } from 'vitest';
import { toSnapshot } from '../../shared/files/parts.ts';
import { fromSnapshot } from '../../shared/table/snapshot.ts';
import { shapedYd } from '../../shared/rules/limbo/terrain/land.ts';
import { AT_ADA, AT_BO, SWORD } from '../support/fighters.ts';
import { scene } from '../support/scene.ts';

const names = (table, ids) => ids.map((id) => table.world.creatures[id].sheet.name);
const orderOf = (table) => names(table, table.world.turns.order);
const whose = (table) => names(table, [table.world.turns.current])[0];
const pass = (table) => table.do('gm', { do: 'endTurn', as: whose(table) });

function inTurns(creatures, rulings) {
  const table = scene(creatures, rulings);
  table.do('gm', { do: 'startTurns' });
  return table;
}

test('B5 speeds typed as 5.25, 5.75 and 6,25 go in the order 6.25, 5.75, 5.25, also after a reload', () => {
  const table = inTurns({ A: { speed: 5.25 }, B: { speed: '5.75' }, C: { speed: '6,25' } });
  Object.assign(table.world, fromSnapshot(toSnapshot(table.world)));
  expect(orderOf(table).map((name) => table.named(name).sheet.speed)).toEqual([6.25, 5.75, 5.25]);
  table.do('gm', { do: 'edit', who: 'A', sheet: { name: 'A', speed: '10,5' } });
  expect([orderOf(table), whose(table)]).toEqual([['A', 'C', 'B'], 'C']);
});

test('B5 equal speeds go by DX, and then by a die', () => {
  expect(orderOf(inTurns({ A: { speed: 5, dx: 9 }, B: { speed: 5, dx: 11 } }))).toEqual(['B', 'A']);
  const firsts = ['a', 'b', 'c', 'd', 'e', 'f'].map((secret) => {
    const table = scene({ A: {}, B: {} }, {}, secret);
    table.do('gm', { do: 'startTurns' });
    return whose(table);
  });
  expect(new Set(firsts).size).toBe(2);
});

test('B5 starting takes no game time, and a round is one second in which the world goes on', () => {
  const table = scene({ Mira: { speed: 6 }, Brann: { at: [30, 0] } }, { raw: 'fire', drift: true });
  table.do('gm', { do: 'grant', who: 'Mira' });
  table.do('gm', { do: 'drift', who: 'Mira', heading: 0 });
  table.do('gm', { do: 'startTurns' });
  pass(table);
  expect(table.world.tick).toBe(0);
  table.do('Brann', { do: 'endTurn' }, 4);
  expect([table.world.tick, table.world.turns.round, whose(table)]).toEqual([10, 2, 'Mira']);
  expect([table.at('Mira').y, table.named('Brann').hp, shapedYd(table.hold('Mira'), 10)]).toEqual([1, 7, 1]);
});

test('B5 a zombie destroyed on Galen’s turn leaves it Galen’s turn, then Mira’s, in the same second', () => {
  const table = inTurns(
    { Zombie: { speed: 7, undead: 'zombie' }, Galen: { speed: 6, traits: { 'Turn Undead': 4 } }, Mira: {} },
    { turning: true },
  );
  pass(table);
  table.do('Galen', { do: 'turn' }, 8, 12, 5);
  expect([orderOf(table), whose(table)]).toEqual([['Galen', 'Mira'], 'Galen']);
  pass(table);
  expect([whose(table), table.world.tick]).toEqual(['Mira', 0]);
});

test('B5 acting out of turn is refused with the reason, but talk and orders are not', () => {
  const table = inTurns({ A: { speed: 6 }, B: {} });
  for (const command of [
    { do: 'claim' },
    { do: 'attack', target: 'A' },
    { do: 'move', to: { x: 1, y: 1 } },
    { do: 'endTurn' },
  ])
    expect(table.refusal('B', command)).toBe('It is not B’s turn: it is A’s.');
  table.do('B', { do: 'orders', defence: 'dodge' });
  table.do('B', { do: 'say', text: 'Hurry' });
});

test('B5 a Move covers its ground at once, and leaves only a Wild Swing', () => {
  const table = inTurns({ Ada: { speed: 6, attacks: [SWORD] }, Bo: { at: [5, 0] } });
  table.walk('Ada', 4, 0);
  expect([table.at('Ada').x, table.view('Ada').fight.yardsLeft]).toEqual([4, 2]);
  expect([table.refusal('Ada', AT_BO), table.refusal('Ada', { do: 'doubleDefense' })]).toEqual([
    expect.stringMatching(/too far/),
    expect.stringMatching(/more than a step/),
  ]);
  expect(table.refusal('Ada', { do: 'claim' })).toMatch(/more than a step/);
  table.walk('Ada', 4, 50);
  expect([table.at('Ada').y, table.refusal('Ada', { do: 'move', to: { x: 0, y: 0 } })]).toEqual([
    2,
    'Ada can go no further this turn.',
  ]);
});

test('B5 a holder moves a step in a turn, with the hold', () => {
  const table = inTurns({ Mira: {} });
  table.claim('Mira');
  table.walk('Mira', 9, 0);
  expect([table.at('Mira').x, table.holderAt(15.5)]).toEqual([1, 'Mira']);
});

test('B5 the fight waits for a prompt however long it takes, and the GM may answer for anyone', () => {
  const table = inTurns({ Ada: { speed: 6, attacks: [SWORD] }, Bo: {} });
  table.do('Ada', AT_BO, 10);
  expect(table.refusal('Ada', { do: 'endTurn' })).toBe('The fight waits for Bo to answer.');
  expect(table.refusal('gm', { do: 'nextRound' })).toMatch(/still open/);
  table.wait(60);
  table.do('gm', { do: 'answer', prompt: table.prompt('Bo').id, option: 'Dodge 8' }, 5);
  expect(table.world.prompts).toEqual([]);
});

test('B5 the GM may reorder, give the turn, and end the round', () => {
  const table = inTurns({ A: { speed: 7 }, B: { speed: 6 }, C: {} });
  table.do('gm', { do: 'reorder', who: 'C', place: 2 });
  pass(table);
  expect([orderOf(table), whose(table)]).toEqual([['A', 'C', 'B'], 'C']);
  table.do('gm', { do: 'giveTurn', who: 'B' });
  pass(table);
  expect(whose(table)).toBe('C');
  table.do('gm', { do: 'nextRound' });
  expect([whose(table), table.world.tick]).toEqual(['A', 10]);
  table.do('gm', { do: 'endTurns' });
  table.claim('B');
});

test('B5 the helpless are passed over, and a fight in which nobody can act does not run away', () => {
  const table = inTurns({ A: { speed: 6 }, B: {} });
  for (const who of ['B', 'A']) table.do('gm', { do: 'condition', who, set: 'unconscious' });
  table.do('gm', { do: 'say', text: 'Well' });
  expect([table.world.turns.current, table.world.tick]).toEqual([null, 10]);
});

test('B9 an All-Out Attack leaves no defence until the next turn', () => {
  const table = inTurns({ Bo: { speed: 6, attacks: [SWORD] }, Ada: { hp: 30, attacks: [SWORD] } });
  pass(table);
  table.do('Ada', { ...AT_BO, style: 'all-out' }, 17);
  pass(table);
  table.do('Bo', AT_ADA, 10, 1);
  pass(table);
  expect([table.named('Ada').hp, table.named('Ada').stance]).toEqual([26, null]);
});

test('G3 a hidden creature is in no turn list until it is revealed', () => {
  const table = inTurns({ A: { speed: 6 }, Lurker: { hidden: true, speed: 5.5 }, B: {} });
  expect(JSON.stringify(table.view('A'))).not.toContain(table.named('Lurker').id);
  table.do('gm', { do: 'reveal', who: 'Lurker' });
  expect(names(table, table.view('A').turns.order)).toEqual(['A', 'Lurker', 'B']);
});

test('G2 a turn can be played by standing orders', () => {
  const table = inTurns({ Orc: { speed: 6, player: false, attacks: [SWORD], orders: { fights: 'any' } }, Bo: {} });
  table.do('gm', { do: 'endTurn', as: 'Orc', byOrders: true }, 10);
  expect(whose(table)).toBe('Orc');
  table.answer('Bo', 'Dodge', 5);
  expect(whose(table)).toBe('Bo');
});

test('B5: what was walked on the clock does not count against the first turn', () => {
  const table = scene({ Ann: { move: 5 } }, { raw: 'air' });
  table.make({ do: 'grant', who: 'Ann', filled: true, radius: 15 });
  table.walk('Ann', 9, 0);
  table.wait(0.7);
  table.make({ do: 'startTurns' });
  expect(table.view('Ann').fight.yardsLeft).toBe(1);
});
