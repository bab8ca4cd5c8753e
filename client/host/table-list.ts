// What a list of tables knows, and the one way in which it acts, wherever the tables are kept.
import { signal } from '@preact/signals';
import { messageOf } from '../../shared/core/failure.ts';
import type { PresetName, TableListing } from '../../shared/protocol/messages.ts';
import type { Postcard } from '../../shared/protocol/postcard.ts';
import type { Subject } from './painter/painter.ts';

export type ListedTable = Pick<TableListing, 'id' | 'name' | 'tick' | 'deleted' | 'game'>;

export type TableChange = { name: string } | { deleted: boolean };

interface Tables {
  tables: ListedTable[];
}

interface Outcome {
  text: string;
  failed: boolean;
}

export abstract class TableList<Listing extends Tables = Tables> {
  readonly listing = signal<Listing | null>(null);
  /** Every failure that has yet to be dismissed, and the last success. */
  readonly outcomes = signal<Outcome[]>([]);

  #refreshes = 0;
  #visits = 0;

  abstract list(): Promise<Listing>;
  abstract export(table: ListedTable): Promise<Blob>;
  abstract postcard(table: ListedTable): Promise<Postcard>;
  /** Returns the address that opens the new table as its GM. */
  abstract create(name: string, scene: PresetName): Promise<string>;
  abstract change(id: string, change: TableChange): Promise<unknown>;
  abstract copy(id: string): Promise<unknown>;
  /** Each makes a table: of an export, and of an adventure. */
  abstract import(file: File): Promise<unknown>;
  abstract start(file: File): Promise<unknown>;

  pictureOf(table: ListedTable): Subject {
    return { key: `${table.id}/${table.tick}/${this.#visits}`, load: () => this.postcard(table) };
  }

  /** For when the user comes back from elsewhere, where any table may have been played. */
  revisit(): Promise<void> {
    this.#visits++;
    return this.refresh();
  }

  async refresh(): Promise<void> {
    const count = ++this.#refreshes;
    try {
      const listing = await this.list();
      // An answer that a later one has overtaken would put back an older list.
      if (count === this.#refreshes) this.listing.value = listing;
    } catch (error) {
      this.tell(messageOf(error), true);
    }
  }

  /** Waits for some work, lists the tables again, and says how it ended. Resolves with whether it was done. */
  async perform(work: Promise<unknown>, done: string): Promise<boolean> {
    const failure = await work.then(() => null, messageOf);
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

  dismissSuccess(): void {
    this.outcomes.value = this.outcomes.value.filter((each) => each.failed);
  }

  dismiss(outcome: Outcome): void {
    this.outcomes.value = this.outcomes.value.filter((each) => each !== outcome);
  }
}
