// How tables are laid out in IndexedDB. This is a stored format: to change it, add a step to MIGRATIONS.
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb';
import type { LogEntry } from '../../../shared/core/log.ts';
import type { Save } from '../../../shared/table/store.ts';

export interface TableRow {
  id: string;
  name: string;
  tick: number;
  deleted: boolean;
  createdMs: number;
  /** Counts up each time that the table is opened or deleted. Only the tab that has the latest may save it. */
  fence: number;
}

/** Every key outside `tables` is a list that starts with the table's id. */
interface Schema extends DBSchema {
  tables: { key: string; value: TableRow };
  saves: { key: [string]; value: Omit<Save, 'edits'> };
  edits: { key: [string, string]; value: [id: string, edit: string] };
  /** What one save added, by the position of its first entry. */
  log: { key: [string, number]; value: LogEntry[] };
  checkpoints: { key: [string, number]; value: [id: number, world: string] };
}

export const PARTS = ['saves', 'edits', 'log', 'checkpoints'] as const;
const STORES = ['tables', ...PARTS] as const;

export type Transaction<Mode extends IDBTransactionMode = 'readwrite'> = IDBPTransaction<Schema, typeof STORES, Mode>;

/** The schema's version is the number of these. */
const MIGRATIONS: ((database: IDBPDatabase<Schema>) => void)[] = [
  (database) => {
    database.createObjectStore('tables', { keyPath: 'id' });
    // Not PARTS, which may grow: a step that has been released never changes.
    for (const name of ['saves', 'edits', 'log', 'checkpoints'] as const) database.createObjectStore(name);
  },
];

/** Sends `close` when the browser has wiped or dropped the database, or a newer page has asked for it. */
export const databaseEvents = new EventTarget();

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function onClose(): void {
  opening = undefined;
  databaseEvents.dispatchEvent(new Event('close'));
}

function database(): Promise<IDBPDatabase<Schema>> {
  return (opening ??= openDB<Schema>('limbo', MIGRATIONS.length, {
    upgrade(old, version) {
      for (const migrate of MIGRATIONS.slice(version)) migrate(old);
    },
    blocking: () => void opening?.then((open) => open.close()).then(onClose),
    terminated: onClose,
  }).catch((error: unknown) => {
    opening = undefined;
    throw error;
  }));
}

/** All the keys of one table. A list sorts after any string or number. */
export const keysOf = (table: string): IDBKeyRange => IDBKeyRange.bound([table], [table, []]);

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
