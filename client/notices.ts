import { computed, signal } from '@preact/signals';

const MOST_NOTICES = 20;

/** What the page has to tell its user. Each stays until it is dismissed, or until what it complains of has been done. */
export class Notices {
  readonly #unread = signal<{ text: string; verb?: string }[]>([]);
  readonly latest = computed(() => this.#unread.value.at(-1)?.text);
  readonly count = computed(() => this.#unread.value.length);

  /** `verb` is that of the order that it is about. */
  add(text: string, verb?: string): void {
    const others = this.#unread.value.filter((each) => each.text !== text);
    this.#unread.value = [...others, { text, verb }].slice(-MOST_NOTICES);
  }

  dismiss(): void {
    this.#unread.value = this.#unread.value.slice(0, -1);
  }

  settle(verb: string): void {
    this.#unread.value = this.#unread.value.filter((each) => each.verb !== verb);
  }
}
