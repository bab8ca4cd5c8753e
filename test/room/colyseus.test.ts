// What server/rooms uses of Colyseus beyond its documentation. If an upgrade fails one of these, look there first.
import { once } from 'node:events';
import { listenForUpdates } from '../../shared/connection/updates.ts';
import { createServer } from 'node:http';
import { ClientState, matchMaker } from '@colyseus/core';
import { Client } from '@colyseus/sdk';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { startColyseus } from '../../server/rooms/colyseus.ts';
import { LIMITS } from '../../shared/core/limits.ts';

const server = createServer((_request, response) => response.writeHead(418).end());
let origin, colyseus;

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  origin = `http://127.0.0.1:${server.address().port}`;
  colyseus = await startColyseus(server, () => ({ origin, localOnly: true }));
});
afterAll(async () => {
  await colyseus.gracefullyShutdown(false);
  server.closeAllConnections();
  server.close();
});

/** A room with one page in it. `end` is the room's end of that page's line. */
async function enter(roomId) {
  const table = { join: vi.fn((end) => end), leave: vi.fn(), pulse() {} };
  const listing = await matchMaker.createRoom('table', { roomId, table, async onClosed() {} });
  const page = await new Client(origin).consumeSeatReservation(await matchMaker.reserveSeatFor(listing, {}, {}));
  page.reconnection.enabled = false;
  return { table, page, end: table.join.mock.lastCall[0], room: matchMaker.getLocalRoomById(roomId) };
}

test('`accept` without `listen` serves rooms under their own ids, and mounts no matchmaking', async () => {
  expect(matchMaker.state).toBe(matchMaker.MatchMakerState.READY);
  expect((await enter('first')).page.roomId).toBe('first');
  for (const method of ['POST', 'OPTIONS'])
    expect((await fetch(`${origin}/matchmake/joinOrCreate/table`, { method })).status).toBe(418);
  expect(server.listeners('request')).toHaveLength(1);
});

test('`attachToServer` leaves alone the sockets that its filter turns down', async () => {
  const socket = new WebSocket(`${origin.replace('http', 'ws')}/another/first`);
  expect((await once(socket, 'error'))[0].message).toContain('403');
});

test('`client.ref` is the socket, so a page that has stopped reading is cut off instead of being sent more', async () => {
  const { table, page, end, room } = await enter('slow');
  const { ref } = room.clients[0];
  expect([ref instanceof WebSocket, typeof ref.bufferedAmount]).toEqual([true, 'number']);
  const backlog = vi.spyOn(ref, 'bufferedAmount', 'get').mockReturnValue(LIMITS.backlogBytes);
  const heard = [];
  page.onMessage('update', (bytes) => heard.push(new TextDecoder().decode(bytes)));
  end.send('one');
  await expect.poll(() => heard).toEqual(['one']);
  backlog.mockReturnValue(LIMITS.backlogBytes + 'one'.length + 1);
  end.send('two');
  await expect.poll(() => table.leave.mock.calls.length).toBe(1);
  expect(heard).toEqual(['one']);
});

test('a long update goes in pieces, and does not count toward the backlog while it may still be waiting', async () => {
  const { table, page, end, room } = await enter('long');
  const heard = { texts: [], pieces: 0 };
  listenForUpdates(
    page,
    (text) => heard.texts.push(text),
    () => heard.pieces++,
  );
  // Some of its letters are cut in two.
  const part = '€'.repeat(LIMITS.backlogBytes / 2);
  end.send(part, true);
  const backlog = vi.spyOn(room.clients[0].ref, 'bufferedAmount', 'get').mockReturnValue(3 * LIMITS.backlogBytes);
  end.send(part, false);
  end.send('next', false);
  await expect.poll(() => heard.texts.length).toBe(3);
  expect(heard).toEqual({ texts: [part, part, 'next'], pieces: (3 * LIMITS.backlogBytes) / LIMITS.pieceBytes + 1 });

  await expect.poll(() => room.clients[0].state).toBe(ClientState.JOINED);
  for (const waiting of [0, LIMITS.backlogBytes + 10]) {
    backlog.mockReturnValue(waiting);
    end.send('last', false);
  }
  await expect.poll(() => table.leave.mock.calls.length).toBe(1);
});

test('the transport counts unanswered pings until a `pong` event, so any word from a page keeps it', async () => {
  const { page, room } = await enter('alive');
  const { ref } = room.clients[0];
  ref.pingCount = 4;
  await new Promise((resolve) => page.ping(resolve));
  expect(ref.pingCount).toBeLessThan(2);
});

test('`driver.remove` unlists a room, and `restoreMissingRoomCaches` lists a live one again', async () => {
  await enter('lost');
  await matchMaker.driver.remove('lost');
  expect(await matchMaker.getRoomById('lost')).toBeFalsy();
  await matchMaker.restoreMissingRoomCaches();
  expect(await matchMaker.getRoomById('lost')).toMatchObject({ roomId: 'lost', processId: matchMaker.processId });
});
