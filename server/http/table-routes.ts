// The routes that one table's keys open.
import express from 'express';
import { z } from 'zod';
import { parseOrFail } from '../../shared/core/fields.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { pictureType } from '../../shared/core/picture.ts';
import { decodeText } from '../../shared/core/text-file.ts';
import { pictureHash } from '../../shared/gurps/token.ts';
import { uploadAdventure } from '../../shared/table/adventure-uploads.ts';
import { pictureLimitsOf, uploadPicture } from '../../shared/table/assets.ts';
import { addBeast, loadBeast } from '../../shared/table/bestiary.ts';
import { exportText, playersLog } from '../../shared/table/copying.ts';
import { fetchPicture, NO_PICTURE } from '../../shared/table/pictures.ts';
import { eveningText, listEvenings, storyText } from '../../shared/table/replays.ts';
import { clock } from '../clock.ts';
import { logger } from '../log.ts';
import { assetsOf } from '../store/assets.ts';
import { bestiaryOf } from '../store/bestiary.ts';
import { nameOfTable } from '../store/directory.ts';
import { loadPostcard } from '../store/postcards.ts';
import { sourceOf } from '../store/saves.ts';
import { createSeat } from '../store/visitors.ts';
import { allow } from './access.ts';
import { readJson, readUpload, sendCheckedText, sendText } from './bodies.ts';
import { saveRecordingIfAble, type Services } from './services.ts';

const AT_TABLE = ['gm', 'player', 'watcher'] as const;

export function tableRoutes({ database, rooms }: Services): express.Router {
  const bestiary = bestiaryOf(database);
  return express
    .Router()
    .post('/adventure', async (request, response) => {
      const { table } = await allow(database, request, 'gm');
      const text = decodeText(await readUpload(LIMITS.adventureBytes, request, response));
      response.json(await uploadAdventure(assetsOf(database, table), clock, text));
    })
    .get('/bestiary', async (request, response) => {
      await allow(database, request, 'gm');
      response.json(await bestiary.list());
    })
    .post('/bestiary', async (request, response) => {
      await allow(database, request, 'gm');
      response.json(await addBeast(bestiary, clock, await readUpload(LIMITS.beastBytes, request, response)));
    })
    .get('/bestiary/:id', async (request, response) => {
      await allow(database, request, 'gm');
      response.type('json').send(await loadBeast(bestiary, parseOrFail(pictureHash, request.params.id, 'The id ')));
    })
    .post('/bestiary/:id', async (request, response) => {
      await allow(database, request, 'gm');
      await readJson(z.strictObject({ deleted: z.literal(true) }), request, response);
      await bestiary.remove(parseOrFail(pictureHash, request.params.id, 'The id '));
      response.json({});
    })
    .get('/export', async (request, response) => {
      const { table } = await allow(database, request, 'gm');
      await saveRecordingIfAble(rooms, table);
      await sendCheckedText(response, 'json', () => exportText(sourceOf(database, table), clock));
    })
    .get('/postcard', async (request, response) => {
      const { table, kind } = await allow(database, request, ...AT_TABLE);
      response.json(await loadPostcard(database, table, kind === 'gm'));
    })
    .get('/log', async (request, response) => {
      const { table } = await allow(database, request, ...AT_TABLE);
      await sendCheckedText(response, 'text', () => playersLog(sourceOf(database, table), clock));
    })
    .get('/story', async (request, response) => {
      const { table } = await allow(database, request, ...AT_TABLE);
      await sendCheckedText(response, 'json', () => storyText(sourceOf(database, table), clock));
    })
    .get('/evenings', async (request, response) => {
      const { table, kind } = await allow(database, request, ...AT_TABLE);
      await rooms.saveRecording(table);
      response.json(await listEvenings(sourceOf(database, table), kind === 'gm'));
    })
    .get('/evenings/:id', async (request, response) => {
      const { table, kind } = await allow(database, request, ...AT_TABLE);
      const evening = parseOrFail(z.coerce.number().pipe(z.int32()), request.params.id, 'The evening ');
      const reel = kind === 'gm' && request.query.reel === 'gm' ? 'gm' : 'players';
      const title = await nameOfTable(database, table);
      await sendText(response, 'json', eveningText(sourceOf(database, table), clock, { title, evening, reel }));
    })
    .post('/seats', async (request, response) => {
      const { table, key } = await allow(database, request, 'invitation');
      response.json({ key: await createSeat(database, key) });
      // Only the GM's list waits for this. A table that misses it finds the seat when its visitor enters.
      await rooms.refresh(table).catch((err: unknown) => logger.warn({ table, err }, 'A table missed a new seat'));
    })
    .post('/enter', async (request, response) => {
      const credential = await allow(database, request, ...AT_TABLE);
      response.json(await rooms.enter(credential));
    })
    .post('/pictures', async (request, response) => {
      const credential = await allow(database, request, 'gm', 'player');
      const bytes = await readUpload(pictureLimitsOf(credential).bytes, request, response);
      response.json({ hash: await uploadPicture(assetsOf(database, credential.table), credential, bytes) });
    })
    .get('/pictures/:hash', async (request, response) => {
      const credential = await allow(database, request, ...AT_TABLE);
      const { data: hash } = pictureHash.safeParse(request.params.hash);
      const store = assetsOf(database, credential.table);
      const bytes = hash && (await fetchPicture(store, credential, hash, () => rooms.shows(credential, hash)));
      if (!bytes) return void response.status(404).json({ reason: NO_PICTURE });
      // What the GM's key fetched is not for a player's key in the same browser.
      response.vary('Authorization').set('Cache-Control', 'private, max-age=31536000, immutable');
      response.type(pictureType(bytes)).send(bytes);
    });
}
