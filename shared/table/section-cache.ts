// Makes each section of a view once for all the pages that share it, and again only when it may have changed.
import { sameItems } from '../core/collections.ts';
import type { Steps } from '../core/steps.ts';
import { secondOf } from '../core/time.ts';
import type { Section } from '../game/view/index.ts';
import type { World } from '../game/world.ts';
import { settle, settleEntries } from '../protocol/settle.ts';
import { rawKeyOf } from '../rules/limbo/area-views.ts';
import { PAGE_SECTIONS, type Page } from './view.ts';

type Scope = Section<Page>['scope'];

export const SECTION_LIST: [string, Section<Page>][] = Object.entries(PAGE_SECTIONS);

/** What pages have in common, if they are shown the same sections of a scope. */
const KEYS: Record<Scope, (page: Page) => string> = {
  role: ({ gm }) => String(gm),
  sight: ({ key }) => key,
  areas: ({ gm, sight }) => `${gm} ${sight.key}`,
  viewer: ({ gm, self }) => `${gm} ${self?.id}`,
  seat: ({ seat }) => Object.values(seat).join(),
};

/** A scope that no page has asked for in this many rounds may be dropped. */
const ROUNDS_KEPT = 20;

interface Made {
  /** Settled. */
  value: unknown;
  sources: unknown[] | undefined;
  /** The last round in which it was known to be true. */
  round: number;
}

/** By the place of each section in `SECTION_LIST`. */
type MadeList = (Made | undefined)[];

export class SectionCache {
  readonly #scopes = Object.entries(KEYS).map(([scope, keyOf]) => ({
    keyOf,
    sections: SECTION_LIST.flatMap(([, section], index) => (section.scope === scope ? [{ section, index }] : [])),
    made: new Map<string, MadeList>(),
    older: new Map<string, MadeList>(),
  }));
  #round = 0;
  /** The rounds since which the steady sections, and the raw plane, have been as they are. */
  #steadySince = 0;
  #rawSince = 0;
  #second = 0;
  #rawKey = '';

  /** Call this whenever the world may have changed, with whether only by walking, talk and the running of the clock. */
  outdate(world: World, quietly: boolean): void {
    const round = ++this.#round;
    const second = secondOf(world.tick);
    const rawKey = quietly ? this.#rawKey : rawKeyOf(world);
    if (!quietly || second !== this.#second) this.#steadySince = round;
    if (rawKey !== this.#rawKey || second !== this.#second) this.#rawSince = round;
    this.#second = second;
    this.#rawKey = rawKey;
    if (round % ROUNDS_KEPT === 0)
      for (const scope of this.#scopes) Object.assign(scope, { older: scope.made, made: new Map() });
  }

  /** A page's whole view, in the order of `SECTION_LIST`. `sent` is its last. It yields wherever the work can rest. With `only`, any other section is left as it was. */
  *viewOf(page: Page, sent: readonly unknown[], only?: ReadonlySet<number>): Steps<unknown[]> {
    const values = [...sent];
    for (const { keyOf, sections, made, older } of this.#scopes) {
      const key = keyOf(page);
      let shared = made.get(key);
      if (!shared) made.set(key, (shared = older.get(key) ?? []));
      for (const { section, index } of sections) {
        if (only?.has(index) === false) continue;
        let last = shared[index];
        if (!last || last.round < (section.raw ? this.#rawSince : section.steady ? this.#steadySince : this.#round)) {
          const sources = section.sources?.(page);
          if (!last?.sources || !sources || !sameItems(sources, last.sources)) {
            const before = last ? last.value : sent[index];
            const value = section.steps ? yield* section.steps(page, before) : section.make(page);
            last = { value: (section.immutable ? settleEntries : settle)(before, value), sources, round: 0 };
            shared[index] = last;
            // Making one from nothing, or the ground anew, can take a good part of a tick.
            if (before === undefined || sources) yield;
          }
          last.round = this.#round;
        }
        values[index] = last.value;
      }
    }
    return values;
  }
}
