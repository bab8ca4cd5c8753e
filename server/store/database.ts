import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, Migrator, PostgresAdapter, PostgresDialect, SqliteDialect, type SqliteDatabase } from 'kysely';
import { causeOf, codeOf, Failure, messageOf } from '../failure.ts';
import { MIGRATIONS, type Schema } from './schema.ts';
import Sqlite from 'libsql';

export const DATABASE_FILE = 'limbo.sqlite';

const FROZEN_MS = 5000;

export type Database = Kysely<Schema>;

/** libsql aborts the whole process when it is asked to bind a boolean or a Buffer, so only these reach it. */
function bindable(parameters: readonly unknown[]): unknown[] {
  const odd = parameters.findIndex((each) => each !== null && typeof each !== 'string' && typeof each !== 'number');
  if (odd >= 0) throw new TypeError(`The store cannot bind a value of type ${typeof parameters[odd]}.`);
  return [...parameters];
}

function guarded(sqlite: Sqlite.Database, onClose: () => void): SqliteDatabase {
  const statements = new Map<string, Sqlite.Statement>();

  // libsql never resets a statement that found the database locked, and nothing can be committed after that. So the
  // lock is always taken first, by a call that leaves no statement behind.
  function locked<T>(sql: string, work: () => T): T {
    if (sqlite.inTransaction || !/^(insert|update|delete)\b/.test(sql)) return work();
    return sqlite.transaction(work).immediate() as T;
  }

  return {
    get inTransaction() {
      return sqlite.inTransaction;
    },
    close() {
      try {
        // Closing does not do this while any statement is alive, and someone may copy the one file alone.
        sqlite.exec('pragma wal_checkpoint(truncate)');
      } finally {
        sqlite.close();
        onClose();
      }
    },
    prepare(sql) {
      const statement = statements.get(sql) ?? sqlite.prepare(sql);
      // The long ones have a parameter for each row, and so seldom come twice.
      if (sql.length < 300) statements.set(sql, statement);
      return {
        reader: statement.reader,
        all: (parameters) => locked(sql, () => statement.all(bindable(parameters))),
        run: (parameters) => {
          if (sql !== 'begin') return locked(sql, () => statement.run(bindable(parameters)));
          sqlite.exec('begin immediate');
          return { changes: 0, lastInsertRowid: 0 };
        },
        iterate: (parameters) => statement.iterate(bindable(parameters)),
      };
    },
  };
}

/** The files hold keys and the tables' secrets, so they are made for their owner alone before SQLite sees them. */
function openPrivate(path: string): Sqlite.Database {
  writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  return new Sqlite(path);
}

async function migrated(database: Database): Promise<Database> {
  const { error } = await new Migrator({
    db: database,
    provider: { getMigrations: () => Promise.resolve(MIGRATIONS) },
  }).migrateToLatest();
  if (error)
    throw new Error(
      /corrupted migrations/.test(messageOf(error)) ? 'a newer version of Limbo wrote it' : causeOf(error),
    );
  return database;
}

export const locksRows = (database: Database): boolean => database.getExecutor().adapter instanceof PostgresAdapter;

export async function openPostgres(url: string): Promise<Database> {
  const { Pool, types } = await import('pg');
  // Ticks, times and fences are all far below 2^53.
  types.setTypeParser(types.builtins.INT8, Number);
  // A process that freezes in the middle of a save must not keep the table's row from its next owner.
  const pool = new Pool({
    connectionString: url,
    connectionTimeoutMillis: 10_000,
    query_timeout: 60_000,
    keepAlive: true,
    idle_in_transaction_session_timeout: FROZEN_MS,
  });
  // A connection that the database has ended fails its next query, which is where that is dealt with.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  try {
    return await migrated(new Kysely<Schema>({ dialect: new PostgresDialect({ pool }) }));
  } catch (error) {
    throw new Failure(`Cannot use the database: ${causeOf(error)}.`);
  }
}

export async function openDatabase(folder: string): Promise<Database> {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // An open transaction on a second file is a lock that the system lets go of however the process ends.
    const lock = openPrivate(join(folder, 'limbo.lock'));
    lock.exec('pragma busy_timeout = 0; begin exclusive');
    const sqlite = openPrivate(join(folder, DATABASE_FILE));
    sqlite.exec(
      'pragma journal_mode = wal; pragma busy_timeout = 1000; pragma synchronous = full; pragma foreign_keys = on',
    );
    const database = new Kysely<Schema>({
      dialect: new SqliteDialect({ database: guarded(sqlite, () => lock.close()) }),
    });
    return await migrated(database);
  } catch (error) {
    const cause = codeOf(error) === 'SQLITE_BUSY' ? 'another Limbo server is using it' : causeOf(error);
    throw new Failure(`Cannot use the data folder ${folder}: ${cause}. Choose another with --data.`);
  }
}
