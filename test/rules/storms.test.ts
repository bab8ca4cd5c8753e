import { expect, test } from 'vitest';
import { upgrade } from '../../shared/game/upgrade.ts';
import { forgetRawField } from '../../shared/rules/limbo/raw/field.ts';
import { areasNear, beginEra, isChurning, rerollOf, topArea } from '../../shared/rules/limbo/raw/rerolls.ts';
import { ragingStorms, stormDisc } from '../../shared/rules/limbo/raw/storms.ts';
import { covers } from '../../shared/space/disc.ts';
import { scene } from '../support/scene.ts';

const HERE = { x: 0, y: 0 };
const areasOf = (world, radiusYd = 30) => areasNear(world, { ...HERE, radiusYd }).map(({ area }) => area);
const resultsOf = (world, areas) => areas.map((area) => ({ ...rerollOf(world, area), nextTick: undefined }));

function stormy(fields = {}, rulings = {}) {
  const table = scene({}, { raw: null, ...rulings });
  table.do('gm', { do: 'storm', at: HERE, radius: 60, speed: 0, seconds: 3600, ...fields });
  return table;
}

test.each([0, 5, 25])(
  'G5: with %i s of churning, an area rerolls that long after each round that finds it under a storm',
  (churnSeconds) => {
    const table = stormy({ at: { x: -50, y: 0 }, radius: 25, heading: 90, speed: 0.5, seconds: 150 }, { churnSeconds });
    table.do('gm', { do: 'storm', at: { x: 10, y: 300 }, radius: 15, heading: 180, speed: 5, seconds: 100 });
    const { world } = table;
    const { storms } = world.limbo;
    const areas = areasOf(world);
    const due = new Map(areas.map((area) => [area, []]));
    for (let second = 1; second <= 300; second++) {
      const warned = areas.map((area) => rerollOf(world, area).nextTick);
      table.wait(1);
      for (const { area, disc } of areasNear(world, { ...HERE, radiusYd: 60 })) {
        const under = storms.some((each) => world.tick <= each.untilTick && covers(stormDisc(each, world.tick), disc));
        if (under && (second + area.height) % 10 === 0) due.get(area)?.push(world.tick + churnSeconds * 10);
      }
      const ticks = areas.map((area) => rerollOf(world, area).tick);
      expect(ticks).toEqual(
        areas.map((area) =>
          Math.max(area.rerollAt(world.tick).tick, ...due.get(area).filter((at) => at <= world.tick)),
        ),
      );
      expect(ticks.map((tick) => tick === world.tick)).toEqual(warned.map((tick) => tick === world.tick));
    }
    expect([...due.values()].flat().length).toBeGreaterThan(100);
  },
);

test('G5: a storm stores nothing as it blows, and its results are the same whether or not anyone was looking', () => {
  const watched = stormy();
  const unwatched = stormy();
  const before = JSON.stringify([watched.world.limbo, watched.world.draws]);
  for (let second = 0; second < 100; second++) {
    resultsOf(watched.world, areasOf(watched.world));
    watched.wait(1);
  }
  const seen = resultsOf(watched.world, areasOf(watched.world));
  forgetRawField();
  unwatched.wait(100);
  expect(resultsOf(unwatched.world, areasOf(unwatched.world))).toEqual(seen);
  expect(new Set(seen.map(({ substance }) => substance)).size).toBeGreaterThan(5);
  expect(JSON.stringify([watched.world.limbo, watched.world.draws])).toBe(before);
});

test('G5: when a storm is ended, what was churning rerolls, and each result stands until the area’s own timer', () => {
  const table = stormy();
  const { world } = table;
  table.wait(30);
  const areas = areasOf(world);
  const churning = areas.filter((area) => isChurning(world, rerollOf(world, area)));
  table.do('gm', { do: 'endStorm', storm: world.limbo.storms[0].id });
  expect([ragingStorms(world), churning.length > 10]).toEqual([[], true]);
  table.wait(5);
  expect(churning.filter((area) => rerollOf(world, area).tick <= 300)).toEqual([]);
  const left = resultsOf(world, areas);
  for (let minute = 0; minute < 13; minute++) {
    table.wait(60);
    const own = areas.map((area) => area.rerollAt(world.tick));
    expect(resultsOf(world, areas)).toEqual(
      own.map((each, index) => (each.tick > 350 ? { ...each, nextTick: undefined, cause: 'timer' } : left[index])),
    );
  }
  expect(world.limbo.storms).toEqual([]);
});

test('G5: storms that have ended leave room for more', () => {
  const table = scene({}, { raw: null });
  const storm = { do: 'storm', at: HERE, radius: 10, seconds: 2 };
  for (let round = 0; round < 2; round++) {
    for (let count = 0; count < 5; count++) table.do('gm', storm);
    expect(table.refusal('gm', storm)).toMatch(/room for 5 storms/);
    table.wait(2);
  }
});

test('G5: a new era or a new ruling on churning changes none of a storm’s past results, and an era its later ones', () => {
  const [table, twin] = [stormy(), stormy()];
  for (const each of [table, twin]) each.wait(30);
  const results = ({ world }) => resultsOf(world, areasOf(world));
  beginEra(table.world, { salt: 'fresh' });
  table.do('gm', { do: 'rulings', churnSeconds: 2 });
  expect(results(table)).toEqual(results(twin));
  for (const each of [table, twin]) each.wait(10);
  expect(results(table)).not.toEqual(results(twin));
  table.do('gm', { do: 'rawTable', rows: '1-6, 1-6 ice' });
  table.wait(10);
  expect(new Set(results(table).map(({ substance }) => substance))).toEqual(new Set(['ice']));
});

test('G5: the result that the GM sets for an area under a storm is its next one, and the storm then goes on', () => {
  const table = stormy();
  table.wait(30);
  const area = topArea(table.world, HERE);
  table.do('gm', { do: 'reroll', at: HERE, when: 'next', substance: 'magma' });
  table.wait((rerollOf(table.world, area).nextTick - table.world.tick) / 10);
  expect(rerollOf(table.world, area)).toMatchObject({ substance: 'magma', cause: 'gm' });
  table.wait(10);
  expect(rerollOf(table.world, area).cause).toBe('storm');
});

test('a storm saved in format 4 keeps its stored results and its course, and blows on', () => {
  const table = stormy({ speed: 0.1 });
  table.wait(30);
  const saved = structuredClone({ ...table.world, format: 4 });
  const area = topArea(saved, HERE);
  const stored = { tick: 300, cause: 'storm', substance: 'ice', dice: [4, 2] };
  delete saved.limbo.storms[0].delayTicks;
  saved.limbo.forced[area.id] = [{ ...stored, untilTick: area.rerollAt(300).nextTick }];
  const world = upgrade(saved);
  expect(rerollOf(world, area)).toMatchObject(stored);
  expect(areasOf(world).filter((each) => rerollOf(world, each).cause === 'storm')).toEqual([area]);
  expect(rerollOf(world, area, 600)).toEqual(rerollOf(table.world, area, 600));
  expect(stormDisc(world.limbo.storms[0], 600)).toEqual({ x: 0, y: expect.closeTo(6), radiusYd: 60 });
});
