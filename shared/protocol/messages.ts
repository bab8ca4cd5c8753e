// What passes between a page and the server.
import type { LogLine } from '../core/log.ts';
import type { GameOrder } from '../game.ts';
import type { SheetFields } from '../gurps/sheet.ts';
import type { Point } from '../space/vector.ts';
import type { Patch } from './patch.ts';
import type { View } from './view.ts';

export const SPEEDS = [1, 10, 60] as const;
export type Speed = (typeof SPEEDS)[number];

/** Orders about the table rather than the world in it. */
export type TableOrder =
  | { do: 'run'; speed: Speed }
  | { do: 'pause' }
  | { do: 'step' }
  | { do: 'sit'; creature: string | null }
  | { do: 'unseat'; creature: string }
  | { do: 'look'; at: Point };

export type AnyOrder = GameOrder | TableOrder;

export type Reply = { ok: true; made: string | null } | { ok: false; reason: string; tooSoon?: true };

export interface TableView {
  id: string;
  name: string;
  role: 'gm' | 'player';
  paused: boolean;
  speed: Speed;
  /** Why the table stopped itself. */
  fault: string | null;
  /** The characters that have a seat, and whether anyone is connected to it. */
  seated: Record<string, 'here' | 'away'>;
  gmPresent: boolean;
  /** For the GM only. */
  invitation: string | null;
  /** What links for other devices start with. */
  address: Address;
}

export interface Address {
  origin: string;
  /** The server can be reached from its own computer only. */
  localOnly: boolean;
}

export interface Screen extends View {
  table: TableView;
}

export interface Update {
  tick: number;
  patch: Patch;
  log: LogLine[];
}

export interface TableListing {
  id: string;
  name: string;
  tick: number;
  gmKey: string;
  invitation: string;
}

export interface HostListing {
  address: Address;
  tables: TableListing[];
}

/** What a key opens. */
export type Door = { kind: 'host' } | { kind: 'gm' | 'player' | 'invitation'; table: string };

export interface ImportedCharacter {
  sheet: SheetFields;
  /** Current HP. */
  hp?: number;
  /** What the file lacks, in words for the preview. */
  notes: string[];
}
