// What passes between a page and the server.
import { z } from 'zod';
import type { Described } from '../adventure/file.ts';
import type { LogLine } from '../core/log.ts';
import type { Preview, Refusal } from '../gurps/refusal.ts';
import type { SheetFields } from '../gurps/sheet/sheet.ts';
import type { Emblem } from '../gurps/token.ts';
import type { FramePoint } from '../space/leg.ts';
import { readPatches, type Patch } from './patch.ts';
import type { View } from './view.ts';

export const PRESET_NAMES = ['raw', 'haven', 'journey', 'ambush', 'fight', 'bell'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export const envelopeSchema = z.object({
  command: z.unknown(),
  /** Tells a command that is sent again from a new one. A page numbers its commands, and has had every answer before `since`. */
  ticket: z.object({ page: z.string().regex(/^[\w-]{1,40}$/), count: z.int(), since: z.int() }).optional(),
  /** The ids of the costs that the sender accepts. With this, a command that has any other cost is refused. */
  agreed: z.array(z.string()).optional(),
});

/** A command as a page sends it. */
export type Envelope = z.infer<typeof envelopeSchema>;
export type Ticket = NonNullable<Envelope['ticket']>;

/** `lost` says that the connection failed, rather than the table refusing. */
export type Reply =
  | { ok: true; made: string | null; previews?: Preview[]; described?: Described }
  | ({ ok: false; lost?: true } & Refusal);

/** A player's own seat. For the GM and for watchers, all of it is false or null. */
export interface OwnSeat {
  /** Its character is out of play. */
  benched: boolean;
  /** Its character has been removed, or is no longer a player's. */
  characterGone: boolean;
  /** Another seat's character, which it has asked the GM for. */
  wants: string | null;
  /** What the GM did to it, until that is dismissed. */
  notice: string | null;
}

export interface TableView extends OwnSeat {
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
  gmPresent: boolean;
  /** What links for other devices start with. */
  address: Address;
  /** For a player at a table that "Play now" made, who does what a GM would: invites friends, and minds the clock. */
  game: {
    invitation: string;
    mayPause: boolean;
    /** The invitation to the one after it. */ next: string | null;
  } | null;
}

export interface CheckpointInfo {
  id: number;
  tick: number;
  label: string;
  /** An `auto` one is thinned out with age. The others stay. */
  kind: 'auto' | 'kept' | 'named';
}

/** What only the GM is told about the table. */
export interface GmView {
  invitation: string;
  watchKey: string;
  /** What an undo and a redo would take back and bring back. */
  undo: string | null;
  redo: string | null;
  /** Why the clock last stopped by itself, and what had passed. */
  summary: string | null;
  seats: Record<string, { key: string; creature: string | null; wants: string | null; here: boolean }>;
}

export interface Ping {
  place: FramePoint;
  by: string;
  /** Everyone's map goes there. */
  pull: boolean;
}

export interface Address {
  origin: string;
  /** The server can be reached from its own computer only. */
  localOnly: boolean;
}

export interface PageView extends View {
  table: TableView;
  gm: GmView | null;
  /** For the GM only. */
  checkpoints: Record<string, CheckpointInfo>;
}

export interface Update {
  tick: number;
  /** The page is to forget what it was told before. */
  fresh: boolean;
  /** It is a part of a first view, and not the last. */
  more: boolean;
  patch: Patch;
  log: LogLine[];
  pings: Ping[];
}

/** An update as it travels: JSON text, without the parts that are empty. */
export const readUpdate = (text: string): Update => ({
  fresh: false,
  more: false,
  patch: {},
  log: [],
  pings: [],
  ...(readPatches(text) as Pick<Update, 'tick'>),
});

export interface TableListing {
  id: string;
  name: string;
  tick: number;
  gmKey: string;
  invitation: string;
  deleted: boolean;
  /** How it stands, if "Play now" made it. One that has been renamed, or that a GM has changed, is `kept` for good. */
  game?: 'on' | 'over' | 'kept';
}

/** What the host has chosen on the host's page. */
export interface NetworkSettings {
  /** Whether other devices on the local network can connect. */
  localNetwork: boolean;
  /** Which of this computer's addresses links hold. Null is the likeliest. */
  localAddress: string | null;
  /** What links start with, behind a tunnel or a proxy. */
  publicUrl: string | null;
}

export interface NetworkView extends NetworkSettings {
  /** This computer's addresses that links could hold, the likeliest first. */
  adapters: { name: string; address: string }[];
  /** Why a setting cannot be changed on the page. */
  fixed: Partial<Record<keyof NetworkSettings, string>>;
}

export interface StorageView {
  folder: string;
  lastBackupMs: number | null;
  /** What is wrong with the saved data or its backups, and what to do about it. */
  trouble: string | null;
}

export interface HostListing {
  address: Address;
  network: NetworkView;
  /** Null on PostgreSQL, which has tools of its own. */
  storage: StorageView | null;
  tables: TableListing[];
  /** The key of the link that lets others start games, if the host has made one. */
  starterKey: string | null;
}

/** What a key opens. `name` is the table's, and a player's `character` is a name too. */
export type KeyInfo =
  | { kind: 'host' | 'starter' }
  | { kind: 'gm' | 'watcher' | 'invitation'; table: string; name: string }
  | { kind: 'player'; table: string; name: string; seat: string; character: string | null };

/** Each way that a key stops working, and what its holder is told. */
export const KEY_ENDINGS = {
  seatRemoved: 'The GM removed your seat at this table.',
  seatLeft: 'This seat has left the table.',
  seatEmpty: 'The GM renewed the invitation, which ended your seat because it had no character.',
  tableFull: 'Your seat had no character, and was given up when the table was full.',
  invitationRenewed: 'The GM has renewed this invitation. Ask for the new one.',
  watchRenewed: 'The GM has renewed the link for watching. Ask for the new one.',
  gmRenewed: 'The host has renewed this table’s GM link. The new one is on the host’s page.',
  tableDeleted: 'The host has deleted this table. If it is restored, this link will work again.',
};

export interface EndedKey {
  table: string;
  cause: keyof typeof KEY_ENDINGS;
}

export interface ImportedCharacter {
  sheet: SheetFields;
  /** Current HP. */
  hp?: number;
  /** A picture's file, in base64. */
  portrait?: string;
  /** What is wrong with its portrait, if it has one that cannot be used. */
  portraitTrouble?: string;
  /** What the file lacks, in words for the preview. */
  notes: string[];
}

/** What is in an adventure, or an entry of the bestiary. */
export interface AdventureSummary {
  title: string;
  places: number;
  creatures: number;
  notes: number;
  encounterTables: number;
  /** These two are of its first creature, as in `HP 12, DR 2`. */
  emblem: Emblem;
  gist: string;
}

export interface UploadedAdventure extends AdventureSummary {
  hash: string;
}

export interface Beast extends AdventureSummary {
  /** The hash of its file. */
  id: string;
  bytes: number;
}
