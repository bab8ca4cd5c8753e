// Tables, seats and the keys that open them. None of this is part of a world.
import { randomBytes } from 'node:crypto';
import type { World } from '../../shared/game.ts';
import { LIMITS } from '../../shared/protocol/limits.ts';
import type { TableListing } from '../../shared/protocol/messages.ts';
import { Failure } from '../failure.ts';
import type { Database } from './database.ts';
import { writeEdits } from './saves.ts';
import { freeze } from './snapshot.ts';

const EMPTY_SEAT_LIFE_MS = 3_600_000;

export const newKey = (): string => randomBytes(18).toString('base64url');
const newId = (): string => randomBytes(6).toString('hex');

export type Pass = { kind: 'gm'; table: string } | { kind: 'player'; table: string; seat: string };
export type Grant = Pass | { kind: 'host' } | { kind: 'invitation'; table: string };

export async function hostKey(database: Database): Promise<string> {
  const row = await database.selectFrom('settings').select('value').where('name', '=', 'host key').executeTakeFirst();
  if (row) return row.value;
  const value = newKey();
  await database.insertInto('settings').values({ name: 'host key', value }).execute();
  return value;
}

/** What a key opens, if anything. */
export async function grantOf(database: Database, key: string): Promise<Grant | null> {
  const seat = await database.selectFrom('seats').select(['id', 'table_id']).where('key', '=', key).executeTakeFirst();
  if (seat) return { kind: 'player', table: seat.table_id, seat: seat.id };
  for (const [column, kind] of [
    ['gm_key', 'gm'],
    ['invitation', 'invitation'],
  ] as const) {
    const table = await database.selectFrom('tables').select('id').where(column, '=', key).executeTakeFirst();
    if (table) return { kind, table: table.id };
  }
  const host = await database.selectFrom('settings').select('name').where('value', '=', key).executeTakeFirst();
  return host?.name === 'host key' ? { kind: 'host' } : null;
}

export const listTables = (database: Database): Promise<TableListing[]> =>
  database
    .selectFrom('tables')
    .select(['id', 'name', 'tick', 'gm_key as gmKey', 'invitation'])
    .orderBy('created_at')
    .execute();

export const createTable = (database: Database, name: string, world: World, paused: boolean): Promise<TableListing> =>
  database.transaction().execute(async (transaction) => {
    if ((await listTables(transaction)).length >= LIMITS.tables) {
      throw new Failure(`A server has room for ${LIMITS.tables} tables.`);
    }
    const snapshot = freeze(world);
    const { gmKey, ...listing } = { id: newId(), name, tick: world.tick, gmKey: newKey(), invitation: newKey() };
    await transaction
      .insertInto('tables')
      .values({
        ...listing,
        gm_key: gmKey,
        created_at: Date.now(),
        paused: paused ? 1 : 0,
        speed: 1,
        played: 0,
        world: snapshot.world,
      })
      .execute();
    await writeEdits(transaction, listing.id, new Map(), snapshot.edits);
    return { ...listing, gmKey };
  });

/** After a restart, no game goes on until its GM says so. */
export async function pausePlayedTables(database: Database): Promise<void> {
  await database.updateTable('tables').set({ paused: 1 }).where('played', '=', 1).execute();
}

/** Returns the new seat's key. A full table first gives up the seats of visitors who never picked a character. */
export const createSeat = (database: Database, table: string): Promise<string> =>
  database.transaction().execute(async (transaction) => {
    const seats = await transaction.selectFrom('seats').select('id').where('table_id', '=', table).execute();
    if (seats.length >= LIMITS.seats) {
      const { numDeletedRows } = await transaction
        .deleteFrom('seats')
        .where('table_id', '=', table)
        .where('creature', 'is', null)
        .where('created_at', '<', Date.now() - EMPTY_SEAT_LIFE_MS)
        .executeTakeFirstOrThrow();
      if (numDeletedRows === 0n) throw new Failure(`All ${LIMITS.seats} seats at this table are taken.`);
    }
    const key = newKey();
    await transaction
      .insertInto('seats')
      .values({ id: newId(), table_id: table, key, created_at: Date.now(), creature: null })
      .execute();
    return key;
  });
