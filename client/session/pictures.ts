import { signal } from '@preact/signals';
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
const RETRY_MS = { first: 500, longest: 60_000 };

/** The pictures that a table's page has fetched, by hash. */
export class Pictures {
  /** Counts up whenever one arrives. */
  readonly loaded = signal(0);
  /** Null while it is on its way. */
  readonly #pictures = new Map<string, Picture | null>();
  /** The end of each line of fetches. */
  readonly #lines: Promise<unknown>[] = [];
  #fetches = 0;

  constructor(readonly connection: Pick<Connection, 'backend' | 'online' | 'view'>) {}

  /** Undefined until it has arrived. A component that has asked is then drawn again. */
  get(hash: string): Picture | undefined {
    if (!this.#pictures.has(hash)) void this.#load(hash);
    const picture = this.#pictures.get(hash) ?? undefined;
    if (!picture) void this.loaded.value;
    return picture;
  }

  async #fetch(hash: string): Promise<Picture | null> {
    const line = this.#fetches++ % FETCHES_AT_ONCE;
    const fetching = Promise.resolve(this.#lines[line])
      .then(() => this.connection.backend.fetchPicture(hash))
      .then(async (file) => ({ image: await createImageBitmap(file), url: URL.createObjectURL(file) }))
      .catch(() => null);
    this.#lines[line] = fetching;
    return fetching;
  }

  /** A refusal is tried again too: its creature may have been out of sight for a moment. */
  async #load(hash: string): Promise<void> {
    const { connection } = this;
    this.#pictures.set(hash, null);
    let picture = await this.#fetch(hash);
    for (let waitMs = RETRY_MS.first; !picture; waitMs = Math.min(2 * waitMs, RETRY_MS.longest)) {
      do await new Promise((resolve) => setTimeout(resolve, waitMs));
      while (!connection.online.peek());
      if (!showsPicture(connection.view, hash)) return void this.#pictures.delete(hash);
      picture = await this.#fetch(hash);
    }
    this.#pictures.set(hash, picture);
    this.loaded.value += 1;
  }
}
