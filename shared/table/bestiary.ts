// The creatures and groups that all of a host's tables share. Each is kept as an adventure's file.
import { Failure } from '../core/failure.ts';
import { hashOf } from '../core/hash.ts';
import { LIMITS, megabytes, tooLarge } from '../core/limits.ts';
import { decodeText } from '../core/text-file.ts';
import { readAdventure, summaryOf } from '../files/adventure-file.ts';
import type { Beast } from '../protocol/messages.ts';
import { stepByStep, type Clock } from './slices.ts';

export interface BestiaryStore {
  list(): Promise<Beast[]>;
  load(id: string): Promise<string | undefined>;
  /** One that is there already stays as it is. */
  add(beast: Beast, file: string): Promise<void>;
  remove(id: string): Promise<void>;
}

export async function addBeast(store: BestiaryStore, clock: Clock, bytes: Uint8Array): Promise<Beast> {
  if (bytes.length > LIMITS.beastBytes) throw new Failure(tooLarge(LIMITS.beastBytes));
  const file = decodeText(bytes);
  const summary = summaryOf(await stepByStep(clock, readAdventure(file)));
  const beast = { id: hashOf(bytes), bytes: bytes.length, ...summary };
  const all = [beast, ...(await store.list()).filter(({ id }) => id !== beast.id)];
  if (all.length > LIMITS.beasts || all.reduce((sum, each) => sum + each.bytes, 0) > LIMITS.bestiaryBytes)
    throw new Failure(
      `The bestiary has room for ${LIMITS.beasts} entries and ${megabytes(LIMITS.bestiaryBytes)}. Delete some.`,
    );
  await store.add(beast, file);
  return beast;
}

export async function loadBeast(store: BestiaryStore, id: string): Promise<string> {
  const file = await store.load(id);
  if (file === undefined) throw new Failure('That is no longer in the bestiary.');
  return file;
}
