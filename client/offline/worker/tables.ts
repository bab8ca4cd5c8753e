// The list of this browser's tables.
import { Failure } from '../../../shared/core/failure.ts';
import { explainFirst, name as nameField } from '../../../shared/core/fields.ts';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import {
  marked,
  newContents,
  readTableFile,
  writeTableFile,
  type TableContents,
} from '../../../shared/files/table-file.ts';
import { decodeText } from '../../../shared/files/text-file.ts';
import { apply, step } from '../../../shared/game/game.ts';
import { PRESETS } from '../../../shared/game/presets.ts';
import type { PresetName } from '../../../shared/protocol/messages.ts';
import { contentsOf, firstSave } from '../../../shared/table/store.ts';
import { FIRST_BOTS, spawnBot } from '../bots.ts';
import { keysOf, PARTS, read, write, type TableRow } from './database.ts';
import { BrowserStore, compressor, rowOf, writeSave } from './store.ts';

const SETTLING_SECONDS = 22;

/** Tells the other tabs to look at their table's row again. Only their pages depend on it, and never their saves. */
export const rowChanges = new BroadcastChannel('limbo/rows');

// `crypto.randomUUID` is missing on plain http.
export const newKey = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join('');

export const readText = async (file: File): Promise<string> => decodeText(new Uint8Array(await file.arrayBuffer()));

function checkName(name: string): string {
  const { data, error } = nameField.safeParse(name);
  if (error) throw new Failure(`The name ${explainFirst(error)}`);
  return data;
}

export async function listTables(): Promise<TableRow[]> {
  const rows = await read((transaction) => transaction.objectStore('tables').getAll());
  return rows.toSorted((a, b) => a.createdMs - b.createdMs);
}

async function addTable(contents: TableContents, paused = true): Promise<string> {
  const row = { id: newKey(), name: contents.name, tick: 0, deleted: false, createdMs: Date.now(), fence: 0 };
  const [save, changes] = firstSave(contents, paused, compressor, newKey);
  await write((transaction) => writeSave(transaction, row, null, save, changes, 0));
  return row.id;
}

export const createTable = (name: string, preset: PresetName): Promise<string> =>
  addTable(newContents(checkName(name), PRESETS[preset](newKey())));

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
  return addTable({ ...newContents('The Keeper’s haven', world), log }, false);
}

const readContents = async (id: string): Promise<TableContents> =>
  contentsOf(await read((transaction) => BrowserStore.read(transaction, id)), compressor);

export const exportTable = async (id: string): Promise<Blob> => new Blob([writeTableFile(await readContents(id))]);

export async function copyTable(id: string): Promise<string> {
  const contents = await readContents(id);
  return addTable(marked(contents, 'copy'));
}

export async function importTable(file: File): Promise<string> {
  const contents = readTableFile(await readText(file));
  const taken = (await listTables()).some((table) => table.name === contents.name && !table.deleted);
  return addTable(taken ? marked(contents, 'imported') : contents);
}

export async function changeTable(id: string, change: { name?: string; deleted?: boolean }): Promise<void> {
  await write(async (transaction) => {
    const row = await rowOf(transaction, id);
    const { name = row.name, deleted = row.deleted } = change;
    const fence = deleted ? row.fence + 1 : row.fence;
    await transaction.objectStore('tables').put({ ...row, name: checkName(name), deleted, fence });
  });
  rowChanges.postMessage(null);
}

/** Gives back the room that a table takes. It only deletes, so it works when storage is full. */
export async function eraseTable(id: string): Promise<void> {
  await write(async (transaction) => {
    await transaction.objectStore('tables').delete(id);
    for (const part of PARTS) await transaction.objectStore(part).delete(keysOf(id));
  });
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
