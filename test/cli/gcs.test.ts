import { expect, test } from 'vitest';
import { importCharacter, readGcs } from '../../server/gcs/character.ts';
import { decodeText } from '../../server/text-file.ts';
import { completeSheet } from '../../shared/gurps/sheet.ts';
import { controlOf } from '../../shared/rules/limbo/score.ts';
import { gcsSheet } from '../support/sheets.ts';

const read = (fields) => readGcs(JSON.stringify(gcsSheet(fields))).character;
const take = (fields) => importCharacter(JSON.stringify(gcsSheet(fields)));
const WHOLE = JSON.stringify(gcsSheet());

test('a sheet gives the values that GCS computed', () => {
  expect(read()).toEqual({
    name: 'Odile Marsh',
    st: 9,
    dx: 11,
    iq: 16,
    ht: 12,
    will: 14,
    per: 13,
    hp: 10,
    currentHp: 10,
    fp: 13,
    dr: 2,
    speed: 5.75,
    move: 5,
    dodge: 8,
    traits: { Magery: 0 },
    skills: { 'Survival (Limbo)': 12 },
    spells: {},
    attacks: [],
  });
});

test('a byte-order mark, CRLF and accents make no difference', () => {
  const saved = `\ufeff${JSON.stringify(gcsSheet({ name: 'Zoë' }), null, '\t').replaceAll('\n', '\r\n')}`;
  expect(readGcs(decodeText(Buffer.from(saved))).character).toEqual(read({ name: 'Zoë' }));
});

test('a disabled container disables all inside it', () => {
  const radius = (disabled) =>
    controlOf(
      completeSheet(
        take({ iq: 10, traits: [{ name: 'Gifts', disabled, children: [{ children: [{ name: ' anarch ' }] }] }] }).sheet,
      ),
    ).radiusYd;
  expect([radius(true), radius(false)]).toEqual([15, 500]);
});

test('Gills leaves only the breathing of water, unless the modifier is off', () => {
  const traits = (disabled) =>
    read({ traits: [{ name: "Doesn't Breathe", modifiers: [{ name: 'Gills', disabled }] }] }).traits;
  expect([traits(false), traits(true)]).toEqual([{ Gills: 1 }, { "Doesn't Breathe": 1 }]);
});

test('placeholders are filled, and the levels of one trait add up', () => {
  const trait = { name: 'Talent (@Field@)', replacements: { Field: 'Chaos' }, can_level: true, levels: 2 };
  expect(read({ traits: [trait, trait] }).traits).toEqual({ 'Talent (Chaos)': 4 });
});

test('what a sheet lacks is null, and the preview says so', () => {
  const bare = { profile: {}, settings: {}, attributes: [{ attr_id: 'iq', calc: { value: 0 } }, { attr_id: 'fp' }] };
  expect(read(bare)).toMatchObject({ name: null, iq: 0, st: null, fp: null, dr: null, currentHp: null });
  expect(take(bare)).toMatchObject({ sheet: { iq: 0, fp: null }, notes: { length: 5 } });
});

test("a wounded character's Dodge is not halved twice", () => {
  const attributes = gcsSheet().attributes.map((each) =>
    each.attr_id === 'hp' ? { ...each, calc: { value: 10, current: 2 } } : each,
  );
  const wounded = { attributes, calc: { dodge: [5], dodge_bonus: 1 } };
  expect([read(wounded).dodge, take(wounded).sheet.dodge, take(wounded).hp]).toEqual([5, 9, 2]);
});

test.each([
  ['', /empty/],
  ['name,iq\nMira,14', /not a GCS character sheet/],
  ['{"version": 5, "rows": []}', /not a GCS character sheet/],
  ['<?xml version="1.0"?>', /XML.*current GCS/],
  [WHOLE.slice(0, -20), /cut short/],
  [WHOLE.replace('"version":5', '"version":6'), /version 6/],
  [WHOLE.replace('"version":5', '"version":1'), /version 1.*current GCS/],
  [WHOLE.replaceAll('"calc"', '"other"'), /no computed IQ/],
  [WHOLE.replace('"value":16', '"value":"sixteen"'), /damaged. "value"/],
  [WHOLE.replace('"value":16', '"value":99'), /"iq" must be a whole number from 0 to 50/],
  [
    WHOLE.replace('{"name":"Magery","can_level":true}', `${'{"children":['.repeat(99)}${']}'.repeat(99)}`),
    /more than 50 deep/,
  ],
])('bad file %# is refused with its cause', (text, cause) => {
  expect(() => importCharacter(text)).toThrow(cause);
});

const KNIFE = {
  description: 'Knife',
  equipped: true,
  weapons: [{ usage: 'Thrust', reach: 'C,1', calc: { level: 13, damage: '1d-1 imp', parry: '8U' } }],
};

test('versions 2, 4 and 5 of one sheet are the same character, with or without type fields', () => {
  const newest = gcsSheet({
    equipment: [KNIFE],
    traits: [{ name: 'Gifts', children: [{ name: 'Magery', can_level: true, levels: 2 }] }],
  });
  const typed = (row) => ({
    ...row,
    type: row.children ? 'trait_container' : 'trait',
    children: row.children?.map(typed),
  });
  const fourth = { ...newest, version: 4, type: 'character', traits: newest.traits.map(typed) };
  const second = {
    ...fourth,
    version: 2,
    traits: undefined,
    advantages: [{ name: 'Gifts', children: [{ name: 'Magery', levels: '2' }] }],
    settings: { hit_locations: newest.settings.body_type },
  };
  const [first, ...others] = [newest, fourth, second].map((sheet) => importCharacter(JSON.stringify(sheet)));
  expect(others).toEqual([first, first]);
  expect(first.sheet).toMatchObject({
    dr: 2,
    traits: { Magery: 2 },
    attacks: [{ name: 'Knife (Thrust)', damage: '1d-1 impaling', reach: 1, parry: 8, iron: true }],
  });
});

test('attacks come from what is equipped and enabled, and the preview names what cannot be rolled', () => {
  const weapon = (usage, damage, more = { reach: 'C' }) => ({
    usage,
    ...more,
    calc: { level: 12, damage, parry: 'No', ...more.calc },
  });
  const weapons = [
    weapon('Bite', '1d-2 cr + Paralysis'),
    weapon('Touch', '2 burn'),
    weapon('Glare', 'cr'),
    weapon('Lash', '3dx2 pi+', { range: '10/1,500' }),
    weapon('Hurl', '1d(2) cut', { range: 'x1/x2', calc: { range: '9/18' } }),
  ];
  const { sheet, notes } = take({
    equipment: [{ ...KNIFE, equipped: false }],
    traits: [
      { name: 'Natural Attacks', weapons },
      { name: 'Horns', disabled: true, weapons },
    ],
  });
  expect(sheet.attacks.map(({ name, damage, range, parry }) => [name, damage, range, parry])).toEqual([
    ['Bite', '1d-2 crushing', null, null],
    ['Touch', '2 burning', null, null],
    ['Lash', '6d large piercing', 1500, null],
    ['Hurl', '1d cutting', 18, null],
  ]);
  expect(notes[0]).toMatch(
    /special effects of Bite; Glare \(damage that the game cannot roll\); the special effects of Hurl/,
  );
});

test.each([
  [[{ name: 'Extraordinary Luck' }], { Luck: 2 }],
  [[{ name: 'LUCK' }, { name: 'Ridiculous Luck' }], { LUCK: 3 }],
  [[{ name: 'Initiation 3' }, { name: 'Area 51' }], { Initiation: 3, 'Area 51': 1 }],
  [[{ name: 'Eidetic Memory', modifiers: [{ name: 'Photographic' }] }], { 'Eidetic Memory': 2 }],
  [[{ name: ' turn  undead 4' }], { 'turn undead': 4 }],
])('the traits %j are read as %j', (traits, levels) => {
  expect(read({ traits }).traits).toEqual(levels);
});
