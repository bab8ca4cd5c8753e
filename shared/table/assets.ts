// Who may add a picture to a table, name one and fetch one. No answer to a player depends on what else the table has.
import { z } from 'zod';
import { Failure } from '../core/failure.ts';
import { LIMITS } from '../core/limits.ts';
import type { PictureLimits } from '../core/picture.ts';
import { readAdventure, summaryOf } from '../files/adventure-file.ts';
import { readAsset } from '../files/assets.ts';
import { hashOf } from '../core/hash.ts';
import { pictureHash } from '../gurps/token.ts';
import type { UploadedAdventure } from '../protocol/messages.ts';
import type { Credential, TableHost } from './host.ts';
import { stepByStep } from './slices.ts';
import type { AssetStore, Upload } from './store.ts';

/** A little longer than it may be used, so that a command which names it at the last moment is saved first. */
export const UPLOAD_KEPT_MS = LIMITS.uploadMs + 60_000;

export const isRecent = ({ atMs }: Upload, nowMs: number): boolean => nowMs - atMs < LIMITS.uploadMs;

const GM = 'gm';

/** Those who can upload. */
export type Uploader = Exclude<Credential, { kind: 'watcher' }>;

export const uploaderOf = (credential: Uploader): string => (credential.kind === 'gm' ? GM : credential.seat);

const charged = (uploads: Upload[]): number =>
  uploads.reduce((sum, { bytes }) => sum + Math.max(bytes, LIMITS.leastUploadBytes), 0);

const megabytes = (bytes: number): string => `${bytes / 1024 / 1024} MB`;

/** Fails if there is no room for an upload, after those before it. `storedBytes` is what the table's other assets take. */
export function checkRoom(upload: Upload, earlier: Upload[], storedBytes: number): void {
  const { hash, uploader, bytes, atMs } = upload;
  if (uploader === GM) {
    if (storedBytes + bytes <= LIMITS.assetBytes) return;
    throw new Failure(
      `A table has room for ${megabytes(LIMITS.assetBytes)} of pictures. One goes an hour after its upload, unless a creature, a place, a note, a plan, a checkpoint or a replay has it.`,
    );
  }
  const isAgain = (each: Upload): boolean => each.uploader === uploader && each.hash === hash;
  const players = [upload, ...earlier.filter((each) => each.uploader !== GM && isRecent(each, atMs) && !isAgain(each))];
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

/** Keeps an adventure's pictures and steps for an hour, in which the GM's `addAdventure` may name it by its hash. */
export async function uploadAdventure(
  store: AssetStore,
  clock: TableHost['clock'],
  text: string,
): Promise<UploadedAdventure> {
  const read = await stepByStep(clock, readAdventure(text));
  const bytes = new TextEncoder().encode(JSON.stringify(read.script));
  const hash = hashOf(bytes);
  for (const asset of [...read.assets, { hash, bytes }]) await store.add(asset, GM);
  return { hash, ...summaryOf(read) };
}

/** No picture starts so. */
const isScript = (bytes: Uint8Array): boolean => bytes[0] === '{'.charCodeAt(0);

const naming = z.looseObject({ do: z.literal('addAdventure'), adventure: pictureHash });

/** The same command, with the adventure itself in place of its hash, if it has been uploaded. */
export async function withAdventure(store: AssetStore, command: unknown): Promise<unknown> {
  const { data } = naming.safeParse(command);
  const bytes = data && (await store.load(data.adventure));
  return bytes && isScript(bytes)
    ? { ...data, adventure: JSON.parse(new TextDecoder().decode(bytes)) as unknown }
    : command;
}

/** What is said alike of a picture that does not exist and of one that is secret. */
export const NO_PICTURE = 'There is no such picture for you here. Upload it again.';

/** `isShown` is whether one of the asker's pages shows it. For anyone but the GM, no other is even looked for. */
export async function fetchPicture(
  store: AssetStore,
  credential: Credential,
  hash: string,
  isShown: boolean,
): Promise<Uint8Array | undefined> {
  const mayFetch =
    isShown ||
    credential.kind === 'gm' ||
    (credential.kind === 'player' && (await store.hasUploaded(credential.seat, hash)));
  const bytes = mayFetch ? await store.load(hash) : undefined;
  return bytes && !isScript(bytes) ? bytes : undefined;
}
