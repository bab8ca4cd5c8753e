// Long work is done in steps, between which a table gives way to others. Work is counted here, and timed by the benchmark.
import { booleanOp } from 'clipper2-ts';
import { expect, test, vi } from 'vitest';
import { LIMITS } from '../../shared/core/limits.ts';
import { applying, check, step, stepping } from '../../shared/game/game.ts';
import { search } from '../../shared/space/routing/search.ts';
import { distance } from '../../shared/space/vector.ts';
import { spiral, times } from '../bench/worst/stage.ts';
import { ANARCH, scene } from '../support/scene.ts';
import { costsOf } from '../support/at-once.ts';

vi.mock('clipper2-ts', async (original) => {
  const real = await original<typeof import('clipper2-ts')>();
  return { ...real, booleanOp: vi.fn(real.booleanOp) };
});
vi.mock('../../shared/space/routing/search.ts', { spy: true });

const GM = { role: 'gm' } as const;
const TOUGH = { iq: 18, will: 18, dr: 99, traits: { Anarch: 1, "Doesn't Breathe": 1 } };
const clips = () => vi.mocked(booleanOp).mock.calls.length;

/** How much a count rises in all of some work, and at the most in one of its steps. */
function measure(steps, count) {
  const start = count();
  let most = 0;
  for (let done = false; !done;) {
    const before = count();
    done = steps.next().done;
    most = Math.max(most, count() - before);
  }
  return { all: count() - start, most };
}

/** That many holders, `H0` and so on, who fill a disc. */
function holders(count, apartYd, radius, sheet: object = TOUGH) {
  const places = times(count, (index) => [`H${index}`, { ...sheet, at: Object.values(spiral(index, apartYd)) }]);
  const table = scene(Object.fromEntries(places));
  for (const [who] of places) table.do('gm', { do: 'grant', who, radius });
  return table;
}

test('an island splits a part at a time, and each keeps its own ground for a few clips', () => {
  const table = holders(30, 40, 5);
  for (let index = 1; index < 30; index++) table.do(`H${index}`, { do: 'shape', ground: 'ice' });
  table.wait(6);
  table.do('gm', { do: 'grant', who: 'H0', radius: 200 });
  table.wait(10);
  const before = clips();
  const release = applying(table.world, GM, { do: 'release', as: table.named('H0').id });
  expect(measure(release, () => table.islands().length)).toEqual({ all: 28, most: 1 });
  expect(clips() - before).toBeLessThan(4 * 29);
  expect(times(29, (index) => table.terrain(...Object.values(spiral(index + 1, 40))).ground)).toEqual(
    times(29, () => 'ice'),
  );
});

test('a fill under fine detail bakes the old one a tile at a time', () => {
  const table = holders(1, 0, 60);
  table.wait(60);
  for (let index = 0; index < 300; index++) {
    table.do('H0', { do: 'paint', ground: 'ice', path: [spiral(index, 5)], width: 3 });
    if (index % 50 === 49) table.wait(60);
  }
  const { all, most } = measure(
    applying(table.world, GM, { do: 'shape', as: table.named('H0').id, ground: 'mud' }),
    clips,
  );
  expect(all).toBeGreaterThan(100);
  expect(most).toBeLessThan(all / 3);
});

test('a contest among holds that all overlap clips a hold at a time', () => {
  const table = holders(40, 20, 1, { ...TOUGH, will: 30 });
  for (let index = 0; index < 40; index++) table.do('gm', { do: 'grant', who: `H${index}`, radius: 100 });
  table.wait(95);
  const claim = { do: 'claim', as: table.named('H39').id, radius: 110, against: table.world.limbo.holds[0].id };
  const { all, most } = measure(applying(table.world, GM, { ...claim, ground: 'ice' }, [3, 18]), clips);
  expect(table.world.limbo.holds[0].holder).toBe(table.named('H39').id);
  expect(most).toBeLessThan(all / 2);
});

test('ground that a smaller hold loses is cut from one spreading fill at a time', () => {
  const table = holders(1, 0, 100);
  for (let index = 0; index < 20; index++) table.do('H0', { do: 'shape', ground: index % 2 ? 'ice' : 'mud' });
  table.walk('H0', 5, 0);
  table.wait(5);
  const { all, most } = measure(
    applying(table.world, GM, { do: 'grant', who: table.named('H0').id, radius: 50 }),
    clips,
  );
  expect(all).toBeGreaterThan(40);
  expect(most).toBeLessThan(6);
});

test('holders who die in the same second lose their holds a step each', () => {
  const table = holders(10, 5, 10, { hp: 1, ht: 3, player: false });
  table.do('gm', { do: 'pocket', substance: 'magma', at: { x: 0, y: 0 }, radius: 50, over: true });
  expect(measure(stepping(table.world, 10), () => -table.world.limbo.holds.length)).toEqual({ all: 10, most: 1 });
});

test('in turns, a hunter finds a long way round by searches that are each bounded', () => {
  const table = scene({
    Mason: { ...TOUGH, at: [0, -30] },
    Quarry: { at: [0, 10] },
    Hound: { at: [0, -10], player: false },
  });
  table.do('gm', { do: 'grant', who: 'Mason', radius: 120 });
  for (let x = -60; x < 60; x += 2)
    table.do('Mason', { do: 'shape', feature: 'hedge', at: { x, y: x % 4 }, to: { x: x + 2, y: (x + 2) % 4 } });
  table.wait(120);
  table.do('gm', { do: 'orders', as: 'Hound', foe: table.named('Quarry').id });
  table.do('gm', { do: 'startTurns' });
  table.do('gm', { do: 'giveTurn', who: 'Hound' });
  vi.mocked(search).mockClear();
  table.do('gm', { do: 'endTurn', as: 'Hound', byOrders: true });
  const efforts = vi.mocked(search).mock.calls.map(([, , , effort]) => effort.mostSteps);
  expect(efforts.length).toBeGreaterThan(2);
  expect(efforts).not.toContain(Infinity);
  expect(distance(table.at('Hound'), { x: 0, y: -10 })).toBeCloseTo(5);
  expect(table.log.at(-1).gm.text).toMatch(/Hound moves/);
});

test('in turns, the cost of the longest walk is found from the part that the turn has time for', () => {
  const table = scene({ A: {} });
  table.do('gm', { do: 'startTurns' });
  const walk = { do: 'move', as: table.named('A').id, to: { x: LIMITS.coordinateYd, y: 0 } };
  expect(costsOf(table.world, GM, walk).costs).toEqual([]);
});

test('an attack that names no weapon tries only so many reaches', () => {
  const attacks = times(LIMITS.reachesTried + 1, (index) => ({
    name: `Pole ${index}`,
    level: index < LIMITS.reachesTried ? -50 : 12,
    damage: '1d cutting',
    reach: index + 1,
  }));
  const table = scene({ A: { move: 50, attacks }, B: { at: [30, 0] } });
  const swing = { do: 'attack', target: 'B', style: 'wild' };
  expect(table.preview('A', swing).refusal).not.toBeNull();
  expect(table.preview('A', { ...swing, with: attacks.at(-1).name }).refusal).toBeNull();
});

test('a plan whose list is too long is refused without reading the list', () => {
  const table = scene({});
  const read = vi.fn();
  const members = times(LIMITS.creatures + 1, () => Object.defineProperty({}, 'a', { get: read, enumerable: true }));
  const plan = { do: 'schedule', second: 9, command: { do: 'hideGroup', members, hidden: true } };
  expect(check(table.world, GM, plan)?.reason).toMatch(/at most 500/);
  expect(read).not.toHaveBeenCalled();
});

test('a plan is kept as it will be saved', () => {
  const table = scene({ A: {} });
  table.do('gm', { do: 'schedule', second: 9, command: { do: 'grant', who: table.named('A').id, radius: undefined } });
  expect(table.world.plans).toStrictEqual(JSON.parse(JSON.stringify(table.world.plans)));
});

test('an island breaks up at once when its middle hold ends by a prompt that was left with no choice', () => {
  const holder = { iq: 16, ...ANARCH };
  const table = scene({
    L: { at: [-14, 0], ...holder },
    M: { hp: 2, ...holder },
    R: { at: [14, 0], ...holder },
    Orc: { player: false, at: [1, 0], st: 100, dx: 14 },
  });
  for (const [who, radius] of Object.entries({ M: 15, L: 5, R: 5 })) table.do('gm', { do: 'grant', who, radius });
  table.wait(20);
  const command = { do: 'condition', who: table.named('M').id, set: ['unconscious'] };
  table.do('gm', { do: 'schedule', second: 21, command });
  table.do('Orc', { do: 'attack', target: 'M' }, 8);
  table.wait(1);
  expect([table.hold('M'), table.islands().length]).toEqual([undefined, 2]);
});

test('in turns, a group’s holder has taken his step before the others see whether to follow him', () => {
  const table = scene({ H: { iq: 16, ...ANARCH }, P: { at: [2, 0] } });
  table.do('gm', { do: 'grant', who: 'H', radius: 5 });
  table.wait(10);
  table.do('gm', { do: 'startTurns' });
  table.do('gm', { do: 'group', members: ['H', 'P'].map((name) => table.named(name).id), at: { x: 5, y: 0 } });
  expect([table.at('P').x, table.named('P').standingOrders.follow]).toEqual([expect.closeTo(6), null]);
});

test('ground that a walking holder’s fill has made stays when another hold changes', () => {
  const table = scene({ B: { at: [7, 2], iq: 16, ...ANARCH }, D: { at: [21, 3], iq: 16, ...ANARCH } });
  table.do('gm', { do: 'grant', who: 'D', radius: 12 });
  table.walk('D', 3, 6);
  table.walk('B', -2, 3);
  step(table.world, 25);
  table.do('gm', { do: 'grant', who: 'B', radius: 3 });
  const before = table.terrain(7.6, 2.8).ground;
  table.wait(1);
  expect([before, table.terrain(7.6, 2.8).ground]).toEqual(['earth', 'earth']);
});
