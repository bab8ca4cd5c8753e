import { oneAtATime } from '../../shared/core/queue.ts';
import type { Postcard } from '../../shared/protocol/postcard.ts';
import { loadForPostcard, postcardOf } from '../../shared/table/postcard.ts';
import { clock } from '../clock.ts';
import type { Database } from './database.ts';
import { loadParts, splitKeys } from './parts.ts';
import { readSteadily } from './saves.ts';
import { upgradeOnThread } from './threads.ts';

async function makePostcard(database: Database, table: string, allRaw: boolean): Promise<Postcard> {
  const snapshot = await readSteadily(database, table, async (transaction) => {
    const row = await transaction
      .selectFrom('tables')
      .select(['tick', 'world', 'uses'])
      .where('id', '=', table)
      .executeTakeFirstOrThrow();
    return loadForPostcard({ ...row, uses: splitKeys(row.uses) }, (keys) => loadParts(transaction, table, keys));
  });
  return postcardOf(snapshot, allRaw, { clock, upgrade: upgradeOnThread });
}

const inTurn = oneAtATime();
const waiting = new Map<string, Promise<Postcard>>();

/** One at a time, so that only one world is in memory for them. All who ask for one that is on its way share it. */
export function loadPostcard(database: Database, table: string, allRaw: boolean): Promise<Postcard> {
  const key = `${table} ${allRaw}`;
  let making = waiting.get(key);
  if (!making) {
    making = inTurn(() => makePostcard(database, table, allRaw)).finally(() => waiting.delete(key));
    waiting.set(key, making);
  }
  return making;
}
