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
import { startRooms } from './rooms.ts';
import { openDatabase } from './store/database.ts';
import { createTable, hostKey, listTables, newContents, newKey, pausePlayedTables } from './store/directory.ts';

const PAGE_FOLDER = fileURLToPath(new URL('dist', import.meta.resolve('limbo/package.json')));

export interface ServeOptions {
  port: number;
  /** True for every address of this computer. */
  host?: string | true;
  data: string;
  publicUrl?: string;
}

export interface Serving {
  greeting: string;
  close(): Promise<void>;
}

export async function serve({ port, host, data, publicUrl }: ServeOptions): Promise<Serving> {
  if (!existsSync(join(PAGE_FOLDER, 'index.html'))) throw new Failure('The page is not built. Run: npm run build');
  const bind = host === true ? '0.0.0.0' : host || '127.0.0.1';
  const server = createServer().listen(port, bind);
  await once(server, 'listening').catch((error: unknown) => {
    throw new Failure(`Cannot listen on ${bind} port ${port}: ${causeOf(error)}.`);
  });
  // Requests that come while the store opens wait for it.
  const app = Promise.resolve().then(async () => {
    const database = await openDatabase(resolve(data));
    await pausePlayedTables(database);
    const first = (await listTables(database)).find(({ deleted }) => !deleted);
    const sample =
      first ?? (await createTable(database, newContents('The Keeper’s haven', sampleWorld(newKey())), false));
    const address = addressOf(server.address() as AddressInfo, networkInterfaces(), publicUrl);
    const rooms = await startRooms(server, database, address);
    return {
      database,
      sample,
      address,
      rooms,
      key: await hostKey(database),
      handle: createApp(database, rooms, address, PAGE_FOLDER),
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
  const { database, sample, address, rooms, key } = await app;

  const reach = address.localOnly
    ? 'These links work on this computer only. To let others on your network in, start with: npm start -- --host'
    : 'Send the Players link to your players. Keep the GM link to yourself.';
  return {
    greeting: [
      `GM: ${address.origin}/#host=${key}`,
      `Players: ${address.origin}/#join=${sample.invitation}`,
      '',
      reach,
      `Tables are saved in ${resolve(data)}`,
    ].join('\n'),
    async close() {
      server.close();
      await rooms.close();
      server.closeAllConnections();
      await database.destroy();
    },
  };
}
