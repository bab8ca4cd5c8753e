// A table's clips. They are only ever added, or deleted an evening at a time.
import type { Selectable } from 'kysely';
import { readSaved } from '../../shared/core/failure.ts';
import { CLIPS_AT_ONCE, type RecordingStore, type StoredClip } from '../../shared/table/store.ts';
import type { Database } from './database.ts';
import type { Schema } from './schema.ts';

export async function writeClips(database: Database, table: string, clips: StoredClip[]): Promise<void> {
  if (clips.length === 0) return;
  const rows = clips.map(({ id, reel, evening, atMs, bytes, ...head }) => ({
    table_id: table,
    id,
    reel,
    evening,
    at_ms: atMs,
    logged: head.first[0],
    is_cut: head.backTo ? (1 as const) : (0 as const),
    bytes: bytes.length,
    head: JSON.stringify(head),
    content: bytes,
  }));
  // A save that seemed to fail is tried again, though it may have gone through.
  await database
    .insertInto('clips')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const shown = new Map(
    clips.flatMap(({ evening, pictures }) =>
      pictures.map((hash) => [evening + hash, { table_id: table, evening, hash }]),
    ),
  );
  if (shown.size === 0) return;
  await database
    .insertInto('recorded_pictures')
    .values([...shown.values()])
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Their cuts stay, since those also say what was undone of earlier evenings. */
export async function deleteEvenings(database: Database, table: string, evenings: number[]): Promise<void> {
  if (evenings.length === 0) return;
  await database
    .deleteFrom('clips')
    .where('table_id', '=', table)
    .where('evening', 'in', evenings)
    .where('is_cut', '=', 0)
    .execute();
  await database
    .deleteFrom('recorded_pictures')
    .where('table_id', '=', table)
    .where('evening', 'in', evenings)
    .execute();
}

export async function lastClipOf(database: Database, table: string): Promise<number> {
  const { last } = await database
    .selectFrom('clips')
    .select(({ fn }) => fn.max<number | null>('id').as('last'))
    .where('table_id', '=', table)
    .executeTakeFirstOrThrow();
  return last ?? 0;
}

const clipOf = ({ id, reel, evening, at_ms, head, content }: Selectable<Schema['clips']>): StoredClip => ({
  ...readSaved('a recording', () => JSON.parse(head) as StoredClip),
  id,
  reel,
  evening,
  atMs: at_ms,
  bytes: new Uint8Array(content),
});

export function recordingOf(database: Database, table: string): RecordingStore {
  const own = database.selectFrom('clips').where('table_id', '=', table);
  return {
    listEvenings: () =>
      own
        .select(({ fn }) => [
          'evening',
          'reel',
          fn.min('at_ms').as('fromMs'),
          fn.max('at_ms').as('toMs'),
          fn.min('logged').as('fromLogged'),
          fn.max('id').as('lastId'),
          fn.sum<number>('bytes').as('bytes'),
        ])
        .groupBy(['evening', 'reel'])
        .orderBy('evening')
        .execute(),
    async listRecordedPictures() {
      const rows = await database
        .selectFrom('recorded_pictures')
        .select('hash')
        .distinct()
        .where('table_id', '=', table)
        .execute();
      return rows.map(({ hash }) => hash);
    },
    listCuts: async () => (await own.selectAll().where('is_cut', '=', 1).orderBy('id').execute()).map(clipOf),
    async loadClips(afterId, evening) {
      const some = evening === undefined ? own : own.where('evening', '=', evening);
      return (await some.selectAll().where('id', '>', afterId).orderBy('id').limit(CLIPS_AT_ONCE).execute()).map(
        clipOf,
      );
    },
  };
}
