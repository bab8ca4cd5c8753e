import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { shapedYd } from '../../shared/rules/limbo/terrain/land.ts';
import { BANDS, formatBands, parseBands, TABLE_NAMES } from '../../shared/rules/lorn/bands.ts';
import { faultIn, spellFields, spellNamed, SPELLS } from '../../shared/rules/lorn/spells.ts';
import { targets } from '../support/fighters.ts';
import { study } from '../support/mages.ts';
import { ANARCH, BREATHLESS } from '../support/scene.ts';
const KEPT = { spell: { maintain: 2, duration: 10, effect: 'armour 1' } };
const hurt = (table, amount, iron, ...dice) => table.do('gm', { do: 'injure', who: 'Mira', amount, iron }, ...dice);
const lastText = (table) => table.log.at(-1).gm.text;

describe('M4 casting', () => {
  test.each([
    [9, 7],
    [10, 7],
    [11, 6],
    [12, 6],
    [13, 5],
    [16, 5],
    [17, 4],
    [21, 4],
    [22, 3],
    [23, 3],
  ])('at skill %i a spell of 5 costs %i, and maintaining moves with it', (level, cost) => {
    const table = study(level, { spell: { maintain: 5, duration: 10 } });
    table.cast({}, 8);
    table.wait(10);
    expect(table.mage().tally).toBe(2 * cost);
  });

  test('a cost is never below 0', () => {
    expect(study(22, { spell: { cost: 1 } }).cost()).toBe(0);
  });

  test.each([
    ['normal clothing', 0],
    ['heavy clothing', -1],
    ['soft leather armor', -1],
    ['heavy leather armor', -2],
    ['one hand free', -1],
    ['no hands free', -3],
    ['cannot move legs/body', -2],
    ['soft voice', -2],
    ['No Voice', -4],
    ['coughing/choking', -3],
  ])('%s is %i', (hindrance, amount) => {
    expect(study().skill({ hindrances: [hindrance] })).toBe(14 + amount);
  });

  test('a cough hinders by itself, and once', () => {
    const table = study();
    table.do('gm', { do: 'condition', who: 'Mira', set: 'coughing' });
    expect([table.skill(), table.skill({ hindrances: ['coughing/choking'] })]).toEqual([11, 11]);
  });

  test.each([
    [1, undefined],
    [2, 10],
    [3, 10],
    [4, 12],
    [7, 12],
    [8, 14],
    [15, 14],
    [16, 15],
    [31, 15],
    [32, 16],
    [63, 16],
    [64, 17],
    [900, 17],
  ])('M5 %i s for a spell of 8 s is skill %s', (seconds, skill) => {
    expect(study(14, { spell: { time: 8 } }).skill({ seconds })).toBe(skill);
  });

  test.each([
    ['a critical success', [4], 0],
    ['a success', [14], 5],
    ['a failure', [15], 1],
    ['a critical failure', [18, 9], 5],
  ])('%s on %j adds %i to the tally', (_, dice, tally) => {
    const table = study();
    table.cast({}, ...dice);
    expect([table.mage().tally, table.named('Mira').fp]).toEqual([tally, 10]);
  });

  test('it needs Magery at any level and by either name, and the spell', () => {
    const cast = { do: 'cast', spell: 'ward' };
    const table = study(14, {
      A: { traits: { ' magical aptitude': 0 }, spells: { Ward: 12 } },
      B: { traits: { 'Ritual Magery': 2 }, spells: { Ward: 12 } },
    });
    expect([table.refusal('A', cast), table.refusal('B', cast), table.refusal('Bo', cast)]).toEqual([
      undefined,
      'B lacks Magery.',
      'Bo does not know Ward.',
    ]);
  });

  test('a casting allows only a step, and another maneuver ends it after a warning', () => {
    const table = study(14, { spell: { time: 5 } });
    table.cast();
    table.walk('Mira', 0, 50);
    table.wait(3);
    expect([table.at('Mira').y, table.refusal('Mira', { do: 'doubleDefense' })]).toEqual([
      3,
      expect.stringMatching(/the casting would end/),
    ]);
    table.do('Mira', { do: 'doubleDefense', anyway: true });
    expect([table.wait(5), table.mage().tally]).toEqual([[], 0]);
  });

  test('a caster may take longer to make up for a wound, or give up', () => {
    const table = study(14, { spell: { time: 2 } });
    table.cast();
    hurt(table, 3, false, 10);
    table.do('Mira', { do: 'lengthen', seconds: 8 });
    expect(table.view('Mira').magic.casting.forecast.target).toBe(14 - 3 + 2);
    expect([table.wait(7), targets(table.wait(1, 10))]).toEqual([[], [13]]);
    table.cast();
    table.do('Mira', { do: 'cancelCasting' });
    expect(table.wait(2)).toEqual([]);
  });

  test('L14 casting ends an ordinary hold, and maintaining does not', () => {
    const table = study(14, KEPT);
    table.claim('Mira');
    table.wait(1);
    expect(table.refusal('Mira', { do: 'cast', spell: 'Test' })).toMatch(/hold would end/);
    table.cast({ anyway: true }, 10);
    table.wait(1);
    expect(table.hold('Mira')).toBeUndefined();
    table.claim('Mira');
    table.wait(30);
    expect([table.holderAt(0), table.activeSpells()]).toEqual(['Mira', ['Test']]);
  });

  test('spell damage is rolled on d4', () => {
    const table = study();
    table.do('Bo', { do: 'orders', defence: 'none', asksDefence: false });
    expect(table.work('Fire Dart', { target: 'Bo' }, 10, 8).at(-1)).toMatchObject({ label: '2d4 burning', sides: 4 });
    table.wait(1);
    expect(() => table.work('Fire Dart', { target: 'Bo' }, 10, 9)).toThrow('2d4 cannot show 9');
  });
});

describe('M6 the tally', () => {
  const bonusAt = (tally, traits) => {
    const table = study(14, { mira: { traits } });
    table.tally(tally - 5);
    const [, roll] = table.cast({}, 10);
    return roll && Number(/at (.*)/.exec(roll.label)?.[1] ?? 0);
  };

  test.each([
    [30, undefined],
    [31, 0],
    [34, 0],
    [35, 1],
    [39, 1],
    [40, 2],
  ])('a tally of %i rolls for Calamity at %s', (tally, bonus) => {
    expect(bonusAt(tally)).toBe(bonus);
  });

  test.each([
    [{ 'Increased Threshold': 2 }, 40, undefined],
    [{ 'Increased Threshold': 2 }, 41, 0],
    [{ 'Safer Threshold': 1 }, 39, 0],
    [{ 'Safer Threshold': 1 }, 40, 1],
    [{ 'Safer Threshold': 2 }, 49, 0],
    [{ 'Safer Threshold': 2 }, 50, 1],
  ])('with %j, %i is %s', (traits, tally, bonus) => {
    expect(bonusAt(tally, traits)).toBe(bonus);
  });

  test('maintaining rolls at -5, and what adds nothing does not roll', () => {
    const table = study(14, KEPT);
    table.tally(24);
    table.cast({}, 10);
    expect(table.wait(10, 14)[0].label).toBe('a Calamity at -5');
    expect([lastText(table), table.cast({}, 3)]).toEqual([
      'Calamity for Mira at 9: Nothing happens.',
      [expect.anything()],
    ]);
  });

  test('by default a spell lapses rather than pass the threshold', () => {
    const table = study(14, KEPT);
    table.tally(22);
    table.do('Mira', { do: 'cast', spell: 'Test' }, 10);
    table.wait(60);
    expect([table.mage().tally, table.activeSpells(), table.named('Mira').statModifiers]).toEqual([29, [], {}]);
  });

  test.each(
    TABLE_NAMES.flatMap((name) => BANDS[name].map((band, index) => [name, band.from, band, BANDS[name][index - 1]])),
  )('the %s table changes band at %i, and the band takes effect', (name, from, band, below) => {
    const rolled = (total) => {
      const table = study();
      const extra = Math.max(0, total - 18);
      if (name === 'calamity') table.tally(26 + 5 * extra);
      const state = () =>
        JSON.stringify([table.named('Mira'), table.world.limbo.pockets].flat(), (key, value) =>
          ['spent', 'steppingUntilTick', 'turn'].includes(key) ? 0 : value,
        );
      const before = state();
      table.cast({}, name === 'calamity' ? 10 : 18, total - extra);
      return [
        table.log.map(({ gm }) => /for Mira at \d+: (.*)\./.exec(gm.text)?.[1]).find(Boolean),
        state() !== before,
      ];
    };
    expect(rolled(from)).toEqual([band.text, band.effect !== '']);
    expect(rolled(Math.max(3, from - 1))[0]).toBe(from === 3 ? band.text : (below?.text ?? 'Nothing happens'));
  });

  test.each([
    [{}, 31],
    [{ 'Rapid Recovery': 2 }, 27],
    [{ 'Faster Recovery': 1 }, 29],
  ])('a night’s sleep with %j takes 36 to %i', (traits, tally) => {
    const table = study(14, { mira: { traits } });
    table.tally(36);
    table.do('gm', { do: 'condition', who: 'Mira', set: 'asleep' });
    table.wait(8 * 3600 - 1);
    expect(table.mage().tally).toBe(36);
    table.wait(1);
    expect(table.mage().tally).toBe(tally);
  });

  test('a night comes once a day without sleep, and never takes the tally below 0', () => {
    const table = study();
    table.tally(3);
    table.wait(24 * 3600 - 1);
    expect(table.mage().tally).toBe(3);
    table.wait(1);
    expect(table.mage().tally).toBe(0);
  });

  test('the GM can change the list and the tables, and a bad one changes nothing', () => {
    const table = study();
    table.do('gm', { do: 'magicTable', table: 'calamity', rows: '\ufeff3 | Hiccups | TIRE 4\r\n\r\n' });
    const bad = [
      [{ do: 'magicTable', table: 'calamity', rows: '5 | A\n4 | B' }, /Line 2: each total/],
      [{ do: 'magicTable', table: 'calamity', rows: '5 | A | explode' }, /Line 1: "explode" is not an effect/],
      [{ do: 'listSpell', spell: { name: 'Cure', cost: 1, time: 1, effect: 'heal 2' } }, /only ever a ritual/],
      [{ do: 'listSpell', spell: { name: 'Shell', cost: 1, time: 1, effect: 'armour 2' } }, /needs a duration/],
    ];
    for (const [command, reason] of bad) expect(table.refusal('gm', command)).toMatch(reason);
    table.tally(40);
    table.cast({}, 10, 3);
    table.do('gm', { do: 'unlistSpell', spell: 'ward' });
    expect([table.named('Mira').fp, table.refusal('Mira', { do: 'cast', spell: 'Ward' })]).toEqual([
      6,
      expect.stringMatching(/Type the cost of Ward/),
    ]);
    for (const name of TABLE_NAMES) expect(parseBands(formatBands(BANDS[name]))).toEqual(BANDS[name]);
  });
});

describe('M6 every listed spell does something in the world', () => {
  const self = (table) => table.view('Mira').self;
  const medium = (table) => table.terrain(5).medium;
  const sees = (name, other) => (table) => table.named(other).id in table.view(name).creatures;
  const bo = (table) => [table.named('Bo').hp, ...table.conditions('Bo')];
  const harms = (table) => self(table).unsafe.raw;
  const SPOT = { at: { x: 5, y: 0 } };
  const AT_HIM = { target: 'Bo' };
  const foe = (x, more) => ({ Orc: { at: [x, 0], player: false, ...ANARCH, ...more } });
  const shot = { rulings: {}, Bo: { at: [1, 0], hp: 30, orders: { defence: 'none', asksDefence: false } } };
  const CASES = {
    Light: [sees('Orc', 'Mira'), false, true, { ...foe(52), mira: ANARCH, rulings: { raw: 'water' } }],
    'Clear Eyes': [sees('Mira', 'Orc'), false, true, { ...foe(52), mira: ANARCH, rulings: { raw: 'water' } }],
    'Breathe Water': [(table) => harms(table).includes('water'), true, false],
    'Bubble of Air': [medium, 'water', 'air', { rulings: { raw: 'water' } }, SPOT],
    'Smoke Screen': [medium, 'air', 'smoke', {}, SPOT],
    Kindle: [medium, 'air', 'fire', {}, SPOT],
    'Fire Dart': [bo, [30], [25], shot, AT_HIM, 10, 5],
    'Resist Fire': [
      (table) =>
        table.do('gm', { do: 'pocket', substance: 'fire', at: { x: 0, y: 0 }, radius: 0.5, seconds: 2 }).length +
        table.wait(2).length,
      2,
      0,
    ],
    Ward: [(table) => self(table).dr, 0, 2],
    Deflect: [
      (table) => (
        table.wait(1),
        table.do('Bo', { do: 'attack', target: 'Mira' }, 8),
        table.answer('Mira', 'Dodge', 3)[0].test.target
      ),
      8,
      10,
    ],
    Haste: [(table) => self(table).move, 5, 7],
    Trip: [bo, [30], [30, 'prone'], {}, AT_HIM, 11],
    Daze: [bo, [30], [30, 'stunned'], {}, AT_HIM, 11],
    'Still Lungs': [(table) => harms(table).includes('earth'), true, false],
    'Ice Lance': [bo, [30], [20], shot, AT_HIM, 10, 5],
    Sleep: [bo, [30], [30, 'asleep'], {}, AT_HIM, 11],
    'Steady Mind': [(table) => self(table).claim.target, 10, 12],
    Invisibility: [sees('Orc', 'Mira'), true, false, foe(40)],
    'See Invisible': [
      (table) => (Object.assign(table.named('Orc').statModifiers, { invisible: 1 }), sees('Mira', 'Orc')(table)),
      false,
      true,
      foe(40),
    ],
    Unravel: [(table) => (table.world.tick === 0 && (table.work('Ward'), table.wait(1)), self(table).dr), 2, 0],
    Blink: [(table) => table.at('Mira').x, 0, 5, {}, SPOT],
    Entomb: [medium, 'air', 'ice', {}, SPOT],
    'Walk in Chaos': [(table) => harms(table), expect.arrayContaining(['magma']), ['ice', 'soup']],
    'Mend Flesh': [
      (table) => (table.world.tick === 0 && table.do('gm', { do: 'injure', who: 'Bo', amount: 5 }), bo(table)),
      [25],
      [29],
      {},
      AT_HIM,
    ],
    'Second Wind': [
      (table) => (table.world.tick === 0 && (table.named('Bo').fp = 2), table.named('Bo').fp),
      2,
      6,
      {},
      AT_HIM,
    ],
    'Bark Skin': [(table) => self(table).dr, 0, 1],
    'Breath of the Grove': [medium, 'water', 'air', { rulings: { raw: 'water' }, mira: BREATHLESS, Bo: BREATHLESS }],
    'Command Spirit': [
      (table) => (table.wait(3), table.at('Orc').x),
      8,
      2,
      foe(8, { undead: 'ghost' }),
      { target: 'Orc' },
      11,
    ],
  };

  test.each(SPELLS.map(({ name }) => name))('%s', (name) => {
    const [look, before, after, setting, terms, ...dice] = CASES[name];
    const table = study(14, setting);
    expect([faultIn(spellFields.parse(spellNamed(SPELLS, name))), look(table)]).toEqual([undefined, before]);
    table.work(name, terms, ...dice);
    expect(look(table)).toEqual(after);
  });

  test('Will resists, a spell has a range, and a conjured element leaves the ground and ends', () => {
    const table = study();
    table.work('Daze', AT_HIM, 10);
    table.claim('Bo');
    table.wait(9);
    expect(table.refusal('Mira', { do: 'cast', spell: 'Kindle', at: { x: 21, y: 0 } })).toBe('Kindle reaches 20 yd.');
    table.work('Kindle', SPOT);
    expect(table.terrain(5)).toMatchObject({ medium: 'fire', ground: 'earth' });
    table.wait(10);
    expect(medium(table)).toBe('air');
  });
});

describe('M7 wounds and iron', () => {
  const LONG = { spell: { time: 9 } };

  test.each([
    [10, true, 1],
    [11, false, 1],
    [14, false, 1],
    [15, false, 2],
  ])('an HT roll of %i: still casting %s, after %i rolls', (total, casting, count) => {
    const table = study(14, LONG);
    table.cast();
    expect([
      hurt(table, 1, false, total).filter(({ label }) => /HT|critical/.test(label)).length,
      table.mage().casting !== null,
    ]).toEqual([count, casting]);
  });

  test.each([
    [10, 15],
    [14, 10],
    [15, 0],
  ])(
    'after an HT roll of %i a maintained spell lasts to at least %i s, and never fails critically',
    (total, seconds) => {
      const table = study(14, KEPT);
      table.cast({}, 10);
      expect(hurt(table, 1, false, total)).toHaveLength(1);
      let lasted = 0;
      for (; lasted < 15 && table.activeSpells().length > 0; lasted++) table.wait(1);
      expect(lasted).toBe(seconds);
    },
  );

  test('High Pain Threshold gives +3, and the rolls come after concentration and before the major wound', () => {
    const table = study(14, { ...KEPT, mira: { traits: { 'High Pain Threshold': 1 } } });
    table.cast({}, 10);
    table.wait(1);
    table.claim('Mira');
    expect(hurt(table, 16, false, 5, 6, 7).map(({ label, test }) => `${label} ${test.target}`)).toEqual([
      'Will 7',
      'HT 13',
      'HT 13',
    ]);
    expect(table.log.slice(-3).map(({ gm }) => gm.rule)).toEqual(['L14', 'M7', 'B6']);
  });

  test.each([
    [2, 3],
    [3, 3],
    [4, 4],
  ])('a wound of %i from iron is %i pain', (amount, pain) => {
    const table = study(14, LONG);
    table.cast();
    expect([targets(hurt(table, amount, true, 3)), table.mage().pain]).toEqual([[10 - amount], pain]);
  });

  test('iron does nothing more to a mage who is not using magic', () => {
    const table = study();
    table.tally(5);
    expect([hurt(table, 2, true), table.mage().pain]).toEqual([[], 0]);
  });

  test('iron stuns on a failure by 5, and its pain fades only once it is out', () => {
    const table = study(14, LONG);
    table.cast();
    hurt(table, 2, true, 13, 9);
    expect(table.conditions('Mira')).toEqual(['stunned']);
    table.wait(5, 3);
    expect(table.mage().pain).toBe(3);
    table.do('Bo', { do: 'pullIron', target: 'Mira' });
    table.wait(3, 10, 11, 10);
    expect(table.mage().pain).toBe(1);
  });

  test('pain counts toward reeling and passing out, but not toward death', () => {
    const table = study(14, { spell: { time: 9 }, mira: { hp: 10, ht: 16 } });
    table.cast();
    expect(hurt(table, 12, true, 3, 5).map(({ label }) => label)).toEqual(['HT', 'HT']);
    expect([table.view('Mira').self.move, targets(table.wait(1, 5))]).toEqual([3, [15]]);
  });

  test.each([
    ['1d cut', 1, false],
    ['1d imp', 50, true],
    ['1d cr', 1, undefined],
  ])('an iron weapon of %s at range %i: stays in %s', (damage, range, inside) => {
    const table = study(14, {
      ...LONG,
      mira: { orders: { defence: 'none', asksDefence: false } },
      Bo: { attacks: [{ name: 'Iron', level: 14, damage, iron: true, ...(range > 1 && { range }) }] },
    });
    table.cast();
    table.do('Bo', { do: 'attack', target: 'Mira' }, 10, 1, 3);
    expect(table.mage().pain > 0 ? table.mage().ironInside : undefined).toBe(inside);
  });
});

test('M7 blunt iron stuns on a failure by 5, without pain or a penalty', () => {
  const table = study(14, {
    spell: { time: 9 },
    mira: { orders: { defence: 'none', asksDefence: false } },
    Bo: { attacks: [{ name: 'Mace', level: 14, damage: '1d cr', iron: true }] },
  });
  table.cast();
  const rolls = table.do('Bo', { do: 'attack', target: 'Mira' }, 10, 3, 15, 9);
  expect([targets(rolls)[2], table.conditions('Mira'), table.mage().pain]).toEqual([10, ['stunned'], 0]);
});

test('M4 a grapple and a lack of air hinder by themselves, once', () => {
  const held = study();
  held.named('Bo').grappling = held.named('Mira').id;
  const sunk = study(14, { rulings: { raw: 'water' } });
  sunk.wait(1);
  expect([held.skill(), sunk.skill(), sunk.skill({ hindrances: ['soft voice'] })]).toEqual([12, 10, 10]);
});

test('M5 the GM can enter another table of times', () => {
  const table = study(14, { spell: { time: 4 }, rulings: { quarterTime: 7, eightfoldTime: 6 } });
  expect([1, 4, 32].map((seconds) => table.skill({ seconds }))).toEqual([7, 14, 20]);
});

test('M10 drowning does not tear a robe', () => {
  const table = study(14, { rulings: { raw: 'water' } });
  table.give({ kind: 'robe', name: 'robe', dr: 1 });
  table.wait(60);
  expect([table.named('Mira').hp < 30, table.mage().items[0].wear]).toEqual([true, 0]);
});

describe('M8 places', () => {
  const both = (table) => [table.skill(), table.skill({ spell: 'Bark Skin' })];

  test('a place can have mana of its own, on top of its region’s', () => {
    const table = study();
    table.paint('south', { mana: -3 });
    expect(both(table)).toEqual([12, 9]);
  });

  test.each([
    ['north', 12, 15],
    ['middle', 14, 14],
    ['south', 15, 12],
  ])('in the %s a spell is at %i and a ritual at %i, by default or where painted', (region, ...skills) => {
    expect(both(study(14, { rulings: { region } }))).toEqual(skills);
    const table = study(14, { rulings: { region: region === 'north' ? 'south' : 'north' } });
    table.paint(region);
    expect(both(table)).toEqual(skills);
  });

  test.each([
    [1, 4],
    [2, 3],
    [3, 3],
  ])('drawing on %i ley lines makes the next cost %i', (lines, cost) => {
    const table = study(14, { mira: { skills: { 'Acarian Lore': 11 } } });
    expect(table.refusal('Mira', { do: 'drawLey' })).toMatch(/No ley line/);
    for (let line = 0; line < lines; line++) table.paint('ley', { heading: line * 60 });
    table.do('Mira', { do: 'drawLey' }, 12);
    table.wait(1);
    expect(table.cost()).toBe(5);
    table.do('Mira', { do: 'drawLey' }, 11);
    table.wait(1);
    table.cast({}, 10);
    expect([table.mage().tally, table.cost()]).toEqual([cost, 5]);
  });

  test('a holy place gives a ritual +1 and takes 1 off its cost, and only initiates sense a hidden one', () => {
    const table = study();
    table.paint('holy', { hidden: true });
    expect([both(table), table.cost({ spell: 'Bark Skin' }), table.cost()]).toEqual([[14, 15], 2, 5]);
    expect(['Mira', 'Bo'].map((name) => table.view(name).lore.sites.length)).toEqual([1, 0]);
    expect(table.view('Bo').magic.locale.holy).toBe(false);
  });
});

describe('M9 druids', () => {
  const druid = (Initiation, more) =>
    study(14, { mira: { traits: { Initiation }, skills: { Diagnosis: 11 } }, ...more });

  test.each([
    [0, 9],
    [1, 11],
    [2, 14],
    [6, 14],
  ])('at Initiation %i a ritual is at %i, whatever the armour', (level, skill) => {
    expect(druid(level).skill({ spell: 'Bark Skin', hindrances: ['heavy leather armor'] })).toBe(skill);
  });

  test('a ritual takes its listed time, costs FP and no tally, and takes no emmilstone', () => {
    const table = druid(2);
    table.give({ kind: 'emmilstone', name: 'Stone', capacity: 9 });
    const ritual = { do: 'cast', spell: 'Bark Skin' };
    expect([
      table.refusal('Mira', { ...ritual, seconds: 150 }),
      table.refusal('Mira', { ...ritual, stone: 'Stone' }),
    ]).toEqual([expect.stringMatching(/listed time/), expect.stringMatching(/cannot pay/)]);
    table.work('Bark Skin');
    expect([table.named('Mira').fp, table.mage().tally]).toEqual([7, 0]);
  });

  test('spirits are sensed from level 1, through mud, and commanded from level 3', () => {
    const haunted = { Ghost: { undead: 'ghost', at: [0, 9] }, Lurker: { undead: 'ghost', hidden: true } };
    expect(
      [0, 1].map((level) => druid(level, { ...haunted, rulings: { raw: 'mud' } }).view('Mira').magic.spirits),
    ).toEqual([[], ['9 yd north']]);
    expect([2, 3].map((level) => druid(level, haunted).skill({ spell: 'Command Spirit', target: 'Ghost' }))).toEqual([
      undefined,
      14,
    ]);
  });

  test.each([
    [11, 14, 'fails at'],
    [12, 11, 'botches'],
  ])('after a minute’s diagnosis roll of %i, healing is at %i, and the druid %s it on a 15', (total, skill, verb) => {
    const table = druid(2);
    table.cast({ spell: 'Mend Flesh', target: 'Bo' });
    expect([table.wait(59), targets(table.wait(1, total))]).toEqual([[], [11]]);
    expect(table.wait(600, 15)[0].test.target).toBe(skill);
    expect(table.log.map(({ gm }) => gm.text)).toContain(`Mira ${verb} Mend Flesh on Bo.`);
  });
});

describe('M10 items', () => {
  test('an emmilstone pays in place of the tally as far as it can, and regains a point a night', () => {
    const table = study();
    table.give({ kind: 'emmilstone', name: 'Blue', capacity: 7 });
    for (let count = 0; count < 2; count++) {
      table.cast({ stone: 'blue' }, 10);
      table.wait(1);
    }
    expect(table.mage()).toMatchObject({ tally: 3, items: [{ spent: 7 }] });
    table.do('gm', { do: 'night' });
    expect(table.mage().items[0].spent).toBe(6);
  });

  test.each([[['test']], [['Ward', 'Test']], [['Trials']]])('a talisman for %j adds skill and cuts cost', (helps) => {
    const table = study();
    table.give({ kind: 'talisman', name: 'Charm', helps, skill: 2, saves: 1 });
    expect([table.skill(), table.cost(), table.skill({ spell: 'Haste' })]).toEqual([16, 4, 14]);
  });

  test.each([
    [false, 0],
    [true, 2],
  ])('a robe (silk: %s) gives PD and DR until it has let through the wearer’s HP', (silk, after) => {
    const table = study(14, { mira: { hp: 10 } });
    table.give({ kind: 'robe', name: 'Robe', pd: 1, dr: 2, silk });
    table.do('Bo', { do: 'attack', target: 'Mira' }, 8);
    expect(targets(table.answer('Mira', 'Parry', 5))).toEqual([9]);
    for (const amount of [5, 4]) hurt(table, amount);
    expect(table.view('Mira').self.dr).toBe(2);
    hurt(table, 1);
    expect(table.view('Mira').self.dr).toBe(after);
  });
});

describe('M11 invisibility', () => {
  function stalked() {
    const table = study(14, {
      Orc: { at: [9, 0], player: false, traits: { Magery: 1 }, spells: { Invisibility: 14 } },
      mira: { per: 14 },
      Bo: { per: 3 },
    });
    table.do('Orc', { do: 'cast', spell: 'Invisibility', seconds: 1 }, 9);
    return table;
  }

  test('it is absent from a view until a Vision roll at -4, or -8 if it is still', () => {
    const table = stalked();
    table.wait(1, 11);
    table.wait(1, 7);
    expect(JSON.stringify(table.view('Mira'))).not.toContain(table.named('Orc').id);
    expect(table.refusal('Mira', { do: 'attack', target: 'Orc' })).toMatch(/cannot see/);
    expect(targets(table.wait(1, 6))).toEqual([6]);
    expect(['Mira', 'Bo'].map((name) => table.view(name).creatures[table.named('Orc').id]?.notes)).toEqual([
      ['shimmering'],
      undefined,
    ]);
  });

  test('attacks on it are at -4', () => {
    const table = stalked();
    table.wait(1, 10);
    table.walk('Mira', 8, 0);
    table.wait(3);
    expect(table.preview('Mira', { do: 'attack', target: 'Orc' }).forecast.target).toBe(6);
  });
});

test('the seam: an Anarch priest faints on an 18. His hold stays, its shaping stops, and his spell lapses', () => {
  const table = study(14, {
    ...KEPT,
    mira: { traits: { Anarch: 1, 'Turn Undead': 4 } },
    Ghoul: { undead: 'ghoul', at: [5, 0] },
    rulings: { turning: true },
  });
  table.claim('Mira');
  table.cast({}, 10);
  table.wait(15);
  table.do('Mira', { do: 'turn' }, 18, 10, 1, 3);
  table.wait(60);
  expect([shapedYd(table.hold('Mira'), table.world.tick), table.activeSpells(), table.mage().tally]).toEqual([
    15,
    [],
    7,
  ]);
});

test('the seam: none of the three rule sets mentions another', () => {
  const names = {
    limbo: /\blimbo\b|anarch/i,
    turning: /\bturning\.|priest|turn undead/i,
    lorn: /\blorn\b|acarian|\btally\b/i,
  };
  const mentions = Object.keys(names).flatMap((own) => {
    const folder = join(import.meta.dirname, '../../shared/rules', own);
    return readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts'))
      .flatMap((file) =>
        Object.entries(names).flatMap(([other, pattern]) =>
          other !== own && pattern.test(readFileSync(join(folder, file), 'utf8')) ? [`${own}/${file}: ${other}`] : [],
        ),
      );
  });
  expect(mentions).toEqual([]);
});

test('M4 the last second of a casting is spent on it, and M7 a wound that waits for Luck is settled first', () => {
  const table = study(14, { spell: { time: 2 }, mira: { traits: { Luck: 1 } } });
  table.do('Mira', { do: 'orders', foe: table.named('Bo').id });
  table.cast();
  expect(table.wait(2, 10).map(({ label }) => label)).toEqual(['Test']);
  table.do('Mira', { do: 'orders', foe: null });
  table.cast();
  hurt(table, 1, false, 12);
  table.wait(10);
  expect(table.mage().tally).toBe(5);
});

test('M6 a sleep across the end of a day is one night', () => {
  const table = study();
  table.tally(30);
  table.wait(20 * 3600);
  table.do('gm', { do: 'condition', who: 'Mira', set: 'asleep' });
  table.wait(8 * 3600);
  expect(table.mage().tally).toBe(25);
});

test('M4 a spell that was to run out can still be maintained, until it has', () => {
  const table = study(14, KEPT);
  table.cast({ keep: 'no' }, 10);
  const maintain = (keep) => table.do('Mira', { do: 'maintain', working: table.world.lorn.activeSpells[0].id, keep });
  maintain('always');
  table.wait(10);
  maintain('no');
  table.wait(10);
  expect([table.mage().tally, table.activeSpells()]).toEqual([7, []]);
});
