// Every command and every route, against every role. A command says whom it is for; a route must be listed here.
import { once } from 'node:events';
import { Client } from '@colyseus/sdk';
import seedrandom from 'seedrandom';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { api as routes } from '../../server/http/api.ts';
import { readTableFile } from '../../shared/files/table-file.ts';
import { ALL_COMMANDS } from '../../shared/table/commands.ts';
import { inventor } from '../support/inventor.ts';
import { api, connect, download, join, makeTable } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

const GM_ONLY = 'Only the GM can do that.';

const ROUTES = {
  'get /key': ['host', 'starter', 'gm', 'other gm', 'player', 'watcher', 'invitation'],
  'get /metrics': ['host'],
  'get /tables': ['host'],
  'post /games': ['host', 'starter'],
  'post /starter-key': ['host'],
  'post /network': ['host'],
  'post /host-key': ['host'],
  'post /tables': ['host'],
  'post /tables/:id': ['host'],
  'post /tables/:id/copy': ['host'],
  'post /import': ['host'],
  'post /start': ['host'],
  'post /adventure': ['gm', 'other gm'],
  'get /bestiary': ['gm', 'other gm'],
  'post /bestiary': ['gm', 'other gm'],
  'get /bestiary/:id': ['gm', 'other gm'],
  'post /bestiary/:id': ['gm', 'other gm'],
  'get /export': ['gm', 'other gm'],
  'get /postcard': ['gm', 'other gm', 'player', 'watcher'],
  'get /log': ['gm', 'other gm', 'player', 'watcher'],
  'get /story': ['gm', 'other gm', 'player', 'watcher'],
  'get /evenings': ['gm', 'other gm', 'player', 'watcher'],
  'get /evenings/:id': ['gm', 'other gm', 'player', 'watcher'],
  'post /seats': ['invitation'],
  'post /enter': ['gm', 'other gm', 'player', 'watcher'],
  'post /pictures': ['gm', 'other gm', 'player'],
  'get /pictures/:hash': ['gm', 'other gm', 'player', 'watcher'],
};

let server, table, keys, gm;
beforeAll(async () => {
  server = await startServer();
  table = await makeTable(server, 'fight');
  gm = await connect(server, table.gmKey);
  const player = (await join(server, table, { name: 'Ilse' })).key;
  await api(server, 'starter-key', server.hostKey, { on: true });
  keys = {
    stranger: 'x'.repeat(24),
    host: server.hostKey,
    starter: (await api(server, 'tables', server.hostKey)).starterKey,
    gm: table.gmKey,
    'other gm': (await makeTable(server)).gmKey,
    player,
    watcher: gm.view.gm.watchKey,
    invitation: table.invitation,
  };
});
afterAll(() => server.discard());

const worldNow = async () => ({
  ...readTableFile(await download(server, 'export', table.gmKey)).world,
  playedSeconds: 0,
});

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

const VERBS = [...ALL_COMMANDS.keys()];
const givenBy = (by) => VERBS.filter((verb) => ALL_COMMANDS.get(verb).by === by);
const refusedAs = (reasons, reason) => VERBS.filter((verb) => reasons[verb] === reason);

/** One well-formed command for each verb, about a creature that is not the player's. */
async function madeUp(verbs) {
  const world = await worldNow();
  const self = Object.values(world.creatures).find(({ sheet }) => sheet.name !== 'Ilse');
  const save = { seats: new Map(Object.entries(gm.view.gm.seats)), timeline: { checkpoints: [{ id: 0 }] } };
  const { invent } = inventor(seedrandom('roles'));
  return verbs.map((verb) => {
    const command = invent(verb, { world, self, creatures: [self], save, log: [] });
    const { by, schema } = ALL_COMMANDS.get(verb);
    const { do: _verb, ...fields } = command;
    expect(schema.safeParse(fields).error, verb).toBeUndefined();
    return by === 'creature' ? { ...command, as: self.id } : command;
  });
}

test('a watcher may only look, and a player none of the GM’s and none as another’s creature', async () => {
  const before = await worldNow();
  expect(refusedAs(await replies('watcher', await madeUp(VERBS)), 'This link is for watching only.')).toEqual(
    VERBS.filter((verb) => verb !== 'look'),
  );
  const reasons = await replies('player', await madeUp([...givenBy('gm'), ...givenBy('creature')]));
  expect(refusedAs(reasons, GM_ONLY)).toEqual(givenBy('gm'));
  expect(refusedAs(reasons, 'You can only act as your own character.')).toEqual(givenBy('creature'));
  expect(await worldNow()).toEqual(before);
});

test('no other command is kept from a player, and none from the GM', async () => {
  const commands = VERBS.map((verb) => ({ do: verb, stray: 1 }));
  expect(refusedAs(await replies('player', commands), GM_ONLY)).toEqual(givenBy('gm'));
  expect(refusedAs(await replies('gm', commands), GM_ONLY)).toEqual([]);
});

test('only the GM’s commands take a `who`, and no role reaches another’s creature or table', async () => {
  expect(VERBS.filter((verb) => 'who' in ALL_COMMANDS.get(verb).schema.shape && !givenBy('gm').includes(verb))).toEqual(
    [],
  );
  const victim = Object.keys(gm.view.roster)[0];
  const before = await worldNow();
  for (const role of ['player', 'other gm']) {
    for (const key of ['as', 'who']) {
      const reasons = await replies(
        role,
        VERBS.map((verb) => ({ do: verb, [key]: victim })),
      );
      expect(refusedAs(reasons, undefined), `${role} with ${key}`).toEqual([]);
    }
  }
  expect(await worldNow()).toEqual(before);
});

test('every route opens to its own roles and no others', async () => {
  const listIn = ({ stack = [] }) =>
    stack.flatMap(({ route, handle }) =>
      route ? Object.keys(route.methods).map((method) => `${method} ${route.path}`) : listIn(handle),
    );
  const opened = {};
  for (const route of listIn(routes({}))) {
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
    (await fetch(`${server.origin}/api/key`, { headers: { Origin, Authorization: `Bearer ${keys.gm}` } })).status;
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
  expect([(await api(server, 'enter', keys.gm, {})).status, (await connect(server, gmKey)).view.table.role]).toEqual([
    403,
    'gm',
  ]);
});
