import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { importCharacter, readGcs } from '../../shared/files/gcs/character.ts';
import { printFiles } from '../../server/cli/import.ts';
import { decodeText } from '../../shared/core/text-file.ts';
import { completeSheet } from '../../shared/gurps/sheet/sheet.ts';
import { parryOf } from '../../shared/gurps/sheet/weapons.ts';
import { controlOf } from '../../shared/rules/limbo/holds/control.ts';
import { gcsSheet } from '../support/sheets.ts';

const read = (fields) => readGcs(JSON.stringify(gcsSheet(fields))).character;
const take = (fields) => importCharacter(JSON.stringify(gcsSheet(fields)));
const notesOn = (fields) => take(fields).notes.join(' ');
const played = (fields) => completeSheet(take(fields).sheet);
const WHOLE = JSON.stringify(gcsSheet());

test('a sheet gives the values that GCS computed', () => {
  expect(read()).toEqual({
    name: 'Odile Marsh',
    points: null,
    equipment: {},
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
    drAt: { skull: 4, torso: 2 },
    drAgainst: { crushing: -1 },
    sm: 0,
    speed: 5.75,
    encumbrance: 0,
    move: 5,
    dodge: 8,
    block: null,
    traits: { Magery: 0 },
    skills: { 'Survival (Limbo)': 12 },
    spells: {},
    spellTerms: {},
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
  expect(take(bare).sheet).toMatchObject({ iq: 0, fp: null });
  expect(notesOn(bare)).toMatch(
    /no name.*no point total.*no FP.*no body.*lacks ST, DX, HT, Will, Per, HP, Speed, Move/,
  );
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
  ['{"version": 5, "rows": []}', /a GCS library.*not a GCS character sheet/],
  ['<?xml version="1.0"?>\n<character version="2">', /XML.*current GCS/],
  ['<?xml version="1.0"?><!-- <html> --><gca5 xmlns="gca5">', /GURPS Character Assistant/],
  ['<?xml version="1.0"?><root release="Foundry" version="GCA5-14">', /GURPS Character Assistant/],
  ['<root version="3.3"><character>', /Fantasy Grounds/],
  ['\n<!DOCTYPE html><title>odile.gcs</title>', /an HTML page.*Raw/],
  ['<html lang="en">', /an HTML page/],
  ['<?xml version="1.0"?><svg/>', /an SVG picture/],
  ['<feed/>', /is XML, not a GCS/],
  ['{"name": "Odile", "type": "character", "system": {"attributes": {}}, "items": []}', /a Foundry VTT actor/],
  ['{"name": "Odile", "type": "character", "data": {}, "token": {}}', /a Foundry VTT actor/],
  ['{"kind": "limbo table", "version": 2}', /an exported Limbo table.*list of tables/],
  ['{"version": 5, "id": "B1", "traits": []}', /a GCS template/],
  ['{"version": 2, "type": "template"}', /a GCS template/],
  ['{"version": 5, "page": {}, "attributes": []}', /settings file/],
  ['{"format": 0.3, "line_of_sight": []}', /a Universal VTT map/],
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
    ['Lash', '3dx2 large piercing', 1500, null],
    ['Hurl', '1d(2) cutting', 18, null],
    ['Glare', null, null, null],
  ]);
  expect(notes[0]).toMatch(
    /"\+ Paralysis" in the damage of Bite.*; the damage "cr" of Glare, which is rolled to hit and left to the GM/,
  );
});

test.each([
  [[{ name: 'Extraordinary Luck' }], { Luck: 2 }],
  [[{ name: 'Luck, Extraordinary' }], { Luck: 2 }],
  [[{ name: 'Luck, Ridiculous' }], { Luck: 3 }],
  [[{ name: "Doesn't Breathe", modifiers: [{ name: 'Oxygen Storage' }] }], { 'Oxygen Storage': 1 }],
  [[{ name: "Doesn't Breathe (Oxygen Storage, x25)" }], { 'Oxygen Storage': 1 }],
  [[{ name: "Doesn't Breathe", modifiers: [{ name: 'Oxygen Combustion' }] }], { 'Oxygen Combustion': 1 }],
  [[{ name: 'LUCK' }, { name: 'Ridiculous Luck' }], { LUCK: 3 }],
  [[{ name: 'Initiation 3' }, { name: 'Area 51' }], { Initiation: 3, 'Area 51': 1 }],
  [[{ name: 'Eidetic Memory', modifiers: [{ name: 'Photographic' }] }], { 'Eidetic Memory': 2 }],
  [[{ name: ' turn  undead 4' }], { 'turn undead': 4 }],
])('the traits %j are read as %j', (traits, levels) => {
  expect(read({ traits }).traits).toEqual(levels);
});

test.each([
  ['\x89PNG\r\n\x1a\n', 'a PNG picture'],
  ['\xff\xd8\xff\xe0', 'a JPEG picture'],
  ['RIFF\n\0\0\0WEBP', 'a WebP picture'],
  ['%PDF-1.7', 'a PDF document'],
  ['PK\x03\x04', 'a zip archive'],
  ['\x1f\x8b\x08', 'a gzip archive'],
])('a file that starts %j is told that it is %s', (start, kind) => {
  expect(() => decodeText(Buffer.from(start, 'latin1'))).toThrow(`The file is ${kind}`);
});

const LOAD = { basic_lift: '16 lb', move: [5, 4, 3, 2, 1], dodge: [8, 7, 6, 5, 4] };
const carrying = (...weights) => ({
  calc: LOAD,
  equipment: weights.map((extended_weight) => ({ description: 'Sack', calc: { extended_weight } })),
});
const withPool = (id, calc) => gcsSheet().attributes.map((each) => (each.attr_id === id ? { ...each, calc } : each));

test.each([
  [['15.8 lb', '0.1 lb', '0.1 lb'], 0],
  [['16 lb', '1 oz'], 1],
  [['16 kg'], 1],
  [['16 kg', '1 g'], 2],
  [['96 #'], 3],
  [['0.05 tn'], 4],
  [['1,200 lb'], 4],
])('carrying %j, equipped or not, is encumbrance %i', (weights, level) => {
  const load = { move: LOAD.move[level], dodge: LOAD.dodge[level] };
  expect(read(carrying(...weights))).toMatchObject({ encumbrance: level, ...load });
  expect(played(carrying(...weights))).toMatchObject(load);
});

test('a load that cannot be weighed is never taken for none in silence', () => {
  expect(() => read(carrying('3 stone'))).toThrow('"3 stone" is not a weight');
  expect(notesOn({ equipment: [{ description: 'Anvil', weight: '90 lb' }] })).toMatch(/lacks computed weights/);
});

test('a laden sheet with low FP keeps its whole Move and Dodge at that load', () => {
  const calc = { ...LOAD, move: [3, 2, 1, 1, 1], dodge: [5, 4, 3, 2, 1] };
  const tired = { ...carrying('40 lb'), calc, attributes: withPool('fp', { value: 13, current: 1 }) };
  expect([read(tired), played(tired)]).toMatchObject([
    { move: 3, dodge: 3 },
    { move: 3, dodge: 6 },
  ]);
  expect(notesOn(tired)).toMatch(/FP that it has spent.*medium encumbrance/);
});

test('a sheet with HP 0 is given some, and its whole Dodge', () => {
  const ghost = { attributes: withPool('hp', { value: 0, current: 0 }), calc: { move: [3], dodge: [5] } };
  expect(read(ghost)).toMatchObject({ hp: 0, move: 5, dodge: 5 });
  expect(take(ghost)).toMatchObject({ sheet: { hp: 12, move: 5, dodge: 8 }, hp: undefined });
  expect(notesOn(ghost)).toMatch(/HP 0.*given 12/);
});

const holding = (weapon, item) => ({
  equipment: [
    {
      description: 'Thing',
      equipped: true,
      ...item,
      weapons: [{ id: 'w1', ...weapon, calc: { level: 12, damage: '1d cr', ...weapon.calc } }],
    },
  ],
});

test.each([
  [
    { reach: 'C', calc: { reach: 'C,1-9' } },
    { reach: 9, range: null, parry: null },
  ],
  [{ reach: '1,2*' }, { reach: 2 }],
  [{ calc: { parry: '12F' } }, { reach: 1, parry: 12, fencing: true }],
  [{ calc: { parry: '12U' } }, { parry: 12, fencing: false }],
  [
    { id: 'W1', range: '0.5/1.5 mi' },
    { reach: null, range: 2640 },
  ],
  [{ id: 'W1', range: '400 mi' }, { range: 100_000 }],
  [{ id: 'W1', range: '10/5-1,200' }, { range: 1200 }],
  [{ id: 'f3', type: 'ranged_weapon', reach: '1', range: '1/2D 10, Max 100 yds' }, { range: 100 }],
])('the weapon %j is the attack %j', (weapon, attack) => {
  expect(read(holding(weapon)).attacks).toMatchObject([attack]);
});

test.each([
  [{ hide: true }, {}, 'hidden on the sheet'],
  [{}, { quantity: 0 }, 'quantity 0'],
  [{}, { weight: '3 lb', calc: { extended_weight: '0 lb' } }, 'quantity 0'],
  [{}, { equipped: false }, 'not equipped'],
])('the weapon %j of the item %j gives no attack and no Block, and is named as %s', (weapon, item, why) => {
  const sheet = holding({ ...weapon, calc: { block: '10' } }, item);
  expect(read(sheet)).toMatchObject({ attacks: [], block: null });
  expect(notesOn(sheet)).toContain(`Thing (${why})`);
});

test.each([
  [undefined, 'no range'],
  ['x10/x15', 'its range "x10/x15" is not a distance'],
  ['B550', 'its range "B550" is not a distance'],
])('a ranged weapon with the range %j is left out, and is not made a melee weapon', (range, why) => {
  expect(read(holding({ id: 'W1', range })).attacks).toEqual([]);
  expect(notesOn(holding({ id: 'W1', range }))).toContain(`Thing (${why})`);
});

test('Parry and Block are the sheet’s own, and neither a punch nor the Shield skill invents one', () => {
  const skills = [{ name: 'Shield', calc: { level: 14 } }];
  const traits = [{ name: 'Combat Reflexes' }];
  const defences = (fields) => {
    const sheet = played({ skills, traits, ...fields });
    return [sheet.dodge, parryOf(sheet), sheet.block];
  };
  expect(defences({})).toEqual([8, null, null]);
  expect(defences(holding({ calc: { parry: 'No', block: '12' } }))).toEqual([8, null, 12]);
  expect(defences(holding({ calc: { damage: 'special', parry: '13', block: '9' } }))).toEqual([8, 13, 9]);
});

test('the preview names everything that is left out, however much', () => {
  const traits = [
    ...Array.from({ length: 15 }, (_, index) => ({ name: `Gaze ${index}`, weapons: [{ calc: { level: 9 } }] })),
    { name: 'Luck', modifiers: [{ name: 'Defensive' }] },
  ];
  expect(notesOn({ traits, skills: [{ name: 'Hobby' }] })).toMatch(
    /damage of Gaze 14.*modifiers of Luck \(Defensive\); Hobby/,
  );
});

test('limbo import prints several files in their order, and goes on past one that it cannot read', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'limbo-'));
  const [log, error] = ['log', 'error'].map((stream) => vi.spyOn(console, stream).mockImplementation(() => {}));
  onTestFinished(() => {
    vi.restoreAllMocks();
    rmSync(folder, { recursive: true });
  });
  const [good, missing] = ['good.gcs', 'missing.gcs'].map((name) => join(folder, name));
  writeFileSync(good, JSON.stringify(gcsSheet({ total_points: 150 })));
  expect(await printFiles([missing, good], true)).toBe(2);
  expect(JSON.parse(log.mock.lastCall[0])).toMatchObject([
    { file: missing, error: expect.stringContaining('no such file') },
    { name: 'Odile Marsh', points: 150, encumbrance: 0, block: null },
  ]);
  expect(error).toHaveBeenCalledOnce();
  expect(await printFiles([good], false)).toBe(0);
  expect(log.mock.lastCall[0]).toMatch(/^points +150$.*^encumbrance 0$.*^block +none$/ms);
});

test('what GCS works out from bonuses is read: a trait’s level, the Size Modifier, and a gun’s figures', () => {
  const size = (amount, per_level) => [{ type: 'attribute_bonus', attribute: 'sm', amount, per_level }];
  const calc = { level: 12, damage: '2d pi', accuracy: '3', bulk: '-5', shots: '1(1)' };
  const gun = { id: 'W1', range: '10/100', accuracy: '2', bulk: '-6', shots: '1(2)', calc };
  const traits = [
    { name: 'Magery', can_level: true, levels: 1, calc: { current_level: 3 } },
    { name: 'Giant', levels: 2, features: size(1, true), modifiers: [{ name: 'Stooped', features: size(-1) }] },
    { name: 'Shrunk', disabled: true, features: size(-9) },
    { name: 'Spit', weapons: [gun] },
  ];
  expect(read({ profile: { SM: 1 }, traits })).toMatchObject({
    sm: 2,
    traits: { Magery: 3 },
    attacks: [{ accuracy: 3, bulk: -5, reload: 1 }],
  });
  expect(read({ version: 4, traits: [{ name: 'Magery', points_per_level: 10 }] }).traits).toEqual({ Magery: 0 });
});

test('an empty container is no trait or skill, and an optional specialty is a skill of its own', () => {
  const fields = {
    traits: [{ name: 'Gifts', type: 'trait_container' }],
    skills: [
      { name: 'From life', id: 'S0123456789abcdef' },
      { name: 'Biology', calc: { level: 11 } },
      { name: 'Biology', optional_specialization: 'Botany', calc: { level: 13 } },
    ],
  };
  const { traits, skills } = read(fields);
  expect([traits, skills]).toEqual([{}, { Biology: 11, 'Biology (Botany)': 13 }]);
  expect(notesOn(fields)).not.toContain('From life');
});

test.each([
  [100, 120, 'It has spent 20 more than its total, so it counts as 120 points.'],
  [125, 125, 'Its total of 125 points includes 5 that it has not spent.'],
])('a sheet that has spent 120 of %i points counts as %i', (total_points, points, note) => {
  const fields = {
    total_points,
    attributes: [{ attr_id: 'iq', calc: { value: 15, points: 100 } }],
    traits: [{ name: 'Luck', calc: { points: 16 } }],
    skills: [{ children: [{ name: 'Stealth', points: 4, calc: { level: 11 } }] }],
  };
  expect([read(fields).points, notesOn(fields)]).toEqual([points, expect.stringContaining(note)]);
});
