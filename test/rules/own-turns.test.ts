import { describe, expect, test } from 'vitest';
import { step } from '../../shared/game/game.ts';
import { AT_ADA, AT_BO, duel, SWORD, targets } from '../support/fighters.ts';
import { scene } from '../support/scene.ts';

const hurt = (table, who, amount, ...dice) => table.do('gm', { do: 'injure', who, amount }, ...dice);
const dxOf = (table, name) => targets(table.do(name, { do: 'roll', against: 'DX' }, 10))[0];
const texts = (table) => table.log.map(({ gm }) => gm.text);
const endTurn = (table, as, ...dice) => table.do('gm', { do: 'endTurn', as }, ...dice);

describe('B6 shock', () => {
  test.each([
    [19, 3, 7],
    [20, 3, 9],
    [29, 1, 10],
    [30, 14, 6],
    [100, 39, 7],
  ])('with %i HP, %i injury leaves DX 10 at %i', (hp, amount, dx) => {
    const table = scene({ A: { hp } });
    hurt(table, 'A', amount);
    expect(dxOf(table, 'A')).toBe(dx);
  });

  test('on the clock it lasts until a whole second has gone by without a maneuver', () => {
    const table = scene({ A: {} });
    step(table.world, 5);
    hurt(table, 'A', 2);
    const levels = [1, 2].map(() => {
      table.wait(1);
      return dxOf(table, 'A');
    });
    expect(levels).toEqual([8, 10]);
  });

  test('a wound each second does not pile up', () => {
    const table = scene({ A: { hp: 19 } }, { raw: 'fire' });
    table.wait(4, 2, 2, 2, 2);
    expect(dxOf(table, 'A')).toBe(9);
  });

  test('a wound after a maneuver waits for the next one', () => {
    const table = scene({ A: {} });
    table.do('A', { do: 'concentrate' });
    hurt(table, 'A', 2);
    table.wait(1);
    expect(targets(table.claim('A'))).toEqual([8]);
  });

  test('it does not hinder a holder who resists a contest', () => {
    const table = scene({ A: {}, B: { at: [1, 0] } });
    table.claim('A');
    hurt(table, 'A', 3, 3);
    expect(targets(table.claim('B', {}, 12, 9))).toEqual([10, 10]);
  });
});

describe('B6 stun and knockdown', () => {
  test('someone stunned as a second ends loses the whole of the next', () => {
    const table = scene({
      Orc: { player: false, attacks: [{ ...SWORD, damage: '6 cr' }], orders: { fights: 'any' } },
      A: { at: [1, 0] },
    });
    expect(targets(table.wait(1, 4, 12))).toEqual([14, 10]);
    table.do('gm', { do: 'remove', who: 'Orc' });
    expect(table.conditions('A')).toContain('stunned');
    table.wait(1, 9);
    expect(table.conditions('A')).toEqual(['prone']);
  });

  test('in turns, the roll that ends a lost turn may wait for real dice', () => {
    const table = scene({ A: { speed: 6, orders: { typesDice: true } }, B: {} }, { realDice: true });
    table.do('gm', { do: 'condition', who: 'A', set: 'stunned' });
    table.do('gm', { do: 'startTurns' });
    table.answer('A', '9');
    expect([table.conditions('A'), table.world.turns.current]).toEqual([[], table.named('B').id]);
  });

  test('an offer of Luck that is left open does not hold up the next roll', () => {
    const table = scene({ A: { traits: { Luck: 1 } } });
    table.do('gm', { do: 'condition', who: 'A', set: 'stunned' });
    table.wait(2, 14, 9);
    expect([table.conditions('A'), table.world.prompts]).toEqual([[], []]);
  });

  test('a critical failure knocks out, however small the miss', () => {
    const table = scene({ A: { ht: 15 } });
    hurt(table, 'A', 6, 17);
    expect(table.conditions('A')).toEqual(['prone', 'unconscious']);
  });

  test('the unconscious make no knockdown roll, and nothing stuns them', () => {
    const table = scene({ A: {} });
    table.do('gm', { do: 'condition', who: 'A', set: ['stunned', 'unconscious'] });
    expect(hurt(table, 'A', 6)).toEqual([]);
    table.do('gm', { do: 'condition', who: 'A', set: 'stunned' });
    expect([table.conditions('A'), texts(table).at(-1)]).toEqual([
      ['prone', 'unconscious'],
      'A is unconscious, and so is not stunned.',
    ]);
  });
});

describe('B6 mortal wounds', () => {
  function dying() {
    const table = scene({ A: {} });
    hurt(table, 'A', 20, 10, 12);
    expect(table.conditions('A')).toContain('mortally wounded');
    return table;
  }

  test('a miss by 3 kills', () => {
    const table = scene({ A: {} });
    hurt(table, 'A', 20, 10, 13);
    expect(table.conditions('A')).toEqual(['dead']);
  });

  test('the status counts down to the next roll, and a critical success ends the danger', () => {
    const table = dying();
    expect(table.view('A').self.next[0]).toMatchObject({ text: expect.stringMatching(/^Mortally/), tick: 18_000 });
    table.wait(1800, 4);
    expect([table.wait(3600), table.conditions('A')]).toEqual([[], ['prone', 'unconscious']]);
  });

  test('healing neither ends it nor wakes the victim, but Restore does', () => {
    const table = dying();
    table.do('gm', { do: 'heal', who: 'A', amount: 15 });
    table.wait(1799);
    expect(table.conditions('A')).toEqual(['prone', 'unconscious', 'mortally wounded']);
    table.do('gm', { do: 'restore', who: 'A' });
    expect([table.wait(1800), table.conditions('A')]).toEqual([[], []]);
  });

  test('any further missed death roll kills', () => {
    const table = dying();
    hurt(table, 'A', 10, 11);
    expect(table.conditions('A')).toEqual(['prone', 'unconscious', 'dead']);
  });
});

describe('B6 at 0 HP', () => {
  const spent = (others) => {
    const table = duel(others);
    table.named('Bo').hp = 0;
    return table;
  };

  test('a defence calls for the roll to stay conscious, once a turn', () => {
    const table = spent({ Cy: { at: [2, 0], attacks: [SWORD] } });
    table.do('Ada', AT_BO, 10);
    expect(table.answer('Bo', 'Parry', 10, 5).map(({ label }) => label)).toEqual(['HT', 'Parry']);
    table.do('Cy', AT_BO, 10);
    expect(table.answer('Bo', 'Block', 5).map(({ label }) => label)).toEqual(['Block']);
  });

  test('whoever passes out makes no defence, and takes the blow', () => {
    const table = spent();
    table.do('Ada', AT_BO, 10);
    table.answer('Bo', 'Parry + retreat', 11, 2);
    expect([table.named('Bo').hp, table.at('Bo').x, table.conditions('Bo')]).toEqual([-6, 1, ['prone', 'unconscious']]);
  });

  test('a second defence waits for that roll, and is asked again with its new number', () => {
    const table = spent({
      bo: { traits: { Luck: 1 }, orders: { typesDice: true } },
      Cy: { at: [2, 0], attacks: [SWORD] },
    });
    table.do('Ada', AT_BO, 10);
    table.do('Cy', AT_BO, 10);
    table.world.rulings.realDice = true;
    table.answer('Bo', 'Parry');
    expect(targets(table.answer('Bo', 'Parry', 9, 5))).toEqual([10, 10]);
    expect(table.options('Bo')).toContain('Parry 6');
  });

  test('in turns the roll comes before a Move, not after it', () => {
    const table = spent({ bo: { speed: 7 } });
    table.do('gm', { do: 'startTurns' });
    table.do('Bo', { do: 'move', to: { x: 3, y: 0 } }, 11);
    expect(table.at('Bo').x).toBe(1);
  });
});

describe('B7 fatigue', () => {
  test('at 0 FP a maneuver or a walk calls for Will, or the creature collapses', () => {
    const table = scene({ A: { will: 12 } });
    table.named('A').fp = 0;
    expect(table.wait(3)).toEqual([]);
    expect(targets(table.do('A', { do: 'concentrate' }, 12))).toEqual([12]);
    table.wait(1);
    table.walk('A', 50, 0);
    table.wait(2, 12, 13);
    expect(table.conditions('A')).toEqual(['prone', 'unconscious']);
  });

  test('FP stop at minus their maximum, where the creature is out, and the rest comes off HP alone', () => {
    const table = scene({ A: { fp: 3, hp: 30, ht: 1 } }, { raw: 'water' });
    table.wait(9, 3, 3, 3);
    expect(table.named('A')).toMatchObject({ fp: -2, hp: 28, conditions: [] });
    table.wait(5);
    expect(table.named('A')).toMatchObject({ fp: -3, hp: 23, conditions: ['prone', 'unconscious'] });
  });
});

describe('B9 defences go by the defender’s own turns', () => {
  const parries = (table) => table.options('Bo').filter((option) => /^Parry -?\d/.test(option));

  test('in turns, a new round brings no Parry, Block or retreat back until the defender’s turn', () => {
    const table = duel({ ada: { speed: 7 }, bo: { speed: 6 }, Cy: { at: [1, 1], speed: 5, attacks: [SWORD] } });
    table.do('gm', { do: 'startTurns' });
    endTurn(table, 'Ada');
    endTurn(table, 'Bo');
    table.do('Cy', AT_BO, 10);
    table.answer('Bo', 'Parry + retreat', 5);
    endTurn(table, 'Cy');
    table.do('Ada', AT_BO, 10);
    expect(table.options('Bo')).toEqual(['Dodge 9', 'Parry 6', 'Block 9', 'No defence']);
    table.answer('Bo', 'Dodge', 5);
    endTurn(table, 'Ada');
    endTurn(table, 'Bo');
    table.do('Cy', AT_BO, 10);
    expect(parries(table)).toEqual(['Parry 10']);
  });

  test.each([
    [false, [10, 6, 2]],
    [true, [10, 8, 6]],
  ])('further parries, with fencing %s, are at %j', (fencing, levels) => {
    const table = duel({ Cy: { at: [2, 0], attacks: [SWORD] }, Di: { at: [1, 1], attacks: [SWORD] } });
    table.named('Bo').sheet.attacks[0].fencing = fencing;
    const rolled = ['Ada', 'Cy', 'Di'].flatMap((name) => {
      table.do(name, AT_BO, 10);
      return targets(table.answer('Bo', 'Parry', 3));
    });
    expect(rolled).toEqual(levels);
  });

  test('a waiting prompt drops what an earlier answer used up, and an answer that is gone is refused', () => {
    const table = duel({ Cy: { at: [2, 0], attacks: [SWORD] } });
    table.do('Ada', AT_BO, 10);
    table.do('Cy', AT_BO, 10);
    const { id, options } = table.world.prompts[1];
    expect(options).toContain('parry-retreat-11');
    table.answer('Bo', 'Parry + retreat', 5);
    expect(table.options('Bo')).toEqual(['Dodge 8', 'Parry 6', 'Block 9', 'No defence']);
    expect(table.refusal('Bo', { do: 'answer', prompt: id, option: 'Parry + retreat 11' })).toMatch(
      /not among the choices/,
    );
  });

  test('a prompt closes by itself when its owner can no longer defend', () => {
    const table = duel();
    table.do('Ada', AT_BO, 10);
    table.do('gm', { do: 'condition', who: 'Bo', set: 'unconscious' }, 2);
    expect([table.world.prompts, table.named('Bo').hp]).toEqual([[], 24]);
  });

  test('“Go now” does not give an All-Out Attack its defence back', () => {
    const table = duel({ ada: { speed: 7 } });
    table.do('gm', { do: 'startTurns' });
    table.do('Ada', { ...AT_BO, style: 'all-out' }, 17);
    endTurn(table, 'Ada');
    table.do('gm', { do: 'giveTurn', who: 'Ada' });
    endTurn(table, 'Ada');
    table.do('Bo', AT_ADA, 10, 2);
    expect([table.world.prompts, table.named('Ada').hp]).toEqual([[], 24]);
  });

  test('foes do not wait while someone with real dice is only attacking', () => {
    const table = duel(
      { ada: { orders: { typesDice: true } }, bo: { player: false, orders: { fights: 'any' } } },
      { realDice: true },
    );
    table.do('Ada', AT_BO);
    expect(targets(table.wait(1, 17))).toEqual([14]);
  });

  test('with real dice on the clock, each foe waits for its own last blow, so prompts do not pile up', () => {
    const orc = { player: false, attacks: [{ ...SWORD, level: 16, damage: '1 cr' }], orders: { fights: 'any' } };
    const table = scene(
      { A: { dr: 5, orders: { typesDice: true } }, Orc: { ...orc, at: [1, 0] }, Ogre: { ...orc, at: [0, 1] } },
      { realDice: true },
    );
    const open = Array.from({ length: 60 }, () => {
      table.wait(1);
      return table.world.prompts.length;
    });
    expect(Math.max(...open)).toBe(2);
  });
});

describe('L3 passing through', () => {
  function lane(substance, x, radius, sheet = {}) {
    const table = scene({ A: { move: 6, speed: 7, attacks: [SWORD], ...sheet }, Bo: { at: [6, 0] } });
    table.do('gm', { do: 'pocket', substance, at: { x, y: 0 }, radius });
    return table;
  }

  test('in turns, a run through fire burns once as the round ends', () => {
    const table = lane('fire', 2.5, 1);
    table.do('gm', { do: 'startTurns' });
    table.walk('A', 5, 0);
    table.do('gm', { do: 'nextRound' }, 4);
    expect(table.named('A').hp).toBe(7);
  });

  test('so does a charge', () => {
    const table = lane('fire', 2.5, 1);
    table.do('A', { ...AT_BO, style: 'wild' }, 16);
    table.wait(1, 4);
    expect(table.named('A').hp).toBe(7);
  });

  test('ending the second in the fire burns only once, and leaving it costs nothing more', () => {
    const table = lane('fire', 6, 2);
    table.do('gm', { do: 'remove', who: 'Bo' });
    table.walk('A', 12, 0);
    expect([table.wait(1, 2).length, table.wait(1).length]).toEqual([1, 0]);
  });

  test.each([false, true])('a yard of earth stops even the swift, in turns: %s', (inTurns) => {
    const table = lane('earth', 3, 0.5, { move: 25 });
    if (inTurns) table.do('gm', { do: 'startTurns' });
    table.walk('A', 20, 0);
    if (!inTurns) table.wait(1);
    expect(table.at('A').x).toBeCloseTo(2.5 + 0.9 * 0.1, 3);
  });

  test('in turns, half a Move on land leaves half a second of swimming, however the walk is split', () => {
    const table = lane('water', 5, 2);
    table.do('gm', { do: 'startTurns' });
    for (const x of [1, 3.2, 20]) table.walk('A', x, 0);
    expect(table.at('A').x).toBeCloseTo(3.5, 3);
  });

  test('no charge crosses mud at a run, and nobody retreats into earth', () => {
    expect(lane('mud', 2.5, 1).refusal('A', { ...AT_BO, style: 'wild' })).toMatch(/too slow/);
    const table = duel();
    table.do('gm', { do: 'pocket', substance: 'earth', at: { x: 3, y: 0 }, radius: 1.5 });
    table.do('Ada', AT_BO, 10);
    expect(table.options('Bo').join()).not.toContain('retreat');
  });
});
