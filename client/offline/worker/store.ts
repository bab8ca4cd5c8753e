import { z } from 'zod';
import { Damaged, Failure } from '../../../shared/core/failure.ts';
import type { Asset } from '../../../shared/files/assets.ts';
import { keysOf, type Part, type Snapshot, type Stored } from '../../../shared/files/parts.ts';
import { inflate } from '../../../shared/protocol/recording.ts';
import { MemoryStore } from '../../../shared/table/memory.ts';
import { loadUses } from '../../../shared/table/snapshot.ts';
import {
  CLIPS_AT_ONCE,
  droppedCheckpoints,
  noChanges,
  type Changes,
  type Save,
  type StoredTable,
  type TableSource,
} from '../../../shared/table/store.ts';
import { clock } from './clock.ts';
import { read, rowsOf, write, type TableRow, type Transaction } from './database.ts';

type AnyTransaction = Transaction<'readonly' | 'readwrite'>;

/** How many saves' worth of the log an export reads at once. */
const LOG_ROWS = 50;

/** Up to format 4 a checkpoint was a whole world, as raw deflate in base64. */
async function inflated(snapshot: Snapshot | undefined): Promise<Snapshot | undefined> {
  if (!snapshot || /^[[{]/.test(snapshot.world)) return snapshot;
  try {
    return { ...snapshot, world: await inflate(z.util.base64ToUint8Array(snapshot.world), 'deflate-raw') };
  } catch {
    throw new Damaged('a world cannot be read');
  }
}

/** Another tab has opened the table since this one did, or has deleted it. */
export class TakenOver extends Error {}

export async function rowOf(transaction: AnyTransaction, id: string): Promise<TableRow> {
  const row = await transaction.objectStore('tables').get(id);
  if (!row) throw new Failure('This browser has no such table.');
  return row;
}

/** `logLength` is that of the log before these changes. */
export function writeChanges(
  transaction: Transaction,
  id: string,
  changes: Changes,
  logLength: number,
): Promise<unknown> {
  const { entries, checkpointWorlds, newParts, unusedParts, clips } = changes;
  const parts = transaction.objectStore('parts');
  return Promise.all([
    ...(entries.length > 0 ? [transaction.objectStore('log').add(entries, [id, logLength])] : []),
    ...newParts.map((part) => parts.put(part, [id, part.key])),
    ...clips.map((clip) => transaction.objectStore('clips').put(clip, [id, clip.id])),
    ...unusedParts.map((key) => parts.delete([id, key])),
    ...[...checkpointWorlds].map(([key, { world, uses }]) =>
      transaction.objectStore('checkpoints').put([key, world, uses], [id, key]),
    ),
  ]);
}

export function writeAssets(
  transaction: Transaction,
  id: string,
  added: Asset[],
  deleted: string[] = [],
): Promise<unknown> {
  const assets = transaction.objectStore('assets');
  return Promise.all([
    ...added.map((asset) => assets.put(asset, [id, asset.hash])),
    ...deleted.map((hash) => assets.delete([id, hash])),
  ]);
}

export async function loadParts(transaction: AnyTransaction, id: string, keys: string[]): Promise<Stored<Part>[]> {
  const parts = transaction.objectStore('parts');
  return (await Promise.all(keys.map((key) => parts.get([id, key])))).flatMap((part) => part ?? []);
}

const usesOf = (
  transaction: AnyTransaction,
  id: string,
  uses: string[],
  known?: ReadonlyMap<string, Part>,
): Promise<Part[]> => loadUses(uses, (keys) => loadParts(transaction, id, keys), known);

export async function storedSave(transaction: AnyTransaction, id: string): Promise<Stored<Save>> {
  const save = await transaction.objectStore('saves').get([id]);
  if (!save) throw new Failure('This table’s save is missing. Import an export of it.');
  return save;
}

async function loadSave(transaction: AnyTransaction, id: string): Promise<Save> {
  const save = await storedSave(transaction, id);
  return { ...save, uses: await usesOf(transaction, id, save.uses) };
}

const tickOf = ({ timeline }: Save, checkpoint: number): number =>
  timeline.checkpoints.find(({ id }) => id === checkpoint)?.tick ?? 0;

/** Reads a table that is not open in this tab, without holding all of it. */
export function sourceOf(id: string): TableSource {
  let save: Save;
  return {
    assets: {
      load: (hash) => read(async (transaction) => (await transaction.objectStore('assets').get([id, hash]))?.bytes),
    },
    load: () =>
      read(async (transaction) => {
        const { name } = await rowOf(transaction, id);
        const last = await transaction.objectStore('log').openCursor(rowsOf(id), 'prev');
        const clip = await transaction.objectStore('clips').openKeyCursor(rowsOf(id), 'prev');
        save = await loadSave(transaction, id);
        return { id, name, save, lastClip: clip?.key[1] ?? 0, logLength: last ? last.key[1] + last.value.length : 0 };
      }),
    loadLog: (from) =>
      read(async (transaction) =>
        (await transaction.objectStore('log').getAll(IDBKeyRange.bound([id, from], [id, []]), LOG_ROWS)).flat(),
      ),
    listRecordedPictures: () =>
      read(async (transaction) => {
        const hashes = new Set<string>();
        for await (const { value } of transaction.objectStore('clips').iterate(rowsOf(id)))
          for (const hash of value.pictures) hashes.add(hash);
        return [...hashes];
      }),
    loadClips: (afterId) =>
      read((transaction) =>
        transaction.objectStore('clips').getAll(IDBKeyRange.bound([id, afterId + 1], [id, []]), CLIPS_AT_ONCE),
      ),
    loadCheckpoint: (checkpoint, known) =>
      read(async (transaction) => {
        const [, world, uses = []] = (await transaction.objectStore('checkpoints').get([id, checkpoint])) ?? [];
        if (world === undefined) return undefined;
        return {
          tick: tickOf(save, checkpoint),
          world,
          uses: await usesOf(transaction, id, uses, known),
        };
      }).then(inflated),
  };
}

/** Saves to IndexedDB, but reads from memory, so that a table can still be exported after its storage has failed. */
export class BrowserStore extends MemoryStore {
  static async read(transaction: AnyTransaction, id: string): Promise<BrowserStore> {
    const row = await rowOf(transaction, id);
    const [save, newParts, log, checkpoints, assets, clips] = await Promise.all([
      loadSave(transaction, id),
      transaction.objectStore('parts').getAll(rowsOf(id)),
      transaction.objectStore('log').getAll(rowsOf(id)),
      transaction.objectStore('checkpoints').getAll(rowsOf(id)),
      transaction.objectStore('assets').getAll(rowsOf(id)),
      transaction.objectStore('clips').getAll(rowsOf(id)),
    ]);
    const checkpointWorlds = new Map(
      checkpoints.map(([key, world, uses = []]) => [key, { tick: tickOf(save, key), world, uses }]),
    );
    return new BrowserStore(
      row,
      save,
      { ...noChanges(), entries: log.flat(), checkpointWorlds, newParts, clips },
      assets,
    );
  }

  private constructor(
    public row: TableRow,
    save: Save,
    changes: Changes,
    assets: Asset[],
  ) {
    super(row.name, save, changes, assets, {
      nowMs: () => clock.nowMs(),
      write: (added, deleted) =>
        write(async (transaction) => {
          await this.#checkFence(transaction);
          await writeAssets(transaction, row.id, added, deleted);
        }),
    });
  }

  override async load(): Promise<StoredTable> {
    return { ...(await super.load()), id: this.row.id, name: this.row.name };
  }

  override async loadCheckpoint(id: number, known?: ReadonlyMap<string, Part>): Promise<Snapshot | undefined> {
    return inflated(await super.loadCheckpoint(id, known));
  }

  /** Takes up a new name, or throws what a save would. */
  async refresh(): Promise<void> {
    await read((transaction) => this.#checkFence(transaction));
  }

  async #checkFence(transaction: AnyTransaction): Promise<void> {
    const row = await transaction.objectStore('tables').get(this.row.id);
    if (!row) throw new DOMException('The table is gone.', 'NotFoundError');
    if (row.fence !== this.row.fence) throw new TakenOver();
    this.row = row;
  }

  override async commit(before: Save, after: Save, changes: Changes): Promise<void> {
    await write(async (transaction) => {
      await this.#checkFence(transaction);
      const { id } = this.row;
      await Promise.all([
        transaction.objectStore('tables').put({ ...this.row, tick: after.tick, game: after.game }),
        transaction.objectStore('saves').put({ ...after, uses: keysOf(after.uses) }, [id]),
        writeChanges(transaction, id, changes, this.log.length),
        ...this.clipsIn(changes.deletedEvenings).map((clip) => transaction.objectStore('clips').delete([id, clip.id])),
        ...droppedCheckpoints(before, after).map((key) => transaction.objectStore('checkpoints').delete([id, key])),
      ]);
    });
    await super.commit(before, after, changes);
  }
}
