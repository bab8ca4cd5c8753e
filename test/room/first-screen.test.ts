// What a server does for the first screen: its files, "Play now", and pictures of tables.
import { readdirSync, readFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LIMITS } from '../../shared/core/limits.ts';
import { allAtOnce } from '../../shared/core/steps.ts';
import { apply } from '../../shared/game/game.ts';
import { postcardSteps } from '../../shared/game/postcard.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { loadForPostcard } from '../../shared/table/postcard.ts';
import { api, connect, join, makeTable } from '../support/seat.ts';
import { ROOT, startServer } from '../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.discard());

const host = (path, body) => api(server, path, server.hostKey, body);
const playNow = () => host('quick-game', {});
const listed = async (id) => (await host('tables')).tables.find((table) => table.id === id);

test('scripts and styles come as the build compressed them, to be kept for a year, and the page itself is not kept', async () => {
  const folder = joinPath(ROOT, 'dist/assets');
  const names = readdirSync(folder).filter((name) => /^(index|served-table|worker)-.*\.(js|css)$/.test(name));
  expect(names.length).toBeGreaterThan(3);
  for (const name of names) {
    for (const [accepted, encoding, sent] of [
      ['gzip, br', 'gzip', `${name}.gz`],
      ['identity', null, name],
    ]) {
      const response = await fetch(`${server.origin}/assets/${name}`, { headers: { 'Accept-Encoding': accepted } });
      const headers = ['content-encoding', 'content-length', 'content-type', 'cache-control', 'vary'];
      expect(headers.map((header) => response.headers.get(header))).toEqual([
        encoding,
        String(readFileSync(joinPath(folder, sent)).length),
        expect.stringContaining(name.endsWith('.js') ? 'javascript' : 'text/css'),
        'public, max-age=31536000, immutable',
        'Accept-Encoding',
      ]);
      expect((await response.text()) === readFileSync(joinPath(folder, name), 'utf8')).toBe(true);
    }
  }
  expect((await fetch(server.origin)).headers.get('cache-control')).toBe('public, max-age=0');
  const missing = await fetch(`${server.origin}/assets/gone.js`);
  expect([missing.status, missing.headers.get('cache-control')]).toEqual([404, null]);
});

test('Play now makes one table however often it is pressed, and runs it with no GM, even after a restart', async () => {
  const [own] = (await host('tables')).tables;
  const [first, second] = await Promise.all([playNow(), playNow()]);
  expect(second).toEqual(first);
  const { view, tick } = await connect(server, first.key);
  expect([view.creatures[view.self.id].name, view.table.paused]).toEqual(['Zeth', false]);
  await expect.poll(async () => (await listed(first.table)).tick).toBeGreaterThan(tick);

  await server.kill();
  server = await server.restart();
  expect(await playNow()).toEqual(first);
  expect((await connect(server, first.key)).view.table.paused).toBe(false);
  expect(await host('tables')).toMatchObject({ tables: [own, { id: first.table }], quickGame: first.table });
});

test('it leaves the clock to a GM who is there, and ends the turns of one who has gone', async () => {
  const { table, key } = await playNow();
  const gm = await connect(server, (await listed(table)).gmKey);
  await gm.send({ do: 'startTurns' });
  const player = await connect(server, key);
  expect([player.view.table.paused, player.view.turns !== null]).toEqual([true, true]);
  await gm.room.leave();
  await expect.poll(() => player.view.table.gmPresent).toBe(false);
  const { view } = await connect(server, key);
  expect([view.table.paused, view.turns]).toEqual([false, null]);
});

test.each([
  ['is renamed', ({ id }) => host(`tables/${id}`, { name: 'Our campaign' })],
  ['has another player', (table) => join(server, table, { name: 'Ilse' })],
])('a quick game that %s is left alone from then on', async (_, adopt) => {
  const { table, key } = await playNow();
  const gm = await connect(server, (await listed(table)).gmKey);
  await gm.send({ do: 'pause' });
  await gm.room.leave();
  await adopt(await listed(table));
  expect((await connect(server, key)).view.table.paused).toBe(true);
  expect((await playNow()).table).not.toBe(table);
});

test('a table’s picture shows it as it now stands, and nothing hidden, even to its GM', async () => {
  const table = await makeTable(server, 'ambush');
  const namesFor = async (key) =>
    Object.values((await api(server, 'postcard', key)).view.creatures).map(({ name }) => name);
  const party = ['Mira', 'Galen', 'Brann', 'Zeth'];
  const player = await join(server, table);
  expect([await namesFor(table.gmKey), await namesFor(player.key)]).toEqual([party, party]);
  const { view } = await api(server, 'postcard', player.key);
  expect(view.areas).toEqual(player.view.areas);

  const gm = await connect(server, table.gmKey);
  const [who, { name }] = Object.entries(gm.view.creatures).find(([, { secrets }]) => secrets.hidden);
  await gm.send({ do: 'reveal', who });
  expect(await namesFor(table.gmKey)).toEqual([...party, name]);
});

test('4. Worlds that differ only in what is hidden have the same picture, and making it changes neither', () => {
  const plain = PRESETS.haven('pictured');
  const haunted = PRESETS.haven('pictured');
  expect(apply(haunted, { role: 'gm' }, { do: 'spawn', sheet: { name: 'Lurker' }, hidden: true }).ok).toBe(true);
  const before = JSON.stringify(haunted);
  for (const allRaw of [false, true])
    expect(allAtOnce(postcardSteps(haunted, allRaw))).toEqual(allAtOnce(postcardSteps(plain, allRaw)));
  expect(JSON.stringify(haunted)).toBe(before);
});

test('a world that is too large for a picture is not read to its end', async () => {
  const text = 'x'.repeat(LIMITS.postcardWorldBytes / 100);
  const uses = Array.from({ length: 1000 }, (_, index) => String(index));
  let read = 0;
  const loading = loadForPostcard({ tick: 0, world: '{}', uses }, async (keys) => {
    read += keys.length;
    return keys.map((key) => ({ key, text, uses: [] }));
  });
  await expect(loading).rejects.toThrow('too large to be pictured');
  expect(read).toBeLessThan(150);
});
