import { rmSync } from 'node:fs';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openDatabase, openPostgres } from '../../server/store/database.ts';
import {
  changeTable,
  createSeat,
  createTable,
  firstTable,
  grantOf,
  listTables,
  pausePlayedTables,
} from '../../server/store/directory.ts';
import { endOf } from '../../server/store/ended-keys.ts';
import {
  addressOfProcess,
  forgetProcesses,
  giveUpLease,
  LeaseLost,
  leaseOn,
  leasesOf,
  sayAlive,
  takeLease,
  voidLapsedLease,
} from '../../server/store/leases.ts';
import { commit, loadCheckpoint, loadTable, readContents, wholeLog } from '../../server/store/saves.ts';
import { toSnapshot, pack, fromSnapshot, unpack } from '../../shared/table/snapshot.ts';
import { newContents } from '../../shared/files/table-file.ts';
import { zlib } from '../../server/store/zlib.ts';
import { RECENT_LINES } from '../../shared/table/store.ts';
import { noChanges } from '../../shared/table/state.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { sampleWorld } from '../../shared/game/presets.ts';
import { startPostgres } from '../support/daemons.ts';
import { scratchFolder } from '../support/server.ts';

const HOUR_MS = 3_600_000;
const AWKWARD = 'nul \0, emoji 🐸, half of one \ud83d, quotes \'"\\ and $1 ?';
const world = sampleWorld('store');
const entry = (text, secret = false) => ({ gm: { text }, players: secret ? null : { text } });

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.discard());

async function sqlite() {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return openDatabase(folder);
}

describe.each([
  ['SQLite', sqlite],
  ['PostgreSQL', async () => openPostgres(await postgres.newDatabase())],
])('on %s', (_name, open) => {
  async function empty() {
    const database = await open();
    onTestFinished(() => database.destroy());
    return database;
  }

  /** A table that process `a` holds. */
  async function held(contents = newContents('Frogs 🐸', world)) {
    const database = await empty();
    const table = await createTable(database, contents, false);
    await sayAlive(database, 'a', 'a:1', HOUR_MS);
    const lease = await takeLease(database, table.id, 'a');
    const load = () => loadTable(database, table.id);
    async function save(difference, changes = {}, under = lease) {
      const { save: before } = await load();
      await commit(database, under, before, { ...before, ...difference }, { ...noChanges(), ...changes });
    }
    return { database, table, lease, load, save };
  }

  test('starts that come together agree on one host key and one sample table', async () => {
    const database = await empty();
    const starts = await Promise.all([1, 2, 3].map(() => firstTable(database, () => newContents('First', world))));
    expect(starts).toEqual([starts[0], starts[0], starts[0]]);
    expect(await listTables(database)).toEqual([starts[0].table]);
    expect(await grantOf(database, starts[0].hostKey)).toEqual({ kind: 'host' });
  });

  test('each key opens its own door, until it is renewed or its table is deleted', async () => {
    const { database, table, load } = await held();
    const { watchKey } = (await load()).save;
    const keys = [table.gmKey, table.invitation, watchKey, await createSeat(database, table.invitation), 'other'];
    const kinds = () => Promise.all(keys.map(async (key) => (await grantOf(database, key))?.kind ?? null));
    expect(await kinds()).toEqual(['gm', 'invitation', 'watcher', 'player', null]);
    await changeTable(database, table.id, { deleted: true });
    expect(await kinds()).toEqual([null, null, null, null, null]);
    await changeTable(database, table.id, { deleted: false, renewGmKey: true, name: 'Toads 🐸' });
    expect(await kinds()).toEqual([null, 'invitation', 'watcher', 'player', null]);
    expect(await listTables(database)).toMatchObject([{ name: 'Toads 🐸', deleted: false, tick: world.tick }]);
  });

  test('a name cut in the middle of an emoji is kept as far as it can be', async () => {
    const { load } = await held(newContents('Frog \ud83d (copy)', world));
    expect((await load()).name).toMatch(/^Frog \uFFFD+ \(copy\)$/);
  });

  test('visitors who come together cannot overfill a table', async () => {
    const { database, table } = await held();
    for (let count = 1; count < LIMITS.seats; count++) await createSeat(database, table.invitation);
    await Promise.all(Array.from({ length: 8 }, () => listTables(database)));
    const results = await Promise.allSettled(Array.from({ length: 8 }, () => createSeat(database, table.invitation)));
    expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  });

  test('a table comes back as it was made', async () => {
    const checkpoints = [{ label: 'Before 🐸', kind: 'named', world }];
    const contents = { name: 'Frogs 🐸', world, log: [entry(AWKWARD), entry('hush', true)], checkpoints };
    const { database, table } = await held(contents);
    expect(await readContents(database, table.id)).toEqual(contents);
  });

  test('a save keeps awkward text, a huge tick, receipts, edits and seats', async () => {
    const { database, table, load, save } = await held();
    const seatOf = async () => (await grantOf(database, await createSeat(database, table.invitation))).seat;
    const [stays, goes] = [await seatOf(), await seatOf()];
    const { seats } = (await load()).save;
    const later = { ...world, tick: 2 ** 52 + 1, secret: AWKWARD };
    const many = Array.from({ length: 1200 }, (_, index) => [`e${index}`, JSON.stringify(AWKWARD)]);
    const difference = {
      ...toSnapshot(later),
      edits: new Map([...toSnapshot(later).edits, ...many]),
      receipts: JSON.stringify({ 'gm/page': [[1, AWKWARD]] }),
      seats: new Map([
        [stays, { ...seats.get(stays), creature: 'x00000000001', wants: 'x00000000002', notice: 'Frogs 🐸' }],
      ]),
      paused: true,
      speed: 600,
    };
    await save(difference, { endedKeys: [{ key: seats.get(goes).key, cause: 'seatRemoved' }] });
    expect(await endOf(database, seats.get(goes).key)).toEqual({ table: table.id, cause: 'seatRemoved' });
    const { save: saved } = await load();
    expect(saved).toEqual({ ...saved, ...difference });
    expect([fromSnapshot(saved), (await listTables(database))[0].tick]).toEqual([later, later.tick]);
    expect(await database.selectFrom('seats').select('id').execute()).toEqual([{ id: stays }]);
    await save(toSnapshot(world));
    expect((await load()).save.edits).toEqual(toSnapshot(world).edits);
  });

  test('a new invitation ends an empty seat that the live table never heard of, and the old one makes no more', async () => {
    const { database, table, lease, load } = await held();
    const { save: before } = await load();
    const key = await createSeat(database, table.invitation);
    await commit(database, lease, before, { ...before, invitation: 'new' }, noChanges());
    expect([await grantOf(database, key), (await endOf(database, key)).cause]).toEqual([null, 'seatEmpty']);
    await expect(createSeat(database, table.invitation)).rejects.toThrow(/renewed/);
  });

  test('a table remembers at most 1,000 ended keys', async () => {
    const { database, save } = await held();
    for (const batch of ['a', 'b'])
      await save(
        {},
        { endedKeys: Array.from({ length: 600 }, (_, index) => ({ key: batch + index, cause: 'seatLeft' })) },
      );
    expect(await database.selectFrom('ended_keys').select('key').execute()).toHaveLength(1000);
  });

  test('the log keeps its order, and players’ recent lines leave out the secret ones', async () => {
    const { database, table, load, save } = await held();
    const entries = Array.from({ length: 1200 }, (_, index) => entry(`${index} ${AWKWARD}`, index % 3 === 0));
    await save({}, { entries: entries.slice(0, 9) });
    await save({}, { entries: entries.slice(9) });
    expect(await wholeLog(database, table.id)).toEqual(entries);
    expect((await load()).recent).toEqual({
      gm: entries.map(({ gm }) => gm).slice(-RECENT_LINES),
      players: entries.flatMap(({ players }) => players ?? []).slice(-RECENT_LINES),
    });
  });

  test('checkpoints are added, read and dropped', async () => {
    const { database, table, load, save } = await held();
    const checkpoints = [9, 10].map((id) => ({ id, tick: 2 ** 40 + id, label: `🐸 ${id}`, kind: 'named' }));
    const timeline = { nextId: 11, undo: [{ id: 9, action: AWKWARD }], redo: [], checkpoints };
    await save({ timeline }, { checkpointWorlds: new Map(checkpoints.map(({ id }) => [id, pack(world, zlib)])) });
    expect((await load()).save.timeline).toEqual(timeline);
    expect(unpack(await loadCheckpoint(database, table.id, 10), zlib)).toEqual(world);
    await save({ timeline: { ...timeline, checkpoints: [] } });
    expect((await load()).save.timeline.checkpoints).toEqual([]);
  });

  test('a save that fails part of the way leaves nothing', async () => {
    const { load, save } = await held();
    const before = await load();
    const twin = { id: 1, tick: 0, label: 'Twin', kind: 'named' };
    const difference = { tick: 99, timeline: { ...before.save.timeline, checkpoints: [twin, twin] } };
    const changes = { entries: [entry('lost')], checkpointWorlds: new Map([[1, 'world']]) };
    await expect(save(difference, changes)).rejects.toThrow(/unique/i);
    expect(await load()).toEqual(before);
  });

  test('a restart pauses only the tables that have been played', async () => {
    const { database, load, save } = await held();
    await pausePlayedTables(database);
    expect((await load()).save.paused).toBe(false);
    await save({});
    await pausePlayedTables(database);
    expect((await load()).save.paused).toBe(true);
  });

  test('a lease lasts while its process lives, and the next one fences it out', async () => {
    const { database, table, lease, load, save } = await held();
    await sayAlive(database, 'b', 'b:1', HOUR_MS);
    expect([await takeLease(database, table.id, 'b'), await leaseOn(database, table.id)]).toEqual([null, lease]);
    await sayAlive(database, 'a', 'a:1', -1000);
    expect(await leaseOn(database, table.id)).toBeUndefined();
    const next = await takeLease(database, table.id, 'b');
    expect(next).toEqual({ table: table.id, fence: lease.fence + 1 });

    const before = await load();
    await expect(save({ tick: 5 }, { entries: [entry('stale')] })).rejects.toThrow(LeaseLost);
    await giveUpLease(database, lease);
    expect([await load(), await leasesOf(database, 'a'), await leasesOf(database, 'b')]).toEqual([before, [], [next]]);
    await save({ tick: 7 }, {}, next);
    await giveUpLease(database, next);
    expect([(await load()).save.tick, await leaseOn(database, table.id)]).toEqual([7, undefined]);
  });

  test('a lease can be voided only once it has lapsed, and stays void if its process wakes', async () => {
    const { database, table, lease, save } = await held();
    await voidLapsedLease(database, table.id);
    expect(await leasesOf(database, 'a')).toEqual([lease]);
    await sayAlive(database, 'a', 'a:1', -1000);
    await voidLapsedLease(database, table.id);
    await sayAlive(database, 'a', 'a:1', HOUR_MS);
    await expect(save({})).rejects.toThrow(LeaseLost);
  });

  test('of processes that ask together, one gets the lease', async () => {
    const { database, table, lease } = await held();
    const rivals = ['b', 'c', 'd', 'e', 'f'];
    await Promise.all(rivals.map((id) => sayAlive(database, id, `${id}:1`, HOUR_MS)));
    await giveUpLease(database, lease);
    const leases = await Promise.all(rivals.map((id) => takeLease(database, table.id, id)));
    expect(leases.filter(Boolean)).toEqual([{ table: table.id, fence: lease.fence + 1 }]);
  });

  test('only the living have an address, and only the long dead are forgotten', async () => {
    const { database } = await held();
    await sayAlive(database, 'dead', 'dead:1', -1000);
    await sayAlive(database, 'long dead', 'dead:2', -2 * HOUR_MS);
    await forgetProcesses(database, HOUR_MS);
    const known = await database.selectFrom('processes').select('id').orderBy('id').execute();
    expect(known).toEqual([{ id: 'a' }, { id: 'dead' }]);
    expect([await addressOfProcess(database, 'a'), await addressOfProcess(database, 'dead')]).toEqual([
      'a:1',
      undefined,
    ]);
  });
});

test('on PostgreSQL, a connection has no start-up parameter that PgBouncer refuses, and keeps no lock', async () => {
  const database = await openPostgres(await postgres.newDatabase());
  onTestFinished(() => database.destroy());
  const set = await sql`select name from pg_settings where source in ('client', 'session')`.execute(database);
  const locks = await sql`select 1 from pg_locks where locktype = 'advisory'`.execute(database);
  expect([set.rows, locks.rows]).toEqual([[{ name: 'client_encoding' }], []]);
});

test('on PostgreSQL, a process that freezes in the middle of a save loses the row and the save', async () => {
  const database = await openPostgres(await postgres.newDatabase());
  onTestFinished(() => database.destroy());
  const { id } = await createTable(database, newContents('Frogs', world), false);
  const saving = database.transaction().execute(async (frozen) => {
    await frozen.updateTable('tables').set({ tick: 99 }).execute();
    await takeLease(database, id, 'b');
  });
  await expect(saving).rejects.toThrow(/connection/i);
  expect([(await loadTable(database, id)).save.tick, await leasesOf(database, 'b')]).toEqual([
    world.tick,
    [{ table: id, fence: 1 }],
  ]);
});
