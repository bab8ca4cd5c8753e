import { messageOf } from '../core/failure.ts';
import { LIMITS } from '../core/limits.ts';
import type { LogEntry } from '../core/log.ts';
import { isPlayed } from '../game/adventure/describe.ts';
import type { World } from '../game/world.ts';
import type { Envelope, Reply } from '../protocol/messages.ts';
import { receive } from './commands.ts';
import { actAsAbsentGm, keepGame, noteWhetherOver } from './games.ts';
import type { Credential, TableHost } from './host.ts';
import { Pacer } from './pacer.ts';
import { isShownTo } from './pictures.ts';
import { Publisher } from './publisher.ts';
import { Recorder } from './recorder.ts';
import { restoreWorld } from './restore.ts';
import { saveChanges } from './saving.ts';
import { inSlices, SLICE_MS } from './slices.ts';
import { fromSnapshot, Snapshotter } from './snapshot.ts';
import { DONE, fromSave, isCrowded, isRunning, isShutOut, refused, type Connection, type TableState } from './state.ts';
import type { StoredTable } from './store.ts';
import { isOverHistoryLimit, isSweepDue, sweep } from './sweeper.ts';
import { deleteOldCheckpoints, keepAsPrepared } from './timeline.ts';

interface Request {
  work(state: TableState): Reply | Promise<Reply>;
  answer(reply: Reply): void;
}

/** Commands that have yet to be carried out after this long wait for the next cycle, so that the rest are answered. */
const COMMANDS_MS = 200;

/** How often a table that stands still tells its pages how long it has been played. */
const IDLE_CYCLE_MS = 60_000;

/**
 * Runs one table in cycles: carry out the commands that have come in, advance the clock, save, and only then tell
 * anyone. Cycles never overlap, so nobody sees a die or a game second that a crash could take back.
 */
export class LiveTable {
  readonly #state: TableState;
  /** Pages whose seat this table has yet to find in the store. */
  readonly #arriving = new Set<Connection>();
  readonly #pacer = new Pacer();
  readonly #publisher = new Publisher();
  readonly #inbox: Request[] = [];
  /** How many commands each seat is waiting for. */
  readonly #unanswered = new Map<string, number>();
  /** The time spent on commands since the table last gave way for that. */
  #busyMs = 0;
  #lastCycle: Promise<void> = Promise.resolve();
  #cycleWaiting = false;
  #seatsAreStale = false;

  static async open(host: TableHost): Promise<LiveTable> {
    const stored = await host.store.load();
    const world = await restoreWorld(stored.save, host);
    const recorder = new Recorder(
      world,
      await host.store.listEvenings(),
      () => host.clock.nowMs(),
      () => host.dateMs?.() ?? 0,
    );
    return new LiveTable(host, stored, world, recorder);
  }

  private constructor(host: TableHost, stored: StoredTable, world: World, recorder: Recorder) {
    this.#state = {
      ...fromSave(stored.save, world),
      host,
      stored,
      connections: new Set(),
      snapshotter: new Snapshotter(),
      recorder,
      usage: { sweptBytes: 0, writtenBytes: 0, sweepNow: false },
      fullAgainMs: new Map(),
      nextGame: null,
      fault: null,
    };
  }

  /** For a host to read between cycles, and never to change. An undo replaces it. */
  get world(): World {
    return this.#state.world;
  }

  /** Whether a page that came with that key has been sent a view with that picture, and still has it. */
  shows(credential: Credential, hash: string): boolean {
    return isShownTo(this.#state, credential, hash);
  }

  join(page: Pick<Connection, 'credential' | 'send' | 'close'>): Connection {
    const connection: Connection = { ...page, due: 'fresh', playing: null, pretending: null };
    const isNew = page.credential.kind === 'player' && isShutOut(this.#state, connection);
    (isNew ? this.#arriving : this.#state.connections).add(connection);
    void this.#announce();
    return connection;
  }

  /** Resolves once the table is saved. */
  leave(connection: Connection): Promise<void> {
    this.#arriving.delete(connection);
    this.#state.connections.delete(connection);
    return this.#announce();
  }

  /** Resolves once all that has been filmed is in the store. */
  async saveRecording(): Promise<void> {
    await this.perform(({ recorder }) => (recorder.hurry(), DONE));
  }

  rename(name: string): void {
    if (name !== this.#state.stored.name) keepGame(this.#state);
    this.#state.stored.name = name;
    void this.#announce();
  }

  /** Takes up what has changed outside the table: a new seat, or the server's address. */
  refresh(): void {
    this.#seatsAreStale = true;
    void this.#announce();
  }

  /** Resolves once the command is refused, or is carried out and saved. */
  submit(connection: Connection, envelope: Envelope): Promise<Reply> {
    const { credential } = connection;
    const work: Request['work'] = (state) => receive(state, connection, envelope);
    if (credential.kind !== 'player') return this.perform(work);
    const { seat } = credential;
    const unanswered = this.#unanswered;
    const count = (): number => unanswered.get(seat) ?? 0;
    if (count() >= LIMITS.unansweredOfOneSeat)
      return Promise.resolve(refused('Too many of your commands are waiting for the table. Wait a moment.'));
    unanswered.set(seat, count() + 1);
    return this.perform(work).finally(() => unanswered.set(seat, count() - 1));
  }

  /** Gives work of the host's own its turn among the commands. */
  perform(work: Request['work']): Promise<Reply> {
    return new Promise((answer) => {
      this.#inbox.push({ work, answer });
      if (!isCrowded(this.#state)) void this.#requestCycle();
    });
  }

  /** Call this once a tick to keep the clock running. */
  pulse(): Promise<void> {
    if (isRunning(this.#state) || this.#inbox.length > 0 || this.#state.recorder.isDue) return this.#requestCycle();
    return this.#pacer.uncountedMs(this.#state) >= IDLE_CYCLE_MS ? this.#announce() : this.#lastCycle;
  }

  #announce(): Promise<void> {
    this.#state.eventful = true;
    return this.#requestCycle();
  }

  #requestCycle(): Promise<void> {
    if (!this.#cycleWaiting) {
      this.#cycleWaiting = true;
      this.#lastCycle = this.#lastCycle.then(() => this.#cycle());
    }
    return this.#lastCycle;
  }

  async #readSeats(): Promise<void> {
    const state = this.#state;
    for (const connection of this.#arriving) state.connections.add(connection);
    this.#arriving.clear();
    this.#seatsAreStale = false;
    const seats = await state.host.store.loadSeats();
    state.stored.save = { ...state.stored.save, seats };
    Object.assign(state, { seats: new Map(seats), eventful: true });
  }

  /** Those that there is no time for are taken off the list, and go back to the inbox. */
  async #carryOut(requests: Request[]): Promise<Reply[]> {
    const state = this.#state;
    const { clock } = state.host;
    const replies: Reply[] = [];
    const untilMs = clock.nowMs() + COMMANDS_MS;
    for (const request of requests) {
      const startMs = clock.nowMs();
      replies.push(await request.work(state));
      // Counted across cycles, since a flood can also come as many short ones with nothing between them.
      this.#busyMs += clock.nowMs() - startMs;
      if (this.#busyMs < SLICE_MS) continue;
      this.#busyMs = 0;
      await clock.giveWay();
      // Nothing may be left over once everyone has gone, since the table may then be opened anew.
      if (clock.nowMs() < untilMs || replies.length === requests.length || state.connections.size === 0) continue;
      this.#inbox.unshift(...requests.splice(replies.length));
      void this.#requestCycle();
    }
    return replies;
  }

  async #sweep(): Promise<void> {
    const state = this.#state;
    try {
      await sweep(state);
      // With nobody here the table may be closing, and must leave nothing that a later cycle would save.
      if (state.connections.size > 0 && isOverHistoryLimit(state)) deleteOldCheckpoints(state);
    } catch (error) {
      this.#stop(error);
    }
    if ((state.changed || state.fault) && state.connections.size > 0) void this.#announce();
  }

  async #cycle(): Promise<void> {
    const state = this.#state;
    this.#cycleWaiting = false;
    const requests = this.#inbox.splice(0);
    const { nextId } = state.stored.save.timeline;
    let replies: Reply[] = [];
    let entries: LogEntry[] = [];
    let failure: string | undefined;
    try {
      if (this.#seatsAreStale || this.#arriving.size > 0) await this.#readSeats();
      this.#pacer.countPlay(state);
      const prepared = state.world.adventure.preparing && state.world;
      const wasPlayed = prepared && isPlayed(prepared);
      replies = await this.#carryOut(requests);
      actAsAbsentGm(state);
      await this.#pacer.passTime(state, () => this.#inbox.length === 0);
      if (prepared === state.world && !prepared.adventure.preparing) keepAsPrepared(state, wasPlayed);
      noteWhetherOver(state);
      if (state.connections.size === 0) state.recorder.hurry();
      const giveWay = inSlices(state.host.clock);
      entries = await saveChanges(state);
      // A large save is not followed at once by a large update.
      await giveWay();
    } catch (error) {
      replies = [];
      Object.assign(state, fromSave(state.stored.save, fromSnapshot(state.stored.save)));
      state.recorder.fallBack();
      failure = this.#stop(error);
    }
    await this.#publish(entries);
    failure ??= 'The table hit a fault and went back to its last save.';
    for (const [index, request] of requests.entries())
      request.answer(replies[index] ?? refused(`${failure} Nothing was done.`));
    if (state.skipping) void this.#requestCycle();
    if (!state.fault && isSweepDue(state, nextId)) await this.#sweep();
  }

  /** Returns the host's words for the error, if it has any. */
  #stop(error: unknown): string | undefined {
    const trouble = this.#state.host.onFault(error);
    // Any other error's text can name anything in the world.
    const fault = { gm: trouble ?? messageOf(error), players: trouble ?? 'The GM has the details.' };
    Object.assign(this.#state, { paused: true, skipping: null, eventful: true, fault });
    return trouble;
  }

  async #publish(entries: LogEntry[]): Promise<void> {
    const state = this.#state;
    const shutOut = state.eventful ? [...state.connections].filter((each) => isShutOut(state, each)) : [];
    for (const connection of shutOut) state.connections.delete(connection);
    const errors = await this.#publisher.publish(state, entries);
    // After the answers have gone out.
    for (const connection of shutOut) void state.host.clock.giveWay().then(() => connection.close());
    if (errors.length === 0 || state.fault) return;
    this.#stop(errors[0]);
    void this.#requestCycle();
  }
}
