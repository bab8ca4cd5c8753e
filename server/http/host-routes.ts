// The routes of the first screen: a server's tables, games and settings.
import express, { type Request } from 'express';
import { z } from 'zod';
import { Failure } from '../../shared/core/failure.ts';
import { name, oneOf } from '../../shared/core/fields.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { decodeText } from '../../shared/core/text-file.ts';
import { contentsOfAdventure } from '../../shared/files/adventure-file.ts';
import { piecesOf } from '../../shared/files/pieces.ts';
import { freeName, newContents, suffixedName } from '../../shared/files/table-file.ts';
import { PRESETS } from '../../shared/game/presets.ts';
import { crossingFields } from '../../shared/protocol/crossing.ts';
import { PRESET_NAMES, type HostListing } from '../../shared/protocol/messages.ts';
import { storedPieces } from '../../shared/table/copying.ts';
import { stepByStep } from '../../shared/table/slices.ts';
import { clock } from '../clock.ts';
import { metrics } from '../metrics.ts';
import { changeTable, createTable, listTables } from '../store/directory.ts';
import { startGame } from '../store/games.ts';
import { newKey } from '../store/keys.ts';
import { addTable } from '../store/new-tables.ts';
import { sourceOf } from '../store/saves.ts';
import { loadStarterKey, renewHostKey, saveNetworkSettings, setStarterKey } from '../store/settings.ts';
import { importOnThread } from '../store/threads.ts';
import { allow } from './access.ts';
import { NOT_AN_ORIGIN, originOf } from './address.ts';
import { readJson, readUpload, uploadOf } from './bodies.ts';
import { saveRecordingIfAble, type Services } from './services.ts';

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

export function hostRoutes({ database, rooms, network, backups }: Services): express.Router {
  async function hostsTable(request: Request<{ id: string }>): Promise<string> {
    await allow(database, request, 'host');
    const table = (await listTables(database)).find(({ id }) => id === request.params.id);
    if (!table) throw new Failure('There is no such table.');
    return table.id;
  }

  const importedName = async (title: string): Promise<string> => freeName(title, await listTables(database));

  return express
    .Router()
    .get('/metrics', async (request, response) => {
      await allow(database, request, 'host');
      response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
    })
    .get('/tables', async (request, response) => {
      await allow(database, request, 'host');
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
      await allow(database, request, 'host', 'starter');
      response.json(await startGame(database, await readJson(crossingFields, request, response), rooms.isOpen));
    })
    .post('/starter-key', async (request, response) => {
      await allow(database, request, 'host');
      await setStarterKey(database, (await readJson(z.strictObject({ on: z.boolean() }), request, response)).on);
      response.json({});
    })
    .post('/network', async (request, response) => {
      await allow(database, request, 'host');
      const changes = await readJson(networkChange, request, response);
      await network.change(changes, request.socket, (settings) => saveNetworkSettings(database, settings));
      response.json({});
    })
    .post('/host-key', async (request, response) => {
      await allow(database, request, 'host');
      await readJson(z.strictObject({ renew: z.literal(true) }), request, response);
      response.json({ key: await renewHostKey(database) });
    })
    .post('/tables', async (request, response) => {
      await allow(database, request, 'host');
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
      await saveRecordingIfAble(rooms, table);
      const pieces = storedPieces(sourceOf(database, table), clock);
      response.json(await addTable(database, pieces, async (title) => suffixedName(title, 'copy')));
    })
    .post('/import', async (request, response) => {
      await allow(database, request, 'host');
      response.json(await addTable(database, importOnThread(uploadOf(LIMITS.exportBytes, request)), importedName));
    })
    .post('/start', async (request, response) => {
      await allow(database, request, 'host');
      const text = decodeText(await readUpload(LIMITS.adventureBytes, request, response));
      const contents = await stepByStep(clock, contentsOfAdventure(text, newKey()));
      response.json(await addTable(database, piecesOf(contents), importedName));
    });
}
