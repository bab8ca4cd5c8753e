import { signal, type Signal } from '@preact/signals';
import type { Fill } from '../../shared/rules/limbo/state.ts';
import type { Hindrance } from '../../shared/rules/lorn/tables.ts';

/** What the user has chosen in the panels and not yet sent. It stays while other tabs are open. */
export class Choices {
  /** The radius and the fill for the next claim. A null radius is the largest. */
  readonly radius = signal<number | null>(null);
  readonly fill = signal<Partial<Fill>>({});
  /** Whom the played creature means to attack, if the player has said. */
  readonly target = signal<string | null>(null);
  readonly spell = signal('');
  readonly hindrances = signal<Hindrance[]>([]);
  /** The GM's own: the selected creatures, and whether new ones are hidden. */
  readonly group = signal<string[]>([]);
  readonly hidden = signal(false);
  readonly #remembered = new Map<string, Signal<unknown>>();

  /** `slot` names the table and the role. */
  constructor(readonly slot: string) {}

  /** A choice that only one panel or tool needs, under a key of its own. */
  remembered<T>(key: string, first: T): Signal<T> {
    if (!this.#remembered.has(key)) this.#remembered.set(key, signal(first));
    return this.#remembered.get(key) as Signal<T>;
  }

  /** Something typed and not yet saved, which also outlasts a reload of this tab. */
  draft<T>(key: string, blank: T): Signal<T> {
    if (this.#remembered.has(key)) return this.remembered(key, blank);
    const slot = `limbo/draft/${this.slot}/${key}`;
    const draft = this.remembered(key, (JSON.parse(sessionStorage.getItem(slot) ?? 'null') as T | null) ?? blank);
    draft.subscribe((value) => sessionStorage.setItem(slot, JSON.stringify(value)));
    return draft;
  }

  /** Forgets those that were meant for the creature that was being played. */
  forgetCreature(): void {
    this.radius.value = null;
    this.fill.value = {};
    this.target.value = null;
    this.hindrances.value = [];
  }
}
