// Telling each page what has changed. An update always leaves a page with the whole of its view, as it is at that tick.
import type { LogEntry } from '../core/log.ts';
import { secondOf, TICKS_PER_SECOND } from '../core/time.ts';
import type { Section } from '../game/view/index.ts';
import type { World } from '../game/world.ts';
import { creaturesOf } from '../gurps/world.ts';
import type { Ping } from '../protocol/messages.ts';
import { diff, settle, writePatch } from '../protocol/patch.ts';
import { surveyOf, type Survey } from '../rules/limbo/visibility.ts';
import type { Leg } from '../space/leg.ts';
import { viewerOf, type Connection, type TableState } from './state.ts';
import { recentLines } from './store.ts';
import { PAGE_SECTIONS, pageOf, type Page } from './view.ts';

/** A running table updates this many pages at once. Any others wait for a later tick, and none for over a second. */
const PAGES_PER_TICK = 25;

const SECTION_LIST: [string, Section<Page>][] = Object.entries(PAGE_SECTIONS);

/** A section as some pages are to have it. Its value is never changed. */
interface Made {
  value: unknown;
  /** The inside of a patch's braces, by what a page had before. */
  patches: Map<unknown, string>;
}

/** Lets pages share the making of a section, and of its patch. */
class SectionCache {
  /** By scope, and then by name. */
  #current = new Map<string, Record<string, Made>>();
  /** Kept so that whatever has not changed stays the same object, which is quick to compare. */
  #outdated = this.#current;

  outdate(): void {
    this.#outdated = this.#current;
    this.#current = new Map();
  }

  /** Brings one of the sections that a page was `sent` up to date, and returns the patch that does the same. */
  update(sent: Record<string, unknown>, name: string, section: Section<Page>, page: Page, scope: string): string {
    const before = sent[name];
    const sections = this.#current.get(scope) ?? {};
    if (!sections[name]) {
      const last = this.#outdated.get(scope)?.[name]?.value ?? before;
      const value = section.make(page, last);
      sections[name] = { value: section.immutable ? value : settle(last, value), patches: new Map() };
      this.#current.set(scope, sections);
    }
    const { value, patches } = sections[name];
    if (value === before) return '';
    sent[name] = value;
    const patch = patches.get(before) ?? writePatch(diff({ [name]: before }, { [name]: value }) ?? {}).slice(1, -1);
    patches.set(before, patch);
    return patch;
  }
}

/** What has happened since a page was last updated. */
interface Backlog {
  entries: LogEntry[];
  pings: Ping[];
}

const field = (name: string, list: unknown[]): string => (list.length > 0 ? `,"${name}":${JSON.stringify(list)}` : '');

export class Publisher {
  readonly #changing = new SectionCache();
  readonly #steady = new SectionCache();
  /** What each page has been sent. */
  readonly #sent = new WeakMap<Connection, { tick: number; sections: Record<string, unknown> }>();
  /** The pages that are behind, the one that has waited longest first. */
  readonly #waiting = new Map<Connection, Backlog>();
  #legs: Leg[] = [];
  #second = 0;

  #anyLegChanged({ world }: TableState): boolean {
    const before = this.#legs;
    const creatures = creaturesOf(world);
    if (before.length === creatures.length && creatures.every(({ leg }, index) => leg === before[index])) return false;
    this.#legs = creatures.map(({ leg }) => leg);
    return true;
  }

  /** Returns what was thrown, for each page that could not be told. */
  publish(state: TableState, entries: LogEntry[]): unknown[] {
    const { world, connections, eventful } = state;
    const pings = state.pings.splice(0);
    const unsteady = eventful || entries.length > 0 || secondOf(world.tick) !== this.#second;
    const forAll = this.#anyLegChanged(state) || unsteady || pings.length > 0;
    state.eventful = false;
    this.#second = secondOf(world.tick);
    if (unsteady || state.paused) this.#steady.outdate();
    for (const connection of connections) {
      if (!forAll && !connection.due) continue;
      const backlog = this.#waiting.get(connection);
      this.#waiting.set(connection, {
        entries: backlog?.entries.concat(entries) ?? entries,
        pings: backlog?.pings.concat(pings) ?? pings,
      });
    }
    if (this.#waiting.size > 0) this.#changing.outdate();

    let room = eventful || state.paused ? Infinity : Math.max(PAGES_PER_TICK, connections.size / TICKS_PER_SECOND);
    let survey: Survey<World> | undefined;
    const errors: unknown[] = [];
    for (const [connection, backlog] of this.#waiting) {
      if (!connection.due && room-- <= 0) continue;
      this.#waiting.delete(connection);
      try {
        if (connections.has(connection)) this.#update(state, (survey ??= surveyOf(world)), connection, backlog);
      } catch (error) {
        connection.due = 'fresh';
        errors.push(error);
      }
    }
    return errors;
  }

  #update(state: TableState, survey: Survey<World>, connection: Connection, { entries, pings }: Backlog): void {
    const { tick } = state.world;
    const page = pageOf(state, survey, connection);
    const readers = page.gm ? 'gm' : 'players';
    const scopes = {
      role: readers,
      sight: page.key,
      areas: JSON.stringify([readers, page.sights]),
      viewer: JSON.stringify(viewerOf(state, connection)),
      seat: JSON.stringify(page.seat),
    };
    const sent = connection.due === 'fresh' ? undefined : this.#sent.get(connection);
    const sections = sent?.sections ?? {};
    const patch = SECTION_LIST.map(([name, section]) =>
      (section.steady ? this.#steady : this.#changing).update(sections, name, section, page, scopes[section.scope]),
    )
      .filter(Boolean)
      .join();
    const rest =
      (sent
        ? field('log', recentLines(readers, entries))
        : `,"fresh":true${field('log', state.stored.recent[readers])}`) +
      field('pings', pings) +
      (patch && `,"patch":{${patch}}`);
    connection.due = null;
    // A paused page is drawn at the very tick that it was told.
    if (sent && !rest && (state.paused ? sent.tick === tick : secondOf(sent.tick) === secondOf(tick))) return;
    this.#sent.set(connection, { tick, sections });
    connection.send(`{"tick":${tick}${rest}}`);
  }
}
