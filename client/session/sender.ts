import { effect, signal, type Signal } from '@preact/signals';
import { secondOf } from '../../shared/core/time.ts';
import type { GameCommand } from '../../shared/game/game.ts';
import { sentencesOf } from '../../shared/gurps/refusal.ts';
import type { Reply } from '../../shared/protocol/messages.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import { commandName, COMMANDS } from './commands.ts';
import type { Connection } from './connection.ts';
import type { Notices } from './notices.ts';
import { inPageWords } from './refusals.ts';

/** The user has thought better of it, and needs no telling. */
const CANCELLED: Reply = { ok: false, reason: '' };

/** A smaller hold gives ground up, and is never in a hurry. */
const isSailing = (command: AnyCommand): boolean =>
  Boolean(COMMANDS[command.do]?.sails) && !(command.do === 'claim' && command.meant?.kind === 'resize');

/** Something that a command waits for, which ends in a yes or a no. */
type Wait<About> = (About & { end(yes: boolean): void }) | null;

function wait<About>(slot: Signal<Wait<About>>, about: About): Promise<boolean> {
  slot.value?.end(false);
  return new Promise((resolve) => {
    slot.value = {
      ...about,
      end(yes) {
        slot.value = null;
        resolve(yes);
      },
    };
  });
}

/** A game second or an event, and the same in words that follow “happen”. */
export type Due = Pick<Extract<GameCommand, { do: 'schedule' }>, 'when'> & { second?: number; words: string };

/** Sees each of a page's commands through: it is sent once, asked about if it has a cost, and held if it comes too soon. */
export class Sender {
  /** How many commands are on their way. */
  readonly pending = signal(0);
  /** What a command would cost, until the user says whether to go on. */
  readonly question = signal<Wait<{ costs: string[] }>>(null);
  /** B5: a command that came too soon, and is sent again after that game second. */
  readonly queued = signal<Wait<{ name: string; second: number }>>(null);
  /** When the GM's next effect is for, if it is not for now. */
  readonly planned = signal<Due | null>(null);
  /** A yes holds for the same claim made again straight after, as when a contest was lost. */
  #agreed = { text: '', costs: [] as string[] };
  /** How many picks of another creature are on their way. */
  #picking = 0;
  #last: { text: string; reply: Promise<Reply> } | undefined;

  constructor(
    readonly connection: Connection,
    readonly notices: Notices,
  ) {
    effect(() => {
      const queued = this.queued.value;
      if (queued && secondOf(connection.tick.value) > queued.second) queued.end(true);
    });
    effect(() => {
      if (secondOf(connection.tick.value) < (this.planned.value?.second ?? Infinity)) return;
      this.planned.value = null;
      notices.add('The time that you set with “Do it later” has come, and nothing was planned for it.');
    });
  }

  /** The same command again, before the last has ended, shares its reply. One that was cancelled has no reason. */
  send(command: AnyCommand): Promise<Reply> {
    const text = JSON.stringify(command);
    // A tap on the map is meant for the creature just picked, but the page still has the last one.
    if (this.#picking > 0 && command.do === 'move')
      return Promise.resolve({
        ok: false,
        reason: 'That was not done, because your pick had not reached the table yet.',
      });
    if (this.#last?.text === text && !COMMANDS[command.do]?.repeats) return this.#last.reply;
    if (this.#agreed.text !== text || command.do !== 'claim') this.#agreed = { text, costs: [] };
    const picks = Number(command.do === 'sit' && command.creature !== this.connection.view.self?.id);
    this.#picking += picks;
    const reply = this.#seeThrough(command).finally(() => {
      this.#picking -= picks;
      if (this.#last?.reply === reply) this.#last = undefined;
    });
    this.#last = { text, reply };
    return reply;
  }

  /** Asks about a cost of something that is no command. */
  confirm(cost: string): Promise<boolean> {
    return wait(this.question, { costs: [cost] });
  }

  /** Gives up the command that was waiting for the next second, and says so. */
  dropWaiting(): void {
    const queued = this.queued.peek();
    if (queued) this.notices.add(`${queued.name} was waiting for the next second, and was not done.`);
    queued?.end(false);
  }

  async #seeThrough(command: AnyCommand): Promise<Reply> {
    const givenMs = performance.now();
    const due = COMMANDS[command.do]?.plannable ? this.planned.value : null;
    // As JSON, so that fields left undefined are left out of the saved plan.
    const sent: AnyCommand =
      due === null
        ? command
        : {
            do: 'schedule',
            second: due.second,
            when: due.when,
            command: JSON.parse(JSON.stringify(command)) as { do: string },
          };
    const reply = await this.#deliver(sent, this.#agreed);
    if (!reply.ok) this.connection.redraw();
    else this.notices.noteDone(command, givenMs);
    if (reply.ok && due === this.planned.value) this.planned.value = null;
    return reply;
  }

  async #deliver(command: AnyCommand, agreed: { costs: string[] }): Promise<Reply> {
    const { connection } = this;
    this.pending.value += 1;
    const isUnasked = connection.view.story.race !== null && !connection.view.gm && isSailing(command);
    const reply = await connection.request(command, isUnasked ? undefined : agreed.costs);
    this.pending.value -= 1;
    if (reply.ok) return reply;
    if (reply.costs) {
      if (!(await wait(this.question, { costs: sentencesOf(reply.costs) }))) return CANCELLED;
      agreed.costs = reply.costs.map(({ id }) => id);
    } else if (reply.tooSoon && !connection.view.turns) {
      this.dropWaiting();
      if (!(await wait(this.queued, { name: commandName(command), second: secondOf(connection.tick.value) })))
        return CANCELLED;
    } else {
      return inPageWords(reply);
    }
    return this.#deliver(command, agreed);
  }
}
