// How tables are laid out in IndexedDB. This is a stored format: to change it, add a step to MIGRATIONS.
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb';
import { Failure } from '../../../shared/core/failure.ts';
import type { LogEntry } from '../../../shared/core/log.ts';
import type { Asset } from '../../../shared/files/assets.ts';
import type { Part, Stored } from '../../../shared/files/parts.ts';
import type { Beast } from '../../../shared/protocol/messages.ts';
import type { Save, StoredClip } from '../../../shared/table/store.ts';

export interface TableRow extends Pick<Save, 'game'> {
  id: string;
  name: string;
  tick: number;
  deleted: boolean;
  createdMs: number;
  /** Counts up each time that the table is opened or deleted. Only the tab that has the latest may save it. */
  fence: number;
}

/** Every key of the `CONTENTS` is a list that starts with the table's id. */
interface Schema extends DBSchema {
  tables: { key: string; value: TableRow };
  /** The tables that are being copied or imported, and when each was last written to. */
  unfinished: { key: string; value: { id: string; writtenMs: number } };
  saves: { key: [string]; value: Stored<Save> };
  parts: { key: [string, string]; value: Stored<Part> };
  /** What one save added, by the position of its first entry. */
  log: { key: [string, number]; value: LogEntry[] };
  checkpoints: { key: [string, number]; value: [id: number, world: string, uses?: string[]] };
  assets: { key: [string, string]; value: Asset };
  clips: { key: [string, number]; value: StoredClip };
  /** These two are by a beast's id. */
  beasts: { key: string; value: Beast };
  beastFiles: { key: string; value: string };
}

/** The stores that hold what is in a table. */
export const CONTENTS = ['saves', 'parts', 'log', 'checkpoints', 'assets', 'clips'] as const;
const STORES = ['tables', 'unfinished', 'beasts', 'beastFiles', ...CONTENTS] as const;

export type Transaction<Mode extends IDBTransactionMode = 'readwrite'> = IDBPTransaction<Schema, typeof STORES, Mode>;

type Upgrade = IDBPTransaction<unknown, string[], 'versionchange'>;

/** The schema's version is the number of these. A step that has been released never changes. */
const MIGRATIONS: ((upgrade: Upgrade) => Promise<void>)[] = [
  async ({ db }) => {
    db.createObjectStore('tables', { keyPath: 'id' });
    for (const name of ['saves', 'edits', 'log', 'checkpoints']) db.createObjectStore(name);
  },
  // An old world lists its edits by id, and so reads as one that uses a part for each.
  async (upgrade) => {
    upgrade.db.createObjectStore('unfinished', { keyPath: 'id' });
    const parts = upgrade.db.createObjectStore('parts');
    const saves = upgrade.objectStore('saves');
    for (const [table] of (await saves.getAllKeys()) as [string][]) {
      const edits = (await upgrade.objectStore('edits').getAll(rowsOf(table))) as [id: string, edit: string][];
      await Promise.all(edits.map(([key, text]) => parts.put({ key, text, uses: [] }, [table, key])));
      await saves.put({ ...((await saves.get([table])) as object), uses: edits.map(([key]) => key) }, [table]);
    }
    upgrade.db.deleteObjectStore('edits');
  },
  async ({ db }) => void db.createObjectStore('assets'),
  async ({ db }) => {
    for (const name of ['beasts', 'beastFiles']) db.createObjectStore(name);
  },
  async ({ db }) => void db.createObjectStore('clips'),
];

/** A failure undoes the whole upgrade, and so fails the opening. */
async function migrate(upgrade: Upgrade, version: number): Promise<void> {
  upgrade.done.catch(() => {});
  try {
    for (const step of MIGRATIONS.slice(version)) await step(upgrade);
  } catch {
    // A request that fails has aborted it already.
    if (!upgrade.error) upgrade.abort();
  }
}

/** Sends `close` when the browser has wiped or dropped the database, or a newer page has asked for it. */
export const databaseEvents = new EventTarget();

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function onClose(): void {
  opening = undefined;
  databaseEvents.dispatchEvent(new Event('close'));
}

/** A frozen tab cannot give way to an upgrade. The request waits for it, and until then every use fails. */
const database = (): Promise<IDBPDatabase<Schema>> =>
  (opening ??= new Promise((resolve, reject) => {
    openDB<Schema>('limbo', MIGRATIONS.length, {
      upgrade: (_database, version, _newVersion, upgrade) => void migrate(upgrade as unknown as Upgrade, version),
      blocked: () => reject(new Failure('An older limbo.html is open in another tab. Close that, and reload.')),
      blocking: () => void opening?.then((open) => open.close()).then(onClose),
      terminated: onClose,
    }).then(
      (open) => resolve((opening = Promise.resolve(open))),
      (error: Error) => {
        opening = undefined;
        reject(error);
      },
    );
  }));

/** All the keys of one table. A list sorts after any string or number. */
export const rowsOf = (table: string): IDBKeyRange => IDBKeyRange.bound([table], [table, []]);

export const read = async <T>(work: (transaction: Transaction<'readonly'>) => Promise<T>): Promise<T> =>
  work((await database()).transaction(STORES));

/** Writes all or nothing, and resolves once that is on the disk. */
export async function write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
  const transaction = (await database()).transaction(STORES, 'readwrite', { durability: 'strict' });
  const working = work(transaction).catch((error: unknown) => {
    // A request that fails has aborted it already, with the cause.
    if (transaction.error) throw transaction.error;
    transaction.abort();
    throw error;
  });
  const [result] = await Promise.all([working, transaction.done]);
  return result;
}
