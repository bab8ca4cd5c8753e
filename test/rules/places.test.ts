import { expect, test } from 'vitest';
import { FEATURE, GROUND, MAPPED, MEDIUM } from '../../client/map/layers/cells.ts';
import { Raster } from '../../client/map/layers/raster.ts';
import { view } from '../../shared/game/view/index.ts';
import { viewAtTick } from '../../shared/protocol/view-at-tick.ts';
import { SUBSTANCES } from '../../shared/rules/limbo/substances.ts';
import { FEATURE_NAMES } from '../../shared/rules/limbo/terrain/features.ts';
import { point } from '../support/fields.ts';
import { ANARCH, scene, skip } from '../support/scene.ts';
import { costsOf } from '../support/at-once.ts';

const PICTURE = 'a'.repeat(64);

/** A hall with one shut room, east of x = 2, whose door is at (2, 0). */
function hall(creatures, fields = {}, rulings = { raw: 'soup' }) {
  const table = scene(creatures, rulings);
  const place = table.make({ do: 'place', name: 'Hall', at: point(0, 0), width: 30, height: 20, ...fields });
  const corners = [point(2, -6), point(12, -6), point(12, 6), point(2, 6), point(2, -6)];
  for (const [index, at] of corners.slice(1).entries())
    table.make({ do: 'build', place, feature: 'wall', at: corners[index], to: at });
  const door = table.make({ do: 'addDoor', place, at: point(2, 0) });
  return { ...table, place, door, sees: (name, other) => table.named(other).id in table.view(name).creatures };
}

test('G7: the GM builds at once, with no holder, no tier, no time and no line in the players’ log', () => {
  const { make, terrain, place, world, told } = hall({});
  make({ do: 'build', place, feature: 'tower', at: point(-8, 0), ruined: true });
  make({ do: 'paintPlace', place, ground: 'ice', path: [point(-5, 8), point(5, 8)], width: 2 });
  make({ do: 'label', place, at: point(6, 0), text: 'Vault' });
  expect([terrain(-8, 0).feature, terrain(0, 8).ground, terrain(14, 9).medium, terrain(16, 0).medium]).toEqual([
    'tower',
    'ice',
    'air',
    'soup',
  ]);
  expect([world.tick, told()]).toEqual([0, []]);
});

test('G7: a shut door blocks walking and sight, and an open one neither', () => {
  const table = hall({ Ann: { at: [0, 0] }, Orc: { at: [8, 0], player: false } });
  table.walk('Ann', 6, 0);
  table.wait(9);
  expect([table.sees('Ann', 'Orc'), table.at('Ann').x < 2]).toEqual([false, true]);
  table.do('Ann', { do: 'useDoor', door: table.door });
  table.walk('Ann', 6, 0);
  table.wait(3);
  expect([table.sees('Ann', 'Orc'), table.at('Ann')]).toMatchObject([true, point(6, 0)]);
});

test('G7: a locked door looks shut, and opens to its key, from within reach', () => {
  const table = hall({ Ann: { at: [0, 0] }, Far: { at: [-9, 0] } });
  const { door, place } = table;
  table.make({ do: 'editDoor', door, state: 'locked', key: 'Iron key' });
  expect(table.view('Ann').interiors[place].doors).toMatchObject([{ state: 'closed', key: null }]);
  expect(table.refusal('Far', { do: 'useDoor', door })).toBe('That door is out of the reach of Far.');
  table.do('Ann', { do: 'useDoor', door });
  table.make({ do: 'addThing', thing: 'iron KEY', who: 'Ann' });
  table.do('Ann', { do: 'useDoor', door });
  expect(table.told().filter((text) => text.includes('door'))).toEqual([
    'Ann tries a door, and it is locked.',
    'Ann unlocks a door with Iron key.',
  ]);
});

test('G7: a ruin blocks walking, and hides nothing', () => {
  const table = hall({ Ann: { at: [-14, 0] }, Orc: { at: [-2, 0], player: false } });
  table.make({ do: 'build', place: table.place, feature: 'hut', at: point(-8, 0), ruined: true });
  expect(table.sees('Ann', 'Orc')).toBe(true);
  table.make({ do: 'build', place: table.place, feature: 'hut', at: point(-8, 0) });
  expect(table.sees('Ann', 'Orc')).toBe(false);
});

test('G7: a hold changes nothing on a stable place, and shapes what lies beside it', () => {
  const table = hall({ Zed: { ...ANARCH, will: 14 } });
  table.claim('Zed', { radius: 30, ground: 'magma', medium: 'fire' });
  table.wait(40);
  expect([table.terrain(-5, 0), table.terrain(-20, 0)]).toMatchObject([
    { ground: 'earth', medium: 'air' },
    { ground: 'magma', medium: 'fire' },
  ]);
});

test('G7: a fragile place goes with its hold, walls and all, and is whole again when it is claimed', () => {
  const table = hall(
    { Ann: { iq: 14, at: [-3, 0] }, Orc: { ...ANARCH, at: [4, 3], player: false } },
    { stability: 'fragile' },
    { raw: 'air' },
  );
  const state = () => [table.terrain(2, 3).feature, table.terrain(2, 3).ground, table.sees('Ann', 'Orc')];
  expect(state()).toEqual([undefined, null, true]);
  table.make({ do: 'grant', who: 'Ann', filled: true });
  expect(state()).toEqual(['wall', 'earth', false]);
  table.make({ do: 'condition', who: 'Ann', set: ['stunned'] });
  expect(state()).toEqual([undefined, null, true]);
  table.make({ do: 'condition', who: 'Ann', clear: ['stunned'] });
  table.claim('Ann');
  table.wait(20);
  expect(state()).toEqual(['wall', 'earth', false]);
});

test('G7: a holder can reshape a fragile place', () => {
  const table = hall({ Ann: { iq: 14, at: [-3, 0] } }, { stability: 'fragile' });
  table.make({ do: 'grant', who: 'Ann', filled: true });
  table.do('Ann', { do: 'paint', ground: 'ice', path: [point(2, 4)], width: 3 });
  table.wait(20);
  expect([table.terrain(2, 4).feature, table.terrain(2, 4).ground, table.terrain(2, -4).feature]).toEqual([
    undefined,
    'ice',
    'wall',
  ]);
});

test('G7: a place that drifts carries whoever is on it', () => {
  const table = hall({ Ann: { at: [-3, 0] } }, { drifts: true }, { raw: 'soup', drift: true });
  table.wait(60);
  const { disc } = table.view('Ann').landmarks[table.place];
  expect(Math.hypot(disc.x, disc.y)).toBeCloseTo(60, 3);
  expect([table.at('Ann').x - disc.x, table.named('Ann').hp]).toEqual([expect.closeTo(-3, 6), 10]);
});

test('G7: an island that comes to a place goes under the hold of whoever keeps it, with no contest', () => {
  const table = hall(
    { Abbot: { ...ANARCH, player: false }, Zed: { ...ANARCH, will: 18, at: [-150, 0] } },
    { stability: 'fragile' },
  );
  table.make({ do: 'grant', who: 'Abbot', radius: 20, filled: true });
  table.make({ do: 'grant', who: 'Zed', radius: 100, filled: true });
  table.walk('Zed', -18, 0);
  expect(table.wait(40)).toEqual([]);
  expect([table.holderAt(0), table.holderAt(-50), table.islands().length]).toEqual(['Abbot', 'Zed', 1]);
});

test('a new width scales a map with its walls, doors and people', () => {
  const table = hall({ Ann: { at: [-3, 1] } });
  table.make({ do: 'editLandmark', landmark: table.place, width: 60 });
  expect([table.terrain(4, 8).feature, table.terrain(29, 19).ground, table.at('Ann')]).toMatchObject([
    'wall',
    'earth',
    point(-6, 2),
  ]);
});

test('4. A hidden place, with its picture, creatures, things and notes, is absent from a player’s view', () => {
  const views = [false, true].map((isThere) => {
    const table = scene({ Ann: {} });
    if (isThere) {
      const place = table.make({
        do: 'place',
        name: 'Lair',
        at: point(12, 0),
        width: 10,
        height: 10,
        picture: PICTURE,
        hidden: true,
      });
      table.make({ do: 'spawn', sheet: { name: 'Ogre' }, at: point(12, 0) });
      table.make({ do: 'addThing', thing: 'Gold', at: point(9, 0) });
      table.make({ do: 'note', title: 'Lair', text: 'It stinks.', place, onArrival: true });
    }
    table.walk('Ann', 10, 0);
    table.wait(5);
    return [table.view('Ann'), table.log.flatMap(({ players }) => players ?? [])];
  });
  expect(views[1]).toEqual(views[0]);
});

test.each(['stable', 'fragile', 'shapeable'])('the map shows a %s place as the rules have it', (stability) => {
  const table = hall({ Ann: { iq: 14, at: [-9, 0] } }, { stability, picture: PICTURE });
  table.make({ do: 'place', name: 'Yard', at: point(14, 8), radius: 6, stability: 'fragile', ground: 'ice' });
  table.make({ do: 'build', place: table.place, feature: 'pond', at: point(-4, -5) });
  table.make({ do: 'pocket', substance: 'smoke', at: point(10, -9), radius: 4 });
  table.make({ do: 'grant', who: 'Ann', radius: 20, filled: true });
  table.do('Ann', { do: 'shape', feature: 'sand', at: point(-17, 7) });
  table.wait(10);
  const raster = new Raster(60, 40);
  const corner = point(-30.13, 20.17);
  raster.paint(viewAtTick(view(table.world, { role: 'gm', creature: null }), table.world.tick), {
    corner,
    ydPerCell: 1,
  });
  const drawn = [...raster.cells].map((cell) => [
    ...[MEDIUM, GROUND].map(({ mask, shift }) => SUBSTANCES[((cell & mask) >> shift) - 1] ?? null),
    FEATURE_NAMES[(cell >>> FEATURE.shift) - 1],
  ]);
  const ruled = drawn.map((_, index) => {
    const { medium, ground, feature } = table.terrain(
      corner.x + (index % 60) + 0.5,
      corner.y - Math.floor(index / 60) - 0.5,
    );
    return [medium, ground, feature];
  });
  expect(drawn).toEqual(ruled);
  expect(raster.cells.filter((cell) => cell & MAPPED.mask).length).toBeGreaterThan(20);
});

test('4. A hidden lasting map is absent too', () => {
  const table = hall(
    { Ann: { at: [-30, 0] } },
    { stability: 'shapeable', hidden: true, picture: PICTURE },
    { raw: 'air' },
  );
  expect(JSON.stringify(table.view('Ann'))).not.toContain(table.place);
});

test('a hidden place leaves alone whoever and whatever is on ground over it, however it is changed', () => {
  const table = hall({ Ann: { at: [-4, 0] } }, { hidden: true });
  table.make({ do: 'grant', who: 'Ann', radius: 9, filled: true });
  table.make({ do: 'spawn', sheet: { name: 'Guide' }, at: point(-5, 2) });
  table.make({ do: 'addThing', thing: 'Coin', at: point(-4, 1) });
  table.make({ do: 'editLandmark', landmark: table.place, name: 'Vault', width: 90, at: point(5, 5) });
  table.make({ do: 'removeLandmark', landmark: table.place });
  expect([
    table.at('Ann'),
    table.sees('Ann', 'Guide'),
    Object.keys(table.view('Ann').things.piles).length,
  ]).toMatchObject([point(-4, 0), true, 1]);
});

test('a hidden place keeps its creatures, whether it drifts or is moved, and reveals those that it hid', () => {
  const table = hall({}, { hidden: true, drifts: true });
  for (const [name, hidden] of [
    ['Guard', false],
    ['Lurker', true],
  ])
    table.make({ do: 'spawn', sheet: { name }, hidden, at: point(-4, 0) });
  table.wait(60);
  table.make({ do: 'editLandmark', landmark: table.place, hidden: false, at: point(200, 0) });
  expect(['Guard', 'Lurker'].map((name) => [table.at(name).x, table.named(name).hidden])).toEqual([
    [196, false],
    [196, true],
  ]);
});

test.each(['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'])(
  'a walker reaches a place that drifts, and is moved meanwhile (%s)',
  (secret) => {
    const table = scene({ Ann: {} }, {}, secret);
    const landmark = table.make({ do: 'place', name: 'Raft', at: point(60, 0), radius: 10, drifts: true });
    table.do('Ann', { do: 'travel', landmark });
    table.wait(3);
    table.make({ do: 'editLandmark', landmark, at: point(0, 80) });
    table.wait(60);
    expect(table.told()).toContain('Ann reaches Raft.');
  },
);

test('nothing is built off a map, and a goal whose place is gone says so', () => {
  const { make, refusal, place, world } = hall({});
  expect(refusal('gm', { do: 'build', place, feature: 'hut', at: point(0, 15) })).toBe('That spot is not on Hall.');
  make({ do: 'schedule', when: { arrival: place }, command: { do: 'finish' } });
  make({ do: 'removeLandmark', landmark: place });
  expect(world.plans[0].trouble).toBe('There is no such landmark.');
});

test('the GM is asked before a place buries another, or a party sets off with no ground', () => {
  const { world, named, make } = hall({ Ann: {} });
  const costs = (command) => costsOf(world, { role: 'gm' }, command).costs.map(({ text }) => text);
  const landmark = make({ do: 'landmark', name: 'Far', at: point(900, 0) });
  expect([30, 40].map((x) => costs({ do: 'place', name: 'Fort', at: point(x, 0) }))).toEqual([
    ['Fort would lie over some of Hall.'],
    [],
  ]);
  expect(costs({ do: 'travelTogether', members: [named('Ann').id], landmark })).toContain(
    'None of them holds ground, so Ann would travel through raw Limbo.',
  );
});

test('G1: a skip stops when the drift keeps a holder from a landmark that is near', () => {
  const table = scene({ Ann: {} }, { drift: true });
  table.make({ do: 'grant', who: 'Ann', radius: 5 });
  table.make({ do: 'drift', who: 'Ann', heading: 270 });
  table.do('Ann', {
    do: 'travel',
    landmark: table.make({ do: 'landmark', name: 'Gate', at: point(40, 0), radius: 3 }),
  });
  expect(skip(table.world, 36_000).at(-1).gm.text).toContain('Ann makes no headway toward Gate');
});

test('G7: a lasting map is reached at its edge, shows through plain earth, can be shaped over, and takes its people along', () => {
  const table = hall(
    { Ann: { iq: 14, at: [60, 0] }, Abbot: { at: [6, 3], player: false } },
    { stability: 'shapeable' },
  );
  table.make({ do: 'grant', who: 'Ann', radius: 30, filled: true });
  table.do('Ann', { do: 'travel', landmark: table.place });
  table.wait(50);
  expect([table.told().at(-1), table.terrain(12, 3).feature]).toEqual([expect.stringMatching(/Hall/), 'wall']);
  expect([Math.round(table.at('Ann').x), table.sees('Ann', 'Abbot')]).toEqual([15, false]);
  table.do('Ann', { do: 'shape', ground: 'ice' });
  table.wait(30);
  expect([table.terrain(8, 3).ground, table.sees('Ann', 'Abbot')]).toEqual(['ice', true]);
  table.make({ do: 'editLandmark', landmark: table.place, at: point(0, 500) });
  expect(table.at('Abbot')).toEqual(point(6, 503));
});
