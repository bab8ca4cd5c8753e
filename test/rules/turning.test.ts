import { describe, expect, test } from 'vitest';
import { TEMPLATES } from '../../shared/game/gm/templates.ts';
import { is } from '../../shared/gurps/creature.ts';
import { percent, THROWS } from '../../shared/gurps/dice/success.ts';
import { UNDEAD_TYPES } from '../../shared/gurps/sheet/sheet.ts';
import { marksOf } from '../../shared/rules/turning/state.ts';
import { ROW_NAMES } from '../../shared/rules/turning/tables.ts';
import { distance } from '../../shared/space/vector.ts';
import { scene } from '../support/scene.ts';

const TURN = { do: 'turn', anyway: true };

/** Galen, with that score, and undead in a column 4 yd to his east: `crypt(14, { zombie: 4 })` names them `zombie 1` and on. */
function crypt(score, counts, { galen, rulings, ...others } = {}) {
  const undead = Object.entries(counts)
    .flatMap(([type, count]) => Array.from({ length: count }, (_, index) => [`${type} ${index + 1}`, type]))
    .map(([name, type], index) => [name, { undead: type, at: [4, index / 4], hp: 40 }]);
  const table = scene(
    {
      Galen: { god: 'Tylanria', traits: { 'Turn Undead': score - 10 }, ...galen },
      ...Object.fromEntries(undead),
      ...others,
    },
    { turning: true, ...rulings },
  );
  return Object.assign(table, {
    row: (name) => table.world.turning.turned[table.named(name).id]?.row ?? null,
    dust: () =>
      Object.values(table.world.creatures)
        .filter((each) => is(each, 'dead'))
        .map(({ sheet }) => sheet.name),
    away: (name) => distance(table.at(name), table.at('Galen')),
    bonus: (name) => marksOf(table.world, table.named(name)).attackBonus,
  });
}

/** Galen turns one vampire, which no row destroys, by that difference. */
function byDifference(difference, extra, ...dice) {
  const table = crypt(18 + difference, { vampire: 1 }, extra);
  table.do('Galen', TURN, 10, 10, ...dice);
  return table;
}

describe('T1', () => {
  test('each of the fifteen types has a template, and resists with the figure of the source', () => {
    const figures = UNDEAD_TYPES.map((type) => {
      const table = crypt(14, {});
      table.do('gm', {
        do: 'spawn',
        ...TEMPLATES[`${type[0].toUpperCase()}${type.slice(1)} (sample undead)`],
        at: { x: 3, y: 0 },
      });
      return table.do('Galen', TURN, 14, 4)[1].test.target;
    });
    expect(figures).toEqual([8, 9, 10, 11, 11, 11, 12, 13, 14, 14, 15, 16, 18, 20, 16]);
  });

  test('it needs the rule set, the trait, and undead within 10 yd that are not hidden', () => {
    expect(crypt(14, { zombie: 1 }, { rulings: { turning: false } }).refusal('Galen', TURN)).toMatch(/switched off/);
    expect(crypt(14, { zombie: 1 }, { Brann: {} }).refusal('Brann', TURN)).toMatch(/lacks the trait/);
    const table = crypt(14, {}, { Far: { undead: 'ghoul', at: [10.1, 0] }, Lurker: { undead: 'ghoul', hidden: true } });
    expect(table.refusal('Galen', TURN)).toBe('No undead are within 10 yd.');
    table.do('gm', { do: 'group', members: [table.named('Far').id], at: { x: 10, y: 0 }, teleport: true });
    table.do('Galen', TURN, 10, 10);
    expect([table.row('Far'), table.row('Lurker')]).toEqual(['2-3', null]);
  });

  test('it lasts a minute, and a priest gets one try a minute against the same undead', () => {
    const table = byDifference(0);
    table.wait(59);
    expect([table.row('vampire 1'), table.refusal('Galen', TURN)]).toEqual(['0-1', expect.stringMatching(/one try/)]);
    table.wait(1);
    expect([table.row('vampire 1'), table.preview('Galen', TURN).refusal]).toEqual([null, null]);
  });

  test('L14 turning ends an ordinary hold, after a warning', () => {
    const table = crypt(14, { wight: 1 });
    table.claim('Galen');
    table.wait(1);
    expect(table.refusal('Galen', { do: 'turn' })).toMatch(/hold would end/);
    table.do('Galen', TURN, 10, 10);
    expect(table.hold('Galen')).toBeUndefined();
  });
});

describe('T2', () => {
  test.each([
    [-1, null],
    [0, '0-1'],
    [1, '0-1'],
    [2, '2-3'],
    [3, '2-3'],
    [4, '4-5'],
    [5, '4-5'],
    [6, '6-8'],
    [8, '6-8'],
    [9, '9-10'],
    [10, '9-10'],
    [11, '11-14'],
    [14, '11-14'],
    [15, '15-20'],
    [20, '15-20'],
    [21, '21-30'],
    [30, '21-30'],
    [31, '21-30'],
  ])('a difference of %i is row %s', (difference, row) => {
    expect(byDifference(difference).row('vampire 1')).toBe(row);
  });

  test('the priest rolls once, and each type once, weakest first', () => {
    const table = crypt(14, { wight: 2, skeleton: 2, ghoul: 1 });
    expect(table.do('Galen', TURN, 10, 8, 13, 6).map(({ label }) => label)).toEqual([
      'Turn Undead',
      'skeleton',
      'ghoul',
      'wight',
    ]);
    expect(['skeleton 2', 'ghoul 1', 'wight 2'].map(table.row)).toEqual(['4-5', '6-8', null]);
  });

  test('real dice typed as 8, 12, 5 are each used once, in order: a difference of 9, and four zombies', () => {
    for (const answers of [
      [
        ['Galen', '8'],
        ['zombie 4', '12'],
        ['Galen', '5'],
      ],
      [['gm', '8, 12, 5']],
    ]) {
      const table = crypt(14, { zombie: 4 }, { rulings: { realDice: true } });
      for (const name of ['Galen', 'zombie 4']) table.do(name, { do: 'orders', typesDice: true });
      table.do('Galen', { ...TURN, choose: true });
      const rolls = answers.flatMap(([name, option]) =>
        table.do(name, { do: 'answer', prompt: table.world.prompts[0].id, option }),
      );
      expect(rolls.map(({ total, how }) => [total, how])).toEqual([8, 12, 5].map((total) => [total, 'typed']));
      expect([table.dust().length, table.log.some(({ gm }) => gm.text.includes('(difference 9)'))]).toEqual([4, true]);
    }
  });

  test('a list of totals that does not fit is refused whole, and only the GM may type one', () => {
    const table = crypt(14, { zombie: 4 }, { rulings: { realDice: true }, galen: { orders: { typesDice: true } } });
    table.do('Galen', TURN);
    const [before, prompt] = [JSON.stringify(table.world), table.prompt('Galen').id];
    const reasons = [
      ['gm', '8 12 7'],
      ['gm', '8 12 5 4'],
      ['Galen', '8 12 5'],
    ].map(([name, option]) => table.refusal(name, { do: 'answer', prompt, option }));
    expect(reasons).toEqual(
      [/^1d cannot show 7/, /No roll comes next to take 4/, /Type one total/].map((each) =>
        expect.stringMatching(each),
      ),
    );
    expect(JSON.stringify(table.world)).toBe(before);
  });

  test('G3 players are told the row, but not the difference or the dice of the undead', () => {
    expect(byDifference(4).log.at(-1).players).toMatchObject({
      text: 'vampire 1: row 4-5, hang back and follow.',
      rolls: [],
    });
  });

  test('the odds of each row are known beforehand, and are those of the dice', () => {
    const counted = new Map();
    for (const a of THROWS)
      for (const b of THROWS) {
        const table = crypt(14, { vampire: 1 });
        table.do('Galen', TURN, a.total, b.total, ...(a.total === 3 && b.total !== 3 ? [1] : []));
        const row = table.log.map(({ gm }) => /row ([\d-]+)/.exec(gm.text)?.[1]).find(Boolean) ?? null;
        counted.set(row, (counted.get(row) ?? 0) + (a.ways * b.ways) / 216 ** 2);
      }
    const [heading, ...rows] = crypt(14, { vampire: 1 }).preview('Galen', TURN).forecast.table;
    expect([heading, rows.map(([, odds]) => odds)]).toEqual([
      ['Result', 'vampire ×1'],
      [null, ...ROW_NAMES].map((row) => percent(counted.get(row) ?? 0)),
    ]);
  });
});

describe('T3', () => {
  test.each([
    [9, ['1d of up to 10']],
    [11, ['1d of up to 12', '2d of up to 10']],
    [15, ['1d of up to 15', '2d of up to 12', '3d of up to 10']],
    [21, ['2d of up to 12', '2d of up to 15', '3d of up to 10']],
  ])('a difference of %i offers %j', (difference, ways) => {
    const table = crypt(10 + difference, { heucuva: 4 });
    table.do('Galen', { ...TURN, choose: true }, 10, 10);
    const thrown = table.log.flatMap(({ gm }) => gm.rolls).find(({ label }) => label === 'undead destroyed');
    const offered = thrown
      ? [`${thrown.count}d of up to 10`]
      : table.options('Galen').map((each) => each.replace(/ \(.*/, ''));
    expect(offered.toSorted()).toEqual(ways);
  });

  test('the usual choice destroys most on average, weakest first and then nearest', () => {
    const table = crypt(22, { ghoul: 1, zombie: 5, skeleton: 1 });
    expect(table.do('Galen', TURN, 10, 10, 10, 10, 3).at(-1).count).toBe(2);
    expect(table.dust()).toEqual(['zombie 1', 'zombie 2', 'skeleton 1']);
    expect(table.row('zombie 3')).toBe('11-14');
  });

  test('it takes only those whose own row could destroy them, and is not rolled if none qualifies', () => {
    const table = crypt(19, { skeleton: 2, zombie: 2 });
    table.do('Galen', TURN, 10, 4, 10, 6);
    expect([table.dust(), table.row('skeleton 1')]).toEqual([['zombie 1', 'zombie 2'], '4-5']);
    expect(crypt(20, { ghoul: 1 }).do('Galen', TURN, 10, 10)).toHaveLength(2);
  });

  test('the priest picks the dice before the roll, and the victims after it', () => {
    const table = crypt(22, { zombie: 3, ghoul: 1 });
    table.do('Galen', { ...TURN, choose: true }, 10, 10, 10);
    table.answer('Galen', '1d of up to 12', 2);
    const answer = (...victims) => ({
      do: 'answer',
      prompt: table.prompt('Galen').id,
      option: 'Destroy these',
      picked: victims.map((name) => table.named(name).id),
    });
    for (const wrong of [answer('ghoul 1'), answer('ghoul 1', 'ghoul 1'), answer('ghoul 1', 'Galen')])
      expect(table.refusal('Galen', wrong)).toMatch(/exactly 2/);
    table.do('Galen', answer('ghoul 1', 'zombie 3'));
    expect(table.dust()).toEqual(['zombie 3', 'ghoul 1']);
    expect(table.view('Galen').creatures[table.named('ghoul 1').id]).toMatchObject({
      statuses: ['dust'],
      notes: ['dust'],
    });
  });
});

describe('T4', () => {
  test.each([
    [0, 8],
    [2, 6],
  ])('at a difference of %i they approach, and attack at %i', (difference, target) => {
    const table = byDifference(difference);
    table.wait(3);
    expect([
      table.away('vampire 1'),
      table.preview('vampire 1', { do: 'attack', target: 'Galen' }).forecast.target,
    ]).toEqual([1, target]);
  });

  test('row 4-5 follows at 3 yd, backs off, and takes no orders', () => {
    const table = byDifference(4);
    for (const x of [-20, -17.5]) {
      table.walk('Galen', x, 0);
      table.wait(8);
      expect(table.away('vampire 1')).toBeCloseTo(3, 0);
    }
    expect(table.refusal('vampire 1', { do: 'attack', target: 'Galen' })).toMatch(/is turned/);
  });

  test('row 6-8 leaves the area, and row 9-10 flees for the whole minute', () => {
    const [leaving, fleeing] = [byDifference(6), byDifference(9)];
    for (const table of [leaving, fleeing]) table.wait(70);
    expect(leaving.away('vampire 1')).toBeCloseTo(20, 0);
    expect(fleeing.away('vampire 1')).toBeCloseTo(4 + 59 * 5, 0);
  });

  test('with no way out they keep as far off as they can, and cornering them breaks the turning', () => {
    const table = crypt(24, { vampire: 1 }, { Mira: { at: [3, 0] }, rulings: { raw: 'water' } });
    table.claim('Mira', { radius: 3 });
    table.wait(5);
    table.do('Galen', TURN, 10, 10);
    table.wait(10);
    expect([
      table.row('vampire 1'),
      table.away('vampire 1') > 5,
      table.terrain(table.at('vampire 1').x, table.at('vampire 1').y).medium,
    ]).toEqual(['6-8', true, 'air']);
    table.do('Mira', { do: 'claim', radius: 1 });
    table.do('gm', { do: 'group', members: [table.named('vampire 1').id], at: { x: 3.9, y: 0 }, teleport: true });
    table.do('gm', { do: 'group', members: [table.named('Galen').id], at: { x: 2.2, y: 0 }, teleport: true });
    table.wait(1);
    expect([table.row('vampire 1'), table.log.some(({ gm }) => gm.text.includes('corners'))]).toEqual([null, true]);
  });

  test('the priest is not asked to choose between ways that all destroy the same one', () => {
    const table = crypt(10, { zombie: 1 });
    table.do('Galen', { ...TURN, choose: true }, 7, 16);
    expect([table.prompt('Galen'), table.conditions('zombie 1')]).toEqual([
      undefined,
      expect.arrayContaining(['dead']),
    ]);
  });

  test('one that is only held fast is not cornered', () => {
    const table = crypt(24, { vampire: 1 }, { Mira: { at: [2, 0] } });
    table.do('Galen', TURN, 10, 10);
    table.do('gm', { do: 'group', members: [table.named('vampire 1').id], at: { x: 1.5, y: 0 }, teleport: true });
    table.named('Mira').grappling = table.named('vampire 1').id;
    table.wait(2);
    expect([table.row('vampire 1'), table.away('vampire 1')]).toEqual(['6-8', 1.5]);
  });

  test('in turns they flee by themselves when their turn comes', () => {
    const table = crypt(27, { vampire: 1 }, { galen: { speed: 6 } });
    table.do('gm', { do: 'startTurns' });
    table.do('Galen', TURN, 10, 10);
    table.do('Galen', { do: 'endTurn' });
    expect([table.away('vampire 1'), table.world.turns.round]).toEqual([9, 2]);
    table.do('gm', { do: 'nextRound' });
    expect(table.away('vampire 1')).toBe(14);
  });

  test('the GM can end a turning', () => {
    const table = byDifference(9);
    table.do('gm', { do: 'unturn', who: 'vampire 1' });
    expect(table.row('vampire 1')).toBeNull();
  });
});

describe('T5', () => {
  test('a 6 against 16 is a critical for a claim, and not for a turning', () => {
    const table = crypt(10, { lich: 1 }, { galen: { iq: 16, traits: { 'Turn Undead': 0 } } });
    const [claim] = table.claim('Galen', {}, 6);
    table.wait(1);
    const [turning] = table.do('Galen', TURN, 6, 6);
    expect([claim.test, turning.test]).toMatchObject([
      { target: 16, result: 'critical success' },
      { target: 16, result: 'success' },
    ]);
  });

  test('the priest’s 3 destroys 1d of up to 18 or 3d of up to 15, whatever their row', () => {
    const table = crypt(10, { ghost: 1, vampire: 1, lich: 1 });
    table.do('Galen', { ...TURN, choose: true }, 3, 10, 4, 14);
    expect(table.options('Galen')).toEqual(['1d of up to 18 (2 qualify)', '3d of up to 15 (1 qualify)']);
    table.answer('Galen', '1d', 6);
    expect([table.dust(), table.row('lich 1')]).toEqual([['ghost 1', 'vampire 1'], '0-1']);
  });

  test('the undead’s 3 stands even against a 3, bars that god’s priests for good, and gives +4', () => {
    const priest = { traits: { 'Turn Undead': 4 } };
    const table = crypt(
      14,
      { zombie: 2 },
      { Sister: { ...priest, god: ' TYLANRIA' }, Stranger: { ...priest, god: 'Oss' } },
    );
    table.do('Galen', TURN, 3, 3);
    table.wait(3600);
    expect([
      table.dust(),
      table.preview('zombie 1', { do: 'attack', target: 'Galen', style: 'all-out' }).forecast.target,
    ]).toEqual([[], 10 + 4 + 4]);
    expect(
      ['Galen', 'Sister', 'Stranger'].map((name) => table.preview(name, TURN).refusal?.reason.includes('never')),
    ).toEqual([true, true, undefined]);
  });

  test.each([
    [2, 4],
    [3, 2],
    [4, 2],
    [5, 4],
  ])('the priest’s 18, mishap %i: nothing is turned, and they attack at +%i', (die, bonus) => {
    const table = crypt(30, { zombie: 1 });
    table.do('Galen', TURN, 18, 17, die);
    expect([table.row('zombie 1'), table.bonus('zombie 1')]).toEqual([null, bonus]);
  });

  test('the priest’s 18, mishap 1: he faints for 1d minutes, and gains a mild phobia that hinders his attacks', () => {
    const table = crypt(14, { zombie: 1 });
    table.do('Galen', TURN, 18, 10, 1, 2);
    table.wait(119);
    expect(table.conditions('Galen')).toEqual(['prone', 'unconscious']);
    table.wait(1);
    table.do('gm', { do: 'condition', who: 'Galen', clear: 'prone' });
    expect([table.conditions('Galen'), table.named('Galen').sheet.traits['Mild Phobia (zombie)']]).toEqual([[], 1]);
    expect(table.preview('Galen', { do: 'attack', target: 'zombie 1', style: 'all-out' }).forecast.target).toBe(
      10 + 4 - 2,
    );
  });

  test('the priest’s 18, mishap 6: he flees for 1d minutes, and gains a severe phobia', () => {
    const table = crypt(14, { zombie: 1 });
    table.do('Galen', TURN, 18, 10, 6, 1);
    table.wait(30);
    expect([table.refusal('Galen', { do: 'claim' }), table.away('zombie 1') > 100]).toEqual([
      'Galen is fleeing in terror.',
      true,
    ]);
    table.wait(30);
    table.claim('Galen');
    expect(table.named('Galen').sheet.traits).toHaveProperty(['Severe Phobia (zombie)']);
  });

  test('the undead’s 18 takes 5 off for the limits and later contests but not this difference, and survivors take 2d', () => {
    const table = crypt(14, { wight: 2 });
    table.do('Galen', TURN, 10, 18, 1, 7);
    expect([table.dust(), table.row('wight 2'), table.named('wight 2').hp]).toEqual([['wight 1'], '9-10', 33]);
    table.do('gm', { do: 'unturn', who: 'wight 2' });
    table.wait(60);
    expect(table.do('Galen', TURN, 14, 4)[1].test.target).toBe(8);
  });

  test('M3 Luck comes before the mishap', () => {
    const table = crypt(14, { wight: 1 }, { galen: { traits: { 'Turn Undead': 4, Luck: 1 } } });
    table.do('Galen', TURN, 18, 10);
    table.answer('Galen', 'Use Luck', 12, 9);
    expect([table.row('wight 1'), table.bonus('wight 1')]).toEqual(['2-3', 0]);
  });
});

test('T6 the last row’s 2d is rolled once for all of 16 and up, after disintegration, and ignores DR', () => {
  const table = crypt(45, { ghost: 1, spectre: 1 }, { Lich: { undead: 'lich', at: [3, 0], hp: 40, dr: 9 } });
  table.do('Galen', TURN, 10, 10, 10, 10, 2, 9);
  expect([table.dust(), table.named('spectre 1').hp, table.named('Lich').hp]).toEqual([['ghost 1'], 31, 31]);
});

test('T7 those that would be disintegrated obey for the minute', () => {
  const table = crypt(19, { zombie: 2 }, { Orc: { at: [-6, 0], player: false, hp: 500 } });
  table.do('Galen', { ...TURN, control: true }, 10, 10, 1);
  table.wait(5);
  expect([table.dust(), table.away('zombie 1'), table.away('zombie 2') > 20]).toEqual([[], 2, true]);
  table.do('Galen', { do: 'bid', to: 'attack', target: 'Orc' });
  table.wait(55);
  expect(table.log.some(({ gm }) => gm.text.startsWith('zombie 1 attacks Orc'))).toBe(true);
  expect(table.refusal('Galen', { do: 'bid', to: 'stay' })).toBe('Galen controls no undead.');
});

test.each([
  [0, 'reluctant', 'reluctant -2'],
  [2, 'reluctant', 'reluctant -4'],
  [4, 'hangingBack', 'hanging back'],
])('a turning by %i shows as the status %s, in the words "%s"', (difference, status, note) => {
  const table = byDifference(difference);
  expect(table.view('Galen').creatures[table.named('vampire 1').id]).toMatchObject({
    statuses: [status],
    notes: [note],
  });
});
