import { sleep } from '../../shared/connection/sleep.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import type { Preview } from '../../shared/gurps/refusal.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';
import type { Connection } from './connection.ts';

const LEAST_GAP_MS = 250;

interface Question {
  commands: AnyCommand[];
  take(previews: Preview[]): void;
}

/** Asks for all of a page's previews together, and never while the table has yet to answer the last. */
export class Previewer {
  readonly #waiting = new Set<Question>();
  #busy = false;

  constructor(readonly connection: Pick<Connection, 'request'>) {}

  /** Returns a function that withdraws the question, unless it has gone already. */
  ask(commands: AnyCommand[], take: Question['take']): () => void {
    const question = { commands, take };
    if (commands.length > 0) this.#waiting.add(question);
    if (!this.#busy) void this.#work();
    return () => void this.#waiting.delete(question);
  }

  async #work(): Promise<void> {
    this.#busy = true;
    // The other panels are about to ask too.
    await sleep(0);
    while (this.#waiting.size > 0) await Promise.all([this.#send(), sleep(LEAST_GAP_MS)]);
    this.#busy = false;
  }

  async #send(): Promise<void> {
    const questions: Question[] = [];
    const commands: AnyCommand[] = [];
    for (const question of this.#waiting) {
      if (commands.length > 0 && commands.length + question.commands.length > LIMITS.previews) break;
      this.#waiting.delete(question);
      questions.push(question);
      commands.push(...question.commands);
    }
    const reply = await this.connection.request({ do: 'preview', commands });
    const previews = reply.ok && reply.previews?.slice();
    if (previews) for (const question of questions) question.take(previews.splice(0, question.commands.length));
  }
}
