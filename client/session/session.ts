import { computed, effect, signal, untracked } from '@preact/signals';
import type { ComponentType } from 'preact';
import { isEmpty, must } from '../../shared/core/collections.ts';
import type { CrossingTerms } from '../../shared/protocol/crossing.ts';
import type { PageView, Reply } from '../../shared/protocol/messages.ts';
import { viewAtTick, type ViewAtTick } from '../../shared/protocol/view-at-tick.ts';
import type { Status } from '../../shared/rules/limbo/status.ts';
import type { MagicView } from '../../shared/rules/lorn/view.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { MapState } from '../map/state.ts';
import type { Tool } from '../map/tool.ts';
import type { Backend } from './backend.ts';
import { Choices } from './choices.ts';
import { COMMANDS } from './commands.ts';
import type { Connection } from './connection.ts';
import { Notices } from './notices.ts';
import { Pictures } from './pictures.ts';
import { Previewer } from './previewer.ts';
import { Sender } from './sender.ts';

export type Tab = 'status' | 'shape' | 'fight' | 'magic' | 'creatures' | 'inject' | 'prepare' | 'log';

export const isGm = ({ gm }: PageView): boolean => gm !== null;

export interface Dialog {
  title: string | ((view: PageView) => string);
  /** What the menu calls it, if not its title. */
  label?: string;
  icon?: string;
  /** What closing it leads back to. */
  from?: Dialog | null;
  /** Whom it is for, if not everyone. */
  isFor?(view: PageView): boolean;
  /** It is about the played creature, and closes when another is picked. */
  aboutPlayed?: true;
  /** It shows the open prompts itself, since it covers their usual place. */
  showsPrompts?: true;
  Content: ComponentType;
}

/** What an entry point adds to the table's page: on a server, its seats and links. */
export interface PageAdditions {
  /** For the menu. */
  dialogs: Dialog[];
  /** At the end of the menu. */
  MenuLinks: ComponentType;
  /** Beside the menu's button. */
  HeaderButtons?: ComponentType;
  /** Among the messages over the map. */
  Banners: ComponentType;
  /** Leaves for a new game, if this browser may start one. */
  playAgain?: (terms: CrossingTerms, session: Session) => Promise<unknown>;
  /** The first thing that a new GM is told. */
  gmHint: string;
}

const OUT_OF_TURN = 'out of turn';

/** The parts of one table's page, and what is open in it. */
export class Session {
  readonly sender: Sender;
  readonly previewer: Previewer;
  readonly map: MapState;
  readonly pictures: Pictures;
  readonly notices = new Notices();
  readonly choices: Choices;
  /** With none in hand, a tap on the map offers what can be done there. */
  readonly tool = signal<Tool | null>(null);
  readonly tab = signal<Tab | null>(null);
  /** On a phone, whether the sheet of panels is raised. */
  readonly panelUp = signal(false);
  readonly dialog = signal<Dialog | null>(null);

  readonly #viewAt = computed(() => viewAtTick(this.view, this.tick));

  /** The connection must have had its first view. */
  constructor(
    readonly connection: Connection,
    readonly backend: Backend,
    readonly additions: PageAdditions,
  ) {
    this.choices = new Choices(backend.slot);
    this.sender = new Sender(connection, this.notices);
    this.previewer = new Previewer(connection);
    this.pictures = new Pictures(connection);
    this.map = new MapState(connection);

    computed(() => this.view.self?.id).subscribe(() => {
      this.choices.forgetCreature();
      this.sender.dropWaiting();
      if (this.dialog.peek()?.aboutPlayed) this.closeDialog();
    });
    effect(() => {
      if (this.tool.value?.isUsable?.(this.view) === false) this.putToolAway();
    });
    // A player may be looking by then, and a tool's banner can name what is hidden.
    computed(() => this.view.table.pretending).subscribe(this.putToolAway);
    // A fight in turns brings up its tab, and the GM plays whoever's turn it is.
    computed(() => Boolean(this.view.turns)).subscribe((inTurns) => {
      if (!inTurns) return;
      this.sender.dropWaiting();
      this.choices.group.value = [];
      this.switchTab('fight');
    });
    this.dialog.subscribe((dialog) => dialog && this.notices.dropRead());
    // A tool is used on the map, and a question is judged by it.
    this.tool.subscribe((tool) => tool && this.lowerPanel());
    computed(() => !isEmpty(this.view.prompts)).subscribe((isAsked) => isAsked && this.lowerPanel());
    // An open dialog is about the creature that is being played, so that stays until it closes.
    let followed: string | null | undefined;
    effect(() => {
      const current = this.view.gm && this.view.turns?.current;
      if (current === followed || this.dialog.value) return;
      followed = current;
      if (current) untracked(() => void this.play(current));
    });
    computed(() => JSON.stringify(this.view.turns)).subscribe(() => this.notices.settle(OUT_OF_TURN));
  }

  /** What the table last said. Reading any of these getters in a component makes it follow the table. */
  get view(): PageView {
    return this.connection.view;
  }

  /** The played creature, for the panels that are shown only while there is one. */
  get self(): Status {
    return must(this.view.self, 'the played creature');
  }

  /** Its magic, for the Magic tab. */
  get magic(): MagicView {
    return must(this.view.magic, 'its magic');
  }

  get viewAt(): ViewAtTick {
    return this.#viewAt.value;
  }

  get tick(): number {
    return this.connection.tick.value;
  }

  readonly putToolAway = (): void => void (this.tool.value = null);
  readonly closeDialog = (): void => void (this.dialog.value = this.dialog.peek()?.from ?? null);

  /** A tool belongs to the tab that it came from, and is put away when that is left. */
  switchTab(tab: Tab): void {
    if (tab !== this.tab.value) this.putToolAway();
    this.tab.value = tab;
  }

  /** The same, and on a phone raises the sheet. */
  readonly openTab = (tab: Tab): void => {
    this.switchTab(tab);
    this.panelUp.value = true;
  };

  readonly lowerPanel = (): void => void (this.panelUp.value = false);

  /** A creature's command is for the one that the page shows now, even if another is picked before it arrives. */
  asPlayed(command: AnyCommand): AnyCommand {
    return COMMANDS[command.do]?.by === 'creature' ? ({ as: this.view.self?.id, ...command } as AnyCommand) : command;
  }

  /** Sends a command, and shows the reason if it is refused: in the form that sent it, or else as a notice. */
  readonly send = async (given: AnyCommand): Promise<Reply> => {
    const command = this.asPlayed(given);
    const { inForm } = this.notices;
    const reply = await this.sender.send(command);
    if (reply.ok || !reply.reason || (!reply.lost && !reply.tooSoon && inForm?.(reply))) return reply;
    if (reply.lost) this.notices.add(reply.reason, JSON.stringify(command));
    else this.notices.addRefusal(reply.reason, reply.tooSoon ? OUT_OF_TURN : command.do);
    return reply;
  };

  /** Takes a character, or for the GM any creature. */
  readonly play = async (creature: string | null): Promise<void> => {
    if ((await this.send({ do: 'sit', creature })).ok) this.putToolAway();
  };
}
