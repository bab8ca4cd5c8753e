// PostgreSQL for Kysely. Nothing is set at start-up or for a whole session, so it works through PgBouncer too.
import {
  CompiledQuery,
  PostgresAdapter,
  PostgresDialect,
  PostgresDriver,
  sql,
  type DatabaseConnection,
  type Dialect,
  type Kysely,
} from 'kysely';
import { Pool, types } from 'pg';

const FROZEN_MS = 5000;
const MIGRATION_LOCK = 2567;

class Driver extends PostgresDriver {
  /** A process that freezes in the middle of a save must not keep the table's row from its next owner. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(
      CompiledQuery.raw(`begin; set local idle_in_transaction_session_timeout = ${FROZEN_MS}`),
    );
  }
}

/** Kysely's own lock lasts for a session. This one opens the migration's transaction early, and ends with it. */
class Adapter extends PostgresAdapter {
  override async acquireMigrationLock(database: Kysely<unknown>): Promise<void> {
    await sql`begin; select pg_advisory_xact_lock(${sql.lit(MIGRATION_LOCK)})`.execute(database);
  }

  override releaseMigrationLock(): Promise<void> {
    return Promise.resolve();
  }
}

export function postgresDialect(url: string): Dialect {
  // Ticks, times and fences are all far below 2^53.
  types.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({
    connectionString: url,
    connectionTimeoutMillis: 10_000,
    query_timeout: 60_000,
    keepAlive: true,
  });
  // A connection that the database has ended fails its next query, which is where that is dealt with.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return Object.assign(new PostgresDialect({ pool }), {
    createDriver: () => new Driver({ pool }),
    createAdapter: () => new Adapter(),
  });
}
