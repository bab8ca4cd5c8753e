import { Container } from 'pixi.js';

/** Keeps one display object for each key that is asked for in a frame, and destroys the rest. */
export class Pool<T extends Container> {
  readonly container = new Container({ sortableChildren: true });
  readonly #items = new Map<string, T>();
  readonly #used = new Set<string>();

  take(key: string, make: () => T): T {
    let item = this.#items.get(key);
    if (!item) this.#items.set(key, (item = this.container.addChild(make())));
    item.zIndex = this.#used.add(key).size;
    return item;
  }

  sweep(): void {
    for (const [key, item] of this.#items) {
      if (this.#used.has(key)) continue;
      item.destroy({ children: true });
      this.#items.delete(key);
    }
    this.#used.clear();
  }
}
