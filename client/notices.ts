import { computed, signal } from '@preact/signals';

const MOST_NOTICES = 20;

/** What the page has to tell its user. Each stays until it is dismissed, or until what it complains of has been done. */
export class Notices {
  readonly #unread = signal<{ text: string; topic?: string }[]>([]);
  readonly latest = computed(() => this.#unread.value.at(-1)?.text);
  readonly count = computed(() => this.#unread.value.length);

  /** `topic` is the verb of the orders that it is about, or one whole order as JSON. */
  add(text: string, topic?: string): void {
    const others = this.#unread.value.filter((each) => each.text !== text);
    this.#unread.value = [...others, { text, topic }].slice(-MOST_NOTICES);
  }

  dismiss(): void {
    this.#unread.value = this.#unread.value.slice(0, -1);
  }

  settle(topic: string): void {
    this.#unread.value = this.#unread.value.filter((each) => each.topic !== topic);
  }
}
