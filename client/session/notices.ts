import { computed, signal } from '@preact/signals';
import type { Refusal } from '../../shared/gurps/refusal.ts';
import type { AnyCommand } from '../../shared/table/commands.ts';

const MOST_NOTICES = 20;
/** Someone who goes on playing after a refusal has been up this long has read it. */
const READING_MS = 4000;

interface UnreadNotice {
  text: string;
  /** The verb of the commands that it is about, or one whole command as JSON. */
  topic?: string;
  /** When it was shown, if it is only a refusal: nothing was lost, and the user was there to see it. */
  refusedMs?: number;
}

/** What the page has to tell its user. Each stays until it is dismissed, or until what it complains of has been done. */
export class Notices {
  readonly #unread = signal<UnreadNotice[]>([]);
  readonly latest = computed(() => this.#unread.value.at(-1)?.text);
  readonly count = computed(() => this.#unread.value.length);
  /** While a form is being submitted: shows a refusal in that form instead, and says whether it could. */
  inForm: ((refusal: Refusal) => boolean) | undefined;

  add(text: string, topic?: string, refusedMs?: number): void {
    const others = this.#unread.peek().filter((each) => each.text !== text);
    this.#unread.value = [...others, { text, topic, refusedMs }].slice(-MOST_NOTICES);
  }

  addRefusal(text: string, topic: string): void {
    this.add(text, topic, performance.now());
  }

  dismiss(): void {
    this.#unread.value = this.#unread.peek().slice(0, -1);
  }

  settle(topic: string): void {
    this.#unread.value = this.#unread.peek().filter((each) => each.topic !== topic);
  }

  /** The user has gone on to something else, which old refusals would only cover. */
  dropRead(): void {
    const readMs = performance.now() - READING_MS;
    this.#unread.value = this.#unread.peek().filter(({ refusedMs = Infinity }) => refusedMs >= readMs);
  }

  /** A command that was given at that time has been done. A refusal that came after it was given is still news. */
  noteDone(command: AnyCommand, givenMs: number): void {
    const isPast = ({ topic, refusedMs = Infinity }: UnreadNotice): boolean =>
      topic === JSON.stringify(command) || refusedMs < givenMs - (topic === command.do ? 0 : READING_MS);
    this.#unread.value = this.#unread.peek().filter((each) => !isPast(each));
  }
}
