import { afterAll, beforeAll, expect, test } from 'vitest';
import { LIMITS } from '../../shared/core/limits.ts';
import { api, connect, download, join, makeTable } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.discard());

async function seated(scene = 'raw') {
  const table = await makeTable(server, scene);
  return { table, gm: await connect(server, table.gmKey), player: await join(server, table, { name: 'Ada', iq: 14 }) };
}

test('a first start makes a sample table that runs, with four characters free', async () => {
  const { tables, address } = await api(server, 'tables', server.hostKey);
  expect(address).toEqual({ origin: expect.stringMatching(/^http:\/\/127\.0\.0\.1:/), localOnly: true });
  expect(server.invitation.endsWith(tables[0].invitation)).toBe(true);
  const visitor = await join(server, tables[0]);
  expect(Object.values(visitor.view.roster).map(({ name }) => name)).toEqual(['Mira', 'Galen', 'Brann', 'Zeth']);
  await expect.poll(() => visitor.tick).toBeGreaterThan(tables[0].tick);
  await visitor.room.leave();
});

test('a table that the GM makes starts paused, and steps one second', async () => {
  const { gm, player } = await seated();
  expect([gm.view.table.paused, gm.tick]).toEqual([true, 0]);
  await gm.send({ do: 'pass', seconds: 1 });
  await expect.poll(() => player.tick).toBe(10);
});

test('each key opens only its own doors', async () => {
  const { table, gm, player } = await seated();
  const keys = {
    watcher: gm.view.gm.watchKey,
    none: 'x'.repeat(24),
    host: server.hostKey,
    gm: table.gmKey,
    invitation: table.invitation,
    seat: player.key,
  };
  const routes = [
    ['key', undefined, 'host gm invitation seat watcher'],
    [`tables/${table.id}`, { name: 'Renamed' }, 'host'],
    [`tables/${table.id}/copy`, {}, 'host'],
    ['import', await download(server, 'export', table.gmKey), 'host'],
    ['export', undefined, 'gm'],
    ['log', undefined, 'gm seat watcher'],
    ['tables', undefined, 'host'],
    ['tables', { name: 'Another' }, 'host'],
    ['seats', {}, 'invitation'],
    ['enter', {}, 'gm seat watcher'],
  ];
  for (const [path, body, allowed] of routes) {
    for (const [role, key] of Object.entries(keys)) {
      expect((await api(server, path, key, body)).status, JSON.stringify([role, path])).toBe(
        allowed.includes(role) ? 200 : 403,
      );
    }
  }
  expect(new Set(Object.values(keys).map((key) => key.length))).toEqual(new Set([24]));
  expect(JSON.stringify(player.updates)).not.toMatch(
    new RegExp([server.hostKey, table.gmKey, table.invitation].join('|')),
  );
  expect(server.output()).not.toMatch(new RegExp([table.gmKey, table.invitation, player.key].join('|')));
});

test('bad input is refused with a reason, and keeps the connection', async () => {
  const { player } = await seated();
  expect((await player.send({ do: 'move', to: { x: 1e99, y: 0 } })).reason).toBe(
    '"x" must be a number from -1000000000 to 1000000000.',
  );
  expect((await player.send({ do: 'create', sheet: { name: 'Again' } })).reason).toMatch(/already have a character/);
  for (const command of [undefined, 'claim', { do: 'fly' }, { do: 'claim', role: 'gm' }])
    expect((await player.send(command)).ok).toBe(false);
  player.room.send('no such type', { any: 'thing' });
  await expect(player.room.request('no such type')).rejects.toThrow(/no onMessage/);
  expect(await player.send({ do: 'stop' })).toMatchObject({ ok: true });
});

test('a frame that is cut short or too long ends at most its own connection', async () => {
  const { table, gm } = await seated();
  const frames = [13, 17, 19, 20, 21].flatMap((code) => [
    [code],
    [code, 0xdb, 0xff],
    [code, 1, 0xa1, 0x61, 0xdd, 0xff, 0xff, 0xff, 0xff],
  ]);
  for (const frame of [...frames.map((bytes) => Uint8Array.from(bytes)), new Uint8Array(LIMITS.messageBytes + 1)]) {
    const { room } = await join(server, table);
    room.connection.send(frame);
    await room.leave();
  }
  expect(await gm.send({ do: 'pass', seconds: 1 })).toMatchObject({ ok: true });
});

test('a connection that floods the room is dropped', async () => {
  const { player } = await seated();
  for (let count = 0; count < 20 * LIMITS.messagesPerSecond; count++) player.room.send('command', { do: 'stop' });
  await expect.poll(() => player.open).toBe(false);
});

test('a second device shares the seat, and the GM can free it', async () => {
  const { gm, player } = await seated();
  const phone = await connect(server, player.key);
  expect(phone.view.self.id).toBe(player.view.self.id);
  expect(Object.keys(phone.view.roster)).toHaveLength(1);
  await gm.send({ do: 'assign', seat: Object.keys(gm.view.gm.seats)[0], creature: null });
  await expect.poll(() => [phone.view.self, player.view.self]).toEqual([null, null]);
});

test('people who arrive at once land in one room', async () => {
  const table = await makeTable(server);
  const places = await Promise.all(Array.from({ length: 6 }, () => api(server, 'enter', table.gmKey, {})));
  expect(new Set(places.map(({ roomId }) => roomId)).size).toBe(1);
});

test('a hidden creature never reaches a player, who joins before or after it', async () => {
  const { table, gm, player } = await seated();
  const { made } = await gm.send({
    do: 'spawn',
    sheet: { name: 'Ambusher', iq: 17 },
    at: { x: 2, y: 0 },
    hidden: true,
  });
  await gm.send({ do: 'claim', as: made });
  await gm.send({ do: 'pass', seconds: 1 });
  const late = await join(server, table, { name: 'Late' });
  await expect.poll(() => player.tick).toBe(10);
  expect(JSON.stringify(gm.updates)).toMatch(/Ambusher/);
  expect(JSON.stringify([player.updates, late.updates])).not.toMatch(new RegExp(`Ambusher|${made}|coming|secrets`));
});

test('a walker is sent as a leg each second, not as positions each tick', async () => {
  const { gm, player } = await seated('haven');
  await player.send({ do: 'move', to: { x: 0, y: 30 }, on: Object.keys(player.view.islands)[0] });
  const [first, { id }] = [player.updates.length, player.view.self];
  await gm.send({ do: 'run', speed: 1 });
  await expect.poll(() => player.tick).toBeGreaterThanOrEqual(630);
  await gm.send({ do: 'pause' });
  const legs = player.updates.slice(first).flatMap(({ patch }) => patch.creatures?.[id]?.leg ?? []);
  expect(legs.length).toBeGreaterThan(0);
  expect(new Set(legs.map(({ endTick }) => Math.ceil(endTick / 10))).size).toBe(legs.length);
});

test('there is no public matchmaking, no CORS and no referrer', async () => {
  const headers = { Origin: 'https://elsewhere.example', 'Content-Type': 'application/json' };
  const created = await fetch(`${server.origin}/matchmake/create/table`, { method: 'POST', headers, body: '{}' });
  const page = await fetch(server.origin, { headers });
  expect([created.status, page.status, (await fetch(`${server.origin}/healthz`)).status]).toEqual([404, 200, 200]);
  expect([created, page].map((each) => each.headers.get('access-control-allow-origin'))).toEqual([null, null]);
  expect(page.headers.get('referrer-policy')).toBe('no-referrer');
});

test('bodies past their limits, and bad ones, are refused with the cause', async () => {
  const { table } = await seated();
  expect(await api(server, 'tables', server.hostKey, { name: 'x'.repeat(9000) })).toEqual({
    status: 413,
    reason: 'The request is too large.',
  });
  expect((await api(server, 'tables', server.hostKey, { name: ' ' })).reason).toBe('"name" must not be empty.');
  expect((await api(server, 'bestiary', table.gmKey, ' '.repeat(LIMITS.beastBytes + 1))).reason).toBe(
    'The file is over the limit of 8 MB.',
  );
  expect((await api(server, 'bestiary', table.gmKey, '')).reason).toBe('The file is empty.');
});
