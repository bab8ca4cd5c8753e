import { Client, type Room, type SeatReservation } from '@colyseus/sdk';
import { batch, signal } from '@preact/signals';
import type { LogLine } from '../shared/core/log.ts';
import type { AnyOrder, Ping, Reply, Screen, Update } from '../shared/protocol/messages.ts';
import { patched } from '../shared/protocol/patch.ts';
import { call, Refused } from './api.ts';
import { Clock } from './clock.ts';

const LOG_LINES = 300;
const LONGEST_RETRY_MS = 3000;
const HEARTBEAT_MS = 5000;
const PING_MS = 4000;
const MOST_PINGS = 10;

const UNANSWERED: Reply = { ok: false, reason: 'The connection was lost, so that may not have happened.' };

/** A seat's line to its table. It rejoins by key for as long as it takes, and starts from a whole view each time. */
export class Connection {
  readonly screen = signal<Screen | null>(null);
  readonly log = signal<LogLine[]>([]);
  /** The last tick that the server reported, and has saved the second of. */
  readonly tick = signal(0);
  readonly pings = signal<Ping[]>([]);
  readonly online = signal(false);
  /** Set when trying again would not help. */
  readonly refusal = signal<string | null>(null);
  readonly clock = new Clock();
  #room: Room | null = null;

  constructor(readonly key: string) {}

  async keepOpen(): Promise<void> {
    for (let waitMs = 250; ; waitMs = Math.min(LONGEST_RETRY_MS, waitMs * 2)) {
      try {
        await this.#visit();
        waitMs = 125;
      } catch (error) {
        if (error instanceof Refused && error.status < 500) {
          this.refusal.value = error.message;
          return;
        }
      }
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }

  /** Resolves when the connection ends. */
  async #visit(): Promise<void> {
    const room = await new Client(location.origin).consumeSeatReservation(
      await call<SeatReservation>('enter', this.key, {}),
    );
    // The SDK's own reconnection gives up after a minute, and cannot outlive the server's process.
    room.reconnection.enabled = false;
    this.#room = room;
    room.onMessage('update', (update: Update) => this.#take(update));
    let heartbeat = 0;
    await new Promise<void>((resolve) => {
      room.onLeave(() => resolve());
      // A phone that changes networks is left with a socket that looks open and carries nothing.
      let answered = true;
      heartbeat = window.setInterval(() => {
        if (!answered) return resolve();
        answered = false;
        room.ping(() => (answered = true));
      }, HEARTBEAT_MS);
    });
    clearInterval(heartbeat);
    room.removeAllListeners();
    room.connection.close();
    this.#room = null;
    this.online.value = false;
    this.clock.set(this.tick.value, 0, performance.now());
  }

  #take({ tick, fresh, patch, log, pings }: Update): void {
    const screen = patched<Screen>(fresh ? null : this.screen.value, patch);
    this.clock.set(tick, screen.table.paused ? 0 : screen.table.speed, performance.now());
    batch(() => {
      this.screen.value = screen;
      this.tick.value = tick;
      if (fresh || log.length > 0) this.log.value = [...(fresh ? [] : this.log.value), ...log].slice(-LOG_LINES);
      this.online.value = true;
    });
    if (pings.length === 0) return;
    this.pings.value = [...this.pings.value, ...pings].slice(-MOST_PINGS);
    setTimeout(() => (this.pings.value = this.pings.value.filter((ping) => !pings.includes(ping))), PING_MS);
  }

  async request(order: AnyOrder): Promise<Reply> {
    if (!this.#room) return { ok: false, reason: 'Not connected to the table.' };
    // A handler that threw on the server answers with nothing, which is not a yes.
    const reply = await this.#room.request<AnyOrder, Reply | undefined>('order', order).catch(() => undefined);
    return reply ?? UNANSWERED;
  }
}
