// B11, B12, B14: where a blow lands, what armour and the body make of it, and how far it throws.
import { describe, expect, test } from 'vitest';
import { describeDamage, parseDamage } from '../../shared/gurps/body/damage.ts';
import { TEMPLATES } from '../../shared/game/gm/templates.ts';
import { AT_BO, duel, targets } from '../support/fighters.ts';
import { scene } from '../support/scene.ts';

const tolerant = (kind) => ({ traits: { [`Injury Tolerance (${kind})`]: 1 } });

function injuryOf(damage, location, sheet = {}) {
  const table = scene({ Bo: { hp: 300, ...sheet } });
  table.do('gm', { do: 'damage', who: 'Bo', damage, location });
  return table.named('Bo').sheet.hp - table.named('Bo').hp;
}

test.each([
  ['5 cut', 'torso', { dr: 2 }, 4],
  ['5 imp', 'torso', { dr: 2 }, 6],
  ['2 imp', 'torso', { dr: 2 }, 0],
  ['1 pi-', 'torso', {}, 1],
  ['5 cr', 'torso', { dr: 4, drAgainst: { crushing: -2 } }, 3],
  ['5 pi+', 'torso', { dr: 1, drAgainst: { piercing: 2 } }, 3],
  ['7(2) pi', 'torso', { dr: 6 }, 4],
  ['7(2) pi', 'torso', { dr: 7 }, 4],
  ['7(0.5) pi', 'torso', { dr: 3 }, 1],
  ['7(0.2) pi', 'torso', {}, 6],
  ['5 cr', 'skull', {}, 12],
  ['5 cr', 'skull', { dr: 4, drAt: { skull: 3 } }, 8],
  ['5 tox', 'skull', {}, 3],
  ['5 pi-', 'eye', {}, 20],
  ['4 cor', 'face', {}, 6],
  ['4 cr', 'neck', {}, 6],
  ['4 cut', 'neck', {}, 8],
  ['4 pi-', 'vitals', { drAt: { torso: 1 } }, 9],
  ['4 imp', 'groin', {}, 8],
  ['4 imp', 'left arm', { drAt: { arm: 1 } }, 3],
  ['4 pi-', 'leg', {}, 2],
  ['4 cut', 'foot', {}, 6],
  ['30 cut', 'right leg', { hp: 11 }, 6],
  ['30 cut', 'hand', { hp: 12 }, 5],
  ['4 imp', 'torso', tolerant('Unliving'), 4],
  ['9 pi', 'torso', tolerant('Unliving'), 3],
  ['9 pi+', 'arm', tolerant('Unliving'), 4],
  ['4 pi', 'vitals', tolerant('Unliving'), 12],
  ['4 cut', 'neck', tolerant('Unliving'), 8],
  ['9 imp', 'vitals', tolerant('Homogenous'), 4],
  ['4 cut', 'neck', tolerant('Homogenous'), 6],
  ['30 pi-', 'torso', tolerant('Homogenous'), 3],
  ['30 imp', 'eye', tolerant('Diffuse'), 1],
  ['30 cut', 'hand', { ...tolerant('Diffuse'), hp: 3 }, 2],
  ['5 cr', 'skull', tolerant('No Brain'), 3],
  ['4 imp', 'vitals', tolerant('No Blood, No Vitals'), 8],
])('%s at the %s of %j is %i injury', (damage, location, sheet, injury) => {
  expect(injuryOf(damage, location, sheet)).toBe(injury);
});

test.each(['2d(2) piercing', '6dx2 crushing', '3d+1x5(0.5) burning', '4(10) impaling'])(
  '%s is read and written alike',
  (text) => {
    expect(describeDamage(parseDamage(text))).toBe(text);
  },
);

test.each([
  ['2d (2) PI', '2d(2) piercing'],
  ['6d × 2 cr', '6dx2 crushing'],
  ['1d−1(0,5) cut', '1d-1(0.5) cutting'],
])('%s is %s', (typed, read) => {
  expect(describeDamage(parseDamage(typed))).toBe(read);
});

test('a substance harms the Diffuse in full', () => {
  const table = scene({ Mist: { hp: 30, ...tolerant('Diffuse') } }, { raw: 'fire' });
  table.wait(1, 6);
  expect(table.named('Mist').hp).toBe(25);
});

describe('knockdown', () => {
  const rollsFor = (damage, location, sheet) =>
    targets(scene({ Bo: { hp: 20, ...sheet } }).do('gm', { do: 'damage', who: 'Bo', damage, location }));

  test.each([
    ['2 cr', 'face', {}, [10]],
    ['1 cr', 'face', {}, []],
    ['2 cr', 'face', { traits: { 'High Pain Threshold': 1 } }, []],
    ['5 cr', 'groin', {}, []],
    ['11 cr', 'groin', {}, [5]],
    ['11 cr', 'face', {}, [5]],
    ['5 cr', 'skull', {}, [0]],
    ['4 imp', 'vitals', {}, [5]],
    ['6 imp', 'vitals', tolerant('No Vitals'), [10]],
    ['7 cr', 'hand', {}, [10]],
  ])('%s at the %s of %j rolls against %j', (damage, location, sheet, against) => {
    expect(rollsFor(damage, location, sheet)).toEqual(against);
  });
});

describe('aiming at a location', () => {
  test('a miss by 1 at the neck hits the torso, and one at an arm misses', () => {
    const table = duel({ bo: { orders: { asksDefence: false, defence: 'none' } } });
    table.do('Ada', { ...AT_BO, location: 'neck' }, 10, 2);
    table.wait(1);
    table.do('Ada', { ...AT_BO, location: 'left arm' }, 13);
    expect(table.named('Bo').hp).toBe(24);
  });

  test('a random one is rolled before damage', () => {
    const table = duel();
    table.do('Ada', { ...AT_BO, location: 'random' }, 4, 17, 2);
    expect(table.log.at(-1).players.text).toBe('Ada cuts Bo’s neck: 8 injury.');
  });

  test('size counts, and a body has only its own locations', () => {
    const body = [
      { name: 'torso', id: 'torso', penalty: 0, rolls: null },
      { name: 'tail', id: 'tail', penalty: -3, rolls: null },
    ];
    const table = duel({ bo: { sm: 2, body } });
    expect(table.preview('Ada', { ...AT_BO, location: 'tail' }).forecast.target).toBe(13);
    expect(table.refusal('Ada', { ...AT_BO, location: 'skull' })).toBe('Bo has no skull. Pick from torso, tail.');
  });

  test('a cut cannot find the vitals, and a table can switch locations off', () => {
    const table = duel();
    expect(table.refusal('Ada', { ...AT_BO, with: 'Sword', location: 'vitals' })).toMatch(/Only impaling and piercing/);
    table.do('gm', { do: 'rulings', hitLocations: false });
    expect(['neck', 'random', 'torso'].map((location) => table.refusal('Ada', { ...AT_BO, location }))).toEqual([
      expect.stringMatching(/switched off/),
      expect.stringMatching(/switched off/),
      undefined,
    ]);
  });

  test('a crippled leg fells its owner, who cannot stand until whole again', () => {
    const table = scene({ Bo: {} });
    table.do('gm', { do: 'damage', who: 'Bo', damage: '6 cr', location: 'left leg' }, 5);
    expect([table.named('Bo').crippled, table.conditions('Bo')]).toEqual([['left leg'], ['prone']]);
    table.do('Bo', { do: 'posture', to: 'kneeling' });
    table.wait(1);
    expect(table.refusal('Bo', { do: 'posture', to: 'standing' })).toMatch(/crippled leg/);
    table.do('gm', { do: 'heal', who: 'Bo', amount: 6 });
    expect(table.refusal('Bo', { do: 'posture', to: 'standing' })).toBeUndefined();
  });
});

describe('knockback', () => {
  const shoved = (damage, bo, rulings, ...dice) => {
    const table = duel({ bo: { hp: 300, ...bo } }, rulings);
    const rolls = table.do('gm', { do: 'damage', who: 'Bo', from: table.named('Ada').id, damage }, ...dice);
    return { table, yards: table.at('Bo').x - 1, rolls };
  };

  test.each([
    ['7 cr', {}, 0],
    ['8 cr', { dr: 20 }, 1],
    ['24 cr', {}, 3],
    ['24 cut', {}, 0],
    ['24 cut', { dr: 24 }, 3],
    ['24 imp', { dr: 24 }, 0],
    ['3 cr', { st: 2 }, 3],
    ['9 cr', { st: 0, hp: 6, dr: 9 }, 2],
  ])('%s on %j is %i yd', (damage, bo, yards) => {
    expect(shoved(damage, bo).yards).toBeCloseTo(yards);
  });

  test('the best of DX, Acrobatics and Judo is rolled, at -1 for each yard after the first', () => {
    const { table, rolls } = shoved('24 cr', { skills: { Judo: 14, Acrobatics: 12 } }, {}, 13);
    expect([rolls[0].label, ...targets(rolls), ...table.conditions('Bo')]).toEqual(['Judo', 12, 'prone']);
  });

  test('a table can switch it off', () => {
    expect(shoved('24 cr', {}, { knockback: false }).yards).toBe(0);
  });

  test('a wall stops it', () => {
    const table = duel({ ada: { iq: 16 }, bo: { hp: 300 } }, { raw: 'smoke' });
    table.do('gm', { do: 'grant', who: 'Ada', radius: 15 });
    table.wait(15);
    table.do('Ada', { do: 'shape', feature: 'wall', at: { x: 4, y: -5 }, to: { x: 4, y: 5 } });
    table.wait(15);
    table.do('gm', { do: 'damage', who: 'Bo', from: table.named('Ada').id, damage: '80 cr' });
    expect(table.at('Bo').x).toBeCloseTo(3);
  });
});

describe('secrets', () => {
  const play = (bo) => {
    const table = duel({ bo: { player: false, ...bo } });
    const options = [
      { location: 'neck', deceptive: 2 },
      { with: 'Bow', location: 'vitals' },
      { style: 'all-out feint' },
    ];
    const commands = [...options.map((each) => ({ ...AT_BO, ...each })), { do: 'feint', target: 'Bo' }];
    return { table, told: [commands.map((each) => table.preview('Ada', each)), table.view('Ada')] };
  };

  test('odds, refusals and the view say nothing of the armour, the organs or the skill of a GM’s creature', () => {
    expect(play({ dr: 9, drAt: { neck: 1 }, dx: 10, skills: { Shield: 20 }, ...tolerant('Diffuse') }).told).toEqual(
      play({}).told,
    );
  });

  test('players read the sums only of their own wounds', () => {
    const { table } = play({ dr: 1 });
    table.do('Ada', AT_BO, 4, 3);
    const { gm, players } = table.log.at(-1);
    expect([players.text, players.sums, gm.sums]).toEqual([
      'Ada cuts Bo: 6 injury.',
      undefined,
      '5 cutting, less DR 1, ×1.5: 6 injury',
    ]);
    table.do('gm', { do: 'damage', who: 'Ada', damage: '2 imp' });
    expect(table.log.at(-1).players.sums).toBe('2 impaling, ×2: 4 injury');
  });
});

test.each([
  ['Skeleton (sample undead)', '6 imp', 'vitals', 4],
  ['Wraith (sample undead)', '20 cut', 'neck', 2],
  ['Mummy (sample undead)', '5 burn', 'torso', 5],
  ['Slaad (sample)', '5 cut', 'neck', 8],
])('%s takes %s at the %s as %i injury', (label, damage, location, injury) => {
  const { name: _name, ...sheet } = TEMPLATES[label].sheet;
  expect(injuryOf(damage, location, sheet)).toBe(injury);
});
