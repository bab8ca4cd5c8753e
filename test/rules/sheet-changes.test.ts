import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { importCharacter } from '../../shared/files/gcs/character.ts';
import { newContents, readTableFile } from '../../shared/files/table-file.ts';
import { changedInPlay, describeChange, slimmed } from '../../shared/gurps/sheet/changes.ts';
import { pointsOf } from '../../shared/game/builder/points.ts';
import { rebuilt } from '../../shared/game/builder/skills.ts';
import { check } from '../../shared/game/game.ts';
import { completeSheet } from '../../shared/gurps/sheet/sheet.ts';
import { SPELLS } from '../../shared/rules/lorn/spells.ts';
import { scene } from '../support/scene.ts';
import { gcsSheet } from '../support/sheets.ts';
import { writeTableFile } from '../support/at-once.ts';

const STAFF = {
  description: 'Staff',
  equipped: true,
  weapons: [{ reach: '2', calc: { level: 13, damage: '1d cr', parry: '11' } }],
};
const file = (fields) =>
  importCharacter(JSON.stringify(gcsSheet({ name: 'Odile', total_points: 150, equipment: [STAFF], ...fields }))).sheet;

/** A table with Odile at it, who saves as the page's editor does. */
function withOdile(sheet, rulings) {
  const table = scene({ Odile: sheet }, rulings);
  const now = () => table.named('Odile').sheet;
  const saving = (changes, base = now()) => ({ sheet: rebuilt(slimmed(base), changes, SPELLS), base });
  return Object.assign(table, {
    sheet: now,
    points: () => pointsOf(now(), SPELLS),
    save: (...edit) => table.do('Odile', { do: 'update', ...saving(...edit) }),
    saveAsGm: (...edit) => table.do('gm', { do: 'edit', who: 'Odile', ...saving(...edit) }),
    whyNot: (changes) => table.refusal('Odile', { do: 'update', ...saving(changes) }),
  });
}

test.each([
  ['save', 'saveAsGm'],
  ['saveAsGm', 'save'],
])('a %s and then a %s of the same sheet keep each other’s changes', (first, second) => {
  const sword = { name: 'Sword', level: 12, damage: '1d cutting' };
  const table = withOdile({ skills: { Hiking: 10, Lying: 10 }, attacks: [sword] });
  const base = table.sheet();
  table[first](
    { will: 15, traits: { Luck: 1 }, skills: { Hiking: 10 }, attacks: [{ ...sword, damage: '2d cutting' }] },
    base,
  );
  table[second]({ iq: 11, dx: 12, languages: { Brannic: 14 }, skills: base.skills }, base);
  const { iq, will, per, traits, skills, languages, attacks } = table.sheet();
  expect([iq, will, per, traits, skills, languages]).toEqual([
    11,
    15,
    11,
    { Luck: 1 },
    { Hiking: 10 },
    { Brannic: 14 },
  ]);
  expect(attacks).toMatchObject([{ level: 14, parry: 10, damage: '2d cutting' }]);
});

test('two Saves cannot add up to a sheet that is past a limit', () => {
  const table = withOdile({});
  const base = table.sheet();
  const attacks = (name) => Array.from({ length: 60 }, () => ({ name, level: 9, damage: '1d cr' }));
  table.saveAsGm({ attacks: attacks('Claw') });
  expect(table.refusal('Odile', { do: 'update', base, sheet: { ...base, attacks: attacks('Fang') } })).toMatch(
    /at most 100/,
  );
});

test('a whole sheet with no base replaces the old one', () => {
  const table = withOdile(file());
  table.save({ languages: { Brannic: 14 } });
  table.do('Odile', { do: 'update', sheet: { ...table.sheet(), languages: {} } });
  expect(table.sheet().languages).toEqual({});
  table.do('gm', { do: 'edit', who: 'Odile', sheet: { name: 'Odile', iq: 11 } });
  expect(table.sheet()).toEqual(completeSheet({ name: 'Odile', iq: 11 }));
});

test('saving an unchanged sheet changes nothing, not even a granted hold', () => {
  const table = withOdile(file());
  table.do('gm', { do: 'grant', who: 'Odile', radius: 900 });
  const before = structuredClone(table.world);
  table.save({});
  table.saveAsGm({});
  table.do('Odile', { do: 'update', sheet: file() });
  expect(table.world).toEqual(before);
});

test('importing again keeps what changed in play, and takes the file’s own news', () => {
  const table = withOdile(
    file({ traits: [{ name: 'Luck' }, { name: 'Rapid Recovery', levels: 1 }, { name: 'Lame' }] }),
  );
  table.saveAsGm({
    st: 10,
    traits: { Luck: 1, 'Rapid Recovery': 2, Phobia: 1 },
    skills: { 'Survival (Limbo)': 13, Herbalist: 14 },
    spells: { Ward: 14 },
    languages: { Brannic: 14 },
  });
  const newer = file({
    total_points: 160,
    traits: [{ name: 'Faster Recovery', levels: 1 }, { name: 'Lame' }],
    skills: [{ name: 'Survival (Limbo)', calc: { level: 15 } }],
  });
  const changes = changedInPlay(table.sheet(), completeSheet(newer));
  expect(changes.map(describeChange)).toEqual([
    'ST 10',
    'Rapid Recovery 2',
    'Phobia',
    'Herbalist 14',
    'Ward 14',
    'Brannic 14',
    'The usual HP',
    'No Lame',
  ]);
  table.do('Odile', {
    do: 'update',
    sheet: newer,
    forget: [changes.find(({ after }) => after?.name === 'Phobia').key],
  });
  const { st, traits, skills, spells, languages } = table.sheet();
  expect([st, traits, skills, spells, languages]).toEqual([
    10,
    { 'Rapid Recovery': 2 },
    { 'Survival (Limbo)': 15, Herbalist: 14 },
    { Ward: 14 },
    { Brannic: 14 },
  ]);
  expect(table.points()).toBe(160 + 8 + 5 + 1 + 1);
});

test('a first import over a typed sheet keeps the entries that the file lacks, for the GM too', () => {
  const table = withOdile({ iq: 9, undead: 'ghoul', traits: { MAGERY: 3, Luck: 1 }, languages: { Brannic: 14 } });
  table.do('gm', { do: 'edit', who: 'Odile', sheet: file() });
  const { iq, undead, traits, languages } = table.sheet();
  expect([iq, undead, traits, languages]).toEqual([16, 'ghoul', { Magery: 0, Luck: 1 }, { Brannic: 14 }]);
});

test('an import is worth its file’s total, which a budget goes by and edits move', () => {
  const { world } = scene({}, { pointBudget: 150, lorn: true });
  const create = (sheet) => check(world, { role: 'player', creature: null }, { do: 'create', sheet })?.reason;
  const spells = [{ name: 'Ward', calc: { level: 14 } }];
  expect([create(file({ spells })), create(file({ total_points: 151 }))]).toEqual([
    undefined,
    'That is 151 points, and this table allows 150.',
  ]);
  const table = withOdile(file());
  table.save({ traits: { Magery: 0, Luck: 1 } });
  expect(table.points()).toBe(165);
  table.save({ per: 12 });
  expect(table.points()).toBe(160);
});

test('an import frees no points by selling its equipment, changing its prices or naming another total', () => {
  const table = withOdile(file(), { pointBudget: 150, lorn: true });
  table.save({ dr: 0, attacks: [], costs: 'lorn', imported: { points: 1 } });
  expect(table.points()).toBe(150);
});

test('someone over the budget can stay there or come down, but not go up', () => {
  const table = withOdile({ iq: 18 }, { pointBudget: 100 });
  table.save({ iq: 17 });
  table.save({ name: 'Odile', iq: 16, dx: 11 });
  expect(table.whyNot({ st: 11 })).toBe(
    'That is 150 points, and this table allows 100. The sheet may stay at 140, or come down.',
  );
});

test('one thing that the GM has allowed does not hide another, and Block has its price', () => {
  const doom = { name: 'Doom', level: 9, damage: '9d crushing' };
  const table = withOdile({ st: 5, attacks: [doom] }, { pointBudget: 100 });
  expect([{ attacks: [doom, { ...doom, name: 'Gloom' }] }, { iq: 5 }, { block: 12 }].map(table.whyNot)).toEqual([
    expect.stringContaining('Gloom'),
    expect.stringContaining('IQ below 6'),
    expect.stringContaining('Block more than 5'),
  ]);
  const before = table.points();
  table.save({ block: 8 });
  expect(table.points() - before).toBe(10);
});

test('retyping DX keeps a weapon’s own Parry and a shield’s own Block', () => {
  const start = { ...slimmed(completeSheet(file())), skills: { Shield: 12 }, block: 11 };
  const typed = (...scores) => {
    const { attacks, block } = completeSheet(scores.reduce((sheet, dx) => rebuilt(sheet, { dx }, SPELLS), start));
    return [attacks[0].parry, block];
  };
  expect([typed(1, undefined, 1, 11), typed(undefined, 1, 13)]).toEqual([
    [11, 11],
    [12, 12],
  ]);
});

test('a laden Move and Dodge follow Speed and Combat Reflexes', () => {
  const laden = { name: 'A', move: 3, dodge: 6 };
  expect(
    [{ dx: 14 }, { traits: { 'Combat Reflexes': 1 } }].map((changes) => rebuilt(laden, changes, SPELLS)),
  ).toMatchObject([
    { move: 4, dodge: 7 },
    { move: 3, dodge: 7 },
  ]);
});

test('a sheet can be priced while its damage is half typed', () => {
  expect(pointsOf(completeSheet({ name: 'A', attacks: [{ name: 'Axe', level: 9, damage: '2d+1' }] }), SPELLS)).toBe(1);
});

test('a new maximum leaves the unhurt unhurt, and the wounded as wounded as they were', () => {
  const table = withOdile({});
  const after = (changes) => {
    table.save(changes);
    return [table.named('Odile').hp, table.named('Odile').fp];
  };
  expect(after({ st: 13, ht: 12 })).toEqual([13, 12]);
  table.do('gm', { do: 'edit', who: 'Odile', sheet: table.sheet(), hp: 9, fp: 11 });
  expect([after({ st: 9, ht: 10 }), after({ st: 14, ht: 13 }), after({ st: 2 })]).toEqual([
    [5, 9],
    [10, 12],
    [1, 12],
  ]);
  table.do('gm', { do: 'edit', who: 'Odile', sheet: { name: 'Odile', st: 20 }, hp: 15 });
  expect(table.named('Odile').hp).toBe(15);
});

const UNRULY = { 'Fast\tTalk': 12, 'Fast\nTalk': 13, 'Lip\u202e\u0007Reading': 9 };
const PLAIN = { 'Fast Talk': 12, 'Fast Talk (2)': 13, 'Lip Reading': 9 };

test('a name in any list is one line, so a table that rolled it can be exported and imported', () => {
  const table = withOdile({ traits: UNRULY, skills: UNRULY, spells: UNRULY, languages: UNRULY });
  expect(['traits', 'skills', 'spells', 'languages'].map((list) => table.sheet()[list])).toEqual(Array(4).fill(PLAIN));
  table.do('Odile', { do: 'roll', against: 'Fast\tTalk' }, 9);
  const contents = { ...newContents('T', table.world), log: table.log };
  expect(readTableFile(writeTableFile(contents))).toEqual(contents);
  expect(table.whyNot({ skills: { '\u0007': 9 } })).toMatch(/must be a name/);
});

test('a sheet that format 2 stored opens with all of its entries and its numbers', () => {
  const world = JSON.parse(readFileSync(new URL('../saves/format-2.limbo.json', import.meta.url), 'utf8'));
  const [creature] = Object.values(world.world.creatures);
  creature.sheet.skills = { ...UNRULY, '\u0007': 8, Shield: 12 };
  expect(readTableFile(JSON.stringify(world)).world.creatures[creature.id].sheet).toMatchObject({
    ...creature.sheet,
    skills: { ...PLAIN, Unnamed: 8, Shield: 12 },
    block: 9,
  });
});

test('too many skills are refused for their number, before any is read', () => {
  const skills = Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`Skill ${index}`, 'high']));
  expect(scene({}).refusal('gm', { do: 'spawn', sheet: { name: 'Ann', skills } })).toBe(
    '"skills" must list at most 1000.',
  );
});
