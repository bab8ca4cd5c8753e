// What a server keeps that belongs to no table.
import { Failure, readSaved } from '../../shared/core/failure.ts';
import type { NetworkSettings } from '../../shared/protocol/messages.ts';
import type { Database } from './database.ts';
import { newKey } from './keys.ts';

type Setting = 'network' | 'host key' | 'starter key';

const load = async (database: Database, name: Setting): Promise<string | undefined> =>
  (await database.selectFrom('settings').select('value').where('name', '=', name).executeTakeFirst())?.value;

async function save(database: Database, name: Setting, value: string): Promise<void> {
  await database
    .insertInto('settings')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}

export async function loadNetworkSettings(database: Database): Promise<NetworkSettings | undefined> {
  const text = await load(database, 'network');
  return text === undefined ? undefined : readSaved('the network settings', () => JSON.parse(text) as NetworkSettings);
}

export const saveNetworkSettings = (database: Database, settings: NetworkSettings): Promise<void> =>
  save(database, 'network', JSON.stringify(settings));

/** Returns the host's key, making it on a first start. It writes its row, so transactions that call it take turns. */
export async function lockHostKey(transaction: Database): Promise<string> {
  const { value } = await transaction
    .insertInto('settings')
    .values({ name: 'host key', value: newKey() })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ name: 'host key' }))
    .returning('value')
    .executeTakeFirstOrThrow();
  return value;
}

/** Returns the host's new key. The old one opens nothing from now on. */
export async function renewHostKey(database: Database): Promise<string> {
  if (!(await load(database, 'host key')))
    throw new Failure('No server has used this database yet, so it has no host.');
  const key = newKey();
  await save(database, 'host key', key);
  return key;
}

export const loadStarterKey = async (database: Database): Promise<string | null> =>
  (await load(database, 'starter key')) ?? null;

/** Either way, the last one opens nothing from now on. */
export async function setStarterKey(database: Database, isOn: boolean): Promise<void> {
  if (isOn) await save(database, 'starter key', newKey());
  else await database.deleteFrom('settings').where('name', '=', 'starter key').execute();
}
