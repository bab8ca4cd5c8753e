import express, { type Request } from 'express';
import { z } from 'zod';
import { Failure } from '../../shared/core/failure.ts';
import { name, oneOf, parseOrFail } from '../../shared/core/fields.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { pictureType } from '../../shared/core/picture.ts';
import { decodeText } from '../../shared/core/text-file.ts';
import { contentsOfAdventure } from '../../shared/files/adventure-file.ts';
import { importCharacter } from '../../shared/files/gcs/character.ts';
import { piecesOf } from '../../shared/files/pieces.ts';
import { marked, newContents } from '../../shared/files/table-file.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { pictureHash } from '../../shared/gurps/token.ts';
import { crossingFields } from '../../shared/protocol/crossing.ts';
import {
  KEY_ENDINGS,
  PRESET_NAMES,
  type EndedKey,
  type HostListing,
  type KeyInfo,
} from '../../shared/protocol/messages.ts';
import {
  fetchPicture,
  NO_PICTURE,
  pictureLimitsOf,
  uploadAdventure,
  uploadPicture,
} from '../../shared/table/assets.ts';
import { addBeast, loadBeast } from '../../shared/table/bestiary.ts';
import { exportText, playersLog, storedPieces } from '../../shared/table/copying.ts';
import { eveningText, listEvenings, storyText } from '../../shared/table/replays.ts';
import { stepByStep } from '../../shared/table/slices.ts';
import { clock } from '../clock.ts';
import { logger } from '../log.ts';
import { metrics } from '../metrics.ts';
import type { Rooms } from '../rooms/rooms.ts';
import { assetsOf } from '../store/assets.ts';
import type { Backups } from '../store/backups.ts';
import { bestiaryOf } from '../store/bestiary.ts';
import type { Database } from '../store/database.ts';
import {
  changeTable,
  characterOf,
  createSeat,
  createTable,
  grantOf,
  listTables,
  nameOfTable,
  renewHostKey,
  type Grant,
} from '../store/directory.ts';
import { endOf } from '../store/ended-keys.ts';
import { startGame } from '../store/games.ts';
import { newKey } from '../store/keys.ts';
import { addTable } from '../store/new-tables.ts';
import { loadPostcard } from '../store/postcards.ts';
import { sourceOf } from '../store/saves.ts';
import { loadStarterKey, saveNetworkSettings, setStarterKey } from '../store/settings.ts';
import { importOnThread } from '../store/threads.ts';
import { isOwnOrigin, NOT_AN_ORIGIN, originOf } from './address.ts';
import { readJson, readUpload, sendText, uploadOf } from './bodies.ts';
import type { Network } from './network.ts';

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

/** A key that does not open the route. */
export class Forbidden extends Error {
  constructor(readonly ended?: EndedKey) {
    super(ended ? KEY_ENDINGS[ended.cause] : 'This link does not open anything here. Ask for a new one.');
  }
}

/** The parts of a server that its routes use. */
export interface Parts {
  database: Database;
  rooms: Rooms;
  network: Network;
  backups: Backups | null;
}

async function keyInfoOf(database: Database, grant: Grant): Promise<KeyInfo> {
  if (!('table' in grant)) return grant;
  const title = await nameOfTable(database, grant.table);
  if (grant.kind !== 'player') return { kind: grant.kind, table: grant.table, name: title };
  return { ...grant, name: title, character: await characterOf(database, grant.table, grant.seat) };
}

/** The routes under /api. */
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

  /** A table whose room does not answer can still be copied, without its last few frames. */
  const saveRecordingIfAble = (table: string): Promise<unknown> =>
    rooms.saveRecording(table).catch((err: unknown) => logger.warn({ table, err }, 'A recording was not saved'));

  async function hostsTable(request: Request<{ id: string }>): Promise<string> {
    await allow(request, 'host');
    const table = (await listTables(database)).find(({ id }) => id === request.params.id);
    if (!table) throw new Failure('There is no such table.');
    return table.id;
  }

  async function freeName(title: string): Promise<string> {
    const taken = (await listTables(database)).some((table) => table.name === title && !table.deleted);
    return taken ? marked(title, 'imported') : title;
  }

  const bestiary = bestiaryOf(database);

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
    .get('/key', async (request, response) => {
      const grant = await allow(request, 'host', 'starter', 'gm', 'player', 'watcher', 'invitation');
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
      const starterKey = await loadStarterKey(database);
      response.json({
        address,
        network: view,
        storage: backups?.view ?? null,
        tables,
        starterKey,
      } satisfies HostListing);
    })
    .post('/games', async (request, response) => {
      await allow(request, 'host', 'starter');
      response.json(await startGame(database, await readJson(crossingFields, request, response), rooms.isOpen));
    })
    .post('/starter-key', async (request, response) => {
      await allow(request, 'host');
      await setStarterKey(database, (await readJson(z.strictObject({ on: z.boolean() }), request, response)).on);
      response.json({});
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
      const table = await hostsTable(request);
      await saveRecordingIfAble(table);
      const pieces = storedPieces(sourceOf(database, table), clock);
      response.json(await addTable(database, pieces, async (title) => marked(title, 'copy')));
    })
    .post('/import', async (request, response) => {
      await allow(request, 'host');
      response.json(await addTable(database, importOnThread(uploadOf(LIMITS.exportBytes, request)), freeName));
    })
    .post('/start', async (request, response) => {
      await allow(request, 'host');
      const text = decodeText(await readUpload(LIMITS.adventureBytes, request, response));
      const contents = await stepByStep(clock, contentsOfAdventure(text, newKey()));
      response.json(await addTable(database, piecesOf(contents), freeName));
    })
    .post('/adventure', async (request, response) => {
      const { table } = await allow(request, 'gm');
      const text = decodeText(await readUpload(LIMITS.adventureBytes, request, response));
      response.json(await uploadAdventure(assetsOf(database, table), clock, text));
    })
    .get('/bestiary', async (request, response) => {
      await allow(request, 'gm');
      response.json(await bestiary.list());
    })
    .post('/bestiary', async (request, response) => {
      await allow(request, 'gm');
      response.json(await addBeast(bestiary, clock, await readUpload(LIMITS.beastBytes, request, response)));
    })
    .get('/bestiary/:id', async (request, response) => {
      await allow(request, 'gm');
      response.type('json').send(await loadBeast(bestiary, parseOrFail(pictureHash, request.params.id, 'The id ')));
    })
    .post('/bestiary/:id', async (request, response) => {
      await allow(request, 'gm');
      await readJson(z.strictObject({ deleted: z.literal(true) }), request, response);
      await bestiary.remove(parseOrFail(pictureHash, request.params.id, 'The id '));
      response.json({});
    })
    .get('/export', async (request, response) => {
      const { table } = await allow(request, 'gm');
      await saveRecordingIfAble(table);
      await sendText(response, 'json', () => exportText(sourceOf(database, table), clock));
    })
    .get('/postcard', async (request, response) => {
      const { table, kind } = await allow(request, 'gm', 'player', 'watcher');
      response.json(await loadPostcard(database, table, kind === 'gm'));
    })
    .get('/log', async (request, response) => {
      const { table } = await allow(request, 'gm', 'player', 'watcher');
      await sendText(response, 'text', () => playersLog(sourceOf(database, table), clock));
    })
    .get('/story', async (request, response) => {
      const { table } = await allow(request, 'gm', 'player', 'watcher');
      await sendText(response, 'json', () => storyText(sourceOf(database, table), clock));
    })
    .get('/evenings', async (request, response) => {
      const { table, kind } = await allow(request, 'gm', 'player', 'watcher');
      await rooms.saveRecording(table);
      response.json(await listEvenings(sourceOf(database, table), kind === 'gm'));
    })
    .get('/evenings/:id', async (request, response) => {
      const { table, kind } = await allow(request, 'gm', 'player', 'watcher');
      const evening = parseOrFail(z.coerce.number().pipe(z.int32()), request.params.id, 'The evening ');
      const reel = kind === 'gm' && request.query.reel === 'gm' ? 'gm' : 'players';
      const title = await nameOfTable(database, table);
      await sendText(response, 'json', () => eveningText(sourceOf(database, table), clock, { title, evening, reel }));
    })
    .post('/seats', async (request, response) => {
      const { table, key } = await allow(request, 'invitation');
      response.json({ key: await createSeat(database, key) });
      // Only the GM's list waits for this. A table that misses it finds the seat when its visitor enters.
      await rooms.refresh(table).catch((err: unknown) => logger.warn({ table, err }, 'A table missed a new seat'));
    })
    .post('/enter', async (request, response) => {
      const credential = await allow(request, 'gm', 'player', 'watcher');
      response.json(await rooms.enter(credential));
    })
    .post('/sheets', async (request, response) => {
      await allow(request, 'gm', 'player');
      response.json(importCharacter(decodeText(await readUpload(LIMITS.sheetBytes, request, response))));
    })
    .post('/pictures', async (request, response) => {
      const credential = await allow(request, 'gm', 'player');
      const bytes = await readUpload(pictureLimitsOf(credential).bytes, request, response);
      response.json({ hash: await uploadPicture(assetsOf(database, credential.table), credential, bytes) });
    })
    .get('/pictures/:hash', async (request, response) => {
      const credential = await allow(request, 'gm', 'player', 'watcher');
      const { data: hash } = pictureHash.safeParse(request.params.hash);
      const store = assetsOf(database, credential.table);
      const bytes = hash && (await fetchPicture(store, credential, hash, await rooms.shows(credential, hash)));
      if (!bytes) return void response.status(404).json({ reason: NO_PICTURE });
      // What the GM's key fetched is not for a player's key in the same browser.
      response.vary('Authorization').set('Cache-Control', 'private, max-age=31536000, immutable');
      response.type(pictureType(bytes)).send(bytes);
    });
}
