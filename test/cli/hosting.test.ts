import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { LIMITS } from '../../shared/core/limits.ts';
import { linked, seated } from '../support/links.ts';
import { api, download, makeTable } from '../support/seat.ts';
import { launchServer, limbo, limboWith, logLines, ROOT, scratchFolder, startServer } from '../support/server.ts';

function scratch() {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function started(options) {
  const server = await startServer(options);
  onTestFinished(() => server.discard());
  return server;
}

test('every flag of every command has a variable, which the help and the manual name', async () => {
  const commands = [...(await limbo('--help')).stdout.matchAll(/^ {2}([\w-]+) \[options\]/gm)].map(([, name]) => name);
  expect(commands).toEqual(expect.arrayContaining(['serve', 'run', 'bots', 'backup', 'restore', 'renew-host']));
  const manual = readFileSync(join(ROOT, 'docs/hosting.md'), 'utf8');
  for (const command of commands) {
    const { stdout } = await limbo(command, '--help');
    const flags = [...stdout.matchAll(/^ {2}--([\w-]+)/gm)].map(([, flag]) => flag);
    const variables = flags.map((flag) => `LIMBO_${flag.toUpperCase().replaceAll('-', '_')}`);
    expect(stdout.match(/LIMBO_\w+/g)).toEqual(variables);
    expect(variables.filter((variable) => !manual.includes(`\`${variable}\``))).toEqual([]);
  }
});

test('variables alone set a server up, and an empty one counts as unset', async () => {
  const data = scratch();
  const env = { LIMBO_PORT: '0', LIMBO_DATA: data, LIMBO_PUBLIC_URL: 'https://limbo.example', LIMBO_LOG_LEVEL: '' };
  const server = await launchServer([process.execPath, 'build/server/cli.js', 'serve'], { env });
  onTestFinished(() => server.kill());
  expect([server.origin, existsSync(join(data, 'limbo.sqlite'))]).toEqual(['https://limbo.example', true]);
});

test('a flag wins over its variable, and a bad variable is named', async () => {
  const env = { LIMBO_SEED: 'a', LIMBO_AT: '0,0', LIMBO_FOR: '1h' };
  const [mixed, plain, bad] = await Promise.all([
    limboWith(env, 'forecast', '--seed', 'b'),
    limbo('forecast', '--seed', 'b', '--at', '0,0', '--for', '1h'),
    limboWith({ LIMBO_PORT: 'many' }, 'serve'),
  ]);
  expect(mixed).toEqual({ ...plain, code: 0 });
  expect(bad).toMatchObject({ code: 2, stderr: expect.stringMatching(/LIMBO_PORT.*Give a number/) });
});

test.each([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
  ['', false],
])('LIMBO_JSON=%s', async (value, json) => {
  const { code, stdout } = await limboWith(
    { LIMBO_JSON: value },
    'forecast',
    '--seed',
    'a',
    '--at',
    '0,0',
    '--for',
    '1h',
  );
  expect([code, stdout.startsWith('[')]).toEqual([0, json]);
});

// The port is taken, so the server says where it would have listened, and is never open to the network.
test.each([
  ['true', '0.0.0.0'],
  ['1', '0.0.0.0'],
  ['False', '127.0.0.1'],
  ['0', '127.0.0.1'],
  ['127.0.0.1', '127.0.0.1'],
])('LIMBO_HOST=%s means %s', async (value, address) => {
  const taken = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void taken.close());
  await once(taken, 'listening');
  const env = { LIMBO_HOST: value, LIMBO_PORT: String(taken.address().port), LIMBO_DATA: scratch() };
  expect((await limboWith(env, 'serve')).stderr).toContain(`Cannot listen on ${address} port`);
});

test('--redis and --database go together', async () => {
  expect(await limboWith({ LIMBO_REDIS: 'redis://127.0.0.1:1' }, 'serve')).toMatchObject({
    code: 2,
    stderr: 'Give both --redis and --database, or neither.\n',
  });
});

test('the host’s key is renewed from the page, and from the command line beside a running server', async () => {
  const server = await started();
  const { key: second } = await api(server, 'host-key', server.hostKey, { renew: true });
  const { code, stdout } = await limbo('renew-host', '--data', server.data, '--port', new URL(server.origin).port);
  const [, origin, third] = /^GM: (\S+)\/#host=(\S+)/.exec(stdout);
  const statuses = [server.hostKey, second, third].map(async (key) => (await api(server, 'tables', key)).status);
  expect([code, origin, await Promise.all(statuses)]).toEqual([0, server.origin, [403, 403, 200]]);
  await server.kill();
  expect((await started({ data: server.data })).hostKey).toBe(third);
  expect(await limbo('renew-host', '--data', scratch())).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/no saved tables/),
  });
});

test.each([
  ['SIGINT', 'SIGINT'],
  ['SIGHUP', 'SIGHUP'],
  ['SIGTERM', 'SIGINT'],
])('%s and then %s, again and again, close the server properly', async (first, later) => {
  const server = await started();
  await makeTable(server);
  const exit = server.kill(first);
  const again = setInterval(() => void server.kill(later), 1);
  const code = await exit.finally(() => clearInterval(again));
  const unmerged = statSync(join(server.data, 'limbo.sqlite-wal'), { throwIfNoEntry: false })?.size ?? 0;
  expect([code, unmerged]).toEqual([0, 0]);
});

test('the log is JSON lines, Colyseus’s too, and holds no key even at debug', async () => {
  const server = await started({ env: { LIMBO_LOG_LEVEL: 'debug' } });
  const greeting = server.output();
  const table = await makeTable(server);
  const links = [await linked(server.origin, table.gmKey), await seated(server, table.invitation, { name: 'Ilse' })];
  onTestFinished(() => links.forEach((link) => link.close()));
  await api(server, 'tables', server.hostKey, { name: table.gmKey, [table.gmKey]: 1 });
  // A link as a chat program may mangle it, and a message that is too long.
  await fetch(`${server.origin}/%23join=${table.invitation}?key=${table.gmKey}`);
  const { processId, roomId, sessionId } = await api(server, 'enter', table.gmKey, {});
  const socket = new WebSocket(`${server.origin}/${processId}/${roomId}?sessionId=${sessionId}`);
  await once(socket, 'message');
  socket.send(Buffer.alloc(LIMITS.messageBytes + 1));
  await once(socket, 'close');
  await api(server, 'key', 'no-such-key');

  await expect.poll(() => logLines(server)).toContainEqual(expect.objectContaining({ path: '/api/key', status: 403 }));
  expect(logLines(server)).toContainEqual(expect.objectContaining({ msg: 'A table was loaded', table: table.id }));
  expect(logLines(server)).toContainEqual(expect.objectContaining({ from: 'colyseus' }));
  expect(server.output()).toBe(greeting + server.log());
  const keys = [server.hostKey, table.invitation, ...links.map(({ access }) => access.key)];
  expect(keys.filter((key) => server.log().includes(key))).toEqual([]);
});

test('metrics count what happens, and only the host’s key reads them', async () => {
  const server = await started();
  const table = await makeTable(server);
  const player = await seated(server, table.invitation, { name: 'Ilse' });
  onTestFinished(() => player.close());
  for (const key of ['', 'guess', table.gmKey, table.invitation, player.access.key])
    expect((await api(server, 'metrics', key)).status).toBe(403);
  expect((await fetch(`${server.origin}/api/metrics?key=${server.hostKey}`)).status).toBe(403);
  const lines = async () => (await download(server, 'metrics', server.hostKey)).split('\n');
  expect(await lines()).toEqual(expect.arrayContaining(['limbo_tables 1', 'limbo_pages 1', 'limbo_orders_total 1']));
  player.close();
  await expect.poll(lines).toEqual(expect.arrayContaining(['limbo_tables 0', 'limbo_pages 0']));
});
