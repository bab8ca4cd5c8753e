// Walkers among many walls: what they find, and how much searching it takes.
import { expect, test, vi } from 'vitest';
import { step } from '../../shared/game/game.ts';
import { keepTurns } from '../../shared/gurps/movement/migration.ts';
import { instantEdit } from '../../shared/rules/limbo/terrain/edits.ts';
import { isBlocked } from '../../shared/rules/limbo/terrain/obstacles.ts';
import { routeOver } from '../../shared/rules/limbo/terrain/routes.ts';
import { landOf } from '../../shared/rules/limbo/terrain/terrain.ts';
import { boundOf } from '../../shared/space/stroke.ts';
import { add, distance } from '../../shared/space/vector.ts';
import { hut, maze, point, times, wall } from '../support/fields.ts';
import { ANARCH, BREATHLESS, scene } from '../support/scene.ts';

const searched = vi.hoisted(() => ({ steps: 0 }));
vi.mock('../../shared/space/routing/search.ts', async (original) => {
  const { search } = await original();
  return {
    search(field, from, to, effort) {
      const before = effort.steps;
      const way = search(field, from, to, effort);
      searched.steps += effort.steps - before;
      return way;
    },
  };
});

function stepsOf(work) {
  searched.steps = 0;
  work();
  return searched.steps;
}

/** Gives a creature finished ground with these walls and huts on it, measured from where it stands. */
function settle(table, name, radius, obstacles) {
  table.do('gm', { do: 'grant', who: name, radius });
  table.wait(radius);
  const { island: id, holder } = table.hold(name);
  const island = table.world.limbo.islands[id];
  const edits = obstacles.map((stroke, index) => ({
    ...instantEdit(`${id}-${index}`, boundOf({ ...stroke, halfYd: stroke.halfYd * 1.25 }), { ground: 'earth' }, holder),
    ...(stroke.path.length > 1 ? { feature: 'wall', stroke } : { feature: 'hut' }),
  }));
  island.edits = [...island.edits, ...edits];
}

function inMaze(side, count) {
  const { obstacles, room } = maze(side);
  const names = times(count, (index) => `W${index}`);
  const walkers = names.map((name, index) => {
    const { x, y } = room(index % side, Math.floor(index / side));
    return [name, { at: [x, y], move: 6, ...BREATHLESS }];
  });
  const table = scene({ A: { iq: 18, player: false, ...ANARCH }, ...Object.fromEntries(walkers) });
  settle(table, 'A', side * 2.5, obstacles);
  return { table, names, room, goal: room(side - 1, side - 1) };
}

test('L18: a walker crosses a maze without touching a wall, and searches seldom on the way', () => {
  const { table, goal } = inMaze(20, 1);
  const once = stepsOf(() => routeOver(landOf(table.world), table.at('W0'), goal));
  const turns = routeOver(landOf(table.world), table.at('W0'), goal).length;
  const walking = stepsOf(() => {
    table.walk('W0', goal.x, goal.y);
    while (table.named('W0').goal) {
      const from = table.at('W0');
      table.wait(0.1);
      expect(isBlocked(landOf(table.world), from, table.at('W0'))).toBe(false);
    }
  });
  expect(distance(table.at('W0'), goal)).toBeLessThan(1e-9);
  expect(turns).toBeGreaterThan(60);
  expect(walking).toBeLessThan((once * turns) / 10);
});

test('L18: 200 walkers who set off at once through 2,000 walls share out the searching, then and when a wall goes up', () => {
  const { table, names, room } = inMaze(43, 200);
  const members = names.map((name) => table.named(name).id);
  const ticks = [stepsOf(() => table.do('gm', { do: 'group', members, at: room(21, 21) }))];
  while (names.some((name) => table.named(name).goal?.waiting) && ticks.length < 100)
    ticks.push(stepsOf(() => table.wait(0.1)));
  expect(ticks.length).toBeLessThan(100);
  expect(Math.max(...ticks)).toBeLessThan(30_000);

  table.do('gm', { do: 'shape', as: 'A', feature: 'wall', at: point(0, 1.5), to: point(0.1, 1.5) });
  expect(Math.max(...times(30, () => stepsOf(() => table.wait(0.1))))).toBeLessThan(30_000);
});

test('L18: walkers and followers in a maze go the same ways if the world is reloaded at every tick', () => {
  const { table, names, goal } = inMaze(14, 6);
  table.walk('W0', goal.x, goal.y);
  for (const name of names.slice(1)) table.named(name).standingOrders.follow = table.named('W0').id;
  let reloaded = JSON.parse(JSON.stringify(table.world));
  for (let tick = 0; tick < 80; tick++) {
    step(reloaded, 1);
    reloaded = JSON.parse(JSON.stringify(reloaded));
  }
  table.wait(8);
  expect(reloaded.creatures).toEqual(table.world.creatures);
  table.wait(200);
  expect(names.filter((name) => distance(table.at(name), goal) > 3)).toEqual([]);
});

test('L18: a way leads out of one drifting island’s maze, through raw Limbo, and into another’s', () => {
  const table = scene({ A: { iq: 18, ...ANARCH }, B: { iq: 18, at: [150, 0], ...ANARCH } }, { drift: true });
  const { obstacles, room } = maze(8);
  // Each opens only to the north.
  const open = obstacles.filter(({ path }) => !path.every(({ x, y }) => y === 12 && Math.abs(x) <= 3));
  for (const name of ['A', 'B']) settle(table, name, 20, open);
  const land = landOf(table.world);
  const [from, to] = [add(table.at('A'), room(0, 0)), add(table.at('B'), room(7, 0))];
  const way = routeOver(land, from, to);
  expect([land.holds.length, new Set(land.holds.map(({ hold }) => hold.island)).size, way.at(-1)]).toEqual([2, 2, to]);
  expect(way.filter((turn, index) => isBlocked(land, way[index - 1] ?? from, turn))).toEqual([]);
});

test('L18: where the buildings of two islands overhang and meet, the way goes round both', () => {
  const table = scene({ A: { iq: 18, ...ANARCH }, B: { iq: 18, at: [21, 0], ...ANARCH } });
  settle(table, 'A', 10, [hut(9.5, 0), wall(-5, 0, 8, 0)]);
  settle(table, 'B', 10, [hut(-9.5, 0), wall(-8, 0, 8, 0)]);
  const land = landOf(table.world);
  const [from, to] = [point(10.5, -8), point(10.5, 8)];
  const way = routeOver(land, from, to);
  expect(way.at(-1)).toEqual(to);
  expect(way.filter((turn, index) => isBlocked(land, way[index - 1] ?? from, turn))).toEqual([]);
});

test('a walker who was going round a wall in a save of format 4 still gets there', () => {
  const table = scene({ A: { iq: 18, ...ANARCH }, B: { at: [-5, 0] } });
  settle(table, 'A', 20, [wall(2, -6, 2, 6)]);
  table.walk('B', 8, 0);
  const { turns: _turns, ...goal } = table.named('B').goal;
  table.named('B').goal = { ...goal, detour: true };
  keepTurns(table.world);
  expect(table.named('B').goal).not.toHaveProperty('detour');
  table.wait(10);
  expect(table.at('B')).toEqual(point(8, 0));
});
