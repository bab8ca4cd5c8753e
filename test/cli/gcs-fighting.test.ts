// What a GCS sheet brings to a fight: its body, its armour, its weapons' figures and its spells.
import { expect, test } from 'vitest';
import { importCharacter, readGcs } from '../../shared/files/gcs/character.ts';
import { bodyOf, HUMANOID, locationNamed } from '../../shared/gurps/body/locations.ts';
import { drOf } from '../../shared/gurps/sheet/armour.ts';
import { revisedSheet } from '../../shared/gurps/sheet/changes.ts';
import { completeSheet, sheetFields, undeadSuggestedBy } from '../../shared/gurps/sheet/sheet.ts';
import { tolerancesOf } from '../../shared/gurps/sheet/tolerance.ts';
import { scene } from '../support/scene.ts';
import { gcsBody, gcsSheet, humanParts } from '../support/sheets.ts';

const take = (fields) => importCharacter(JSON.stringify(gcsSheet(fields)));
const played = (fields) => completeSheet(take(fields).sheet);
const notesOn = (fields) => take(fields).notes.join(' ');

test('a human body is the usual one, with DR by location and by type', () => {
  const mail = { all: 4, crushing: -2 };
  const armour = { torso: mail, vitals: mail, 'right arm': { all: 3 }, skull: { all: 6, cold: 5 } };
  const fields = gcsBody(humanParts(armour));
  const sheet = played(fields);
  const dr = (name, type) => drOf(sheet, locationNamed(sheet, name), type);
  expect(sheet.body).toBeNull();
  expect([dr('torso', 'cutting'), dr('torso', 'crushing'), dr('skull', 'crushing')]).toEqual([4, 2, 6]);
  expect([dr('right arm', 'crushing'), dr('left arm'), dr('eye')]).toEqual([3, 0, 0]);
  expect(readGcs(JSON.stringify(gcsSheet(fields))).character.drAt).toMatchObject({ arm: 3, 'left arm': 0, torso: 4 });
  expect(notesOn(fields)).toMatch(/different DR against cold/);
});

test('DR against fire counts against the fire that a creature stands in', () => {
  const { sheet } = take(gcsBody([['torso', 'Torso', 0, '3-18', { all: 1, fire: 10 }]]));
  const table = scene({ Ember: { ...sheet, name: 'Ember' } }, { raw: 'fire' });
  table.do('gm', { do: 'damage', who: 'Ember', damage: '12 burn' });
  table.wait(3);
  expect(table.named('Ember').hp).toBe(9);
});

test('an odd body keeps its own locations, and the preview says what will not be applied', () => {
  const fields = gcsBody(
    [
      ['stalk', 'Stalk', -4, '2-5', { all: 1 }],
      ['stalk', 'Stalk', -4, '6', { all: 2 }],
      ['core', 'Core', 0, '7-12', { all: 9 }],
    ],
    '2d',
  );
  const sheet = played({ ...fields, profile: { name: 'Bloom', SM: 3 } });
  expect(bodyOf(sheet).map(({ name, rolls }) => [name, rolls])).toEqual([
    ['stalk', null],
    ['stalk 2', null],
    ['core', null],
  ]);
  expect([sheet.sm, ...bodyOf(sheet).map((each) => drOf(sheet, each))]).toEqual([3, 1, 2, 9]);
  expect(notesOn(fields)).toMatch(/no torso.*meet its core.*not rolled on 3d.*no rules for its stalk, stalk 2/);
});

test.each([
  [{ name: 'Injury Tolerance', modifiers: [{ name: 'Unliving' }, { name: 'Diffuse', disabled: true }] }, ['Unliving']],
  [{ name: 'Injury Tolerance (No Blood, No Vitals)' }, ['No Vitals']],
  [{ name: 'Injury Tolerance', modifiers: [{ name: 'Homogeneous' }] }, ['Homogenous']],
  [{ name: 'Injury Tolerance', local_notes: 'Unliving (unlike the Diffuse)' }, ['Unliving']],
  [{ name: 'diffuse' }, ['Diffuse']],
  [{ name: 'Diffuse Light' }, []],
  [{ name: 'Injury Tolerance (Damage Reduction)' }, []],
])('the trait %j tolerates %j', (trait, kinds) => {
  expect([...tolerancesOf(played({ traits: [trait] }).traits)]).toEqual(kinds);
});

const holding = (weapon, calc) => ({
  equipment: [
    { description: 'Arm', equipped: true, weapons: [{ ...weapon, calc: { level: 12, damage: '1d imp', ...calc } }] },
  ],
});

test.each([
  [
    { range: 'x15/x20', accuracy: '2', shots: '1(2)', bulk: '-7' },
    { range: '180/240' },
    { halfDamage: 180, range: 240, accuracy: 2, reload: 2, bulk: -7 },
  ],
  [{ range: '1,500/2 mi', shots: '30+1(3)' }, {}, { halfDamage: 1500, range: 3520, shots: 31, reload: 3 }],
  [{ range: '1/3 mi', shots: '4(3i)' }, {}, { halfDamage: 1760, range: 5280, shots: 4, reload: 12 }],
  [{ range: '5/10', shots: 'T' }, {}, { halfDamage: 5, reload: 1 }],
  [{ reach: '1' }, { parry: '11U' }, { parry: 11, unbalanced: true, fencing: false }],
  [{ reach: '1,2' }, { parry: '10F' }, { reach: 2, fencing: true }],
  [{ reach: 'C' }, { damage: '1d cr +1d burn/point' }, { damage: '1d crushing', note: '+1d burn/point' }],
])('the weapon %j with %j is %j', (weapon, calc, attack) => {
  expect(played(holding(weapon, calc)).attacks[0]).toMatchObject(attack);
});

test('figures that the game does not play are named', () => {
  expect(notesOn(holding({ range: '100', accuracy: '5+2', shots: 'Special', rate_of_fire: '3' }))).toMatch(
    /Accuracy "5\+2".*shots "Special".*rate of fire 3/,
  );
});

test('spells come with their terms, and a second import keeps the effect that was given in play', () => {
  const itch = (casting_cost) => ({
    spells: [{ name: 'Itch', casting_cost, maintenance_cost: '-', casting_time: '1 sec', calc: { level: 12 } }],
  });
  const first = { ...played(itch('2')), spellEffects: { Itch: 'stun' } };
  expect(first.spellTerms).toEqual({ Itch: { cost: '2', time: '1 sec' } });
  const second = revisedSheet(first, { sheet: take(itch('3')).sheet });
  expect([second.spellTerms.Itch.cost, second.spellEffects]).toEqual(['3', { Itch: 'stun' }]);
});

test('an edit can take a rare field off an attack, and leaves another’s change to the body alone', () => {
  const base = completeSheet({ name: 'A', attacks: [{ name: 'Axe', level: 12, damage: '1d cut', unbalanced: true }] });
  const current = { ...base, drAt: { skull: 6 }, body: HUMANOID.slice(1) };
  const sheet = { ...base, attacks: [{ name: 'Axe', level: 12, damage: '1d cutting' }] };
  const revised = revisedSheet(current, { sheet, base });
  expect([revised.attacks[0].unbalanced, revised.drAt, revised.body.length]).toEqual([undefined, { skull: 6 }, 12]);
});

test('DR by type may be typed in short, and an unknown type is refused', () => {
  expect(sheetFields.parse({ name: 'A', drAgainst: { CR: -2, fire: 5 } }).drAgainst).toEqual({
    crushing: -2,
    burning: 5,
  });
  expect(sheetFields.safeParse({ name: 'A', drAgainst: { cold: 1 } }).success).toBe(false);
});

test.each([
  ['Lich', 'lich'],
  ['Human Commoner Zombie', 'zombie'],
  ['Ju-Ju Zombie', 'ju-ju'],
  ['Specter', 'spectre'],
  ['Dracolich (old)', 'dracolich'],
  ['Lichen Crawler', undefined],
])('the name %s suggests %s', (name, type) => {
  expect(undeadSuggestedBy(name)).toBe(type);
});
