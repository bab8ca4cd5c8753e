import { closeSync, openSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { Backups, outdated } from '../../server/store/backups.ts';
import { backupsIn } from '../../server/store/data-folder.ts';
import { openDatabase } from '../../server/store/database.ts';
import { createTable } from '../../server/store/directory.ts';
import { newContents } from '../../shared/files/table-file.ts';
import { troubleOf } from '../../server/store/trouble.ts';
import { scene } from '../support/scene.ts';
import { api, connect, download, makeTable } from '../support/seat.ts';
import { limbo, scratchFolder, startServer } from '../support/server.ts';
import Sqlite from 'libsql';

const HOUR_MS = 3_600_000;

async function started(data) {
  const server = await startServer({ data });
  onTestFinished(() => server.discard());
  return server;
}

async function played() {
  const server = await started();
  const table = await makeTable(server, 'haven');
  const gm = await connect(server, table.gmKey);
  await gm.send({ do: 'say', text: 'Remember me' });
  await gm.send({ do: 'pass', seconds: 1 });
  return { server, table, gm, data: server.data, file: join(server.data, 'limbo.sqlite') };
}

async function stopped() {
  const evening = await played();
  await evening.server.kill('SIGTERM');
  return evening;
}

async function opened() {
  const data = scratchFolder();
  const database = await openDatabase(data);
  onTestFinished(() => database.destroy().then(() => rmSync(data, { recursive: true })));
  return { data, database };
}

function change(file, statement) {
  const sqlite = new Sqlite(file);
  sqlite.exec(`pragma busy_timeout = 10000; ${statement}; pragma wal_checkpoint(truncate)`);
  sqlite.close();
}

function overwrite(file, at, bytes) {
  const open = openSync(file, 'r+');
  writeSync(open, bytes, 0, bytes.length, at);
  closeSync(open);
}

test.each([
  ['cut to nothing', (file) => truncateSync(file), 'the file is empty'],
  ['cut to a byte', (file) => truncateSync(file, 1), 'the file is cut short'],
  ['cut in half', (file) => truncateSync(file, statSync(file).size / 2), 'malformed'],
  ['gone', (file) => rmSync(file), 'the file is missing'],
])(
  'a database that is %s is refused each time, and one command brings the evening back',
  async (_how, spoil, cause) => {
    const { server, table, data, file } = await stopped();
    spoil(file);
    const refusal = {
      code: 2,
      stderr: expect.stringMatching(new RegExp(`^.*damaged: .*${cause}.*limbo restore.*\\n$`)),
    };
    for (const command of [
      ['serve', '--port', '0'],
      ['serve', '--port', '0'],
      ['backup', join(data, 'copy')],
    ])
      expect(await limbo(...command, '--data', data)).toMatchObject(refusal);
    expect(await limbo('restore', '--data', data)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Restored the backup of/),
    });
    const again = await started(data);
    expect([again.hostKey, await download(again, 'log', table.gmKey)]).toEqual([
      server.hostKey,
      expect.stringContaining('Remember me'),
    ]);
  },
);

test.each([
  ['is cut short', 'update tables set world = substr(world, 1, length(world) - 1) where id'],
  ['is not text', "update tables set world = cast(x'22ff22' as text) where id"],
  ['has a part cut short', `update parts set text = substr(text, 1, 99) where text like '{"name"%' and table_id`],
  ['has lost a part', `delete from parts where text like '{"name"%' and table_id`],
])('a world that %s is named at the start and at its door, and the other tables play', async (_how, spoiling) => {
  const { table, data, file } = await stopped();
  const backups = backupsIn(data);
  change(file, `${spoiling} = '${table.id}'`);
  const server = await started(data);
  const { storage, tables } = await api(server, 'tables', server.hostKey);
  for (const text of [server.output(), storage.trouble])
    expect(text).toMatch(/damaged: the world of “Test” cannot be read.*limbo restore/);
  expect(await api(server, 'enter', table.gmKey, {})).toEqual({
    status: 409,
    reason: expect.stringMatching(/damaged.*limbo restore/),
  });
  expect(await (await connect(server, tables[0].gmKey)).send({ do: 'pause' })).toMatchObject({ ok: true });
  await server.kill('SIGTERM');
  expect(backupsIn(data)).toEqual(backups);
});

test('a page that is overwritten is named at the start', async () => {
  const { data, file } = await stopped();
  const at = readFileSync(file).indexOf('Remember me');
  overwrite(file, at - (at % 4096), Buffer.alloc(4096, 0xee));
  expect((await started(data)).output()).toMatch(/is damaged: .*limbo restore/);
});

test('damage that is met in play is named, and the table stays as it was', async () => {
  const { server, table, gm, data, file } = await played();
  await gm.send({ do: 'checkpoint', name: 'Named' });
  const { tick } = gm;
  change(file, "update checkpoints set world = 'rot'");
  const named = expect.stringMatching(/saved data is damaged/);
  expect([(await gm.send({ do: 'undo' })).reason, gm.view.table.fault, gm.tick]).toEqual([named, named, tick]);
  expect((await api(server, 'export', table.gmKey)).reason).toEqual(named);
  expect((await limbo('backup', join(data, 'copy'), '--data', data)).stderr).toMatch(
    /copy was made.*a checkpoint of “Test”/,
  );
});

test('restore waits for the server to stop, passes over a damaged backup, and keeps what it replaces', async () => {
  const { server, table, data, file } = await played();
  const copy = join(data, 'copy');
  await limbo('backup', copy, '--data', data);
  expect((await limbo('restore', copy, '--data', data)).stderr).toMatch(/Stop it first/);
  await server.kill('SIGTERM');
  const before = readFileSync(file);
  const [newest] = backupsIn(data);
  truncateSync(newest.path, 5000);
  for (const [source, cause] of [
    [newest.path, /damaged.*Nothing was changed/],
    [join(data, 'none'), /no backup at/],
  ])
    expect(await limbo('restore', source, '--data', data)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(cause),
    });
  const { stdout } = await limbo('restore', '--data', data);
  expect(stdout).toMatch(/^Cannot use the backup.*damaged.*\nRestored the backup/);
  expect(readFileSync(join(/kept in (.*)/.exec(stdout)[1], 'limbo.sqlite')).equals(before)).toBe(true);
  await limbo('restore', copy, '--data', data);
  expect(await download(await started(data), 'log', table.gmKey)).toContain('Remember me');
});

test('backups are private and rotate, but not while nothing changes or a table is damaged', async () => {
  const { data, database } = await opened();
  const { id } = await createTable(database, newContents('Frogs', scene({ A: {} }).world), true);
  const backups = new Backups(data);
  async function saveAndBackUp(row) {
    await database.updateTable('tables').set(row).where('id', '=', id).execute();
    await backups.make();
    return backupsIn(data);
  }
  const [first] = await saveAndBackUp({ tick: 1 });
  await backups.make();
  expect([backupsIn(data), statSync(first.path).mode & 0o077]).toEqual([[first], 0]);
  for (let tick = 2; tick < 8; tick++) await saveAndBackUp({ tick });
  const good = backupsIn(data);
  expect(outdated(good)).toEqual([]);
  expect(good.length).toBeLessThan(7);
  expect([await saveAndBackUp({ world: '{' }), backups.view.trouble]).toEqual([good, expect.stringMatching(/“Frogs”/)]);
  expect(readdirSync(join(data, 'backups'))).toHaveLength(good.length);
  expect([(await saveAndBackUp({ deleted: 1 }))[1], backups.view.trouble]).toEqual([good[0], null]);
});

test('the five latest backups stay, and the last of each of seven days of use, however long ago', () => {
  const hours = Array.from({ length: 9 }, (_, week) => [3, 2, 1].map((hour) => (9 - week) * 168 + hour)).flat();
  const backups = hours.map((hour) => ({ madeMs: hour * HOUR_MS }));
  const gone = outdated(backups);
  expect(backups.flatMap((backup, index) => (gone.includes(backup) ? [] : index))).toEqual([
    0, 1, 2, 3, 4, 6, 9, 12, 15, 18,
  ]);
});

test('a full database is called full, in a transaction and out of one, and takes writes again once there is room', async () => {
  const { database } = await opened();
  const write = (target) =>
    target
      .insertInto('settings')
      .values({ name: 'big', value: 'x'.repeat(99_999) })
      .execute();
  await sql`pragma max_page_count = 1`.execute(database);
  const errors = [await write(database).catch(troubleOf), await database.transaction().execute(write).catch(troubleOf)];
  expect(errors).toMatchObject([{ kind: 'full' }, { kind: 'full' }]);
  await sql`pragma max_page_count = 9999`.execute(database);
  await write(database);
  expect((await sql`pragma fullfsync`.execute(database)).rows).toEqual([{ fullfsync: 1 }]);
});
