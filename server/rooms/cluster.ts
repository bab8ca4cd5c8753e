// What a process does to be one of several.
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { matchMaker } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { Redis } from 'ioredis';
import { Failure } from '../../shared/core/failure.ts';
import { logger } from '../log.ts';
import type { Database } from '../store/database.ts';
import { addressOfProcess, forgetProcesses, sayAlive } from '../store/leases.ts';
import { causeOf, codeOf } from '../system-errors.ts';
import type { Peers } from './colyseus.ts';

const HEARTBEAT_MS = 1000;
const LEASE_MS = 5000;
const LONG_DEAD_MS = 3_600_000;
const FORWARDED = 'limbo-forwarded';

export async function meetPeers(url: string, database: Database): Promise<Peers> {
  // Colyseus leaves many commands unawaited, so one that failed would end the process. They wait for Redis instead.
  const redis = new Redis(url, { maxRetriesPerRequest: null });
  try {
    await once(redis, 'ready', { signal: AbortSignal.timeout(LEASE_MS) });
  } catch (error) {
    redis.disconnect();
    const cause = codeOf(error) === 'ABORT_ERR' ? 'it does not answer' : causeOf(error).replace(/\.$/, '');
    throw new Failure(`Cannot use Redis: ${cause}.`);
  }
  // A Redis that has restarted has forgotten where the rooms are.
  redis.on('ready', () => {
    matchMaker
      .restoreMissingRoomCaches()
      .catch((error: unknown) => logger.error({ err: error }, 'The rooms could not be listed in Redis'));
  });
  return {
    presence: new RedisPresence(redis),
    // Each closes its own connection. The presence reports an outage for both.
    driver: new RedisDriver(redis.duplicate().on('error', () => {})),
    forward: (...upgrade) => forward(database, ...upgrade),
  };
}

/** Keeps this process's leases alive, and calls `review` after each beat. Returns the function that stops it. */
export async function startHeartbeat(
  database: Database,
  id: string,
  address: string,
  review: () => Promise<void>,
): Promise<() => void> {
  const beat = (): Promise<void> => sayAlive(database, id, address, LEASE_MS);
  await forgetProcesses(database, LONG_DEAD_MS);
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

async function forward(
  database: Database,
  process: string,
  request: IncomingMessage,
  socket: Duplex,
  head: Buffer,
): Promise<void> {
  // The address may be a wrong one, or have passed to a new process. The socket would then go round for ever.
  if (request.headers[FORWARDED]) {
    logger.warn({ process }, 'A socket for another process was passed to this one. Check --peer-address');
    return void socket.destroy();
  }
  const address = await addressOfProcess(database, process);
  if (!address || socket.destroyed) return void socket.destroy();
  const { hostname, port } = new URL(`tcp://${address}`);
  const peer = connect({ host: hostname.replaceAll(/[[\]]/g, ''), port: Number(port), noDelay: true });
  const headers = Object.entries({ ...request.headers, [FORWARDED]: 1 }).map(
    ([name, value]) => `${name}: ${String(value)}\r\n`,
  );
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
