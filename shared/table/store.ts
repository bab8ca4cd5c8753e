// What is saved of a table, and what it asks of wherever that is kept.
import type { LogEntry, LogLine } from '../core/log.ts';
import type { TableContents } from '../files/table-file.ts';
import type { CheckpointInfo, EndedKey } from '../protocol/messages.ts';
import { fromSnapshot, pack, toSnapshot, unpack, type Compressor, type Snapshot } from './snapshot.ts';

/** How much of the log someone who joins is sent. */
export const RECENT_LINES = 200;

/** Replaced on each change, never changed in place. */
export interface Seat {
  readonly key: string;
  readonly creature: string | null;
  /** Another seat's character, which this one has asked the GM for. */
  readonly wants: string | null;
  /** What the GM did to it, until its player has read that. */
  readonly notice: string | null;
}

/** By id, oldest first. */
export type Seats = Map<string, Seat>;

/** A key that has stopped working. */
export interface Ending {
  key: string;
  cause: EndedKey['cause'];
}

/** Replaced on each change, never changed in place. */
export interface Timeline {
  nextId: number;
  /** The checkpoints to go to, the next one last, each with the action that lies between. */
  undo: { id: number; action: string }[];
  redo: { id: number; action: string }[];
  checkpoints: CheckpointInfo[];
}

/** All of a table that changes in play. */
export interface Save extends Snapshot {
  paused: boolean;
  speed: number;
  seats: Seats;
  invitation: string;
  watchKey: string;
  timeline: Timeline;
  /** As JSON. */
  receipts: string;
}

/** What is written once, and so is not part of a save. */
export interface Changes {
  entries: LogEntry[];
  checkpointWorlds: Map<number, string>;
  endedKeys: Ending[];
}

/** Whom a line of the log is worded for. */
export type Readers = 'gm' | 'players';

/** All that it takes to open a table. */
export interface StoredTable {
  id: string;
  name: string;
  save: Save;
  recent: Record<Readers, LogLine[]>;
}

/** Where one table is kept. */
export interface TableStore {
  load(): Promise<StoredTable>;
  /** The whole log, oldest first. */
  loadLog(): Promise<LogEntry[]>;
  /** A checkpoint's world, as it was given in `Changes`. */
  loadCheckpoint(id: number): Promise<string>;
  /** Seats are made in the store, so that a visitor can be given one by any process, with the table loaded or not. */
  loadSeats(): Promise<Seats>;
  /** Writes all or nothing, and resolves once it would outlast a crash. A checkpoint that `after` lacks can go. */
  commit(before: Save, after: Save, changes: Changes): Promise<void>;
}

/** The last of the lines that these readers may read. */
export const recentLines = (readers: Readers, entries: LogEntry[]): LogLine[] =>
  entries.flatMap((entry) => entry[readers] ?? []).slice(-RECENT_LINES);

/** What a store writes to make a new table. */
export const firstSave = (
  { world, log, checkpoints }: TableContents,
  paused: boolean,
  compressor: Compressor,
  newKey: () => string,
): [Save, Changes] => [
  {
    ...toSnapshot(world),
    paused,
    speed: 1,
    seats: new Map(),
    invitation: newKey(),
    watchKey: newKey(),
    receipts: '{}',
    timeline: {
      nextId: checkpoints.length,
      undo: [],
      redo: [],
      checkpoints: checkpoints.map(({ label, kind, world: { tick } }, id) => ({ id, tick, label, kind })),
    },
  },
  {
    entries: log,
    checkpointWorlds: new Map(checkpoints.map((each, id) => [id, pack(each.world, compressor)])),
    endedKeys: [],
  },
];

/** Reads a table for a copy or an export. The store must not be written to meanwhile. */
export async function contentsOf(store: Omit<TableStore, 'commit'>, compressor: Compressor): Promise<TableContents> {
  const { name, save } = await store.load();
  const checkpoints: TableContents['checkpoints'] = [];
  for (const { id, label, kind } of save.timeline.checkpoints)
    if (kind !== 'auto') checkpoints.push({ label, kind, world: unpack(await store.loadCheckpoint(id), compressor) });
  const log = (await store.loadLog()).map(({ gm, players }) => ({ gm, players }));
  return { name, world: fromSnapshot(save), log, checkpoints };
}
