import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addressOf } from '../../server/address.ts';
import { send } from '../../server/room.ts';
import { openDatabase } from '../../server/store/database.ts';
import { freeze } from '../../server/store/snapshot.ts';
import { LiveTable } from '../../server/table/live-table.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import { scene } from '../support/scene.ts';
import { scratchFolder } from '../support/server.ts';

/** A table with a clock and a store that the test works by hand. */
function bench({ paused = false, world = scene({ A: {} }).world } = {}) {
  const clock = { ms: 0 };
  const [commit, report, updates] = [vi.fn(async () => {}), vi.fn(), []];
  const save = { ...freeze(world), paused, speed: 1, sitting: new Map() };
  const table = new LiveTable(
    { id: 't', name: 'T', invitation: 'i', save, recent: { gm: [], players: [] } },
    { address: {}, commit, report, nowMs: () => clock.ms },
  );
  const enter = async () => {
    const connection = table.join({ kind: 'gm', table: 't' }, (update) => updates.push(structuredClone(update)));
    await table.pulse();
    return connection;
  };
  const pass = async (ms) => {
    for (let left = ms; left > 0; left -= 100) {
      clock.ms += 100;
      await table.pulse();
    }
  };
  return { table, commit, report, updates, enter, pass, as: Object.keys(world.creatures)[0] };
}

test.each([1, 10, 60])('the clock runs at x%i', async (speed) => {
  const { table, updates, enter, pass } = bench({ paused: true });
  await table.submit(await enter(), { do: 'run', speed });
  await pass(3000);
  expect(updates.at(-1).tick).toBe(30 * speed);
});

test('a table with nobody connected does not advance, or catch up afterwards', async () => {
  const { table, updates, enter, pass } = bench();
  const connection = await enter();
  await pass(2000);
  await table.leave(connection);
  await pass(60_000);
  await enter();
  await pass(1000);
  expect(updates.at(-1).tick).toBe(30);
});

test('a command is neither acknowledged nor shown until it is saved', async () => {
  const { table, commit, updates, enter, as } = bench({ paused: true });
  const connection = await enter();
  let finishSaving;
  commit.mockImplementationOnce(() => new Promise((resolve) => (finishSaving = resolve)));
  const answered = vi.fn();
  const reply = table.submit(connection, { do: 'claim', as }).then(answered);
  await expect.poll(() => finishSaving).toBeDefined();
  expect([answered.mock.calls, updates.length]).toEqual([[], 1]);
  finishSaving();
  await reply;
  expect([answered.mock.calls[0][0].ok, updates[1].log[0].rolls.length]).toEqual([true, 1]);
});

test('a failed save refuses the command, takes it back, pauses the table and tells the GM', async () => {
  const { table, commit, updates, enter } = bench();
  const connection = await enter();
  commit.mockRejectedValueOnce(new Error('the disk is full'));
  expect((await table.submit(connection, { do: 'spawn', sheet: { name: 'Lost' } })).ok).toBe(false);
  expect(updates.at(-1)).toEqual({
    tick: 0,
    log: [],
    patch: { table: { set: { paused: true, fault: 'the disk is full' }, drop: [] } },
  });
  expect((await table.submit(connection, { do: 'step' })).ok).toBe(true);
  expect(updates.at(-1).patch.table.set.fault).toBeNull();
});

test('a rule that throws pauses its table at the last save', async () => {
  const { world } = scene({ A: {} });
  world.limbo.visitors = {};
  const { report, updates, enter, pass } = bench({ world });
  await enter();
  await pass(5000);
  expect(report).toHaveBeenCalledTimes(1);
  expect(updates.at(-1)).toMatchObject({ tick: 0, patch: { table: { set: { paused: true } } } });
});

test('a page that has stopped reading is cut off instead of being sent more', () => {
  const client = { send: vi.fn(), ref: { bufferedAmount: LIMITS.backlogBytes, terminate: vi.fn() } };
  send(client, {});
  client.ref.bufferedAmount += 1;
  send(client, {});
  expect([client.send.mock.calls.length, client.ref.terminate.mock.calls.length]).toEqual([1, 1]);
});

test('the store is private to its owner, and throws on a value that would abort libsql', async () => {
  const folder = scratchFolder();
  const database = await openDatabase(folder);
  onTestFinished(async () => {
    await database.destroy();
    rmSync(folder, { recursive: true });
  });
  await expect(database.insertInto('settings').values({ name: 'flag', value: true }).execute()).rejects.toThrow(
    /cannot bind/,
  );
  expect(['limbo.sqlite', 'limbo.sqlite-wal'].map((file) => statSync(join(folder, file)).mode & 0o077)).toEqual([0, 0]);
});

test('links name the home network when the server listens everywhere, and say when they are local', () => {
  const card = (address, internal = false) => [{ address, internal, family: 'IPv4' }];
  const cards = {
    lo: card('127.0.0.1', true),
    link: card('169.254.3.3'),
    docker: card('172.17.0.1'),
    wifi: card('192.168.1.20'),
  };
  const at = (address, interfaces = cards, url = '') => addressOf({ address, port: 80 }, interfaces, url);
  expect(at('0.0.0.0')).toEqual({ origin: 'http://192.168.1.20:80', localOnly: false });
  expect(at('0.0.0.0', { link: cards.link, campus: card('198.51.100.7') }).origin).toBe('http://198.51.100.7:80');
  expect(at('0.0.0.0', { lo: cards.lo })).toEqual({ origin: 'http://127.0.0.1:80', localOnly: true });
  expect(at('::1')).toEqual({ origin: 'http://[::1]:80', localOnly: true });
  expect(at('127.0.0.1', cards, 'https://limbo.example')).toEqual({
    origin: 'https://limbo.example',
    localOnly: false,
  });
});
