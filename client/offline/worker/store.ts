import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { Failure } from '../../../shared/core/failure.ts';
import { MemoryStore } from '../../../shared/table/memory.ts';
import type { Compressor } from '../../../shared/table/snapshot.ts';
import type { Changes, Save, StoredTable } from '../../../shared/table/store.ts';
import { keysOf, read, write, type TableRow, type Transaction } from './database.ts';

export const compressor: Compressor = {
  compress: (text) => btoa(strFromU8(deflateSync(strToU8(text), { level: 1 }), true)),
  decompress: (packed) => strFromU8(inflateSync(strToU8(atob(packed), true))),
};

/** Another tab has opened the table since this one did, or has deleted it. */
export class TakenOver extends Error {}

export async function rowOf(transaction: Transaction<'readonly' | 'readwrite'>, id: string): Promise<TableRow> {
  const row = await transaction.objectStore('tables').get(id);
  if (!row) throw new Failure('This browser has no such table.');
  return row;
}

/** Writes the difference between two saves, with what happened between them. A new table has no `before`. */
export function writeSave(
  transaction: Transaction,
  row: TableRow,
  before: Save | null,
  { edits, ...after }: Save,
  { entries, checkpointWorlds }: Changes,
  logLength: number,
): Promise<unknown> {
  const { id } = row;
  const editStore = transaction.objectStore('edits');
  const checkpointStore = transaction.objectStore('checkpoints');
  const kept = new Set(after.timeline.checkpoints.map((each) => each.id));
  const changedEdits = [...edits].filter(([key, edit]) => before?.edits.get(key) !== edit);
  const goneEdits = [...(before?.edits.keys() ?? [])].filter((key) => !edits.has(key));
  const newCheckpoints = [...checkpointWorlds].filter(([key]) => kept.has(key));
  const goneCheckpoints = before?.timeline.checkpoints.filter((each) => !kept.has(each.id)) ?? [];
  return Promise.all([
    transaction.objectStore('tables').put({ ...row, tick: after.tick }),
    transaction.objectStore('saves').put(after, [id]),
    ...(entries.length > 0 ? [transaction.objectStore('log').add(entries, [id, logLength])] : []),
    ...changedEdits.map((edit) => editStore.put(edit, [id, edit[0]])),
    ...goneEdits.map((key) => editStore.delete([id, key])),
    ...newCheckpoints.map((checkpoint) => checkpointStore.put(checkpoint, [id, checkpoint[0]])),
    ...goneCheckpoints.map((each) => checkpointStore.delete([id, each.id])),
  ]);
}

/** Saves to IndexedDB, but reads from memory, so that a table can still be exported after its storage has failed. */
export class BrowserStore extends MemoryStore {
  static async read(transaction: Transaction<'readonly' | 'readwrite'>, id: string): Promise<BrowserStore> {
    const row = await rowOf(transaction, id);
    const [save, edits, log, checkpoints] = await Promise.all([
      transaction.objectStore('saves').get([id]),
      transaction.objectStore('edits').getAll(keysOf(id)),
      transaction.objectStore('log').getAll(keysOf(id)),
      transaction.objectStore('checkpoints').getAll(keysOf(id)),
    ]);
    if (!save) throw new Failure('This table’s save is missing. Import an export of it.');
    const changes = { entries: log.flat(), checkpointWorlds: new Map(checkpoints), endedKeys: [] };
    return new BrowserStore(row, { ...save, edits: new Map(edits) }, changes);
  }

  private constructor(
    public row: TableRow,
    save: Save,
    changes: Changes,
  ) {
    super(row.name, save, changes);
  }

  override async load(): Promise<StoredTable> {
    return { ...(await super.load()), id: this.row.id, name: this.row.name };
  }

  /** Takes up a new name, or throws what a save would. */
  async refresh(): Promise<void> {
    await read((transaction) => this.#checkFence(transaction));
  }

  async #checkFence(transaction: Transaction<'readonly' | 'readwrite'>): Promise<void> {
    const row = await transaction.objectStore('tables').get(this.row.id);
    if (!row) throw new DOMException('The table is gone.', 'NotFoundError');
    if (row.fence !== this.row.fence) throw new TakenOver();
    this.row = row;
  }

  override async commit(before: Save, after: Save, changes: Changes): Promise<void> {
    await write(async (transaction) => {
      await this.#checkFence(transaction);
      await writeSave(transaction, this.row, before, after, changes, this.log.length);
    });
    await super.commit(before, after, changes);
  }
}
