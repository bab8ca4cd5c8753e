import { Client, type Room, type SeatReservation } from '@colyseus/sdk';
import { LIMITS } from '../core/limits.ts';
import type { Envelope, PageView, Reply, Update } from '../protocol/messages.ts';
import { ViewReader } from '../protocol/view-reader.ts';
import type { AnyCommand } from '../table/commands.ts';
import { Refused, requestJson, type Access } from './api.ts';
import { sleep } from './sleep.ts';
import { listenForUpdates } from './updates.ts';

const LONGEST_RETRY_MS = 2000;
/** A line that carries nothing for one whole spell of this is given up, and so is a server that is this slow to let anyone in. */
const PATIENCE_MS = 3000;
/** A first view fills the line, so that even the answer to a ping waits for a whole piece. It is allowed this many. */
const SPELLS_WHILE_LOADING = 5;
const ENVELOPE_BYTES = 4096;
/** A command that has not got through in this time is no longer what its sender means. */
const COMMAND_LIFE_MS = 30_000;

export interface Listener {
  /** The client's `view` and `tick` are up to date by then. */
  onUpdate?(update: Update): void;
  /** Hears of as much of a first view as has come, while there is more. It is only for drawing. */
  onPart?(view: PageView, update: Update): void;
  onOffline?(): void;
  /** What to call a command in the news that it was lost. */
  nameOf?(command: AnyCommand): string;
  /** What each new connection must be told before any command is sent again. */
  opening?(view: PageView): AnyCommand[];
}

interface Outgoing extends Pick<Envelope, 'agreed'> {
  command: AnyCommand;
  /** It is too late to carry it out, so the table is only asked whether it did. */
  lapsed: boolean;
  settle: (reply: Reply) => void;
}

/**
 * A seat's line to its table, for pages and bots alike. It rejoins by key for as long as it takes, starts from a whole
 * view each time, and sends again whatever was not answered. The table carries out each command at most once.
 */
export class TableClient {
  /** The last tick that the server reported, and has saved the second of. */
  tick = 0;
  readonly #page = crypto.getRandomValues(new Uint32Array(2)).join('-');
  readonly #reader = new ViewReader();
  readonly #outgoing = new Map<number, Outgoing>();
  #count = 0;
  #room: Room | null = null;
  #hangUp: (() => void) | undefined;
  #closed = false;

  constructor(
    readonly access: Access,
    readonly listener: Listener = {},
  ) {}

  /** Always a whole one. */
  get view(): PageView | null {
    return this.#reader.view;
  }

  get online(): boolean {
    return this.#room !== null;
  }

  /** Resolves once it is closed. Rejects with `Refused` if trying again would not help. */
  async keepOpen(): Promise<void> {
    for (let waitMs = 250; !this.#closed; waitMs = Math.min(LONGEST_RETRY_MS, waitMs * 2)) {
      try {
        await this.#visit();
        waitMs = 125;
      } catch (error) {
        if (error instanceof Refused && error.status < 500) {
          this.close();
          throw error;
        }
      }
      if (!this.#closed) await sleep(waitMs);
    }
  }

  close(): void {
    this.#closed = true;
    this.#hangUp?.();
    for (const { command, settle } of this.#outgoing.values())
      settle(this.#failed(command, 'had no answer before the connection closed.'));
  }

  #failed(command: AnyCommand, why: string): Reply {
    return { ok: false, lost: true, reason: `${this.listener.nameOf?.(command) ?? command.do} ${why}` };
  }

  /** Resolves when the connection ends. */
  async #visit(): Promise<void> {
    const reservation = await requestJson<SeatReservation>(this.access, 'enter', {}, AbortSignal.timeout(PATIENCE_MS));
    const joining = new Client(this.access.origin).consumeSeatReservation(reservation);
    let patience: ReturnType<typeof setTimeout> | undefined;
    const room = await Promise.race([
      joining,
      new Promise<undefined>((resolve) => (patience = setTimeout(resolve, PATIENCE_MS, undefined))),
    ]).finally(() => clearTimeout(patience));
    if (!room || this.#closed) return void joining.then(hangUp, () => {});
    // The SDK's own reconnection gives up after a minute, and cannot outlive the server's process.
    room.reconnection.enabled = false;
    let silentSpells = -1;
    const hear = (): void => void (silentSpells = -1);
    listenForUpdates(room, (text) => this.#take(room, text), hear);
    // A phone that changes networks is left with a socket that looks open and carries nothing.
    const heartbeat = setInterval(() => {
      if (++silentSpells >= (this.online ? 1 : SPELLS_WHILE_LOADING)) return this.#hangUp?.();
      room.ping(hear);
    }, PATIENCE_MS);
    await new Promise<void>((resolve) => {
      this.#hangUp = resolve;
      room.onLeave(() => resolve());
    });
    clearInterval(heartbeat);
    hangUp(room);
    this.#room = null;
    this.#reader.arriving = null;
    this.listener.onOffline?.();
  }

  #take(room: Room, text: string): void {
    const update = this.#reader.take(text);
    const { view, arriving } = this.#reader;
    if (arriving) this.listener.onPart?.(arriving.view, arriving.update);
    if (!update || !view) return;
    this.tick = update.tick;
    if (this.#room !== room) {
      this.#room = room;
      const giveUp = (): void => (this.#room === room ? this.#hangUp?.() : undefined);
      for (const command of this.listener.opening?.(view) ?? [])
        room
          .request<Envelope, Reply | undefined>('command', { command })
          .then((reply) => reply?.ok || giveUp(), giveUp);
      for (const [count, outgoing] of this.#outgoing) this.#post(room, count, outgoing);
    }
    this.listener.onUpdate?.(update);
  }

  #post(room: Room, count: number, { command, agreed, lapsed, settle }: Outgoing): void {
    const [since = count] = this.#outgoing.keys();
    const envelope = {
      command: lapsed ? null : command,
      ticket: { page: this.#page, count, since },
      ...(agreed && { agreed }),
    };
    const take = (reply: Reply | undefined): void => {
      // A handler that threw on the server answers with nothing, which is not a yes.
      if (!reply) settle(this.#failed(command, 'had no answer, and may not have been done.'));
      else
        settle(
          lapsed && !reply.ok ? this.#failed(command, 'was not done: the connection was down for too long.') : reply,
        );
    };
    // One that fails on the way is sent again on the next connection.
    room.request<Envelope, Reply | undefined>('command', envelope, { timeout: COMMAND_LIFE_MS }).then(take, () => {});
  }

  /** With `agreed`, the table refuses a command that has any other cost. */
  send(command: AnyCommand, agreed?: string[]): Promise<Reply> {
    const room = this.#room;
    const refuse = (why: string): Promise<Reply> => Promise.resolve(this.#failed(command, `was not sent: ${why}`));
    if (!room)
      return refuse(this.#reader.arriving ? 'the map is still loading.' : 'there is no connection to the table.');
    // The server would hang up on it, and it would then be sent again.
    if (new Blob([JSON.stringify([command, agreed])]).size > LIMITS.messageBytes - ENVELOPE_BYTES)
      return refuse(`it is over the ${LIMITS.messageBytes / 1024} kB that one command may be.`);
    if (this.#outgoing.size >= LIMITS.unanswered) return refuse('the table has yet to answer the last commands.');
    return new Promise((resolve) => {
      const count = ++this.#count;
      const settle = (reply: Reply): void => {
        clearTimeout(expiry);
        this.#outgoing.delete(count);
        resolve(reply);
      };
      const outgoing = { command, agreed, lapsed: false, settle };
      const expiry = setTimeout(() => {
        outgoing.lapsed = true;
        if (this.#room) this.#post(this.#room, count, outgoing);
      }, COMMAND_LIFE_MS);
      this.#outgoing.set(count, outgoing);
      this.#post(room, count, outgoing);
    });
  }
}

function hangUp(room: Room): void {
  room.reconnection.enabled = false;
  room.removeAllListeners();
  // The SDK complains of updates that were on their way.
  listenForUpdates(room, () => {});
  room.connection.close();
}
