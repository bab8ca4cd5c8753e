import { expect, test } from 'vitest';
import { importCharacter } from '../../shared/files/gcs/character.ts';
import { slimmed } from '../../shared/gurps/sheet/changes.ts';
import { flawsOf, pointsOf } from '../../shared/game/builder/points.ts';
import { readingLevel, rebuilt } from '../../shared/game/builder/skills.ts';
import { check } from '../../shared/game/game.ts';
import { completeSheet } from '../../shared/gurps/sheet/sheet.ts';
import { SPELLS } from '../../shared/rules/lorn/spells.ts';
import { scene } from '../support/scene.ts';
import { gcsSheet } from '../support/sheets.ts';

const sheetOf = (fields) => completeSheet({ name: 'A', ...fields });
const points = (fields) => pointsOf(sheetOf(fields), SPELLS);
const flaws = (fields) => flawsOf(sheetOf(fields), SPELLS);

test.each([
  [6, -30, -24],
  [7, -20, -16],
  [8, -15, -12],
  [9, -10, -8],
  [10, 0, 0],
  [11, 10, 8],
  [12, 20, 16],
  [13, 30, 24],
  [14, 45, 36],
  [15, 60, 48],
  [16, 80, 64],
  [17, 100, 80],
  [18, 125, 100],
])('M1 in Lorn a score of %i costs %i for DX and IQ, and %i for ST and HT', (score, mind, body) => {
  expect(['dx', 'iq', 'st', 'ht'].map((key) => points({ costs: 'lorn', [key]: score }))).toEqual([
    mind,
    mind,
    body,
    body,
  ]);
});

test('M1 Lorn’s table ends at 6 and 18, and the standard prices do not', () => {
  expect([5, 6, 18, 19].map((st) => flaws({ costs: 'lorn', st }).length)).toEqual([1, 0, 0, 1]);
  expect([
    points({ st: 19, ht: 9 }),
    points({ iq: 12, dx: 11 }),
    points({ will: 12, per: 9, hp: 11, fp: 11, dr: 1, speed: 5.25, move: 6 }),
  ]).toEqual([80, 60, 5 + 2 + 3 + 5 + 5 + 5]);
});

test.each([
  ['Anarch', [10]],
  ['Combat Reflexes', [15]],
  ['Luck', [15, 30]],
  ['Eidetic Memory', [30, 60]],
  ['Magery', [15, 25, 35, 45, 55]],
  ['Increased Threshold', [5, 10, 15]],
  ['Rapid Recovery', [5, 10, 15]],
  ['Safer Threshold', [15, 30]],
  ['Language Talent', [5, 15]],
  ['Initiation', [5, 15, 40, 70, 100, 130]],
  ['Turn Undead', [5, 10]],
])('M1 %s costs %j', (name, prices) => {
  expect(prices.map((_, index) => points({ traits: { [name.toUpperCase()]: index + 1 } }))).toEqual(prices);
});

test('L6 Chaos Shaping is Will/Easy, and needs Anarch', () => {
  expect(
    [12, 13, 14, 15, 16].map((level) => points({ iq: 10, will: 12, skills: { 'Chaos Shaping': level } }) - 10),
  ).toEqual([1, 2, 4, 8, 12]);
  expect([{}, { Anarch: 1 }].map((traits) => flaws({ traits, skills: { 'Chaos Shaping': 12 } }))).toEqual([
    ['Chaos Shaping needs Anarch.'],
    [],
  ]);
});

test('M1 Magery and Eidetic Memory raise levels that are bought with the same points', () => {
  const before = {
    name: 'A',
    iq: 12,
    skills: { 'Acarian Lore': 9, Shield: 10 },
    spells: { Ward: 10, 'Bark Skin': 10 },
  };
  const levels = (traits) => {
    const { skills, spells } = rebuilt(before, { traits }, SPELLS);
    expect(points({ ...before, traits, skills, spells }) - points({ iq: 12, traits })).toBe(4);
    return Object.values({ ...skills, ...spells });
  };
  expect([{ Magery: 3 }, { 'Eidetic Memory': 1 }, { 'Eidetic Memory': 2 }].map(levels)).toEqual([
    [9, 10, 13, 10],
    [11, 10, 11, 12],
    [13, 10, 12, 14],
  ]);
});

test('M1 spells need Magery and Acarian Runes at 12, which default to Acarian Lore-2 for the literate', () => {
  const mage = (skills, traits = { Magery: 1, Literacy: 1 }) => flaws({ spells: { Ward: 12 }, skills, traits });
  const runes = ['Spells need Acarian Runes at 12.'];
  expect(
    [{ 'Acarian Runes': 11 }, { 'Acarian Runes': 12 }, { 'Acarian Lore': 13 }, { 'Acarian Lore': 14 }].map((skills) =>
      mage(skills),
    ),
  ).toEqual([runes, [], runes, []]);
  expect(mage({ 'Acarian Runes': 12 }, {})).toEqual(['Acarian Runes needs Literacy.', 'Spells need Magery.']);
  expect(flaws({ costs: 'lorn', skills: { Surgery: 12 } })).toEqual(['Lorn has no Physician or Surgery.']);
});

test.each([
  [5, 0],
  [6, 0.5],
  [7, 1],
  [8, 1],
  [9, 2],
  [10, 2],
  [11, 4],
  [12, 4],
  [13, 6],
  [14, 6],
])('M1 a second language at %i costs %d, halved and quartered by Language Talent', (level, price) => {
  const languages = { Southland: 14, Brannic: level };
  expect(
    [0, 1, 2]
      .map((talent) => ({ 'Language Talent': talent }))
      .map((traits) => points({ languages, traits }) - points({ traits })),
  ).toEqual([price, price / 2, price / 4]);
});

test('M1 reading is capped by the writing system, and needs Literacy', () => {
  const reads = (written, Literacy = 1) =>
    readingLevel(
      sheetOf({ languages: { Islander: 12 }, skills: { 'Island Runes': written }, traits: { Literacy } }),
      'Islander',
    );
  expect([reads(11), reads(12), reads(13), reads(13, 0)]).toEqual([11, 12, 12, undefined]);
});

test('a slimmed sheet is the same sheet, whose derived values follow a change', () => {
  const sheet = sheetOf({ dx: 12, will: 13 });
  expect(completeSheet(slimmed(sheet))).toEqual(sheet);
  expect(completeSheet({ ...slimmed(sheet), iq: 11, speed: 6.25 })).toMatchObject({
    will: 13,
    per: 11,
    move: 6,
    dodge: 9,
  });
});

test('G6 a budget binds what a player makes and changes, but not the GM', () => {
  const table = scene({ Mira: {} }, { pointBudget: 100, lorn: true });
  const create = (sheet) =>
    check(table.world, { role: 'player', creature: null }, { do: 'create', sheet: { name: 'New', ...sheet } })?.reason;
  expect([create({ iq: 15 }), create({ iq: 15, hp: 11 })]).toEqual([
    undefined,
    'That is 102 points, and this table allows 100.',
  ]);
  expect(create({ attacks: [{ name: 'Doom', level: 9, damage: '50d cr' }] })).toMatch(/Only the GM/);
  expect(create({ spells: { Blink: 8 } })).toMatch(/arcane/);
  expect(table.refusal('Mira', { do: 'update', sheet: { name: 'Mira', iq: 16 } })).toMatch(/120 points/);
  table.do('gm', { do: 'edit', who: 'Mira', sheet: { name: 'Mira', spells: { Blink: 8 } } });
  table.do('Mira', {
    do: 'update',
    sheet: { name: 'Mira', spells: { Blink: 8 }, traits: { 'Increased Threshold': 1 } },
  });
  expect([
    create({ iq: 0, will: 30 }),
    table.refusal('Mira', { do: 'update', sheet: { name: 'Mira', fp: null } }),
  ]).toEqual(Array(2).fill(expect.stringMatching(/Only the GM/)));
  expect(
    [
      { skills: { Shield: 3 } },
      { traits: { Anarch: 0.5 } },
      { attacks: [{ name: 'Punch', level: 10, damage: '2d imp' }] },
    ].map(points),
  ).toEqual([1, 10, 2]);
});

test('importing again keeps current HP, place, hold and god', () => {
  const table = scene({ Odile: { at: [3, 4], god: 'Oss' } });
  table.do('gm', { do: 'injure', who: 'Odile', amount: 3 });
  table.claim('Odile', {}, 4);
  table.do('Odile', { do: 'update', sheet: importCharacter(JSON.stringify(gcsSheet({ name: 'Odile' }))).sheet });
  expect([table.named('Odile'), table.at('Odile'), table.hold('Odile').radiusYd]).toMatchObject([
    { hp: 7, sheet: { iq: 16, god: 'Oss' } },
    { x: 3, y: 4 },
    15,
  ]);
});

test('any attribute, skill or language can be rolled from the sheet', () => {
  const table = scene({
    A: { st: 13, skills: { 'Acarian Lore': 14 }, traits: { Literacy: 1 }, languages: { 'Old Acarian': 14 } },
  });
  table.do('gm', { do: 'injure', who: 'A', amount: 1 });
  const target = (against) => table.do('A', { do: 'roll', against, modifier: 2 })[0].test.target;
  expect(['st', 'Acarian Lore', 'Acarian Runes', 'Speak Old Acarian', 'Read Old Acarian'].map(target)).toEqual([
    15, 15, 13, 15, 13,
  ]);
  expect(table.refusal('A', { do: 'roll', against: 'Flying' })).toMatch(/no such/);
});

test('M1 under a budget, level 0 is no way to a free advantage', () => {
  const { world } = scene({}, { pointBudget: 100, turning: true });
  const command = { do: 'create', sheet: { name: 'A', traits: { 'Turn Undead': 0 } } };
  expect(check(world, { role: 'player', creature: null }, command).reason).toMatch(/Turn Undead at level 0/);
});
