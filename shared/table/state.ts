import { readSaved } from '../core/failure.ts';
import type { LogEntry } from '../core/log.ts';
import type { Snapshot } from '../files/parts.ts';
import type { Member } from '../game/summary.ts';
import type { World } from '../game/world.ts';
import type { Actor } from '../gurps/command.ts';
import type { Ping, Reply } from '../protocol/messages.ts';
import type { Viewer } from '../rules/limbo/visibility.ts';
import type { Credential, TableHost } from './host.ts';
import type { Receipts } from './receipts.ts';
import { Recorder } from './recorder.ts';
import type { Snapshotter } from './snapshot.ts';
import type { Readers, Save, StoredTable, Unsaved } from './store.ts';

/** Game time that is to pass as fast as it can be worked out. */
export interface Skip {
  fromTick: number;
  untilTick: number;
  stopsEarly: boolean;
  /** The party as it was, for the summary. */
  before: Member[];
}

/** A saved world and the commands that followed it, from which a recent roll can be played again. */
export interface JournalSegment {
  base: Snapshot;
  commands: { tick: number; actor: Actor; command: unknown }[];
  /** The rolls in it that have been overridden already. */
  overrides?: World['overrides'];
}

/** What a fault takes back to the last save. */
interface PlayState extends Omit<Save, keyof Snapshot | 'receipts'> {
  world: World;
  receipts: Receipts;
  skipping: Skip | null;
  summary: string | null;
  /** Oldest first. The last is still being written. */
  journal: JournalSegment[];
  /** The journals that led to the checkpoints which an undo or a redo can reach. */
  journals: Map<number, JournalSegment[]>;
  unsaved: Unsaved;
  /** The checkpoint before the last step that a player began. */
  playersStep: number | null;
  /** Whether anything that is saved has been changed by a command. */
  changed: boolean;
  /** Whether anything but walking, talk and the running of the clock has happened since the pages were last told. */
  eventful: boolean;
  pings: Ping[];
}

/** What a live table knows of the room that its parts take. */
interface Usage {
  /** As of the last sweep, or 0 if there has been none since the table was opened. */
  sweptBytes: number;
  writtenBytes: number;
  /** A checkpoint has been deleted, and what only it held is not to linger. */
  sweepNow: boolean;
}

/** A table in play. */
export interface TableState extends PlayState {
  readonly host: TableHost;
  /** The table as it was last saved. */
  readonly stored: StoredTable;
  readonly connections: Set<Connection>;
  readonly snapshotter: Snapshotter;
  readonly recorder: Recorder;
  readonly usage: Usage;
  /** By seat and allowance: when all that it has used will have come back. */
  readonly fullAgainMs: Map<string, number>;
  /** The invitation to the game that one of this one's players has started since. */
  nextGame: string | null;
  /** Why the table stopped itself, as each kind of reader is told. */
  fault: Record<Readers, string> | null;
}

/** One open page. A seat can have several. */
export interface Connection {
  credential: Credential;
  /** Takes an update, or with `more` a part of one, as a `ViewReader` reads it. */
  send(update: string, more: boolean): void;
  close(): void;
  /** What it is to be sent at once, whatever the other pages are: a patch, or its whole view afresh. */
  due: 'patch' | 'fresh' | null;
  /** The view that it was last sent, in the order of `SECTION_LIST`. */
  sections?: unknown[];
  focus?: Viewer['focus'];
  /** The GM's own: the creature being played, and the character whose view is borrowed. */
  playing: string | null;
  pretending: string | null;
  /** The player's character that the GM last chose to walk all the same. */
  moving?: string | null;
}

export const DONE = { ok: true, made: null } satisfies Reply;
export const refused = (reason: string): Reply => ({ ok: false, reason });

/** A seat outlives its character, so that bringing the character back brings its player back. */
export function viewerOf({ seats, world }: TableState, { credential, playing, focus, pretending }: Connection): Viewer {
  if (credential.kind === 'gm' && pretending === null) return { role: 'gm', creature: playing, focus };
  const creature =
    world.creatures[(credential.kind === 'player' ? seats.get(credential.seat)?.creature : pretending) ?? ''];
  return {
    role: 'player',
    creature: creature && (creature.player || credential.kind === 'gm') ? creature.id : null,
    focus,
  };
}

/** A clock stands still while nobody is there to see it. */
export const isRunning = ({ paused, connections }: TableState): boolean => !paused && connections.size > 0;

const CROWD = 12;

/** On a running clock with many pages, the commands of one tick share a save, an update and a step for an undo. */
export const isCrowded = (state: TableState): boolean => isRunning(state) && state.connections.size > CROWD;

/** Whether its key has stopped working since it joined. */
export function isShutOut({ watchKey, seats }: TableState, { credential }: Connection): boolean {
  if (credential.kind === 'watcher') return credential.key !== watchKey;
  return credential.kind === 'player' && !seats.has(credential.seat);
}

/** The seats that someone is connected to. */
export const presentSeats = ({ connections }: TableState): Set<string> =>
  new Set([...connections].flatMap(({ credential }) => (credential.kind === 'player' ? [credential.seat] : [])));

export const isGmPresent = ({ connections }: TableState): boolean =>
  [...connections].some(({ credential }) => credential.kind === 'gm');

/** With no GM there, anyone can set a game going, but only someone who is alone can stop it. */
export const playersMay = (state: TableState, { do: verb, speed }: { do: string; speed?: number }): boolean =>
  state.game !== undefined &&
  !state.world.adventure.ending &&
  !isGmPresent(state) &&
  (verb === 'run' ? speed === 1 : verb === 'pause' && presentSeats(state).size === 1);

export const nothingUnsaved = (): Unsaved => ({
  entries: [],
  checkpointWorlds: new Map(),
  endedKeys: [],
  deletedEvenings: [],
});

export function log(state: TableState, entries: LogEntry[]): void {
  for (const entry of entries) state.unsaved.entries.push(entry);
}

/** `world` is the save's own, read back. */
export const fromSave = (save: Save, world: World): PlayState => ({
  world,
  receipts: readSaved('receipts', () => JSON.parse(save.receipts) as Receipts),
  paused: save.paused,
  speed: save.speed,
  seats: new Map(save.seats),
  invitation: save.invitation,
  watchKey: save.watchKey,
  timeline: save.timeline,
  game: save.game,
  skipping: null,
  summary: null,
  journal: [{ base: save, commands: [] }],
  journals: new Map(),
  unsaved: nothingUnsaved(),
  playersStep: null,
  changed: false,
  eventful: true,
  pings: [],
});

/** Changes what is saved of a table, as a command does. */
export function change(state: TableState, changes: Partial<TableState>): Reply {
  Object.assign(state, changes, { changed: true });
  return DONE;
}
