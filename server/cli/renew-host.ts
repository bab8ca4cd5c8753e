// `limbo renew-host`, for a host whose link is lost or in other hands. A running server follows at once.
import { resolve } from 'node:path';
import { LOOPBACK } from '../http/address.ts';
import { openPostgres, visitDatabase } from '../store/database.ts';
import { renewHostKey } from '../store/settings.ts';
import { checkDatabaseUrl } from './service-urls.ts';

export interface RenewOptions {
  port: number;
  data: string;
  publicUrl?: string;
  database?: string;
}

/** Returns the host's new link. */
export async function renewHost({ port, data, publicUrl, database: postgres }: RenewOptions): Promise<string> {
  if (postgres) checkDatabaseUrl(postgres);
  const database = postgres ? await openPostgres(postgres) : visitDatabase(resolve(data));
  const key = await renewHostKey(database).finally(() => database.destroy());
  return `${publicUrl ?? `http://${LOOPBACK}:${port}`}/#host=${key}`;
}
