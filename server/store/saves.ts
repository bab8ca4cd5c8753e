import { must } from '../../shared/core/collections.ts';
import { readSaved } from '../../shared/core/failure.ts';
import { keysOf, type Part, type Snapshot, type Stored } from '../../shared/files/parts.ts';
import type { CheckpointInfo } from '../../shared/protocol/messages.ts';
import { loadUses } from '../../shared/table/snapshot.ts';
import {
  actionIn,
  droppedCheckpoints,
  type Changes,
  type RecordingStore,
  type Save,
  type StoredTable,
  type TableSource,
  type TableStore,
  type Timeline,
} from '../../shared/table/store.ts';
import { assetsOf } from './assets.ts';
import { batches, locksRows, type Database } from './database.ts';
import { endKeys } from './ended-keys.ts';
import { LeaseLost, type Lease } from './leases.ts';
import { appendLog, loadLog, logLengthOf, recentLog } from './log.ts';
import { deleteParts, listParts, loadParts, splitKeys, writeParts } from './parts.ts';
import { deleteEvenings, lastClipOf, recordingOf, writeClips } from './recording.ts';
import { atomically } from './schema.ts';
import { endEmptySeats, loadSeats, writeSeats } from './seats.ts';
import { inflated } from './zlib.ts';

/** A step is stored as its id, since its action is in its checkpoint's label. Up to format 4 it was stored whole. */
interface Stacks extends Record<'undo' | 'redo', (number | Timeline['undo'][number])[]> {
  nextId: number;
}

const writeStacks = ({ nextId, undo, redo }: Timeline): string =>
  JSON.stringify({ nextId, undo: undo.map(({ id }) => id), redo: redo.map(({ id }) => id) } satisfies Stacks);

function readTimeline(json: string, checkpoints: CheckpointInfo[]): Timeline {
  const { nextId, undo, redo } = JSON.parse(json) as Stacks;
  const labels = new Map(checkpoints.map(({ id, label }) => [id, label]));
  const stepOf = (id: Stacks['undo'][number]): Timeline['undo'][number] =>
    typeof id === 'number' ? { id, action: actionIn(must(labels.get(id), 'a checkpoint')) } : id;
  return { nextId, undo: undo.map(stepOf), redo: redo.map(stepOf), checkpoints };
}

/** The part of a save that lies in its table's own row. */
export const columnsOf = ({
  tick,
  world,
  uses,
  paused,
  speed,
  invitation,
  watchKey,
  receipts,
  timeline,
  game,
}: Stored<Save>) =>
  ({
    tick,
    world,
    uses: uses.join(' '),
    paused: paused ? 1 : 0,
    speed,
    invitation,
    watch_key: watchKey,
    receipts,
    timeline: writeStacks(timeline),
    game: game ?? null,
  }) as const;

export async function writeCheckpoints(
  database: Database,
  table: string,
  checkpoints: CheckpointInfo[],
  worlds: Changes['checkpointWorlds'],
): Promise<void> {
  const rows = checkpoints.slice(checkpoints.length - worlds.size).map((checkpoint) => {
    const { world, uses } = must(worlds.get(checkpoint.id), 'a checkpoint');
    return { table_id: table, ...checkpoint, world, uses: uses.join(' ') };
  });
  for (const batch of batches(rows)) await database.insertInto('checkpoints').values(batch).execute();
}

/** Writes the difference between two saves, with what happened between them, all or nothing. */
export const commit = (
  database: Database,
  { table, fence }: Lease,
  before: Save,
  after: Save,
  changes: Changes,
): Promise<void> =>
  atomically(database, async (transaction) => {
    const { invitation, watch_key, ...columns } = columnsOf({ ...after, uses: keysOf(after.uses) });
    // To set a key, even to what it is, rewrites its index.
    const hasNewKeys = invitation !== before.invitation || watch_key !== before.watchKey;
    const { numUpdatedRows } = await transaction
      .updateTable('tables')
      .set({ ...columns, played: 1, ...(hasNewKeys && { invitation, watch_key }) })
      .where('id', '=', table)
      .where('fence', '=', fence)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) throw new LeaseLost('Another process has taken this table over.');
    await writeParts(transaction, table, changes.newParts);
    await deleteParts(transaction, table, changes.unusedParts);
    await appendLog(transaction, table, changes.entries);
    for (const ids of batches(droppedCheckpoints(before, after)))
      await transaction.deleteFrom('checkpoints').where('table_id', '=', table).where('id', 'in', ids).execute();
    await writeCheckpoints(transaction, table, after.timeline.checkpoints, changes.checkpointWorlds);
    await deleteEvenings(transaction, table, changes.deletedEvenings);
    await writeClips(transaction, table, changes.clips);
    await writeSeats(transaction, before.seats, after.seats);
    await endKeys(transaction, table, changes.endedKeys);
    if (invitation !== before.invitation) await endEmptySeats(transaction, table, 'seatEmpty');
  });

const usesOf = (database: Database, table: string, uses: string, known?: ReadonlyMap<string, Part>): Promise<Part[]> =>
  loadUses(splitKeys(uses), (keys) => loadParts(database, table, keys), known);

async function loadCheckpoint(
  database: Database,
  table: string,
  id: number,
  known?: ReadonlyMap<string, Part>,
): Promise<Snapshot | undefined> {
  const row = await database
    .selectFrom('checkpoints')
    .select(['tick', 'world', 'uses'])
    .where('table_id', '=', table)
    .where('id', '=', id)
    .executeTakeFirst();
  return row && { tick: row.tick, world: inflated(row.world), uses: await usesOf(database, table, row.uses, known) };
}

/** Reads that agree with each other while the table plays on: its next save waits for them. */
export const readSteadily = <T>(
  database: Database,
  table: string,
  read: (transaction: Database) => Promise<T>,
): Promise<T> =>
  atomically(database, async (transaction) => {
    // SQLite has one writer, and no such lock.
    if (locksRows(transaction))
      await transaction.selectFrom('tables').select('id').where('id', '=', table).forShare().execute();
    return read(transaction);
  });

export async function loadTable(database: Database, id: string): Promise<StoredTable> {
  const { name, timeline, paused, uses, game, ...plain } = await database
    .selectFrom('tables')
    .select(['name', 'timeline', 'paused', 'receipts', 'invitation', 'watch_key as watchKey', 'speed'])
    .select(['tick', 'world', 'uses', 'game'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const checkpoints = await database
    .selectFrom('checkpoints')
    .select(['id', 'tick', 'label', 'kind'])
    .where('table_id', '=', id)
    .orderBy('id')
    .execute();
  return {
    id,
    name,
    save: {
      ...plain,
      uses: await usesOf(database, id, uses),
      timeline: readSaved('a timeline', () => readTimeline(timeline, checkpoints)),
      paused: paused === 1,
      game: game ?? undefined,
      seats: await loadSeats(database, id),
    },
    logLength: await logLengthOf(database, id),
    lastClip: await lastClipOf(database, id),
    recent: { gm: await recentLog(database, id, 'gm'), players: await recentLog(database, id, 'players') },
  };
}

/** All of a table's store but its saving, for the one that saves it. */
export const readerOf = (database: Database, id: string): Omit<TableStore, 'commit'> => ({
  ...recordingOf(database, id),
  assets: assetsOf(database, id),
  load: () => loadTable(database, id),
  loadLog: (from) => loadLog(database, id, from),
  loadCheckpoint: (checkpoint, known) => loadCheckpoint(database, id, checkpoint, known),
  loadSeats: () => loadSeats(database, id),
  listParts: () => listParts(database, id),
  async listCheckpointUses() {
    const rows = await database.selectFrom('checkpoints').select('uses').where('table_id', '=', id).execute();
    return rows.map(({ uses }) => splitKeys(uses));
  },
});

/** For anyone else who reads a table. */
export const sourceOf = (database: Database, id: string): TableSource & RecordingStore => ({
  ...recordingOf(database, id),
  assets: assetsOf(database, id),
  load: () => readSteadily(database, id, (steady) => loadTable(steady, id)),
  loadLog: (from) => loadLog(database, id, from),
  loadCheckpoint: (checkpoint, known) =>
    readSteadily(database, id, (steady) => loadCheckpoint(steady, id, checkpoint, known)),
});
