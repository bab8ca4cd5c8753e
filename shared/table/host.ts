import type { Snapshot } from '../files/parts.ts';
import type { World } from '../game/world.ts';
import type { Address } from '../protocol/messages.ts';
import type { Clock } from './slices.ts';
import type { TableStore } from './store.ts';

/** Whom a host has found a page's key to belong to. */
export type Credential =
  | { kind: 'gm'; table: string }
  | { kind: 'player'; table: string; seat: string }
  | { kind: 'watcher'; table: string; key: string };

/** All that a live table needs from outside. A room, a browser's worker and a scenario each supply one. */
export interface TableHost {
  store: TableStore;
  clock: Clock;
  /** The date, for a recording. Without this, nothing is recorded. */
  dateMs?: () => number;
  /** A key or a salt that nobody could guess. */
  newKey(): string;
  address(): Address;
  /** Hears why the table went back to its last save. It may return words for that which anyone may be shown. */
  onFault(error: unknown): string | undefined;
  /** Brings a world of an older format up to ours on another thread, if it is large enough to need that. */
  upgrade?(snapshot: Snapshot): Promise<Snapshot | undefined>;
  /** Totals that the next rolls are to show, taken from the front. No page can reach them. */
  typedDice?: number[];
  /** Real time counts for nothing: Luck comes back with game time (M3), and no seat is held to a rate. */
  gameTimeOnly?: boolean;
  /** Is shown the world after each second of the running clock or of a skip. A throw is a fault of the table. */
  audit?: (world: World) => void;
}
