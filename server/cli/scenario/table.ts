import type { LogEntry } from '../../../shared/core/log.ts';
import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import type { TableContents } from '../../../shared/files/pieces.ts';
import { GAME_COMMANDS } from '../../../shared/game/game.ts';
import type { World } from '../../../shared/game/world.ts';
import { creaturesOf } from '../../../shared/gurps/world.ts';
import type { Envelope, Reply } from '../../../shared/protocol/messages.ts';
import { verbOf } from '../../../shared/table/game-commands.ts';
import { LiveTable } from '../../../shared/table/live-table.ts';
import { memoryHost, type MemoryHost } from '../../../shared/table/memory.ts';
import type { Connection, TableState } from '../../../shared/table/state.ts';
import { passAtOnce } from '../../../shared/table/time.ts';

/** The GM's second page, which looks through the eyes of whichever creature has no player. */
const STAND_IN = 'stand-in';

/** A live table in memory, with a page for each sender: `gm`, or a seat that has the id of its first character. */
export class ScriptedTable {
  readonly host: MemoryHost;
  readonly pages = new Map<string, Connection>();
  onUpdate?: (page: string, update: string) => void;
  readonly #faults: unknown[] = [];
  #live!: LiveTable;

  static async open(contents: TableContents): Promise<ScriptedTable> {
    const table = new ScriptedTable(contents);
    await table.restart();
    return table;
  }

  private constructor(contents: TableContents) {
    this.host = memoryHost(contents, (error) => void this.#faults.push(error));
    // A rewind's fresh dice hang on this, and must not on whatever else has asked for a key.
    this.host.newKey = () => `rewind ${this.world.tick}`;
    this.host.gameTimeOnly = true;
    for (const { id, player } of creaturesOf(contents.world)) if (player) this.host.store.addSeat(id, id);
  }

  get world(): World {
    return this.#live.world;
  }

  get log(): LogEntry[] {
    return this.host.store.log;
  }

  /** Opens the table again from its store, as after a crash. */
  async restart(): Promise<void> {
    this.pages.clear();
    this.#live = await LiveTable.open(this.host);
  }

  async disconnect(): Promise<void> {
    for (const page of this.pages.values()) await this.#settle(this.#live.leave(page));
    this.pages.clear();
  }

  async send(by: string, envelope: Envelope): Promise<Reply> {
    const standsIn = this.world.creatures[by]?.player === false && GAME_COMMANDS.has(verbOf(envelope.command));
    if (standsIn) await this.send(STAND_IN, { command: { do: 'viewAs', creature: by } });
    return this.#settle(this.#live.submit(this.#page(standsIn ? STAND_IN : by), envelope));
  }

  perform(work: (state: TableState) => Reply | Promise<Reply>): Promise<Reply> {
    return this.#settle(this.#live.perform(work));
  }

  /** Unlike the GM's own commands, it takes no account of open prompts, turns or danger, and logs no summary. */
  pass(ticks: number, stopsEarly = false): Promise<Reply> {
    return this.perform((state) => passAtOnce(state, ticks, stopsEarly, 'a wait'));
  }

  /** Lets that many tenths of a second go by on the host's clock. */
  async pulse(count: number): Promise<void> {
    for (let left = count; left > 0; left--) {
      this.host.nowMs += 1000 / TICKS_PER_SECOND;
      await this.#settle(this.#live.pulse());
    }
  }

  #page(name: string): Connection {
    const isGm = name === 'gm' || name === STAND_IN;
    const { store } = this.host;
    const isFree =
      name in this.world.creatures && [...store.save.seats.values()].every(({ creature }) => creature !== name);
    if (!isGm) store.addSeat(name, isFree ? name : null);
    const page =
      this.pages.get(name) ??
      this.#live.join({
        credential: isGm ? { kind: 'gm', table: '' } : { kind: 'player', table: '', seat: name },
        send: (update) => this.onUpdate?.(name, update),
        close: () => this.pages.delete(name),
      });
    this.pages.set(name, page);
    return page;
  }

  /** A table that hits a fault goes back to its last save and carries on. A script must stop. */
  async #settle<T>(work: Promise<T>): Promise<T> {
    const [result] = await Promise.all([work, this.#live.pulse()]);
    if (this.#faults.length > 0) throw this.#faults[0];
    return result;
  }
}
