// libsql for Kysely, kept from the things that make it abort the process or hide an error.
import { isUtf8 } from 'node:buffer';
import type { SqliteDatabase } from 'kysely';
import { Damaged } from '../../shared/core/failure.ts';
import type Sqlite from 'libsql';

const isBindable = (value: unknown): boolean =>
  value === null || typeof value === 'string' || typeof value === 'number' || value instanceof Uint8Array;

/** libsql aborts when it is asked to bind a boolean, or bytes that are not in a list. */
function bindable(parameters: readonly unknown[]): unknown[] {
  const odd = parameters.findIndex((each) => !isBindable(each));
  if (odd >= 0) throw new TypeError(`The store cannot bind a value of type ${typeof parameters[odd]}.`);
  return [...parameters];
}

/** It also aborts on text that is not UTF-8, as damaged text seldom is. So text is read as bytes, and decoded here. */
function withTextAsBytes(sqlite: Sqlite.Database, sql: string): Sqlite.Statement {
  const statement = sqlite.prepare(sql);
  if (!sql.startsWith('select')) return statement;
  const columns = statement
    .columns()
    .map(({ name }) => `iif(typeof("${name}") = 'text', cast("${name}" as blob), "${name}") as "${name}"`);
  return sqlite.prepare(`select ${columns.join()} from (${sql})`);
}

export function textOf(bytes: ArrayBuffer): string {
  if (!isUtf8(bytes)) throw new Damaged('some of its text cannot be read');
  return Buffer.from(bytes).toString();
}

/** The store's one column of bytes. Any others that are read are text. */
const BYTES_COLUMN = 'content';

function decoded(row: unknown): unknown {
  const fields = row as Record<string, unknown>;
  for (const [name, value] of Object.entries(fields))
    if (value instanceof ArrayBuffer && name !== BYTES_COLUMN) fields[name] = textOf(value);
  return fields;
}

export function guarded(sqlite: Sqlite.Database, onClose: () => void): SqliteDatabase {
  const statements = new Map<string, Sqlite.Statement>();

  // After a full disk SQLite has rolled back by itself, and a second rollback would fail and hide the cause.
  const rollBack = (): unknown => sqlite.inTransaction && sqlite.exec('rollback');

  // libsql never resets a statement that found the database locked, and nothing can be committed after that. So the
  // lock is always taken first, by a call that leaves no statement behind.
  function locked<T>(sql: string, work: () => T): T {
    if (sqlite.inTransaction || !/^(insert|update|delete)\b/.test(sql)) return work();
    sqlite.exec('begin immediate');
    try {
      const result = work();
      sqlite.exec('commit');
      return result;
    } finally {
      rollBack();
    }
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
      const statement = statements.get(sql) ?? withTextAsBytes(sqlite, sql);
      // The long ones have a parameter for each row, and so seldom come twice.
      if (sql.length < 300) statements.set(sql, statement);
      return {
        reader: statement.reader,
        all: (parameters) => locked(sql, () => statement.all(bindable(parameters))).map(decoded),
        run: (parameters) => {
          if (sql === 'begin') sqlite.exec('begin immediate');
          else if (sql === 'rollback') rollBack();
          else return locked(sql, () => statement.run(bindable(parameters)));
          return { changes: 0, lastInsertRowid: 0 };
        },
        *iterate(parameters) {
          for (const row of statement.iterate(bindable(parameters))) yield decoded(row);
        },
      };
    },
  };
}
