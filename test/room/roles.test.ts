// Every command and every route, against every role. Whatever is not listed here is for the GM, or fails the test.
import { once } from 'node:events';
import { Client } from '@colyseus/sdk';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { api as routes } from '../../server/http/api.ts';
import { ALL_COMMANDS } from '../../shared/table/commands.ts';
import { api, connect, download, join, makeTable } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

const PLAYERS_MAY =
  `answer ask askForCharacter attack bid breakFree cancelCasting cast claim concentrate consent create dismissNotice doubleDefense drawLey endTurn enter goHome
grapple increasedDefense leave lengthen letGo maintain moor move orders paint ping posture preview pullIron release roll say shape sit slam spendEdge
stop travel trick turn update`.split(/\s+/);
const GM_ONLY = 'Only the GM can do that.';

const ROUTES = {
  'get /door': ['host', 'gm', 'other gm', 'player', 'watcher', 'invitation'],
  'get /metrics': ['host'],
  'get /tables': ['host'],
  'post /network': ['host'],
  'post /host-key': ['host'],
  'post /tables': ['host'],
  'post /tables/:id': ['host'],
  'post /tables/:id/copy': ['host'],
  'post /import': ['host'],
  'get /export': ['gm', 'other gm'],
  'get /log': ['gm', 'other gm', 'player', 'watcher'],
  'post /seats': ['invitation'],
  'post /enter': ['gm', 'other gm', 'player', 'watcher'],
  'post /sheets': ['gm', 'other gm', 'player'],
};

let server, table, keys, gm;
beforeAll(async () => {
  server = await startServer();
  table = await makeTable(server, 'fight');
  gm = await connect(server, table.gmKey);
  const player = (await join(server, table, { name: 'Ilse' })).key;
  keys = {
    stranger: 'x'.repeat(24),
    host: server.hostKey,
    gm: table.gmKey,
    'other gm': (await makeTable(server)).gmKey,
    player,
    watcher: gm.screen.gm.watchKey,
    invitation: table.invitation,
  };
});
afterAll(() => server.discard());

const worldNow = async () => ({ ...JSON.parse(await download(server, 'export', table.gmKey)).world, playedSeconds: 0 });

/** Sends each command on a line of its own role, a new one now and then so as to stay under the limit on messages. */
async function replies(role, commands) {
  const reasons = {};
  for (let start = 0; start < commands.length; start += 25) {
    const seat = await connect(server, keys[role]);
    for (const command of commands.slice(start, start + 25)) reasons[command.do] = (await seat.send(command)).reason;
    await seat.room.leave();
  }
  return reasons;
}

test('every command is refused to a watcher, and to a player unless it is listed. No role reaches another’s creature or table', async () => {
  const names = [...ALL_COMMANDS.keys()].toSorted((a, b) => a.localeCompare(b));
  const victim = Object.keys(gm.screen.roster)[0];
  const commands = names.map((name) => ({ do: name, stray: 1 }));
  const before = await worldNow();
  const refusedAs = (reasons, reason) => names.filter((name) => reasons[name] === reason);

  expect(refusedAs(await replies('watcher', commands), 'This link is for watching only.')).toEqual(names);
  expect(refusedAs(await replies('player', commands), GM_ONLY)).toEqual(
    names.filter((name) => !PLAYERS_MAY.includes(name)),
  );
  expect(refusedAs(await replies('gm', commands), GM_ONLY)).toEqual([]);
  for (const role of ['player', 'other gm']) {
    for (const key of ['as', 'who']) {
      const reasons = await replies(
        role,
        names.map((name) => ({ do: name, [key]: victim })),
      );
      expect(
        names.filter((name) => reasons[name] === undefined),
        `${role} with ${key}`,
      ).toEqual([]);
    }
  }
  expect(await worldNow()).toEqual(before);
});

test('every route opens to its own roles and no others', async () => {
  const listed = routes({}).stack.flatMap(({ route }) =>
    route ? Object.keys(route.methods).map((method) => `${method} ${route.path}`) : [],
  );
  const opened = {};
  for (const route of listed) {
    const [method, path] = route.split(' ');
    opened[route] = [];
    for (const [role, key] of Object.entries(keys)) {
      const { status } = await api(
        server,
        path.slice(1).replace(':id', table.id),
        key,
        method === 'post' ? {} : undefined,
      );
      if (status !== 403) opened[route].push(role);
    }
  }
  expect(opened).toEqual(ROUTES);
  expect(await download(server, 'export', keys['other gm'])).not.toContain('Ilse');
});

test('another site’s page can use neither the routes nor a socket, and the page has a strict policy', async () => {
  const status = async (Origin) =>
    (await fetch(`${server.origin}/api/door`, { headers: { Origin, Authorization: `Bearer ${keys.gm}` } })).status;
  expect([await status(server.origin), await status('https://elsewhere.test'), await status('null')]).toEqual([
    200, 403, 403,
  ]);
  const { processId, roomId, sessionId } = await api(server, 'enter', keys.gm, {});
  const socket = new WebSocket(`${server.origin.replace('http', 'ws')}/${processId}/${roomId}?sessionId=${sessionId}`, {
    origin: 'https://elsewhere.test',
  });
  expect((await once(socket, 'error'))[0].message).toContain('403');
  const policy = (await fetch(server.origin)).headers.get('content-security-policy');
  expect([policy.startsWith("default-src 'none'"), /unsafe|\*/.test(policy)]).toEqual([true, false]);
});

test('a GM’s link that is renewed stops at once, on a line that is open and on one that is only reserved', async () => {
  const reserved = await api(server, 'enter', keys.gm, {});
  await api(server, `tables/${table.id}`, keys.host, { renewGmKey: true });
  await expect.poll(() => gm.open).toBe(false);
  await expect(new Client(server.origin).consumeSeatReservation(reserved)).rejects.toThrow(/./);
  const { gmKey } = (await api(server, 'tables', keys.host)).tables.find(({ id }) => id === table.id);
  expect([(await api(server, 'enter', keys.gm, {})).status, (await connect(server, gmKey)).screen.table.role]).toEqual([
    403,
    'gm',
  ]);
});
