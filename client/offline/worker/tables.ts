// The list of this browser's tables.
import { Failure } from '../../../shared/core/failure.ts';
import { explainFirst, name as nameField } from '../../../shared/core/fields.ts';
import { LIMITS, tooLarge } from '../../../shared/core/limits.ts';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import { piecesOf, type Piece } from '../../../shared/files/pieces.ts';
import { marked, newContents } from '../../../shared/files/table-file.ts';
import { pieceReader } from '../../../shared/files/table-reader.ts';
import { decodeText } from '../../../shared/files/text-file.ts';
import { apply, step } from '../../../shared/game/game.ts';
import { PRESETS } from '../../../shared/game/presets.ts';
import type { PresetName } from '../../../shared/protocol/messages.ts';
import { exportText, storedPieces } from '../../../shared/table/copying.ts';
import { FIRST_BOTS, spawnBot } from '../bots.ts';
import { clock } from './clock.ts';
import { read, write, type TableRow } from './database.ts';
import { blobOf, chunksOf } from './files.ts';
import { addTable, erase, eraseAbandoned, newKey } from './new-tables.ts';
import { BrowserStore, rowOf, sourceOf } from './store.ts';

const SETTLING_SECONDS = 22;

/** Tells the other tabs to look at their table's row again. Only their pages depend on it, and never their saves. */
export const rowChanges = new BroadcastChannel('limbo/rows');

export const readText = async (file: File): Promise<string> => decodeText(new Uint8Array(await file.arrayBuffer()));

function checkName(name: string): string {
  const { data, error } = nameField.safeParse(name);
  if (error) throw new Failure(`The name ${explainFirst(error)}`);
  return data;
}

export async function listTables(): Promise<TableRow[]> {
  await eraseAbandoned();
  const rows = await read((transaction) => transaction.objectStore('tables').getAll());
  return rows.toSorted((a, b) => a.createdMs - b.createdMs);
}

export const createTable = (name: string, preset: PresetName): Promise<string> =>
  addTable(piecesOf(newContents(checkName(name), PRESETS[preset](newKey()))));

/** What a first visit opens: the haven, with some company. */
export function createFirstTable(): Promise<string> {
  const world = PRESETS.haven(newKey());
  const log = FIRST_BOTS.flatMap((bot) => {
    const names = Object.values(world.creatures).map(({ sheet }) => sheet.name);
    const applied = apply(world, { role: 'gm' }, spawnBot(bot, names));
    return applied.ok ? applied.log : [];
  });
  // Builders that had yet to settle would ask a player who claims the haven for room, again and again.
  log.push(...step(world, SETTLING_SECONDS * TICKS_PER_SECOND));
  return addTable(piecesOf({ ...newContents('The Keeper’s haven', world), log }), false);
}

export const exportTable = (id: string): Promise<Blob> => blobOf(exportText(sourceOf(id), clock));

export const copyTable = (id: string): Promise<string> =>
  addTable(storedPieces(sourceOf(id), clock), true, async (name) => marked(name, 'copy'));

async function* importedPieces(file: File): AsyncGenerator<Piece> {
  if (file.size > LIMITS.exportBytes) throw new Failure(tooLarge(LIMITS.exportBytes));
  const piecesIn = pieceReader();
  for await (const bytes of chunksOf(file)) yield* piecesIn(bytes);
  yield* piecesIn(null);
}

export const importTable = (file: File): Promise<string> =>
  addTable(importedPieces(file), true, async (name) =>
    (await listTables()).some((table) => table.name === name && !table.deleted) ? marked(name, 'imported') : name,
  );

export async function changeTable(id: string, change: { name?: string; deleted?: boolean }): Promise<void> {
  await write(async (transaction) => {
    const row = await rowOf(transaction, id);
    const { name = row.name, deleted = row.deleted } = change;
    const fence = deleted ? row.fence + 1 : row.fence;
    await transaction.objectStore('tables').put({ ...row, name: checkName(name), deleted, fence });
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
