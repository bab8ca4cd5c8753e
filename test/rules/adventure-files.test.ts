import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readBattleMap, stepsOfMap } from '../../shared/adventure/battle-map.ts';
import { adventureFile } from '../../shared/adventure/file.ts';
import { allAtOnce } from '../../shared/core/steps.ts';
import { decodeText } from '../../shared/core/text-file.ts';
import { readAdventure } from '../../shared/files/adventure-file.ts';
import { describeAdventure } from '../../shared/game/adventure/describe.ts';
import { withoutRefusedSteps } from '../../shared/game/adventure/start.ts';
import { apply, step } from '../../shared/game/game.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { view } from '../../shared/game/view/index.ts';
import { point } from '../support/fields.ts';
import { scene, skip } from '../support/scene.ts';
import { costsOf } from '../support/at-once.ts';

const read = (text) => allAtOnce(readAdventure(text, 'read'));
const fileOf = (steps, more = {}) => JSON.stringify({ ...adventureFile({ title: 'T', steps }), ...more });
const BELL = readFileSync('examples/adventures/silent-bell.adventure.json', 'utf8');
const KEEP = readFileSync('examples/keep.dd2vtt', 'utf8');

test('an adventure that is saved and started again is the same, and has none of the party', () => {
  const { script, leftOut } = describeAdventure(PRESETS.bell('first'), 'Bell');
  const { world } = read(JSON.stringify(adventureFile(script)));
  expect(describeAdventure(world, 'Bell').script).toEqual(script);
  const { places, notes, plans } = { places: world.limbo.landmarks, notes: world.adventure.notes, plans: world.plans };
  expect([leftOut, places.length, notes.length, plans.length]).toEqual([[], 5, 11, 6]);
  expect(Object.values(world.creatures).filter(({ player }) => player)).toEqual([]);
});

test('an adventure is added twice to a running table, at a point, and leaves its rulings, party and log alone', () => {
  const table = scene({ Ann: {} }, { raw: 'fire' });
  const { script } = read(BELL);
  const before = [structuredClone(table.world.rulings), table.told()];
  for (const y of [5000, 9000]) table.make({ do: 'addAdventure', adventure: script, at: point(0, y) });
  expect([table.world.rulings, table.told()]).toEqual(before);
  const priories = Object.values(table.view('Ann').landmarks).filter(({ name }) => name === 'The priory');
  expect(priories.map(({ disc }) => [disc.x, disc.y])).toEqual([
    [1300, 6100],
    [1300, 10_100],
  ]);
  table.wait(30);
  expect(
    Object.values(table.world.creatures)
      .filter(({ player, hp, sheet }) => player || hp < sheet.hp)
      .map(({ sheet }) => sheet.name),
  ).toEqual(['Ann']);
});

test('The Silent Bell can be played to its end', () => {
  const world = PRESETS.bell('evening');
  const idOf = (name) => Object.values(world.creatures).find(({ sheet }) => sheet.name === name).id;
  const placeOf = (name) => world.limbo.landmarks.find((each) => each.name === name);
  const give = (command, dice) => expect(apply(world, { role: 'gm' }, command, dice).reason).toBeUndefined();
  const as = idOf('Zeth');
  const titles = () => world.adventure.journal.map(({ title }) => title);
  function arrive() {
    for (let stops = 0; world.creatures[as].goal && !world.adventure.ending && stops < 50; stops++) {
      skip(world, 36_000);
      if (world.adventure.encounter) give({ do: 'encounter', choice: 'drop' });
    }
  }
  const { id: on, doors } = placeOf('The priory');
  function walk(x, y, door) {
    give({ do: 'move', as, to: point(x, y), on });
    arrive();
    if (door !== undefined) give({ do: 'useDoor', as, door: doors[door].id });
  }

  give({ do: 'claim', as }, [8]);
  step(world, 300);
  give({ do: 'travel', as, landmark: on });
  arrive();
  expect([titles(), world.limbo.holds.length]).toEqual([['The priory'], 2]);
  for (const { id, sheet } of Object.values(world.creatures))
    if (sheet.undead) give({ do: 'injure', who: id, amount: 200 });
  walk(0, -18, 0);
  walk(-8, 3, 3);
  walk(-16, -11.5);
  give({ do: 'take', as, from: idOf('The sacristan') });
  walk(0, 4, 1);
  walk(-6, 11, 4);
  walk(-19, 11);
  give({ do: 'take', as, pile: Object.keys(view(world, { role: 'player', creature: as }).things.piles).at(-1) });
  step(world, 10);
  expect([titles().slice(1), world.creatures[idOf('Gullet-of-Hours')].hidden]).toEqual([
    ['The refectory', 'Something at the gate'],
    false,
  ]);
  for (const name of ['Slaad', 'Slaad 2']) give({ do: 'remove', who: idOf(name) });
  give({ do: 'travel', as, landmark: placeOf('The bell gate').id });
  arrive();
  expect(world.adventure.ending).toMatchObject({ won: true });
});

describe('a file as people save it reads like a clean one', () => {
  const variants = {
    'with a byte order mark': (text) => `\uFEFF${text}`,
    'indented, with Windows line ends': (text) => JSON.stringify(JSON.parse(text), null, '\t').replaceAll('\n', '\r\n'),
    'with its keys reversed': (text) =>
      JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(text)).toReversed())),
    'with escaped slashes': (text) => text.replaceAll('/', '\\/'),
  };
  test.each(Object.keys(variants))('%s', (variant) => {
    const saved = (text) => decodeText(Buffer.from(variants[variant](text)));
    expect(read(saved(BELL)).script).toEqual(read(BELL).script);
    expect(readBattleMap(saved(KEEP))).toEqual(readBattleMap(KEEP));
  });
});

test.each([
  ['empty', '', 'The file is empty.'],
  ['cut short', BELL.slice(0, 900), 'cut short or damaged'],
  ['a map', KEEP, 'It is a map'],
  ['newer', fileOf([], { version: 2 }), 'has version 2'],
  [
    'without its picture',
    fileOf([{ do: 'note', title: 'A', picture: 'a'.repeat(64) }]),
    'It lacks the picture aaaaaaaa',
  ],
  [
    'with a false picture',
    fileOf([{ do: 'note', title: 'A', picture: 'a'.repeat(64) }], { pictures: { ['a'.repeat(64)]: 'AAAA' } }),
    'cannot be used',
  ],
  ['with a bad step', fileOf([{ do: 'place', name: 'A', at: point(0, 0), radius: -1 }]), 'Step 1 (place)'],
  ['with an unknown name', fileOf([{ do: 'showNote', note: { the: 'lost' } }]), 'No earlier step is called “lost”.'],
  ['that would say things', fileOf([{ do: 'addAdventure' }]), 'An adventure cannot do that.'],
  ['that would take all night', fileOf([{ do: 'pass', seconds: 9999 }]), 'at most 120 s'],
  ['that would fill the memory', `{"a":[${'[],'.repeat(4_000_000)}1]}`, 'over the limit of 8 MB'],
])('an adventure that is %s is refused with its cause', (_, text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

const mapOf = (fields) =>
  JSON.stringify({ format: 0.3, resolution: { map_origin: point(2, 12), map_size: point(10, 5) }, ...fields });

test('a map is measured from its picture’s corner, and what lies off the picture is left out', () => {
  const map = readBattleMap(
    mapOf({
      line_of_sight: [
        [point(0, 13), point(5, 13), point(5, 14)],
        [point(0, 0), point(1, 1)],
      ],
      portals: [{ bounds: [point(5, 14), point(5, 15)], closed: false }, { bounds: [point(50, 1), point(51, 1)] }],
    }),
  );
  expect(map).toMatchObject({
    widthYd: 10,
    heightYd: 5,
    walls: [
      [0, 1, 3, 1],
      [3, 1, 3, 2],
    ],
    doors: [[3, 2, 3, 3]],
  });
  const [place] = read(fileOf(stepsOfMap(map, 2, { name: 'M' }))).world.limbo.landmarks;
  expect(place).toMatchObject({
    size: { widthYd: 20 },
    walls: [
      [-10, 3, -4, 3],
      [-4, 3, -4, 1],
    ],
    doors: [{ ends: [-4, 1, -4, -1], state: 'closed' }],
  });
});

test.each([
  ['cut short', KEEP.slice(0, 5000), 'cut short or damaged'],
  ['newer', mapOf({ format: 2 }), 'The map has format 2'],
  ['of no size', '{"line_of_sight":[]}', 'The map is damaged.'],
  ['too wide', mapOf({ resolution: { map_size: point(5000, 5) } }), 'a side must be from 1 to 1000'],
])('a map that is %s is refused with its cause', (_, text, cause) => {
  expect(() => readBattleMap(text)).toThrow(cause);
});

test('what could not be set up again is left out of a saved adventure, and named, so that the file opens', () => {
  const { make, world } = scene({});
  const place = make({ do: 'place', name: 'Yard', at: point(0, 0), radius: 30 });
  make({ do: 'label', place, at: point(25, 0), text: 'Far' });
  make({ do: 'editLandmark', landmark: place, radius: 10 });
  const { script, leftOut } = allAtOnce(withoutRefusedSteps(describeAdventure(world, 'T')));
  expect([leftOut, read(JSON.stringify(adventureFile(script))).world.limbo.landmarks.length]).toEqual([
    ['A step (label): That spot is not on Yard.'],
    1,
  ]);
});

test('10. An adventure that would take the ground from under the party says so first', () => {
  const { make, world } = scene({ Ann: {} }, { raw: 'fire' });
  make({ do: 'place', name: 'Yard', at: point(0, 0) });
  const steps = [{ do: 'place', name: 'Mirage', at: point(0, 0), stability: 'fragile' }];
  const { costs } = costsOf(
    world,
    { role: 'gm' },
    { do: 'addAdventure', adventure: { title: 'T', steps }, at: point(0, 0) },
  );
  expect(costs.map(({ text }) => text)).toEqual(['Ann would be in raw Limbo.']);
});

test('an adventure that is added hidden keeps its creatures in their places, its groups apart and its plans where they lie', () => {
  const table = scene({ Old: { player: false, at: [0, 50] } });
  table.make({ do: 'arrange', members: [table.named('Old').id], group: 'Guards' });
  const steps = [
    { do: 'place', called: 'yard', name: 'Yard', at: point(0, 0) },
    { do: 'spawn', sheet: { name: 'Porter' }, at: point(1, 0) },
    { do: 'spawn', called: 'guard', sheet: { name: 'Guard' }, group: 'Guards', at: point(90, 0) },
    { do: 'addThing', thing: 'Cordial', effect: 'heal 4', who: { the: 'guard' } },
    { do: 'bench', who: { the: 'guard' } },
    { do: 'encounterTable', name: 'Road', byItself: true, rows: [{ label: 'Patrol', group: 'Guards' }] },
    {
      do: 'schedule',
      second: 9,
      command: { do: 'paintPlace', place: { the: 'yard' }, ground: 'ice', width: 2, path: [point(5, 5)] },
    },
  ];
  table.make({ do: 'addAdventure', adventure: { title: 'T', steps }, at: point(1000, 0), hidden: true });
  table.make({ do: 'editLandmark', landmark: table.world.limbo.landmarks[0].id, hidden: false });
  table.make({ do: 'rollEncounter', table: table.world.adventure.encounterTables[0].id });
  table.wait(10);
  const patrol = Object.values(table.world.creatures).find(({ group }) => group === 'Patrol');
  expect([
    table.named('Porter').hidden,
    table.terrain(1005, 5).ground,
    table.world.adventure.carried[patrol.id],
  ]).toMatchObject([false, 'ice', [{ name: 'Cordial' }]]);
});
