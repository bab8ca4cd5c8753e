// What a server does for the first screen: its files, and pictures of tables.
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
