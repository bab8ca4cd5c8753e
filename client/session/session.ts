import { computed, effect, signal, untracked } from '@preact/signals';
import type { JSX } from 'preact';
import type { PageView, Reply } from '../../shared/protocol/messages.ts';
import type { Status } from '../../shared/rules/limbo/status.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { MapState } from '../map/state.ts';
import type { Tool } from '../map/tool.ts';
import type { Backend } from './backend.ts';
import { Choices } from './choices.ts';
import { Connection } from './connection.ts';
import { Notices } from './notices.ts';
import { Sender } from './sender.ts';

export type Tab = 'status' | 'shape' | 'fight' | 'magic' | 'creatures' | 'inject' | 'log';

/** What every panel of a table's page is given. */
export interface TableProps {
  session: Session;
  view: PageView;
}

export interface SelfProps extends TableProps {
  self: Status;
}

export const isGm = ({ gm }: PageView): boolean => gm !== null;

export interface Dialog {
  title: string | ((view: PageView) => string);
  /** What the menu calls it, if not its title. */
  label?: string;
  /** Whom it is for, if not everyone. */
  isFor?(view: PageView): boolean;
  /** It is about the played creature, and closes when another is picked. */
  aboutPlayed?: true;
  Content(this: void, props: TableProps): JSX.Element | null;
}

const OUT_OF_TURN = 'out of turn';
/** The parts of one table's page, and what is open in it. */
export class Session {
  readonly connection: Connection;
  readonly sender: Sender;
  readonly map: MapState;
  readonly notices = new Notices();
  readonly choices = new Choices();
  /** With none in hand, a tap on the map walks. */
  readonly tool = signal<Tool | null>(null);
  readonly tab = signal<Tab | null>(null);
  readonly dialog = signal<Dialog | null>(null);

  constructor(readonly backend: Backend) {
    this.connection = new Connection(backend);
    this.sender = new Sender(this.connection, this.notices);
    this.map = new MapState(this.connection);
    const { view } = this.connection;
    computed(() => view.value?.self?.id).subscribe(() => {
      this.choices.forgetCreature();
      this.sender.dropWaiting();
      if (this.dialog.peek()?.aboutPlayed) this.closeDialog();
    });
    effect(() => {
      if (view.value && this.tool.value?.isUsable?.(view.value) === false) this.putToolAway();
    });
    // A fight in turns brings up its tab, and the GM plays whoever's turn it is.
    computed(() => Boolean(view.value?.turns)).subscribe((inTurns) => {
      if (!inTurns) return;
      this.sender.dropWaiting();
      this.choices.group.value = [];
      this.openTab('fight');
    });
    // An open dialog is about the creature that is being played, so that stays until it closes.
    let followed: string | null | undefined;
    effect(() => {
      const current = view.value?.gm && view.value.turns?.current;
      if (current === followed || this.dialog.value) return;
      followed = current;
      if (current) untracked(() => void this.play(current));
    });
    computed(() => JSON.stringify(view.value?.turns)).subscribe(() => this.notices.settle(OUT_OF_TURN));
  }

  /** What the table last said, and when. Reading either in a component makes it follow the table. */
  get view(): PageView | null {
    return this.connection.view.value;
  }

  get tick(): number {
    return this.connection.tick.value;
  }

  readonly putToolAway = (): void => void (this.tool.value = null);
  readonly closeDialog = (): void => void (this.dialog.value = null);

  /** A tool belongs to the tab that it came from, so a tap after leaving the tab walks again. */
  openTab(tab: Tab): void {
    if (tab !== this.tab.value) this.putToolAway();
    this.tab.value = tab;
  }

  /** Sends a command, and shows the reason if it is refused. A form that shows that itself uses `sender`. */
  async send(command: AnyCommand): Promise<Reply> {
    const reply = await this.sender.send(command);
    if (reply.ok || !reply.reason) return reply;
    if (reply.lost) this.notices.add(reply.reason, JSON.stringify(command));
    else this.notices.addRefusal(reply.reason, reply.tooSoon ? OUT_OF_TURN : command.do);
    return reply;
  }

  /** Takes a character, or for the GM any creature. */
  async play(creature: string | null): Promise<void> {
    if ((await this.send({ do: 'sit', creature })).ok) this.putToolAway();
  }
}
