// Plays the swarm's steps as `limbo run` does, with pages that patch their views, and checks what only they can show.
import { isDeepStrictEqual } from 'node:util';
import { ViewReader } from '../../shared/protocol/view-reader.ts';
import { stringify } from 'yaml';
import { readScenario } from '../../server/cli/scenario/read.ts';
import { openTable } from '../../server/cli/scenario/run.ts';
import { demand, perform } from '../../server/cli/scenario/steps.ts';
import { GAME_COMMANDS } from '../../shared/game/game.ts';
import { Survey } from '../../shared/rules/limbo/visibility.ts';
import { DONE, viewerOf } from '../../shared/table/state.ts';
import { Page, PAGE_SECTIONS } from '../../shared/table/view.ts';
import { Ledger } from './ledger.ts';
import { stockOf, unnamedLosses } from './losses.ts';

export class Referee {
  /** What each page shows, and the tick that it was last told. */
  pages = new Map();
  updates = 0;
  #faults = [];
  #replies = new Map();
  #state;
  #ledger;

  /** `head` is a scenario without its steps. */
  static async open(head) {
    const referee = new Referee(await openTable(readScenario(stringify({ ...head, steps: [] }))));
    await referee.#findState();
    return referee;
  }

  constructor(table) {
    this.table = table;
    table.host.dateMs = () => Math.round(table.host.nowMs);
    this.#ledger = new Ledger(table);
    table.onUpdate = (name, text) => this.#update(name, text);
  }

  #findState() {
    return this.table.perform((state) => {
      this.#state = state;
      return DONE;
    });
  }

  /** 7. The fresh view is made with no cache, and with nothing from before. */
  #update(name, text) {
    const reader = this.pages.get(name)?.reader ?? new ViewReader();
    const update = reader.take(text);
    const pageView = reader.view;
    this.pages.set(name, { reader, view: pageView, tick: update?.tick });
    if (!update) return;
    this.updates++;
    const page = new Page(this.#state, new Survey(this.#state.world), this.table.pages.get(name));
    for (const [key, section] of Object.entries(PAGE_SECTIONS)) {
      const whole = JSON.stringify(section.make(page));
      if (JSON.stringify(pageView[key]) !== whole && !isDeepStrictEqual(pageView[key], JSON.parse(whole)))
        this.#faults.push(`A page's patched view equals a fresh one (${key} of ${name})`);
    }
  }

  /** All that a command could change, but for the seats, which a sender who is new adds to. */
  #everything() {
    const { world, timeline, paused, speed, invitation } = this.#state;
    return JSON.stringify([world, this.table.log.length, timeline, paused, speed, invitation]);
  }

  async #send(step, { by, send: command, agreed, ticket }) {
    const receipt = ticket && `${by} ${ticket.page} ${ticket.count}`;
    const earlier = this.#replies.get(receipt);
    const before = this.#everything();
    const page = this.table.pages.get(by);
    const definition = GAME_COMMANDS.get(command?.do);
    const stock = agreed && page && definition && stockOf(this.table.world);
    const viewer = stock && viewerOf(this.#state, page);
    const shown = this.pages.get(by)?.view;

    const { reply, log } = await perform(this.table, step, []);
    if (earlier && (this.#everything() !== before || reply.made !== earlier.made))
      this.#faults.push('A command that is sent again acts once');
    if (!reply.ok && this.#everything() !== before) this.#faults.push('A refusal changes nothing at the table');
    if (reply.ok && receipt) this.#replies.set(receipt, reply);
    if (reply.ok && stock) {
      const lost = unnamedLosses(stock, this.table.world, { definition, command, agreed, viewer, shown, log });
      if (lost.length > 0) this.#faults.push(`A command destroys only what its costs named (${lost.join(', ')})`);
    }
    return reply;
  }

  /** Throws if anything is unsound after the step. It is read from its text, so that it is played as a file's would be. */
  async take(written) {
    const [step] = readScenario(stringify({ steps: [written] }, { aliasDuplicateObjects: false })).steps;
    const reply = 'send' in written ? await this.#send(step, written) : (await perform(this.table, step, [])).reply;
    if (written.strain === 'reload') await this.#findState();
    demand([...new Set(this.#faults), ...this.#ledger.check(reply.ok && written.send)]);
    return reply;
  }
}
