import { expect, test } from 'vitest';
import { obstaclesOn } from '../../shared/rules/limbo/terrain/obstacles.ts';
import { landOf } from '../../shared/rules/limbo/terrain/terrain.ts';
import { FEATURE_NAMES, FEATURES } from '../../shared/rules/limbo/terrain/features.ts';
import { arrivalPoint } from '../../shared/rules/limbo/places/haven.ts';
import { distance } from '../../shared/space/vector.ts';
import { ANARCH, BREATHLESS, scene } from '../support/scene.ts';
import { costsOf } from '../support/at-once.ts';

const point = (x, y) => ({ x, y });
const build = (feature, x, y, toX, toY) => ({
  do: 'shape',
  feature,
  at: point(x, y),
  ...(toX !== undefined && { to: point(toX, toY) }),
});

/** A holds 40 finished yards, with these things on them. B stands 10 yd west of A. */
function village(...orders) {
  const table = scene({ A: { iq: 18, ...ANARCH }, B: { at: [-10, 0], move: 6, ...BREATHLESS } });
  table.claim('A', { radius: 40 });
  table.wait(40);
  for (const command of orders) table.do('A', command);
  table.wait(45);
  return table;
}

/** Where B is at each tick of a walk. */
function trail(table, x, y, seconds = 20) {
  table.walk('B', x, y);
  return Array.from({ length: seconds * 10 }, () => (table.wait(0.1), table.at('B')));
}

const standing = (table) => table.islands().flatMap(({ edits }) => edits.flatMap(({ feature }) => feature ?? []));
const effects = (table) => table.view('B').self.effects.map(({ text }) => text);
const animals = (table) => Object.values(table.world.creatures).filter(({ id }) => table.world.limbo.visitors[id].herd);

test.each(FEATURE_NAMES)('L13: %s needs its tier, and then stands', (feature) => {
  const needed = { 1: 1, 2: 9, 3: 14, 4: 18 }[FEATURES[feature].tier];
  const table = scene({ A: { iq: needed }, B: { iq: Math.max(1, needed - 1), at: [5000, 0] } });
  for (const who of ['A', 'B']) table.do('gm', { do: 'grant', who, radius: 3 });
  table.do('A', build(feature, 1, 1));
  table.wait(30);
  expect(standing(table)).toEqual([feature]);
  expect(table.refusal('B', build(feature, 5001, 1)) ?? 'allowed').toContain(
    needed > 1 ? `score of ${needed}` : 'allowed',
  );
});

test('L18: a walker goes round the nearer end of a wall', () => {
  const steps = trail(village(build('wall', -5, -4, -5, 20)), 3, 0);
  expect(steps.at(-1)).toEqual(point(3, 0));
  expect(steps.filter(({ x, y }) => Math.abs(x + 5) < 0.6 && y > -4)).toEqual([]);
  expect(Math.max(...steps.map(({ y }) => Math.abs(y)))).toBeLessThan(5.5);
});

test('L18: a walk into a building ends beside it', () => {
  const steps = trail(village(build('hut', 10, 0)), 10, 0);
  expect(Math.min(...steps.map((at) => distance(at, point(10, 0))))).toBeCloseTo(2.7);
});

test('L18: a closed yard keeps a walker in, says so, and opens to the eraser', () => {
  const table = village(build('wall', -15, -5, -5, -5), build('wall', -5, -5, -10, 8), build('wall', -10, 8, -15, -5));
  expect(trail(table, 3, 0, 3).at(-1)).toEqual(point(-10, 0));
  expect(table.log.at(-1).gm.text).toBe('B finds no way there.');
  table.do('A', { do: 'paint', path: [point(-10, -5)], width: 2 });
  table.wait(15);
  expect(trail(table, 3, 0).at(-1)).toEqual(point(3, 0));
});

test('L18: a wall that goes up across a walk turns the walker', () => {
  const table = village();
  table.do('gm', { do: 'group', members: [table.named('B').id], at: point(-38, 3), teleport: true });
  table.do('A', build('wall', 2, -2, 2, 4));
  const steps = trail(table, 20, 3);
  expect(steps.at(-1)).toEqual(point(20, 3));
  expect(steps.filter(({ x, y }) => Math.abs(x - 2) < 0.6 && y > -2 && y < 4)).toEqual([]);
});

test('L18: whoever is built over can walk out', () => {
  expect(trail(village(build('hut', -10, 0)), -20, 0).at(-1)).toEqual(point(-20, 0));
});

test.each([
  ['wall', false],
  ['hut', false],
  ['hedge', true],
  ['boulders', true],
])('L18: a monster behind a %s is seen: %s', (feature, seen) => {
  const table = village(FEATURES[feature].line ? build(feature, 10, -5, 10, 5) : build(feature, 10, 0));
  table.do('gm', { do: 'spawn', sheet: { name: 'Ogre' }, at: point(20, 0) });
  expect(JSON.stringify(table.view('B')).includes('Ogre')).toBe(seen);
});

test.each([
  ['meadow', 6],
  ['forest', 3],
  ['marsh', 3],
  ['pond', 1],
])('L18: Move 6 in a %s is %i yd a second', (feature, yards) => {
  expect(trail(village(build(feature, -10, 0)), -10, 30, 1).at(-1).y).toBeCloseTo(yards);
});

test('L18: a pond is water, and a bridge over it is dry', () => {
  const table = village(build('pond', 10, 0), build('bridge', 5, 0, 15, 0));
  expect([table.terrain(10, 3).medium, table.terrain(10, 0).medium]).toEqual(['water', 'air']);
});

test('L18: cover comes within a yard of a wall, and inside a forest', () => {
  expect(effects(village(build('wall', -8.5, -5, -8.5, 5)))).toContain('Cover from the wall: -2 to be hit');
  expect(effects(village(build('forest', -10, 3)))).toContain('Cover from the forest: -2 to be hit');
  expect(effects(village(build('wall', -8, -5, -8, 5))).join()).not.toContain('Cover');
});

test('L12: a stroke spreads from its shaper, keeps to its width, and is erased', () => {
  const table = village();
  table.do('A', { do: 'paint', ground: 'ice', path: [point(5, 0), point(20, 0), point(20, 10)], width: 4 });
  const grounds = () =>
    [
      [6, 1.9],
      [6, 2.1],
      [21, 9],
    ].map(([x, y]) => table.terrain(x, y).ground);
  table.wait(10);
  expect(grounds()).toEqual(['ice', 'earth', 'earth']);
  table.wait(20);
  expect(grounds()).toEqual(['ice', 'earth', 'ice']);
  table.do('A', { do: 'paint', path: [point(20, 9)], width: 8 });
  table.wait(30);
  expect(grounds()).toEqual(['ice', 'earth', 'earth']);
});

test('L12: a stroke is refused off the hold, and past its limits', () => {
  const table = village();
  const paint = (path) => table.refusal('A', { do: 'paint', ground: 'ice', path, width: 2 });
  expect(paint([point(0, 0), point(41, 0)])).toContain('not on ground that A controls');
  expect(paint([-35, 35, -35, 35].map((x) => point(x, 0)))).toContain('at most 200 yd');
  expect(paint(Array.from({ length: 33 }, () => point(0, 0)))).toContain('at most 32 points');
});

test.each([
  ['the hold ends', { do: 'release' }],
  ['their pasture is erased', { do: 'paint', path: [point(20, 0)], width: 2 }],
])('L13: native animals wander near home, and vanish when %s', (_, command) => {
  const table = village(build('sheep', 20, 0));
  const places = () => animals(table).map(({ sheet }) => table.at(sheet.name));
  const before = places();
  table.wait(60);
  expect(places()).toHaveLength(3);
  expect(places()).not.toEqual(before);
  expect(Math.max(...places().map((at) => distance(at, point(20, 0))))).toBeLessThanOrEqual(9);
  table.do('A', command);
  table.wait(25);
  expect(animals(table)).toEqual([]);
});

test('L17: a trick gives an edge or slows for a second, once a second, on the holder’s own ground', () => {
  const table = village();
  const trick = (effect) => ({ do: 'trick', target: table.named('B').id, effect });
  table.do('A', trick('hinder'), 18);
  expect(table.view('B').self.trickBonus).toBe(0);
  expect(table.refusal('A', trick('aid'))).toMatch(/second/);
  table.wait(1);
  table.do('A', trick('aid'), 10);
  expect(table.view('B').self.trickBonus).toBe(1);
  table.do('B', { do: 'spendEdge' });
  expect(table.view('B').self.trickBonus).toBe(0);
  table.wait(1);
  table.do('A', trick('slow'), 10);
  const steps = trail(table, -10, 60, 12);
  expect([steps[9].y, steps[19].y]).toEqual([expect.closeTo(5), expect.closeTo(11)]);
  expect(table.refusal('A', trick('aid'))).toContain('on ground that A controls');
});

test('L18: a walker finds the one gap in a ring of huts', () => {
  const angles = Array.from({ length: 23 }, (_, index) => ((index + 1) / 24) * 2 * Math.PI);
  const table = village(...angles.map((angle) => build('hut', 17 * Math.cos(angle), 17 * Math.sin(angle))));
  expect(trail(table, -30, 0, 30).at(-1)).toEqual(point(-30, 0));
});

test.each([
  ['between two huts', [build('hut', 10, 10), build('hut', 14, 10)], point(11.8, 10.5)],
  ['on a wall that points at the walker', [build('wall', -10, 5, -10, 25)], point(-10, 15)],
])('L18: a tap %s walks up to it', (_, orders, { x, y }) => {
  const table = village(...orders);
  expect(distance(trail(table, x, y).at(-1), point(-10, 0))).toBeGreaterThan(3);
  expect(table.log.at(-1).gm.text).not.toContain('no way');
});

test('L18: a long wall hides only what the front has passed', () => {
  const table = village();
  table.do('gm', { do: 'spawn', sheet: { name: 'Ogre' }, at: point(12, 35) });
  table.do('A', build('wall', 2, -38, 2, 38));
  const seen = () => JSON.stringify(table.view('B')).includes('Ogre');
  table.wait(10);
  expect(seen()).toBe(true);
  table.wait(15);
  expect(seen()).toBe(false);
});

/** The stretches of the one line that stands, from south to north, with its ends drawn out by its half width. */
const stretches = (table) =>
  obstaclesOn(landOf(table.world), table.islands()[0].id).map(({ path, halfYd }) => [
    path[0].y - halfYd,
    path[1].y + halfYd,
  ]);
const near = (...spans) => spans.map((span) => span.map((y) => expect.closeTo(y, 1)));
const losses = (table) => table.log.map(({ gm }) => gm.text).filter((text) => text.startsWith('Lost'));

test('L18: a wall loses only the stretches that are left on raw ground, and they do not come back', () => {
  const table = village(build('wall', 20, -30, 20, 30));
  table.walk('A', -12, 0);
  table.wait(15);
  expect(stretches(table)).toEqual(near([-24.6, 24.6]));
  table.walk('A', 0, 0);
  table.wait(15);
  expect([stretches(table), table.terrain(20, 28).feature]).toEqual([near([-24.6, 24.6]), undefined]);
  table.walk('A', -21, 0);
  table.wait(25);
  expect(standing(table)).toEqual([]);
  expect(losses(table)).toEqual(['Lost, of what A built: part of a wall.', 'Lost, of what A built: a wall.']);
});

test.each([
  ['water', { ground: 'water' }],
  ['the eraser', {}],
])('L18: a dab of %s opens a gap of its own width in a wall, to walk and to see through', (_, brush) => {
  const table = village(build('wall', -5, -20, -5, 20));
  table.do('gm', { do: 'spawn', sheet: { name: 'Ogre' }, at: point(5, 0) });
  const seen = () => JSON.stringify(table.view('B')).includes('Ogre');
  expect(seen()).toBe(false);
  table.do('A', { do: 'paint', ...brush, path: [point(-5, 0)], width: 2 });
  table.wait(10);
  expect(stretches(table)).toEqual(near([-20.6, -1], [1, 20.6]));
  expect([0, 0.9, 1.1, -19].map((y) => table.terrain(-5, y).feature)).toEqual([undefined, undefined, 'wall', 'wall']);
  expect(seen()).toBe(true);
  expect(trail(table, 0, 0, 5).filter(({ y }) => y !== 0)).toEqual([]);
});

test.each(['hedge', 'street', 'stream', 'bridge'])('L18: a %s loses only the stretch that is painted over', (line) => {
  const table = village(build(line, 10, -20, 10, 20));
  table.do('A', { do: 'paint', ground: 'mud', path: [point(5, 5), point(15, 5)], width: 4 });
  table.wait(30);
  expect([-15, 2.9, 5, 7.1].map((y) => table.terrain(10, y).feature)).toEqual([line, line, undefined, line]);
  expect(table.terrain(10, 5).ground).toBe('mud');
});

test('L18: each new gap in a wall is logged once, and so is each shrinking of the hold that takes some', () => {
  const table = village(build('wall', 5, -25, 5, 25));
  for (const y of [-10, 0, 10]) {
    table.do('A', { do: 'paint', ground: 'water', path: [point(5, y)], width: 4 });
    table.wait(20);
  }
  for (const radius of [22, 18]) {
    table.do('A', { do: 'claim', radius });
    table.wait(2);
  }
  expect(losses(table)).toEqual(Array(5).fill('Lost, of what A built: part of a wall.'));
});

test('L18: the cost of a stroke names the part of a wall that it would take', () => {
  const table = village(build('wall', -5, -20, -5, 20));
  const { costs } = costsOf(
    table.world,
    { role: 'player', creature: table.named('A').id },
    { do: 'paint', ground: 'ice', path: [point(-5, 9)], width: 2 },
  );
  expect(costs.map(({ text }) => text)).toEqual(['Part of a wall would be lost.']);
});

test('L13: a pond that is painted over in part stays so, and what it hid comes back when it goes', () => {
  const table = village({ do: 'paint', ground: 'ice', path: [point(10, 0)], width: 12 }, build('pond', 10, 0));
  table.do('A', { do: 'paint', path: [point(13, 0)], width: 3 });
  table.wait(30);
  const grounds = () => [8, 13].map((x) => table.terrain(x).ground);
  expect([grounds(), table.terrain(13).medium]).toEqual([['water', 'earth'], 'air']);
  table.do('A', { do: 'paint', path: [point(10, 0)], width: 1 });
  table.wait(30);
  expect([grounds(), standing(table)]).toEqual([['ice', 'earth'], []]);
});

test('L13: sheep keep out of a pond', () => {
  const table = village(build('sheep', 20, 0), build('pond', 25, 0));
  table.wait(1800);
  expect(table.log.filter(({ gm }) => gm.text.includes('Sheep'))).toEqual([]);
  expect(animals(table)).toHaveLength(3);
});

test('L13: a table has room for 60 animals', () => {
  const table = village(...Array.from({ length: 20 }, () => build('sheep', 20, 0)));
  expect(animals(table)).toHaveLength(60);
  expect(table.refusal('A', build('deer', 0, 20))).toContain('room for 60');
});

test('a newcomer to the haven arrives clear of ponds and buildings', () => {
  const table = scene({ A: { iq: 18, player: false, ...ANARCH } });
  table.do('gm', { do: 'grant', who: 'A', radius: 40 });
  table.do('gm', { do: 'haven', who: 'A' });
  const give = (command) => table.do('gm', { ...command, as: table.named('A').id });
  table.wait(40);
  const first = arrivalPoint(table.world);
  give(build('pond', first.x, first.y));
  table.wait(30);
  const second = arrivalPoint(table.world);
  give(build('hut', second.x, second.y));
  table.wait(30);
  expect(distance(second, first)).toBeGreaterThan(4);
  expect(distance(arrivalPoint(table.world), second)).toBeGreaterThan(2.4);
});
