// What a table records.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PRESETS } from '../../shared/game/presets.ts';
import { listEvenings } from '../../shared/table/replays.ts';
import { bench } from '../support/bench.ts';
import { point } from '../support/fields.ts';
import { filmed, filmOf, recordingOf } from '../support/films.ts';
import { scene } from '../support/scene.ts';
import { api, connect, download, join, makeTable } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

const HOUR_MS = 3600_000;

function yard() {
  const table = scene({ Ann: { iq: 14, hp: 500 }, Bob: { at: [3, 0], hp: 500 } }, { raw: undefined, drift: true });
  table.make({ do: 'grant', who: 'Ann', radius: 12 });
  table.wait(12);
  return bench({ world: table.world, records: true });
}

const saidIn = ({ frames }) => frames.flatMap(({ lines }) => lines.map(({ text }) => text));

const spot = fc.integer({ min: -9, max: 9 });
const STEPS = fc.oneof(
  fc.record({ do: fc.constant('wait'), ms: fc.integer({ min: 1, max: 120 }).map((each) => 100 * each) }),
  fc.record({ do: fc.constant('move'), to: fc.record({ x: spot, y: spot }) }),
  fc.record({ do: fc.constant('pass'), seconds: fc.constantFrom(1, 5, 200) }),
  fc.record({ do: fc.constant('spawn'), sheet: fc.constant({ name: 'Orc', hp: 500 }), hidden: fc.boolean() }),
  fc.record({ do: fc.constantFrom('undo', 'undo', 'redo', 'restart', 'injure', 'think') }),
);

test('a replay at any recorded second equals what was on screen then, across undo, redo and a restart', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(STEPS, { minLength: 8, maxLength: 16 }), async (steps) => {
      const table = yard();
      const seen = { gm: new Map(), players: new Map() };
      async function enter() {
        const pages = { gm: await table.enter(), players: await table.enter('watcher') };
        for (const [reel, page] of Object.entries(pages)) {
          page.onUpdate = ({ logged }) => {
            const key = [logged.open + (reel === 'gm' ? logged.secret : 0), page.tick].join();
            seen[reel].set(key, [...(seen[reel].get(key) ?? []), filmed(page.view, reel)]);
          };
          page.onUpdate((await table.table()).world);
        }
        return pages.gm;
      }
      let gm = await enter();
      await gm.do({ do: 'pass', seconds: 1 });
      await gm.do({ do: 'checkpoint', name: 'Begun' });
      for (const { ms, ...step } of steps) {
        if (step.do === 'restart') {
          await table.restart();
          gm = await enter();
        } else if (step.do === 'think') await table.wait(11_000);
        else if (step.do === 'wait') {
          await gm.do({ do: 'run', speed: 1 });
          await table.wait(ms);
          await gm.do({ do: 'pause' });
        } else {
          const about = { move: { as: table.idOf('Ann') }, injure: { who: table.idOf('Bob'), amount: 1 } };
          await gm.send({ ...step, ...about[step.do] });
          while (gm.view.table.skipping) await table.wait(100);
        }
      }
      const { tick } = (await table.table()).world;
      for (const reel of ['gm', 'players']) {
        const film = await filmOf(table, reel);
        const ticks = film.frames.map((frame) => frame.tick);
        expect([ticks, ticks.at(-1)]).toEqual([ticks.toSorted((a, b) => a - b), tick]);
        // Backward, so that each is a seek.
        for (const [index, { stamp }] of [...film.frames.entries()].toReversed())
          expect(seen[reel].get(stamp.join())).toContainEqual(filmed(film.viewAt(index), reel));
      }
    }),
    { numRuns: 12, seed: 20 },
  );
});

test('what was undone is left out, a redo brings it back, and every second of a running clock is there', async () => {
  const table = yard();
  const gm = await table.enter();
  const hurt = hurter(table, gm);
  const wounds = () => woundsIn(table);
  await hurt(1);
  await hurt(2);
  await gm.do({ do: 'undo' });
  expect(await wounds()).toEqual([1]);
  await gm.do({ do: 'redo' });
  expect(await wounds()).toEqual([1, 2]);
  await gm.do({ do: 'undo' });
  await hurt(3);
  await gm.do({ do: 'run', speed: 1 });
  await table.wait(30_100);
  expect(await wounds()).toEqual([1, 3]);
  expect(new Set((await filmOf(table, 'players')).frames.map(({ tick }) => tick)).size).toBe(31);
});

const woundsIn = async (table, evening) =>
  (await filmOf(table, 'players', evening)).frames.flatMap(({ lines }) => lines.flatMap(({ hp }) => hp ?? []));
const hurter = (table, gm) => (amount) => gm.send({ do: 'injure', who: table.idOf('Bob'), amount });

test.each([200, 1500])('an undo %i ms after two wounds in one second keeps the first', async (ms) => {
  const table = yard();
  const gm = await table.enter();
  await gm.do({ do: 'run', speed: 1 });
  await table.wait(2100);
  await hurter(table, gm)(1);
  await table.wait(200);
  await hurter(table, gm)(2);
  await table.wait(ms);
  await gm.do({ do: 'undo' });
  expect(await woundsIn(table)).toEqual([1]);
});

test('an undone order that was never logged is left out, though it is in a clip of its own', async () => {
  const table = yard();
  const gm = await table.enter();
  await hurter(table, gm)(1);
  await gm.do({ do: 'move', as: table.idOf('Ann'), to: point(-5, 0) });
  await table.wait(11_000);
  await gm.do({ do: 'move', as: table.idOf('Bob'), to: point(7, 7) });
  await gm.do({ do: 'undo' });
  const film = await filmOf(table, 'gm');
  const goals = film.frames.map((_, index) => film.viewAt(index).creatures[table.idOf('Bob')].leg.to);
  expect(new Set(goals.map(({ y }) => y))).toEqual(new Set([0]));
});

test('a save that fails loses nothing that was saved before it', async () => {
  const table = yard();
  const hurt = hurter(table, await table.enter());
  await hurt(1);
  table.host.nowMs += 11_000;
  table.commit.mockRejectedValueOnce(new Error('The disk is full.'));
  expect((await hurt(2)).ok).toBe(false);
  await hurt(3);
  expect(await woundsIn(table)).toEqual([1, 3]);
});

test('looking in or preparing in secret begins no evening, and the first event that does is in it', async () => {
  const table = yard();
  await hurter(table, await table.enter())(1);
  await (await table.table()).saveRecording();
  table.host.nowMs += 20 * HOUR_MS;
  await table.restart();
  const gm = await table.enter();
  await gm.do({ do: 'spawn', sheet: { name: 'Lurker' }, hidden: true, at: point(5, 5) });
  const listed = async () => {
    await (await table.table()).saveRecording();
    return (await listEvenings(table.host.store, false)).evenings;
  };
  expect(await listed()).toHaveLength(1);
  const before = (await table.table()).world.logged.open;
  await hurter(table, gm)(2);
  expect([(await listed())[1].fromLogged, await woundsIn(table, 2)]).toEqual([before, [2]]);
});

test('4. The players’ replay has no trace of an ambush, a whisper or a secret undo, and the GM’s has the ambush', async () => {
  async function play(haunts) {
    const table = yard();
    const gm = await table.enter();
    await gm.do({ do: 'run', speed: 1 });
    await table.wait(3900);
    await gm.do({ do: 'pause' });
    await table.wait(2000);
    if (haunts) {
      await gm.do({ do: 'spawn', sheet: { name: 'Lurker' }, hidden: true, at: point(5, 5) });
      await gm.do({ do: 'spawn', sheet: { name: 'Mistake' }, hidden: true, at: point(6, 5) });
      await gm.do({ do: 'undo' });
      await gm.do({ do: 'say', text: '/w Ann psst' });
    }
    await gm.do({ do: 'run', speed: 1 });
    await table.wait(15_000);
    return table;
  }
  const [plain, haunted] = [await play(false), await play(true)];
  const shared = async (table) => (await filmOf(table, 'gm')).toShare(await recordingOf(table));
  expect(await recordingOf(haunted, 1, 'players')).toEqual(await recordingOf(plain, 1, 'players'));
  expect(await shared(haunted)).toEqual(await shared(plain));
  const film = await filmOf(haunted, 'gm');
  const { creatures, areas } = film.viewAt(film.frames.length - 1);
  expect(Object.values(creatures).map(({ name }) => name)).toEqual(['Ann', 'Bob', 'Lurker']);
  expect(Object.keys(areas).length).toBeGreaterThan(50);
});

test('a break begins an evening, a rewind takes back earlier ones, and the GM can delete one', async () => {
  const table = yard();
  const gm = await table.enter();
  const listed = async () => {
    await (await table.table()).saveRecording();
    return (await listEvenings(table.host.store, true)).evenings.map(({ evening }) => evening);
  };
  const hurt = (amount) => gm.do({ do: 'injure', who: table.idOf('Bob'), amount });
  await hurt(1);
  await gm.do({ do: 'checkpoint', name: 'Here' });
  await hurt(2);
  table.host.nowMs += 4 * HOUR_MS;
  await hurt(3);
  await gm.do({ do: 'rewind', to: Object.values(gm.view.checkpoints).find(({ kind }) => kind === 'named').id });
  expect(await listed()).toEqual([1, 2]);
  await gm.do({ do: 'deleteReplay', evening: 2 });
  await hurt(4);
  expect(await listed()).toEqual([1, 3]);
  expect(saidIn(await filmOf(table, 'players', 1))).toEqual([expect.stringContaining('1 HP')]);
  expect((await gm.send({ do: 'deleteReplay', evening: 2 })).reason).toBe('There is no recording of that evening.');
});

test('an eight-hour skip adds at most 50 kB', async () => {
  const table = bench({ world: PRESETS.haven('night'), records: true });
  const gm = await table.enter();
  const bytes = async () => {
    await (await table.table()).saveRecording();
    return table.host.store.clips.reduce((sum, clip) => sum + clip.bytes.length, 0);
  };
  await gm.do({ do: 'rulings', wilds: 0 });
  const before = await bytes();
  await gm.do({ do: 'pass', seconds: 8 * 3600 });
  while (gm.view.table.skipping) await table.wait(100);
  expect(gm.tick).toBeGreaterThan(8 * 36_000);
  expect((await bytes()) - before).toBeLessThan(50_000);
});

test('a recording outlasts a crash, moves with an export, and only the GM is given the GM’s reel', async () => {
  let server = await startServer();
  const table = await makeTable(server, 'ambush');
  const [gm, player] = [await connect(server, table.gmKey), await join(server, table, { name: 'Ilse' })];
  await gm.send({ do: 'pass', seconds: 3 });
  const { evenings } = await api(server, 'evenings', player.key);
  const load = async (key) => JSON.parse(await download(server, 'evenings/1?reel=gm', key));
  const reelsOf = ({ clips }) => [...new Set(clips.map(({ reel }) => reel))].toSorted((a, b) => a.localeCompare(b));
  const before = await load(table.gmKey);
  expect([evenings.length, reelsOf(before), reelsOf(await load(player.key))]).toEqual([
    1,
    ['gm', 'players'],
    ['players'],
  ]);

  await server.kill();
  server = await server.restart();
  expect(await load(table.gmKey)).toEqual(before);
  const moved = await api(server, 'import', server.hostKey, await download(server, 'export', table.gmKey));
  expect((await load(moved.gmKey)).clips).toEqual(before.clips);
  await server.discard();
});
