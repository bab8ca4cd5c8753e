import type { LogEntry } from '../core/log.ts';
import { secondOf } from '../core/time.ts';
import type { Address, Envelope, Reply, Ticket } from '../protocol/messages.ts';
import { messageOf } from '../core/failure.ts';
import { RECENT_LINES, type Changes, type Save, type StoredTable } from '../../server/store/saves.ts';
import type { Seats } from '../../server/store/seats.ts';
import { troubleOf } from '../../server/store/trouble.ts';
import { Publisher, CROWD, linesFor } from './publisher.ts';
import { isSlight } from './game-commands.ts';
import { beginSegment } from './journal.ts';
import { runCommand } from './commands.ts';
import { Pacer } from './pacer.ts';
import { earlierReply, keepReceipt } from './receipts.ts';
import type { Fault, Lobby } from './view.ts';
import { fromSave, noChanges, refused, toSave, type Connection, type TableState } from './state.ts';
import { endSkip, runClock, workOnSkip } from './time.ts';
import { addCheckpoint, type LoadCheckpoint } from './timeline.ts';

export interface Services {
  address(): Address;
  commit(before: Save, after: Save, changes: Changes): Promise<void>;
  loadCheckpoint: LoadCheckpoint;
  loadSeats(): Promise<Seats>;
  nowMs(): number;
  report(error: unknown): void;
}

interface Request extends Envelope {
  connection: Connection;
  answer(reply: Reply): void;
}

const STOPPED = 'The table hit a fault and went back to its last save.';
const SHUT_OUT = refused('This link no longer opens the table.');

/** How often a running clock leaves a checkpoint. */
const CHECKPOINT_EVERY_MS = 60_000;
/** How often a table that stands still tells its pages how long it has been played. */
const IDLE_TURN_MS = 60_000;

/**
 * Runs one table in turns: obey what has come in, advance the clock, save, and only then tell anyone. Turns never
 * overlap, so nobody sees a die or a game second that a crash could take back.
 */
export class LiveTable {
  readonly #stored: StoredTable;
  readonly #services: Services;
  readonly #connections = new Set<Connection>();
  /** Pages whose seat this table has yet to find in the store. */
  readonly #arriving = new Set<Connection>();
  readonly #pacer = new Pacer();
  readonly #audience = new Publisher();
  #state: TableState;
  #inbox: Request[] = [];
  #fault: Fault | null = null;
  #lastTurn: Promise<void> = Promise.resolve();
  #turnWaiting = false;
  #seatsAreStale = false;
  /** See `News`. */
  #news = false;
  #checkpointMs: number | null = null;
  /** When the last turn began, if anyone was here then. */
  #playedMs: number | null = null;

  constructor(stored: StoredTable, services: Services) {
    this.#stored = stored;
    this.#services = services;
    this.#state = fromSave(stored.save);
  }

  join(link: Pick<Connection, 'credential' | 'send' | 'close'>): Connection {
    const connection: Connection = { ...link, due: 'all', playing: null, pretending: null };
    const isNew = link.credential.kind === 'player' && !this.#state.seats.has(link.credential.seat);
    (isNew ? this.#arriving : this.#connections).add(connection);
    void this.#announce();
    return connection;
  }

  /** Resolves once the table is saved. */
  leave(connection: Connection): Promise<void> {
    this.#arriving.delete(connection);
    this.#connections.delete(connection);
    return this.#announce();
  }

  rename(name: string): void {
    this.#stored.name = name;
    void this.#announce();
  }

  /** Takes up what has changed outside the table: a new seat, or the server's address. */
  refresh(): void {
    this.#seatsAreStale = true;
    void this.#announce();
  }

  /** Resolves once the order is refused, or is carried out and saved. */
  submit(connection: Connection, command: unknown, ticket?: Ticket, agreed?: string[]): Promise<Reply> {
    return new Promise((answer) => {
      this.#inbox.push({ connection, command, ticket, agreed, answer });
      // At a crowded table that is running, orders share the next tick's save and update.
      if (this.#speed === 0 || this.#connections.size <= CROWD) void this.#takeTurn();
    });
  }

  /** Call this often to keep the clock running. */
  pulse(): Promise<void> {
    if (this.#speed > 0 || this.#inbox.length > 0) return this.#takeTurn();
    const idleMs = this.#playedMs === null ? 0 : this.#services.nowMs() - this.#playedMs;
    return idleMs >= IDLE_TURN_MS ? this.#announce() : this.#lastTurn;
  }

  get #speed(): number {
    return this.#state.paused || this.#connections.size === 0 ? 0 : this.#state.speed;
  }

  get #present(): Set<string> {
    return new Set(
      [...this.#connections].flatMap(({ credential }) => (credential.kind === 'player' ? [credential.seat] : [])),
    );
  }

  #announce(): Promise<void> {
    this.#news = true;
    return this.#takeTurn();
  }

  #takeTurn(): Promise<void> {
    if (!this.#turnWaiting) {
      this.#turnWaiting = true;
      this.#lastTurn = this.#lastTurn.then(() => this.#turn());
    }
    return this.#lastTurn;
  }

  #isShutOut({ credential }: Connection): boolean {
    if (credential.kind === 'watcher') return credential.key !== this.#state.watchKey;
    return credential.kind === 'player' && !this.#state.seats.has(credential.seat);
  }

  /** Seats are made in the store, so that a visitor can be given one by any process, with the table loaded or not. */
  async #readSeats(): Promise<void> {
    for (const connection of this.#arriving) this.#connections.add(connection);
    this.#arriving.clear();
    this.#seatsAreStale = false;
    this.#news = true;
    const seats = await this.#services.loadSeats();
    this.#stored.save = { ...this.#stored.save, seats };
    this.#state.seats = new Map(seats);
  }

  async #turn(): Promise<void> {
    this.#turnWaiting = false;
    const requests = this.#inbox.splice(0);
    let replies: Reply[] = [];
    let entries: LogEntry[] = [];
    let failure = STOPPED;
    try {
      if (this.#seatsAreStale || this.#arriving.size > 0) await this.#readSeats();
      this.#countPlay();
      for (const request of requests) replies.push(await this.#obey(request));
      await this.#passTime();
      entries = await this.#save();
    } catch (error) {
      replies = [];
      failure = troubleOf(error)?.text ?? STOPPED;
      this.#state = fromSave(this.#stored.save);
      this.#stop(error);
    }
    this.#publish(entries);
    for (const [index, request] of requests.entries())
      request.answer(replies[index] ?? refused(`${failure} Nothing was done.`));
    if (this.#state.skipping) void this.#takeTurn();
  }

  /** M3: tells the game how long people have been playing, whether or not its clock runs. */
  #countPlay(): void {
    const { world } = this.#state;
    const nowMs = this.#services.nowMs();
    world.playedSeconds = (world.playedSeconds ?? secondOf(world.tick)) + (nowMs - (this.#playedMs ?? nowMs)) / 1000;
    this.#playedMs = this.#connections.size > 0 ? nowMs : null;
  }

  async #obey({ connection, command, ticket, agreed }: Request): Promise<Reply> {
    const state = this.#state;
    if (this.#isShutOut(connection)) return SHUT_OUT;
    const earlier = ticket && earlierReply(state.receipts, connection.credential, ticket);
    if (earlier) return earlier;
    const context = {
      recent: this.#stored.recent.gm,
      present: () => this.#present,
      loadCheckpoint: this.#services.loadCheckpoint,
    };
    const { changed, unsaved } = state;
    const logged = unsaved.entries.length;
    state.changed = false;
    const reply = await runCommand(state, connection, { command, agreed }, context);
    // A command that changes nothing that is saved, such as a look, does no harm by being carried out again.
    if (ticket && reply.ok && state.changed) keepReceipt(state.receipts, connection.credential, ticket, reply.made);
    const chatter = unsaved.entries.slice(logged).every(({ gm }) => gm.rule === 'Chat');
    const slight = connection.credential.kind === 'player' && isSlight(command) && chatter;
    this.#news ||= state.changed && !slight;
    if (state.changed) connection.due ??= 'own';
    state.changed ||= changed;
    return reply;
  }

  async #passTime(): Promise<void> {
    const state = this.#state;
    const nowMs = this.#services.nowMs();
    const fromTick = state.world.tick;
    if (this.#connections.size === 0) endSkip(state, 'Everyone left.');
    const ticks = this.#pacer.due(nowMs, this.#speed);
    if (state.skipping) await workOnSkip(state, state.skipping, () => this.#inbox.length === 0);
    else await runClock(state, ticks);
    this.#news ||= state.paused && state.world.tick !== fromTick;

    this.#checkpointMs = this.#speed > 0 ? (this.#checkpointMs ?? nowMs) : null;
    if (this.#checkpointMs === null || nowMs - this.#checkpointMs < CHECKPOINT_EVERY_MS) return;
    this.#checkpointMs = nowMs;
    addCheckpoint(state, 'On the running clock', 'auto');
  }

  #stop(error: unknown): void {
    this.#services.report(error);
    Object.assign(this.#state, { paused: true, skipping: null });
    const trouble = troubleOf(error)?.text;
    // Any other error's text can name anything in the world.
    this.#fault = { gm: trouble ?? messageOf(error), players: trouble ?? 'The GM has the details.' };
    this.#news = true;
  }

  /** Saves if there is anything that a page could show, and returns the new log entries. */
  async #save(): Promise<LogEntry[]> {
    const state = this.#state;
    const stored = this.#stored;
    const { unsaved, world } = state;
    const timePassed =
      this.#speed > 0 ? secondOf(world.tick) !== secondOf(stored.save.tick) : world.tick !== stored.save.tick;
    if (!state.changed && !timePassed && unsaved.entries.length === 0) return [];
    const before = stored.save;
    const save = toSave(state);
    await this.#services.commit(before, save, unsaved);
    stored.save = save;
    this.#news ||= this.#fault !== null || state.paused || save.timeline !== before.timeline;
    if (state.changed) this.#fault = null;
    Object.assign(state, { changed: false, unsaved: noChanges() });
    beginSegment(state, save, unsaved.entries.length > 0);
    for (const audience of unsaved.entries.length > 0 ? (['gm', 'players'] as const) : []) {
      stored.recent[audience] = [...stored.recent[audience], ...linesFor(audience, unsaved.entries)].slice(
        -RECENT_LINES,
      );
    }
    return unsaved.entries;
  }

  #publish(entries: LogEntry[]): void {
    const everything = this.#news;
    const pings = this.#state.pings.splice(0);
    this.#news = false;
    for (const connection of everything ? [...this.#connections].filter((each) => this.#isShutOut(each)) : []) {
      this.#connections.delete(connection);
      // After the answers have gone out.
      setImmediate(() => connection.close());
    }
    const lobby = (): Lobby => ({
      id: this.#stored.id,
      name: this.#stored.name,
      address: this.#services.address(),
      fault: this.#fault,
      present: this.#present,
      gmPresent: [...this.#connections].some(({ credential }) => credential.kind === 'gm'),
    });
    const news = { everything, entries, pings, recent: this.#stored.recent };
    const errors = this.#audience.tell(this.#state, this.#connections, lobby, news);
    if (errors.length === 0 || this.#fault !== null) return;
    this.#stop(errors[0]);
    void this.#takeTurn();
  }
}
