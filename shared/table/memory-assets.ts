import type { Asset } from '../files/assets.ts';
import { markOf } from '../files/parts.ts';
import { checkRoom, isRecent, UPLOAD_KEPT_MS } from './assets.ts';
import type { AssetStore, RecordingStore, Upload } from './store.ts';

/** What the assets of a table in memory need of its host. */
export interface AssetHost {
  nowMs(): number;
  /** Stores a change somewhere that lasts. It is made in memory only once this has resolved. */
  write?(added: Asset[], deleted: string[]): Promise<void>;
}

export class MemoryAssets implements AssetStore {
  #uploads: Upload[] = [];

  constructor(
    readonly files: Map<string, Uint8Array>,
    readonly store: { parts: ReadonlyMap<string, unknown> } & Pick<RecordingStore, 'listRecordedPictures'>,
    readonly host: AssetHost,
  ) {}

  async load(hash: string): Promise<Uint8Array | undefined> {
    return this.files.get(hash);
  }

  async hasUploaded(uploader: string, hash: string): Promise<boolean> {
    const nowMs = this.host.nowMs();
    return this.#uploads.some((each) => each.uploader === uploader && each.hash === hash && isRecent(each, nowMs));
  }

  async add(asset: Asset, uploader: string): Promise<void> {
    const { hash, bytes } = asset;
    const storedBytes = (await this.sweep()) - (this.files.get(hash)?.length ?? 0);
    const upload = { hash, uploader, bytes: bytes.length, atMs: this.host.nowMs() };
    checkRoom(upload, this.#uploads, storedBytes);
    this.#uploads = [...this.#uploads.filter((each) => each.uploader !== uploader || each.hash !== hash), upload];
    await this.host.write?.([asset], []);
    this.files.set(hash, bytes);
  }

  async sweep(): Promise<number> {
    this.#uploads = this.#uploads.filter(({ atMs }) => this.host.nowMs() - atMs < UPLOAD_KEPT_MS);
    const kept = new Set([...(await this.store.listRecordedPictures()), ...this.#uploads.map(({ hash }) => hash)]);
    const unused = [...this.files.keys()].filter((hash) => !kept.has(hash) && !this.store.parts.has(markOf(hash)));
    if (unused.length > 0) await this.host.write?.([], unused);
    for (const hash of unused) this.files.delete(hash);
    return [...this.files.values()].reduce((sum, { length }) => sum + length, 0);
  }
}
