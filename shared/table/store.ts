// What is saved of a table, and what it asks of wherever that is kept.
import type { LogEntry, LogLine } from '../core/log.ts';
import type { Asset } from '../files/assets.ts';
import { allParts, keysOf, storedPart, type Part, type Snapshot, type Stored } from '../files/parts.ts';
import type { CheckpointInfo, EndedKey, TableListing } from '../protocol/messages.ts';
import type { Clip, Evening, Reel } from '../protocol/recording.ts';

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
  /** The ids of the characters that it has made, with spaces between them. */
  readonly made: string | null;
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

/** The label of the checkpoint that a step of an undo or a redo goes to, and the action that such a label tells of. */
export const stepLabel = (side: 'Before' | 'After', action: string): string => `${side}: ${action}`;
export const actionIn = (label: string): string => label.replace(/^(Before|After): /, '');

/** All of a table that changes in play. */
export interface Save extends Snapshot, Pick<TableListing, 'game'> {
  paused: boolean;
  speed: number;
  seats: Seats;
  invitation: string;
  watchKey: string;
  timeline: Timeline;
  /** As JSON. */
  receipts: string;
}

/** What has happened since the last save, and is written once. */
export interface Unsaved {
  entries: LogEntry[];
  checkpointWorlds: Map<number, Snapshot>;
  endedKeys: Ending[];
  /** Those whose recordings are to go. */
  deletedEvenings: number[];
}

/** The same as a store is given it. */
export interface Changes extends Omit<Unsaved, 'checkpointWorlds'> {
  /** Those of the last checkpoints in the timeline. */
  checkpointWorlds: Map<number, Stored<Snapshot>>;
  /** The store may have some of them already. */
  newParts: Stored<Part>[];
  unusedParts: string[];
  clips: StoredClip[];
}

export interface PartInfo extends Omit<Stored<Part>, 'text'> {
  bytes: number;
}

/** Whom a line of the log is worded for. */
export type Readers = 'gm' | 'players';

/** All that it takes to open a table. */
export interface StoredTable {
  id: string;
  name: string;
  save: Save;
  /** How many entries its log had when it was loaded. */
  logLength: number;
  /** And the id of its last clip. */
  lastClip: number;
  recent: Record<Readers, LogLine[]>;
}

/** That someone has sent an asset. For a while it is theirs to use, and counts against them, even if it was there already. */
export interface Upload {
  hash: string;
  /** A seat's id, or `gm`. */
  uploader: string;
  bytes: number;
  atMs: number;
}

/** Where one table's assets are kept. Each stays while a recent upload or a part marks it: see `assetMarks`. */
export interface AssetStore {
  load(hash: string): Promise<Uint8Array | undefined>;
  /** Within `LIMITS.uploadMs`. */
  hasUploaded(uploader: string, hash: string): Promise<boolean>;
  /** Sweeps, asks `checkRoom`, and resolves once the asset would outlast a crash. */
  add(asset: Asset, uploader: string): Promise<void>;
  /** Deletes those that nothing keeps, and returns the bytes of the rest. */
  sweep(): Promise<number>;
}

/** Ids count up through both reels, and so are never told to a page. */
export interface StoredClip extends Clip {
  id: number;
  /** The hashes of those that its frames name. */
  pictures: string[];
}

/** What one reel has of an evening. */
export interface StoredEvening extends Evening {
  reel: Reel;
  lastId: number;
  bytes: number;
}

export const CLIPS_AT_ONCE = 50;

/** Each list is oldest first. */
export interface RecordingStore {
  listEvenings(): Promise<StoredEvening[]>;
  listCuts(): Promise<StoredClip[]>;
  /** The hashes of all that it shows. They are kept for as long as it is. */
  listRecordedPictures(): Promise<string[]>;
  /** The next few, of one evening or of all. */
  loadClips(afterId: number, evening?: number): Promise<StoredClip[]>;
}

/** What a copy or an export reads. Each answer is whole, though the table may be saved between two. */
export interface TableSource extends Pick<RecordingStore, 'loadClips' | 'listRecordedPictures'> {
  assets: Pick<AssetStore, 'load'>;
  load(): Promise<Omit<StoredTable, 'recent'>>;
  /** Some entries of the log, after the first `from`. */
  loadLog(from: number): Promise<LogEntry[]>;
  /** Undefined if it has been deleted. A part that is `known` is not read again. */
  loadCheckpoint(id: number, known?: ReadonlyMap<string, Part>): Promise<Snapshot | undefined>;
}

/** Where one table is kept. */
export interface TableStore extends TableSource, RecordingStore {
  assets: AssetStore;
  load(): Promise<StoredTable>;
  /** Every part, some at a time. */
  listParts(): AsyncIterable<PartInfo[]>;
  listCheckpointUses(): Promise<string[][]>;
  /** Seats are made in the store, so that a visitor can be given one by any process, with the table loaded or not. */
  loadSeats(): Promise<Seats>;
  /** Writes all or nothing, and resolves once it would outlast a crash. A checkpoint that `after` lacks can go. */
  commit(before: Save, after: Save, changes: Changes): Promise<void>;
}

/** The last of the lines that these readers may read. */
export const recentLines = (readers: Readers, entries: LogEntry[]): LogLine[] =>
  entries.flatMap((entry) => entry[readers] ?? []).slice(-RECENT_LINES);

/** All of a new table's save but its world. */
export const firstSettings = (
  checkpoints: CheckpointInfo[],
  paused: boolean,
  newKey: () => string,
): Omit<Save, keyof Snapshot> => ({
  paused,
  speed: 1,
  seats: new Map(),
  invitation: newKey(),
  watchKey: newKey(),
  receipts: '{}',
  timeline: { nextId: checkpoints.length, undo: [], redo: [], checkpoints },
});

export const noChanges = (): Changes => ({
  entries: [],
  checkpointWorlds: new Map(),
  endedKeys: [],
  deletedEvenings: [],
  newParts: [],
  unusedParts: [],
  clips: [],
});

/** What a store needs for a save, if it has the parts that the last one used. */
export function changesTo(save: Save, { checkpointWorlds, ...rest }: Unsaved, lastUses: Part[]): Changes {
  const checkpoints = [...checkpointWorlds].filter(([id]) =>
    save.timeline.checkpoints.findLast((each) => each.id === id),
  );
  const uses = [...save.uses, ...checkpoints.flatMap(([, snapshot]) => snapshot.uses)];
  return {
    ...rest,
    clips: [],
    checkpointWorlds: new Map(checkpoints.map(([id, each]) => [id, { ...each, uses: keysOf(each.uses) }])),
    newParts: Array.from(allParts(uses, allParts(lastUses)).values(), storedPart),
    unusedParts: [],
  };
}

/** The ids of the checkpoints that one save had and the next lacks. Both list theirs in order of id. */
export function droppedCheckpoints({ timeline: before }: Save, { timeline: after }: Save): number[] {
  const dropped: number[] = [];
  let next = 0;
  for (const { id } of before === after ? [] : before.checkpoints) {
    if (after.checkpoints[next]?.id === id) next++;
    else dropped.push(id);
  }
  return dropped;
}
