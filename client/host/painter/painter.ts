// The page's side of worker.ts.
import { wrap, type Remote } from 'comlink';
import { oneAtATime } from '../../../shared/core/queue.ts';
import type { PresetName } from '../../../shared/protocol/messages.ts';
import type { Postcard } from '../../../shared/protocol/postcard.ts';

/** A `claim` stands for playing, and is no scene that a table can start from. */
export type SceneName = PresetName | 'claim';

/** Both reject where there is no WebGL 2. */
export interface PainterApi {
  /** One frame of raw Limbo, so many seconds into its churning, and how long it took to paint. */
  backdrop(
    width: number,
    height: number,
    resolution: number,
    seconds: number,
  ): Promise<{ frame: ImageBitmap; costMs: number }>;
  picture(of: SceneName | Postcard): Promise<Blob>;
}

/** What a picture is of. A table's `key` changes whenever the table may have. */
export type Subject = SceneName | { key: string; load(): Promise<Postcard> };

export const keyOf = (subject: Subject): string => (typeof subject === 'string' ? subject : subject.key);

export class Painter {
  readonly remote: Remote<PainterApi>;
  readonly #urls = new Map<string, Promise<string | null>>();
  readonly #inTurn = oneAtATime();

  constructor(worker: Worker) {
    this.remote = wrap(worker);
  }

  /** The URL of a picture, or null if none can be made. They are fetched and painted one at a time. */
  urlOf(subject: Subject): Promise<string | null> {
    let url = this.#urls.get(keyOf(subject));
    if (!url) {
      url = this.#inTurn(async () =>
        this.remote.picture(typeof subject === 'string' ? subject : await subject.load()),
      ).then(
        (picture) => URL.createObjectURL(picture),
        () => null,
      );
      this.#urls.set(keyOf(subject), url);
    }
    return url;
  }
}
