// What passes between a page and the server.
import type { LogLine } from '../core/log.ts';
import type { GameOrder } from '../game.ts';
import type { Preview, Refusal } from '../gurps/command.ts';
import type { SheetFields } from '../gurps/sheet.ts';
import type { Place } from '../space/leg.ts';
import type { Point } from '../space/vector.ts';
import { readPatches, type Patch } from './patch.ts';
import type { View } from './view.ts';

export const SCENE_NAMES = ['raw', 'haven', 'journey', 'ambush', 'fight'] as const;
export type SceneName = (typeof SCENE_NAMES)[number];

/** Orders about the table rather than the world in it. */
export type TableOrder =
  | { do: 'run'; speed: number }
  | { do: 'pause' | 'toReroll' | 'undo' | 'redo' | 'renew' | 'leave' }
  | { do: 'pass' | 'skip'; seconds: number }
  | { do: 'checkpoint'; name: string }
  | { do: 'rewind'; to: number }
  | { do: 'override'; roll: string; total: number }
  | { do: 'sit' | 'viewAs'; creature: string | null }
  | { do: 'assign'; seat: string; creature: string | null }
  | { do: 'removeSeat'; seat: string }
  | { do: 'look'; at: Point }
  | { do: 'preview'; orders: { do: string }[] }
  | { do: 'ping'; place: Place; pull?: boolean };

export type AnyOrder = GameOrder | TableOrder;

/** Tells an order that is sent again from a new one. A page numbers its orders, and has had every answer before `since`. */
export interface Ticket {
  page: string;
  count: number;
  since: number;
}

export interface Letter {
  order: unknown;
  ticket?: Ticket;
  /** The ids of the costs that the sender accepts. With this, an order that has any other cost is refused. */
  agreed?: string[];
}

export type Reply = { ok: true; made: string | null; previews?: Preview[] } | ({ ok: false } & Refusal);

export interface TableView {
  id: string;
  name: string;
  role: 'gm' | 'player' | 'watcher';
  /** The GM is looking through a player's eyes. */
  pretending: boolean;
  paused: boolean;
  speed: number;
  /** A skip that is under way. Only the GM knows how long it is meant to be. */
  skipping: { fromTick: number; untilTick: number | null } | null;
  /** Why the table stopped itself. */
  fault: string | null;
  /** The characters that have a seat, and whether anyone is connected to it. */
  seated: Record<string, 'here' | 'away'>;
  /** Whether this seat's character is out of play. */
  benched: boolean;
  gmPresent: boolean;
  /** What links for other devices start with. */
  address: Address;
}

export interface CheckpointInfo {
  id: number;
  tick: number;
  label: string;
  /** An `auto` one is thinned out with age. The others stay. */
  kind: 'auto' | 'kept' | 'named';
}

/** What only the GM is told about the table. */
export interface ChairView {
  invitation: string;
  watchKey: string;
  /** What an undo and a redo would take back and bring back. */
  undo: string | null;
  redo: string | null;
  /** Why the clock last stopped by itself, and what had passed. */
  summary: string | null;
  seats: Record<string, { creature: string | null; here: boolean }>;
}

export interface Ping {
  place: Place;
  by: string;
  /** Everyone's map goes there. */
  pull: boolean;
}

export interface Address {
  origin: string;
  /** The server can be reached from its own computer only. */
  localOnly: boolean;
}

export interface Screen extends View {
  table: TableView;
  chair: ChairView | null;
  /** For the GM only. */
  checkpoints: Record<string, CheckpointInfo>;
}

export interface Update {
  tick: number;
  /** The page is to forget what it was told before. */
  fresh: boolean;
  patch: Patch;
  log: LogLine[];
  pings: Ping[];
}

/** An update as it travels: JSON text, without the parts that are empty. */
export const readUpdate = (bytes: Uint8Array): Update => ({
  fresh: false,
  patch: {},
  log: [],
  pings: [],
  ...(readPatches(new TextDecoder().decode(bytes)) as Pick<Update, 'tick'>),
});

export interface TableListing {
  id: string;
  name: string;
  tick: number;
  gmKey: string;
  invitation: string;
  deleted: boolean;
}

export interface HostListing {
  address: Address;
  tables: TableListing[];
}

/** What a key opens. */
export type Door = { kind: 'host' } | { kind: 'gm' | 'player' | 'watcher' | 'invitation'; table: string };

export interface ImportedCharacter {
  sheet: SheetFields;
  /** Current HP. */
  hp?: number;
  /** What the file lacks, in words for the preview. */
  notes: string[];
}
