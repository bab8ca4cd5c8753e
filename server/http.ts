import express, { type Express, type NextFunction, type Request, type Response } from 'express';
import { z } from 'zod';
import { newWorld } from '../shared/game.ts';
import { explainFirst, name } from '../shared/protocol/fields.ts';
import { LIMITS } from '../shared/protocol/limits.ts';
import type { Address, Door, HostListing } from '../shared/protocol/messages.ts';
import { sampleWorld } from '../shared/sample.ts';
import { Failure } from './failure.ts';
import { importCharacter } from './gcs.ts';
import type { Rooms } from './rooms.ts';
import type { Database } from './store/database.ts';
import { createSeat, createTable, grantOf, listTables, newKey, type Grant } from './store/directory.ts';
import { decodeText, tooLarge } from './text-file.ts';

const HEADERS = {
  'Content-Security-Policy':
    "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'",
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

const newTable = z.strictObject({ name, sample: z.boolean().default(false) }, 'Send a name for the table');

class Forbidden extends Error {}

type BodyParser = ReturnType<typeof express.json>;

/** Reads a body. Called after the key is checked, so that a stranger cannot make the server read anything. */
const readBody = (parser: BodyParser, request: Request, response: Response): Promise<unknown> =>
  new Promise((resolve, reject) => {
    parser(request, response, (error?: Error) => (error ? reject(error) : resolve(request.body)));
  });

function api(database: Database, rooms: Rooms, address: Address): express.Router {
  // Keys travel in a header, never in a URL, so they stay out of access logs and referrers.
  async function allow<Kind extends Grant['kind']>(
    request: Request,
    ...kinds: Kind[]
  ): Promise<Grant & { kind: Kind }> {
    const key = /^Bearer ([\w-]{1,64})$/.exec(request.get('Authorization') ?? '')?.[1];
    const grant = key === undefined ? null : await grantOf(database, key);
    if (!grant || !kinds.some((kind) => kind === grant.kind)) throw new Forbidden();
    return grant as Grant & { kind: Kind };
  }

  return express
    .Router()
    .use((_request, response, next) => {
      response.set('Cache-Control', 'no-store');
      next();
    })
    .get('/door', async (request, response) => {
      const grant = await allow(request, 'host', 'gm', 'player', 'invitation');
      response.json((grant.kind === 'host' ? grant : { kind: grant.kind, table: grant.table }) satisfies Door);
    })
    .get('/tables', async (request, response) => {
      await allow(request, 'host');
      response.json({ address, tables: await listTables(database) } satisfies HostListing);
    })
    .post('/tables', async (request, response) => {
      await allow(request, 'host');
      const parsed = newTable.safeParse(await readBody(express.json({ limit: '4kb' }), request, response));
      if (!parsed.success) throw new Failure(explainFirst(parsed.error));
      const world = (parsed.data.sample ? sampleWorld : newWorld)(newKey());
      response.json(await createTable(database, parsed.data.name, world, true));
    })
    .post('/seats', async (request, response) => {
      const { table } = await allow(request, 'invitation');
      response.json({ key: await createSeat(database, table) });
    })
    .post('/enter', async (request, response) => {
      response.json(await rooms.enter(await allow(request, 'gm', 'player')));
    })
    .post('/sheets', async (request, response) => {
      await allow(request, 'gm', 'player');
      if (Number(request.get('Content-Length')) > LIMITS.sheetBytes) throw tooLarge(LIMITS.sheetBytes);
      const body = await readBody(express.raw({ type: () => true, limit: LIMITS.sheetBytes }), request, response);
      response.json(importCharacter(body instanceof Buffer ? decodeText(body) : ''));
    });
}

const clientError = z.object({ status: z.int().min(400).max(499) });

function explainError(error: unknown, _request: Request, response: Response, _next: NextFunction): void {
  const answer = (status: number, reason: string): void => void response.status(status).json({ reason });
  if (error instanceof Forbidden) return answer(403, 'This link does not open anything here. Ask for a new one.');
  if (error instanceof Failure) return answer(400, error.message);
  const { data } = clientError.safeParse(error);
  if (data) return answer(data.status, data.status === 413 ? 'The request is too large.' : 'The request is malformed.');
  console.error(error);
  answer(500, 'The server could not do that.');
}

export const createApp = (database: Database, rooms: Rooms, address: Address, pageFolder: string): Express =>
  express()
    .disable('x-powered-by')
    .use((_request, response, next) => {
      response.set(HEADERS);
      next();
    })
    .get('/healthz', (_request, response) => void response.type('text').send('ok'))
    .use('/api', api(database, rooms, address))
    .use(express.static(pageFolder))
    .use(explainError);
