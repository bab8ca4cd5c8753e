import { describe, expect, test } from 'vitest';
import { toSnapshot } from '../../shared/files/parts.ts';
import { fromSnapshot } from '../../shared/table/snapshot.ts';
import { senseless } from '../../shared/gurps/creature.ts';
import { completeSheet } from '../../shared/gurps/sheet/sheet.ts';
import { attacksOf } from '../../shared/gurps/sheet/weapons.ts';
import { AT_ADA, AT_BO, BOW, duel, SWORD, targets } from '../support/fighters.ts';
import { ANARCH, BREATHLESS, scene } from '../support/scene.ts';

const aimed = (table, command, name = 'Ada') =>
  table.preview(name, { ...AT_BO, anyway: true, ...command }).forecast?.target;

describe('B9 attacks', () => {
  test('an attack roll, then a defence that is a prompt, then damage through DR', () => {
    const table = duel({ bo: { dr: 2 } });
    expect(targets(table.do('Ada', AT_BO, 10))).toEqual([14]);
    expect(table.options('Bo')).toEqual([
      'Dodge 8',
      'Dodge + retreat 11',
      'Parry 10',
      'Parry + retreat 11',
      'Block 9',
      'Block + retreat 10',
      'No defence',
    ]);
    table.answer('Bo', 'Dodge', 9, 5);
    expect(table.named('Bo').hp).toBe(30 - 7);
  });

  test.each([
    ['Dodge', 8],
    ['Parry', 10],
    ['Block', 9],
  ])('%s at %i turns the blow aside', (kind, target) => {
    const table = duel();
    table.do('Ada', AT_BO, 10);
    expect(table.answer('Bo', kind, target)).toMatchObject([{ label: kind, test: { target, result: 'success' } }]);
    expect(table.named('Bo').hp).toBe(30);
  });

  test('a miss needs no defence, and a critical hit allows none', () => {
    const table = duel();
    table.do('Ada', AT_BO, 15);
    table.wait(1);
    table.do('Ada', AT_BO, 4, 2);
    expect([table.world.prompts, table.named('Bo').hp]).toEqual([[], 24]);
  });

  test('one Block a turn, a second Parry at -4, and any number of dodges', () => {
    const table = duel({ Cy: { at: [2, 0], attacks: [SWORD] }, Di: { at: [1, 1], attacks: [SWORD] } });
    for (const [name, kind] of [
      ['Ada', 'Parry'],
      ['Cy', 'Block'],
    ]) {
      table.do(name, AT_BO, 10);
      table.answer('Bo', kind, 5);
    }
    table.do('Di', AT_BO, 10);
    expect(table.options('Bo')).toEqual([
      'Dodge 8',
      'Dodge + retreat 11',
      'Parry 6',
      'Parry + retreat 7',
      'No defence',
    ]);
  });

  test.each([
    [2, 14],
    [3, 13],
    [5, 12],
    [10, 10],
    [11, 9],
  ])('a shot over %i yd is at %i', (yards, target) => {
    expect(aimed(duel({ bo: { at: [yards, 0] } }), { with: 'bow' })).toBe(target);
  });

  test('a shot cannot be parried or retreated from', () => {
    const table = duel();
    table.do('Ada', { ...AT_BO, with: 'Bow' }, 10);
    expect(table.options('Bo')).toEqual(['Dodge 8', 'Block 9', 'No defence']);
  });

  test('All-Out Attack is +4, or +1 to a shot, and leaves no defence for a second', () => {
    const table = duel();
    expect([aimed(table, { style: 'all-out' }), aimed(table, { style: 'all-out', with: 'Bow' })]).toEqual([18, 15]);
    table.do('Ada', { ...AT_BO, style: 'all-out' }, 17);
    table.do('Bo', AT_ADA, 10, 1);
    expect(table.named('Ada').hp).toBe(26);
    table.wait(2);
    table.do('Bo', AT_ADA, 10);
    expect(table.prompt('Ada').kind).toBe('defence');
  });

  test.each([
    [12, 7],
    [14, 9],
    [20, 9],
  ])('a Wild Swing at skill %i is at %i', (level, target) => {
    expect(aimed(duel({ ada: { attacks: [{ ...SWORD, level }] } }), { style: 'wild' })).toBe(target);
  });

  test('an attack takes a step, an All-Out Attack half a Move, and a Wild Swing a whole one', () => {
    const reaches = (style) =>
      [2.5, 2.6, 4.5, 4.6, 6.5, 6.6]
        .filter((x) => aimed(duel({ bo: { at: [x, 0] } }), { with: 'Sword', style }) !== undefined)
        .at(-1);
    expect(['normal', 'all-out', 'wild'].map(reaches)).toEqual([2.5, 4.5, 6.5]);
    const table = duel({ bo: { at: [2, 0] } });
    table.do('Ada', AT_BO, 15);
    expect(table.at('Ada').x).toBeCloseTo(1);
  });

  test.each([
    ['prone', 10, 5],
    ['kneeling', 12, 6],
  ])('someone %s attacks at %i and dodges at %i', (set, attack, dodge) => {
    const table = duel();
    for (const who of ['Ada', 'Bo']) table.do('gm', { do: 'condition', who, set });
    expect(targets(table.do('Ada', AT_BO, 8))).toEqual([attack]);
    expect(table.options('Bo')[0]).toBe(`Dodge ${dodge}`);
  });

  test('shock hinders an attack but no defence, and stun hinders a defence', () => {
    const table = duel();
    for (const who of ['Ada', 'Bo']) table.do('gm', { do: 'injure', who, amount: 9 });
    table.do('gm', { do: 'condition', who: 'Bo', set: 'stunned' });
    expect(targets(table.do('Ada', AT_BO, 8))).toEqual([11]);
    expect(table.options('Bo')).toEqual(['Dodge 4', 'Parry 6', 'Block 5', 'No defence']);
  });

  test('All-Out Defense allows a second defence, which must differ', () => {
    const table = duel();
    table.do('Bo', { do: 'doubleDefense' });
    table.do('Ada', AT_BO, 10);
    table.answer('Bo', 'Parry', 12);
    expect(table.options('Bo').join()).not.toContain('Parry');
    table.answer('Bo', 'Dodge', 12, 2);
    expect([table.world.prompts, table.named('Bo').hp]).toEqual([[], 24]);
  });

  test('a retreat goes one yard straight back, once a second, and not through a building', () => {
    const table = duel({ Cy: { at: [3, 0], attacks: [SWORD] } });
    table.do('Ada', AT_BO, 10);
    table.answer('Bo', 'Dodge + retreat', 11);
    expect(table.at('Bo')).toEqual({ x: 2, y: 0 });
    table.do('Cy', AT_BO, 10);
    expect(table.options('Bo').join()).not.toContain('retreat');

    const walled = duel({ Mason: { at: [0, 6], iq: 14 } });
    walled.claim('Mason');
    walled.do('Mason', { do: 'shape', feature: 'hut', at: { x: 4, y: 0 } });
    walled.wait(20);
    walled.do('Ada', AT_BO, 8);
    expect(walled.options('Bo').join()).not.toContain('retreat');
  });

  test.each([
    [6, '1d-5'],
    [10, '1d-3'],
    [11, '1d-2'],
    [17, '1d+1'],
    [19, '2d-2'],
  ])('ST %i punches for %s', (st, dice) => {
    expect(attacksOf(completeSheet({ name: 'A', st }))).toMatchObject([
      { name: 'Punch', level: 10, damage: `${dice} crushing` },
    ]);
  });

  test('out of reach, out of range, unseen and unknown are refused with the reason', () => {
    const table = duel({ bo: { at: [60, 0] }, Lurker: { hidden: true } });
    expect(table.refusal('Ada', { ...AT_BO, with: 'Sword' })).toBe('Bo is 60 yd away, out of reach.');
    expect(table.refusal('Ada', { ...AT_BO, with: 'Bow' })).toBe('Bo is 60 yd away, out of range.');
    expect(table.refusal('Ada', { ...AT_BO, with: 'Axe' })).toBe('Ada has no attack of that name.');
    for (const target of ['Lurker', 'x00000000000'])
      expect(table.refusal('Ada', { do: 'attack', target })).toBe('Ada cannot see any such target.');
  });

  test('a hidden attacker is revealed, and its dice stay the GM’s', () => {
    const table = duel({ Lurker: { hidden: true, at: [1, 1], attacks: [SWORD] } });
    table.do('Lurker', AT_BO, 10);
    expect(table.log.at(-1).players).toMatchObject({ text: 'Lurker attacks Bo with Sword: on target.', rolls: [] });
  });
});

describe('B9 grapples and slams', () => {
  test('a grapple is a contest of DX, and holds until a contest of ST is won', () => {
    const table = duel({ ada: { dx: 12 }, bo: { st: 14 } });
    expect(targets(table.do('Ada', { do: 'grapple', target: 'Bo' }, 10, 10))).toEqual([12, 10]);
    expect(table.refusal('Bo', { do: 'move', to: { x: 9, y: 0 } })).toMatch(/grappled/);
    expect(aimed(table, AT_ADA, 'Bo')).toBe(10);
    expect(targets(table.do('Bo', { do: 'breakFree' }, 10, 10))).toEqual([14, 10]);
    expect(table.view('Bo').fight.grappled).toBe(false);
  });

  test('a tie grapples nobody, and walking off lets go', () => {
    const table = duel();
    table.do('Ada', { do: 'grapple', target: 'Bo' }, 10, 10);
    expect(table.named('Ada').grappling).toBeNull();
    table.wait(1);
    table.do('Ada', { do: 'grapple', target: 'Bo' }, 9, 10);
    expect(table.view('Ada').creatures[table.named('Bo').id].notes).toEqual(['grappled']);
    table.walk('Ada', -5, 0);
    expect(table.named('Ada').grappling).toBeNull();
  });

  test('a slam follows a full move and knocks down', () => {
    const table = duel({ bo: { at: [6, 0] } });
    table.do('Ada', { do: 'slam', target: 'Bo' }, 9, 10);
    expect([table.at('Ada').x, table.conditions('Bo')]).toEqual([5, ['prone']]);
  });
});

describe('M2 with Lorn', () => {
  const LORN = { lorn: true };

  test('Retreat is +3 to any defence', () => {
    const table = duel({}, LORN);
    table.do('Ada', AT_BO, 10);
    expect(table.options('Bo').filter((each) => each.includes('retreat'))).toEqual([
      'Dodge + retreat 11',
      'Parry + retreat 13',
      'Block + retreat 12',
    ]);
  });

  test.each([
    [LORN, /off balance/],
    [{}, /^$/],
  ])('after a Retreat, stepping in takes a Wild Swing for one turn (%o)', (rulings, reason) => {
    const table = duel({}, rulings);
    table.do('gm', { do: 'startTurns' });
    table.do('gm', { do: 'giveTurn', who: 'Ada' });
    table.do('Ada', AT_BO, 10);
    table.answer('Bo', 'Parry + retreat', 5);
    table.do('Ada', { do: 'endTurn' });
    expect(table.preview('Bo', AT_ADA).refusal?.reason ?? '').toMatch(reason);
    expect(table.preview('Bo', { ...AT_ADA, style: 'wild' })).toMatchObject({ refusal: null, forecast: { target: 9 } });
    table.do('Bo', { do: 'endTurn' });
    table.do('gm', { do: 'giveTurn', who: 'Bo' });
    expect(table.preview('Bo', AT_ADA).refusal).toBeNull();
  });

  test.each(['grapple', 'slam'])('Retreat is +3 in the contest of a %s', (kind) => {
    const table = duel({}, LORN);
    table.do('Ada', { do: kind, target: 'Bo' });
    expect(table.options('Bo')).toEqual(['Resist 10', 'Resist + retreat 13']);
    table.answer('Bo', 'Resist + retreat', 8, 10);
    expect([table.at('Bo').x, table.conditions('Bo'), table.named('Ada').grappling]).toEqual([2, [], null]);
  });

  test('Dodge and Drop is +3, against shots too, and it takes two turns to rise', () => {
    const table = duel({}, LORN);
    table.do('Ada', { ...AT_BO, with: 'Bow' }, 10);
    expect(targets(table.answer('Bo', 'Dodge + drop', 11))).toEqual([11]);
    expect(table.refusal('Bo', { do: 'posture', to: 'standing' })).toMatch(/kneel first/);
    table.do('Bo', { do: 'posture', to: 'kneeling' });
    expect(table.refusal('Bo', { do: 'posture', to: 'standing' })).toMatch(/already acted/);
    table.wait(1);
    table.do('Bo', { do: 'posture', to: 'standing' });
    expect(table.conditions('Bo')).toEqual([]);
  });

  test('the cover that one drops behind counts only against later shots, and only from its side', () => {
    const table = duel(
      { ada: { at: [-5, 0] }, bo: { at: [5, 0] }, Cy: { at: [15, 0], attacks: [BOW] }, Mason: { at: [0, 6], iq: 14 } },
      LORN,
    );
    table.claim('Mason');
    table.do('Mason', { do: 'shape', feature: 'hedge', at: { x: 3.5, y: -3 }, to: { x: 3.5, y: 3 } });
    table.wait(20);
    expect(targets(table.do('Ada', { ...AT_BO, with: 'Bow' }, 7))).toEqual([14 - 4 - 2]);
    table.answer('Bo', 'Dodge + drop', 5);
    expect([aimed(table, { with: 'Bow' }), aimed(table, {}, 'Cy')]).toEqual([14 - 4 - 4, 14 - 4]);
  });

  test('All-Out Defense may be +2 to one defence against each attack, and only with Lorn', () => {
    expect(duel().refusal('Bo', { do: 'increasedDefense' })).toMatch(/switched off/);
    const table = duel({}, LORN);
    table.do('Bo', { do: 'increasedDefense' });
    table.do('Ada', AT_BO, 10);
    expect(targets(table.answer('Bo', 'Parry', 13, 1))).toEqual([12, undefined]);
    expect(table.world.prompts).toEqual([]);
  });
});

describe('a fight in Limbo', () => {
  test('L14 defending calls for Will-3, and so does the wound after it', () => {
    const table = duel();
    table.claim('Bo');
    table.do('Ada', AT_BO, 10);
    expect(table.answer('Bo', 'Dodge', 12, 7, 1, 8).map(({ label }) => label)).toEqual([
      'Dodge',
      'Will',
      '1d+2 cutting',
      'Will',
    ]);
    expect(table.hold('Bo')).toBeUndefined();
  });

  test('L14 attacking ends an ordinary hold after a warning, and L16 leaves an Anarch’s', () => {
    for (const [ada, kept] of [
      [{}, false],
      [ANARCH, true],
    ]) {
      const table = duel({ ada });
      table.claim('Ada');
      table.wait(1);
      expect(table.preview('Ada', AT_BO).refusal?.onlyAWarning ?? false).toBe(!kept);
      table.do('Ada', { ...AT_BO, anyway: true }, 15);
      expect(table.hold('Ada') !== undefined).toBe(kept);
    }
  });

  test('L14 Concentrate keeps a hold', () => {
    const table = duel();
    table.claim('Ada');
    table.wait(1);
    table.do('Ada', { do: 'concentrate' });
    expect([table.holderAt(0), table.refusal('Ada', { ...AT_BO, anyway: true })]).toEqual([
      'Ada',
      'Ada has already acted in this second.',
    ]);
  });

  test('L3 the medium’s Vision penalty applies, and nobody attacks through mud', () => {
    expect(aimed(duel({ bo: { at: [5, 0] } }, { raw: 'soup' }), { with: 'Bow' })).toBe(14 - 2 - 2);
    expect(duel({}, { raw: 'mud' }).refusal('Ada', AT_BO)).toBe('Ada cannot see Bo from there.');
  });

  test('a retreat can carry someone off the island, and the prompt says so', () => {
    const table = duel({ ada: { at: [3.6, 0] }, bo: { at: [4.6, 0], ...BREATHLESS }, Mira: {} }, { raw: 'water' });
    table.claim('Mira', { radius: 5 });
    table.wait(6);
    table.do('Ada', AT_BO, 10);
    expect(table.prompt('Bo').text).toMatch(/retreat leads off safe ground/);
    table.answer('Bo', 'Dodge + retreat', 5);
    expect(table.view('Bo').self).toMatchObject({ medium: 'water', heldBy: null });
  });

  test('L17 a trick counts once', () => {
    const table = duel({ Mira: { at: [0, 3] } });
    table.claim('Mira');
    table.do('Mira', { do: 'trick', target: 'Ada', effect: 'aid' }, 5);
    expect([targets(table.do('Ada', AT_BO, 16)), aimed(table)]).toEqual([[15], 14]);
  });
});

describe('G2 on the running clock', () => {
  test('a prompt survives a save, and the standing order answers it after a short wait', () => {
    const table = duel();
    table.do('Ada', AT_BO, 10);
    Object.assign(table.world, fromSnapshot(toSnapshot(table.world)));
    expect(table.wait(2)).toEqual([]);
    expect(table.wait(1, 9)).toMatchObject([{ label: 'Parry' }]);
  });

  test.each([
    ['best', 'Parry 10'],
    ['retreat', 'Dodge + retreat 11'],
    ['dodge', 'Dodge 8'],
    ['none', 'No defence'],
  ])('the order "%s" answers %s', (defence, usual) => {
    const table = duel({ bo: { orders: { defence } } });
    table.do('Ada', AT_BO, 10);
    expect(table.prompt('Bo').labels[table.prompt('Bo').default]).toBe(usual);
  });

  test('a foe closes in and attacks, and its victim fights back until one falls', () => {
    const table = scene({
      Ada: { attacks: [SWORD], orders: { fights: 'back' } },
      Orc: { at: [20, 0], player: false, attacks: [SWORD], orders: { fights: 'any' } },
    });
    table.wait(90);
    const attackers = table.log.flatMap(({ gm }) => /^(\w+) attacks/.exec(gm.text)?.[1] ?? []);
    expect(new Set(attackers)).toEqual(new Set(['Ada', 'Orc']));
    expect(['Ada', 'Orc'].filter((name) => senseless(table.named(name)))).not.toEqual([]);
  });

  test('orders never cost a holder his hold, nor lead anyone into fire', () => {
    const table = scene({
      Mira: { orders: { fights: 'any' } },
      Ada: { orders: { fights: 'any' } },
      Orc: { at: [8, 0], player: false, move: 0, ...ANARCH, orders: { fights: 'any' } },
    });
    table.claim('Mira', { radius: 5 });
    table.wait(1);
    table.do('gm', { do: 'pocket', substance: 'fire', at: { x: 8, y: 0 }, radius: 3 });
    table.wait(20);
    expect([table.holderAt(0), table.named('Ada').hp]).toEqual(['Mira', 10]);
  });
});
