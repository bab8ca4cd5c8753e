import { expect, test } from 'vitest';
import { scene } from '../support/scene.ts';

function duel(rulings = { duels: true }, orders = {}) {
  const table = scene(
    { Ann: { iq: 12, orders }, Bob: { iq: 11, at: [2, 0] }, Foe: { iq: 12, at: [4, 0], player: false } },
    rulings,
  );
  table.claim('Ann');
  return table;
}
const targetsOf = (rolls) => rolls.map(({ test: { target } }) => target);

test('L19: each side spends FP for +1 each, and the holder is asked after the challenger has paid', () => {
  const table = duel();
  table.do('gm', { do: 'claim', as: 'Foe', fp: 2 });
  expect(table.options('Ann')).toEqual(['No FP: 12', '1 FP: 13', '2 FP: 14', '3 FP: 15']);
  expect(table.refusal('Ann', { do: 'tack' })).toBe('Meet the contest first.');
  expect(targetsOf(table.answer('Ann', '3 FP', 10, 10))).toEqual([14, 15]);
  expect([table.named('Foe').fp, table.named('Ann').fp, table.holderAt(4)]).toEqual([8, 7, 'Ann']);
});

test('L19: the standing order answers for a holder who does not', () => {
  const table = duel({ duels: true }, { duelFp: 2 });
  table.do('gm', { do: 'claim', as: 'Foe' });
  expect(targetsOf(table.wait(table.world.rulings.defenceSeconds + 1, 10, 10))).toEqual([12, 14]);
});

test('L19: a friend’s help gives +1 to the next contest only, and a failed roll gives nothing', () => {
  const table = duel();
  table.do('Bob', { do: 'help', target: 'Ann' }, 12);
  expect(table.view('Ann').self.helpers).toBe(0);
  table.wait(1);
  table.do('Bob', { do: 'help', target: 'Ann' }, 11);
  table.wait(1);
  expect(table.refusal('Bob', { do: 'help', target: 'Ann' })).toBe('Bob is helping already.');
  expect(table.view('Bob').self.isHelping).toBe(true);
  table.do('gm', { do: 'claim', as: 'Foe' });
  expect(targetsOf(table.answer('Ann', 'No FP', 10, 10))).toEqual([12, 13]);
  expect([table.view('Ann').self.helpers, table.view('Bob').self.isHelping]).toEqual([0, false]);
});

test('L19: nobody spends their last FP, and without the ruling nobody spends any or is asked', () => {
  const table = duel();
  table.named('Bob').fp = 2;
  expect(table.refusal('Bob', { do: 'claim', fp: 2 })).toBe('Bob cannot spare 2 FP.');
  const plain = duel({});
  for (const command of [
    { do: 'claim', fp: 1 },
    { do: 'help', target: 'Ann' },
  ])
    expect(plain.refusal('Bob', command)).toContain('no FP and no help');
  expect(targetsOf(plain.claim('Bob', {}, 10, 10))).toEqual([11, 12]);
});

test('L15: to let go and claim afresh gives a new heading, and a failed roll leaves no ground', () => {
  const table = scene({ Ann: { iq: 12 } }, { drift: true });
  const wind = () => table.world.frames[table.hold('Ann').island].velocity;
  table.claim('Ann', { radius: 10 });
  const before = wind();
  table.wait(1);
  table.do('Ann', { do: 'tack' }, 12);
  expect([table.hold('Ann').radiusYd, wind().x === before.x]).toEqual([10, false]);
  table.wait(1);
  table.do('Ann', { do: 'tack' }, 13);
  expect(table.hold('Ann')).toBeUndefined();
});
