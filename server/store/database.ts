import { join } from 'node:path';
import { Kysely, Migrator, PostgresAdapter, SqliteDialect } from 'kysely';
import { Failure, messageOf } from '../../shared/core/failure.ts';
import { causeOf } from '../system-errors.ts';
import {
  DATABASE_FILE,
  folderFailure,
  isUnused,
  lockFolder,
  openExisting,
  openPrivate,
  requireUsed,
} from './data-folder.ts';
import { MIGRATIONS, type Schema } from './schema.ts';
import { guarded } from './sqlite.ts';
import type Sqlite from 'libsql';

export type Database = Kysely<Schema>;

async function migrated(database: Database): Promise<Database> {
  const { error } = await new Migrator({
    db: database,
    provider: { getMigrations: () => Promise.resolve(MIGRATIONS) },
  }).migrateToLatest();
  if (!error) return database;
  throw /corrupted migrations/.test(messageOf(error)) ? new Error('a newer version of Limbo wrote it') : error;
}

export const locksRows = (database: Database): boolean => database.getExecutor().adapter instanceof PostgresAdapter;

export async function openPostgres(url: string): Promise<Database> {
  const { postgresDialect } = await import('./postgres.ts');
  try {
    return await migrated(new Kysely<Schema>({ dialect: postgresDialect(url) }));
  } catch (error) {
    throw new Failure(`Cannot use the database: ${causeOf(error)}.`);
  }
}

function connect(sqlite: Sqlite.Database, onClose: () => void): Database {
  // Without fullfsync, macOS leaves a commit in the drive's cache, where a power cut loses it.
  sqlite.exec(
    `pragma fullfsync = on; pragma journal_mode = wal; pragma busy_timeout = 1000; pragma synchronous = full;
     pragma foreign_keys = on`,
  );
  return new Kysely<Schema>({ dialect: new SqliteDialect({ database: guarded(sqlite, onClose) }) });
}

/** Opens a data folder for the one server that uses it. Only a folder that has never held tables gets a new database. */
export async function openDatabase(folder: string): Promise<Database> {
  try {
    const unlock = lockFolder(folder);
    const open = isUnused(folder) ? openPrivate : openExisting;
    return await migrated(connect(open(join(folder, DATABASE_FILE)), unlock));
  } catch (error) {
    throw folderFailure(folder, error);
  }
}

/** Opens a data folder as it is, for a command that may run beside its server. */
export function visitDatabase(folder: string): Database {
  requireUsed(folder);
  try {
    return connect(openExisting(join(folder, DATABASE_FILE)), () => {});
  } catch (error) {
    throw folderFailure(folder, error);
  }
}

// SQLite and PostgreSQL both cap the parameters of one statement.
export const ROWS_PER_STATEMENT = 500;

export function* batches<T>(rows: T[]): Generator<T[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT)
    yield rows.slice(start, start + ROWS_PER_STATEMENT);
}
