// B15: spells that only a sheet has, and magic without Lorn.
import { describe, expect, test } from 'vitest';
import { figuresOf } from '../../shared/rules/lorn/sheet-spells.ts';
import { targets } from '../support/fighters.ts';
import { scene } from '../support/scene.ts';

const TERMS = {
  Sting: { cost: '3', time: '1 sec', duration: 'Instant' },
  Balm: { cost: '1-3', time: '1 sec', duration: 'Permanent' },
  Hide: { cost: '4', maintain: 'Half', time: '2 sec', duration: '1 min' },
  Haste: { cost: '7', time: '1 sec', duration: '1 min' },
  Odd: { cost: '2', time: 'Varies' },
};

const study = (level = 14, rulings = {}) =>
  scene(
    {
      Ilse: {
        fp: 20,
        traits: { Magery: 1 },
        spells: Object.fromEntries(Object.keys(TERMS).map((name) => [name, level])),
        spellTerms: TERMS,
      },
      Bo: { at: [5, 0], hp: 30 },
    },
    rulings,
  );

const cast = (spell, fields) => ({ do: 'cast', spell, ...fields });
const spent = (table) => 20 - table.named('Ilse').fp;

test.each([
  [
    { cost: '4', maintain: 'Half', time: '5 min', duration: '1 hr' },
    { cost: 4, maintain: 2, time: 300, duration: 3600 },
  ],
  [
    { cost: '3', maintain: 'Same', time: '1 sec.', duration: '1 day' },
    { cost: 3, maintain: 3, time: 1, duration: 86_400 },
  ],
  [{ cost: '2 per DR', maintain: 'Half', time: '1-3 sec', duration: '2d days' }, {}],
  [
    { cost: '20#', duration: 'Instant' },
    { maintain: null, duration: null },
  ],
])('the terms %j have the figures %j', (terms, figures) => {
  expect(figuresOf(terms)).toEqual(figures);
});

describe('without Lorn', () => {
  test.each([
    [14, 10, 3],
    [15, 10, 2],
    [20, 12, 1],
    [25, 12, 0],
    [14, 4, 0],
    [14, 15, 1],
    [25, 17, 0],
    [14, 18, 3],
  ])('at skill %i, a roll of %i costs %i FP', (level, total, fp) => {
    const table = study(level);
    table.do('Ilse', cast('Sting'), total);
    expect(spent(table)).toBe(fp);
  });

  test('what is not a plain number has to be typed', () => {
    const table = study();
    expect([table.refusal('Ilse', cast('Balm')), table.refusal('Ilse', cast('Odd'))]).toEqual([
      'Type the cost of Balm: the sheet says “1-3”.',
      'Type the time of Odd: the sheet says “Varies”.',
    ]);
    table.do('Ilse', cast('balm', { cost: 2, target: 'Bo', modifier: -5 }), 9);
    expect([spent(table), table.log.at(-2).players.text]).toEqual([
      2,
      'Ilse casts Balm on Bo. The GM says what comes of it.',
    ]);
  });

  test('so do a cost to maintain and the duration that it goes with, and a cost that is not the sheet’s is logged', () => {
    const table = scene({
      Ilse: {
        spells: { Glow: 14 },
        spellTerms: { Glow: { cost: '5', maintain: '1-3', time: '1 sec', duration: '2d days' } },
      },
    });
    expect([{}, { duration: 172_800 }].map((typed) => table.refusal('Ilse', cast('Glow', typed)))).toEqual([
      expect.stringMatching(/the duration of Glow/),
      expect.stringMatching(/the cost to maintain Glow/),
    ]);
    table.do('Ilse', cast('Glow', { duration: 172_800, maintain: 1, cost: 0 }), 10);
    expect(table.log.at(-2).players.text).toMatch(/a cost of 0, where the sheet says 5/);
  });

  test('players do not read what a creature of the GM’s pays', () => {
    const table = scene({ Witch: { player: false, spells: { Sting: 20 }, spellTerms: TERMS }, Bo: {} });
    table.do('gm', cast('Sting', { as: 'Witch' }), 10);
    expect([table.named('Witch').fp, table.log.at(-1).players]).toEqual([9, null]);
  });

  test('an effect rolls six-sided dice, and the sheet remembers it', () => {
    const table = study();
    table.do('Ilse', cast('Sting', { target: 'Bo', effect: 'harm 1d burning' }), 10, 15, 6);
    table.wait(1);
    table.do('Ilse', cast('Sting', { target: 'Bo' }), 10, 15, 5);
    expect([table.named('Bo').hp, table.named('Ilse').sheet.spellEffects]).toEqual([19, { Sting: 'harm 1d burning' }]);
    expect(table.refusal('Ilse', cast('Sting', { effect: 'armour 2' }))).toMatch(/Type the duration/);
  });

  test('a spell that is kept up costs FP, hinders other castings, and outlasts a change of rulings', () => {
    const table = study(15);
    table.do('Ilse', cast('Hide', { effect: 'armour 2' }));
    table.wait(2, 10);
    table.do('gm', { do: 'rulings', knockback: false });
    expect([spent(table), table.view('Ilse').self.dr, table.preview('Ilse', cast('Sting')).forecast.target]).toEqual([
      3, 2, 14,
    ]);
    table.wait(60);
    expect(spent(table)).toBe(4);
  });

  test('a casting ends an ordinary hold, and a wound during it calls for Will-3', () => {
    const table = study();
    table.claim('Ilse');
    table.wait(1);
    table.do('Ilse', cast('Hide', { anyway: true }));
    expect(table.hold('Ilse')).toBeUndefined();
    expect(targets(table.do('gm', { do: 'injure', who: 'Ilse', amount: 1 }, 8))).toEqual([7]);
    table.wait(3);
    expect([spent(table), table.view('Ilse').magic.casting]).toEqual([0, null]);
  });

  test('the sheet’s own spell comes before Lorn’s of that name, but not before the GM’s', () => {
    const table = study();
    const cost = () => table.preview('Ilse', cast('Haste')).forecast.notes.at(-1);
    expect(cost()).toBe('costs 7 FP');
    table.do('gm', { do: 'listSpell', spell: { name: 'Haste', cost: 5, time: 1 } });
    expect([cost(), table.refusal('Ilse', cast('Haste', { cost: 1 }))]).toEqual([
      'costs 5 FP',
      expect.stringMatching(/on this table’s list/),
    ]);
  });
});

describe('with Lorn', () => {
  test('it goes on the tally, takes longer for a bonus, and rolls four-sided dice', () => {
    const table = study(14, { lorn: true });
    table.do('Ilse', cast('Sting', { target: 'Bo', seconds: 2, effect: 'harm 1d burning' }));
    const rolls = table.wait(2, 10, 15, 4);
    expect([targets(rolls)[0], rolls[2].sides, spent(table), table.view('Ilse').magic.tally]).toEqual([15, 4, 0, 3]);
  });

  test('one that heals is a ritual', () => {
    const { forecast } = study(14, { lorn: true }).preview('Ilse', cast('Balm', { cost: 2, effect: 'heal 2' }));
    expect(forecast.notes.slice(1)).toEqual(['costs 2 FP', 'after a minute of diagnosis']);
  });
});

test('the forecast of a missile has the roll to hit too', () => {
  const table = scene(
    { Ann: { traits: { Magery: 1 }, spells: { 'Fire Dart': 14 } }, Orc: { at: [11, 0], player: false } },
    { lorn: true },
  );
  expect(table.preview('Ann', { do: 'cast', spell: 'Fire Dart', target: 'Orc' }).forecast.notes).toContain(
    'then 9 to hit, 38%',
  );
});
