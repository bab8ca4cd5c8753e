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

  readonly clock = new SmoothClock();
  readonly #view = signal<PageView | null>(null);
  readonly #link: ReturnType<Backend['connect']>;

  constructor(readonly backend: Backend) {
    this.#link = backend.connect({
      nameOf: commandName,
      onUpdate: (update) => this.#take(update),
      opening: ({ table }) => [
        ...(this.#recall('viewAs') ? [{ do: 'viewAs', creature: this.#recall('viewAs') } as const] : []),
        ...(table.role === 'gm' ? [{ do: 'sit', creature: this.#recall('sit') } as const] : []),
      ],
      onOffline: () => {
        this.online.value = false;
        this.clock.set(this.tick.value, 0, performance.now());
      },
    });
  }

  /** Rejects when trying again would not help. */
  keepOpen(): Promise<void> {
    return this.#link.keepOpen();
  }

  /** What the table last said. There is one from the first time that it is `online`. */
  get view(): PageView {
    return must(this.#view.value, 'the view');
  }

  /** Whom this tab has the GM play, or look through the eyes of. It outlasts a reload. */
  #recall(command: 'sit' | 'viewAs'): string | null {
    return sessionStorage.getItem(`limbo/${command}/${this.backend.slot}`) || null;
  }

  #take({ tick, fresh, log, pings }: Update): void {
    const view = this.#link.view;
    // A new connection starts with the GM's own view, which a player may be standing there to see.
    if (this.#recall('viewAs') && view?.table.role === 'gm' && !this.online.value) return;
    this.clock.set(tick, !view || view.table.paused ? 0 : view.table.speed, performance.now());
    batch(() => {
      this.#view.value = view;
      this.tick.value = tick;
      if (fresh || log.length > 0) this.log.value = [...(fresh ? [] : this.log.value), ...log].slice(-LOG_LINES);
      this.online.value = true;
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
