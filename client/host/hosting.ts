import { Refused } from '../../shared/connection/api.ts';
import type { HostListing, TableListing } from '../../shared/protocol/messages.ts';
import { call, fetchFile } from './api.ts';
import { storeHostKey } from './route.ts';
import { TableList } from './table-list.ts';

const OLD_LINK =
  'This link no longer opens the host’s page. The server prints the right one when it starts, and “limbo renew-host” makes a new one.';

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
  post = (path: string, body: object) => call(path, this.key, body);

  async renewKey(): Promise<void> {
    this.key = (await call<{ key: string }>('host-key', this.key, { renew: true })).key;
    storeHostKey(this.key);
  }
}
