import { expect, test } from 'vitest';
import { isStruck } from '../../shared/core/log.ts';
import { bench } from '../support/bench.ts';
import { ANARCH, BREATHLESS, scene } from '../support/scene.ts';

const done = (gm) => expect.poll(() => gm.view.table.skipping).toBeNull();
const standing = (page) => page.log.filter((line) => !isStruck(line, page.view.plane.struck)).map(({ text }) => text);
const lastRoll = (page) => page.log.flatMap(({ rolls }) => rolls).at(-1);
const withoutLog = ({ logged: _logged, struck: _struck, rehearsedTo: _rehearsed, ...world }) => world;

/** Mira holds 70 yd of soup's plane, and Brann stands out in it. */
function party(rulings = {}) {
  const table = scene(
    { Mira: { iq: 14, will: 12 }, Brann: { at: [200, 0], hp: 500, ...BREATHLESS } },
    { raw: 'soup', drift: true, ...rulings },
  );
  table.claim('Mira');
  table.wait(10);
  return bench({ world: table.world });
}

test('one undo takes back an hour pressed by mistake, and a redo gives the same dice', async () => {
  const { enter, saved } = party();
  const gm = await enter();
  await gm.do({ do: 'pass', seconds: 1 });
  const before = saved();
  await gm.do({ do: 'pass', seconds: 3600 });
  await done(gm);
  const after = saved();
  expect([after.tick, gm.view.gm.undo]).toEqual([36_110, '+1h']);
  expect(gm.view.gm.summary).toMatch(/^1h passed\. Mira moved [\d,]+ yd .*Brann: HP 499 to 139\.$/);
  await gm.do({ do: 'undo' });
  expect(withoutLog(saved())).toEqual(withoutLog(before));
  expect(standing(gm).filter((text) => /loses|passed/.test(text))).toEqual([]);
  await gm.do({ do: 'redo' });
  expect(withoutLog(saved())).toEqual(withoutLog(after));
  expect(standing(gm)).toContain('Brann loses 1 HP to soup.');
  expect((await gm.send({ do: 'redo' })).reason).toBe('There is nothing to redo.');
  expect(new Set(gm.log.map(({ number }) => number)).size).toBe(gm.log.length);
});

test('deleting an injured holder and undoing gives back the same seat, HP, island and timers', async () => {
  const { enter, idOf, saved } = party();
  const [gm, mira] = [await enter(), await enter('Mira')];
  await gm.do({ do: 'freeze', who: idOf('Mira') });
  await gm.do({ do: 'injure', who: idOf('Mira'), amount: 3 });
  const [before, view] = [saved(), mira.view.self];
  await gm.do({ do: 'remove', who: idOf('Mira') });
  expect([mira.view.self, mira.view.holds]).toEqual([null, {}]);
  await gm.do({ do: 'undo' });
  expect([mira.view.self, withoutLog(saved())]).toEqual([view, withoutLog(before)]);
  expect(view).toMatchObject({ hp: 7, hold: { radiusYd: 70 } });
});

test('an undo keeps the dice, and a rewind brings fresh dice and rerolls but deletes nothing', async () => {
  const { enter, idOf } = bench({ world: scene({ A: { iq: 3, ...BREATHLESS, dr: 99 } }, { raw: null }).world });
  const gm = await enter();
  await gm.do({ do: 'look', at: { x: 0, y: 0 } });
  await gm.do({ do: 'checkpoint', name: 'Rehearsal' });
  const areas = (part) =>
    Object.keys(gm.view.areas)
      .toSorted()
      .map((id) => part(gm.view.areas[id]))
      .join();
  const [present, future] = [areas(({ substance }) => substance), areas(({ coming }) => coming.substance)];
  async function throws() {
    for (let count = 0; count < 5; count++) await gm.do({ do: 'secretRoll', who: idOf('A'), against: 'Per' });
    return gm.log.slice(-5).flatMap(({ rolls }) => rolls[0].faces);
  }
  const first = await throws();
  for (let count = 0; count < 5; count++) await gm.do({ do: 'undo' });
  expect(await throws()).toEqual(first);
  await gm.do({ do: 'pass', seconds: 7 });

  const checkpoint = (label) => Object.values(gm.view.checkpoints).find((each) => each.label.includes(label));
  await gm.do({ do: 'rewind', to: checkpoint('Rehearsal').id });
  expect([gm.tick, areas(({ substance }) => substance)]).toEqual([0, present]);
  expect(areas(({ coming }) => coming.substance)).not.toBe(future);
  expect(await throws()).not.toEqual(first);
  expect(checkpoint('the rewind')).toMatchObject({ tick: 70, kind: 'kept' });
  await gm.do({ do: 'rewind', to: checkpoint('the rewind').id });
  expect(gm.tick).toBe(70);
});

test('automatic checkpoints thin out with age, and named ones stay', async () => {
  const { enter } = bench();
  const gm = await enter();
  await gm.do({ do: 'pass', seconds: 1 });
  await gm.do({ do: 'checkpoint', name: 'Start' });
  await Promise.all(Array.from({ length: 1500 }, () => gm.do({ do: 'pass', seconds: 1 })));
  const checkpoints = Object.values(gm.view.checkpoints);
  expect(checkpoints.length).toBeLessThan(200);
  expect(checkpoints.filter(({ id }) => id < 750).length).toBeGreaterThan(10);
  expect(checkpoints.filter(({ kind }) => kind === 'named')).toHaveLength(1);
  for (let count = 0; count < 100; count++) await gm.do({ do: 'undo' });
  expect(gm.tick).toBe(14_010);
});

test('players are not told that a secret step was undone', async () => {
  const { enter } = party();
  const [gm, mira] = [await enter(), await enter('Mira')];
  await gm.do({ do: 'spawn', sheet: { name: 'Lurker' }, hidden: true });
  await mira.do({ do: 'say', text: 'Quiet, is it not?' });
  const told = mira.updates.length;
  await gm.do({ do: 'undo' });
  await gm.do({ do: 'redo' });
  expect(mira.updates.slice(told)).toEqual([]);
});

test('an override plays the roll again, keeps the rest of its second, and says so in the log', async () => {
  const table = scene({ A: {}, B: { at: [99, 0] } });
  const { enter, idOf } = bench({ world: table.world });
  const [gm, a, b] = [await enter(), await enter('A'), await enter('B')];
  await gm.do({ do: 'pass', seconds: 2 });
  await a.do({ do: 'claim' });
  const { key } = lastRoll(gm);
  await b.do({ do: 'claim' });
  const theirs = lastRoll(gm).faces;
  await gm.do({ do: 'pass', seconds: 5 });
  expect((await gm.send({ do: 'override', roll: key, total: 19 })).reason).toBe('3d can show from 3 to 18.');
  for (const total of [18, 4]) {
    await gm.do({ do: 'override', roll: key, total });
    expect([gm.tick, a.view.self.hold !== null, lastRoll(gm).faces]).toEqual([20, total === 4, theirs]);
    expect(a.log.at(-2).rolls).toEqual([
      { who: 'A', label: 'IQ', count: 3, faces: [], total, how: 'overridden', test: expect.any(Object) },
    ]);
  }
  expect(standing(a).filter((text) => text.startsWith('A '))).toEqual(['A claims 15 yd of Limbo.']);
  expect((await gm.send({ do: 'override', roll: `dice/${idOf('A')}#7`, total: 9 })).ok).toBe(false);
});

test('a roll made on the running clock can be overridden', async () => {
  const { enter, wait } = bench({ paused: false, world: scene({ A: { hp: 99 } }, { raw: 'fire' }).world });
  const gm = await enter();
  await wait(3500);
  const [first, second] = gm.log.flatMap(({ rolls }) => rolls);
  await gm.do({ do: 'override', roll: second.key, total: 6 });
  expect([gm.tick, Object.values(gm.view.roster)[0].hp]).toEqual([20, 99 - Math.max(1, first.total - 1) - 5]);
});

test('a skip stops when something matters, and says what', async () => {
  const { enter, idOf } = party();
  const [gm, mira] = [await enter(), await enter('Mira')];
  await gm.do({ do: 'bench', who: idOf('Brann') });
  await gm.do({ do: 'schedule', second: 4000, command: { do: 'spawn', sheet: { name: 'Lurker' }, hidden: true } });
  await gm.do({ do: 'skip', seconds: 8 * 3600 });
  await done(gm);
  expect([gm.tick, gm.view.gm.summary]).toEqual([
    40_000,
    expect.stringMatching(/^1h6m30s passed\. Stopped: A planned event comes: bring in Lurker, hidden\./),
  ]);
  expect(JSON.stringify(mira.updates)).not.toMatch(/Lurker|planned/);
});

test('a few seconds pass in one cycle, but give way to other tables if each is slow', async () => {
  const slow = bench();
  const gm = await slow.enter();
  let gaveWay = 0;
  slow.host.clock = {
    nowMs: () => (slow.host.nowMs += 20),
    giveWay: async () => {
      gaveWay++;
    },
  };
  await gm.do({ do: 'pass', seconds: 10 });
  expect([gm.tick, gm.view.table.skipping, gaveWay >= 10]).toEqual([100, null, true]);
});

test('a long skip shows its progress, lets another table play, and can be cancelled', async () => {
  const slow = bench({ world: scene({ A: ANARCH }, { raw: null }).world });
  // Each look at the clock takes a millisecond, so that the skip has to give way.
  slow.host.clock = { nowMs: () => slow.host.nowMs++, giveWay: () => new Promise((resolve) => setImmediate(resolve)) };
  const [busy, other] = [await slow.enter(), await bench().enter()];
  await busy.do({ do: 'skip', seconds: 1000 * 3600 });
  await other.do({ do: 'pass', seconds: 600 });
  await done(other);
  expect([other.tick, busy.view.table.skipping]).toEqual([6000, { fromTick: 0, untilTick: 36_000_000 }]);
  expect((await busy.send({ do: 'pass', seconds: 1 })).reason).toMatch(/under way/);
  await busy.do({ do: 'pause' });
  expect([busy.view.table.skipping, busy.tick > 0, busy.view.gm.summary]).toEqual([
    null,
    true,
    expect.stringContaining('Cancelled.'),
  ]);
});

test('the running clock can pause itself on danger, naming who is exposed', async () => {
  const table = scene({ Mira: { iq: 14 }, Brann: { at: [3, 0] } }, { raw: 'soup', pauseOnDanger: true });
  table.claim('Mira');
  table.wait(20);
  const { enter, wait, idOf } = bench({ world: table.world });
  const gm = await enter();
  await gm.do({ do: 'schedule', second: 50, command: { do: 'condition', who: idOf('Mira'), set: ['unconscious'] } });
  await gm.do({ do: 'run', speed: 600 });
  await wait(1000);
  expect([gm.tick, gm.view.table.paused]).toEqual([500, true]);
  expect(gm.view.gm.summary).toContain('Mira and Brann are exposed to raw Limbo.');
});

test("time can pass to the next reroll of the party's area", async () => {
  const table = scene({ A: ANARCH }, { raw: null });
  const gm = await bench({ world: table.world }).enter();
  await gm.do({ do: 'toReroll' });
  await done(gm);
  await gm.do({ do: 'look', at: { x: 0, y: 0 } });
  expect(gm.tick).toBeLessThanOrEqual(table.terrain(0).reroll.nextTick);
  expect(Object.values(gm.view.areas).some(({ rolled }) => rolled.tick === gm.tick)).toBe(true);
});

test('viewing as a player gives exactly what that player is sent', async () => {
  const { enter, idOf } = party();
  const [gm, mira] = [await enter(), await enter('Mira')];
  await gm.do({ do: 'spawn', sheet: { name: 'Lurker' }, hidden: true });
  await gm.do({ do: 'say', text: 'Hello' });
  await gm.do({ do: 'viewAs', creature: idOf('Mira') });
  expect([gm.view, gm.log]).toEqual([{ ...mira.view, table: { ...mira.view.table, pretending: true } }, mira.log]);
  await gm.do({ do: 'viewAs', creature: null });
  expect(JSON.stringify([gm.view.creatures, gm.log])).toMatch(/Lurker.*Lurker/);
});

test('a benched character keeps its seat, and the GM can swap seats', async () => {
  const { enter, idOf } = party();
  const [gm, mira, brann] = [await enter(), await enter('Mira'), await enter('Brann')];
  await gm.do({ do: 'bench', who: idOf('Brann') });
  await gm.do({ do: 'pass', seconds: 10 });
  expect([brann.view.self, brann.view.table.benched]).toEqual([null, true]);
  await gm.do({ do: 'recall', creature: idOf('Brann') });
  expect(brann.view.self).toMatchObject({ hp: 499, medium: 'air' });
  await gm.do({ do: 'assign', seat: 'Brann', creature: idOf('Mira') });
  expect([mira.view.self, brann.view.self.sheet.name]).toEqual([null, 'Mira']);
});

test("a ping reaches everyone, and only the GM's moves their maps", async () => {
  const { enter } = party();
  const [gm, mira] = [await enter(), await enter('Mira')];
  const place = { frame: null, at: { x: 1, y: 2 } };
  await mira.do({ do: 'ping', place });
  expect(gm.updates.at(-1).pings).toEqual([{ place, by: 'Mira', pull: false }]);
  expect((await mira.send({ do: 'ping', place, pull: true })).ok).toBe(false);
});

test('an override that another has made pointless leaves nothing behind', async () => {
  const { enter, saved, report } = bench({ world: scene({ A: { hp: 8 } }, { raw: 'fire' }).world });
  const gm = await enter();
  await gm.do({ do: 'pass', seconds: 1 });
  const damage = gm.log.flatMap(({ rolls }) => rolls)[0].key;
  await gm.do({ do: 'override', roll: damage, total: 6 });
  await gm.do({ do: 'override', roll: lastRoll(gm).key, total: 9 });
  await gm.do({ do: 'override', roll: damage, total: 2 });
  await gm.do({ do: 'pass', seconds: 1 });
  expect([
    saved().overrides,
    report.mock.calls,
    gm.log.findLast(({ text }) => text.includes('HP')).rolls[0].how,
  ]).toEqual([{}, [], 'rolled']);
});

test('overriding an earlier roll keeps the override of a later one', async () => {
  const { enter } = bench({ world: scene({ A: {}, B: { at: [99, 0] } }).world });
  const [gm, a, b] = [await enter(), await enter('A'), await enter('B')];
  for (const player of [a, b]) await player.do({ do: 'claim' });
  const [first, second] = gm.log.flatMap(({ rolls }) => rolls);
  await gm.do({ do: 'override', roll: second.key, total: 18 });
  await gm.do({ do: 'override', roll: first.key, total: 3 });
  expect(gm.log.slice(-2).map(({ rolls }) => rolls[0].total)).toEqual([3, 18]);
});

test('a character made again after an undo belongs to its new maker alone', async () => {
  const { enter } = bench({ world: scene({ A: {}, B: {} }).world });
  const [gm, a, b] = [await enter(), await enter('A'), await enter('B')];
  for (const player of [a, b]) await player.do({ do: 'sit', creature: null });
  await a.do({ do: 'create', sheet: { name: 'Mira' } });
  await gm.do({ do: 'undo' });
  await b.do({ do: 'create', sheet: { name: 'Mira' } });
  expect([a.view.self, b.view.self.sheet.name]).toEqual([null, 'Mira']);
});
