// What a process does to be one of several.
import type { IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { causeOf, Failure } from './failure.ts';
import { logger } from './log.ts';
import type { Database } from './store/database.ts';
import { addressOfProcess, forgetProcesses, sayAlive } from './store/leases.ts';

const HEARTBEAT_MS = 1000;
const LEASE_MS = 5000;
const LONG_DEAD_MS = 3_600_000;

export async function meetAtRedis(url: string): Promise<[RedisPresence, RedisDriver]> {
  const presence = new RedisPresence(url);
  // The client would otherwise try for ever, in silence.
  const deadline = new Promise<never>((_, reject) =>
    setTimeout(reject, LEASE_MS, new Error('it does not answer')).unref(),
  );
  await Promise.race([presence.exists('limbo'), deadline]).catch((error: unknown) => {
    throw new Failure(`Cannot use Redis: ${causeOf(error)}.`);
  });
  return [presence, new RedisDriver(url)];
}

/** Keeps this process's leases alive, and calls `review` after each beat. Returns the function that stops it. */
export async function startHeartbeat(
  database: Database,
  id: string,
  address: string,
  review: () => Promise<void>,
): Promise<() => void> {
  const beat = (): Promise<void> => sayAlive(database, id, address, Date.now() + LEASE_MS);
  await forgetProcesses(database, Date.now() - LONG_DEAD_MS);
  await beat();
  let beating = false;
  const timer = setInterval(() => {
    if (beating) return;
    beating = true;
    void beat()
      .then(review)
      .catch((error: unknown) => logger.error({ err: error }, 'The leases could not be renewed'))
      .finally(() => (beating = false));
  }, HEARTBEAT_MS);
  return () => clearInterval(timer);
}

/** Passes a socket on to the process that has its room, so that any process can be the one that a page reaches. */
export async function forward(
  database: Database,
  process: string,
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
): Promise<void> {
  const address = await addressOfProcess(database, process);
  if (!address || socket.destroyed) return void socket.destroy();
  const { hostname, port } = new URL(`tcp://${address}`);
  const peer = connect({ host: hostname.replaceAll(/[[\]]/g, ''), port: Number(port), noDelay: true });
  const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
  peer.write(`GET ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`, 'latin1');
  peer.write(head);
  for (const [from, to] of [
    [socket, peer],
    [peer, socket],
  ] as const)
    from
      .on('error', () => {})
      .on('close', () => to.destroy())
      .pipe(to);
}
