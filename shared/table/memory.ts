// A host that keeps a table in memory, and in which nothing depends on chance or on real time.
import type { LogEntry } from '../core/log.ts';
import type { Asset } from '../files/assets.ts';
import { keysOf, toSnapshot, type Part, type Snapshot, type Stored } from '../files/parts.ts';
import { LOG_PIECE, type TableContents } from '../files/pieces.ts';
import type { TableHost } from './host.ts';
import { MemoryAssets, type AssetHost } from './memory-assets.ts';
import { loadUses } from './snapshot.ts';
import {
  changesTo,
  CLIPS_AT_ONCE,
  droppedCheckpoints,
  firstSettings,
  recentLines,
  type Changes,
  type PartInfo,
  type Save,
  type Seats,
  type StoredClip,
  type StoredEvening,
  type StoredTable,
  type TableStore,
} from './store.ts';

/** It keeps parts as text, as any store does, so a table that is opened again shares nothing with the last. */
export class MemoryStore implements TableStore {
  log: LogEntry[] = [];
  clips: StoredClip[] = [];
  readonly parts = new Map<string, Stored<Part>>();
  readonly assets: MemoryAssets;
  readonly #checkpoints = new Map<number, Stored<Snapshot>>();

  constructor(
    readonly name: string,
    public save: Save,
    changes: Changes,
    assets: Asset[],
    host: AssetHost,
  ) {
    this.assets = new MemoryAssets(new Map(assets.map(({ hash, bytes }) => [hash, bytes])), this, host);
    this.#keep(changes);
  }

  #keep({ entries, checkpointWorlds, newParts, unusedParts, clips, deletedEvenings }: Changes): void {
    const gone = new Set(this.clipsIn(deletedEvenings));
    if (gone.size > 0) this.clips = this.clips.filter((clip) => !gone.has(clip));
    for (const clip of clips) this.clips.push(clip);
    for (const entry of entries) this.log.push(entry);
    for (const [id, world] of checkpointWorlds) this.#checkpoints.set(id, world);
    for (const part of newParts) this.parts.set(part.key, part);
    for (const key of unusedParts) this.parts.delete(key);
  }

  /** Those that go with some evenings. Their cuts stay, since those also say what was undone of earlier ones. */
  clipsIn(evenings: number[]): StoredClip[] {
    return evenings.flatMap((each) => this.clips.filter(({ evening, backTo }) => evening === each && !backTo));
  }

  #loadUses(uses: string[], known?: ReadonlyMap<string, Part>): Promise<Part[]> {
    return loadUses(uses, async (keys) => keys.flatMap((key) => this.parts.get(key) ?? []), known);
  }

  /** Makes a seat, if there is none with that id, which is also its key. */
  addSeat(id: string, creature: string | null = null): void {
    const seat = this.save.seats.get(id) ?? { key: id, creature, wants: null, notice: null, made: null };
    this.save = { ...this.save, seats: new Map(this.save.seats).set(id, seat) };
  }

  async load(): Promise<StoredTable> {
    const { name, save, log } = this;
    const logLength = log.length;
    const recent = { gm: recentLines('gm', log), players: recentLines('players', log) };
    return {
      id: name,
      name,
      logLength,
      lastClip: this.clips.at(-1)?.id ?? 0,
      recent,
      save: { ...save, uses: await this.#loadUses(keysOf(save.uses)) },
    };
  }

  async loadLog(from: number): Promise<LogEntry[]> {
    return this.log.slice(from, from + LOG_PIECE);
  }

  async loadCheckpoint(id: number, known?: ReadonlyMap<string, Part>): Promise<Snapshot | undefined> {
    const stored = this.#checkpoints.get(id);
    return stored && { ...stored, uses: await this.#loadUses(stored.uses, known) };
  }

  async listEvenings(): Promise<StoredEvening[]> {
    const evenings = new Map<string, StoredEvening>();
    for (const { id, reel, evening, atMs, first, bytes } of this.clips) {
      const before = evenings.get(reel + evening) ?? { reel, evening, fromMs: atMs, fromLogged: first[0], bytes: 0 };
      evenings.set(reel + evening, { ...before, toMs: atMs, lastId: id, bytes: before.bytes + bytes.length });
    }
    return [...evenings.values()];
  }

  async listRecordedPictures(): Promise<string[]> {
    return [...new Set(this.clips.flatMap(({ pictures }) => pictures))];
  }

  async listCuts(): Promise<StoredClip[]> {
    return this.clips.filter(({ backTo }) => backTo);
  }

  async loadClips(afterId: number, evening?: number): Promise<StoredClip[]> {
    const later = this.clips.filter((each) => each.id > afterId && each.evening === (evening ?? each.evening));
    return later.slice(0, CLIPS_AT_ONCE);
  }

  async loadSeats(): Promise<Seats> {
    return this.save.seats;
  }

  async *listParts(): AsyncGenerator<PartInfo[]> {
    yield Array.from(this.parts.values(), ({ key, uses, text }) => ({ key, uses, bytes: text.length }));
  }

  async listCheckpointUses(): Promise<string[][]> {
    return Array.from(this.#checkpoints.values(), ({ uses }) => uses);
  }

  async commit(before: Save, after: Save, changes: Changes): Promise<void> {
    const added = [...this.save.seats].filter(([id]) => !before.seats.has(id));
    this.save = { ...after, seats: new Map([...after.seats, ...added]) };
    this.#keep(changes);
    for (const id of droppedCheckpoints(before, after)) this.#checkpoints.delete(id);
  }
}

export interface MemoryHost extends TableHost {
  store: MemoryStore;
  /** What its clock says. It stands still until this is changed. */
  nowMs: number;
}

/** For a new, paused table. */
export function memoryHost(contents: TableContents, onFault: TableHost['onFault']): MemoryHost {
  let keys = 0;
  const newKey = (): string => `key-${++keys}`;
  const host: MemoryHost = {
    store: new MemoryStore(contents.name, ...firstSave(contents, newKey), contents.assets, { nowMs: () => host.nowMs }),
    nowMs: 0,
    clock: { nowMs: () => host.nowMs, giveWay: async () => {} },
    newKey,
    address: () => ({ origin: '', localOnly: true }),
    onFault,
  };
  return host;
}

function firstSave({ world, log, checkpoints }: TableContents, newKey: () => string): [Save, Changes] {
  const snapshot = toSnapshot(world);
  const snapshots = checkpoints.map((each) => toSnapshot(each.world));
  const infos = checkpoints.map(({ label, kind, world: { tick } }, id) => ({ id, tick, label, kind }));
  const unsaved = { entries: log, checkpointWorlds: new Map(snapshots.entries()), endedKeys: [], deletedEvenings: [] };
  const save = { ...snapshot, ...firstSettings(infos, true, newKey) };
  return [save, changesTo(save, unsaved, [])];
}
