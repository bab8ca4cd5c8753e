// Work on whole worlds that cannot be cut into slices, done on another thread so that play goes on.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Damaged, Failure } from '../../shared/core/failure.ts';
import { oneAtATime } from '../../shared/core/queue.ts';
import { allParts, type Snapshot } from '../../shared/files/parts.ts';
import type { Piece, WorldPiece } from '../../shared/files/pieces.ts';
import { loadUses } from '../../shared/table/snapshot.ts';
import { codeOf } from '../system-errors.ts';

/** A smaller world is upgraded in less time than a thread takes to start. */
const LEAST_BYTES_TO_UPGRADE = 50_000;

/** The next chunk of a file, or null at its end; or a world of an older format. */
export type Task = { bytes: Uint8Array | null } | { upgrade: Snapshot };

export type Outcome = { pieces: Piece[] } | { failure: string } | { damage: string };

/** The built file, since a worker cannot load TypeScript even when the server is run from its source. */
export const builtWorker = (name: string): string =>
  join(dirname(createRequire(import.meta.url).resolve('limbo/package.json')), `build/server/store/${name}.js`);

/** An error is thrown by the task that it ends, and must not end the process if it comes between two. */
const startWorker = (): Worker =>
  new Worker(builtWorker('world-worker'), { resourceLimits: { maxOldGenerationSizeMb: 2048 } }).on('error', () => {});

async function ask(worker: Worker, task: Task): Promise<Piece[]> {
  worker.postMessage(task);
  const [outcome] = (await once(worker, 'message').catch((error: unknown) => {
    if (codeOf(error) !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    throw new Failure('The table is too large: one of its worlds does not fit in the server’s memory.');
  })) as [Outcome];
  if ('pieces' in outcome) return outcome.pieces;
  throw 'failure' in outcome ? new Failure(outcome.failure) : new Damaged(outcome.damage);
}

/** Reads an exported table no faster than its pieces are taken. */
export async function* importOnThread(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Piece> {
  let worker: Worker | undefined;
  try {
    for await (const bytes of chunks) yield* await ask((worker ??= startWorker()), { bytes });
    yield* await ask((worker ??= startWorker()), { bytes: null });
  } finally {
    await worker?.terminate();
  }
}

async function upgradeNow(snapshot: Snapshot): Promise<Snapshot> {
  const worker = startWorker();
  try {
    const [{ tick, world, uses, parts }] = (await ask(worker, { upgrade: snapshot })) as [WorldPiece & Piece];
    const byKey = new Map(parts.map((part) => [part.key, part]));
    return { tick, world, uses: await loadUses(uses, async (keys) => keys.flatMap((key) => byKey.get(key) ?? [])) };
  } finally {
    await worker.terminate();
  }
}

const inTurn = oneAtATime();

/** One at a time, since after an update every table that opens needs it. */
export async function upgradeOnThread(snapshot: Snapshot): Promise<Snapshot | undefined> {
  const bytes = [...allParts(snapshot.uses).values()].reduce(
    (sum, { text }) => sum + text.length,
    snapshot.world.length,
  );
  return bytes < LEAST_BYTES_TO_UPGRADE ? undefined : inTurn(() => upgradeNow(snapshot));
}
