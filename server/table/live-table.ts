import type { Entry, LogLine } from '../../shared/core/log.ts';
import { secondOf } from '../../shared/core/time.ts';
import type { Address, Reply, Screen, TableView } from '../../shared/protocol/messages.ts';
import { diff } from '../../shared/protocol/patch.ts';
import { view } from '../../shared/view.ts';
import { messageOf } from '../failure.ts';
import { RECENT_LINES, type Save, type StoredTable } from '../store/saves.ts';
import { advance, obey } from './orders.ts';
import { Pacer } from './pacer.ts';
import { fromSave, toSave, viewerOf, type Connection, type TableState } from './state.ts';

export interface Services {
  address: Address;
  commit(before: Save, after: Save, entries: Entry[]): Promise<void>;
  nowMs(): number;
  report(error: unknown): void;
}

interface Request {
  connection: Connection;
  order: unknown;
  answer(reply: Reply): void;
}

const STOPPED: Reply = { ok: false, reason: 'The table hit a fault and went back to its last save. Nothing was done.' };

/**
 * Runs one table in turns: obey what has come in, advance the clock, save, and only then tell anyone. Turns never
 * overlap, so nobody sees a die or a game second that a crash could take back.
 */
export class LiveTable {
  readonly #stored: StoredTable;
  readonly #services: Services;
  readonly #connections = new Set<Connection>();
  readonly #pacer = new Pacer();
  #state: TableState;
  #inbox: Request[] = [];
  #fault: string | null = null;
  #lastTurn: Promise<void> = Promise.resolve();
  #turnWaiting = false;

  constructor(stored: StoredTable, services: Services) {
    this.#stored = stored;
    this.#services = services;
    this.#state = fromSave(stored.save);
  }

  join(pass: Connection['pass'], send: Connection['send']): Connection {
    const connection: Connection = { pass, send, told: null, playing: null };
    this.#connections.add(connection);
    void this.#takeTurn();
    return connection;
  }

  /** Resolves once the table is saved. */
  leave(connection: Connection): Promise<void> {
    this.#connections.delete(connection);
    return this.#takeTurn();
  }

  /** Resolves once the order is refused, or is carried out and saved. */
  submit(connection: Connection, order: unknown): Promise<Reply> {
    return new Promise((answer) => {
      this.#inbox.push({ connection, order, answer });
      void this.#takeTurn();
    });
  }

  /** Call this often to keep the clock running. */
  pulse(): Promise<void> {
    return this.#speed > 0 ? this.#takeTurn() : this.#lastTurn;
  }

  get #speed(): number {
    return this.#state.paused || this.#connections.size === 0 ? 0 : this.#state.speed;
  }

  #takeTurn(): Promise<void> {
    if (!this.#turnWaiting) {
      this.#turnWaiting = true;
      this.#lastTurn = this.#lastTurn.then(() => this.#turn());
    }
    return this.#lastTurn;
  }

  async #turn(): Promise<void> {
    this.#turnWaiting = false;
    const requests = this.#inbox.splice(0);
    let replies: Reply[] = [];
    let entries: Entry[] = [];
    try {
      const outcomes = requests.map(({ connection, order }) => obey(this.#state, connection, order));
      advance(this.#state, this.#pacer.due(this.#services.nowMs(), this.#speed));
      entries = await this.#save();
      replies = outcomes;
    } catch (error) {
      this.#state = fromSave(this.#stored.save);
      this.#stop(error);
    }
    try {
      this.#publish(entries);
    } catch (error) {
      this.#stop(error);
    }
    for (const [index, request] of requests.entries()) request.answer(replies[index] ?? STOPPED);
  }

  #stop(error: unknown): void {
    this.#services.report(error);
    this.#state.paused = true;
    this.#fault = messageOf(error);
  }

  /** Saves if there is anything that a page could show, and returns the new log entries. */
  async #save(): Promise<Entry[]> {
    const state = this.#state;
    const stored = this.#stored;
    const { tick } = state.world;
    const timePassed = this.#speed > 0 ? secondOf(tick) !== secondOf(stored.save.tick) : tick !== stored.save.tick;
    if (!state.changed && !timePassed && state.unsaved.length === 0) return [];
    const save = toSave(state);
    await this.#services.commit(stored.save, save, state.unsaved);
    stored.save = save;
    state.changed = false;
    this.#fault = null;
    const entries = state.unsaved.splice(0);
    for (const audience of ['gm', 'players'] as const) {
      stored.recent[audience] = [...stored.recent[audience], ...linesFor(audience, entries)].slice(-RECENT_LINES);
    }
    return entries;
  }

  #tableView({ pass }: Connection, roster: Screen['roster']): TableView {
    const { id, name, invitation } = this.#stored;
    const { paused, speed, sitting } = this.#state;
    const present = new Set([...this.#connections].map((each) => (each.pass.kind === 'gm' ? 'gm' : each.pass.seat)));
    const gm = pass.kind === 'gm';
    const seated = [...sitting]
      .filter(([, creature]) => creature in roster)
      .map(([seat, creature]) => [creature, present.has(seat) ? 'here' : 'away'] as const);
    return {
      id,
      name,
      role: pass.kind,
      paused,
      speed,
      // An error's text can name anything in the world.
      fault: this.#fault && (gm ? this.#fault : 'The GM has the details.'),
      seated: Object.fromEntries(seated),
      gmPresent: present.has('gm'),
      invitation: gm ? invitation : null,
      address: this.#services.address,
    };
  }

  #publish(entries: Entry[]): void {
    const { world } = this.#state;
    const { tick } = world;
    for (const connection of this.#connections) {
      const audience = connection.pass.kind === 'gm' ? 'gm' : 'players';
      const seen = view(world, viewerOf(this.#state, connection));
      const log = connection.told ? linesFor(audience, entries) : this.#stored.recent[audience];
      const told = (connection.told ??= { sent: new Map(), tick });
      const patch = diff<Screen>(told.sent, { ...seen, table: this.#tableView(connection, seen.roster) });
      if (Object.keys(patch).length === 0 && log.length === 0 && secondOf(told.tick) === secondOf(tick)) continue;
      told.tick = tick;
      connection.send({ tick, patch, log });
    }
  }
}

const linesFor = (audience: keyof Entry, entries: Entry[]): LogLine[] =>
  entries.flatMap((entry) => entry[audience] ?? []).slice(-RECENT_LINES);
