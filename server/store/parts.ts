// The parts that a table's save and its checkpoints share.
import type { Part, Stored } from '../../shared/files/parts.ts';
import type { PartInfo } from '../../shared/table/store.ts';
import { batches, ROWS_PER_STATEMENT, type Database } from './database.ts';

export const splitKeys = (uses: string): string[] => (uses ? uses.split(' ') : []);

export async function writeParts(database: Database, table: string, parts: Stored<Part>[]): Promise<void> {
  for (const batch of batches(parts)) {
    await database
      .insertInto('parts')
      .values(
        batch.map(({ key, uses, text }) => ({ table_id: table, key, bytes: text.length, uses: uses.join(' '), text })),
      )
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export async function deleteParts(database: Database, table: string, keys: string[]): Promise<void> {
  for (const batch of batches(keys))
    await database.deleteFrom('parts').where('table_id', '=', table).where('key', 'in', batch).execute();
}

export async function loadParts(database: Database, table: string, keys: string[]): Promise<Stored<Part>[]> {
  const query = database.selectFrom('parts').select(['key', 'uses', 'text']).where('table_id', '=', table);
  const parts: Stored<Part>[] = [];
  for (const batch of batches(keys))
    for (const row of await query.where('key', 'in', batch).execute())
      parts.push({ ...row, uses: splitKeys(row.uses) });
  return parts;
}

export async function* listParts(database: Database, table: string): AsyncGenerator<PartInfo[]> {
  const query = database.selectFrom('parts').select(['key', 'uses', 'bytes']).where('table_id', '=', table);
  for (let last: string | undefined = ''; last !== undefined;) {
    const rows: { key: string; uses: string; bytes: number }[] = await query
      .where('key', '>', last)
      .orderBy('key')
      .limit(ROWS_PER_STATEMENT)
      .execute();
    yield rows.map((row) => ({ ...row, uses: splitKeys(row.uses) }));
    last = rows[ROWS_PER_STATEMENT - 1]?.key;
  }
}
