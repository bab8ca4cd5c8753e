import { expect, test } from 'vitest';
import { view } from '../../shared/game/view/index.ts';
import { point } from '../support/fields.ts';
import { ANARCH, scene, skip } from '../support/scene.ts';

const pagesOf = (table, name = 'Ann') =>
  Object.values(table.view(name).journal).map(({ title, text }) => `${title}: ${text}`);

test('G8: players get nothing of a note until it is shown, never its secret, and keep what they were shown', () => {
  const table = scene({ Ann: {} });
  const note = table.make({ do: 'note', title: 'Abbot', text: 'He smiles.', secret: 'He is lying.' });
  expect(JSON.stringify([table.view('Ann'), table.told()])).not.toMatch(/Abbot|smiles|lying/);
  table.make({ do: 'showNote', note });
  table.make({ do: 'note', note, text: 'He frowns.' });
  table.make({ do: 'removeNote', note });
  expect(pagesOf(table)).toEqual(['Abbot: He smiles.']);
  expect(JSON.stringify([table.view('Ann'), table.told()])).not.toMatch(/lying|frowns/);
});

test('G8: a note is shown once on arrival at its place, its spot or its creature', () => {
  const table = scene({ Ann: {}, Orc: { at: [5, 5], hidden: true } });
  const place = table.make({ do: 'place', name: 'Yard', at: point(30, 0), radius: 10 });
  for (const [title, about] of Object.entries({
    Yard: { place },
    Well: { at: point(35, 0) },
    Orc: { creature: table.named('Orc').id },
  }))
    table.make({ do: 'note', title, text: 'Here.', onArrival: true, ...about });
  table.wait(2);
  expect(pagesOf(table)).toEqual([]);
  table.make({ do: 'reveal', who: 'Orc' });
  table.walk('Ann', 34, 0);
  table.wait(30);
  expect(pagesOf(table)).toEqual(['Orc: Here.', 'Yard: Here.', 'Well: Here.']);
  expect(table.told().filter((text) => text.includes('is shown'))).toHaveLength(3);
});

test('G8: while the GM is preparing, the players’ log is told nothing, until time passes', () => {
  const table = scene({});
  table.make({ do: 'story', preparing: true });
  table.make({ do: 'spawn', sheet: { name: 'Ann' }, player: true });
  table.make({ do: 'injure', who: 'Ann', amount: 1 });
  expect(table.told()).toEqual([]);
  table.wait(1);
  table.make({ do: 'injure', who: 'Ann', amount: 1 });
  expect(table.told()).toHaveLength(1);
});

test('G7: one that is imported into fire is spared until it acts', () => {
  const table = scene({}, { raw: 'fire' });
  table.make({
    do: 'spawn',
    sheet: { name: 'Ann', hp: 99 },
    player: true,
    spared: true,
    orders: { claimInDanger: false },
  });
  table.wait(60);
  expect(table.named('Ann').hp).toBe(99);
  table.walk('Ann', 9, 0);
  table.wait(9);
  expect(table.named('Ann').hp).toBeLessThan(99);
});

const CUES = {
  arrival: (table) => [
    table.make({ do: 'landmark', name: 'Gate', at: point(9, 0), radius: 2 }),
    () => table.walk('Ann', 9, 0),
  ],
  death: (table) => [table.named('Orc').id, () => table.make({ do: 'injure', who: 'Orc', amount: 99 })],
  lostHold(table) {
    table.make({ do: 'grant', who: 'Orc' });
    return [table.named('Orc').id, () => table.make({ do: 'strip', who: 'Orc' })];
  },
  taken: (table) => ['Crown', () => table.make({ do: 'addThing', thing: 'crown', who: 'Ann' })],
};

test.each(Object.keys(CUES))('G8: a goal that waits for %s ends the adventure, and stops a skip', (cue) => {
  const table = scene({ Ann: {}, Orc: { at: [0, 5], player: false } });
  const [subject, bringAbout] = CUES[cue](table);
  table.make({ do: 'schedule', when: { [cue]: subject }, command: { do: 'finish', text: 'Well done.' } });
  table.wait(30);
  expect(table.view('Ann').story.ending).toBeNull();
  bringAbout();
  skip(table.world, 600);
  expect([table.view('Ann').story.ending, table.world.tick < 340]).toMatchObject([
    { won: true, text: 'Well done.' },
    true,
  ]);
});

/** Ann is on a long road, with a table that gives a row every minute. */
function road(rows, fields = {}) {
  const table = scene({ Ann: ANARCH, Wolf: { at: [0, 9], player: false } }, { raw: null });
  table.make({ do: 'arrange', members: [table.named('Wolf').id], group: 'Wolves' });
  table.make({ do: 'bench', who: 'Wolf' });
  const landmark = table.make({ do: 'landmark', name: 'Far', at: point(9000, 0) });
  table.make({ do: 'grant', who: 'Ann', radius: 100, filled: true });
  table.make({ do: 'encounterTable', name: 'Road', seconds: 60, chance: 6, rows: rows(table), ...fields });
  table.wait(100);
  table.do('Ann', { do: 'travel', landmark });
  return { ...table, waiting: () => view(table.world, { role: 'gm', creature: null }).story.encounter?.row.label };
}

test('G9: an encounter on the road stops a skip, and only the GM learns of it until it is accepted', () => {
  const table = road(() => [
    { label: 'Howls', group: 'Wolves' },
    { label: 'Growls', group: 'Wolves' },
  ]);
  skip(table.world, 36_000);
  const first = table.waiting();
  expect([table.world.tick, JSON.stringify(table.view('Ann'))]).toEqual([1600, expect.not.stringMatching(/owls|Wol/)]);
  table.make({ do: 'encounter', choice: 'reroll' });
  expect([first, table.waiting()].toSorted((a, b) => a.localeCompare(b))).toEqual(['Growls', 'Howls']);
  table.make({ do: 'encounter', choice: 'accept' });
  const [, wolf] = Object.values(table.world.creatures);
  expect(table.at(wolf.sheet.name).x - table.at('Ann').x).toBeCloseTo(12);
  expect([table.waiting(), Object.keys(table.world.bench).length]).toEqual([undefined, 1]);
});

test('G9: a row that is dropped changes nothing, and a table for camp is not rolled on the road', () => {
  const table = road(() => [{ label: 'Fog', pocket: 'smoke' }]);
  skip(table.world, 36_000);
  table.make({ do: 'encounter', choice: 'drop' });
  expect([table.waiting(), table.world.limbo.pockets]).toEqual([undefined, []]);
  const other = road(() => [{ label: 'Fog' }], { during: 'camp' });
  other.wait(300);
  expect(other.waiting()).toBeUndefined();
});

test('G9: a table that plays by itself shows a note, raises a storm and brings a place, once', () => {
  const table = road(
    ({ make }) => [
      {
        label: 'All',
        once: true,
        storm: true,
        note: make({ do: 'note', title: 'Ruin', text: 'Look.' }),
        place: make({ do: 'place', name: 'Ruin', at: point(0, 900), hidden: true }),
      },
    ],
    { byItself: true },
  );
  table.wait(60);
  const { landmarks } = table.view('Ann');
  expect([pagesOf(table), table.world.limbo.storms.length]).toEqual([['Ruin: Look.'], 1]);
  expect(Object.values(landmarks).at(-1).disc.x - table.at('Ann').x).toBeCloseTo(50);
  expect(table.world.adventure.encounterTables[0].rows).toEqual([]);
});

test('G8: each who is asked makes their own roll, and the results come together', () => {
  const table = scene({ Ann: { per: 12 }, Bo: {}, Cy: {} });
  table.make({
    do: 'callRoll',
    against: 'Per',
    modifier: -2,
    members: ['Ann', 'Bo'].map((name) => table.named(name).id),
  });
  expect([table.options('Ann'), table.prompt('Cy')]).toEqual([['Roll Per 10'], undefined]);
  table.answer('Ann', 'Roll', 7);
  table.answer('Bo', 'Roll', 11);
  expect(table.told().at(-1)).toBe('Per-2: Ann makes it by 3; Bo fails by 3.');
});

test('G8: a secret roll for the party tells them nothing', () => {
  const table = scene({ Ann: {}, Bo: {} });
  const before = [table.view('Ann'), table.told()];
  table.make({ do: 'callRoll', against: 'Per', secret: true });
  expect([table.view('Ann'), table.told()]).toEqual(before);
  expect(table.log.at(-1).gm.text).toMatch(/^Per: Ann \w+.*; Bo /);
});

test('G8: those who lack a skill roll at the default that the GM names', () => {
  const table = scene({ Ann: { skills: { Stealth: 13 } }, Bo: { dx: 12 } });
  expect(table.refusal('gm', { do: 'callRoll', against: 'Steallth' })).toContain('None of those who are asked has');
  table.make({ do: 'callRoll', against: 'Stealth', otherwise: { against: 'DX', modifier: -5 } });
  expect([table.options('Ann'), table.options('Bo')]).toEqual([['Roll Stealth 13'], ['Roll Stealth by default 7']]);
});

test('G9: a group that is hidden on the bench comes hidden', () => {
  const table = road(() => [{ label: 'Howls', group: 'Wolves' }]);
  Object.values(table.world.bench)[0].hidden = true;
  skip(table.world, 36_000);
  table.make({ do: 'encounter', choice: 'accept' });
  expect([Object.values(table.world.creatures)[1].hidden, table.told().at(-1)]).toEqual([
    true,
    expect.not.stringMatching(/Wolf/),
  ]);
});

test('G8: what one of the party does is told, even while the GM is preparing', () => {
  const table = scene({ Ann: {} });
  table.make({ do: 'story', preparing: true });
  table.do('gm', { do: 'claim', as: 'Ann' }, 5);
  expect(table.told().at(-1)).toBe('Ann claims 15 yd of Limbo.');
});
