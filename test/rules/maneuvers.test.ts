// B1, B13: free modifiers, and the maneuvers and options of a fight.
import { describe, expect, test } from 'vitest';
import { worldSchema } from '../../shared/game/world.ts';
import { AT_ADA, AT_BO, BOW, duel, SWORD, targets } from '../support/fighters.ts';

const LONGBOW = { ...BOW, halfDamage: 10, accuracy: 3, reload: 2, bulk: -7 };
const SHOOT = { ...AT_BO, with: 'Bow' };
const AIM = { do: 'aim', target: 'Bo' };
const PASSIVE = { orders: { asksDefence: false, defence: 'none' } };
const oddsOf = (table, command = AT_BO) => table.preview('Ada', command).forecast?.target;
/** Bo is 10 yd off, at -4. */
const range = (ada = {}, bo = {}) => duel({ ada: { attacks: [SWORD, LONGBOW], ...ada }, bo: { at: [10, 0], ...bo } });

describe('a free modifier', () => {
  test('is in the roll and the log, with its reason', () => {
    const [{ test: rolled }] = duel().do('Ada', { ...AT_BO, modifier: -2, reason: 'footing' }, 16);
    expect([rolled.target, rolled.modifiers]).toEqual([12, [{ reason: 'footing', amount: -2 }]]);
  });

  test('that is given beforehand shows in the odds, and counts toward one roll of any kind', () => {
    const table = duel();
    table.do('gm', { do: 'modify', as: 'Ada', modifier: 3 });
    table.do('Ada', { do: 'modify', modifier: -1 });
    expect([oddsOf(table), table.view('Ada').self.claim.target]).toEqual([16, 12]);
    table.do('gm', { do: 'secretRoll', who: 'Ada', against: 'Per' });
    expect(targets(table.do('gm', { do: 'injure', who: 'Ada', amount: 16 }, 5))).toEqual([12]);
    expect(table.named('Ada').nextRoll).toEqual([]);
  });

  test('that waits is in the numbers of an open defence', () => {
    const table = duel();
    table.do('Ada', AT_BO, 10);
    table.do('gm', { do: 'modify', as: 'Bo', modifier: -2 });
    expect(targets(table.answer('Bo', 'Parry 8', 5))).toEqual([8]);
  });

  test('comes with real dice too, but not with those of damage', () => {
    const table = duel({ ada: { orders: { typesDice: true } }, bo: PASSIVE }, { realDice: true });
    const answer = (option) => ({ do: 'answer', prompt: table.prompt('Ada').id, option, modifier: 2 });
    table.do('Ada', AT_BO);
    expect(targets(table.do('Ada', answer('15')))).toEqual([16]);
    expect(table.refusal('Ada', answer('3'))).toMatch(/no success roll/);
  });
});

describe('Aim', () => {
  test('adds Accuracy, and 1 for each of a second and a third turn, to one shot', () => {
    const table = range({ attacks: [{ ...LONGBOW, reload: 0 }] });
    const odds = [1, 2, 3, 4].map(() => {
      table.do('Ada', AIM);
      table.wait(1);
      return oddsOf(table, SHOOT);
    });
    table.do('Ada', SHOOT, 16);
    expect([...odds, oddsOf(table, SHOOT)]).toEqual([13, 14, 15, 15, 10]);
  });

  test.each([
    ['idle seconds', (table) => table.wait(5), 13],
    ['a move', (table) => (table.walk('Ada', 0, 0.001), table.wait(1)), 10],
    ['another maneuver', (table) => table.do('Ada', { do: 'concentrate' }), 10],
    ['a defence', (table) => (table.do('Bo', { ...AT_ADA, with: 'Bow' }, 8), table.answer('Ada', 'Dodge', 5)), 10],
    ['no defence', (table) => (table.do('Bo', { ...AT_ADA, with: 'Bow' }, 8), table.answer('Ada', 'No', 1)), 13],
    ['injury and a made Will roll', (table) => table.do('gm', { do: 'injure', who: 'Ada', amount: 1 }, 10), 13],
    ['injury and a failed Will roll', (table) => table.do('gm', { do: 'injure', who: 'Ada', amount: 1 }, 11), 10],
  ])('after %s', (_, happen, odds) => {
    const table = range({ dr: 2 }, { attacks: [BOW] });
    table.do('Ada', AIM);
    table.wait(1);
    happen(table);
    expect(oddsOf(table, SHOOT)).toBe(odds);
  });
});

test('Evaluate adds 1 a turn, at most 3, to a melee attack or a feint at that foe', () => {
  const table = duel({ Cy: { at: [0, 1] } });
  for (let turn = 0; turn < 4; turn++) {
    table.do('Ada', { do: 'evaluate', target: 'Bo' });
    table.wait(1);
  }
  const commands = [AT_BO, { do: 'feint', target: 'Bo' }, SHOOT, { ...AT_BO, target: 'Cy' }];
  expect(commands.map((each) => oddsOf(table, each))).toEqual([17, 17, 14, 14]);
});

test.each([
  [9.9, 8],
  [10, 4],
  [13, 4],
])('4 impaling at %d yd, with a half-damage range of 10, is %i injury', (yards, injury) => {
  const table = range({}, { at: [yards, 0] });
  table.do('Ada', SHOOT, 4, 4);
  expect(30 - table.named('Bo').hp).toBe(injury);
});

describe('Ready', () => {
  const READY = { do: 'ready' };

  test('is needed once the shots are spent', () => {
    const table = range({ attacks: [{ ...LONGBOW, shots: 2, reload: 1 }] });
    expect(table.refusal('Ada', READY)).toMatch(/no such weapon/);
    for (const _ of [1, 2]) {
      table.do('Ada', SHOOT, 16);
      table.wait(1);
    }
    expect([table.refusal('Ada', SHOOT), table.refusal('Ada', AIM)]).toEqual(
      Array(2).fill('The Bow of Ada needs 1 Ready maneuver.'),
    );
    table.do('Ada', READY);
    expect(table.view('Ada').fight.reloads).toEqual([]);
  });

  test.each([
    ['Fast-Draw (Arrow)', 2, [12], 0, true],
    ['Fast-Draw (Arrow)', 2, [13], 1, true],
    ['Fast-Draw (Knife)', 2, [], 1, true],
    ['Fast-Draw', 1, [12], 0, false],
  ])('with %s, a reload of %i and the dice %j leaves %i', (skill, reload, dice, left, spent) => {
    const table = range({ attacks: [{ ...LONGBOW, reload }], skills: { [skill]: 12 } });
    table.do('Ada', SHOOT, 16);
    table.wait(1);
    table.do('Ada', READY, ...dice);
    expect([table.view('Ada').fight.reloads[0]?.readies ?? 0, table.named('Ada').spent.includes('maneuver')]).toEqual([
      left,
      spent,
    ]);
  });
});

test('an unbalanced weapon, however it is used, cannot parry from its attack until its owner’s next turn', () => {
  const axe = (usage) => ({ ...SWORD, name: `Axe (${usage})`, unbalanced: true });
  const table = duel({ bo: { attacks: [axe('Swung'), axe('Thrust')] } });
  const parries = () => table.options('Bo').some((each) => each.startsWith('Parry'));
  table.do('Bo', AT_ADA, 16);
  table.do('Ada', AT_BO, 10);
  expect(parries()).toBe(false);
  table.answer('Bo', 'Dodge', 5);
  table.wait(2);
  table.do('Ada', AT_BO, 10);
  expect(parries()).toBe(true);
});

describe('a feint', () => {
  const FEINT = { do: 'feint', target: 'Bo' };

  test.each([
    [[10, 15], 4],
    [[8, 12], 4],
    [[10, 10], 0],
    [[15, 18], 0],
  ])('with the dice %j takes %i off the defence', (dice, penalty) => {
    const table = duel();
    table.do('Ada', FEINT, ...dice);
    table.wait(1);
    table.do('Ada', AT_BO, 10);
    expect(table.options('Bo')).toContain(`Dodge ${8 - penalty}`);
  });

  test('counts only for the feinter, and only in the next turn', () => {
    const table = duel({ Cy: { at: [1, 1] } });
    table.do('Ada', FEINT, 10, 15);
    table.do('Cy', AT_BO, 8);
    table.answer('Bo', 'Dodge 8', 5);
    table.wait(2);
    table.do('Ada', AT_BO, 10);
    expect(table.options('Bo')).toContain('Dodge 8');
  });

  test('does not tell players by how much a creature of the GM’s lost', () => {
    const table = duel({ bo: { player: false } });
    table.do('Ada', FEINT, 8, 12);
    const { gm, players } = table.log.at(-1);
    expect([players.text, players.rolls.length, gm.text]).toEqual([
      'Ada feints, and Bo falls for it.',
      1,
      expect.stringContaining('-4'),
    ]);
  });
});

describe('the options of an attack', () => {
  test.each([
    [{ style: 'all-out' }, 18],
    [{ style: 'all-out strong' }, 14],
    [{ style: 'rapid strike' }, 8],
    [{ style: 'move and attack' }, 9],
    [{ style: 'move and attack', modifier: -3 }, 7],
    [{ style: 'wild', modifier: 4 }, 9],
    [{ deceptive: 2 }, 10],
    [{ style: 'all-out', deceptive: 1, location: 'neck' }, 11],
    [{ with: 'Bow', style: 'all-out' }, 15],
    [{ with: 'Bow', style: 'move and attack' }, 12],
  ])('%j is against %i', (options, odds) => {
    expect(oddsOf(duel(), { ...AT_BO, ...options })).toBe(odds);
  });

  test.each([
    [{ deceptive: 3 }, /skill of 10 or more, and this would be at 8/],
    [{ deceptive: 1, location: 'neck' }, /would be at 7/],
    [{ with: 'Bow', deceptive: 1 }, /melee only/],
    [{ with: 'Bow', style: 'rapid strike' }, /melee only/],
  ])('%j is refused', (options, reason) => {
    expect(duel().refusal('Ada', { ...AT_BO, ...options })).toMatch(reason);
  });

  test('a shot on the move is at its Bulk, if that is worse', () => {
    expect(oddsOf(range({}, { at: [2, 0] }), { ...SHOOT, style: 'move and attack' })).toBe(7);
  });

  test.each([
    ['1d burn', 3, 5],
    ['3d burn', 3, 6],
  ])('Strong makes %s showing %i do %i', (damage, shown, injury) => {
    const table = duel({ ada: { attacks: [{ ...SWORD, damage }] } });
    table.do('Ada', { ...AT_BO, style: 'all-out strong' }, 4, shown);
    expect([30 - table.named('Bo').hp, table.named('Ada').stance]).toEqual([injury, 'all-out attack']);
  });

  test('the second of two attacks waits for the defence against the first, and may go to another', () => {
    const table = duel({ Cy: { at: [0, 1] } });
    expect(table.do('Ada', { ...AT_BO, style: 'all-out double', second: table.named('Cy').id }, 10)).toHaveLength(1);
    expect(worldSchema.safeParse(JSON.parse(JSON.stringify(table.world))).error).toBeUndefined();
    expect(targets(table.answer('Bo', 'Dodge', 5, 10))).toEqual([8, 14]);
    expect(table.prompt('Cy').kind).toBe('defence');
  });

  test('the second is lost on a foe who has been knocked away', () => {
    const table = duel({ ada: { attacks: [{ ...SWORD, damage: '8 cr' }] }, bo: { hp: 300 } });
    table.do('Ada', { ...AT_BO, style: 'rapid strike' }, 4, 5);
    expect([table.named('Bo').hp, table.log.at(-1).gm.text]).toEqual([
      292,
      expect.stringContaining('nobody to land on'),
    ]);
  });

  test('the second waits for the victim’s Luck, and meets the same feint and retreat', () => {
    const table = duel({ bo: { hp: 10, traits: { Luck: 1 } } });
    table.do('Ada', { do: 'feint', target: 'Bo' }, 11, 15);
    table.answer('Bo', 'Keep');
    table.wait(1);
    table.do('Ada', { ...AT_BO, style: 'all-out double' }, 10);
    table.wait(1);
    table.answer('Bo', 'Dodge + retreat 8', 12);
    table.answer('Bo', 'Keep', 2, 14);
    expect([table.prompt('Bo').kind, table.options('Ada')]).toEqual(['luck', ['Strike then', 'Hold it back']]);
    table.answer('Bo', 'Use Luck', 5, 5, 10);
    expect([table.prompt('Ada'), table.options('Bo')]).toEqual([
      undefined,
      ['Dodge 8', 'Parry 8', 'Block 7', 'No defence'],
    ]);
  });

  test('All-Out Feint lowers the defence against the attack that follows, and no later one', () => {
    const table = duel();
    table.do('Ada', { ...AT_BO, style: 'all-out feint' }, 10, 15, 10);
    table.answer('Bo', 'Dodge 4', 3);
    table.wait(1);
    table.do('Ada', AT_BO, 10);
    expect(table.options('Bo')).toContain('Dodge 8');
  });

  test('Move and Attack covers a whole Move, and leaves no parry or retreat', () => {
    const table = duel({ bo: { at: [6, 0] } });
    table.do('Bo', { ...AT_ADA, style: 'move and attack' }, 16);
    table.do('Ada', AT_BO, 10);
    expect(table.options('Bo')).toEqual(['Dodge 8', 'Block 9', 'No defence']);
  });

  test('damage that the game cannot work out is rolled to hit, and only the GM reads what a creature of theirs does', () => {
    const table = duel({
      bo: { player: false, attacks: [{ name: 'Gaze', level: 12, damage: null, note: '1d/point' }] },
    });
    table.do('gm', { ...AT_ADA, as: 'Bo', with: 'Gaze' }, 4);
    const { gm, players } = table.log.at(-1);
    expect([gm.text, players.text]).toEqual([
      'Bo hits Ada with Gaze, for the GM to judge: 1d/point.',
      'Bo hits Ada with Gaze, for the GM to judge.',
    ]);
  });
});

describe('standing orders', () => {
  const story = (table) => table.log.map(({ gm }) => / (aims|attacks|readies|has) /.exec(gm.text)?.[1]).filter(Boolean);

  test('aim, shoot and reload', () => {
    const table = range({}, { ...PASSIVE, dr: 50 });
    table.do('Ada', { do: 'orders', foe: table.named('Bo').id, aimTurns: 2 });
    table.wait(6);
    expect(story(table)).toEqual(['aims', 'aims', 'attacks', 'readies', 'has', 'aims']);
  });

  test.each([
    ['an attack that the GM would have to judge', { ...BOW, damage: null }],
    ['a knife that has been thrown', { ...BOW, reload: 1 }],
  ])('close in rather than keep to %s', (_, ranged) => {
    const table = range({ attacks: [ranged, SWORD] }, { ...PASSIVE, dr: 50 });
    table.do('Ada', { do: 'orders', foe: table.named('Bo').id });
    table.wait(5);
    expect(table.at('Ada').x).toBeGreaterThan(8);
  });

  test('use their tactics, or a plain attack where those cannot be used', () => {
    const table = duel({ bo: { ...PASSIVE, dr: 50, st: 50 } });
    const first = (tactics) => {
      table.do('Ada', { do: 'orders', foe: table.named('Bo').id, tactics });
      return table.wait(1)[0].test.target;
    };
    expect([first({ location: 'leg', deceptive: 1 }), first({ deceptive: 5 }), first({ with: 'Gone' })]).toEqual([
      10, 14, 14,
    ]);
  });
});

describe('Wait', () => {
  function inTurns(cy = {}) {
    const table = duel({
      ada: { speed: 8 },
      bo: { speed: 7, ...PASSIVE },
      Cy: { at: [0, 1], speed: 6, ...PASSIVE, ...cy },
    });
    table.do('gm', { do: 'startTurns' });
    return Object.assign(table, { turn: () => table.world.creatures[table.world.turns.current].sheet.name });
  }
  const [WAIT, ACT, END] = [{ do: 'wait' }, { do: 'stopWaiting' }, { do: 'endTurn' }];

  test('is only for turns, and only before acting', () => {
    const table = inTurns();
    table.do('Ada', AT_BO, 16);
    expect([duel().refusal('Ada', WAIT), table.refusal('Ada', WAIT)]).toEqual([
      expect.stringMatching(/in turns/),
      expect.stringMatching(/begun/),
    ]);
  });

  test('goes before one who has yet to act, and after one who has', () => {
    const early = inTurns();
    early.do('Ada', WAIT);
    early.do('Ada', ACT);
    const order = [early.turn()];
    early.do('Ada', END);
    order.push(early.turn());

    const late = inTurns();
    late.do('Ada', WAIT);
    late.do('Bo', AT_ADA, 16);
    late.do('Ada', ACT);
    for (const name of ['Bo', 'Ada']) {
      order.push(late.turn());
      late.do(name, END);
    }
    expect([...order, late.turn()]).toEqual(['Ada', 'Bo', 'Bo', 'Ada', 'Cy']);
  });

  test('can be taken in the next round, which leaves that round’s turn whole', () => {
    const table = inTurns();
    table.do('Ada', END);
    table.do('Bo', END);
    table.do('Cy', WAIT);
    expect([table.turn(), table.world.turns.round]).toEqual(['Ada', 2]);
    table.do('Cy', ACT);
    table.do('Cy', AT_BO, 16);
    for (const name of ['Cy', 'Ada', 'Bo']) table.do(name, END);
    expect([table.turn(), table.world.turns.round, table.refusal('Cy', AT_BO)]).toEqual(['Cy', 2, undefined]);
  });

  test('lapses when the waiter’s next turn comes, and its shock with it', () => {
    const table = inTurns();
    const odds = () => table.preview('Cy', AT_BO).forecast.target;
    table.do('Ada', END);
    table.do('gm', { do: 'injure', who: 'Cy', amount: 2 });
    table.do('Bo', END);
    table.do('Cy', WAIT);
    const whileHeld = odds();
    for (const name of ['Ada', 'Bo']) table.do(name, END);
    expect([whileHeld, table.refusal('Cy', ACT), odds()]).toEqual([8, 'Cy is not waiting.', 10]);
  });

  test('catches a foe who is still open from an All-Out Attack', () => {
    const table = inTurns();
    table.do('Ada', { ...AT_BO, style: 'all-out' }, 17);
    for (const name of ['Ada', 'Bo']) table.do(name, END);
    table.do('Cy', WAIT);
    table.do('Cy', ACT);
    table.do('Cy', AT_ADA, 8, 6);
    expect([table.prompt('Ada'), table.named('Ada').hp]).toEqual([undefined, 27]);
  });

  test('is asked about before a bot acts', () => {
    const table = inTurns();
    table.do('gm', { do: 'autopilot', who: 'Bo', policy: 'traveller' });
    table.do('Ada', WAIT);
    table.answer('Ada', 'Act first');
    expect(table.turn()).toBe('Ada');
    table.do('Ada', END);
    expect(table.turn()).toBe('Cy');
  });
});
