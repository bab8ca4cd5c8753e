import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { button, chromiumPath, launch, SMALL_LAPTOP, visit } from '../support/browser.ts';
import { freePort } from '../support/daemons.ts';
import { logOf } from '../support/evening.ts';
import { startNginx } from '../support/nginx.ts';
import { api, makeTable } from '../support/seat.ts';
import { ROOT, startServer } from '../support/server.ts';

const ELSEWHERE = 'https://elsewhere.example';
let server, direct, nginx, ca;

beforeAll(async () => {
  const [port, publicPort] = [await freePort(), await freePort()];
  server = await startServer({ port, flags: ['--public-url', `https://127.0.0.1:${publicPort}`] });
  direct = { origin: `http://127.0.0.1:${port}`, hostKey: server.hostKey };
  nginx = await startNginx(publicPort, [direct]);
  ca = readFileSync(nginx.certificate);
});
afterAll(() => Promise.all([nginx?.discard(), server?.discard()]));

async function ask(path, { key, origin, body } = {}) {
  const headers = { ...(key && { Authorization: `Bearer ${key}` }), ...(origin && { Origin: origin }) };
  const asking = request(`${nginx.origin}${path}`, { ca, headers, method: body ? 'POST' : 'GET' }).end(body);
  const [response] = await once(asking, 'response');
  return { status: response.statusCode, text: await text(response) };
}

test.skipIf(!chromiumPath)('a GM opens the printed link in Chromium, and talks over a secure socket', async () => {
  const [browser, faults, sockets] = [await launch(), [], []];
  onTestFinished(() => browser.close());
  await makeTable(direct);
  const page = await visit(browser, server.hostLink, { ...SMALL_LAPTOP, ignoreHTTPSErrors: true }, faults);
  page.on('websocket', (socket) => sockets.push(new URL(socket.url()).origin));
  await page.getByRole('link', { name: 'Open as GM' }).last().click();
  await button(page, 'Invite').click();
  expect(await page.getByLabel('Invitation', { exact: true }).inputValue()).toContain(`${nginx.origin}/#join=`);
  await button(page, 'Close').click();
  await page.getByLabel('Chat').fill('Through the proxy');
  await page.getByLabel('Chat').press('Enter');
  await expect.poll(logOf(page)).toContain('Through the proxy');
  expect([faults, new Set(sockets)]).toEqual([[], new Set([nginx.origin.replace('https', 'wss')])]);
});

test('bots join by the printed invitation, and no key reaches the access log', async () => {
  const args = ['build/server/cli.js', 'bots', server.invitation, '--count', '2', '--for', '2s'];
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: nginx.certificate };
  await promisify(execFile)(process.execPath, args, { cwd: ROOT, env });
  await expect.poll(nginx.accessLog).toMatch(/sessionId=\S+ HTTP\/1.1" 101/);
  for (const key of [server.hostKey, server.invitation.split('=')[1]]) expect(nginx.accessLog()).not.toContain(key);
});

test('requests and sockets are taken from the public address, and from no other site', async () => {
  const { gmKey } = await makeTable(direct);
  const origins = [nginx.origin, ELSEWHERE, 'null'];
  const doors = await Promise.all(origins.map((origin) => ask('/api/key', { key: gmKey, origin })));
  expect(doors.map(({ status }) => status)).toEqual([200, 403, 403]);
  async function upgrade(origin) {
    const { processId, roomId, sessionId } = await api(direct, 'enter', gmKey, {});
    const socket = new WebSocket(`${nginx.origin}/${processId}/${roomId}?sessionId=${sessionId}`, { ca, origin });
    return once(socket, 'open').then(
      () => (socket.terminate(), 'open'),
      (error) => error.message,
    );
  }
  const refusal = 'Unexpected server response: 403';
  expect(await Promise.all(origins.map(upgrade))).toEqual(['open', refusal, refusal]);
});

test('metrics need the host’s key, though the proxy connects from this computer', async () => {
  const { gmKey, invitation } = await makeTable(direct);
  const answers = await Promise.all(
    [undefined, gmKey, invitation, server.hostKey].map((key) => ask('/api/metrics', { key })),
  );
  expect(answers.map((answer) => [answer.status, answer.text.includes('limbo_tables')])).toEqual([
    [403, false],
    [403, false],
    [403, false],
    [200, true],
  ]);
});

test('a table of several megabytes can be imported', async () => {
  const exported = await ask('/api/export', { key: (await makeTable(direct)).gmKey });
  const imported = await ask('/api/import', { key: server.hostKey, body: exported.text + ' '.repeat(3_000_000) });
  expect(imported).toEqual({ status: 200, text: expect.stringContaining('(imported)') });
});
