import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, Migrator, sql } from 'kysely';
import Sqlite from 'libsql';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { clock } from '../../server/clock.ts';
import { assetsOf } from '../../server/store/assets.ts';
import { openDatabase, openPostgres } from '../../server/store/database.ts';
import { changeTable, createTable, firstTable, listTables, pausePlayedTables } from '../../server/store/directory.ts';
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
import { addTable, eraseAbandoned, eraseTable } from '../../server/store/new-tables.ts';
import { postgresDialect } from '../../server/store/postgres.ts';
import { commit, loadTable, readerOf, sourceOf } from '../../server/store/saves.ts';
import { MIGRATIONS } from '../../server/store/schema.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { toSnapshot } from '../../shared/files/parts.ts';
import { piecesOf } from '../../shared/files/pieces.ts';
import { newContents, readTableFile } from '../../shared/files/table-file.ts';
import { sampleWorld } from '../../shared/game/presets.ts';
import { UPLOAD_KEPT_MS } from '../../shared/table/assets.ts';
import { contentsOf, storedPieces } from '../../shared/table/copying.ts';
import { LiveTable } from '../../shared/table/live-table.ts';
import { fromSnapshot } from '../../shared/table/snapshot.ts';
import { nothingUnsaved } from '../../shared/table/state.ts';
import { changesTo, noChanges, RECENT_LINES } from '../../shared/table/store.ts';
import { startPostgres } from '../support/daemons.ts';
import { assetOf, pngOf, SAMPLES, sha256 } from '../support/images.ts';
import { ROOT, scratchFolder } from '../support/server.ts';
import { grantOf } from '../../server/store/grants.ts';
import { createSeat } from '../../server/store/visitors.ts';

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
      const after = { ...before, ...difference };
      await commit(database, under, before, after, changesTo(after, { ...nothingUnsaved(), ...changes }, before.uses));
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
    const contents = { name: 'Frogs 🐸', world, log: [entry(AWKWARD), entry('hush', true)], checkpoints, assets: [] };
    const { database, table } = await held(contents);
    expect(await contentsOf(sourceOf(database, table.id))).toEqual(contents);
  });

  test('a save keeps awkward text, a huge tick, receipts, parts and seats', async () => {
    const { database, table, load, save } = await held();
    const seatOf = async () => (await grantOf(database, await createSeat(database, table.invitation))).seat;
    const [stays, goes] = [await seatOf(), await seatOf()];
    const { seats } = (await load()).save;
    const plans = Array.from({ length: 1200 }, (_, index) => ({ command: { index, text: AWKWARD } }));
    const later = { ...world, tick: 2 ** 52 + 1, secret: AWKWARD, plans };
    const difference = {
      receipts: JSON.stringify({ 'gm/page': [[1, AWKWARD]] }),
      seats: new Map([
        [
          stays,
          {
            ...seats.get(stays),
            creature: 'x00000000001',
            wants: 'x00000000002',
            notice: 'Frogs 🐸',
            made: 'x00000000001',
          },
        ],
      ]),
      paused: true,
      speed: 600,
    };
    await save(
      { ...toSnapshot(later), ...difference },
      { endedKeys: [{ key: seats.get(goes).key, cause: 'seatRemoved' }] },
    );
    expect(await endOf(database, seats.get(goes).key)).toEqual({ table: table.id, cause: 'seatRemoved' });
    const { save: saved } = await load();
    expect(saved).toEqual({ ...saved, ...difference });
    expect([fromSnapshot(saved), (await listTables(database))[0].tick]).toEqual([later, later.tick]);
    expect(await database.selectFrom('seats').select('id').execute()).toEqual([{ id: stays }]);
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
    expect((await contentsOf(sourceOf(database, table.id))).log).toEqual(entries);
    expect((await load()).recent).toEqual({
      gm: entries.map(({ gm }) => gm).slice(-RECENT_LINES),
      players: entries.flatMap(({ players }) => players ?? []).slice(-RECENT_LINES),
    });
  });

  test('checkpoints are added, read and dropped', async () => {
    const { database, table, load, save } = await held();
    const checkpoints = [9, 10].map((id) => ({ id, tick: 2 ** 40 + id, label: `Before: 🐸: ${id}`, kind: 'named' }));
    const timeline = { nextId: 11, undo: [{ id: 9, action: '🐸: 9' }], redo: [], checkpoints };
    await save({ timeline }, { checkpointWorlds: new Map(checkpoints.map(({ id }) => [id, toSnapshot(world)])) });
    expect((await load()).save.timeline).toEqual(timeline);
    expect(fromSnapshot(await sourceOf(database, table.id).loadCheckpoint(10))).toEqual(world);
    await save({ timeline: { ...timeline, undo: [], checkpoints: [] } });
    expect((await load()).save.timeline.checkpoints).toEqual([]);
  });

  test('a save that fails part of the way leaves nothing', async () => {
    const twin = { id: 0, tick: 0, label: 'Twin', kind: 'named' };
    const { load, save } = await held({ ...newContents('Frogs', world), checkpoints: [{ ...twin, world }] });
    const before = await load();
    const difference = { tick: 99, timeline: { ...before.save.timeline, checkpoints: [twin] } };
    const checkpointWorlds = new Map([[0, toSnapshot(world)]]);
    const changes = { entries: [entry('lost')], checkpointWorlds };
    await expect(save(difference, changes)).rejects.toThrow(/unique/i);
    expect(await load()).toEqual(before);
  });

  async function played() {
    const { database, table, lease } = await held();
    const store = { ...readerOf(database, table.id), commit: (...changes) => commit(database, lease, ...changes) };
    const live = await LiveTable.open({ store, clock, address: () => ({}), onFault: expect.unreachable });
    const gm = live.join({ credential: { kind: 'gm' }, send() {} });
    return { database, store, live, give: (command) => live.submit(gm, { command }) };
  }

  const age = (database, ms) =>
    database
      .updateTable('uploads')
      .set({ at_ms: sql`at_ms - ${ms}` })
      .execute();

  test('a picture is stored once whoever sends it, and goes with the last upload or checkpoint that needs it', async () => {
    const { database, store, live, give } = await played();
    const [worn, spare] = [assetOf(pngOf(LIMITS.picture.bytes)), assetOf(SAMPLES.webp)];
    const stored = async () =>
      (await database.selectFrom('assets').select('hash').orderBy('bytes').execute()).map(({ hash }) => hash);
    await Promise.all(['gm', 'a seat', 'a seat'].map((uploader) => store.assets.add(worn, uploader)));
    await store.assets.add(spare, 'a seat');
    const { made: who } = await give({ do: 'spawn', sheet: { name: 'Frog' }, token: { picture: worn.hash } });
    await give({ do: 'remove', who });
    const senders = () => Promise.all(['gm', 'a seat'].map((each) => store.assets.hasUploaded(each, spare.hash)));
    expect([await stored(), await senders()]).toEqual([
      [spare.hash, worn.hash],
      [false, true],
    ]);
    await age(database, UPLOAD_KEPT_MS);
    expect([await senders(), await store.assets.sweep()]).toEqual([[false, false], worn.bytes.length]);
    expect(sha256(await store.assets.load(worn.hash))).toBe(worn.hash);
    await give({ do: 'deleteCheckpoint', checkpoint: 1 });
    await live.pulse();
    expect(await stored()).toEqual([]);
  });

  test('uploads that come together cannot overfill a seat’s allowance, which comes back in an hour', async () => {
    const { database, store } = await played();
    const send = () => store.assets.add(assetOf(pngOf(LIMITS.picture.bytes)), 'a seat');
    const results = await Promise.allSettled(Array.from({ length: 12 }, send));
    expect(results.flatMap(({ reason }) => reason?.message ?? [])).toEqual(
      Array(4).fill(expect.stringMatching(/4 MB/)),
    );
    await age(database, LIMITS.uploadMs);
    await expect(send()).resolves.toBeUndefined();
  });

  test('a part is stored once however many checkpoints use it, and goes with the last of them', async () => {
    const { database, store, live, give } = await played();
    const copies = async () =>
      (await database.selectFrom('parts').select('key').where('text', 'like', '%"Croak":%').execute()).length;
    const { made: who } = await give({ do: 'spawn', sheet: { name: 'Frog', skills: { Croak: 12 } } });
    for (const name of ['One', 'Two']) await give({ do: 'checkpoint', name });
    await give({ do: 'remove', who });
    for (const checkpoint of [1, 2, 3]) {
      expect(await copies()).toBe(1);
      await give({ do: 'deleteCheckpoint', checkpoint });
      await live.pulse();
    }
    expect(await copies()).toBe(0);
    expect(fromSnapshot((await store.load()).save).creatures).toEqual(live.world.creatures);
  });

  test('a copy equals its original, and one that fails or is abandoned leaves nothing', async () => {
    const log = Array.from({ length: 600 }, (_, index) => entry(`${index}`));
    const assets = [assetOf(SAMPLES.jpeg)];
    const then = structuredClone(world);
    Object.values(then.creatures)[0].token.picture = assets[0].hash;
    const contents = { name: 'Frogs', world, log, checkpoints: [{ label: 'Then', kind: 'kept', world: then }], assets };
    const { database, table } = await held(contents);
    const add = (pieces) => addTable(database, pieces, async (name) => name);
    const copy = await add(storedPieces(sourceOf(database, table.id), clock));
    expect(await contentsOf(sourceOf(database, copy.id))).toEqual(contents);

    const rows = () =>
      Promise.all(
        ['tables', 'parts', 'log', 'checkpoints', 'assets'].map(
          async (from) => (await database.selectFrom(from).selectAll().execute()).length,
        ),
      );
    const before = await rows();
    async function* interrupted(meanwhile) {
      const pieces = [...piecesOf(contents)];
      yield* pieces.slice(0, -1);
      expect([(await listTables(database)).length, (await rows())[0]]).toEqual([2, 3]);
      await meanwhile();
      yield pieces.at(-1);
    }
    await expect(add(interrupted(() => Promise.reject(new Error('Cut off'))))).rejects.toThrow('Cut off');
    expect(await rows()).toEqual(before);
    await expect(add(interrupted(() => eraseAbandoned(database, Date.now() + HOUR_MS)))).rejects.toThrow(/given up/);
    expect(await rows()).toEqual(before);
    expect(await add(interrupted(() => eraseAbandoned(database)))).toMatchObject({ name: 'Frogs' });
  });

  test('a recording is copied with its table, and keeps its pictures until its evening is deleted', async () => {
    const { database, table, lease, load } = await held();
    const picture = assetOf(SAMPLES.webp);
    const assets = assetsOf(database, table.id);
    await assets.add(picture, 'gm');
    await age(database, UPLOAD_KEPT_MS);
    const head = { format: 1, reel: 'players', evening: 1, atMs: 1.8e12, first: [4, 10], isKey: true, backTo: null };
    const clips = [1, 2].map((id) => ({ ...head, id, bytes: new Uint8Array([0, id]), pictures: [picture.hash] }));
    const { save } = await load();
    const write = (changes) => commit(database, lease, save, save, { ...noChanges(), ...changes });
    await write({ clips });
    await write({ clips });
    expect(await assets.sweep()).toBe(picture.bytes.length);

    const { id } = await addTable(database, storedPieces(sourceOf(database, table.id), clock), async (name) => name);
    const copy = sourceOf(database, id);
    expect([await copy.loadClips(0), await copy.assets.load(picture.hash), await copy.listEvenings()]).toEqual([
      clips,
      picture.bytes,
      [{ evening: 1, reel: 'players', fromMs: 1.8e12, toMs: 1.8e12, fromLogged: 4, lastId: 2, bytes: 4 }],
    ]);
    await write({ deletedEvenings: [1] });
    expect(await assets.sweep()).toBe(0);
    await eraseTable(database, id);
    expect(await copy.loadClips(0)).toEqual([]);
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

test('on PostgreSQL, a database of format 4 opens whole', async () => {
  const url = await postgres.newDatabase();
  const old = new Kysely({ dialect: postgresDialect(url) });
  await new Migrator({ db: old, provider: { getMigrations: async () => MIGRATIONS } }).migrateTo(
    Object.keys(MIGRATIONS)[2],
  );
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(ROOT, 'test/saves/format-4.sqlite'), join(folder, 'frozen'));
  const frozen = new Sqlite(join(folder, 'frozen'));
  for (const name of ['tables', 'edits', 'log', 'checkpoints'])
    await old
      .insertInto(name)
      .values(frozen.prepare(`select * from ${name}`).all([]))
      .execute();
  await old.destroy();
  const database = await openPostgres(url);
  onTestFinished(() => database.destroy());
  const [{ id }] = await listTables(database);
  const { world: saved, ...rest } = readTableFile(readFileSync(join(ROOT, 'test/saves/format-4.limbo.json'), 'utf8'));
  expect(await contentsOf(sourceOf(database, id))).toEqual({
    ...rest,
    world: { ...saved, playedSeconds: expect.any(Number) },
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
