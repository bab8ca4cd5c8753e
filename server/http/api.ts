import express, { type Express, type NextFunction, type Request, type Response } from 'express';
import { z } from 'zod';
import { Failure } from '../../shared/core/failure.ts';
import { explainFirst, name, oneOf } from '../../shared/core/fields.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { importCharacter } from '../../shared/files/gcs/character.ts';
import { newContents, playersLog, readTableFile, writeTableFile } from '../../shared/files/table-file.ts';
import { decodeText, tooLarge } from '../../shared/files/text-file.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import {
  KEY_ENDINGS,
  PRESET_NAMES,
  type EndedKey,
  type HostListing,
  type KeyInfo,
} from '../../shared/protocol/messages.ts';
import { fromSnapshot } from '../../shared/table/snapshot.ts';
import { logger } from '../log.ts';
import { metrics } from '../metrics.ts';
import { Unavailable, type Rooms } from '../rooms/rooms.ts';
import type { Backups } from '../store/backups.ts';
import type { Database } from '../store/database.ts';
import {
  changeTable,
  characterOf,
  createSeat,
  createTable,
  grantOf,
  listTables,
  newKey,
  renewHostKey,
  type Grant,
} from '../store/directory.ts';
import { endOf } from '../store/ended-keys.ts';
import { loadTable, readContents, readSteadily, wholeLog } from '../store/saves.ts';
import { saveNetworkSettings } from '../store/settings.ts';
import { troubleOf } from '../store/trouble.ts';
import { isOwnOrigin, NOT_AN_ORIGIN, originOf } from './address.ts';
import type { Network } from './network.ts';

const HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'",

  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

const newTable = z.strictObject({ name, scene: oneOf(PRESET_NAMES).default('raw') }, 'Send a name for the table');
const tableChange = z.union([
  z.strictObject({ name }),
  z.strictObject({ deleted: z.boolean() }),
  z.strictObject({ renewGmKey: z.literal(true) }),
]);

const networkChange = z
  .strictObject({
    localNetwork: z.boolean(),
    localAddress: z.string().nullable(),
    publicUrl: z
      .string()
      .refine((text) => originOf(text) !== null, NOT_AN_ORIGIN)
      .transform(originOf)
      .nullable(),
  })
  .partial();

const marked = (title: string, mark: string): string =>
  `${title.slice(0, LIMITS.nameLength - mark.length - 3)} (${mark})`;

class Forbidden extends Error {
  constructor(readonly ended?: EndedKey) {
    super(ended ? KEY_ENDINGS[ended.cause] : 'This link does not open anything here. Ask for a new one.');
  }
}

/** The parts of a server that its routes use. */
interface Parts {
  database: Database;
  rooms: Rooms;
  network: Network;
  backups: Backups | null;
}

type BodyParser = ReturnType<typeof express.json>;

/** Reads a body. Called after the key is checked, so that a stranger cannot make the server read anything. */
const readBody = (parser: BodyParser, request: Request, response: Response): Promise<unknown> =>
  new Promise((resolve, reject) => {
    parser(request, response, (error?: Error) => (error ? reject(error) : resolve(request.body)));
  });

async function readJson<T>(shape: z.ZodType<T>, request: Request, response: Response): Promise<T> {
  const parsed = shape.safeParse(await readBody(express.json({ limit: '4kb' }), request, response));
  if (!parsed.success) throw new Failure(explainFirst(parsed.error));
  return parsed.data;
}

async function readUpload(limitBytes: number, request: Request, response: Response): Promise<string> {
  if (Number(request.get('Content-Length')) > limitBytes) throw tooLarge(limitBytes);
  const body = await readBody(express.raw({ type: () => true, limit: limitBytes }), request, response);
  return body instanceof Buffer ? decodeText(body) : '';
}

async function keyInfoOf(database: Database, grant: Grant): Promise<KeyInfo> {
  if (grant.kind === 'host') return grant;
  if (grant.kind !== 'player') return { kind: grant.kind, table: grant.table };
  return { ...grant, character: await characterOf(database, grant.seat) };
}

export function api({ database, rooms, network, backups }: Parts): express.Router {
  // Keys travel in a header, never in a URL, so they stay out of access logs and referrers.
  async function allow<Kind extends Grant['kind']>(
    request: Request,
    ...kinds: Kind[]
  ): Promise<Grant & { kind: Kind }> {
    const key = /^Bearer ([\w-]{1,64})$/.exec(request.get('Authorization') ?? '')?.[1];
    const grant = key === undefined ? null : await grantOf(database, key);
    if (!grant && key) throw new Forbidden(await endOf(database, key));
    if (!grant || !kinds.some((kind) => kind === grant.kind)) throw new Forbidden();
    return grant as Grant & { kind: Kind };
  }

  async function hostsTable(request: Request<{ id: string }>): Promise<string> {
    await allow(request, 'host');
    const table = (await listTables(database)).find(({ id }) => id === request.params.id);
    if (!table) throw new Failure('There is no such table.');
    return table.id;
  }

  return express
    .Router()
    .use((request, response, next) => {
      response.set('Cache-Control', 'no-store');
      if (isOwnOrigin(request, network.address)) next();
      else
        response.status(403).json({
          reason:
            'That came from another site. Behind a tunnel or a proxy, the host must give Limbo its public address.',
        });
    })
    .get('/door', async (request, response) => {
      const grant = await allow(request, 'host', 'gm', 'player', 'watcher', 'invitation');
      response.json(await keyInfoOf(database, grant));
    })
    .get('/metrics', async (request, response) => {
      await allow(request, 'host');
      response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
    })
    .get('/tables', async (request, response) => {
      await allow(request, 'host');
      const { address, view } = network;
      const tables = await listTables(database);
      response.json({ address, network: view, storage: backups?.view ?? null, tables } satisfies HostListing);
    })
    .post('/network', async (request, response) => {
      await allow(request, 'host');
      const changes = await readJson(networkChange, request, response);
      await network.change(changes, request.socket, (settings) => saveNetworkSettings(database, settings));
      response.json({});
    })
    .post('/host-key', async (request, response) => {
      await allow(request, 'host');
      await readJson(z.strictObject({ renew: z.literal(true) }), request, response);
      response.json({ key: await renewHostKey(database) });
    })
    .post('/tables', async (request, response) => {
      await allow(request, 'host');
      const { name: title, scene } = await readJson(newTable, request, response);
      response.json(await createTable(database, newContents(title, PRESETS[scene](newKey())), true));
    })
    .post('/tables/:id', async (request, response) => {
      const id = await hostsTable(request);
      const change = await readJson(tableChange, request, response);
      await changeTable(database, id, change);
      await ('name' in change
        ? rooms.rename(id, change.name)
        : ('renewGmKey' in change || change.deleted) && rooms.empty(id));
      response.json({});
    })
    .post('/tables/:id/copy', async (request, response) => {
      const contents = await readContents(database, await hostsTable(request));
      response.json(await createTable(database, { ...contents, name: marked(contents.name, 'copy') }, true));
    })
    .post('/import', async (request, response) => {
      await allow(request, 'host');
      const contents = readTableFile(await readUpload(LIMITS.exportBytes, request, response));
      const taken = (await listTables(database)).some((table) => table.name === contents.name && !table.deleted);
      response.json(
        await createTable(
          database,
          { ...contents, name: taken ? marked(contents.name, 'imported') : contents.name },
          true,
        ),
      );
    })
    .get('/export', async (request, response) => {
      const { table } = await allow(request, 'gm');
      response.type('json').send(writeTableFile(await readContents(database, table)));
    })
    .get('/log', async (request, response) => {
      const { table } = await allow(request, 'gm', 'player', 'watcher');
      const { name: title, save } = await readSteadily(database, table, (steady) => loadTable(steady, table));
      response.type('text').send(playersLog(title, fromSnapshot(save), await wholeLog(database, table)));
    })
    .post('/seats', async (request, response) => {
      const { table, key } = await allow(request, 'invitation');
      response.json({ key: await createSeat(database, key) });
      // Only the GM's list waits for this. A table that misses it finds the seat when its visitor enters.
      await rooms.refresh(table).catch((err: unknown) => logger.warn({ table, err }, 'A table missed a new seat'));
    })
    .post('/enter', async (request, response) => {
      response.json(await rooms.enter(await allow(request, 'gm', 'player', 'watcher')));
    })
    .post('/sheets', async (request, response) => {
      await allow(request, 'gm', 'player');
      response.json(importCharacter(await readUpload(LIMITS.sheetBytes, request, response)));
    });
}

const clientError = z.object({ status: z.int().min(400).max(499) });

function explainError(error: unknown, _request: Request, response: Response, _next: NextFunction): void {
  const answer = (status: number, reason: string): void => void response.status(status).json({ reason });
  if (error instanceof Forbidden) return void response.status(403).json({ reason: error.message, ended: error.ended });
  if (error instanceof Unavailable) return answer(503, 'The table is busy or moving. Try again in a moment.');
  if (error instanceof Failure) return answer(400, error.message);
  const { data } = clientError.safeParse(error);
  if (data) return answer(data.status, data.status === 413 ? 'The request is too large.' : 'The request is malformed.');
  logger.error({ err: error }, 'A request failed');
  const trouble = troubleOf(error);
  // A page tries again after any status from 500 up, which is no use against damage.
  if (trouble) return answer(trouble.kind === 'damaged' ? 409 : 507, trouble.text);
  answer(500, 'The server could not do that.');
}

/** A chat program that escapes a link's # turns its key into part of the path. */
const withoutKeys = (path: string): string => path.replaceAll(/[\w-]{24,}/g, '…');

export const createApp = (parts: Parts, pageFolder: string): Express =>
  express()
    .disable('x-powered-by')
    .use(({ method, path }, response, next) => {
      response.set(HEADERS);
      if (logger.isLevelEnabled('debug'))
        response.on('finish', () =>
          logger.debug({ method, path: withoutKeys(path), status: response.statusCode }, 'A request'),
        );
      next();
    })
    .get('/healthz', (_request, response) => void response.type('text').send('ok'))
    .use('/api', api(parts))
    .use(express.static(pageFolder))
    .use(explainError);
