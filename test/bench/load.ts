// The load: servers in processes of their own, and players on loopback who do no more work than they must.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Client } from '@colyseus/sdk';
import { openDatabase } from '../../server/store/database.ts';
import { createTable } from '../../server/store/directory.ts';
import { readUpdate } from '../../shared/protocol/messages.ts';
import { add } from '../../shared/space/vector.ts';
import { until } from '../support/links.ts';
import { api } from '../support/seat.ts';
import { CLI, ROOT, scratchFolder } from '../support/server.ts';
import { homeOfPlayer, MOVE_EVERY_MS, strollOf } from './field.ts';

async function start(script, args, ready) {
  const profile = process.env.LIMBO_PROFILE ? ['--cpu-prof', '--cpu-prof-dir', process.env.LIMBO_PROFILE] : [];
  const child = fork(script, args, {
    execArgv: ['--expose-gc', '--import', join(import.meta.dirname, 'probe.js'), ...profile],
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  await until(() => ready.test(output));
  return {
    origin: /http:\/\/[\d.:]+/.exec(output)[0],
    probe: async (what = 'cpu') => (child.send(what), (await once(child, 'message'))[0]),
    stop: () => (child.kill(profile.length > 0 ? 'SIGTERM' : 'SIGKILL'), once(child, 'exit')),
  };
}

export const startBaseline = (kind, players) =>
  start(join(import.meta.dirname, 'baselines.js'), [kind, String(players)], /Listening/);

/** The real server, on a data folder that holds these tables. */
export async function startLimbo(contents, paused) {
  const data = scratchFolder();
  const database = await openDatabase(data);
  const tables = [];
  for (const each of contents) tables.push(await createTable(database, each, paused));
  await database.destroy();
  const server = await start(join(ROOT, ...CLI), ['serve', '--port', '0', '--data', data], /Tables are saved/);
  return { ...server, tables, stop: () => server.stop().then(() => rmSync(data, { recursive: true })) };
}

/** Counts what a room is sent. Unless it `reads`, the bytes are dropped unread. */
function metered(room, reads) {
  const player = { room, bytes: 0 };
  const { ws } = room.connection.transport;
  const read = ws.onmessage;
  room.reconnection.enabled = false;
  ws.onmessage = (event) => {
    player.bytes += event.data.byteLength;
    if (reads) read(event);
  };
  return player;
}

export async function joinBaseline({ origin }, index) {
  const player = metered(await new Client(origin).joinOrCreate('baseline', { index }), false);
  const sinceMs = performance.now();
  player.stroll = () =>
    player.room.send(
      'move',
      add(add(homeOfPlayer(index), strollOf(index)), { x: (performance.now() - sinceMs) / 1000, y: 0 }),
    );
  return player;
}

/** Takes a seat and a character. Only a player with `onUpdate` reads its updates. */
export async function joinLimbo(server, { invitation }, creature, onUpdate) {
  const { key } = await api(server, 'seats', invitation, {});
  const room = await new Client(server.origin).consumeSeatReservation(await api(server, 'enter', key, {}));
  room.onMessage('update', (bytes) => onUpdate?.(readUpdate(new TextDecoder().decode(bytes))));
  let count = 0;
  const letter = (command) => ({ command, ticket: { page: 'load', count: ++count, since: count } });
  const send = (command) => room.request('command', letter(command), { timeout: 60_000 });
  const { reason } = await send({ do: 'sit', creature });
  if (reason) throw new Error(reason);
  return Object.assign(metered(room, true), { send });
}

/** Does the work for each item, a few at a time. */
export async function inBatches(items, work) {
  const results = [];
  for (let start = 0; start < items.length; start += 50)
    results.push(
      ...(await Promise.all(items.slice(start, start + 50).map((item, index) => work(item, start + index)))),
    );
  return results;
}

/** Has each player set off afresh every two seconds. After a warm-up, returns the server's CPU and the bytes a player, each a second. */
export async function underLoad(server, players, seconds, during = async () => {}) {
  const timers = players.map((player, index) => {
    const timer = {
      id: setTimeout(
        () => (player.stroll(), (timer.id = setInterval(() => player.stroll(), MOVE_EVERY_MS))),
        (index / players.length) * MOVE_EVERY_MS,
      ),
    };
    return timer;
  });
  await pause(5000);
  const sample = async () => ({
    ...(await server.probe()),
    ms: performance.now(),
    bytes: players.reduce((sum, { bytes }) => sum + bytes, 0),
  });
  const before = await sample();
  const [extra] = await Promise.all([during(before.ms + seconds * 1000), pause(seconds * 1000)]);
  const after = await sample();
  for (const { id } of timers) clearInterval(id);
  const perSecond = (key) => ((after[key] - before[key]) * 1000) / (after.ms - before.ms);
  return { cpuMs: perSecond('cpuMs'), kB: perSecond('bytes') / players.length / 1000, ...extra };
}
