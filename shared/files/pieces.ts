// A table a piece at a time, which is how it is copied, exported and imported: its log, its checkpoints, its assets, its recording and its present.
import type { LogEntry } from '../core/log.ts';
import type { World } from '../game/world.ts';
import type { Clip } from '../protocol/recording.ts';
import type { Asset } from './assets.ts';
import { allParts, keysOf, storedPart, toSnapshot, type Part, type Snapshot, type Stored } from './parts.ts';

/** A checkpoint that a copy carries over. */
export interface Lasting {
  label: string;
  kind: 'kept' | 'named';
}

/** A whole table in memory. It holds secrets, but no key and no seat. */
export interface TableContents {
  name: string;
  world: World;
  log: LogEntry[];
  checkpoints: (Lasting & { world: World })[];
  assets: Asset[];
}

/** A world, with those of its parts that the world before it did not have. */
export interface WorldPiece extends Stored<Snapshot> {
  parts: Stored<Part>[];
}

/** With the hashes of the pictures that its frames name. */
export type FiledClip = Clip & { pictures: string[] };

/** The one with the table's name is its present, and comes last. */
export type Piece =
  | { log: LogEntry[] }
  | { asset: Asset }
  | { clip: FiledClip }
  | (WorldPiece & Lasting)
  | (WorldPiece & { name: string });

/** The most entries in a piece of the log. */
export const LOG_PIECE = 250;

/** A table whose next piece has not been written for this long is taken to have lost its writer. */
export const ABANDONED_MS = 10 * 60_000;

/** Makes the pieces for worlds that follow one another, each from a snapshot that has its whole root. */
export class WorldPieces {
  /** Those of the last world. */
  parts = new Map<string, Part>();

  next({ tick, world, uses }: Snapshot): WorldPiece {
    const parts = [...allParts(uses, this.parts).values()].map(storedPart);
    this.parts = allParts(uses);
    return { tick, world, uses: keysOf(uses), parts };
  }
}

export function* piecesOf({ name, world, log, checkpoints, assets }: TableContents): Generator<Piece> {
  for (let start = 0; start < log.length; start += LOG_PIECE) yield { log: log.slice(start, start + LOG_PIECE) };
  const worlds = new WorldPieces();
  for (const { label, kind, world: then } of checkpoints) yield { label, kind, ...worlds.next(toSnapshot(then)) };
  for (const asset of assets) yield { asset };
  yield { name, ...worlds.next(toSnapshot(world)) };
}
