// A table's assets, and who has lately uploaded which. Any process may add one, with the table loaded or not.
import { sql } from 'kysely';
import { LIMITS } from '../../shared/core/limits.ts';
import type { Asset } from '../../shared/files/assets.ts';
import { markOf } from '../../shared/files/parts.ts';
import { checkRoom, UPLOAD_KEPT_MS } from '../../shared/table/assets.ts';
import type { AssetStore } from '../../shared/table/store.ts';
import { locksRows, type Database } from './database.ts';
import { databaseClock } from './leases.ts';
import { atomically } from './schema.ts';

/** One that is there already is written again, which mends it if it was damaged, and takes as long as a new one. */
export async function writeAsset(database: Database, table: string, { hash, bytes }: Asset): Promise<void> {
  await database
    .insertInto('assets')
    .values({ table_id: table, hash, bytes: bytes.length, content: bytes })
    .onConflict((conflict) =>
      conflict.columns(['table_id', 'hash']).doUpdateSet((row) => ({ content: row.ref('excluded.content') })),
    )
    .execute();
}

/** Returns the bytes of all that are left, but for the one with that hash. */
async function sweep(transaction: Database, table: string, butFor = ''): Promise<number> {
  // Uploads, sweeps and saves take turns. SQLite has one writer, and no such lock.
  if (locksRows(transaction))
    await transaction.selectFrom('tables').select('id').where('id', '=', table).forNoKeyUpdate().execute();
  await transaction
    .deleteFrom('uploads')
    .where('table_id', '=', table)
    .where('at_ms', '<=', databaseClock(transaction, -UPLOAD_KEPT_MS))
    .execute();
  const uploaded = transaction.selectFrom('uploads').select('hash').where('table_id', '=', table);
  const mark = transaction
    .selectFrom('parts')
    .select('key')
    .where('table_id', '=', table)
    .where('key', '=', sql<string>`${sql.lit(markOf(''))} || assets.hash`);
  await transaction
    .deleteFrom('assets')
    .where('table_id', '=', table)
    .where('hash', 'not in', uploaded)
    .where('hash', 'not in', transaction.selectFrom('recorded_pictures').select('hash').where('table_id', '=', table))
    .where((row) => row.not(row.exists(mark)))
    .execute();
  const { bytes } = await transaction
    .selectFrom('assets')
    .select(({ fn }) => fn.sum<number | null>('bytes').as('bytes'))
    .where('table_id', '=', table)
    .where('hash', '<>', butFor)
    .executeTakeFirstOrThrow();
  return bytes ?? 0;
}

async function add(transaction: Database, table: string, asset: Asset, uploader: string): Promise<void> {
  const { hash } = asset;
  const bytes = asset.bytes.length;
  const storedBytes = await sweep(transaction, table, hash);
  const earlier = await transaction
    .selectFrom('uploads')
    .select(['hash', 'uploader', 'bytes', 'at_ms as atMs'])
    .where('table_id', '=', table)
    .execute();
  const { atMs } = await transaction.selectNoFrom(databaseClock(transaction).as('atMs')).executeTakeFirstOrThrow();
  checkRoom({ hash, uploader, bytes, atMs }, earlier, storedBytes);
  await writeAsset(transaction, table, asset);
  await transaction
    .insertInto('uploads')
    .values({ table_id: table, hash, uploader, bytes, at_ms: atMs })
    .onConflict((conflict) => conflict.columns(['table_id', 'hash', 'uploader']).doUpdateSet({ at_ms: atMs }))
    .execute();
}

export const assetsOf = (database: Database, table: string): AssetStore => ({
  async load(hash) {
    const row = await database
      .selectFrom('assets')
      .select('content')
      .where('table_id', '=', table)
      .where('hash', '=', hash)
      .executeTakeFirst();
    return row && new Uint8Array(row.content);
  },
  async hasUploaded(uploader, hash) {
    const upload = await database
      .selectFrom('uploads')
      .select('hash')
      .where('table_id', '=', table)
      .where('hash', '=', hash)
      .where('uploader', '=', uploader)
      .where('at_ms', '>', databaseClock(database, -LIMITS.uploadMs))
      .executeTakeFirst();
    return upload !== undefined;
  },
  add: (asset, uploader) => atomically(database, (transaction) => add(transaction, table, asset, uploader)),
  sweep: () => atomically(database, (transaction) => sweep(transaction, table)),
});
