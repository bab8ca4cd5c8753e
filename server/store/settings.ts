import { readSaved } from '../../shared/core/failure.ts';
import type { NetworkSettings } from '../../shared/protocol/messages.ts';
import type { Database } from './database.ts';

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
