import { Refused } from '../../shared/connection/api.ts';
import type { HostListing, PresetName, TableListing } from '../../shared/protocol/messages.ts';
import { call, fetchFile, fetchPostcard } from './api.ts';
import { storeHostKey } from './route.ts';
import { TableList } from './table-list.ts';

const OLD_LINK =
  'This link no longer opens the host’s page. The server prints the right one when it starts, and “limbo renew-host” makes a new one.';

export const gmAddress = ({ gmKey }: TableListing): string => `#gm=${gmKey}`;

/** A server's tables, as its host sees them. */
export class Hosting extends TableList<HostListing> {
  constructor(public key: string) {
    super();
  }

  list = () =>
    call<HostListing>('tables', this.key).catch((error: unknown) => {
      throw error instanceof Refused && error.status === 403 ? new Refused(OLD_LINK, 403) : error;
    });
  export = ({ gmKey }: TableListing) => fetchFile('export', gmKey);
  postcard = ({ gmKey }: TableListing) => fetchPostcard(gmKey);
  create = async (name: string, scene: PresetName) =>
    gmAddress(await call<TableListing>('tables', this.key, { name, scene }));
  change = (id: string, change: object) => call(`tables/${id}`, this.key, change);
  copy = (id: string) => call(`tables/${id}/copy`, this.key, {});
  import = (file: File) => call('import', this.key, file);
  start = (file: File) => call('start', this.key, file);

  /** Changes one of the server's own settings, and says how that ended. */
  set(setting: 'network' | 'starter-key', body: object, done: string): Promise<boolean> {
    return this.perform(call(setting, this.key, body), done);
  }

  async renewKey(): Promise<void> {
    this.key = (await call<{ key: string }>('host-key', this.key, { renew: true })).key;
    storeHostKey(this.key);
  }
}
