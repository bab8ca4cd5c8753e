import FlatQueue from 'flatqueue';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { effortOf, isSpent } from '../../shared/space/effort.ts';
import { findRoute } from '../../shared/space/route.ts';
import { nearestOn, strokeBlocks } from '../../shared/space/stroke.ts';
import { add, distance } from '../../shared/space/vector.ts';
import { hut, LARGE_FIELDS, maze, point, polar, times, wall } from '../support/fields.ts';

const legsOf = (from, way) => way.map((to, index) => [way[index - 1] ?? from, to]);
const lengthOf = (from, way) => legsOf(from, way).reduce((sum, [a, b]) => sum + distance(a, b), 0);

function expectSound(obstacles, from, to, way) {
  expect(way?.at(-1)).toEqual(to);
  const legs = legsOf(from, way);
  const some = legs.filter((_, index) => index % Math.ceil(legs.length / 600) === 0);
  expect(some.filter(([a, b]) => obstacles.some((each) => strokeBlocks(each, a, b)))).toEqual([]);
}

const SIDE = 240;
const STEP_YD = 0.25;
const spotOf = (index) => point((index % SIDE) * STEP_YD - 30, Math.floor(index / SIDE) * STEP_YD - 30);

/** The spots of a fine grid that are far enough from every obstacle to step between, by index. */
function openSpots(obstacles) {
  const open = new Set(times(SIDE * SIDE, (index) => index));
  for (const { path, halfYd } of obstacles) {
    const [[west, east], [south, north]] = ['x', 'y'].map((axis) =>
      [Math.min, Math.max].map((pick, high) => {
        const yards = pick(...path.map((each) => each[axis])) + (high ? 1 : -1) * (halfYd + 0.5);
        return Math.max(0, Math.min(SIDE - 1, Math.round((yards + 30) / STEP_YD)));
      }),
    );
    for (let row = south; row <= north; row++) {
      for (let index = row * SIDE + west; index <= row * SIDE + east; index++) {
        const spot = spotOf(index);
        if (distance(spot, nearestOn(path[0], path.at(-1), spot)) < halfYd + 0.1) open.delete(index);
      }
    }
  }
  return open;
}

/** The yards from one open spot to each that a flood from it comes to. */
function flood(open, start) {
  const yards = new Map();
  const queue = new FlatQueue();
  for (queue.push(start, 0); queue.length > 0;) {
    const [far, index] = [queue.peekValue(), queue.pop()];
    if (yards.has(index)) continue;
    yards.set(index, far);
    for (const step of [1, SIDE - 1, SIDE, SIDE + 1]) {
      for (const next of [index - step, index + step]) {
        const apart = open.has(next) && !yards.has(next) ? distance(spotOf(index), spotOf(next)) : Infinity;
        if (apart < 1) queue.push(next, far + apart);
      }
    }
  }
  return yards;
}

function randomField(random) {
  const [count, longestYd, huts] = [20 + random() * 200, 2 + random() ** 2 * 25, random() ** 2 / 2];
  return times(Math.floor(count), () => {
    const at = point(random() * 60 - 30, random() * 60 - 30);
    const end = add(at, polar(random() * longestYd, random() * 7));
    return random() < huts ? hut(at.x, at.y, 0.6 + random() ** 4 * 6) : wall(at.x, at.y, end.x, end.y);
  });
}

test.each(times(8, (seed) => seed))(
  'L18: on random field %i, a route goes wherever a flood does, and hardly further',
  (seed) => {
    const random = seedrandom(`field ${seed}`);
    const obstacles = randomField(random);
    const open = openSpots(obstacles);
    const spots = [...open];
    const anySpot = () => spots[Math.floor(random() * spots.length)];
    const start = anySpot();
    const yards = flood(open, start);
    const from = spotOf(start);
    for (const goal of times(40, anySpot)) {
      const way = findRoute(obstacles, from, spotOf(goal));
      if (way || yards.has(goal)) expectSound(obstacles, from, spotOf(goal), way);
      expect(lengthOf(from, way ?? [])).toBeLessThan(1.1 * (yards.get(goal) ?? Infinity) + 1);
    }
  },
);

test.each(Object.keys(LARGE_FIELDS))('L18: there is a way through %s', (name) => {
  const { obstacles, from, to } = LARGE_FIELDS[name]();
  const effort = effortOf();
  expect(obstacles.length).toBeGreaterThanOrEqual(2000);
  expectSound(obstacles, from, to, findRoute(obstacles, from, to, effort));
  expect(effort.steps).toBeLessThan(25 * obstacles.length);
});

test.each([0.6, 0.8, 2.4, 4, 11.2])('L18: among solids of %d yd, a gap of an eighth of a yard is a way', (halfYd) => {
  const random = seedrandom('gaps');
  for (let trial = 0; trial < 30; trial++) {
    const count = 5 + Math.floor(random() * 60);
    const ringYd = (halfYd + 0.0625) / Math.sin(Math.PI / count);
    const [middle, turn] = [polar(random() * 500, random() * 7), random() * 7];
    const spots = times(count, (index) => add(middle, polar(ringYd, turn + (index * 2 * Math.PI) / count)));
    // Bars shut every gap but the last.
    const bars = spots.slice(1).map((spot, index) => ({ path: [spots[index], spot], halfYd: 0.1 }));
    const ring = [...spots.map(({ x, y }) => hut(x, y, halfYd)), ...bars];
    const outside = add(middle, polar(3 * ringYd, random() * 7));
    expectSound(ring, middle, outside, findRoute(ring, middle, outside));
    expect(findRoute([...ring, { path: [spots[0], spots.at(-1)], halfYd: 0.1 }], outside, middle)).toBeNull();
  }
});

test('L18: a sealed room is known for one at once, from inside and out', () => {
  const { obstacles, room, from } = maze(45);
  const { x, y } = room(30, 30);
  const corners = [-1.5, 1.5].flatMap((side) => [
    wall(x + side, y - 1.5, x + side, y + 1.5),
    wall(x - 1.5, y + side, x + 1.5, y + side),
  ]);
  const sealed = [...obstacles, ...corners];
  const effort = effortOf(50);
  expect([findRoute(sealed, from, { x, y }, effort), findRoute(sealed, { x, y }, from, effort)]).toEqual([null, null]);
  expect(isSpent(effort)).toBe(false);
});

test('L18: a clear line takes no search', () => {
  const { obstacles } = maze(45);
  expect(findRoute(obstacles, point(-900, 70), point(900, 70), effortOf(0))).toEqual([point(900, 70)]);
});

test('L18: a route, and the effort that it takes, are the same whatever was asked before', () => {
  const random = seedrandom('caches');
  let obstacles = maze(16).obstacles;
  const anywhere = () => point(random() * 56 - 28, random() * 56 - 28);
  for (let change = 0; change < 60; change++) {
    const [at, from, to] = times(3, anywhere);
    obstacles = obstacles.toSpliced(random() * obstacles.length, 1, ...(change % 3 ? [] : [hut(at.x, at.y)]));
    const [warm, cold] = [obstacles, structuredClone(obstacles)].map((each) => {
      const effort = effortOf();
      return [findRoute(each, from, to, effort), effort.steps];
    });
    expect(warm).toEqual(cold);
  }
});
