// The other end of threads.ts: it reads one exported table, or upgrades one world.
import { parentPort } from 'node:worker_threads';
import { Damaged, Failure } from '../../shared/core/failure.ts';
import { toSnapshot } from '../../shared/files/parts.ts';
import { WorldPieces, type Piece } from '../../shared/files/pieces.ts';
import { pieceReader } from '../../shared/files/table-reader.ts';
import { fromSnapshot } from '../../shared/table/snapshot.ts';
import type { Outcome, Task } from './threads.ts';

const read = pieceReader();

const piecesFor = (task: Task): Piece[] =>
  'bytes' in task
    ? read(task.bytes)
    : [{ name: '', ...new WorldPieces().next(toSnapshot(fromSnapshot(task.upgrade))) }];

function outcomeOf(task: Task): Outcome {
  try {
    return { pieces: piecesFor(task) };
  } catch (error) {
    if (error instanceof Failure) return { failure: error.message };
    if (error instanceof Damaged) return { damage: error.message };
    throw error;
  }
}

parentPort?.on('message', (task: Task) => parentPort?.postMessage(outcomeOf(task)));
