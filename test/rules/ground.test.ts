// Baked ground: what it costs follows what shows, and baking changes nothing that can be seen.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { LIMITS } from '../../shared/core/limits.ts';
import { apply, step } from '../../shared/game/game.ts';
import { copyWorld } from '../../shared/game/parts.ts';
import { upgrade } from '../../shared/game/upgrade.ts';
import { worldSchema } from '../../shared/game/world.ts';
import { allEdits, allIslands } from '../../shared/rules/limbo/state.ts';
import { MEDIA } from '../../shared/rules/limbo/substances.ts';
import { allAtOnce } from '../../shared/core/steps.ts';
import { bakeEdits } from '../../shared/rules/limbo/terrain/baking.ts';
import { absorbFills } from '../../shared/rules/limbo/terrain/fills.ts';
import { advanceEdits } from '../../shared/rules/limbo/terrain/edits.ts';
import { cornersOfTile, cornersOfTiles } from '../../shared/rules/limbo/terrain/regions.ts';
import { visionPenalty } from '../../shared/rules/limbo/terrain/sight-lines.ts';
import { landOf, terrainAt } from '../../shared/rules/limbo/terrain/terrain.ts';
import { add, between, distance, headingVector, randomInDisc, scale } from '../../shared/space/vector.ts';
import { ARENA_YD, quarrel } from '../support/quarrel.ts';
import { ANARCH, scene } from '../support/scene.ts';

const point = (x, y) => ({ x, y });
const TOUGH = { will: 18, dr: 99, traits: { Anarch: 1, "Doesn't Breathe": 1 } };
const tilesOf = (world) => allIslands(world).flatMap(({ tiles }) => [...tiles.ground, ...tiles.medium]);

function wordsAt(world, at) {
  const { ground, medium, source, feature, shaper } = terrainAt(world, at);
  return [ground, medium, source, feature, medium === 'air' ? '' : shaper].join();
}

const isNearEdge = (world, at) =>
  Array.from({ length: 24 }, (_, index) => add(at, scale(headingVector(15 * index), index % 2 ? 0.05 : 0.025))).some(
    (each) => wordsAt(world, each) !== wordsAt(world, at),
  );

test.each(['a', 'b'])('baking the edits of game %s, in steps of any size, changes no terrain', (seed) => {
  const { world, next, within } = quarrel(seed, ['pond', 'meadow', 'wall', 'bridge']);
  let baked = 0;
  for (let count = 0; count < 300; count++) {
    next();
    if (count % 10 > 0) continue;
    const before = copyWorld(world);
    before.tick += 150;
    // What can be taken back is not baked, so it is mostly let set.
    if (count % 50 > 0) for (const hold of before.limbo.holds) delete hold.lastShaping;
    for (const island of allIslands(before)) allAtOnce(advanceEdits(before, island));
    const after = copyWorld(before);
    for (const island of allIslands(after)) {
      allAtOnce(bakeEdits(after, island, count % 20 ? 150 : Infinity));
      allAtOnce(absorbFills(after, island));
    }
    baked += allEdits(before).length - allEdits(after).length;
    const points = Array.from({ length: 400 }, () => within(ARENA_YD / 2));
    expect(points.filter((at) => wordsAt(before, at) !== wordsAt(after, at) && !isNearEdge(before, at))).toEqual([]);
  }
  expect(baked).toBeGreaterThan(20);
});

test.each(['a', 'b'])('shaping that is taken back in game %s leaves the ground as if it had never been', (seed) => {
  const { world, next, within } = quarrel(seed, ['pond', 'meadow', 'wall', 'hut']);
  const placesIn = (each) => JSON.stringify(landOf(each).holds.map(({ disc }) => disc));
  let compared = 0;
  for (let count = 0; count < 300; count++) {
    next();
    if (count % 5 > 0 || world.limbo.holds.length === 0) continue;
    const [tried, untried] = [copyWorld(world), copyWorld(world)];
    const [{ hold, disc }] = landOf(world).holds;
    const actor = { role: 'player', creature: hold.holder };
    const near = () => add(disc, within(disc.radiusYd));
    const commands = [
      { do: 'paint', ground: 'dust', medium: 'smoke', path: [near(), near()], width: 5 },
      { do: 'paint', path: [near(), near()], width: 8 },
      { do: 'shape', feature: 'pond', at: near() },
      { do: 'shape', ground: 'dust' },
    ];
    if (!apply(tried, actor, commands[count % 4]).log?.[0].gm.text.match(/shapes|erases/)) continue;
    for (const each of [tried, untried]) step(each, 10 + (count % 90));
    if (!apply(tried, actor, { do: 'takeBack' }).ok || placesIn(tried) !== placesIn(untried)) continue;
    const differs = (at) => wordsAt(tried, at) !== wordsAt(untried, at) && !isNearEdge(untried, at);
    expect(Array.from({ length: 300 }, near).filter(differs), `after ${count}`).toEqual([]);
    compared++;
  }
  expect(compared).toBeGreaterThan(15);
});

test('the ground that is fought over stays small, in small tiles, and is never refused more shaping', () => {
  const { world, next } = quarrel('long');
  const sizes = Array.from({ length: 1200 }, () => (next(), cornersOfTiles(tilesOf(world))));
  expect(Math.max(...sizes)).toBeLessThan(5000);
  expect(Math.max(...tilesOf(world).map(cornersOfTile))).toBeLessThanOrEqual(256);
  expect(allEdits(world).length).toBeLessThan(30);
  expect(worldSchema.safeParse(JSON.parse(JSON.stringify(world))).error).toBeUndefined();
});

test('L4: through baked and spreading ground, the penalty equals a walk along the line in small steps', () => {
  const { world, next, within } = quarrel('sight');
  const penalties = new Set();
  for (let count = 0; count < 200; count++) {
    next();
    if (count % 5 > 0) continue;
    const [from, to] = [within(25), within(25)];
    const yards = {};
    for (let step = 0.5; step < 1000; step++) {
      const { medium } = terrainAt(world, between(from, to, step / 1000));
      yards[medium] = (yards[medium] ?? 0) + distance(from, to) / 1000;
    }
    const penaltyWith = (slackYd) =>
      Object.entries(yards).reduce(
        (sum, [medium, yd]) =>
          medium === 'air' ? sum : sum - Math.floor(Math.max(0, yd + slackYd) / MEDIA[medium].hazeYd),
        0,
      );
    const penalty = visionPenalty(world, from, to, -1000);
    expect(penalty).toBeGreaterThanOrEqual(penaltyWith(0.2));
    expect(penalty).toBeLessThanOrEqual(penaltyWith(-0.2));
    penalties.add(penalty);
  }
  expect(penalties.size).toBeGreaterThan(10);
});

/** A holds that many finished yards of a fill. */
function held(radius, fill = {}, more = {}) {
  const table = scene({ A: TOUGH, ...more }, { raw: 'soup' });
  table.claim('A', { radius, ...fill });
  table.wait(radius + 1);
  return table;
}

test('a point on a hold’s edge is shaped, with its fill baked or not', () => {
  const table = held(30, { ground: 'ice' }, { B: { ...TOUGH, at: [5, 0] } });
  const edge = () =>
    Array.from({ length: 360 }, (_, degrees) => terrainAt(table.world, scale(headingVector(degrees), 30)).ground);
  expect([new Set(edge()), tilesOf(table.world)]).toEqual([new Set(['ice']), []]);
  table.do('gm', { do: 'grant', who: 'B', radius: 5 });
  table.do('A', { do: 'shape', ground: 'mud' });
  expect(new Set(edge())).toEqual(new Set(['ice']));
  table.wait(31);
  expect(new Set(edge())).toEqual(new Set(['mud']));
});

test('strokes of air through earth leave no crack where they meet, for a walker or for the eye', () => {
  const table = held(30, { medium: 'earth' });
  for (let x = -20; x < 20; x += 1.7) {
    table.do('A', {
      do: 'paint',
      medium: x % 2 > 1 ? 'air' : 'smoke',
      path: [point(x, -9), point(x + 3, 9)],
      width: 2.1,
    });
    table.wait(5);
  }
  table.wait(30 + LIMITS.takeBackSeconds);
  expect(allEdits(table.world)).toEqual([]);
  const media = new Set(Array.from({ length: 60_000 }, (_, step) => table.terrain(-15 + step / 2000, 0.3).medium));
  expect(media).toEqual(new Set(['air', 'smoke']));
  for (let y = -5; y < 5; y += 0.37)
    expect(visionPenalty(table.world, point(-15, y), point(15, -y), -1000)).toBeGreaterThan(-40);
});

test('a long chase leaves the ground that the front passed by, however many steps the higher hold took', () => {
  const table = held(150, {}, { B: { ...TOUGH, at: [3, 0], move: 1 } });
  table.do('gm', { do: 'grant', who: 'B', radius: 5 });
  table.do('A', { do: 'shape', medium: 'smoke' });
  table.walk('B', 140, 0);
  table.wait(200);
  const along = (y) => new Set(Array.from({ length: 135 }, (_, x) => table.terrain(x + 3.5, y).medium));
  expect([along(0), along(7)]).toEqual([new Set(['air']), new Set(['smoke']).add(table.terrain(3.5, 7).medium)]);
});

test('ground that a holder leaves is lost, however often he turns', () => {
  const table = held(20);
  table.do('A', { do: 'paint', ground: 'ice', path: [point(0, 0)], width: 40 });
  table.wait(25);
  for (let degrees = 0; degrees < 360; degrees += 15) {
    const { x, y } = scale(headingVector(degrees), 6);
    table.walk('A', x, y);
    table.wait(3);
  }
  table.walk('A', 0, 0);
  table.wait(3);
  const ring = (yards) =>
    new Set(
      Array.from({ length: 72 }, (_, step) => terrainAt(table.world, scale(headingVector(5 * step), yards)).ground),
    );
  expect([ring(13.8), ring(14.3)]).toEqual([new Set(['ice']), new Set(['earth'])]);
});

test('L15: islands that meet keep their ground, and the higher lies on top', () => {
  const table = held(10, { ground: 'ice' }, { B: { ...TOUGH, at: [30, 0] } });
  table.claim('B', { radius: 10, ground: 'mud' });
  for (const [name, x] of [
    ['A', -5],
    ['B', 35],
  ])
    table.do(name, { do: 'paint', ground: 'dust', path: [point(x, 0)], width: 2 });
  table.wait(12 + LIMITS.takeBackSeconds);
  table.do('gm', { do: 'drift', who: 'B', heading: 270 });
  table.wait(40);
  expect([table.islands().length, allEdits(table.world)]).toEqual([1, []]);
  const { x } = table.at('B');
  expect([-5, -8, 5, x + 5, x + 8].map((each) => table.terrain(each).ground)).toEqual([
    'dust',
    'ice',
    'ice',
    'dust',
    'mud',
  ]);
});

test('L15: fine detail that comes to lie over another island stays baked, and hides only what it covers', () => {
  const table = held(60, {}, { B: { ...TOUGH, at: [100, 0] } });
  table.claim('B', { radius: 20, ground: 'mud' });
  for (let index = 0; index < 400; index++) {
    const at = point((index % 20) * 4 - 38, Math.floor(index / 20) * 4 - 38);
    table.do('A', { do: 'paint', ground: index % 2 ? 'ice' : 'dust', path: [at], width: 3 });
    if (index % 50 === 49) table.wait(60);
  }
  table.do('gm', { do: 'drift', who: 'B', heading: 270 });
  for (let seconds = 0; table.islands().length > 1 && seconds < 60; seconds++) table.wait(1);
  expect(table.islands()).toHaveLength(1);
  expect(allEdits(table.world).length).toBeLessThan(5);
  const shift = table.at('A').x;
  const grounds = () => [-38, -34, 50, 59, 61, 75].map((x) => table.terrain(x + shift, 2).ground);
  expect(grounds()).toEqual(['dust', 'ice', 'earth', 'earth', 'mud', 'mud']);
});

test('fine detail has a limit, past which the eraser and fills still work', () => {
  const table = held(150);
  const dab = (index) => ({
    do: 'paint',
    ground: 'ice',
    path: [point((index % 50) * 4 - 100, Math.floor(index / 50) * 4 - 100)],
    width: 3,
  });
  let count = 0;
  for (; !table.refusal('A', dab(count)); count++) if (count % 50 === 49) table.wait(200);
  expect(table.refusal('A', dab(count))).toMatch(/as much fine detail as one character can/);
  expect(cornersOfTiles(tilesOf(table.world))).toBeGreaterThanOrEqual(LIMITS.cornersOfOnePlayer);
  table.do('A', { do: 'paint', path: [point(0, -60)], width: 100 });
  table.wait(200);
  table.do('A', dab(count));
  table.do('A', { do: 'shape', ground: 'earth' });
  table.wait(200);
  expect(tilesOf(table.world)).toEqual([]);
});

test('strokes cannot be piled up without end', () => {
  const table = scene({ A: ANARCH });
  table.claim('A');
  const stroke = { do: 'paint', ground: 'ice', path: [point(1, 1)], width: 1 };
  for (let count = 0; count < LIMITS.spreadingStrokes; count++) table.do('A', stroke);
  expect(table.refusal('A', stroke)).toMatch(/Only 100 strokes can spread/);
});

// The file has a world that version 2 of the format saved, and the terrain that the same code found at points in it.
test('6. A table with a pile of edits opens with the same ground, and takes more shaping', () => {
  const file = readFileSync(new URL('../saves/format-2-piled.json.gz', import.meta.url));
  const { world: saved, samples } = JSON.parse(gunzipSync(file).toString());
  expect(allEdits(saved).length).toBeGreaterThanOrEqual(LIMITS.edits);
  const world = upgrade(saved);
  expect(samples.filter(([x, y, words]) => wordsAt(world, { x, y }) !== words)).toEqual([]);
  expect(new Set(samples.map(([, , words]) => words)).size).toBeGreaterThan(15);
  expect(JSON.stringify(world).length).toBeLessThan(100_000);
  expect(worldSchema.safeParse(JSON.parse(JSON.stringify(world))).error).toBeUndefined();
  const [{ holder: as }] = world.limbo.holds;
  expect(apply(world, { role: 'gm' }, { do: 'shape', as, ground: 'ice' }).reason).toBeUndefined();
});

test('a group that is teleported with its holds keeps its island whole, and nobody is exposed on the way', () => {
  const table = held(10, { ground: 'ice' }, { B: { ...TOUGH, at: [8, 0] }, C: { at: [-3, 0] } });
  table.do('gm', { do: 'grant', who: 'B', radius: 10 });
  table.wait(12);
  const members = ['A', 'B', 'C'].map((name) => table.named(name).id);
  const logged = table.log.length;
  table.do('gm', { do: 'group', members, at: point(500, 0), teleport: true });
  expect(table.log.slice(logged).map(({ gm }) => gm.text)).toEqual(
    ['A', 'B', 'C'].map((name) => `${name} is carried off in a blink.`),
  );
  expect(table.islands().map(({ id }) => id)).toEqual([table.named('C').leg.frame]);
});

test('1. How much is baked in a second does not depend on a reload', () => {
  const table = held(40);
  for (let index = 0; index < 40; index++) {
    const path = [0, 1, 2, 3].map((step) => scale(headingVector(37 * index + 140 * step), 3 + ((index + step) % 7)));
    table.do('A', {
      do: 'paint',
      ground: index % 2 ? 'ice' : 'mud',
      medium: index % 3 ? 'smoke' : 'dust',
      path,
      width: 1,
    });
  }
  let reloaded = JSON.parse(JSON.stringify(table.world));
  let secondsWaiting = 0;
  for (let second = 0; second < 20; second++) {
    table.wait(1);
    step(reloaded, 10);
    reloaded = JSON.parse(JSON.stringify(reloaded));
    secondsWaiting += allEdits(reloaded).some(({ hold }) => hold === null) ? 1 : 0;
  }
  expect(secondsWaiting).toBeGreaterThan(0);
  expect(JSON.stringify(reloaded)).toBe(JSON.stringify(table.world));
});

test('2. A tile that both layers share, as equal ones do once they are stored, is shown in both', () => {
  const table = held(10);
  table.do('A', { do: 'paint', ground: 'water', medium: 'water', path: [point(5, 0)], width: 3 });
  table.wait(10 + LIMITS.takeBackSeconds);
  const [island] = table.islands();
  expect(island.tiles.medium).toEqual(island.tiles.ground);
  island.tiles = { ground: island.tiles.ground, medium: island.tiles.ground };
  expect(Object.values(table.view('A').tiles).map(({ layer }) => layer)).toEqual(['ground', 'medium']);
});

test.each(['a', 'b'])('no change of the holds of game %s alters shaped ground that is still held', (seed) => {
  const random = seedrandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const within = (yards) => scale(randomInDisc(random), yards);
  const names = ['A', 'B', 'C', 'D', 'E'];
  const table = scene(Object.fromEntries(names.map((name) => [name, TOUGH])), { raw: 'soup' });
  const { world } = table;
  let compared = 0;
  for (let count = 0; count < 150; count++) {
    const who = pick(names);
    const grant = { do: 'grant', who, radius: 9 + 9 * random() };
    const others = [
      { do: 'shape', as: who, ground: pick(['earth', 'earth', 'ice', 'mud']) },
      { do: 'shape', as: who, medium: pick(['air', 'smoke']) },
      { do: 'move', as: who, to: within(4) },
      { do: 'group', members: [table.named(who).id], at: within(4), teleport: true },
      { do: 'release', as: who },
    ];
    const before = copyWorld(world);
    table.do('gm', table.hold(who) ? pick([grant, grant, ...others]) : grant);
    const points = Array.from({ length: 200 }, () => within(22)).filter((at) => terrainAt(world, at).hold);
    const shaped = points.filter((at) => terrainAt(before, at).source === 'shaped' && terrainAt(before, at).ground);
    expect(shaped.filter((at) => wordsAt(before, at) !== wordsAt(world, at) && !isNearEdge(before, at))).toEqual([]);
    compared += shaped.length;
    step(world, pick([0, 5, 30, 200]));
  }
  expect(compared).toBeGreaterThan(5000);
});

test('a change of holds bakes only the fills that it would alter', () => {
  const table = held(20, { ground: 'ice' }, { B: { ...TOUGH, at: [19, 0] } });
  table.do('gm', { do: 'grant', who: 'A', radius: 19.5 });
  table.do('gm', { do: 'group', members: [table.named('A').id], at: point(1, 0), teleport: true });
  expect(tilesOf(table.world)).toEqual([]);
  table.do('gm', { do: 'grant', who: 'B', radius: 15 });
  table.wait(20);
  table.do('A', { do: 'shape', ground: 'mud' });
  expect(new Set(tilesOf(table.world).flatMap(({ regions }) => regions.map(({ shaper }) => shaper)))).not.toContain(
    table.named('B').id,
  );
});
