// The list of this browser's tables.
import { Failure } from '../../../shared/core/failure.ts';
import { explainFirst, name as nameField } from '../../../shared/core/fields.ts';
import { LIMITS, tooLarge } from '../../../shared/core/limits.ts';
import { allAtOnce } from '../../../shared/core/steps.ts';
import { contentsOfAdventure } from '../../../shared/files/adventure-file.ts';
import { piecesOf, type Piece } from '../../../shared/files/pieces.ts';
import { freeName, newContents, suffixedName } from '../../../shared/files/table-file.ts';
import { pieceReader } from '../../../shared/files/table-reader.ts';
import { PRESETS } from '../../../shared/game/presets.ts';
import type { CrossingTerms } from '../../../shared/protocol/crossing.ts';
import type { PresetName } from '../../../shared/protocol/messages.ts';
import type { Postcard } from '../../../shared/protocol/postcard.ts';
import { exportText, storedPieces } from '../../../shared/table/copying.ts';
import { gamesToErase, newGame } from '../../../shared/table/games.ts';
import { loadForPostcard, postcardOf } from '../../../shared/table/postcard.ts';
import { readText } from '../../ui/read-file.ts';
import { clock } from './clock.ts';
import { read, write, type TableRow } from './database.ts';
import { blobOf, chunksOf } from './files.ts';
import { addTable, erase, eraseAbandoned, newKey } from './new-tables.ts';
import { BrowserStore, loadParts, rowOf, sourceOf, storedSave } from './store.ts';

/** The one seat of every table here. */
export const SEAT = 'player';

/** Tells the other tabs to look at their table's row again. Only their pages depend on it, and never their saves. */
export const rowChanges = new BroadcastChannel('limbo/rows');

function checkName(name: string): string {
  const { data, error } = nameField.safeParse(name);
  if (error) throw new Failure(`The name ${explainFirst(error)}`);
  return data;
}

export async function listTables(): Promise<{ tables: TableRow[] }> {
  await eraseAbandoned();
  const rows = await read((transaction) => transaction.objectStore('tables').getAll());
  return { tables: rows.toSorted((a, b) => a.createdMs - b.createdMs) };
}

export const createTable = (name: string, preset: PresetName): Promise<string> =>
  addTable(piecesOf(newContents(checkName(name), PRESETS[preset](newKey()))));

/** Old games go first. Returns its id. */
export async function startGame(terms: CrossingTerms): Promise<string> {
  const { contents, character } = allAtOnce(newGame(terms));
  for (const { id } of gamesToErase((await listTables()).tables, () => false)) await eraseTable(id);
  const id = await addTable(piecesOf(contents), false);
  const seats = new Map([[SEAT, { key: SEAT, creature: character, wants: null, notice: null, made: null }]]);
  await write(async (transaction) => {
    await transaction.objectStore('tables').put({ ...(await rowOf(transaction, id)), game: 'on' });
    await transaction.objectStore('saves').put({ ...(await storedSave(transaction, id)), seats, game: 'on' }, [id]);
  });
  return id;
}

export async function loadPostcard(id: string): Promise<Postcard> {
  const snapshot = await read(async (transaction) =>
    loadForPostcard(await storedSave(transaction, id), (keys) => loadParts(transaction, id, keys)),
  );
  return postcardOf(snapshot, true, { clock });
}

export const exportTable = (id: string): Promise<Blob> => blobOf(exportText(sourceOf(id), clock));

export const copyTable = (id: string): Promise<string> =>
  addTable(storedPieces(sourceOf(id), clock), true, async (name) => suffixedName(name, 'copy'));

async function* importedPieces(file: File): AsyncGenerator<Piece> {
  if (file.size > LIMITS.exportBytes) throw new Failure(tooLarge(LIMITS.exportBytes));
  const piecesIn = pieceReader();
  for await (const bytes of chunksOf(file)) yield* piecesIn(bytes);
  yield* piecesIn(null);
}

const importedName = async (name: string): Promise<string> => freeName(name, (await listTables()).tables);

export const importTable = (file: File): Promise<string> => addTable(importedPieces(file), true, importedName);

export async function startAdventure(file: File): Promise<string> {
  const text = await readText(file, LIMITS.adventureBytes);
  return addTable(piecesOf(allAtOnce(contentsOfAdventure(text, newKey()))), true, importedName);
}

export async function changeTable(id: string, change: { name?: string; deleted?: boolean }): Promise<void> {
  await write(async (transaction) => {
    const row = await rowOf(transaction, id);
    const { name = row.name, deleted = row.deleted } = change;
    const fence = deleted ? row.fence + 1 : row.fence;
    const game = row.game && name !== row.name ? 'kept' : row.game;
    await transaction.objectStore('tables').put({ ...row, name: checkName(name), deleted, fence, game });
    if (game !== row.game)
      await transaction.objectStore('saves').put({ ...(await storedSave(transaction, id)), game }, [id]);
  });
  rowChanges.postMessage(null);
}

/** Gives back the room that a table takes. */
export async function eraseTable(id: string): Promise<void> {
  await write((transaction) => erase(transaction, id));
  rowChanges.postMessage(null);
}

/** Makes this tab the only one that can save a table. */
export async function takeTable(id: string): Promise<BrowserStore> {
  const store = await write(async (transaction) => {
    const row = await rowOf(transaction, id);
    if (row.deleted) throw new Failure(`“${row.name}” has been deleted. You can restore it in the list of tables.`);
    await transaction.objectStore('tables').put({ ...row, fence: row.fence + 1 });
    return BrowserStore.read(transaction, id);
  });
  rowChanges.postMessage(null);
  return store;
}
