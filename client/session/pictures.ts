import { batch, signal, type Signal } from '@preact/signals';
import { sleep } from '../../shared/connection/sleep.ts';
import { showsPicture } from '../../shared/protocol/pictures.ts';
import type { Connection } from './connection.ts';

export interface Picture {
  /** For an `img`. */
  url: string;
  /** For a canvas. */
  image: ImageBitmap;
}

/** A browser opens six lines to a server, and the table needs some of them. */
const FETCHES_AT_ONCE = 4;
/** Each showing draws the whole map again, which would hold up the fetches that are still to come. */
const SHOW_EVERY_MS = 2000;
const RETRY_MS = { first: 500, longest: 60_000 };

/** The pictures that a table's page has fetched, by hash. */
export class Pictures {
  /** Counts up whenever more are shown. */
  readonly loaded = signal(0);
  readonly #pictures = new Map<string, Signal<Picture | undefined>>();
  /** The end of each line of fetches. */
  readonly #lines: Promise<unknown>[] = [];
  #fetches = 0;
  #unanswered = 0;
  readonly #arrived = new Map<Signal<Picture | undefined>, Picture>();
  #showTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly connection: Pick<Connection, 'backend' | 'online' | 'view'>) {}

  /** Undefined until it has arrived. A component that has asked is then drawn again. */
  get(hash: string): Picture | undefined {
    let slot = this.#pictures.get(hash);
    if (!slot) {
      this.#pictures.set(hash, (slot = signal()));
      void this.#load(hash, slot);
    }
    return slot.value;
  }

  async #fetch(hash: string): Promise<Picture | undefined> {
    const line = this.#fetches++ % FETCHES_AT_ONCE;
    const fetching = Promise.resolve(this.#lines[line])
      .then(() => this.connection.backend.fetchPicture(hash))
      .then(async (file) => ({ image: await createImageBitmap(file), url: URL.createObjectURL(file) }))
      .catch(() => undefined);
    this.#lines[line] = fetching;
    this.#unanswered++;
    return fetching.finally(() => this.#unanswered--);
  }

  /** A refusal is tried again too: its creature may have been out of sight for a moment. */
  async #load(hash: string, slot: Signal<Picture | undefined>): Promise<void> {
    const { connection } = this;
    let picture = await this.#fetch(hash);
    for (let waitMs = RETRY_MS.first; !picture; waitMs = Math.min(2 * waitMs, RETRY_MS.longest)) {
      do await sleep(waitMs);
      while (!connection.online.peek());
      if (!showsPicture(connection.view, hash)) return void this.#pictures.delete(hash);
      picture = await this.#fetch(hash);
    }
    this.#arrived.set(slot, picture);
    if (this.#unanswered === 0) this.#show();
    else this.#showTimer ??= setTimeout(() => this.#show(), SHOW_EVERY_MS);
  }

  #show(): void {
    clearTimeout(this.#showTimer);
    this.#showTimer = undefined;
    batch(() => {
      for (const [slot, picture] of this.#arrived) slot.value = picture;
      this.#arrived.clear();
      this.loaded.value += 1;
    });
  }
}
