import { TICKS_PER_SECOND } from '../../../shared/core/time.ts';
import type { Envelope, Reply } from '../../../shared/protocol/messages.ts';
import type { Uploader } from '../../../shared/table/assets.ts';
import { verbOf } from '../../../shared/table/game-commands.ts';
import { LiveTable } from '../../../shared/table/live-table.ts';
import type { Connection } from '../../../shared/table/state.ts';
import { storageTrouble } from '../errors.ts';
import { clock } from './clock.ts';
import { databaseEvents } from './database.ts';
import { newKey } from './new-tables.ts';
import { TakenOver, type BrowserStore } from './store.ts';
import { rowChanges, SEAT, takeTable } from './tables.ts';

export type Role = 'player' | 'gm';

/** What the worker tells its page unasked. */
export interface News {
  update?: string;
  takenOver?: true;
}

/** Someone who plays alone has no GM to do these for them. */
const LENT_VERBS = new Set(['run', 'pause', 'endTurns', 'spawn']);

const tell = (news: News): void => postMessage(news);

function onFault(error: unknown): string | undefined {
  if (error instanceof TakenOver) tell({ takenOver: true });
  else if (!storageTrouble(error)) console.error(error);
  return storageTrouble(error);
}

/** A live table, joined by the one page that this worker belongs to. */
export class LocalTable {
  #page: Connection | undefined;
  #pulse: ReturnType<typeof setInterval> | undefined;

  static async open(id: string, role: Role): Promise<LocalTable> {
    const store = await takeTable(id);
    store.addSeat(SEAT);
    // A GM comes to a table to set things up, and nobody should be hurt meanwhile.
    if (role === 'gm') store.save = { ...store.save, paused: true };
    const address = { origin: '', localOnly: true };
    const table = await LiveTable.open({ store, clock, newKey, dateMs: Date.now, address: () => address, onFault });
    return new LocalTable(table, store, role);
  }

  private constructor(
    readonly live: LiveTable,
    readonly store: BrowserStore,
    readonly role: Role,
  ) {
    // Whatever would stop the next save is told now, by trying one, before anyone plays on.
    const trySaving = (): void => void this.#submitAsGm({ command: { do: 'pause' } });
    rowChanges.onmessage = () => void store.refresh().then(() => live.rename(store.row.name), trySaving);
    databaseEvents.addEventListener('close', trySaving);
  }

  /** Starts the page's updates. */
  join(): Connection {
    return (this.#page ??= this.#connect(this.role, (update) => tell({ update })));
  }

  credentialOf(role = this.role): Uploader {
    const table = this.store.row.id;
    return role === 'gm' ? { kind: role, table } : { kind: role, table, seat: SEAT };
  }

  #connect(role: Role, send: Connection['send']): Connection {
    return this.live.join({ credential: this.credentialOf(role), send, close: () => {} });
  }

  async #submitAsGm(envelope: Envelope): Promise<Reply> {
    const gm = this.#connect('gm', () => {});
    const reply = await this.live.submit(gm, envelope);
    await this.live.leave(gm);
    return reply;
  }

  async submit(envelope: Envelope): Promise<Reply> {
    if (this.role === 'gm') return this.live.submit(this.join(), envelope);
    if (this.store.save.game && !this.live.world.turns) return this.live.submit(this.join(), envelope);
    if (LENT_VERBS.has(verbOf(envelope.command))) return this.#submitAsGm(envelope);
    const before = this.#character;
    const reply = await this.live.submit(this.join(), envelope);
    const picked = this.#character;
    if (!picked || picked === before) return reply;
    // The game begins when its player has a character, which no bot may go on playing.
    if (this.live.world.creatures[picked]?.policy)
      await this.#submitAsGm({ command: { do: 'autopilot', who: picked, policy: null } });
    await this.#submitAsGm({ command: { do: 'run', speed: 1 } });
    return reply;
  }

  get #character(): string | null | undefined {
    return this.store.save.seats.get(SEAT)?.creature;
  }

  /** No game time passes while the page is out of sight. */
  setVisible(visible: boolean): void {
    clearInterval(this.#pulse);
    // A tab that is hidden may be closed with no more warning.
    if (!visible) void this.live.saveRecording();
    else this.#pulse = setInterval(() => void this.live.pulse(), 1000 / TICKS_PER_SECOND);
  }
}
