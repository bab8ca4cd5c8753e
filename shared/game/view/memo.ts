import { settle } from '../../protocol/patch.ts';

/** Lets the viewers of one table share the work of their views. Without one, everything is worked out afresh. */
export interface Memo {
  /** A part of a view that holds until anyone moves. */
  brief<T extends object>(key: string, make: () => T): T;
  /** A part that holds until the second ends, or a command does more than walk or talk. */
  lasting<T extends object>(key: string, make: () => T): T;
  /** The same, for what is not part of a view and so is not copied. */
  working<T extends object>(key: string, make: () => T): T;
}

const afresh = <T>(_key: string, make: () => T): T => make();
export const NO_MEMO: Memo = { brief: afresh, lasting: afresh, working: afresh };

interface Slot {
  value: object;
  current: boolean;
}

export class TableMemo implements Memo {
  readonly #brief = new Map<string, Slot>();
  readonly #lasting = new Map<string, Slot>();
  readonly #working = new Map<string, object>();

  #get<T extends object>(entries: Map<string, Slot>, key: string, make: () => T): T {
    const entry = entries.get(key);
    if (entry?.current) return entry.value as T;
    const value = settle(entry?.value as T | undefined, make());
    if (entry) Object.assign(entry, { value, current: true });
    else entries.set(key, { value, current: true });
    return value;
  }

  brief<T extends object>(key: string, make: () => T): T {
    return this.#get(this.#brief, key, make);
  }

  lasting<T extends object>(key: string, make: () => T): T {
    return this.#get(this.#lasting, key, make);
  }

  working<T extends object>(key: string, make: () => T): T {
    if (!this.#working.has(key)) this.#working.set(key, make());
    return this.#working.get(key) as T;
  }

  /** Call it when someone has moved, or with `everything` when anything else has changed. */
  outdate(everything: boolean): void {
    if (everything) this.#working.clear();
    for (const entries of everything ? [this.#brief, this.#lasting] : [this.#brief]) {
      for (const [key, entry] of entries) {
        if (!entry.current) entries.delete(key);
        entry.current = false;
      }
    }
  }
}
