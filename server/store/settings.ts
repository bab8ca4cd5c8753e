import { readSaved } from '../../shared/core/failure.ts';
import type { NetworkSettings } from '../../shared/protocol/messages.ts';
import type { Database } from './database.ts';
import { newKey } from './keys.ts';
import { atomically } from './schema.ts';

export async function loadNetworkSettings(database: Database): Promise<NetworkSettings | undefined> {
  const row = await database.selectFrom('settings').select('value').where('name', '=', 'network').executeTakeFirst();
  return row && readSaved('the network settings', () => JSON.parse(row.value) as NetworkSettings);
}

export async function saveNetworkSettings(database: Database, settings: NetworkSettings): Promise<void> {
  const value = JSON.stringify(settings);
  await database
    .insertInto('settings')
    .values({ name: 'network', value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}

export const STARTER_KEY = 'starter key';

export async function loadStarterKey(database: Database): Promise<string | null> {
  const row = await database.selectFrom('settings').select('value').where('name', '=', STARTER_KEY).executeTakeFirst();
  return row?.value ?? null;
}

/** Either way, the last one opens nothing from now on. */
export const setStarterKey = (database: Database, isOn: boolean): Promise<void> =>
  atomically(database, async (transaction) => {
    await transaction.deleteFrom('settings').where('name', '=', STARTER_KEY).execute();
    if (isOn) await transaction.insertInto('settings').values({ name: STARTER_KEY, value: newKey() }).execute();
  });
