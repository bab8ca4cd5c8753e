// A host that keeps a table in memory, and in which nothing depends on chance or on real time.
import { must } from '../core/collections.ts';
import type { LogEntry } from '../core/log.ts';
import type { TableContents } from '../files/table-file.ts';
import type { TableHost } from './host.ts';
import {
  firstSave,
  recentLines,
  type Changes,
  type Save,
  type Seats,
  type StoredTable,
  type TableStore,
} from './store.ts';

export class MemoryStore implements TableStore {
  log: LogEntry[] = [];
  readonly #checkpoints = new Map<number, string>();

  constructor(
    readonly name: string,
    public save: Save,
    changes: Changes,
  ) {
    this.#keep(changes);
  }

  #keep({ entries, checkpointWorlds }: Changes): void {
    for (const entry of entries) this.log.push(entry);
    for (const [id, world] of checkpointWorlds) this.#checkpoints.set(id, world);
  }

  /** Makes a seat, if there is none with that id, which is also its key. */
  addSeat(id: string, creature: string | null = null): void {
    const seat = this.save.seats.get(id) ?? { key: id, creature, wants: null, notice: null };
    this.save = { ...this.save, seats: new Map(this.save.seats).set(id, seat) };
  }

  async load(): Promise<StoredTable> {
    const { name, save, log } = this;
    return { id: name, name, save, recent: { gm: recentLines('gm', log), players: recentLines('players', log) } };
  }

  async loadLog(): Promise<LogEntry[]> {
    return [...this.log];
  }

  async loadCheckpoint(id: number): Promise<string> {
    return must(this.#checkpoints.get(id), 'a checkpoint');
  }

  async loadSeats(): Promise<Seats> {
    return this.save.seats;
  }

  async commit(before: Save, after: Save, changes: Changes): Promise<void> {
    const added = [...this.save.seats].filter(([id]) => !before.seats.has(id));
    this.save = { ...after, seats: new Map([...after.seats, ...added]) };
    this.#keep(changes);
    if (after.timeline === before.timeline) return;
    const kept = new Set(after.timeline.checkpoints.map(({ id }) => id));
    for (const id of this.#checkpoints.keys()) if (!kept.has(id)) this.#checkpoints.delete(id);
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
  const compressor = { compress: String, decompress: String };
  const host: MemoryHost = {
    store: new MemoryStore(contents.name, ...firstSave(contents, true, compressor, newKey)),
    compressor,
    nowMs: 0,
    clock: { nowMs: () => host.nowMs, giveWay: async () => {} },
    newKey,
    address: () => ({ origin: '', localOnly: true }),
    onFault,
  };
  return host;
}
