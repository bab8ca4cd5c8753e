// What one page is in the middle of doing at its table.
import { computed, effect, signal } from '@preact/signals';
import { secondOf } from '../shared/core/time.ts';
import type { AnyOrder, ImportedCharacter, Reply } from '../shared/protocol/messages.ts';
import type { FeatureName } from '../shared/rules/limbo/features.ts';
import type { Fill } from '../shared/rules/limbo/state.ts';
import type { Substance } from '../shared/rules/limbo/substances.ts';
import type { Place } from '../shared/space/leg.ts';
import { Connection } from './connection.ts';
import { Camera } from './scene/camera.ts';

export interface PocketTool {
  kind: 'pocket';
  substance: Substance;
  radius: number;
  seconds: number | undefined;
  over: boolean;
  /** The private preview. */
  place: Place | null;
}

/** What a tap on the map does. */
export type Tool =
  | { kind: 'walk' }
  | { kind: 'feature'; feature: FeatureName }
  | { kind: 'spawn'; order: Extract<AnyOrder, { do: 'spawn' }> }
  | PocketTool;

export type Tab = 'status' | 'shape' | 'creatures' | 'inject' | 'log';

export type Dialog = { kind: 'about' | 'invite' | 'device' } | { kind: 'character'; imported?: ImportedCharacter };

export const WALK: Tool = { kind: 'walk' };

const TOAST_MS = 6000;
const SMALLEST_HOLD_PX = 24;

export class Session {
  readonly connection: Connection;
  readonly camera = new Camera();
  readonly tool = signal<Tool>(WALK);
  readonly tab = signal<Tab | null>(null);
  readonly dialog = signal<Dialog | null>(null);
  readonly toast = signal<string | null>(null);
  /** An order that waits for a yes. */
  readonly warning = signal<{ text: string; yes: string; order: AnyOrder } | null>(null);
  /** B5: an order that came too soon, and is sent again in the next game second. */
  readonly queued = signal<{ order: AnyOrder; second: number } | null>(null);
  /** The radius and the fill for the next claim. A null radius is the largest. */
  readonly radius = signal<number | null>(null);
  readonly fill = signal<Partial<Fill>>({});
  /** Where the mouse is over the map, in pixels. */
  readonly pointer = signal<{ x: number; y: number } | null>(null);
  readonly #slot: string;
  #toastTimer = 0;

  constructor(key: string, slot: string) {
    this.connection = new Connection(key);
    this.#slot = `limbo/playing/${slot}`;
    void this.connection.keepOpen();
    effect(() => {
      const queued = this.queued.value;
      if (!queued || secondOf(this.connection.tick.value) <= queued.second) return;
      this.queued.value = null;
      void this.send(queued.order);
    });
    const played = computed(() => this.connection.screen.value?.self?.id);
    played.subscribe(() => {
      this.radius.value = null;
      this.fill.value = {};
      this.queued.value = null;
      this.warning.value = null;
    });
    // A new hold that would vanish under its token is zoomed in on.
    computed(() => this.connection.screen.value?.self?.hold?.radiusYd).subscribe((radiusYd) => {
      if (radiusYd && radiusYd * this.camera.pxPerYd.peek() < SMALLEST_HOLD_PX) this.camera.fit(4 * radiusYd);
    });
    // Which creature the GM plays belongs to the tab, so the tab says it again each time that it connects.
    effect(() => {
      const creature = sessionStorage.getItem(this.#slot);
      if (this.connection.online.value && creature) void this.connection.request({ do: 'sit', creature });
    });
  }

  say(text: string): void {
    this.toast.value = text;
    clearTimeout(this.#toastTimer);
    this.#toastTimer = window.setTimeout(() => (this.toast.value = null), TOAST_MS);
  }

  /** A tool belongs to the tab that it came from, so a tap after leaving the tab walks again. */
  openTab(tab: Tab): void {
    if (tab !== this.tab.value) this.tool.value = WALK;
    this.tab.value = tab;
  }

  /** Sends an order, and shows the reason if it is refused. */
  async send(order: AnyOrder): Promise<Reply> {
    const reply = await this.connection.request(order);
    if (reply.ok) this.toast.value = null;
    else if (reply.tooSoon) this.queued.value = { order, second: secondOf(this.connection.tick.value) };
    else this.say(reply.reason);
    return reply;
  }

  /** Takes a character, or for the GM any creature. */
  async play(creature: string | null): Promise<void> {
    if (!(await this.send({ do: 'sit', creature })).ok) return;
    if (this.connection.screen.value?.table.role === 'gm') sessionStorage.setItem(this.#slot, creature ?? '');
    this.tool.value = WALK;
  }
}
