import { Client } from '@colyseus/sdk';
import { listenForUpdates } from '../../shared/connection/updates.ts';
import { ViewReader } from '../../shared/protocol/view-reader.ts';

export async function api(server, path, key, body) {
  const raw = typeof body === 'string';
  const response = await fetch(`${server.origin}/api/${path}`, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { Authorization: `Bearer ${key}`, 'Content-Type': raw ? 'application/octet-stream' : 'application/json' },
    body: raw ? body : JSON.stringify(body),
  });
  const json = response.headers.get('content-type').includes('json');
  return { ...(json && (await response.json())), status: response.status };
}

export const download = async (server, path, key) =>
  (await fetch(`${server.origin}/api/${path}`, { headers: { Authorization: `Bearer ${key}` } })).text();

export const makeTable = (server, scene = 'raw') => api(server, 'tables', server.hostKey, { name: 'Test', scene });

/** Connects with a GM's or a seat's key, as a page does, and keeps what it is told. */
export async function connect(server, key) {
  const room = await new Client(server.origin).consumeSeatReservation(await api(server, 'enter', key, {}));
  room.reconnection.enabled = false;
  const seat = {
    key,
    room,
    view: null,
    tick: 0,
    log: [],
    updates: [],
    open: true,
    send: (command) => room.request('command', { command }),
  };
  room.onLeave(() => (seat.open = false));
  const reader = new ViewReader();
  await new Promise((resolve) =>
    listenForUpdates(room, (text) => {
      const update = reader.take(text);
      if (!update) return;
      seat.updates.push(update);
      seat.log.push(...update.log);
      resolve(Object.assign(seat, { tick: update.tick, view: reader.view }));
    }),
  );
  return seat;
}

export async function join(server, { invitation }, sheet) {
  const seat = await connect(server, (await api(server, 'seats', invitation, {})).key);
  const reply = sheet && (await seat.send({ do: 'create', sheet }));
  if (reply?.reason) throw new Error(reply.reason);
  return seat;
}
