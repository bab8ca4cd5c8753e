// Who may send and fetch a picture, through a real server.
import { join as joinPath } from 'node:path';
import Sqlite from 'libsql';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '../../shared/core/limits.ts';
import { fetched, png, pngOf, SAMPLES, sha256, upload } from '../support/images.ts';
import { api, connect, download, join, makeTable } from '../support/seat.ts';
import { limbo, startServer } from '../support/server.ts';
import { NO_PICTURE } from '../../shared/table/pictures.ts';

const NOTHING = 'f'.repeat(64);

let shared;
beforeAll(async () => {
  shared = await startServer();
});
afterAll(() => shared.discard());

async function evening(server = shared) {
  const table = await makeTable(server, 'haven');
  const gm = await connect(server, table.gmKey);
  const player = await join(server, table, { name: 'Ilse' });
  const watcher = await connect(server, gm.view.gm.watchKey);
  async function spawn(fields) {
    const bytes = pngOf(200);
    const { hash } = await upload(server, gm.key, bytes);
    const { made: who } = await gm.send({ do: 'spawn', sheet: { name: 'Lich' }, token: { picture: hash }, ...fields });
    return { who, hash, bytes };
  }
  return { table, gm, player, watcher, spawn };
}

test('a picture is served as what it is, whatever it was sent as, and is kept from shared caches', async () => {
  const { player } = await evening();
  const { hash } = await upload(shared, player.key, SAMPLES.jpeg);
  expect(await fetched(shared, player.key, hash)).toMatchObject({
    bytes: SAMPLES.jpeg,
    headers: {
      'content-type': 'image/jpeg',
      'x-content-type-options': 'nosniff',
      'cache-control': expect.stringMatching(/^private, /),
      vary: 'Authorization',
    },
  });
  expect((await fetched(shared, player.key, NOTHING)).headers['cache-control']).toBe('no-store');
});

test('only a seat or the GM may upload, and only a small, whole picture', async () => {
  const { table, player, watcher } = await evening();
  for (const key of [watcher.key, table.invitation, shared.hostKey, 'stranger'])
    expect((await upload(shared, key, png())).status).toBe(403);
  for (const [bytes, cause] of [
    [Buffer.from('<svg onload="alert(1)"/>'), /not a PNG, JPEG or WebP/],
    [Buffer.alloc(0), /not a PNG, JPEG or WebP/],
    [png().slice(0, -20), /cut short/],
    [png({ width: 30_000, pixels: Buffer.alloc(9) }), /30000 by 30000 pixels/],
    [pngOf(LIMITS.picture.bytes + 1), /limit of 0.5 MB/],
  ]) {
    expect(await upload(shared, player.key, bytes)).toMatchObject({
      status: 400,
      reason: expect.stringMatching(cause),
    });
    expect((await fetched(shared, table.gmKey, sha256(bytes))).status).toBe(404);
  }
});

test('4. A picture that a page does not show is, to its player or watcher, like one that does not exist', async () => {
  const { table, gm, player, watcher, spawn } = await evening();
  const hidden = await spawn({ hidden: true });
  const unseen = await spawn({ at: { x: 5000, y: 0 } });
  const benched = await spawn();
  await gm.send({ do: 'bench', who: benched.who });
  const stranger = await join(shared, table);
  const unused = await upload(shared, stranger.key, pngOf(200));
  const answers = async (hash) => [
    await fetched(shared, player.key, hash),
    await fetched(shared, watcher.key, hash),
    await player.send({ do: 'token', picture: hash }),
    await player.send({ do: 'update', sheet: { name: 'Ilse' }, token: { picture: hash } }),
    await player.send({ do: 'preview', commands: [{ do: 'token', picture: hash }] }),
  ];
  const usual = await answers(NOTHING);
  expect(usual.slice(0, 4).map(({ reason }) => reason)).toEqual(Array(4).fill(NO_PICTURE));
  for (const { hash } of [hidden, unseen, benched, unused]) {
    expect(await answers(hash)).toEqual(usual);
    expect((await fetched(shared, gm.key, hash)).status).toBe(200);
  }
  expect(await stranger.send({ do: 'create', sheet: { name: 'Thief' }, token: { picture: hidden.hash } })).toEqual(
    usual[2],
  );
  expect(await fetched(shared, (await makeTable(shared)).gmKey, hidden.hash)).toEqual(usual[0]);

  await gm.send({ do: 'reveal', who: hidden.who });
  for (const { key } of [player, watcher])
    expect((await fetched(shared, key, hidden.hash)).bytes).toEqual(hidden.bytes);
  await gm.send({ do: 'undo' });
  expect(await answers(hidden.hash)).toEqual(usual);
});

test('pictures outlast a crash, a copy, an export and a backup, and a damaged one is named', async () => {
  let server = await startServer();
  onTestFinished(() => server.discard());
  const { table, gm, spawn } = await evening(server);
  const gone = await spawn();
  await gm.send({ do: 'remove', who: gone.who });
  const present = await spawn();
  const file = await download(server, 'export', table.gmKey);
  const twins = [
    await api(server, `tables/${table.id}/copy`, server.hostKey, {}),
    await api(server, 'import', server.hostKey, file),
  ];
  const backup = joinPath(server.data, 'copy');
  await limbo('backup', backup, '--data', server.data);
  await server.kill();
  const restored = await startServer({ data: backup });
  onTestFinished(() => restored.kill());
  server = await server.restart();
  for (const each of [server, restored])
    for (const { gmKey } of [table, ...twins])
      for (const { hash, bytes } of [gone, present]) expect((await fetched(each, gmKey, hash)).bytes).toEqual(bytes);

  const sqlite = new Sqlite(joinPath(server.data, 'limbo.sqlite'));
  sqlite.exec(
    `pragma busy_timeout = 10000; update assets set content = substr(content, 1, 99) where table_id = '${table.id}';
     update clips set content = substr(content, 1, 20) where table_id = '${table.id}';
     insert into bestiary values ('1', '{}', '{"cut')`,
  );
  sqlite.close();
  expect((await api(server, 'export', table.gmKey)).reason).toMatch(/damaged/);
  expect((await limbo('backup', `${backup}2`, '--data', server.data)).stderr).toMatch(
    /a picture of “Test”, the bestiary,? and a recording of “Test” cannot be read/,
  );
});
