// What one page is in the middle of doing at its table.
import { untracked, effect, computed, signal, type Signal } from '@preact/signals';
import type { LoggedRoll } from '../../shared/core/log.ts';
import type { AnyCommand, ImportedCharacter, Reply } from '../../shared/protocol/messages.ts';
import type { Fill } from '../../shared/rules/limbo/state.ts';
import type { Hindrance } from '../../shared/rules/lorn/tables.ts';
import { Connection } from './connection.ts';
import { Notices } from './notices.ts';
import { Camera } from '../map/camera.ts';
import { Sender } from './sender.ts';
import { WALK, type Tool } from '../map/tool.ts';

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

const OUT_OF_TURN = 'out of turn';
const SMALLEST_HOLD_PX = 24;
export const FIGHT_PX_PER_YD = 18;

export class Session {
  readonly connection: Connection;
  readonly camera = new Camera();
  readonly tool = signal<Tool>(WALK);
  readonly tab = signal<Tab | null>(null);
  readonly dialog = signal<Dialog | null>(null);
  readonly notices = new Notices();
  readonly sender: Sender;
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
  /** Takes a picture of the map, once there is one. */
  photograph: (() => Promise<Blob | null>) | undefined;
  readonly #remembered = new Map<string, Signal<unknown>>();

  constructor(key: string, slot: string) {
    this.connection = new Connection(key, slot);
    this.sender = new Sender(this.connection, this.notices);
    const played = computed(() => this.connection.screen.value?.self?.id);
    played.subscribe(() => {
      this.radius.value = null;
      this.fill.value = {};
      this.sender.dropWaiting();
      const { kind } = this.dialog.peek() ?? {};
      if (kind === 'edit' || kind === 'sheet') this.dialog.value = null;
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
      this.sender.dropWaiting();
      this.group.value = [];
      this.openTab('fight');
      if (this.camera.pxPerYd.peek() < FIGHT_PX_PER_YD) this.camera.glideTo(FIGHT_PX_PER_YD);
    });
    // An open dialog is about the creature that is being played, so that stays until it closes.
    let followed: string | null | undefined;
    effect(() => {
      const current = screen.value?.gm && screen.value.turns?.current;
      if (current === followed || this.dialog.value) return;
      followed = current;
      if (current) untracked(() => void this.play(current));
    });
    computed(() => JSON.stringify(screen.value?.turns)).subscribe(() => this.notices.settle(OUT_OF_TURN));
  }

  /** Shows the played creature's hold, or the one that it stands on, or else the widest. */
  fit(): void {
    const { holds = {}, self } = this.connection.screen.value ?? {};
    const widestYd = Math.max(40, ...Object.values(holds).map(({ radiusYd }) => radiusYd));
    this.camera.following.value = true;
    this.camera.fit(self?.hold?.radiusYd ?? holds[self?.heldBy ?? '']?.radiusYd ?? widestYd);
  }

  /** With a topic, it is a refusal of something of that kind. */
  notify(text: string, topic?: string): void {
    if (topic) this.notices.addRefusal(text, topic);
    else this.notices.add(text);
  }

  /** A choice made in a panel, which stays while other tabs are open. */
  remembered<T>(key: string, first: T): Signal<T> {
    if (!this.#remembered.has(key)) this.#remembered.set(key, signal(first));
    return this.#remembered.get(key) as Signal<T>;
  }

  /** A tool belongs to the tab that it came from, so a tap after leaving the tab walks again. */
  openTab(tab: Tab): void {
    if (tab !== this.tab.value) this.tool.value = WALK;
    this.tab.value = tab;
  }

  /** Sends a command, for a caller that shows a refusal beside its own form. One that was cancelled has no reason. */
  attempt(command: AnyCommand): Promise<Reply> {
    return this.sender.send(command);
  }

  /** Sends a command, and shows the reason if it is refused. */
  async send(command: AnyCommand): Promise<Reply> {
    const reply = await this.attempt(command);
    if (reply.ok || !reply.reason) return reply;
    if (reply.lost) this.notices.add(reply.reason, JSON.stringify(command));
    else this.notices.addRefusal(reply.reason, reply.tooSoon ? OUT_OF_TURN : command.do);
    return reply;
  }

  /** Takes a character, or for the GM any creature. */
  async play(creature: string | null): Promise<void> {
    if ((await this.send({ do: 'sit', creature })).ok) this.tool.value = WALK;
  }
}
