import { z } from 'zod';
import { hashOf } from '../core/hash.ts';
import { readAdventure, summaryOf } from '../files/adventure-file.ts';
import { pictureHash } from '../gurps/token.ts';
import type { UploadedAdventure } from '../protocol/messages.ts';
import { GM_UPLOADER } from './assets.ts';
import { stepByStep, type Clock } from './slices.ts';
import type { AssetStore } from './store.ts';

/** Keeps an adventure's pictures and steps for an hour, in which the GM's `addAdventure` may name it by its hash. */
export async function uploadAdventure(store: AssetStore, clock: Clock, text: string): Promise<UploadedAdventure> {
  const read = await stepByStep(clock, readAdventure(text));
  const bytes = new TextEncoder().encode(JSON.stringify(read.script));
  const hash = hashOf(bytes);
  for (const asset of [...read.assets, { hash, bytes }]) await store.add(asset, GM_UPLOADER);
  return { hash, ...summaryOf(read) };
}

/** No picture starts so. */
export const isScript = (bytes: Uint8Array): boolean => bytes[0] === '{'.charCodeAt(0);

const naming = z.looseObject({ do: z.literal('addAdventure'), adventure: pictureHash });

/** The same command, with the adventure itself in place of its hash, if it has been uploaded. */
export async function withAdventure(store: AssetStore, command: unknown): Promise<unknown> {
  const { data } = naming.safeParse(command);
  const bytes = data && (await store.load(data.adventure));
  return bytes && isScript(bytes)
    ? { ...data, adventure: JSON.parse(new TextDecoder().decode(bytes)) as unknown }
    : command;
}
