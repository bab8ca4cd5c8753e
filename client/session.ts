// What one page is in the middle of doing at its table.
import { computed, effect, signal } from '@preact/signals';
import type { LoggedRoll } from '../shared/core/log.ts';
import { secondOf } from '../shared/core/time.ts';
import type { AnyOrder, ImportedCharacter, Reply } from '../shared/protocol/messages.ts';
import type { Fill } from '../shared/rules/limbo/state.ts';
import type { Hindrance } from '../shared/rules/lorn/tables.ts';
import { Connection } from './connection.ts';
import { Camera } from './scene/camera.ts';
import { WALK, type Tool } from './tools.ts';

export type Tab = 'status' | 'shape' | 'fight' | 'magic' | 'creatures' | 'inject' | 'log';

export type PlainDialog =
  | 'about'
  | 'keys'
  | 'device'
  | 'seats'
  | 'timeline'
  | 'camp'
  | 'rulings'
  | 'export'
  | 'edit'
  | 'sheet';

export type Dialog =
  | { kind: PlainDialog }
  | { kind: 'character'; imported?: ImportedCharacter }
  | { kind: 'override'; roll: LoggedRoll };

const TOAST_MS = 6000;
const SMALLEST_HOLD_PX = 24;
export const FIGHT_PX_PER_YD = 18;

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
  /** Whether the keyboard put it there. */
  readonly keyCursor = signal(false);
  /** The browser has taken the graphics away, for now. */
  readonly mapLost = signal(false);
  readonly grid = signal(false);
  /** Whom the played creature means to attack, if the player has said. */
  readonly target = signal<string | null>(null);
  /** The GM's own: the ticked creatures, whether new ones are hidden, and whether a ping moves everyone's map. */
  readonly group = signal<string[]>([]);
  readonly hidden = signal(false);
  readonly pull = signal(false);
  readonly spell = signal('');
  readonly hindrances = signal<Hindrance[]>([]);
  /** The game second that the GM's next effect is for, if it is not for now. */
  readonly plannedSecond = signal<number | null>(null);
  /** Takes a picture of the map, once there is one. */
  photograph: (() => Promise<Blob | null>) | undefined;
  readonly #slot: string;
  #toastTimer = 0;

  constructor(key: string, slot: string) {
    this.#slot = `limbo/playing/${slot}`;
    this.connection = new Connection(key, () => sessionStorage.getItem(this.#slot) || null);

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
      this.target.value = null;
      this.hindrances.value = [];
    });
    this.#followTurns();
    computed(() => this.connection.pings.value.findLast(({ pull }) => pull)).subscribe(
      (ping) => ping && this.camera.goTo(ping.place),
    );
    // A new hold that would vanish under its token is zoomed in on.
    computed(() => this.connection.screen.value?.self?.hold?.radiusYd).subscribe((radiusYd) => {
      if (!radiusYd && this.tool.peek().kind === 'shape') this.tool.value = WALK;
      if (radiusYd && radiusYd * this.camera.pxPerYd.peek() < SMALLEST_HOLD_PX) this.camera.fit(4 * radiusYd);
    });
  }

  /** A fight in turns brings up its tab and a closer view, and the GM plays whoever's turn it is. */
  #followTurns(): void {
    const { screen } = this.connection;
    let earlierPxPerYd: number | undefined;
    computed(() => Boolean(screen.value?.turns)).subscribe((inTurns) => {
      if (!inTurns) return earlierPxPerYd && this.camera.glideTo(earlierPxPerYd);
      earlierPxPerYd = this.camera.pxPerYd.peek();
      this.queued.value = null;
      this.group.value = [];
      this.openTab('fight');
      if (this.camera.pxPerYd.peek() < FIGHT_PX_PER_YD) this.camera.glideTo(FIGHT_PX_PER_YD);
    });
    computed(() => screen.value?.chair && screen.value.turns?.current).subscribe(
      (current) => current && void this.play(current),
    );
  }

  /** Shows the played creature's hold, or the one that it stands on, or else the widest. */
  fit(): void {
    const { holds = {}, self } = this.connection.screen.value ?? {};
    const widestYd = Math.max(40, ...Object.values(holds).map(({ radiusYd }) => radiusYd));
    this.camera.following.value = true;
    this.camera.fit(self?.hold?.radiusYd ?? holds[self?.heldBy ?? '']?.radiusYd ?? widestYd);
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

  /** Sends an order, for a caller that shows a refusal beside its own form. */
  attempt(order: AnyOrder): Promise<Reply> {
    return this.connection.request(order);
  }

  /** Sends an order, and shows the reason if it is refused. */
  async send(order: AnyOrder): Promise<Reply> {
    const reply = await this.connection.request(order);
    if (reply.ok) this.toast.value = this.warning.value = null;
    else if (reply.onlyAWarning)
      this.warning.value = { text: reply.reason, yes: 'Do it anyway', order: { ...order, anyway: true } as AnyOrder };
    else if (reply.tooSoon && !this.connection.screen.value?.turns)
      this.queued.value = { order, second: secondOf(this.connection.tick.value) };
    else this.say(reply.reason);
    return reply;
  }

  /** Sends effects now, or plans them if the GM has named a later time. */
  async injectAll(orders: AnyOrder[]): Promise<void> {
    const second = this.plannedSecond.value;
    this.plannedSecond.value = null;
    for (const order of orders) {
      // As JSON, so that fields left undefined are left out of the saved plan.
      await this.send(
        second === null
          ? order
          : { do: 'schedule', second, order: JSON.parse(JSON.stringify(order)) as { do: string } },
      );
    }
  }

  inject(order: AnyOrder): Promise<void> {
    return this.injectAll([order]);
  }

  /** Takes a character, or for the GM any creature. */
  async play(creature: string | null): Promise<void> {
    const reply = await this.connection.request({ do: 'sit', creature });
    if (!reply.ok) return this.say(reply.reason);
    if (this.connection.screen.value?.table.role === 'gm') sessionStorage.setItem(this.#slot, creature ?? '');
    this.tool.value = WALK;
  }
}
