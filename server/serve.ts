import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Failure } from '../shared/core/failure.ts';
import { newContents } from '../shared/files/table-file.ts';
import { sampleWorld } from '../shared/game/presets.ts';
import { checkDatabaseUrl, checkRedisUrl } from './cli/service-urls.ts';
import { createApp } from './http/app.ts';
import { Network } from './http/network.ts';
import { LOG_LEVELS, logger } from './log.ts';
import { startRooms } from './rooms/rooms.ts';
import { Backups } from './store/backups.ts';
import { folderFailure } from './store/data-folder.ts';
import { openDatabase, openPostgres } from './store/database.ts';
import { firstTable, pausePlayedTables } from './store/directory.ts';
import { newKey } from './store/keys.ts';
import { eraseAbandoned } from './store/new-tables.ts';
import { loadNetworkSettings } from './store/settings.ts';
import { troubleOf } from './store/trouble.ts';

const NETWORK_REVIEW_MS = 5000;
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

function reachOf({ address, view }: Network): string {
  if (address.localOnly)
    return 'These links work on this computer only. To let other devices in, open the GM link, and see “Who can join” under Hosting.';
  const remembered = view.localNetwork && !view.fixed.localNetwork;
  return `Send the Players link to your players. Keep the GM link to yourself.${
    remembered ? '\nDevices on the local network can connect, as was chosen under “Who can join”.' : ''
  }`;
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
}: ServeOptions) {
  logger.level = logLevel;
  if (Boolean(redis) !== Boolean(postgres)) throw new Failure('Give both --redis and --database, or neither.');
  if (redis) checkRedisUrl(redis);
  if (postgres) checkDatabaseUrl(postgres);
  if (!existsSync(join(PAGE_FOLDER, 'index.html'))) throw new Failure('The page is not built. Run: npm run build');
  const server = createServer();
  const folder = resolve(data);
  const network = new Network(server, { port, host, publicUrl, clustered: Boolean(redis) });
  await network.listen();
  // Requests that come while the store opens wait for it.
  const app = Promise.resolve().then(async () => {
    const database = postgres ? await openPostgres(postgres) : await openDatabase(folder);
    const backups = postgres ? null : new Backups(folder);
    // One of several processes may start while the others play on.
    if (!postgres) await pausePlayedTables(database);
    await eraseAbandoned(database, postgres ? undefined : Number.MAX_SAFE_INTEGER);
    const { hostKey: key, table: sample } = await firstTable(database, () =>
      newContents('The Keeper’s haven', sampleWorld(newKey())),
    );
    // A remembered setting that no longer works must not keep the host from the page that changes it.
    await network.listen(await loadNetworkSettings(database)).catch((error: unknown) => {
      logger.error({ err: error }, 'The local network could not be let in');
      return network.listen();
    });
    const cluster = redis
      ? { redis, peerAddress: peerAddress ?? network.directOrigin.replace('http://', '') }
      : undefined;
    const rooms = await startRooms(server, database, () => network.address, cluster);
    network.onChange = () => rooms.refreshAll();
    return {
      database,
      backups,
      sample,
      rooms,
      key,
      handle: createApp({ database, rooms, network, backups }, PAGE_FOLDER),
    };
  });
  server.on(
    'request',
    (request, response) =>
      void app.then(
        ({ handle }) => handle(request, response),
        () => response.destroy(),
      ),
  );
  const { database, backups, sample, rooms, key } = await app.catch((error: unknown) => {
    throw !postgres && troubleOf(error) ? folderFailure(folder, error) : error;
  });
  const reviews = setInterval(() => {
    network.review().catch((error: unknown) => logger.warn({ err: error }, 'The network adapters could not be listed'));
  }, NETWORK_REVIEW_MS);
  backups?.start();

  const trouble = backups?.view.trouble;
  return {
    greeting: [
      `GM: ${network.hostOrigin}/#host=${key}`,
      `Players: ${network.address.origin}/#join=${sample.invitation}`,
      '',
      ...(trouble ? [trouble, ''] : []),
      `The Players link is for “${sample.name}”. Each table has its own, under Invite.`,
      reachOf(network),
      `Tables are saved in ${postgres ? 'the database' : folder}`,
    ].join('\n'),
    async close(): Promise<void> {
      clearInterval(reviews);
      server.close();
      await rooms.close();
      server.closeAllConnections();
      await backups?.stop();
      await database.destroy();
    },
  };
}
