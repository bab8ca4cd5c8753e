// What the host's page knows, and the one way in which it acts.
import { signal } from '@preact/signals';
import { reasonOf, Refused } from '../../shared/connection/api.ts';
import type { HostListing } from '../../shared/protocol/messages.ts';
import { call } from './api.ts';
import { storeHostKey } from './route.ts';

const OLD_LINK =
  'This link no longer opens the host’s page. The server prints the right one when it starts, and “limbo renew-host” makes a new one.';

export interface Outcome {
  text: string;
  failed: boolean;
}

export class Hosting {
  readonly listing = signal<HostListing | null>(null);
  /** Every failure that has yet to be dismissed, and the last success. */
  readonly outcomes = signal<Outcome[]>([]);

  #refreshes = 0;

  constructor(public key: string) {}

  /** Asks the server for a change, as `perform` does any work. */
  change(path: string, body: Blob | object, done: string): Promise<boolean> {
    return this.perform(() => call(path, this.key, body), done);
  }

  async renewKey(): Promise<void> {
    this.key = (await call<{ key: string }>('host-key', this.key, { renew: true })).key;
    storeHostKey(this.key);
  }

  async refresh(): Promise<void> {
    const count = ++this.#refreshes;
    try {
      const listing = await call<HostListing>('tables', this.key);
      // An answer that a later one has overtaken would put back an older list.
      if (count === this.#refreshes) this.listing.value = listing;
    } catch (error) {
      this.tell(error instanceof Refused && error.status === 403 ? OLD_LINK : reasonOf(error), true);
    }
  }

  /** Does some work, lists the tables again, and says how it ended. Resolves with whether it was done. */
  async perform(work: () => Promise<unknown>, done: string): Promise<boolean> {
    const failure = await work().then(
      () => null,
      (error: unknown) => reasonOf(error),
    );
    // Also after a failure, since a request whose answer was lost may have been carried out.
    await this.refresh();
    this.tell(failure ?? done, failure !== null);
    return failure === null;
  }

  tell(text: string, failed: boolean): void {
    this.outcomes.value = [
      ...this.outcomes.value.filter((each) => each.failed && each.text !== text),
      { text, failed },
    ];
  }

  dismiss(outcome: Outcome): void {
    this.outcomes.value = this.outcomes.value.filter((each) => each !== outcome);
  }
}
