import { batch, signal } from '@preact/signals';
import { must } from '../../shared/core/collections.ts';
import type { LogLine } from '../../shared/core/log.ts';
import type { PageView, Ping, Reply, Update } from '../../shared/protocol/messages.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import type { Backend } from './backend.ts';
import { SmoothClock } from './clock.ts';
import { commandName } from './commands.ts';

const LOG_LINES = 300;
const PING_MS = 4000;
const MOST_PINGS = 10;

/** A link to a table, as signals for the page to draw. */
export class Connection {
  readonly log = signal<LogLine[]>([]);
  readonly tick = signal(0);
  readonly pings = signal<Ping[]>([]);
  readonly online = signal(false);
  /** A first view has begun to arrive, and is not yet whole. */
  readonly loading = signal(false);

  readonly clock = new SmoothClock();
  readonly #view = signal<PageView | null>(null);
  readonly #link: ReturnType<Backend['connect']>;
  #hasBeenOnline = false;

  constructor(readonly backend: Backend) {
    this.#link = backend.connect({
      nameOf: commandName,
      onUpdate: (update) => this.#take(update),
      onPart: (view, update) => this.#takePart(view, update),
      opening: ({ table }) => [
        ...(this.#recall('viewAs') ? [{ do: 'viewAs', creature: this.#recall('viewAs') } as const] : []),
        ...(table.role === 'gm' ? [{ do: 'sit', creature: this.#recall('sit') } as const] : []),
      ],
      onOffline: () => {
        this.online.value = false;
        this.loading.value = false;
        this.clock.set(this.tick.value, 0, performance.now());
      },
    });
  }

  /** Rejects when trying again would not help. */
  keepOpen(): Promise<void> {
    return this.#link.keepOpen();
  }

  /** What the table last said. There is one from the first time that it is `loading` or `online`. */
  get view(): PageView {
    return must(this.#view.value, 'the view');
  }

  /** Whom this tab has the GM play, or look through the eyes of. It outlasts a reload. */
  #recall(command: 'sit' | 'viewAs'): string | null {
    return sessionStorage.getItem(`limbo/${command}/${this.backend.slot}`) || null;
  }

  /** A new connection starts with the GM's own view, which a player may be standing there to see. */
  #isWrongRole(view: PageView | null): boolean {
    return this.#recall('viewAs') !== null && view?.table.role === 'gm' && !this.online.value;
  }

  /** A page that has a whole map keeps it until the new one is whole too. */
  #takePart(view: PageView, { tick, log }: Update): void {
    if (this.#isWrongRole(view) || this.online.value) return;
    batch(() => {
      this.loading.value = true;
      if (this.#hasBeenOnline) return;
      this.clock.set(tick, 0, performance.now());
      this.#view.value = view;
      this.tick.value = tick;
      this.log.value = log;
    });
  }

  #take({ tick, fresh, log, pings }: Update): void {
    const view = this.#link.view;
    if (this.#isWrongRole(view)) return;
    this.#hasBeenOnline = true;
    this.clock.set(tick, !view || view.table.paused ? 0 : view.table.speed, performance.now());
    batch(() => {
      this.#view.value = view;
      this.tick.value = tick;
      if (fresh || log.length > 0) this.log.value = [...(fresh ? [] : this.log.value), ...log].slice(-LOG_LINES);
      this.online.value = true;
      this.loading.value = false;
    });
    if (pings.length === 0) return;
    this.pings.value = [...this.pings.value, ...pings].slice(-MOST_PINGS);
    setTimeout(() => (this.pings.value = this.pings.value.filter((ping) => !pings.includes(ping))), PING_MS);
  }

  async request(command: AnyCommand, agreed?: string[]): Promise<Reply> {
    const reply = await this.#link.send(command, agreed);
    if (reply.ok && (command.do === 'viewAs' || command.do === 'sit'))
      sessionStorage.setItem(`limbo/${command.do}/${this.backend.slot}`, command.creature ?? '');
    return reply;
  }

  /** Puts every control back to what the table says, after one was changed to no effect. */
  redraw(): void {
    this.#view.value = { ...this.view };
  }
}
