import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sampleWorld } from '../shared/scenes.ts';
import { addressOf } from './address.ts';
import { causeOf, Failure } from './failure.ts';
import { createApp } from './http.ts';
import { LOG_LEVELS, logger } from './log.ts';
import { startRooms } from './rooms.ts';
import { openDatabase, openPostgres } from './store/database.ts';
import { firstTable, newContents, newKey, pausePlayedTables } from './store/directory.ts';

const PAGE_FOLDER = fileURLToPath(new URL('dist', import.meta.resolve('limbo/package.json')));

export interface ServeOptions {
  port: number;
  /** True for every address of this computer. */
  host?: string | true;
  data: string;
  publicUrl?: string;
  redis?: string;
  database?: string;
  peerAddress?: string;
  logLevel: (typeof LOG_LEVELS)[number];
}

export interface Serving {
  greeting: string;
  close(): Promise<void>;
}

function isUrl(text: string, protocol: RegExp): boolean {
  try {
    // The clients throw on a stray % in a password.
    decodeURIComponent(text);
    return protocol.test(new URL(text).protocol);
  } catch {
    return false;
  }
}

export async function serve({
  port,
  host,
  data,
  publicUrl,
  redis,
  database: postgres,
  peerAddress,
  logLevel,
}: ServeOptions): Promise<Serving> {
  logger.level = logLevel;
  if (Boolean(redis) !== Boolean(postgres)) throw new Failure('Give both --redis and --database, or neither.');
  // Checked here, since the command line's own complaint would repeat the password.
  if (redis && !isUrl(redis, /^rediss?:$/)) throw new Failure('Give --redis as redis://:password@host:port.');
  if (postgres && !isUrl(postgres, /^postgres(ql)?:$/))
    throw new Failure('Give --database as postgres://user:password@host:port/name.');
  if (!existsSync(join(PAGE_FOLDER, 'index.html'))) throw new Failure('The page is not built. Run: npm run build');
  const bind = host === true ? '0.0.0.0' : host || '127.0.0.1';
  const server = createServer().listen(port, bind);
  await once(server, 'listening').catch((error: unknown) => {
    throw new Failure(`Cannot listen on ${bind} port ${port}: ${causeOf(error)}.`);
  });
  // Requests that come while the store opens wait for it.
  const app = Promise.resolve().then(async () => {
    const database = postgres ? await openPostgres(postgres) : await openDatabase(resolve(data));
    // One of several processes may start while the others play on.
    if (!postgres) await pausePlayedTables(database);
    const { hostKey: key, table: sample } = await firstTable(database, () =>
      newContents('The Keeper’s haven', sampleWorld(newKey())),
    );
    const bound = server.address() as AddressInfo;
    const address = addressOf(bound, networkInterfaces(), publicUrl);
    const cluster = redis
      ? { redis, peerAddress: peerAddress ?? addressOf(bound, networkInterfaces()).origin.replace('http://', '') }
      : undefined;
    const rooms = await startRooms(server, database, address, cluster);
    return { database, sample, address, rooms, key, handle: createApp(database, rooms, address, PAGE_FOLDER) };
  });
  server.on(
    'request',
    (request, response) =>
      void app.then(
        ({ handle }) => handle(request, response),
        () => response.destroy(),
      ),
  );
  const { database, sample, address, rooms, key } = await app;

  const reach = address.localOnly
    ? 'These links work on this computer only. To let others on your network in, add --host (in a checkout: npm start -- --host)'
    : 'Send the Players link to your players. Keep the GM link to yourself.';
  return {
    greeting: [
      `GM: ${address.origin}/#host=${key}`,
      `Players: ${address.origin}/#join=${sample.invitation}`,
      '',
      reach,
      `Tables are saved in ${postgres ? 'the database' : resolve(data)}`,
    ].join('\n'),
    async close() {
      server.close();
      await rooms.close();
      server.closeAllConnections();
      await database.destroy();
    },
  };
}
