// Writing a new table a piece at a time. Until it is whole it has no row in `tables`, and so is unseen.
import { Failure } from '../../../shared/core/failure.ts';
import type { Asset } from '../../../shared/files/assets.ts';
import { ABANDONED_MS, type Piece } from '../../../shared/files/pieces.ts';
import type { CheckpointInfo } from '../../../shared/protocol/messages.ts';
import { withClipsInLots } from '../../../shared/table/copying.ts';
import { firstSettings, noChanges, type Changes } from '../../../shared/table/store.ts';
import { CONTENTS, read, rowsOf, write, type Transaction } from './database.ts';
import { writeAssets, writeChanges } from './store.ts';

// `crypto.randomUUID` is missing on plain http.
export const newKey = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join('');

/** It only deletes, so it works when storage is full. */
export async function erase(transaction: Transaction, id: string): Promise<void> {
  await transaction.objectStore('tables').delete(id);
  await transaction.objectStore('unfinished').delete(id);
  for (const store of CONTENTS) await transaction.objectStore(store).delete(rowsOf(id));
}

/** Erases what a tab was copying or importing when it was closed. */
export async function eraseAbandoned(): Promise<void> {
  const abandoned = async (transaction: Transaction<'readonly' | 'readwrite'>): Promise<{ id: string }[]> =>
    (await transaction.objectStore('unfinished').getAll()).filter(
      ({ writtenMs }) => Date.now() - writtenMs > ABANDONED_MS,
    );
  if ((await read(abandoned)).length === 0) return;
  await write(async (transaction) => {
    for (const { id } of await abandoned(transaction)) await erase(transaction, id);
  });
}

type Pieces = Iterable<Piece> | AsyncIterable<Piece>;
type NameFor = (name: string) => Promise<string>;

async function writeTable(id: string, pieces: Pieces, paused: boolean, nameFor: NameFor): Promise<void> {
  await write((transaction) => transaction.objectStore('unfinished').put({ id, writtenMs: Date.now() }));
  const checkpoints: CheckpointInfo[] = [];
  let logLength = 0;
  const add = (
    changes: Partial<Changes> & { asset?: Asset },
    finish?: (transaction: Transaction) => Promise<unknown>,
  ): Promise<unknown> =>
    write(async (transaction) => {
      const unfinished = transaction.objectStore('unfinished');
      if (!(await unfinished.get(id))) throw new Failure('That took too long, and was given up. Try again.');
      await writeChanges(transaction, id, { ...noChanges(), ...changes }, logLength);
      if (changes.asset) await writeAssets(transaction, id, [changes.asset]);
      await (finish
        ? Promise.all([finish(transaction), unfinished.delete(id)])
        : unfinished.put({ id, writtenMs: Date.now() }));
    });
  for await (const piece of withClipsInLots(pieces)) {
    if ('clips' in piece) {
      await add(piece);
      continue;
    }
    if ('log' in piece) {
      await add({ entries: piece.log });
      logLength += piece.log.length;
      continue;
    }
    if ('asset' in piece) {
      await add(piece);
      continue;
    }
    const { parts: newParts, tick, world, uses } = piece;
    if ('label' in piece) {
      await add({ newParts, checkpointWorlds: new Map([[checkpoints.length, { tick, world, uses }]]) });
      checkpoints.push({ id: checkpoints.length, tick, label: piece.label, kind: piece.kind });
      continue;
    }
    const row = { id, name: await nameFor(piece.name), tick, deleted: false, createdMs: Date.now(), fence: 0 };
    const save = { ...firstSettings(checkpoints, paused, newKey), tick, world, uses };
    await add({ newParts }, (transaction) =>
      Promise.all([transaction.objectStore('tables').put(row), transaction.objectStore('saves').put(save, [id])]),
    );
  }
}

/** Returns the new table's id. If it fails, nothing of the table is left. */
export async function addTable(
  pieces: Pieces,
  paused = true,
  nameFor: NameFor = async (name) => name,
): Promise<string> {
  const id = newKey();
  try {
    await writeTable(id, pieces, paused, nameFor);
    return id;
  } catch (error) {
    // What cannot be erased now will be once it is found abandoned.
    await write((transaction) => erase(transaction, id)).catch(() => {});
    throw error;
  }
}
