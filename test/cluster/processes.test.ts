import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { liveRooms, play, withServices } from '../support/cluster.ts';
import { freePort, PASSWORD, query } from '../support/daemons.ts';
import { fetched, png, upload } from '../support/images.ts';
import { audit, linked, until } from '../support/links.ts';
import { api, download, join, makeTable } from '../support/seat.ts';
import { limbo, logLines } from '../support/server.ts';

const services = withServices();

async function asGm(server, { gmKey }) {
  const link = await linked(server.origin, gmKey);
  onTestFinished(() => link.close());
  return link;
}

const skewed = (ms) => ({
  env: { NODE_OPTIONS: `--import=data:text/javascript,Date.now=(now=>()=>now()+${ms})(Date.now)` },
});

test('processes that start together are one service, with one room for a table, whatever their clocks say', async () => {
  const { database, servers } = await services.startPair(skewed(-600_000), skewed(600_000));
  const [one, two] = servers;
  expect([two.hostKey, (await api(two, 'tables', one.hostKey)).tables.length]).toEqual([one.hostKey, 1]);
  const tables = await Promise.all([0, 1, 2, 3].map((index) => makeTable(servers[index % 2])));
  await asGm(one, tables[0]);
  await asGm(two, tables[1]);
  await Promise.all(
    tables.map(async (table) => {
      const links = await Promise.all([one, two, one, two].map((server) => asGm(server, table)));
      expect(await links[0].send({ do: 'spawn', sheet: { name: 'Ilse' }, player: true })).toMatchObject({ ok: true });
      await until(() => links.every(({ view }) => JSON.stringify(view.roster).includes('Ilse')));
    }),
  );
  expect((await liveRooms(one)) + (await liveRooms(two))).toBe(4);
  expect(await query(database, 'select fence from tables where owner is not null')).toHaveLength(4);
  expect(await query(database, 'select id from tables where fence > 1')).toEqual([]);
});

test('a process serves a picture by what the room in the other one has shown, whatever their clocks say', async () => {
  const [owner, other] = (await services.startPair(skewed(7_200_000), {})).servers;
  const table = await makeTable(owner, 'haven');
  const gm = await asGm(owner, table);
  const player = await join(owner, table, { name: 'Ilse' });
  const { hash } = await upload(other, table.gmKey, png());
  const { made: who } = await gm.send({ do: 'spawn', sheet: { name: 'Lich' }, hidden: true, token: { picture: hash } });
  expect((await fetched(other, player.key, hash)).status).toBe(404);
  await gm.send({ do: 'reveal', who });
  expect((await fetched(other, player.key, hash)).bytes).toEqual(png());
});

test('renaming, renewing and deleting reach a room in the other process', async () => {
  const [owner, other] = (await services.startPair()).servers;
  const table = await makeTable(owner);
  const change = async (body) => (await api(other, `tables/${table.id}`, other.hostKey, body)).status;
  const gm = await asGm(owner, table);
  expect([await change({ name: 'nul \0' }), await change({ name: 'Frogs 🐸' })]).toEqual([400, 200]);
  await expect.poll(() => gm.view.table.name).toBe('Frogs 🐸');
  expect(await change({ renewGmKey: true })).toBe(200);
  await expect.poll(() => gm.refusal).toMatch(/renewed this table’s GM link/);
  const renewed = (await api(other, 'tables', other.hostKey)).tables.find(({ id }) => id === table.id);
  const next = await asGm(owner, renewed);
  expect(await change({ deleted: true })).toBe(200);
  await expect.poll(() => next.refusal).toMatch(/deleted this table/);
});

test('a seat that one process makes is listed and renewed away by the other, and neither page changes the network', async () => {
  const { database, servers } = await services.startPair();
  const [owner, other] = servers;
  const table = await makeTable(owner);
  const gm = await asGm(owner, table);
  const { key } = await api(other, 'seats', table.invitation, {});
  await expect.poll(() => Object.values(gm.view.gm.seats)).toMatchObject([{ key, here: false }]);
  await gm.send({ do: 'renew' });
  expect((await api(other, 'enter', key, {})).ended.cause).toBe('seatEmpty');
  expect((await api(other, 'network', other.hostKey, { localNetwork: true })).reason).toMatch(/one of several/);
  const [, renewed] = /#host=(\S+)/.exec((await limbo('renew-host', '--database', database)).stdout);
  for (const server of servers)
    expect([
      (await api(server, 'tables', server.hostKey)).status,
      (await api(server, 'tables', renewed)).storage,
    ]).toEqual([403, null]);
});

test('a socket is passed on only once, even if the peer address is wrong', async () => {
  const port = await freePort();
  const [owner, other] = (await services.startPair({ flags: ['--peer-address', `127.0.0.1:${port}`] }, { port }))
    .servers;
  const table = await makeTable(owner);
  const { processId, roomId, sessionId } = await api(owner, 'enter', table.gmKey, {});
  const [error] = await once(
    new WebSocket(`ws://127.0.0.1:${port}/${processId}/${roomId}?sessionId=${sessionId}`),
    'error',
  );
  expect(error.message).toMatch(/hang up|ECONNRESET/);
  await expect.poll(() => other.log().match(/Check --peer-address/g)).toHaveLength(1);
});

test.each(['redis', 'postgres'])(
  'play outlasts a restart of %s, and the log stays JSON without secrets',
  async (name) => {
    const { servers } = await services.startPair();
    const table = await makeTable(servers[0], 'haven');
    const { gm, players, talk, goesOn } = await play(table, ...servers);
    await services[name].stop();
    await until(() => servers.every((server) => /ECONNREFUSED/.test(server.log())), 'both processes notice');
    if (name === 'redis') await goesOn();
    await services[name].start();
    await Promise.all(servers.map((server) => asGm(server, table)));
    await until(() => players.every(({ online }) => online));
    await goesOn();
    const acknowledged = await talk.stop();
    expect(audit(await download(servers[1], 'log', table.gmKey), acknowledged)).toEqual({ lost: [], doubled: 0 });
    const secrets = [PASSWORD, table.invitation, ...[gm, ...players].map(({ access }) => access.key)];
    const logs = JSON.stringify(servers.map(logLines));
    expect(secrets.filter((secret) => logs.includes(secret))).toEqual([]);
  },
);

test('a lease that could not be given up does not keep a table from the other process', async () => {
  const [owner, other] = (await services.startPair()).servers;
  const table = await makeTable(owner);
  const gm = await asGm(owner, table);
  await services.postgres.stop();
  gm.close();
  await until(() => owner.log().includes('could not be given up'), 'the room closes');
  await services.postgres.start();
  await asGm(other, table);
  expect([await liveRooms(owner), await liveRooms(other)]).toEqual([0, 1]);
});

test('a command whose save succeeds, but seems to fail, is acknowledged and acts once', async () => {
  const url = new URL(await services.postgres.newDatabase());
  const { port } = url;
  let unanswered;
  // Keeps back the database's answer to the commit that holds the first command.
  const proxy = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    let sent = '';
    near.on('data', (chunk) => (sent += chunk)).pipe(far);
    far.on('data', (chunk) =>
      /line 0\/0\..*commit/s.test(sent) && !unanswered ? (unanswered = near) : near.write(chunk),
    );
    for (const socket of [near, far]) socket.on('error', () => {}).on('close', () => (near.destroy(), far.destroy()));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void proxy.close());
  await once(proxy, 'listening');
  url.port = proxy.address().port;
  const server = await services.startProcess(url.href);
  const table = await makeTable(server);
  const gm = await asGm(server, table);
  const texts = ['line 0/0.', 'line 0/1.', 'line 0/2.'];
  const say = (text) => gm.send({ do: 'say', text });
  const replies = [say(texts[0])];
  await until(() => unanswered);
  // These wait for the next save, which would start from a state that the database has left behind.
  replies.push(...texts.slice(1).map(say));
  await expect.poll(() => download(server, 'metrics', server.hostKey)).toContain('limbo_orders_total 3');
  unanswered.destroy();
  expect((await Promise.all(replies)).map(({ ok }) => ok)).toEqual([true, true, true]);
  expect(audit(await download(server, 'log', table.gmKey), texts)).toEqual({ lost: [], doubled: 0 });
});

describe('a service that cannot be used is named in one line, without its password', () => {
  const withPort = (url, port) => url.replace(/:\d+(?=\/|$)/, `:${port}`);
  async function silentPort() {
    const listener = createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
    onTestFinished(() => void listener.close());
    await once(listener, 'listening');
    return listener.address().port;
  }

  test.each([
    ['redis', 'is down', async (url) => withPort(url, await freePort()), /^Cannot use Redis: nothing answers/],
    ['redis', 'is silent', async (url) => withPort(url, await silentPort()), /^Cannot use Redis: it does not answer/],
    ['redis', 'has another password', (url) => url.replace('@', 'x@'), /^Cannot use Redis: WRONGPASS/],
    ['redis', 'has no password', (url) => url.replace(/:[^:]*@/, ''), /^Cannot use Redis: NOAUTH/],
    ['redis', 'has a stray %', (url) => url.replace('@', '%@'), /^Give --redis as/],
    [
      'database',
      'is down',
      async (url) => withPort(url, await freePort()),
      /^Cannot use the database: nothing answers/,
    ],
    ['database', 'does not exist', (url) => `${url}x`, /^Cannot use the database: .* does not exist/],
    ['database', 'is of another kind', (url) => url.replace('postgres', 'mysql'), /^Give --database as/],
  ])('--%s %s', async (flag, _fault, spoil, line) => {
    const urls = { redis: services.redis.url, database: services.postgres.urlOf('postgres') };
    urls[flag] = await spoil(urls[flag]);
    const { code, stdout, stderr } = await limbo(
      'serve',
      '--port',
      '0',
      '--redis',
      urls.redis,
      '--database',
      urls.database,
    );
    expect([code, stdout, stderr.split('\n')]).toEqual([2, '', [expect.stringMatching(line), '']]);
    expect(stderr).not.toContain(PASSWORD);
  });
});
