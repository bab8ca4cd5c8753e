import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { defaultRoutesIn } from '../../server/http/default-route.ts';
import { Network } from '../../server/http/network.ts';
import { linked } from '../support/links.ts';
import { api, makeTable } from '../support/seat.ts';
import { startServer } from '../support/server.ts';

/** A loopback address that only a server which listens everywhere answers at. */
const ELSEWHERE = '127.0.0.2';
const HERE = { localAddress: '127.0.0.1' };
const card = (address) => [{ address, internal: false, family: 'IPv4' }];

test.each([
  [
    'linux',
    `Iface	Destination	Gateway 	Flags	RefCnt	Use	Metric	Mask		MTU	Window	IRTT
vboxnet0	0038A8C0	00000000	0001	0	0	0	00FFFFFF	0	0	0
tun0	00000000	0100080A	0003	0	0	0	00000080	0	0	0
wlan0	00000000	0100000A	0003	0	0	600	00000000	0	0	0
eth0	00000000	0101A8C0	0003	0	0	100	00000000	0	0	0
`,
    ['eth0', 'wlan0'],
  ],
  ['darwin', '   route to: default\ndestination: default\n    gateway: 10.0.0.1\n  interface: en0\n', ['en0']],
  [
    'win32',
    `Aktive Routen:\r
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r
          0.0.0.0          0.0.0.0   Auf Verbindung      26.1.2.3   9257\r
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.12     35\r
Ständige Routen:\r
          0.0.0.0          0.0.0.0         26.0.0.1    9256\r
`,
    ['10.0.0.12', '26.1.2.3'],
  ],
])('the default route is read from a routing table as %s prints it', (platform, table, routes) => {
  expect(defaultRoutesIn(table, platform)).toEqual(routes);
});

async function laptop(flags = {}) {
  const machine = {
    cards: { vboxnet0: card('192.168.56.1'), wlan0: card('10.0.0.12') },
    interfaces: () => machine.cards,
    defaultRoutes: async () => ['wlan0'],
  };
  const server = createServer();
  const network = new Network(server, { port: 0, clustered: false, ...flags }, machine);
  onTestFinished(() => void server.close());
  await network.listen();
  const change = (changes, save = async () => {}) => network.change(changes, HERE, save);
  return { machine, server, network, change, host: () => new URL(network.address.origin).hostname };
}

test('links prefer the default route, offer the others, and follow the computer to another network', async () => {
  const { machine, network, change, host } = await laptop();
  expect([host(), network.view.adapters]).toEqual(['127.0.0.1', []]);
  await change({ localNetwork: true });
  expect([host(), network.view.adapters.map(({ name }) => name)]).toEqual(['10.0.0.12', ['wlan0', 'vboxnet0']]);
  await expect(change({ localAddress: '10.9.9.9' })).rejects.toThrow(/not listening at/);
  await change({ localAddress: '192.168.56.1' });
  expect(host()).toBe('192.168.56.1');
  network.onChange = vi.fn();
  machine.cards = { docker0: card('192.168.9.1'), wlan0: card('172.20.0.5') };
  await network.review();
  await network.review();
  expect([host(), network.onChange.mock.calls.length]).toEqual(['172.20.0.5', 1]);
});

test('a change that cannot be saved, or whose port is taken, is taken back', async () => {
  const { server, network, change } = await laptop();
  const before = [server.address(), network.view];
  await expect(change({ localNetwork: true }, () => Promise.reject(new Error('full')))).rejects.toThrow('full');
  expect([server.address(), network.view]).toEqual(before);
  const rival = createServer().listen(server.address().port, ELSEWHERE);
  onTestFinished(() => void rival.close());
  await once(rival, 'listening');
  await expect(change({ localNetwork: true })).rejects.toThrow(/the port is in use/);
  expect([server.address(), network.view]).toEqual(before);
});

test('a flag wins over what is remembered, and the page cannot change it', async () => {
  const { server, network, change } = await laptop({ host: '127.0.0.1', publicUrl: 'https://flag.example' });
  await network.listen({ localNetwork: true, localAddress: null, publicUrl: 'https://page.example' });
  expect([server.address().address, network.address.origin]).toEqual(['127.0.0.1', 'https://flag.example']);
  await expect(change({ localNetwork: true })).rejects.toThrow(/--host/);
  await expect(change({ publicUrl: null })).rejects.toThrow(/--public-url/);
});

async function answersElsewhere({ origin }) {
  const socket = connect(new URL(origin).port, ELSEWHERE);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

test('the local network is let in and shut out while a table plays, and that is remembered', async () => {
  let server = await startServer();
  onTestFinished(() => server.discard());
  const table = await makeTable(server);
  const outside = { origin: server.origin.replace('127.0.0.1', ELSEWHERE) };
  const set = (localNetwork, from = server) => api(from, 'network', server.hostKey, { localNetwork });
  const gm = await linked(server.origin, table.gmKey);
  onTestFinished(() => gm.close());
  for (let round = 0; round < 2; round++) {
    expect([await answersElsewhere(server), await set(true)]).toEqual([false, { status: 200 }]);
    const guest = await linked(outside.origin, table.gmKey);
    onTestFinished(() => guest.close());
    expect([(await set(false, outside)).reason, await set(false)]).toEqual([
      expect.stringMatching(/shut this page out/),
      { status: 200 },
    ]);
    await expect.poll(() => guest.online).toBe(false);
    guest.close();
  }
  expect([(await gm.send({ do: 'pause' })).ok, gm.visits]).toEqual([true, 1]);
  await set(true);
  await server.kill();
  server = await server.restart();
  expect([await answersElsewhere(server), new URL(server.hostLink).hostname]).toEqual([true, '127.0.0.1']);
  await server.kill();
  server = await startServer({ data: server.data, env: { LIMBO_HOST: 'false' } });
  expect(await answersElsewhere(server)).toBe(false);
});

test('a public address reaches open tables and the origin check, and a bad one is refused', async () => {
  let server = await startServer();
  onTestFinished(() => server.discard());
  const gm = await linked(server.origin, (await makeTable(server)).gmKey);
  onTestFinished(() => gm.close());
  const set = (publicUrl) => api(server, 'network', server.hostKey, { publicUrl });
  const headers = { Origin: 'https://limbo.example', Authorization: `Bearer ${server.hostKey}` };
  const fromThere = async () => (await fetch(`${server.origin}/api/key`, { headers })).status;
  for (const bad of ['limbo.example', 'https://limbo.example/play', 'ftp://limbo.example'])
    expect((await set(bad)).reason).toBe('Give an address with no path, such as https://limbo.example.org.');
  await set('https://Limbo.example/');
  await expect.poll(() => gm.view.table.address).toEqual({ origin: 'https://limbo.example', localOnly: false });
  await server.kill();
  server = await server.restart();
  expect([server.invitation, await fromThere()]).toEqual([
    expect.stringMatching(/^https:\/\/limbo.example\/#join=/),
    200,
  ]);
  await set(null);
  await expect.poll(() => gm.view.table.address.localOnly).toBe(true);
  expect(await fromThere()).toBe(403);
});
