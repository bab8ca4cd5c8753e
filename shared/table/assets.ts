// Who may upload how much to a table. No answer to a player depends on what else the table has.
import { Failure } from '../core/failure.ts';
import { LIMITS, megabytes } from '../core/limits.ts';
import type { PictureLimits } from '../core/picture.ts';
import { readAsset } from '../files/assets.ts';
import type { Credential } from './host.ts';
import type { AssetStore, Upload } from './store.ts';

/** A little longer than it may be used, so that a command which names it at the last moment is saved first. */
export const UPLOAD_KEPT_MS = LIMITS.uploadMs + 60_000;

export const isRecent = ({ atMs }: Upload, nowMs: number): boolean => nowMs - atMs < LIMITS.uploadMs;

export const GM_UPLOADER = 'gm';

/** Those who can upload. */
export type Uploader = Exclude<Credential, { kind: 'watcher' }>;

export const uploaderOf = (credential: Uploader): string => (credential.kind === 'gm' ? GM_UPLOADER : credential.seat);

const charged = (uploads: Upload[]): number =>
  uploads.reduce((sum, { bytes }) => sum + Math.max(bytes, LIMITS.leastUploadBytes), 0);

/** Fails if there is no room for an upload, after those before it. `storedBytes` is what the table's other assets take. */
export function checkRoom(upload: Upload, earlier: Upload[], storedBytes: number): void {
  const { hash, uploader, bytes, atMs } = upload;
  if (uploader === GM_UPLOADER) {
    if (storedBytes + bytes <= LIMITS.assetBytes) return;
    throw new Failure(
      `A table has room for ${megabytes(LIMITS.assetBytes)} of pictures. One goes an hour after its upload, unless a creature, a place, a note, a plan, a checkpoint or a replay has it.`,
    );
  }
  const isAgain = (each: Upload): boolean => each.uploader === uploader && each.hash === hash;
  const players = [
    upload,
    ...earlier.filter((each) => each.uploader !== GM_UPLOADER && isRecent(each, atMs) && !isAgain(each)),
  ];
  if (charged(players.filter((each) => each.uploader === uploader)) > LIMITS.uploadBytesOfOneSeat)
    throw new Failure(
      `You may upload ${megabytes(LIMITS.uploadBytesOfOneSeat)} of pictures in an hour. Try again later.`,
    );
  if (charged(players) > LIMITS.uploadBytesOfPlayers)
    throw new Failure(
      `A table’s players may upload ${megabytes(LIMITS.uploadBytesOfPlayers)} of pictures in an hour. Try again later.`,
    );
}

export const pictureLimitsOf = ({ kind }: Uploader): PictureLimits =>
  kind === 'gm' ? LIMITS.largePicture : LIMITS.picture;

/** Returns its hash. */
export async function uploadPicture(store: AssetStore, credential: Uploader, bytes: Uint8Array): Promise<string> {
  const asset = readAsset(bytes, pictureLimitsOf(credential));
  await store.add(asset, uploaderOf(credential));
  return asset.hash;
}
