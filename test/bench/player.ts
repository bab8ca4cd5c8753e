// Someone at a page, who gives a command every two seconds in the way that the page sends it.
import seedrandom from 'seedrandom';
import { secondOf } from '../../shared/core/time.ts';
import { fightPreviews, MIX, MOVES, nearestTo, situationOf } from './mix.ts';

export const TURN_MS = 2000;
/** As in client/session/previewer.ts. */
const PREVIEW_GAP_MS = 250;

/** What became of some players' commands. */
export class Tally {
  verbs = {};
  /** How many commands came back with costs, and how many requests for previews there were. */
  questioned = 0;
  previews = 0;
  refusals = {};

  count(verb, { ok, reason }) {
    const counts = (this.verbs[verb] ??= { sent: 0, accepted: 0 });
    counts.sent++;
    counts.accepted += Number(ok);
    if (ok) return;
    const kind = reason.replace(/(Host|Guest) \d+/g, 'X').replace(/[\d.]*\d/g, 'N');
    this.refusals[kind] = (this.refusals[kind] ?? 0) + 1;
  }

  accepted(verbs = Object.keys(this.verbs)) {
    return verbs.reduce((sum, verb) => sum + (this.verbs[verb]?.accepted ?? 0), 0);
  }

  toJSON() {
    const shares = Object.entries(this.verbs).map(([verb, { sent, accepted }]) => [verb, `${accepted}/${sent}`]);
    return { accepted: Object.fromEntries(shares), questioned: this.questioned, previews: this.previews };
  }

  /** Throws if any of the verbs was seldom given or mostly refused, since figures from such play would flatter. */
  requireReal(verbs) {
    for (const verb of verbs) {
      const { sent = 0, accepted = 0 } = this.verbs[verb] ?? {};
      if (accepted > 0.5 * sent && accepted >= this.accepted() / verbs.length / 4) continue;
      throw new Error(`The play was hollow in "${verb}": ${JSON.stringify([this, this.refusals])}`);
    }
  }
}

/** Sends a command as a page does, whose user says yes to whatever it costs. */
export async function sendAgreeing(page, command, onQuestion = () => {}, agreed = []) {
  const reply = await page.send(command, agreed);
  if (!reply.costs) return reply;
  onQuestion();
  return sendAgreeing(
    page,
    command,
    onQuestion,
    reply.costs.map(({ id }) => id),
  );
}

const byGiven = (a, b) => a.given - b.given;

export class Player {
  #random;
  /** Each verb and how often it has been given, the least first. The first that is possible is given next. */
  #wishes;
  #dueMs = null;
  #busy = false;
  /** A command that came too soon, which the page sends again after that game second. */
  #held = null;
  #previewed = { ms: -Infinity, view: null, tick: 0 };

  /** A `page` has a `view`, a `tick` and `send(command, agreed)`, as a `TableClient` does. */
  constructor(page, { seed, islandYd, tally, verbs = MIX, previews = true }) {
    Object.assign(this, { page, islandYd, tally, previews });
    this.#random = seedrandom(seed);
    this.#wishes = verbs.map((verb) => ({ verb, given: this.#random() })).toSorted(byGiven);
  }

  /** Does whatever is due. Call it often. */
  poll(nowMs) {
    this.#dueMs ??= nowMs + this.#random() * TURN_MS;
    if (this.#busy || !this.page.view?.self) return;
    if (this.#held && secondOf(this.page.tick) > this.#held.second) {
      void this.act();
    } else if (nowMs >= this.#dueMs) {
      this.#dueMs = Math.max(nowMs, this.#dueMs + TURN_MS);
      void this.act();
    } else if (this.previews && this.#wishes[0].verb === 'shoot') {
      this.#preview(nowMs);
    }
  }

  /** Gives the next command, and agrees to whatever it costs. */
  async act() {
    const { page } = this;
    const { verb, command } = this.#held ?? this.#choose();
    this.#busy = true;
    const reply = await sendAgreeing(page, command, () => this.tally.questioned++);
    this.#busy = false;
    this.#held = reply.tooSoon && !this.#held ? { verb, command, second: secondOf(page.tick) } : null;
    if (!this.#held) this.tally.count(verb, reply);
  }

  #choose() {
    const { prompts, self } = this.page.view;
    const prompt = Object.values(prompts).find(({ who }) => who === self.id);
    if (prompt) return { verb: 'answer', command: { do: 'answer', prompt: prompt.id, option: prompt.default } };
    const situation = this.#situation();
    for (const wish of this.#wishes) {
      const command = MOVES[wish.verb](situation);
      if (!command) continue;
      // By one on average, so that nobody falls into a fixed round.
      wish.given += 2 * this.#random();
      this.#wishes.sort(byGiven);
      return { verb: wish.verb, command };
    }
    return { verb: 'talk', command: MOVES.talk(situation) };
  }

  #situation() {
    return situationOf(this.page, this.islandYd, this.#random);
  }

  /** The Fight tab is open for the two seconds before a shot. */
  #preview(nowMs) {
    const { view, tick } = this.page;
    const last = this.#previewed;
    if (nowMs - last.ms < PREVIEW_GAP_MS || (view === last.view && tick === last.tick)) return;
    this.#previewed = { ms: nowMs, view, tick };
    this.tally.previews++;
    void this.page.send({ do: 'preview', commands: fightPreviews(nearestTo(this.#situation())) });
  }
}
